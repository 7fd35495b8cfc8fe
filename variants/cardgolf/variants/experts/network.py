"""The learned networks. They run on numpy where that is installed, and else in plain Python."""

import ast
import math
import struct
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from operator import mul
from typing import NamedTuple
from zipfile import ZipFile

from cardgolf.variants.experts.position import AMOUNTS, Features

Matrix = list[tuple[float, ...]]
Network = Callable[[Sequence[Features]], list[list[float]]]


class Weights(NamedTuple):
    first: Matrix
    second: Matrix
    last: Matrix
    """The second layer's bias, the weights of the margin and, in a table network, those of the
    logarithm of its variance."""


def forecasts(name: str, positions: Sequence[Features]) -> list[tuple[float, float]]:
    """Each position's margin by the named network, and its variance if the network knows that."""
    learned = _network(name)(positions)
    return [
        (settled + rest, sum(math.exp(min(log, 20)) for log in logs)) if rows else (settled, 0)
        for (settled, rows, _), (rest, *logs) in zip(positions, learned, strict=True)
    ]


@cache
def _network(name: str) -> Network:
    return (with_numpy if find_spec("numpy") else in_plain_python)(read_weights(name))


def read_weights(name: str) -> Weights:
    """An `.npz` file is a zip of matrices: each has a line of header, and then 16-bit floats."""

    def matrix(stored: bytes) -> Matrix:
        header, _, numbers = stored[10:].partition(b"\n")
        _, width = ast.literal_eval(header.decode())["shape"]
        return list(struct.iter_unpack(f"<{width}e", numbers))

    with (files(__package__) / f"{name}.npz").open("rb") as file, ZipFile(file) as archive:
        return Weights(*(matrix(archive.read(f"{layer}.npy")) for layer in Weights._fields))


def with_numpy(weights: Weights) -> Network:
    import numpy as np

    padding = (0.0,) * len(weights.first[0])
    first = np.array([*weights.first, padding], np.float32)
    second, last = np.array(weights.second, np.float32), np.array(weights.last, np.float32)

    def run(positions: Sequence[Features]) -> list[list[float]]:
        _, rows, amounts = zip(*positions, strict=True)
        width = max(map(len, rows))
        padded = np.array([on + [-1] * (width - len(on)) for on in rows], dtype=np.intp)
        # einsum, since `@` would start BLAS threads, which crowd the arena's processes.
        wide = np.einsum("pa,aw->pw", np.array(amounts, np.float32), first[:AMOUNTS])
        wide += first[padded.T].sum(axis=0)
        narrow = np.einsum("pw,nw->pn", wide.clip(0), second) + last[0]
        return list(np.einsum("pn,on->po", narrow.clip(0), last[1:]).tolist())

    return run


def in_plain_python(weights: Weights) -> Network:
    dot = getattr(math, "sumprod", lambda one, other: sum(map(mul, one, other)))  # Python 3.12
    first, second, (bias, *outputs) = weights
    by_amount = list(zip(*first[:AMOUNTS], strict=True))

    def value(rows: list[int], amounts: Sequence[float]) -> list[float]:
        measured = [dot(amounts, column) for column in by_amount]
        sums = map(sum, zip(measured, *[first[row] for row in rows], strict=True))
        wide = [total if total > 0 else 0.0 for total in sums]
        narrow = [max(dot(wide, row) + own, 0.0) for row, own in zip(second, bias, strict=True)]
        return [dot(narrow, output) for output in outputs]

    return lambda positions: [value(rows, amounts) for _, rows, amounts in positions]
