"""The engine's side of a table. A variant gets the same object, but only as a `Table`."""

from collections.abc import Iterable
from typing import Any

from cardgolf.engine.table.effects import Effect, int_if_whole
from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.shuffle import Dealer
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import Layout


class TableState(Table):
    __slots__ = ()

    def __init__(self, layout: Layout) -> None:
        self.players, self.totals, self.notes = layout.players, (0,) * layout.players, {}
        self._layout, self._effects = layout, None
        self.prepare(None, None)
        self.begin_round(0, 0, tuple(range(layout.players)), ())

    @property
    def knowledge(self) -> Knowledge:
        return self._cards

    @property
    def layout(self) -> Layout:
        return self._layout

    @property
    def dealer(self) -> Dealer | None:
        return self._dealer

    @property
    def round_over(self) -> bool:
        return self._round_over

    def prepare(self, options: Any, dealer: Dealer | None) -> None:
        """Supply what a variant's hooks need, and a fold of recorded effects does not."""
        self.options, self._dealer = options, dealer

    def record(self, effects: list[Effect]) -> None:
        """Add to `effects` whatever the table's verbs do from now on."""
        self._effects = effects

    def begin_round(
        self, round: int, first: int, seats: tuple[int, ...], pack: Iterable[str]
    ) -> None:
        self.round, self.seats, self.first, self.turn = round, seats, first, first
        self.turns, self.closer, self.history = [0] * self.players, None, []
        self._earlier_notes, self.notes = self.notes, {}
        self._cards, self._round_over = Knowledge(self._layout, pack), False

    def score(self, scores: Iterable[float]) -> None:
        """Add a round's scores to the totals, and turn up the cards that counted."""
        self._round_over = True
        self.totals = tuple([int_if_whole(a + b) for a, b in zip(self.totals, scores, strict=True)])
        for zone in self._layout.scored:
            self._cards.turn_up(zone)

    def copy(self, knowledge: Knowledge | None = None) -> "TableState":
        """A copy that records nothing, with other cards if they are given."""
        twin = object.__new__(type(self))
        twin.players, twin.options, twin.totals = self.players, self.options, self.totals
        twin.round, twin.seats, twin.first = self.round, self.seats, self.first
        twin.turn, twin.turns, twin.closer = self.turn, self.turns[:], self.closer
        twin.notes, twin.history = self.notes.copy(), self.history[:]
        twin._earlier_notes, twin._round_over = self._earlier_notes, self._round_over
        twin._layout, twin._dealer, twin._effects = self._layout, self._dealer, None
        twin._cards = knowledge or self._cards.copy()
        return twin
