"""The table that a variant plays on: a few verbs for cards, and whose turn it is."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from cardgolf.engine.language import Phrase, say
from cardgolf.engine.table.cards import GAP, face_of, without_faces
from cardgolf.engine.table.effects import Awarded, Effect, Turned, moved, shown
from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.shuffle import Shuffler
from cardgolf.engine.table.values import copied_notes, int_if_whole, stored_value
from cardgolf.engine.table.zones import DISCARD, STOCK, TRICK, Layout

Which = int | str | None
"""One card of a zone: its slot, from 1; its face; or None for the top."""
Valuer = Callable[[Sequence[str]], float | None]
_SEVERAL = list, tuple


class FaceUp(Phrase):
    """A sentence whose cards everyone may read."""


class Revealing(FaceUp):
    """A sentence that tells something of hidden cards, because the rules say so."""


class Trick(NamedTuple):
    cards: tuple[str | None, ...]
    """None for one that was not face up."""
    played_by: tuple[int | None, ...]
    winner: int


class Table:
    """One round in play. The cards are secret, and all else is public.

    A variant uses the members that docs/api.md lists. The others are the engine's.
    """

    __slots__ = (
        *(
            "_earlier_notes",
            "_effects",
            "_secrets",
            "_told",
            "_value",
            "closer",
            "shuffler",
            "first",
        ),
        *("history", "knowledge", "layout", "mover", "notes", "options", "players", "round"),
        *("round_over", "seats", "several", "totals", "turn", "turns", "until"),
        *("carried", "held", "last_trick", "open_to", "scores", "winners"),
    )
    players: int
    options: Any
    """The variant's own options."""
    round: int
    totals: tuple[float, ...]
    """Each seat's score so far, with this round's awards."""
    scores: tuple[float, ...]
    """What this round has given each seat so far."""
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
    """The variant's own state for this round: text, numbers, booleans, None and lists of those."""
    history: list[tuple[int, str]]
    """This round's seats and moves."""
    knowledge: Knowledge
    layout: Layout
    shuffler: Shuffler | None
    round_over: bool
    several: tuple[int, ...]
    """The seats that are all moving at once; none while play goes by turns."""
    until: int | None
    """Where the last turns stop, if they were called out of turn."""
    carried: tuple[float, ...]
    """The totals as this round found them."""
    winners: tuple[int, ...] | None
    """None unless the variant has ended the game."""
    last_trick: Trick | None
    open_to: tuple[int, ...]
    """The seats for which play is to be held open, once the move in hand is done."""
    held: int | None
    """While play is held open, the seat whose turn follows."""
    _earlier_notes: dict[str, Any]
    _secrets: tuple[tuple[int, int], ...]  # each secret move's place in `history`, and who is blind
    _effects: list[Effect] | None  # None while nothing is being recorded
    _told: list[Phrase] | None
    _value: Valuer | None

    def __init__(self, layout: Layout, total: float = 0) -> None:
        self.players, self.totals, self.notes = layout.players, (total,) * layout.players, {}
        self.layout, self._effects, self._told = layout, None, None
        self.prepare(None, None)
        self.begin_round(0, 0, tuple(range(layout.players)), ())

    @property
    def earlier_notes(self) -> Mapping[str, Any]:
        """The notes as the round before this one left them."""
        return MappingProxyType(copied_notes(self._earlier_notes))

    @property
    def dealer(self) -> int:
        """The seat before the round's first."""
        return self.seats[self.seats.index(self.first) - 1]

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team; or where there are none, each seat alone."""
        return self.layout.sides

    @property
    def played_by(self) -> tuple[int | None, ...]:
        """For each card of the trick, the seat that it came from."""
        return self.knowledge.played_by

    @property
    def trick_winner(self) -> int | None:
        """Who won the trick that lies on the table, if it is finished."""
        last, cards = self.last_trick, self.knowledge
        if last is None or last.played_by != cards.played_by:
            return None
        return last.winner if [*last.cards] == cards.faces(TRICK, self.layout.everyone) else None

    @property
    def held_open(self) -> bool:
        return self.held is not None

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
        card: Which | list[str] | tuple[str, ...] = None,
        *,
        slot: int | None = None,
        face_up: bool = False,
    ) -> None:
        """Move a card, or a list of faces, to the top of `target` or into `slot`.

        In a grid with gaps, the card fills the gap in `slot`, or else the first gap, if any.
        """
        if isinstance(card, _SEVERAL):
            return self._move_several(source, target, card, slot, face_up)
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
        return None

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
        assert self.shuffler
        faces = self.shuffler.shuffled(self.cards(zone), self.round, self.knowledge.shuffles + 1)
        self.knowledge.shuffle(zone, faces)
        if self._effects is not None:
            self._effects.append({"kind": "shuffled", "zone": zone, "cards": faces})

    # Scoring

    def win_trick(self, seat: int) -> None:
        """Mark the trick, as it lies, as this seat's."""
        if not self.layout.has_trick or not self.count(TRICK):
            raise ValueError("there is no trick to win")
        faces = tuple(self.knowledge.faces(TRICK, self.layout.everyone))
        self.last_trick = Trick(faces, self.played_by, self.layout.seats.index(seat))
        if self._effects is not None:
            self._effects.append({"kind": "won", "seat": seat})

    def award(
        self,
        seats: int | Iterable[int],
        points: float,
        reason: Phrase | str,
        cards: Iterable[str] = (),
        *,
        quiet: bool = False,
    ) -> None:
        """Give points to a seat or to each of several, and so to their partners.

        Everyone reads `reason` and `cards`. The engine tells of the award, unless it is `quiet`.
        """
        if self.winners is not None:
            return
        named = {seats} if isinstance(seats, int) else {*seats}
        if not named or not named.issubset(self.layout.seats):
            raise ValueError(f"an award is for one or more seats, not {seats!r}")
        if self.layout.as_one:
            named = {seat for side in self.sides if named.intersection(side) for seat in side}
        self.add_points(named, points := int_if_whole(points))
        if self._effects is not None:
            award: Awarded = {
                "kind": "awarded",
                "seats": sorted(named),
                "points": points,
                "reason": stored_value(say(reason) if isinstance(reason, str) else reason),
                "cards": self._public([cards] if isinstance(cards, str) else [*cards]),
            }
            self._effects.append({**award, "quiet": True} if quiet else award)

    # Taking turns

    def next_seat(self, after: int | None = None) -> int:
        """The next seat that is still in, after this one or the one whose turn it is."""
        seat = ((self.turn if after is None else after) + 1) % self.players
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

    def end_game(self, winners: Iterable[int]) -> None:
        """End the game with these winners, or none. No showdown or award follows."""
        if self.winners is None:
            self.round_over, self.winners = True, tuple(winners)

    def hold_open(self, seats: Iterable[int] | None = None) -> None:
        """After this move, wait until one of `seats` interrupts, or all of them decline.

        By default they are all but the mover.
        """
        others = (seat for seat in self.seats if seat != self.mover)
        self.open_to = tuple(others if seats is None else seats)

    # Words

    def tell(self, sentence: Phrase | str, *, face_up: bool = False, reveals: bool = False) -> None:
        """Say to everyone what this move did, in place of the engine's own words for it.

        In a secret move, its cards are named only to those who saw the pick, unless `face_up`.
        Pass `reveals` where the rules give something of a hidden card away, as "go" does.
        """
        if self._effects is None:
            return
        told = say(sentence) if isinstance(sentence, str) else sentence
        if self._told is None:
            self._effects.append({"kind": "told", "words": stored_value(told)})
        else:
            kind = Revealing if reveals else FaceUp if face_up else Phrase
            self._told.append(kind(told.text, told.values))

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

    def prepare(self, options: Any, shuffler: Shuffler | None, value: Valuer | None = None) -> None:
        """Supply what a variant's hooks need, and a fold of recorded effects does not."""
        self.options, self.shuffler, self._value = options, shuffler, value

    def record(self, effects: list[Effect] | None, told: list[Phrase] | None) -> None:
        """Add to these lists what the verbs do and tell. With no `told`, words are effects too."""
        self._effects, self._told = effects, told

    def turn_state(self) -> Turned:
        state: Turned = {"kind": "turned", "turn": self.turn, "turns": self.turns[:]}
        if self.closer is not None:
            state["closer"] = self.closer
        if self.several:
            state["waiting"] = [*self.several]
        if self.until is not None:
            state["until"] = self.until
        if self.held is not None:
            state["held"] = self.held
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

    def history_for(
        self, seats: int, pack: Container[str], start: int = 0
    ) -> list[tuple[int, str]]:
        """This round's moves, with those cut down that are a secret from all of `seats`."""
        history = self.history[start:]
        for index, blind in self._secrets:
            if index >= start and blind & seats == seats:
                seat, move = history[index - start]
                history[index - start] = seat, without_faces(move, pack)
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
        self.carried, self.scores = self.totals, (0,) * self.players
        self.winners, self.last_trick, self.open_to, self.held = None, None, (), None

    def add_points(self, seats: Container[int], points: float) -> None:
        self._set_scores([had + points * (seat in seats) for seat, had in enumerate(self.scores)])

    def score(self, scores: Iterable[float], turned_up: Iterable[str]) -> None:
        """End the round with these scores, which include its awards."""
        self.round_over = True
        self._set_scores(scores)
        for zone in turned_up:
            self.knowledge.turn_up(zone)

    def copy(self, knowledge: Knowledge | None = None) -> "Table":
        """A copy that records nothing, with other cards if they are given."""
        twin = object.__new__(Table)
        twin.players, twin.options, twin.totals = self.players, self.options, self.totals
        twin.round, twin.seats, twin.first = self.round, self.seats, self.first
        twin.turn, twin.turns, twin.closer = self.turn, self.turns[:], self.closer
        twin.notes, twin.history = copied_notes(self.notes), self.history[:]
        twin._earlier_notes, twin.round_over = self._earlier_notes, self.round_over
        twin.layout, twin.shuffler, twin._effects = self.layout, self.shuffler, None
        twin.knowledge, twin._told = knowledge or self.knowledge.copy(), None
        twin._secrets, twin.until, twin.several = self._secrets, self.until, self.several
        twin.mover, twin._value, twin.winners = self.mover, self._value, self.winners
        twin.carried, twin.scores, twin.last_trick = self.carried, self.scores, self.last_trick
        twin.open_to, twin.held = (), self.held
        return twin

    def _set_scores(self, scores: Iterable[float]) -> None:
        self.scores = tuple(map(int_if_whole, scores))
        pairs = zip(self.carried, self.scores, strict=True)
        self.totals = tuple([int_if_whole(before + score) for before, score in pairs])

    def _public(self, faces: list[str]) -> list[str]:
        everyone, zones = self.layout.everyone, self.knowledge.zones.values()
        known = {card[0] for cards in zones for card in cards if not everyone & ~card[2]}
        if not known.issuperset(faces):
            raise ValueError("an award names a card that not everyone has seen: show it first")
        return faces

    def _move_several(
        self, source: str, target: str, faces: Sequence[str], slot: int | None, face_up: bool
    ) -> None:
        """Cards that leave a hand together are one effect, so that they are told together."""
        effects, first = self._effects, len(self._effects or ())
        for number, face in enumerate(faces):
            self.move(source, target, face, slot=slot and slot + number, face_up=face_up)
        slotless = source in self.layout.hands and not slot and target not in self.layout.gapped
        if effects is not None and faces and slotless:
            sees = self.layout.everyone if face_up else self.layout.sees[target]
            effects[first:] = [moved(source, target, [*faces], sees)]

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
