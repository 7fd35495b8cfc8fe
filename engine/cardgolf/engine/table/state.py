"""The engine's side of a table. A variant gets the same object, but only as a `Table`."""

from collections.abc import Container, Iterable
from typing import Any

from cardgolf.engine.language import Phrase
from cardgolf.engine.table.effects import int_if_whole
from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.recording import Json
from cardgolf.engine.table.shuffle import Dealer
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import Layout

TurnState = tuple[int, list[int], int | None, tuple[int, ...] | None, int | None]
"""The fields of the effect `Turned`."""


class TableState(Table):
    __slots__ = ()

    # The table's own slots under a second name, since a property would cost a call at every move.
    knowledge: Knowledge = vars(Table)["_cards"]
    layout: Layout = vars(Table)["_layout"]
    dealer: Dealer | None = vars(Table)["_dealer"]
    round_over: bool = vars(Table)["_round_over"]
    until: int | None = vars(Table)["_until"]
    several: tuple[int, ...] = vars(Table)["_waiting"]
    """The seats that are all moving at once; none while play goes by turns."""

    def __init__(self, layout: Layout) -> None:
        self.players, self.totals, self.notes = layout.players, (0,) * layout.players, {}
        self._layout, self._effects, self._told = layout, None, None
        self.prepare(None, None)
        self.begin_round(0, 0, tuple(range(layout.players)), ())

    @property
    def waiting(self) -> tuple[int, ...]:
        return self._waiting or (self.turn,)

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """Without the options, whose class may not be importable. The match puts them back."""
        return None, {name: getattr(self, name) for name in Table.__slots__} | {
            "options": None,
            "_value": None,
        }

    def prepare(self, options: Any, dealer: Dealer | None, value: Any = None) -> None:
        """Supply what a variant's hooks need, and a fold of recorded effects does not."""
        self.options, self._dealer, self._value = options, dealer, value

    def record(self, effects: list[Json], told: list[Phrase]) -> None:
        """Add to these lists whatever the table's verbs do, and tell, from now on."""
        self._effects, self._told = effects, told

    def turn_state(self) -> TurnState:
        return self.turn, self.turns[:], self.closer, self._waiting or None, self._until

    def wait_for(self, seats: Iterable[int]) -> None:
        """Have `seats` all move at once. The turn is with the earliest of them in this round."""
        self._waiting = tuple(sorted(set(seats)))
        if self._waiting:
            if not set(self._waiting) <= set(self.seats):
                raise ValueError(f"`waiting` gave {self._waiting}, which are not all seats in play")
            self.turn = min(self._waiting, key=lambda seat: (seat - self.first) % self.players)

    def settle_secret(self) -> int:
        """After a move: who did not see a card that the mover picked from their own hand.

        The move's text may name that card, so it is a secret from those seats.
        """
        picked, self._cards.blind, blind = self._cards.blind, (), 0
        if self.history:
            mover = self.history[-1][0]
            for hand, seats in picked:
                blind |= seats & ~(1 << mover) if self._layout.owners[hand] == mover else 0
        if blind:
            self._secrets += ((len(self.history) - 1, blind),)
        return blind

    def is_secret(self, number: int, seat: int) -> bool:
        """Whether `seat` may not read the cards that `history[number]` names."""
        return any(index == number and blind >> seat & 1 for index, blind in self._secrets)

    def history_for(self, seats: int, pack: Container[str]) -> list[tuple[int, str]]:
        """This round's moves, with those cut down that are a secret from all of `seats`."""
        history = self.history[:]
        for index, blind in self._secrets:
            if blind & seats == seats:
                history[index] = history[index][0], without_faces(history[index][1], pack)
        return history

    def begin_round(
        self, round: int, first: int, seats: tuple[int, ...], pack: Iterable[str]
    ) -> None:
        self.round, self.seats, self.first = round, seats, first
        self.turn = self.mover = first
        self._secrets, self._until, self._waiting = (), None, ()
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
        twin._cards, twin._told = knowledge or self._cards.copy(), None
        twin._secrets, twin._until, twin._waiting = self._secrets, self._until, self._waiting
        twin.mover, twin._value = self.mover, self._value
        return twin


def without_faces(move: str, pack: Container[str]) -> str:
    """A secret move as others read it. Every face goes, so that none is told by its place."""
    return " ".join("?" if word in pack else word for word in move.split())
