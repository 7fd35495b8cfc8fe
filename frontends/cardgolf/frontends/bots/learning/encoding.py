"""A sight as a long vector of counts. docs/rl.md gives the parts in order."""

import zlib
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardgolf.engine import SUITS, TRICK, Match, Rules, Sight

RECENT = 4
"""Moves."""
STEPS = 16
"""Places for a number that is not negative: one each up to 9, and then one each time it doubles."""
WORDS, NOTES = 32, 64
"""Places that the verbs of moves, and the notes, are hashed into."""
_FIGURE = 2 * STEPS + len(SUITS)  # a number of either sign, or a suit


def hashed(text: str, places: int) -> int:
    return zlib.crc32(text.encode(errors="replace")) % places


@lru_cache(1024)
def step(number: float) -> int:
    size = round(abs(number))
    return min(size if size < 10 else 9 + (size // 10).bit_length(), STEPS - 1) + STEPS * (
        number < 0
    )


class _Zone(NamedTuple):
    """One zone as one seat meets it, with the start of each of its parts."""

    name: str
    owner: int
    faces: int
    size: int
    top: int | None
    slots: range


class Encoding:
    """Seats go round the table from the observer's own."""

    def __init__(self, rules: Rules) -> None:
        copies, self._players = Counter(rules.pack), rules.players
        self.faces = {face: n for n, face in enumerate(copies)}
        width, declared = len(self.faces), rules.variant.zones
        own = [(z, n) for z in declared for n in (range(rules.players) if z.each_seat else [None])]
        self.zones = len(own)
        """The vector starts with a row of faces for each zone, and one for the unknown cards."""
        self.size = (self.zones + 1) * width
        dealt = Match(rules, "the size of a deal").sight(0)
        self.by_seat: list[list[_Zone]] = [[] for _ in range(rules.players)]
        for row, (zone, offset) in enumerate(own):
            names = [name for name in dealt.zones if name.partition("/")[0] == zone.name]
            slots = max(len(dealt.cards(name)) for name in names) * (zone.kind == "grid")
            size = self._take(STEPS)
            top = self._take(width) if zone.kind in ("pile", "row") else None
            places = range(self._take(slots * (width + 3)), self.size, width + 3)
            for seat, zones in enumerate(self.by_seat):
                owner = (seat + (offset or 0)) % rules.players
                name = zone.name if offset is None else f"{zone.name}/{owner}"
                zones.append(_Zone(name, owner, row * width, size, top, places))
        self._seats = [self._take(4 + 5 * STEPS) for _ in range(rules.players)]
        self._own = self._take(rules.players + STEPS)
        self._counters = {
            it.name: (it, self._take(_FIGURE * (1 if it.of == "table" else rules.players)))
            for it in rules.variant.counters
        }
        self.suits = [at + 2 * STEPS for it, at in self._counters.values() if it.of == "table"]
        """For each of the table's counters, where it says which suit it is."""
        self._sides = rules.layout.sides
        self._trick = self._take(rules.players * width) if rules.layout.has_trick else None
        self._recent = [self._take(rules.players + WORDS + width) for _ in range(RECENT)]
        self._notes = self._take(NOTES)
        self.most = [*copies.values()] * (self.zones + 1)
        """What each count is divided by, so that it runs from 0 to 1."""
        self.most += [1] * (self.size - len(self.most))
        self._unknown = self.zones * width
        self._blank = array("I", [0] * self.size)
        self._blank[self._unknown : self._unknown + width] = array("I", copies.values())
        kept = lru_cache(4096, typed=True)  # most of a sight is as it was in many others
        self._move, self._note = kept(self._of_a_move), kept(self._of_a_note)
        self._marks, self._points = kept(self._of_marks), kept(self._of_points)

    def counts(self, sight: Sight) -> "array[int]":
        counts = self._blank[:]
        self._cards(sight, counts)
        for place in self._standing(sight):
            counts[place] = 1
        seat, players, faces = sight.seat, self._players, self.faces
        if self._trick is not None:
            for player, card in zip(sight.played_by, sight.cards(TRICK), strict=True):
                if card and player is not None:
                    counts[self._trick + (player - seat) % players * len(faces) + faces[card]] = 1
        for at, (mover, move) in zip(self._recent, reversed(sight.latest(RECENT)), strict=False):
            counts[at + (mover - seat) % players] = 1
            for place in self._move(move):
                counts[at + players + place] = 1
        return counts

    def _take(self, places: int) -> int:
        self.size += places
        return self.size - places

    def _cards(self, sight: Sight, counts: "array[int]") -> None:
        faces, width, unknown = self.faces, len(self.faces), self._unknown
        for name, owner, at, size, top, slots in self.by_seat[sight.seat]:
            if not (cards := sight.cards(name)):
                continue
            for face in map(faces.__getitem__, filter(None, cards)):
                counts[at + face] += 1
                counts[unknown + face] -= 1
            counts[size + step(len(cards))] = 1
            if top is not None and cards[-1]:
                counts[top + faces[cards[-1]]] = 1
            if slots:
                known = zip(
                    slots, cards, sight.visible(name), sight.known_to(name, owner), strict=False
                )
                for slot, card, seen, by_owner in known:
                    if card:
                        counts[slot + faces[card]] = 1
                    counts[slot + width] = card != ""
                    counts[slot + width + 1] = bool(seen)
                    counts[slot + width + 2] = by_owner

    def _standing(self, sight: Sight) -> list[int]:
        own, seats = sight.seat, self._seats
        found = [seats[seat - own] + 4 + step(turns) for seat, turns in enumerate(sight.turns)]
        found += self._marks(own, sight.seats, sight.waiting, (sight.first,), (sight.closer,))
        found += self._points(own, sight.round, sight.scores, sight.totals)
        for name, note in sight.notes.items():
            found += self._note(own, name, tuple(note) if type(note) is list else note)
        return found

    def _of_marks(self, own: int, *marked: Sequence[int | None]) -> list[int]:
        pairs = ((seat, mark) for mark, seats in enumerate(marked) for seat in seats)
        return [self._seats[seat - own] + mark for seat, mark in pairs if seat is not None]

    def _of_points(
        self, own: int, round: int, scores: Sequence[float], totals: Sequence[float]
    ) -> list[int]:
        found = [self._own + own, self._own + self._players + step(round)]
        for seat, (score, total) in enumerate(zip(scores, totals, strict=True)):
            at = self._seats[seat - own] + 4
            found += at + STEPS + step(score), at + 3 * STEPS + step(total)
        return found

    def _of_a_note(self, own: int, name: str, note: object) -> list[int]:
        if name not in self._counters:
            return [self._notes + hashed(f"{name}={note}", NOTES)]
        (counter, at), found = self._counters[name], list[int]()
        for owners, value in counter.figures(
            {name: [*note] if type(note) is tuple else note}, self._sides
        ):
            if (place := _figure(value)) is not None:
                found += [at + (s - own) % self._players * _FIGURE + place for s in owners or [own]]
        return found

    def _of_a_move(self, move: str) -> list[int]:
        words = move.split()
        cards = [WORDS + self.faces[word] for word in words if word in self.faces]
        return [*(hashed(word, WORDS) for word in words if word not in self.faces), *cards]


def _figure(value: object) -> int | None:
    if isinstance(value, int | float):
        return step(value)
    return 2 * STEPS + SUITS.index(value) if isinstance(value, str) and value in [*SUITS] else None


encoding = lru_cache(maxsize=32)(Encoding)
