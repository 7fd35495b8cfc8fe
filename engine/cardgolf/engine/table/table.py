"""The table that a variant plays on: a few verbs for cards, and whose turn it is."""

from collections.abc import Iterable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Any

from cardgolf.engine.rules.options import whole
from cardgolf.engine.table.effects import Effect, Exchanged, Hidden, Moved, Shown, Shuffled
from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.shuffle import Dealer
from cardgolf.engine.table.zones import DISCARD, STOCK, Layout

Which = int | str | None
"""One card of a zone: its slot, from 1; its face; or None for the top."""


@cache
def seats_of(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)


class Table:
    """One round in play. The cards are secret; every attribute is public."""

    __slots__ = (
        "_cards",
        "_dealer",
        "_effects",
        "_layout",
        "_round_over",
        "closer",
        "earlier_notes",
        "first",
        "history",
        "notes",
        "options",
        "players",
        "round",
        "seats",
        "totals",
        "turn",
        "turns",
    )

    def __init__(self, layout: Layout) -> None:
        self.players = layout.players
        self.options: Any = None
        """The variant's own options."""
        self.totals: tuple[float, ...] = (0,) * layout.players
        """Each seat's score over the finished rounds."""
        self._layout = layout
        self._dealer: Dealer | None = None
        self._effects: list[Effect] | None = None  # None while nothing is being recorded
        self.notes: dict[str, Any] = {}
        """The variant's own state for this round: text, numbers, booleans and None."""
        self._begin(0, 0, tuple(range(layout.players)), ())

    def _begin(self, round: int, first: int, seats: tuple[int, ...], pack: Iterable[str]) -> None:
        self.round = round
        self.seats = seats
        """The seats that are still in."""
        self.first = first
        """The seat that starts this round."""
        self.turn = first
        """The seat to move. Set it to pass the move on without counting a turn."""
        self.turns = [0] * self.players
        """How many turns each seat has had in this round."""
        self.closer: int | None = None
        """The seat that called the last turns."""
        self.earlier_notes: Mapping[str, Any] = MappingProxyType(self.notes)
        """The notes as the round before this one left them."""
        self.notes = {}
        self.history: list[tuple[int, str]] = []
        """This round's seats and moves."""
        self._cards = Knowledge(self._layout, pack)
        self._round_over = False

    def _score(self, scores: Iterable[float]) -> None:
        self._round_over = True
        self.totals = tuple([whole(a + b) for a, b in zip(self.totals, scores, strict=True)])
        for zone in self._layout.scored:
            self._cards.turn_up(zone)

    def _copy(self, cards: Knowledge | None = None) -> "Table":
        twin = Table.__new__(Table)
        twin.players, twin.options, twin.totals = self.players, self.options, self.totals
        twin.round, twin.seats, twin.first = self.round, self.seats, self.first
        twin.turn, twin.turns, twin.closer = self.turn, self.turns[:], self.closer
        twin.notes, twin.history = self.notes.copy(), self.history[:]
        twin.earlier_notes = self.earlier_notes
        twin._layout, twin._dealer, twin._effects = self._layout, self._dealer, None
        twin._cards, twin._round_over = cards or self._cards.copy(), self._round_over
        return twin

    # Looking

    def cards(self, zone: str) -> list[str]:
        """A zone's faces, whoever sees them. A pile's top card is its last."""
        return [card[0] for card in self._cards.zones[zone]]

    def count(self, zone: str) -> int:
        return len(self._cards.zones[zone])

    def top(self, zone: str) -> str:
        return self._cards.zones[zone][self._index(zone, None)][0]

    def face_down(self, zone: str) -> list[int]:
        """The slots whose cards not everyone sees."""
        everyone = self._layout.everyone
        return [slot for slot, card in enumerate(self._cards.zones[zone], 1) if card[1] != everyone]

    def can_draw(self) -> bool:
        return bool(self.count(STOCK)) or len(self._cards.zones.get(DISCARD, ())) > 1

    # Moving cards

    def deal(self, source: str, target: str, count: int = 1, *, face_up: bool = False) -> None:
        """Move `count` cards from the top, one at a time. A hand can only be dealt whole."""
        size = self.count(source)
        if count > size or (count != size and source in self._layout.hands):
            raise ValueError(f"cannot deal {count} of the {size} cards in {source}")
        sees = self._layout.everyone if face_up else self._layout.sees[target]
        tops = range(size - 1, size - 1 - count, -1)
        faces = tuple([self._cards.move(source, top, target, None, sees) for top in tops])
        if self._effects is not None and faces:
            self._effects.append(Moved(source, target, faces, seats_of(sees)))

    def draw(self, target: str) -> None:
        """Move the stock's top card, first shuffling the discards into an empty stock."""
        if not self._cards.zones[STOCK]:
            self._restock()
        self.move(STOCK, target)

    def move(
        self,
        source: str,
        target: str,
        card: Which = None,
        *,
        slot: int | None = None,
        face_up: bool = False,
    ) -> None:
        """Move one card to the top of `target`, or into `slot`, which later cards make way for."""
        index = self._index(source, card)
        if slot is not None and not 0 < slot <= self.count(target) + (source != target):
            raise ValueError(f"{target} has no slot {slot} to put a card in")
        sees = self._layout.everyone if face_up else self._layout.sees[target]
        face = self._cards.move(source, index, target, slot, sees)
        if self._effects is not None:
            left = None if card is None else self._slot(source, index)
            entered = slot and self._slot(target, slot - 1)
            self._effects.append(Moved(source, target, (face,), seats_of(sees), left, entered))

    def exchange(
        self, zone: str, card: Which, other: str, other_card: Which = None, *, face_up: bool = False
    ) -> None:
        """Make two cards change places."""
        here, there = self._index(zone, card), self._index(other, other_card)
        layout = self._layout
        sees_here = layout.everyone if face_up else layout.sees[zone]
        sees_there = layout.everyone if face_up else layout.sees[other]
        if self._effects is not None:
            one, two = self._cards.zones[zone][here][0], self._cards.zones[other][there][0]
            slot, other_slot = self._slot(zone, here), self._slot(other, there)
            self._effects.append(
                Exchanged(
                    Moved(zone, other, (one,), seats_of(sees_there), slot, other_slot),
                    Moved(other, zone, (two,), seats_of(sees_here), other_slot, slot),
                )
            )
        self._cards.exchange(zone, here, sees_here, other, there, sees_there)

    def show(
        self, zone: str, cards: Which | Iterable[int | str] = None, *, to: int | None = None
    ) -> None:
        """Show a card, some cards or the whole zone where they lie, to one seat or to all."""
        if to is not None and to not in range(self.players):
            raise ValueError(f"there is no seat {to} to show cards to")
        if cards is None:
            indexes = list(range(self.count(zone)))
        else:
            indexes = self._indexes(zone, [cards] if isinstance(cards, int | str) else cards)
        seats = self._layout.everyone if to is None else 1 << to
        self._cards.show(zone, indexes, seats)
        if self._effects is not None and indexes:
            faces = self.cards(zone)
            slots = () if zone in self._layout.hands else tuple(index + 1 for index in indexes)
            shown = tuple(faces[index] for index in indexes)
            self._effects.append(Shown(zone, slots, shown, seats_of(seats)))

    def hide(self, zone: str) -> None:
        """Undo every `show` and `face_up` in a zone. Those who saw a card still know it."""
        self._cards.hide(zone)
        if self._effects is not None:
            self._effects.append(Hidden(zone))

    def shuffle(self, zone: str) -> None:
        if zone in self._layout.hands:
            raise ValueError(f"{zone} is a hand, which has no order to shuffle")
        assert self._dealer
        faces = self._dealer.shuffled(self.cards(zone), self.round, self._cards.shuffles + 1)
        self._cards.shuffle(zone, faces)
        if self._effects is not None:
            self._effects.append(Shuffled(zone, tuple(faces)))

    # Taking turns

    def next_seat(self) -> int:
        """The next seat up from the mover that is still in."""
        seat = (self.turn + 1) % self.players
        while seat not in self.seats:
            seat = (seat + 1) % self.players
        return seat

    def end_turn(self) -> None:
        """Count a turn and pass on. The last of the last turns, or the limit, ends the round."""
        turns, limit = self.turns, self.options.turn_limit
        turns[self.turn] += 1
        self.turn = self.next_seat()
        if self.closer is not None:
            self._round_over |= self.turn == self.closer
        elif turns[self.turn] >= limit:
            self._round_over |= all(turns[seat] >= limit for seat in self.seats)

    def call_last_turns(self) -> None:
        """Give everyone but the mover one more turn, unless last turns are already under way."""
        if self.closer is None:
            self.closer = self.turn

    def end_round(self) -> None:
        """Score the round as soon as this move, or the deal, is done."""
        self._round_over = True

    def _index(self, zone: str, card: Which) -> int:
        cards = self._cards.zones[zone]
        if isinstance(card, str):
            for index, held in enumerate(cards):
                if held[0] == card:
                    return index
        elif zone in self._layout.hands and (card is not None or len(cards) > 1):
            raise ValueError(f"{zone} is a hand, which has no order: name the card by its face")
        elif card is None:
            if cards:
                return len(cards) - 1
        elif 0 < card <= len(cards):
            return card - 1
        raise ValueError(f"{zone} has no card {card}" if cards else f"{zone} is empty")

    def _indexes(self, zone: str, cards: Iterable[Which]) -> list[int]:
        indexes = [self._index(zone, card) for card in cards]
        if zone in self._layout.hands:  # two cards of one face cannot be told apart
            faces = self.cards(zone)
            named = {faces[index] for index in indexes}
            return [index for index, face in enumerate(faces) if face in named]
        return indexes

    def _slot(self, zone: str, index: int) -> int | None:
        return None if zone in self._layout.hands else index + 1

    def _restock(self) -> None:
        sees = self._layout.sees[STOCK]
        under = range(self.count(DISCARD) - 1)
        faces = tuple([self._cards.move(DISCARD, 0, STOCK, None, sees) for _ in under])
        if self._effects is not None:
            self._effects.append(Moved(DISCARD, STOCK, faces, seats_of(sees), source_slot=1))
        self.shuffle(STOCK)
