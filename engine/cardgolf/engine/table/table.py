"""The table that a variant plays on: a few verbs for cards, and whose turn it is."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from cardgolf.engine.language import Phrase, say
from cardgolf.engine.table.cards import GAP, face_of
from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.recording import Json, exchanged, hidden, moved, shown, shuffled
from cardgolf.engine.table.shuffle import Dealer
from cardgolf.engine.table.zones import DISCARD, STOCK, Layout

Which = int | str | None
"""One card of a zone: its slot, from 1; its face; or None for the top."""


class FaceUp(Phrase):
    """A sentence whose cards everyone may read."""


class Table:
    """One round in play. The cards are secret; every attribute is public."""

    __slots__ = (
        *("_cards", "_dealer", "_earlier_notes", "_effects", "_layout", "_round_over"),
        *("_secrets", "_told", "_until", "_value", "_waiting"),
        *("closer", "first", "history", "mover", "notes", "options", "players", "round", "seats"),
        *("totals", "turn", "turns"),
    )
    players: int
    options: Any
    """The variant's own options."""
    round: int
    totals: tuple[float, ...]
    """Each seat's score over the finished rounds."""
    seats: tuple[int, ...]
    """The seats that are still in."""
    first: int
    """The seat that starts this round."""
    turn: int
    """The seat to move. Set it to pass the move on without counting a turn."""
    mover: int
    """The seat whose move a hook is about. It differs from `turn` only where several may move."""
    turns: list[int]
    """How many turns each seat has had in this round."""
    closer: int | None
    """The seat that called the last turns."""
    notes: dict[str, Any]
    """The variant's own state for this round: text, numbers, booleans and None."""
    history: list[tuple[int, str]]
    """This round's seats and moves."""
    _cards: Knowledge
    _layout: Layout
    _dealer: Dealer | None
    _effects: list[Json] | None  # None while nothing is being recorded
    _earlier_notes: dict[str, Any]
    _round_over: bool
    _secrets: tuple[tuple[int, int], ...]  # each secret move's place in `history`, and who is blind
    _told: list[Phrase] | None
    _until: int | None
    _value: Callable[[Sequence[str]], float | None] | None
    _waiting: tuple[int, ...]

    @property
    def earlier_notes(self) -> Mapping[str, Any]:
        """The notes as the round before this one left them."""
        return MappingProxyType(self._earlier_notes)

    # Looking

    def cards(self, zone: str) -> list[str]:
        """A zone's faces, whoever sees them, and any gaps. A pile's top card is its last."""
        return [*map(face_of, self._cards.zones[zone])]

    def count(self, zone: str) -> int:
        """How many cards a zone holds. A gap is no card."""
        if zone in self._layout.gapped:
            return len(self.slots(zone))
        return len(self._cards.zones[zone])

    def slots(self, zone: str) -> list[int]:
        """The slots that hold a card."""
        return [slot for slot, card in enumerate(self._cards.zones[zone], 1) if card[0]]

    def top(self, zone: str) -> str:
        return self._cards.zones[zone][self._index(zone, None)][0]

    def face_down(self, zone: str) -> list[int]:
        """The slots whose cards not everyone sees."""
        everyone, slots, slot = self._layout.everyone, [], 0
        for card in self._cards.zones[zone]:  # `enumerate` is slower, and most moves ask this
            slot += 1  # noqa: SIM113
            if card[1] != everyone:
                slots.append(slot)
        return slots

    def value(self, zone: str) -> float:
        """What a zone's cards come to, by the game's `worth`, whichever plugin supplies that."""
        if not self._value or (value := self._value(self.cards(zone))) is None:
            raise ValueError("`table.value` needs the hook `worth`")
        return value

    def can_draw(self) -> bool:
        return bool(self.count(STOCK)) or len(self._cards.zones.get(DISCARD, ())) > 1

    # Moving cards

    def deal(self, source: str, target: str, count: int = 1, *, face_up: bool = False) -> None:
        """Move `count` cards from the top, one at a time. A hand can only be dealt whole."""
        size = self.count(source)
        if count > size or (count != size and source in self._layout.hands):
            raise ValueError(f"cannot deal {count} of the {size} cards in {source}")
        if self._layout.gapped and self._has_gaps(source, target):
            for slot in self.slots(source)[::-1][:count]:
                top = self.cards(source)[slot - 1] if source in self._layout.hands else slot
                self.move(source, target, top, face_up=face_up)
            return
        sees = self._layout.everyone if face_up else self._layout.sees[target]
        faces = self._cards.deal(source, target, count, sees)
        if self._effects is not None and faces:
            self._effects.append(moved(source, target, [*faces], sees))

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
        """Move one card to the top of `target`, or into `slot`, which later cards make way for.

        In a grid with gaps, the card fills the gap in `slot`, or else the first gap, if any.
        """
        index, layout = self._index(source, card), self._layout
        if slot is None and target in layout.gapped:
            slot = [*self.cards(target), GAP].index(GAP) + 1
        if slot is not None and not 0 < slot <= len(self._cards.zones[target]) + (source != target):
            raise ValueError(f"{target} has no slot {slot} to put a card in")
        sees = layout.everyone if face_up else layout.sees[target]
        face = self._cards.move(source, index, target, slot, sees)
        if self._effects is not None:
            left = None if card is None or source in layout.hands else index + 1
            entered = None if not slot or target in layout.hands else int(slot)
            self._effects.append(moved(source, target, [face], sees, left, entered))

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
            slot = None if zone in layout.hands else here + 1
            other_slot = None if other in layout.hands else there + 1
            self._effects.append(
                exchanged(
                    moved(zone, other, [one], sees_there, slot, other_slot),
                    moved(other, zone, [two], sees_here, other_slot, slot),
                )
            )
        self._cards.exchange(zone, here, sees_here, other, there, sees_there)

    def show(
        self, zone: str, cards: Which | Iterable[int | str] = None, *, to: int | None = None
    ) -> None:
        """Show a card, some cards or the whole zone where they lie, to one seat or to all."""
        if to is not None and to not in range(self.players):
            raise ValueError(f"there is no seat {to} to show cards to")
        if isinstance(cards, (int, str)):
            indexes = [self._index(zone, cards)]
        elif cards is None:
            indexes = [slot - 1 for slot in self.slots(zone)]
        else:
            indexes = [self._index(zone, card) for card in cards]
        lying, seats = self._cards.zones[zone], self._layout.everyone if to is None else 1 << to
        if zone in self._layout.hands:  # a face that is named twice stands for two cards
            times = Counter(lying[index][0] for index in sorted(indexes))
            faces = [*(times & Counter(self.cards(zone))).elements()]
            self._cards.show_held(zone, faces, seats)
            if self._effects is not None and faces:
                self._effects.append(shown(zone, [], faces, seats))
            return
        self._cards.show(zone, indexes, seats)
        if self._effects is not None and indexes:
            faces, slots = [lying[i][0] for i in indexes], [i + 1 for i in indexes]
            self._effects.append(shown(zone, slots, faces, seats))

    def hide(self, zone: str) -> None:
        """Undo every `show` and `face_up` in a zone. Those who saw a card still know it."""
        self._cards.hide(zone)
        if self._effects is not None:
            self._effects.append(hidden(zone))

    def shuffle(self, zone: str) -> None:
        if zone in self._layout.hands:
            raise ValueError(f"{zone} is a hand, which has no order to shuffle")
        if GAP in self.cards(zone):
            raise ValueError(f"{zone} has gaps, so it cannot be shuffled")
        assert self._dealer
        faces = self._dealer.shuffled(self.cards(zone), self.round, self._cards.shuffles + 1)
        self._cards.shuffle(zone, faces)
        if self._effects is not None:
            self._effects.append(shuffled(zone, faces))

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
        self.turn = (self.turn + 1) % self.players
        if self.turn not in self.seats:
            self.turn = self.next_seat()
        if self._until is not None:
            self.turn = self.next_seat() if self.turn == self.closer else self.turn
            self._round_over |= self.turn == self._until
        elif self.closer is not None:
            self._round_over |= self.turn == self.closer
        elif turns[self.turn] >= limit:
            self._round_over |= all(turns[seat] >= limit for seat in self.seats)

    def call_last_turns(self, seat: int | None = None) -> None:
        """Give everyone else one more turn, unless last turns are already under way.

        They are called by the seat whose turn it is, or out of turn by `seat`.
        """
        if self.closer is None:
            self.closer = self.turn if seat is None else seat
            self._until = None if self.closer == self.turn else self.turn

    def end_round(self) -> None:
        """Score the round as soon as this move, or the deal, is done."""
        self._round_over = True

    # Words

    def tell(self, sentence: Phrase | str, *, face_up: bool = False) -> None:
        """Say to everyone what this move did, in place of the engine's own words for it.

        In a secret move, its cards are named only to those who saw the pick, unless `face_up`.
        """
        if self._told is not None:
            told = say(sentence) if isinstance(sentence, str) else sentence
            self._told.append(FaceUp(told.text, told.values) if face_up else told)

    def _has_gaps(self, source: str, target: str) -> bool:
        return source in self._layout.gapped or GAP in self.cards(target)

    def _index(self, zone: str, card: Which) -> int:
        cards = self._cards.zones[zone]
        if card is None:
            if cards and cards[-1][0] and (zone not in self._layout.hands or len(cards) == 1):
                return len(cards) - 1
        elif type(card) is not int and isinstance(card, str):  # the first test is the quicker
            index = 0
            for held in cards if card != GAP else ():
                if held[0] == card:
                    return index
                index += 1  # noqa: SIM113
        elif 0 < card <= len(cards) and cards[card - 1][0] and zone not in self._layout.hands:
            return card - 1
        if zone in self._layout.hands and not isinstance(card, str) and (cards or card is not None):
            raise ValueError(f"{zone} is a hand, which has no order: name the card by its face")
        raise ValueError(f"{zone} has no card {card}" if cards else f"{zone} is empty")

    def _restock(self) -> None:
        sees = self._layout.sees[STOCK]
        under = range(self.count(DISCARD) - 1)
        faces = [self._cards.move(DISCARD, 0, STOCK, None, sees) for _ in under]
        if self._effects is not None:
            self._effects.append(moved(DISCARD, STOCK, faces, sees, source_slot=1))
        self.shuffle(STOCK)
