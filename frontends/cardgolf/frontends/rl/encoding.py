"""A sight as numbers, and moves as action numbers. docs/rl.md specifies both."""

import operator
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from cardgolf.engine import SUITS, TRICK, Match, Rules, Sight

UNLISTED_ACTIONS = 256
"""The size of the action space where a variant does not list its possible moves."""
NOTE_BITS = 64


def observe(sight: Sight) -> dict[str, NDArray[Any]]:
    """What the environment would give this seat: `observation`, and `action_mask`."""
    code = encoding(sight.rules)
    mask = np.zeros(code.actions, np.int8)
    mask[list(code.legal(sight))] = 1
    return {"observation": code.features(sight), "action_mask": mask}


def to_move(sight: Sight, action: SupportsIndex) -> str:
    """The move that an action stands for. If it is not legal, the error names those that are.

    Declining to move out of turn is the empty text, as it is from `Sight.ask`.
    """
    legal = encoding(sight.rules).legal(sight)
    try:
        return legal[operator.index(action)]
    except (KeyError, TypeError):
        raise _illegal(action, legal) from None


def to_action(sight: Sight, move: str) -> int:
    """The action for a legal move, so that any bot can sit in the environment."""
    legal = encoding(sight.rules).legal(sight)
    for action, its_move in legal.items():
        if its_move == move:
            return action
    raise _illegal(move, legal)


def _illegal(asked: object, legal: dict[int, str]) -> ValueError:
    named = ", ".join(f"{action} ({move or 'decline'})" for action, move in sorted(legal.items()))
    return ValueError(f"{asked} is not legal now. Legal actions: {named or 'none'}.")


class Encoding:
    """The shape of observations and actions under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        listed = rules.possible_moves()
        self._numbers = {move: n for n, move in enumerate(dict.fromkeys(listed or ()))}
        self.actions = len(self._numbers) or UNLISTED_ACTIONS
        self._decline: int | None = None
        if "interruptions" in rules.hooks.by_name:
            self._decline, self.actions = self.actions, self.actions + 1
        self._copies = Counter(rules.pack)
        self._faces = {face: n for n, face in enumerate(self._copies)}
        dealt = Match(rules, "the size of a deal").sight(0)
        self._slots = {
            zone.name: max(len(dealt.cards(z)) for z in dealt.zones if _name(z) == zone.name)
            for zone in rules.variant.zones
            if zone.kind in ("grid", "row")
        }
        self.size = len(self.features(dealt))

    def legal(self, sight: Sight) -> dict[int, str]:
        """A seat that may move out of turn may also decline to, which is the empty move."""
        moves = self._numbered(sight)
        if moves and self._decline is not None and sight.seat not in sight.waiting:
            moves[self._decline] = ""
        return moves

    def _numbered(self, sight: Sight) -> dict[int, str]:
        moves = sight.moves
        if not self._numbers and len(moves) <= UNLISTED_ACTIONS:
            return dict(enumerate(moves))
        if unlisted := [move for move in moves if move not in self._numbers]:
            raise ValueError(
                f"{sight.variant} must list {unlisted[-1]!r} in its hook `possible_moves`:"
                f" there are {len(moves)} legal moves, and no action stands for that one."
            )
        return {self._numbers[move]: move for move in moves}

    def features(self, sight: Sight) -> NDArray[np.float32]:
        """Every figure is from -1 to 1. The seats go round the table from the sight's own."""
        seats = [(sight.seat + step) % sight.players for step in range(sight.players)]
        parts: list[Sequence[float] | NDArray[np.float32]] = []
        for zone in sight.rules.variant.zones:
            for owner in seats if zone.each_seat else [None]:
                name = zone.name if owner is None else f"{zone.name}/{owner}"
                cards = sight.cards(name)
                parts += [self._counted(cards), [_squashed(len(cards) - cards.count(""), 10)]]
                if zone.kind == "pile":
                    parts.append(self._one_of(cards[-1] if cards else None))
                if slots := self._slots.get(zone.name):
                    seen = sight.visible(name)
                    known = sight.known_to(name, sight.seat if owner is None else owner)
                    for n in range(slots):
                        face, *flags = (
                            (cards[n], True, seen[n] is not None, known[n])
                            if n < len(cards) and cards[n] != ""  # which is a gap
                            else (None, False, False, False)
                        )
                        parts += [self._one_of(face), [float(flag) for flag in flags]]
        parts.append(self._counted(sight.unknown()))
        scale = getattr(sight.options, "lives", 50)
        for seat in seats:
            waited_for = seat == sight.turn or seat in sight.waiting
            parts.append(
                [seat in sight.seats, waited_for, seat == sight.first, seat == sight.closer]
            )
            parts.append([_squashed(sight.totals[seat], scale), _squashed(sight.turns[seat], 5)])
        parts.append([seat == sight.seat for seat in range(sight.players)])
        parts.append([_squashed(sight.round, 5)])
        for counter in sight.rules.variant.counters:
            figures = [*counter.figures(sight.notes, sight.sides)]
            figures.sort(key=lambda it: min(map(seats.index, it[0]), default=0))
            parts += [_figure(value) for _, value in figures]
        if sight.rules.layout.has_trick:
            played = dict(zip(sight.played_by, sight.cards(TRICK), strict=True))
            parts += [self._one_of(played.get(seat)) for seat in seats]
        notes = np.zeros(NOTE_BITS, np.float32)
        for key, note in sight.notes.items():
            notes[zlib.crc32(f"{key}={note}".encode()) % NOTE_BITS] = 1
        return np.concatenate([*parts, notes], dtype=np.float32)

    def _one_of(self, face: str | None) -> NDArray[np.float32]:
        vector = np.zeros(len(self._faces), np.float32)
        if face:
            vector[self._faces[face]] = 1
        return vector

    def _counted(self, cards: Iterable[str | None]) -> NDArray[np.float32]:
        """For each face, the share of its copies that are among `cards`."""
        vector = np.zeros(len(self._faces), np.float32)
        for face, count in Counter(filter(None, cards)).items():
            vector[self._faces[face]] = count / self._copies[face]
        return vector


encoding = lru_cache(maxsize=32)(Encoding)


def _figure(value: object) -> list[float]:
    """Whether a counter is shown; its number; and its suit."""
    number = value if isinstance(value, int | float) else 0
    return [value is not None, _squashed(number, 10), *(value == suit for suit in SUITS)]


def _name(zone: str) -> str:
    return zone.partition("/")[0]


def _squashed(figure: float, half: float) -> float:
    """0 for 0 and 0.5 for `half`; it never reaches 1."""
    return figure / (abs(figure) + half)
