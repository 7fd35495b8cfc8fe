"""Asking the rules what a move shows: it is made again, with other faces for the unknown cards.

A player who played a spade on a heart lead could have done so with any card in hand but a heart.
One who said "go fish" would have handed over a card of the rank.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from attrs import Factory, define, frozen

from cardgolf.engine.inference.following import Follower, seen
from cardgolf.engine.language import Phrase
from cardgolf.engine.refusals import PLUGIN_FAILURES
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.table.effects import Effect, halved
from cardgolf.engine.table.shuffle import Shuffler
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.values import copied_notes
from cardgolf.engine.table.zones import MAX_SEATS

_FILLINGS = 40
"""Ways to fill the unknown cards that are tried, for one with which the move goes as it went."""
_TURNED_UP = 1 << MAX_SEATS
"""Among those who know a card, this marks one that the move itself shows to the seat."""
_NO_SECRET = Shuffler("00")


@frozen
class Call:
    """A hook's part in a move: `deal`, `play`, or `moves`, which allowed it."""

    rules: Rules
    seat: int
    hook: str
    argument: object

    def make(self, table: Table, effects: list[Effect]) -> object:
        """Gives all that the seat would see of it."""
        hook, told = self.rules.hooks.by_name[self.hook], list[Phrase]()
        table.record(effects, told)
        if self.hook == "moves":
            return self.argument in hook(table)
        hook(table, self.argument)
        happened = [self._as_seen(effect, table) for effect in halved(effects)]
        return happened, told, copied_notes(table.notes), table.turn_state(), table.round_over

    def _as_seen(self, effect: Effect, table: Table) -> object:
        if effect["kind"] == "moved":
            return {**effect, "cards": seen(effect, table.layout, self.seat)}
        if effect["kind"] == "shown" and self.seat in effect["seen_by"]:
            return effect
        return {**effect, "cards": None}


class Look(NamedTuple):
    """A hook's first look at a hand of some size, or at a top card, that the seat does not know."""

    zone: str
    cards: int
    effects: int
    """How many came before it."""
    known: tuple[str, ...]
    unknown: int


class _Watched(Table):
    """It notes each look, and at one of them puts `faces` in the place of the unknown cards."""

    def __init__(self, table: Table, call: Call, at: Look | None, faces: Sequence[str]) -> None:
        twin = table.copy()
        for name in Table.__slots__:
            setattr(self, name, getattr(twin, name))
        self.prepare(call.rules.options, _NO_SECRET, call.rules.value)
        self.knowers, self.at, self.faces = 1 << call.seat | _TURNED_UP, at, faces
        self.looks: dict[tuple[str, int], Look] = {}

    def cards(self, zone: str) -> list[str]:
        if zone in self.layout.hands:
            self._look(zone, 0)
        return super().cards(zone)

    def top(self, zone: str) -> str:
        self._look(zone, self.count(zone) - 1)
        return super().top(zone)

    def _look(self, zone: str, start: int) -> None:
        held = self.knowledge.zones[zone]
        unknown = [n for n in range(max(start, 0), len(held)) if not held[n][2] & self.knowers]
        if not unknown or (key := (zone, len(held))) in self.looks:
            return
        known = tuple([card[0] for card in held[start:] if card[2] & self.knowers])
        self.looks[key] = Look(*key, len(self._effects or ()), known, len(unknown))
        if self.at and key == self.at[:2]:
            for n, face in zip(unknown, self.faces, strict=True):
                held[n] = (face, *held[n][1:])
            if zone in self.layout.hands:
                held.sort(key=self.layout.order)


@define
class Trial:
    """One look of one call, on a table that holds no secret."""

    call: Call
    table: Table
    expected: object
    look: Look
    _answers: dict[tuple[str, ...], bool] = Factory(dict)

    @property
    def zone(self) -> str:
        return self.look.zone

    @property
    def known(self) -> tuple[str, ...]:
        return self.look.known

    @property
    def size(self) -> int:
        return self.look.unknown

    def allows(self, faces: Sequence[str]) -> bool:
        if (key := tuple(sorted(faces))) not in self._answers:
            table = _Watched(self.table, self.call, self.look, faces)
            self._answers[key] = _goes_as(self.expected, self.call, table)
        return self._answers[key]

    def finding(self, faces: list[str]) -> tuple[list[str], bool] | None:
        """Some of `faces`, and whether every unknown card is one of those, or just one at least."""
        size = self.size
        if all(map(self.allows, self._hands_of(faces))):
            return None
        barred = [face for face in faces if not self.allows([face] * size)]
        harmless = [face for face in faces if face not in barred]
        if not barred or not harmless:
            return None
        # Either any one such card would have changed the move, or it needed one of the others.
        every = not any(self.allows([face, *harmless[:1] * (size - 1)]) for face in barred)
        # A rule may turn on how cards go together, and then no list of faces stands for it.
        for hand in self._hands_of(barred) + self._hands_of(faces):
            fits = (all if every else any)(face in harmless for face in hand)
            if not fits and self.allows(hand):
                return None
        return harmless, every

    def _hands_of(self, faces: list[str]) -> list[list[str]]:
        """A few hands that have every one of these faces between them."""
        size = self.size
        return [(faces * (size + 1))[start : start + size] for start in range(0, len(faces), size)]


def _goes_as(expected: object, call: Call, table: Table) -> bool:
    try:
        return call.make(table, []) == expected
    except PLUGIN_FAILURES:  # a hook may trip on a hand that is only tried
        return False


class Blanked(Follower[list[Any]]):
    """The table before a move, with no face but those that the seat knew or then saw."""

    def __init__(self, before: Table, effects: Sequence[Effect], seat: int) -> None:
        bit, cards = 1 << seat, before.knowledge
        self._before = before
        self._cards: dict[str, list[list[Any]]] = {
            zone: [[c[0] if c[2] & bit else None, *c[1:]] for c in cards.arranged(zone, bit)]
            for zone in cards.zones
        }
        self._unknown = Counter(chain(*cards.pools(bit).values()))
        super().__init__(before.layout, seat, self._cards)
        for effect in effects:
            self.follow(effect)
        self.faces = sorted(+self._unknown)
        """Those that a blank card may have."""

    def pick(self, hand: list[list[Any]], face: str | None) -> list[Any]:
        """A card that is news is taken to be the one that came last."""
        return hand.pop(
            max(range(len(hand)), key=lambda n: (hand[n][0] == face, not hand[n][0], n))
        )

    def turned_up(self, token: list[Any], face: str) -> list[Any]:
        if token[0] is None:
            token[0], token[2] = face, token[2] | _TURNED_UP
            self._unknown[face] -= 1
        return token

    def shuffled(self, tokens: list[list[Any]]) -> list[list[Any]]:
        return [["", 0, 0, 0] for _ in tokens]

    def trials(self, call: Call, expected: object) -> Iterator[Trial]:
        """One for each look that the call takes. Its other looks meet cards that change nothing."""
        rng = Random(0)
        for _ in range(_FILLINGS if self.faces else 0):
            table = _Watched(filled := self._filled(rng), call, None, ())
            if _goes_as(expected, call, table):
                return (Trial(call, filled, expected, look) for look in table.looks.values())
            if not table.looks:
                break
        return iter(())

    def _filled(self, rng: Random) -> Table:
        """Each zone gets one face throughout, or else faces that differ."""
        table = self._before.copy()
        table.shuffler, table.knowledge.inferred, table.knowledge.newest = None, {}, {}
        for zone, cards in self._cards.items():
            step, start = rng.choice((0, 1, 5, 7)), rng.randrange(len(self.faces))
            table.knowledge.zones[zone] = filled = [
                (
                    self.faces[(start + step * n) % len(self.faces)] if face is None else face,
                    sees,
                    knows,
                    pool,
                )
                for n, (face, sees, knows, pool) in enumerate(cards)
            ]
            if zone in self.layout.hands:
                filled.sort(key=self.layout.order)
        return table
