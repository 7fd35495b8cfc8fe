"""A sight as the places of its ones in a long vector. docs/rl.md gives the parts in order."""

import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgolf.engine import SUITS, TRICK, Match, Rules, Sight

Floats = NDArray[np.float32]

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
        self._copies = np.array([*copies.values()], np.float32)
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
        kept = lru_cache(4096, typed=True)  # most of a sight is as it was in many others
        self._move, self._note = kept(self._of_a_move), kept(self._of_a_note)
        self._marks, self._points = kept(self._of_marks), kept(self._of_points)

    def ones(self, sight: Sight) -> list[int]:
        found: list[int] = []
        self._cards(sight, found)
        self._standing(sight, found)
        seat, players, faces = sight.seat, self._players, self.faces
        if self._trick is not None:
            for player, card in zip(sight.played_by, sight.cards(TRICK), strict=True):
                if card and player is not None:
                    found.append(self._trick + (player - seat) % players * len(faces) + faces[card])
        for at, (mover, move) in zip(self._recent, reversed(sight.latest(RECENT)), strict=False):
            found += at + (mover - seat) % players, *[at + players + n for n in self._move(move)]
        return found

    def vectors(self, batch: Sequence[Sequence[int]]) -> Floats:
        """A row for each list of ones. Every figure is from 0 to 1."""
        rows = np.repeat(np.arange(len(batch)) * self.size, [*map(len, batch)])
        found = np.zeros((len(batch), self.size), np.float32)
        np.add.at(found.reshape(-1), rows + np.fromiter(chain(*batch), np.intp), np.float32(1))
        held = self.held(found)
        held /= self._copies
        held[:, -1] = 1 - held.sum(1)
        return found.clip(0, 1, found)

    def held(self, vectors: Floats) -> Floats:
        """A view of the vectors by zone and face: the share of its copies known to lie there."""
        width = len(self.faces)
        return vectors[:, : (self.zones + 1) * width].reshape(len(vectors), -1, width)

    def _take(self, places: int) -> int:
        self.size += places
        return self.size - places

    def _cards(self, sight: Sight, found: list[int]) -> None:
        faces, width = self.faces, len(self.faces)
        for name, owner, at, size, top, slots in self.by_seat[sight.seat]:
            if not (cards := sight.cards(name)):
                continue
            found += [at + faces[card] for card in cards if card]
            found.append(size + step(len(cards)))
            if top is not None and cards[-1]:
                found.append(top + faces[cards[-1]])
            if slots:
                known = zip(
                    slots, cards, sight.visible(name), sight.known_to(name, owner), strict=False
                )
                for slot, card, seen, by_owner in known:
                    if card:
                        found.append(slot + faces[card])
                    found += (slot + width,) * (card != "") + (slot + width + 1,) * bool(seen)
                    found += (slot + width + 2,) * by_owner

    def _standing(self, sight: Sight, found: list[int]) -> None:
        own, seats = sight.seat, self._seats
        found += [seats[seat - own] + 4 + step(turns) for seat, turns in enumerate(sight.turns)]
        found += self._marks(own, sight.seats, sight.waiting, (sight.first,), (sight.closer,))
        found += self._points(own, sight.round, sight.scores, sight.totals)
        for name, note in sight.notes.items():
            found += self._note(own, name, tuple(note) if type(note) is list else note)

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
