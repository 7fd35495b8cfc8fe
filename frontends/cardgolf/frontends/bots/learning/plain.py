"""The network in plain Python, as the offline app needs. A decision takes some milliseconds."""

from collections.abc import Iterable, Sequence
from math import sqrt
from operator import add, mul, truediv

from cardgolf.engine import SUITS, Sight
from cardgolf.frontends.bots.learning.features import Features, features
from cardgolf.frontends.bots.learning.weights import Weights


def merits(weights: Weights, sight: Sight, moves: Sequence[str]) -> list[float]:
    """For each move, the logarithm of its chance, give or take the same for all."""
    shown = features(sight.rules)
    seen = shown.of(sight, moves)
    vector = [*map(truediv, seen.counts, shown.code.most)]
    noted = [figure for subject in seen.noted for figure in _in_context(shown, vector, subject)]
    whole = _rectified(
        _layer([*vector, *noted, *seen.worths], weights["sight"], weights["sight_bias"])
    )
    linked, found = _layer(whole, weights["link"], weights["move_bias"]), []
    for words, subject, gains in zip(seen.words, seen.subjects, seen.gains, strict=True):
        move = _layer(
            [*words, *_in_context(shown, vector, subject), *gains], weights["move"], linked
        )
        joint = _layer(_rectified(move), weights["joint"], weights["joint_bias"])
        found.append(_dot(_rectified(joint), weights["choice"]))
    return found


def _in_context(shown: Features, vector: list[float], number: int) -> list[float]:
    code, subject, width = shown.code, shown.subjects[number], len(shown.code.faces)
    held = [vector[zone * width : (zone + 1) * width] for zone in range(code.zones + 1)]
    return [
        *(sqrt(_dot(zone, faces)) for zone in held for faces in subject.relations),
        *(held[zone][face] * (face >= 0) for zone in shown.kin_rows for face in subject.kin),
        *(_dot(it, vector[at : at + len(SUITS)]) for it in subject.suits for at in code.suits),
        *subject.rank,
    ]


def _layer(inputs: Sequence[float], matrix: Sequence[float], bias: Sequence[float]) -> list[float]:
    sums, width = [*bias], len(bias)
    for row, figure in enumerate(inputs):
        if figure:
            sums = [
                *map(add, sums, [figure * it for it in matrix[row * width : (row + 1) * width]])
            ]
    return sums


def _rectified(sums: Iterable[float]) -> list[float]:
    return [max(it, 0) for it in sums]


def _dot(one: Iterable[float], other: Iterable[float]) -> float:
    return float(sum(map(mul, one, other)))
