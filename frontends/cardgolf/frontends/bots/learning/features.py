"""What the network is shown of some decisions: each sight, and each of its legal moves.

A move's card is described by how it stands to the cards of each zone, and not by its suit. So what
is learned of one suit holds for the others.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgolf.engine import DRAWN, STOCK, SUITS, Rules, Sight, rank, suit
from cardgolf.frontends.bots.learning.encoding import STEPS, WORDS, Floats, encoding, hashed, step

Ints = NDArray[np.intp]
_SAME_COLOUR = dict(zip("SCHD", "CSDH", strict=True))


class Decisions(NamedTuple):
    sights: Floats
    moves: Floats
    counts: Ints
    """How many of the moves belong to each sight."""


class Features:
    def __init__(self, rules: Rules) -> None:
        self._code = code = encoding(rules)
        self._hands, faces = rules.hands, [*code.faces]
        ordered = sorted(faces, key=lambda face: rules.layout.order([face]))
        ranks = [*dict.fromkeys(map(rank, ordered))]
        # Beside the faces, a suit may be named, and so may nothing at all.
        things = [*((suit(f), ranks.index(rank(f))) for f in faces), *((s, -1) for s in SUITS)]
        self._things = {name: n for n, name in enumerate([*faces, *SUITS])}
        self._nothing, cards = len(things), things[: len(faces)]
        self._relations = np.zeros((len(things) + 1, len(faces), 6), np.float32)
        self._kin = np.full((len(things) + 1, 2 * len(ranks)), len(faces))
        self._rank = np.zeros((len(things) + 1, len(ranks)), np.float32)
        self._suit = np.zeros((len(things) + 1, 2, len(SUITS)), np.float32)
        for n, (its, height) in enumerate(things):
            self._rank[n] = [other == height for other in range(len(ranks))]
            self._suit[n] = [[s == like for s in SUITS] for like in (its, _SAME_COLOUR.get(its))]
            for face, (other, at) in enumerate(cards):
                same, gap = other == its, at - height
                self._relations[n, face] = (
                    same and gap > 0,
                    same and gap < 0,
                    gap == 0,
                    gap > 0,
                    gap == 1,
                    gap == -1,
                )
                if same or other == _SAME_COLOUR.get(its):
                    self._kin[n, at + len(ranks) * (not same)] = face
        zones = [zone.name for zone in code.by_seat[0]]
        self._own_row = zones.index(self._hands[0]) if self._hands else code.zones
        shared = [
            z for z, laid in rules.layout.zones.items() if "/" not in z and laid.look != "aside"
        ]
        self._in_view = [
            [
                *[DRAWN[seat]] * (DRAWN[seat] in rules.layout.zones),
                *(z for z in shared if z != STOCK),
            ]
            for seat in range(rules.players)
        ]
        self._slots = bool(self._hands) and self._hands[0] not in rules.layout.hands
        self._suits = np.array([range(at, at + len(SUITS)) for at in code.suits], np.intp).reshape(
            -1, len(SUITS)
        )
        self._read = lru_cache(1 << 14)(self._words_of)
        blank = self._in_context(
            np.zeros((1, code.size), np.float32), np.zeros(1, np.intp), np.zeros(1, np.intp)
        )
        self.sizes = (
            code.size + (1 + len(code.suits)) * blank.shape[1],
            len(self._read("")[0]) + blank.shape[1],
        )
        """Of a sight's vector and of a move's."""

    def of(self, sights: Sequence[Sight], moves: Sequence[Sequence[str]]) -> Decisions:
        vectors = self._code.vectors([self._code.ones(sight) for sight in sights])
        words, things, focus = [], [], [*map(self._focus, sights)]
        for sight, legal, noticed in zip(sights, moves, focus, strict=True):
            held = sight.cards(self._hands[sight.seat]) if self._slots else []
            for vector, thing, slot in map(self._read, legal):
                if thing is None and 0 < slot <= len(held):
                    thing = self._things.get(held[slot - 1] or "", self._nothing)
                words.append(vector)
                things.append(noticed if thing is None else thing)
        counts, count = np.array([*map(len, moves)]), len(sights)
        named = vectors[:, self._suits]  # such as the trumps, and the suit led
        suits = np.where(named.any(2), len(self._code.faces) + named.argmax(2), self._nothing)
        noted = np.column_stack([focus, suits])
        rows = np.concatenate(
            [np.arange(count).repeat(noted.shape[1]), np.arange(count).repeat(counts)]
        )
        contexts = self._in_context(vectors, rows, np.concatenate([noted.ravel(), things]))
        return Decisions(
            np.hstack([vectors, contexts[: noted.size].reshape(count, -1)]),
            np.hstack([np.array(words), contexts[noted.size :]]),
            counts,
        )

    def _focus(self, sight: Sight) -> int:
        """The card that a move is about if it names none: one just drawn, or one in the middle."""
        for zone in self._in_view[sight.seat]:
            if (cards := sight.cards(zone)) and cards[-1]:
                return self._things[cards[-1]]
        return self._nothing

    def _in_context(self, vectors: Floats, rows: Ints, things: Ints) -> Floats:
        held = self._code.held(vectors)
        related = np.sqrt(held[rows] @ self._relations[things]).reshape(len(rows), -1)
        padded = np.zeros((2, len(held), held.shape[2] + 1), np.float32)
        padded[0, :, :-1], padded[1, :, :-1] = held[:, self._own_row], held[:, -1]
        kin = [each[rows[:, None], self._kin[things]] for each in padded]
        alike = self._suit[things] @ vectors[:, self._suits][rows].transpose(0, 2, 1)
        return np.hstack([related, *kin, alike.reshape(len(rows), -1), self._rank[things]])

    def _words_of(self, move: str) -> tuple[Floats, int | None, int]:
        """A move's own vector; the first card or suit that it names; and its last number."""
        faces, number = self._code.faces, 0
        vector = np.zeros(WORDS + STEPS + 2 + len(faces) + self._rank.shape[1], np.float32)
        for word in move.split():
            if word in faces:
                vector[WORDS + STEPS] += 0.5
                vector[WORDS + STEPS + 2 + faces[word]] = 1
                vector[-self._rank.shape[1] :] += self._rank[faces[word]] / 2
            elif word.isdecimal() and len(word) < 9:
                number = int(word)
                vector[WORDS + step(number)], vector[WORDS + STEPS + 1] = 1, number / (number + 8)
            elif word not in self._things:
                vector[hashed(word, WORDS)] = 1
        return (
            vector,
            next((self._things[w] for w in move.split() if w in self._things), None),
            number,
        )


features = lru_cache(maxsize=32)(Features)
