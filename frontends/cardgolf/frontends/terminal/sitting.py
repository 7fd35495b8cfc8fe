"""What one shared screen may show of a game, a version at a time."""

from collections import deque
from collections.abc import Iterator

from cardgolf.engine.games import Entry, Game, Host, ResultView, View, history
from cardgolf.frontends.terminal.cards import SYMBOLS
from cardgolf.frontends.terminal.scenes import faces, own_part


class Sitting:
    """It plays every seat that no bot holds. A screen goes showdown, curtain, new deal."""

    def __init__(self, host: Host, game: Game) -> None:
        self.host, self.game = host, game
        self.ahead: deque[Game] = deque()
        """Versions that are stored, and not yet shown."""
        self.curtain: int | None = None
        """The seat whose player must come to the screen before it goes on."""
        self.view = host.view(game, None, SYMBOLS)
        self.near = [*self.people, 0][0]
        self.showdowns: list[ResultView] = []
        self._seen: View | None = None
        self._turns: dict[int | None, list[Entry]] = {}
        recent = max(game.version - 4 * len(game.names), 1)
        then = host.load(game.id, recent)
        for earlier in then, *history(host.store.read(game.id, recent), then):
            if earlier.version <= game.version:
                self._note(host.view(earlier, self._sole, SYMBOLS).last)
        if any(effect.kind == "scored" for effect in self.view.last.effects):
            self.showdowns = list(self.view.results[-1:])
        self._look()

    @property
    def people(self) -> list[int]:
        players = enumerate(self.view.players)
        return [seat for seat, p in players if p.name and not p.bot and not p.out]

    @property
    def to_move(self) -> bool:
        return bool(self.view.offers) and not self.ahead and not self.showdowns

    def fetch(self) -> None:
        newest = self.ahead[-1] if self.ahead else self.game
        self.ahead.extend(history(self.host.store.read(newest.id, newest.version), newest))
        if self.showdowns and any(g.last_move and g.last_seat == self._sole for g in self.ahead):
            self.go_on(everything=True)  # the player has gone on in another frontend

    def step(self) -> None:
        """Show the next version."""
        rounds, self.game = len(self.view.results), self.ahead.popleft()
        self.view = self.host.view(self.game, self._sole, SYMBOLS)
        self._note(self.view.last)
        self.showdowns += self.view.results[rounds:]
        self._look()

    def go_on(self, everything: bool = False) -> None:
        """Leave a showdown, or lift the curtain."""
        if self.showdowns:
            del self.showdowns[: None if everything else 1]
            self._seen = None
        elif self.curtain is not None:
            self._seen = self.host.view(self.game, self.curtain, SYMBOLS)
        self._look()

    def turns(self) -> Iterator[list[Entry]]:
        """Each seat's latest turn of this round, oldest first.

        Remembering is the players' job, so a move goes once a card that it names is out of sight.
        """
        in_sight = {card for zone in self.view.zones for card in zone.cards[self._top(zone.kind) :]}
        for turn in self._turns.values():
            yield [entry for entry in turn if faces(own_part(entry)) <= in_sight]

    @staticmethod
    def _top(kind: str) -> int:
        return -1 if kind == "pile" else 0

    @property
    def _sole(self) -> int | None:
        return self.people[0] if len(self.people) == 1 else None

    def _note(self, entry: Entry) -> None:
        if any(effect.kind == "dealt" for effect in entry.effects):
            self._turns.clear()
        elif entry.seat == next(reversed(self._turns), None) and self._turns:
            self._turns[entry.seat].append(entry)
        else:
            self._turns.pop(entry.seat, None)
            self._turns[entry.seat] = [entry]

    def _look(self) -> None:
        mover = self.game.turn if self.game.turn in self.people and not self.ahead else None
        seat = mover if self._sole is None else self._sole
        self.view = self.host.view(self.game, seat, SYMBOLS)
        self.curtain = seat if self.view.needs_curtain(self._seen) else None
        if self.curtain is not None:
            self.view = self.host.view(self.game, None, SYMBOLS)
        elif seat is not None:
            self._seen = self.view
        if seat is not None and not self.showdowns:
            self.near = seat
