"""The table that a variant plays on: a few verbs for cards, and whose turn it is."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from cardgolf.engine.language import Phrase, say
from cardgolf.engine.table.cards import GAP, face_of, without_faces
from cardgolf.engine.table.effects import Effect, Turned, moved, shown
from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.shuffle import Dealer
from cardgolf.engine.table.values import int_if_whole
from cardgolf.engine.table.zones import DISCARD, STOCK, Layout

Which = int | str | None
"""One card of a zone: its slot, from 1; its face; or None for the top."""
Valuer = Callable[[Sequence[str]], float | None]


class FaceUp(Phrase):
    """A sentence whose cards everyone may read."""


class Table:
    """One round in play. The cards are secret, and all else is public.

    A variant uses the members that docs/api.md lists. The others are the engine's.
    """

    __slots__ = (
        *("_earlier_notes", "_effects", "_secrets", "_told", "_value", "closer", "dealer", "first"),
        *("history", "knowledge", "layout", "mover", "notes", "options", "players", "round"),
        *("round_over", "seats", "several", "totals", "turn", "turns", "until"),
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
    knowledge: Knowledge
    layout: Layout
    dealer: Dealer | None
    round_over: bool
    several: tuple[int, ...]
    """The seats that are all moving at once; none while play goes by turns."""
    until: int | None
    """Where the last turns stop, if they were called out of turn."""
    _earlier_notes: dict[str, Any]
    _secrets: tuple[tuple[int, int], ...]  # each secret move's place in `history`, and who is blind
    _effects: list[Effect] | None  # None while nothing is being recorded
    _told: list[Phrase] | None
    _value: Valuer | None

    def __init__(self, layout: Layout) -> None:
        self.players, self.totals, self.notes = layout.players, (0,) * layout.players, {}
        self.layout, self._effects, self._told = layout, None, None
        self.prepare(None, None)
        self.begin_round(0, 0, tuple(range(layout.players)), ())

    @property
    def earlier_notes(self) -> Mapping[str, Any]:
        """The notes as the round before this one left them."""
        return MappingProxyType(self._earlier_notes)

    # Looking

    def cards(self, zone: str) -> list[str]:
        """A zone's faces, whoever sees them, and any gaps. A pile's top card is its last."""
        return [*map(face_of, self.knowledge.zones[zone])]

    def count(self, zone: str) -> int:
        """How many cards a zone holds. A gap is no card."""
        if zone in self.layout.gapped:
            return len(self.slots(zone))
        return len(self.knowledge.zones[zone])

    def slots(self, zone: str) -> list[int]:
        """The slots that hold a card."""
        return [slot for slot, card in enumerate(self.knowledge.zones[zone], 1) if card[0]]

    def top(self, zone: str) -> str:
        return self.knowledge.zones[zone][self._index(zone, None)][0]

    def face_down(self, zone: str) -> list[int]:
        """The slots whose cards not everyone sees."""
        everyone, slots, slot = self.layout.everyone, [], 0
        for card in self.knowledge.zones[zone]:  # `enumerate` is slower, and most moves ask this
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
        return bool(self.count(STOCK)) or len(self.knowledge.zones.get(DISCARD, ())) > 1

    # Moving cards

    def deal(self, source: str, target: str, count: int = 1, *, face_up: bool = False) -> None:
        """Move `count` cards from the top, one at a time. A hand can only be dealt whole."""
        size = self.count(source)
        if count > size or (count != size and source in self.layout.hands):
            raise ValueError(f"cannot deal {count} of the {size} cards in {source}")
        if self.layout.gapped and self._has_gaps(source, target):
            for slot in self.slots(source)[::-1][:count]:
                top = self.cards(source)[slot - 1] if source in self.layout.hands else slot
                self.move(source, target, top, face_up=face_up)
            return
        sees = self.layout.everyone if face_up else self.layout.sees[target]
        faces = self.knowledge.deal(source, target, count, sees)
        if self._effects is not None and faces:
            self._effects.append(moved(source, target, [*faces], sees))

    def draw(self, target: str) -> None:
        """Move the stock's top card, first shuffling the discards into an empty stock."""
        if not self.knowledge.zones[STOCK]:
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
        index, layout = self._index(source, card), self.layout
        if slot is None and target in layout.gapped:
            slot = [*self.cards(target), GAP].index(GAP) + 1
        if slot is not None and not 0 < slot <= len(self.knowledge.zones[target]) + (
            source != target
        ):
            raise ValueError(f"{target} has no slot {slot} to put a card in")
        sees = layout.everyone if face_up else layout.sees[target]
        face = self.knowledge.move(source, index, target, slot, sees)
        if self._effects is not None:
            left = None if card is None or source in layout.hands else index + 1
            entered = None if not slot or target in layout.hands else int(slot)
            self._effects.append(moved(source, target, [face], sees, left, entered))

    def exchange(
        self, zone: str, card: Which, other: str, other_card: Which = None, *, face_up: bool = False
    ) -> None:
        """Make two cards change places."""
        here, there = self._index(zone, card), self._index(other, other_card)
        layout = self.layout
        sees_here = layout.everyone if face_up else layout.sees[zone]
        sees_there = layout.everyone if face_up else layout.sees[other]
        if self._effects is not None:
            one, two = self.knowledge.zones[zone][here][0], self.knowledge.zones[other][there][0]
            slot = None if zone in layout.hands else here + 1
            other_slot = None if other in layout.hands else there + 1
            went = moved(zone, other, [one], sees_there, slot, other_slot)
            came = moved(other, zone, [two], sees_here, other_slot, slot)
            self._effects.append({"back": came, "kind": "exchanged", "there": went})
        self.knowledge.exchange(zone, here, sees_here, other, there, sees_there)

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
        lying, seats = self.knowledge.zones[zone], self.layout.everyone if to is None else 1 << to
        if zone in self.layout.hands:  # a face that is named twice stands for two cards
            times = Counter(lying[index][0] for index in sorted(indexes))
            faces = [*(times & Counter(self.cards(zone))).elements()]
            self.knowledge.show_held(zone, faces, seats)
            if self._effects is not None and faces:
                self._effects.append(shown(zone, [], faces, seats))
            return
        self.knowledge.show(zone, indexes, seats)
        if self._effects is not None and indexes:
            faces, slots = [lying[i][0] for i in indexes], [i + 1 for i in indexes]
            self._effects.append(shown(zone, slots, faces, seats))

    def hide(self, zone: str) -> None:
        """Undo every `show` and `face_up` in a zone. Those who saw a card still know it."""
        self.knowledge.hide(zone)
        if self._effects is not None:
            self._effects.append({"kind": "hidden", "zone": zone})

    def shuffle(self, zone: str) -> None:
        if zone in self.layout.hands:
            raise ValueError(f"{zone} is a hand, which has no order to shuffle")
        if GAP in self.cards(zone):
            raise ValueError(f"{zone} has gaps, so it cannot be shuffled")
        assert self.dealer
        faces = self.dealer.shuffled(self.cards(zone), self.round, self.knowledge.shuffles + 1)
        self.knowledge.shuffle(zone, faces)
        if self._effects is not None:
            self._effects.append({"kind": "shuffled", "zone": zone, "cards": faces})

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
        if self.until is not None:
            self.turn = self.next_seat() if self.turn == self.closer else self.turn
            self.round_over |= self.turn == self.until
        elif self.closer is not None:
            self.round_over |= self.turn == self.closer
        elif turns[self.turn] >= limit:
            self.round_over |= all(turns[seat] >= limit for seat in self.seats)

    def call_last_turns(self, seat: int | None = None) -> None:
        """Give everyone else one more turn, unless last turns are already under way.

        They are called by the seat whose turn it is, or out of turn by `seat`.
        """
        if self.closer is None:
            self.closer = self.turn if seat is None else seat
            self.until = None if self.closer == self.turn else self.turn

    def end_round(self) -> None:
        """Score the round as soon as this move, or the deal, is done."""
        self.round_over = True

    # Words

    def tell(self, sentence: Phrase | str, *, face_up: bool = False) -> None:
        """Say to everyone what this move did, in place of the engine's own words for it.

        In a secret move, its cards are named only to those who saw the pick, unless `face_up`.
        """
        if self._told is not None:
            told = say(sentence) if isinstance(sentence, str) else sentence
            self._told.append(FaceUp(told.text, told.values) if face_up else told)

    # For the engine

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.several or (self.turn,)

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """Without the options, whose class may not be importable. The match puts them back."""
        return None, {name: getattr(self, name) for name in Table.__slots__} | {
            "options": None,
            "_value": None,
        }

    def prepare(self, options: Any, dealer: Dealer | None, value: Valuer | None = None) -> None:
        """Supply what a variant's hooks need, and a fold of recorded effects does not."""
        self.options, self.dealer, self._value = options, dealer, value

    def record(self, effects: list[Effect], told: list[Phrase]) -> None:
        """Add to these lists whatever the table's verbs do, and tell, from now on."""
        self._effects, self._told = effects, told

    def turn_state(self) -> Turned:
        state: Turned = {"kind": "turned", "turn": self.turn, "turns": self.turns[:]}
        if self.closer is not None:
            state["closer"] = self.closer
        if self.several:
            state["waiting"] = [*self.several]
        if self.until is not None:
            state["until"] = self.until
        return state

    def wait_for(self, seats: Iterable[int]) -> None:
        """Have `seats` all move at once. The turn is with the earliest of them in this round."""
        self.several = tuple(sorted(set(seats)))
        if self.several:
            if not set(self.several) <= set(self.seats):
                raise ValueError(f"`waiting` gave {self.several}, which are not all seats in play")
            self.turn = min(self.several, key=lambda seat: (seat - self.first) % self.players)

    def settle_secret(self) -> int:
        """After a move: who did not see a card that the mover picked from their own hand.

        The move's text may name that card, so it is a secret from those seats.
        """
        picked, self.knowledge.blind, blind = self.knowledge.blind, (), 0
        if self.history:
            mover = self.history[-1][0]
            for hand, seats in picked:
                blind |= seats & ~(1 << mover) if self.layout.owners[hand] == mover else 0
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
        self._secrets, self.until, self.several = (), None, ()
        self.turns, self.closer, self.history = [0] * self.players, None, []
        self._earlier_notes, self.notes = self.notes, {}
        self.knowledge, self.round_over = Knowledge(self.layout, pack), False

    def score(self, scores: Iterable[float]) -> None:
        """Add a round's scores to the totals, and turn up the cards that counted."""
        self.round_over = True
        self.totals = tuple([int_if_whole(a + b) for a, b in zip(self.totals, scores, strict=True)])
        for zone in self.layout.scored:
            self.knowledge.turn_up(zone)

    def copy(self, knowledge: Knowledge | None = None) -> "Table":
        """A copy that records nothing, with other cards if they are given."""
        twin = object.__new__(Table)
        twin.players, twin.options, twin.totals = self.players, self.options, self.totals
        twin.round, twin.seats, twin.first = self.round, self.seats, self.first
        twin.turn, twin.turns, twin.closer = self.turn, self.turns[:], self.closer
        twin.notes, twin.history = self.notes.copy(), self.history[:]
        twin._earlier_notes, twin.round_over = self._earlier_notes, self.round_over
        twin.layout, twin.dealer, twin._effects = self.layout, self.dealer, None
        twin.knowledge, twin._told = knowledge or self.knowledge.copy(), None
        twin._secrets, twin.until, twin.several = self._secrets, self.until, self.several
        twin.mover, twin._value = self.mover, self._value
        return twin

    def _has_gaps(self, source: str, target: str) -> bool:
        return source in self.layout.gapped or GAP in self.cards(target)

    def _index(self, zone: str, card: Which) -> int:
        cards = self.knowledge.zones[zone]
        if card is None:
            if cards and cards[-1][0] and (zone not in self.layout.hands or len(cards) == 1):
                return len(cards) - 1
        elif type(card) is not int and isinstance(card, str):  # the first test is the quicker
            index = 0
            for held in cards if card != GAP else ():
                if held[0] == card:
                    return index
                index += 1  # noqa: SIM113
        elif 0 < card <= len(cards) and cards[card - 1][0] and zone not in self.layout.hands:
            return card - 1
        if zone in self.layout.hands and not isinstance(card, str) and (cards or card is not None):
            raise ValueError(f"{zone} is a hand, which has no order: name the card by its face")
        raise ValueError(f"{zone} has no card {card}" if cards else f"{zone} is empty")

    def _restock(self) -> None:
        sees = self.layout.sees[STOCK]
        under = range(self.count(DISCARD) - 1)
        faces = [self.knowledge.move(DISCARD, 0, STOCK, None, sees) for _ in under]
        if self._effects is not None:
            self._effects.append(moved(DISCARD, STOCK, faces, sees, left=1))
        self.shuffle(STOCK)
