"""The network, compiled, and with it the very features that the shipped experts use."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from cardgolf.variants.experts import games, golf, position, scat
from cardgolf.variants.experts.position import AMOUNTS, Features

from . import simulator

WIDE, NARROW = 128, 32

F = TypeVar("F", bound=Callable[..., Any])
Floats = NDArray[np.float32]

for module in (position, golf, scat, games, simulator):
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            cast(Any, register_jitable)(error_model="numpy")(function)


def jit(function: F) -> F:
    return cast(F, numba.njit(fastmath=True, error_model="numpy")(function))


class Network(NamedTuple):
    """Two rectified layers. The first needs no bias, as some row of every group is always on."""

    first: Floats  # rows x WIDE
    second: Floats  # NARROW x WIDE
    last: Floats  # 2 x NARROW: the second layer's bias, and the output weights


@jit
def forward(net: Network, features: Features, wide: Floats, narrow: Floats) -> float:
    """The margin. It leaves the layers' outputs in `wide` and `narrow`."""
    settled, rows, amounts = features
    if len(rows) == 0:
        return settled
    first, second, last = net
    for i in range(WIDE):
        wide[i] = 0
    for row in range(AMOUNTS):
        amount = np.float32(amounts[row])
        for i in range(WIDE):
            wide[i] += amount * first[row, i]
    for row in rows:
        for i in range(WIDE):
            wide[i] += first[row, i]
    for i in range(WIDE):
        wide[i] = max(wide[i], np.float32(0))
    for j in range(NARROW):
        total = last[0, j]
        for i in range(WIDE):
            total += second[j, i] * wide[i]
        narrow[j] = max(total, np.float32(0))
        settled += narrow[j] * last[1, j]
    return settled


@jit
def backward(net: Network, slope: Network, features: Features, target: float) -> None:
    """Add to `slope` the gradient of one position's squared error."""
    wide, narrow = np.empty(WIDE, np.float32), np.empty(NARROW, np.float32)
    error = np.float32(forward(net, features, wide, narrow) - target)
    _, rows, amounts = features
    if len(rows) == 0:
        return
    first, second, last = slope
    wide_slope = np.zeros(WIDE, np.float32)
    for j in range(NARROW):
        if narrow[j] > 0:
            share = error * net.last[1, j]
            last[0, j] += share
            last[1, j] += error * narrow[j]
            for i in range(WIDE):
                second[j, i] += share * wide[i]
            for i in range(WIDE):
                wide_slope[i] += share * net.second[j, i]
    for i in range(WIDE):
        wide_slope[i] = wide_slope[i] if wide[i] > 0 else np.float32(0)
    for row in range(AMOUNTS):
        amount = np.float32(amounts[row])
        for i in range(WIDE):
            first[row, i] += amount * wide_slope[i]
    for row in rows:
        for i in range(WIDE):
            first[row, i] += wide_slope[i]


@jit
def shuffled(blank: position.Position) -> list[int]:
    stock = simulator.whole_pack(blank)
    for i in range(len(stock) - 1, 0, -1):
        j = int(np.random.random() * (i + 1))
        stock[i], stock[j] = stock[j], stock[i]
    return stock


@jit
def seed_shuffles(seed: int) -> None:
    np.random.seed(seed)
