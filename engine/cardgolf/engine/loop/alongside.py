"""Changes to a game that stand or fall with appends to a frontend's own streams."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from cardgolf.engine.events import Encoded
from cardgolf.engine.loop import decisions
from cardgolf.engine.loop.event_loop import Appends, Decide, uncommitted
from cardgolf.engine.loop.host import Host
from cardgolf.engine.players import Player
from cardgolf.engine.state.game import Game, GameState
from cardgolf.eventstore import Conflict


class Alongside(Host):
    """Another face of `host`, on which each change is one transaction with the caller's appends.

    `appends` gets the game as it will be, and may raise to stop the change. It is asked again if
    another writer gets to any of the streams first.
    """

    def __init__(self, host: Host, appends: Appends) -> None:
        self.loop, self.bots, self.commits = host.loop, host.bots, host.commits
        self._appends = appends

    def move_in_group(
        self, game: Game, seat: int, move: str, version: int | None
    ) -> tuple[Future[None], Callable[[], Game]]:
        """As `move` on a game just loaded, but it may share a commit with moves in other games.

        Once the future is done, the function returns or raises what `move` would have.
        """
        now, seen = self._state(game), game.version if version is None else version
        played = decisions.move(now, self.plugins, seat, move, seen)
        stored = self.commits.add(change := uncommitted(now, [played], self._appends))

        def outcome() -> Game:
            try:
                stored.result()
            except Conflict:
                return self.move(game.id, seat, move, seen)
            return change.game

        return stored, outcome

    def substitute(self, game: str, seat: int, name: str) -> Game:
        """It ends no token: the frontend knows whose seat it is."""
        return self._append(game, partial(self._substitution, seat, name))

    def move_for(self, game: str, seat: int, bot: str, moves: Sequence[str], version: int) -> Game:
        """A bot takes the seat, makes `moves` and gives it back, as one change to `version`."""

        def decide(now: GameState) -> list[Encoded]:
            if now.version != version:
                raise decisions.stale(now)
            name = self._checked_player(str(Player.of_bot(bot).name), now.variant)
            lent = decisions.substitute(now, seat, name)
            events, after = decisions.with_moves(
                now, self.plugins, lent, [(seat, move) for move in moves]
            )
            if not after.over:
                events.append(decisions.substitute(after, seat, str(now.names[seat])))
            return events

        return self._append(game, decide)

    def _append(self, game: str | GameState, decide: Decide) -> Game:
        return self.loop.append(game, decide, self._appends)
