"""What a frontend holds: the event loop, its bots and its subscriptions, behind plain calls."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Self, cast

from attrs import evolve

from cardgolf.engine.events import GAME_ID, Encoded, Origin, Started, encode, new_game_id
from cardgolf.engine.language import ENGLISH, Language, say
from cardgolf.engine.loop import decisions
from cardgolf.engine.loop.bot_runner import BotRunner
from cardgolf.engine.loop.event_loop import Decide, EventLoop, unknown_game
from cardgolf.engine.loop.group_commit import GroupCommit
from cardgolf.engine.loop.subscription import Subscription, follow
from cardgolf.engine.match import Sight
from cardgolf.engine.players import Player
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.results.sitters import revocation
from cardgolf.engine.state.game import Game, GameState, states
from cardgolf.engine.views import projector
from cardgolf.engine.views.view import View
from cardgolf.eventstore import Store, open_store


class Host:
    """Holds games in a store. Threads may share a host, and processes a store."""

    def __init__(
        self, store: Store | str | os.PathLike[str] | None = None, plugins: Plugins | None = None
    ) -> None:
        self.loop = EventLoop(
            store if isinstance(store, Store) else open_store(store), plugins or Plugins()
        )
        self.bots, self.commits = BotRunner(self.loop), GroupCommit(self.loop)
        """These and `loop` are for Cardgolf's own frontends, and may change in any release."""

    @property
    def store(self) -> Store:
        return self.loop.store

    @store.setter
    def store(self, store: Store) -> None:
        self.loop.store = store

    @property
    def plugins(self) -> Plugins:
        return self.loop.plugins

    @plugins.setter
    def plugins(self, plugins: Plugins) -> None:
        self.loop.plugins = plugins

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

    # Playing

    def start(
        self,
        variant: str,
        seats: Sequence[str | None],
        options: Mapping[str, object] | None = None,
        seed: str | None = None,
        stack: Iterable[str] = (),
        moves: Iterable[str | tuple[int, str]] = (),
    ) -> Game:
        """A new game. A seat is a name, `bot:NAME` or None.

        `moves` are stored with it at once. Each is made by the seat whose turn it is, unless it is
        a pair of a seat and a move.
        """
        rules = self.plugins.rules(variant, len(seats), options)
        names = [name and self._checked_player(name, rules.variant.name) for name in seats]
        start = decisions.start(rules, names, seed, stack)
        game = GameState.before(new_game_id(), start, {self.plugins: rules})
        events, _ = decisions.with_moves(game, self.plugins, decisions.opening(start, rules), moves)
        return self._append(game, lambda _: events)

    def move(self, game: str, seat: int, move: str, version: int | None = None) -> Game:
        """Play one move, durably. `version` is the one that the mover saw."""

        def decide(now: GameState) -> list[Encoded]:
            nonlocal version  # a move that loses a race must not land on what follows
            version = now.version if version is None else version
            return [decisions.move(now, self.plugins, seat, move, version)]

        return self._append(game, decide)

    def join(self, game: str, name: str, entropy: str | None = None) -> Game:
        """Take the first open seat, which is then the game's `last_seat`."""
        return self._append(
            game,
            lambda g: [
                decisions.join(g, self.plugins, self._checked_player(name, g.variant), entropy)
            ],
        )

    def substitute(self, game: str, seat: int, name: str) -> Game:
        """If the seat passes from one person to another, a server's tokens for it end."""
        ending = partial(revocation, self.store, seat)
        return self.loop.append(game, partial(self._substitution, seat, name), ending)

    def resign(self, game: str, seat: int) -> Game:
        return self._append(game, lambda g: [decisions.resign(g, seat)])

    def play_bots(self, game: str, limit: int | None = None) -> Game:
        """Let the bots move, `limit` times at most, until a person is to move."""
        made = 0
        while made != limit and (move := self.bots.next_move(game)):
            move.result()
            made += 1
        return self.load(game)

    def fork(self, game: str, version: int, seats: Sequence[str] = ()) -> Game:
        """A new game that goes on from `version` of a finished one, with the same cards to come.

        `seats`, if given, names a player for every seat.
        """
        if not self.load(game).over:
            raise Refusal(
                "forbidden", say("Only a finished game can be forked: it would show the cards.")
            )
        then = self.loop.load(game, version)
        if seats and len(seats) != len(then.names):
            raise Refusal("bad_request", f"The game has {len(then.names)} seats, not {len(seats)}.")
        if not then.table.round:
            raise Refusal("bad_request", say("The cards were not yet dealt at that point."))
        start, *later = (state.last for state in states(islice(self.store.read(game), version)))
        assert isinstance(start, Started)
        rest = [*map(encode, later)]
        for seat, name in enumerate(seats):
            if name != then.names[seat]:
                rest.append(
                    decisions.substitute(then, seat, self._checked_player(name, then.variant))
                )
        fork = GameState.before(new_game_id(), evolve(start, fork=Origin(game, version)))
        return self._append(fork, lambda _: [encode(fork.start), *rest])

    # Looking

    def find(self, prefix: str) -> str:
        """The id of the one game whose id starts with `prefix`."""
        start = prefix.strip().lower()
        streams = self.store.streams(start) if GAME_ID.fullmatch(start.ljust(16, "0")) else ()
        found = list(islice(filter(GAME_ID.fullmatch, streams), 6)) if start else []
        if not found:
            raise unknown_game(prefix)
        if len(found) > 1:
            some = ", ".join(found[:5]) + ", ..." * (len(found) > 5)
            raise Refusal("bad_request", f"More than one game starts with {start}: {some}.")
        return found[0]

    def load(self, game: str, version: int | None = None) -> Game:
        """The game as it stands, or as it stood at `version`."""
        return self.loop.load(game, version)

    def view(self, game: Game | str, seat: int | None, language: Language = ENGLISH) -> View:
        """All that a seat, or with None a spectator, may be shown now."""
        return self.loop.view(self._state(game), seat, language)

    def language(self, variant: str, language: Language) -> Language:
        """`language` with the variant's own translations, if its plugin is there."""
        return projector.language_for(variant, self.plugins, language)

    def sight(self, game: Game | str, seat: int) -> Sight:
        """What a bot in this seat gets: a copy that holds no seed and no unknown card."""
        return self.loop.sight(self._state(game), seat)

    def subscribe(
        self,
        game: Game | str,
        seat: int | None,
        show: Callable[[View], object],
        language: Language = ENGLISH,
        warn: Callable[[Exception], object] | None = None,
    ) -> Callable[[], None]:
        """Call `show`, on another thread, with the view at each version after `game`'s.

        It plays any bot that is to move, and tells `warn` when one fails. Returns how to stop.
        """
        cursor = Subscription(self.loop, self._state(game), seat, language)
        return follow(cursor, self.bots, show, warn)

    def _state(self, game: Game | str) -> GameState:
        return self.loop.load(game) if isinstance(game, str) else cast(GameState, game)

    def _checked_player(self, name: str, variant: str) -> str:
        """A person's name as it stands, or a bot's as events spell it, if it plays this game."""
        if (typed := Player.typed(name).bot) is None:
            return name
        bot = self.plugins.bot(typed, variant)
        return str(Player.of_bot(bot.name).name)

    def _substitution(self, seat: int, name: str, game: GameState) -> list[Encoded]:
        return [decisions.substitute(game, seat, self._checked_player(name, game.variant))]

    def _append(self, game: str | GameState, decide: Decide) -> Game:
        return self.loop.append(game, decide)
