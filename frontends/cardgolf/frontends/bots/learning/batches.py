"""Many decisions as numpy's matrices."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgolf.engine import SUITS, Rules, Sight
from cardgolf.frontends.bots.learning.encoding import Encoding
from cardgolf.frontends.bots.learning.features import features

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]


class Batch(NamedTuple):
    sights: Floats
    moves: Floats
    counts: Ints
    """How many of the moves belong to each sight."""


def batch(sights: Sequence[Sight], moves: Sequence[Sequence[str]]) -> Batch:
    rules, count = sights[0].rules, len(sights)
    decisions = map(features(rules).of, sights, moves)
    counted, noted, worths, words, subjects, gains = zip(*decisions, strict=True)
    vectors = np.array([shares(features(rules).code, it) for it in counted])
    each, counts = np.arange(count), np.array([*map(len, moves)])
    of_sights = _in_context(rules, vectors, each.repeat(len(noted[0])), np.ravel(noted))
    of_moves = _in_context(rules, vectors, each.repeat(counts), np.concatenate(subjects))
    said = np.frombuffer(b"".join([it for its in words for it in its]), np.float32)
    gained = np.array([it for its in gains for it in its], np.float32)
    return Batch(
        np.hstack([vectors, of_sights.reshape(count, -1), np.array(worths, np.float32)]),
        np.hstack([said.reshape(len(of_moves), -1), of_moves, gained]),
        counts,
    )


def shares(code: Encoding, counts: "array[int]") -> Floats:
    """A sight's counts, each from 0 to 1."""
    found = np.frombuffer(counts, np.intc).astype(np.float32)
    found /= _most(code)
    return found


@lru_cache(32)
def _most(code: Encoding) -> Floats:
    return np.array(code.most, np.float32)


@lru_cache(32)
def _tables(rules: Rules) -> tuple[Floats, Ints, Floats, Floats, Ints]:
    """Each field of the game's subjects, and where its counters name suits."""
    shown = features(rules)
    relations, kin, suits, rank = map(np.array, zip(*shown.subjects, strict=True))
    named = np.array(shown.code.suits, np.intp)[:, None] + np.arange(len(SUITS))
    by_face = relations.transpose(0, 2, 1).astype(np.float32, order="C")
    return by_face, kin, suits.astype(np.float32), rank.astype(np.float32), named


def _in_context(rules: Rules, vectors: Floats, rows: Ints, subjects: Ints) -> Floats:
    """For each of `subjects`, how it stands in the sight at its place in `rows`."""
    shown, (relations, kin, suits, rank, named) = features(rules), _tables(rules)
    zones, width = shown.code.zones + 1, len(shown.code.faces)
    held = vectors[:, : zones * width].reshape(-1, zones, width)
    related = np.sqrt(held[rows] @ relations[subjects]).reshape(len(rows), -1)
    places = kin[subjects]
    akin = [held[rows[:, None], zone, places] * (places >= 0) for zone in shown.kin_rows]
    alike = suits[subjects] @ vectors[:, named][rows].transpose(0, 2, 1)
    return np.hstack([related, *akin, alike.reshape(len(rows), -1), rank[subjects]])
