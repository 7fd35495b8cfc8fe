"""The network, compiled, and with it the very features that the shipped experts use."""

import inspect
import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

from cardgolf.variants.experts import games, golf, golf_table, moves, position, scat, scat_table
from cardgolf.variants.experts.position import AMOUNTS, UNSEEN, Features, Position

from . import simulator
from .weights import Floats, Network

F = TypeVar("F", bound=Callable[..., Any])

for module in (position, moves, golf, golf_table, scat, scat_table, games, simulator):
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            # Counting references takes most of the time of a small function, and one that makes
            # no list or position has no need of it.
            made = str(inspect.signature(function)).count("list") > 1 or module is simulator
            made |= "list" in str(inspect.signature(function).return_annotation)
            cast(Any, register_jitable)(error_model="numpy", _nrt=made)(function)


def jit(function: F) -> F:
    return cast(F, numba.njit(fastmath=True, error_model="numpy")(function))


@jit
def features_after(net: Network, seen: Position, move: int) -> Features:
    return games.describe(moves.after(seen, move), len(net.last) == 2)


@jit
def forward(net: Network, features: Features, layers: Floats) -> tuple[float, float]:
    """The margin and its variance. It leaves the two layers' outputs in the rows of `layers`."""
    settled, rows, amounts = features
    if len(rows) == 0:
        return settled, 0.0
    first, second, last = net
    wide, narrow, log = layers[0], layers[1], 0.0
    for i in range(len(wide)):
        wide[i] = 0
    for row in range(AMOUNTS):
        amount = np.float32(amounts[row])
        for i in range(len(wide)):
            wide[i] += amount * first[row, i]
    for row in rows:
        for i in range(len(wide)):
            wide[i] += first[row, i]
    for i in range(len(wide)):
        wide[i] = max(wide[i], np.float32(0))
    for j in range(len(second)):
        total = last[0, j]
        for i in range(len(wide)):
            total += second[j, i] * wide[i]
        narrow[j] = max(total, np.float32(0))
        settled += narrow[j] * last[1, j]
        log += narrow[j] * last[-1, j]
    return settled, math.exp(min(log, 20.0)) if len(last) == 3 else 0.0


@jit
def scratch(net: Network) -> Floats:
    return np.empty((2, net.first.shape[1]), np.float32)


@jit
def backward(net: Network, slope: Network, features: Features, target: tuple[float, float]) -> None:
    """Add to `slope` the gradient of one position's errors, given a margin and a squared miss."""
    layers = scratch(net)
    margin, variance = forward(net, features, layers)
    _, rows, amounts = features
    if len(rows) == 0:
        return
    error = np.float32(margin - target[0])
    # The variance's error is a ratio, weighed so that it does not crowd out the margin's.
    ratio = np.float32(max(variance - target[1], -30 * variance) / (variance + 0.1))
    ratio *= np.float32(min(variance / 10, 1))
    first, second, last = slope
    wide, narrow = layers[0], layers[1]
    wide_slope = np.zeros(len(wide), np.float32)
    for j in range(len(second)):
        if narrow[j] > 0:
            share = error * net.last[1, j] + ratio * net.last[-1, j]
            last[0, j] += share
            last[1, j] += error * narrow[j]
            last[-1, j] += ratio * narrow[j]
            for i in range(len(wide)):
                second[j, i] += share * wide[i]
            for i in range(len(wide)):
                wide_slope[i] += share * net.second[j, i]
    for i in range(len(wide)):
        wide_slope[i] = wide_slope[i] if wide[i] > 0 else np.float32(0)
    for row in range(AMOUNTS):
        amount = np.float32(amounts[row])
        for i in range(len(wide)):
            first[row, i] += amount * wide_slope[i]
    for row in rows:
        for i in range(len(wide)):
            first[row, i] += wide_slope[i]


@jit
def worth(net: Network, seen: Position, move: int) -> tuple[float, float]:
    """A move's margin and variance as the experts find them: a draw is tried with every card."""
    layers = scratch(net)
    if move != moves.DRAW:
        return forward(net, features_after(net, seen, move), layers)
    p, total, squares, cards = moves.after(seen, move), 0.0, 0.0, 0
    for card in range(64):
        count = p[UNSEEN + card]
        if count:
            held, best = moves.holding(p, card), (-1e9, 0.0)
            for placement in moves.placements(held):
                forecast = forward(net, features_after(net, held, placement), layers)
                best = forecast if forecast[0] > best[0] else best
            total += count * best[0]
            squares += count * (best[1] + best[0] ** 2)
            cards += count
    if cards == 0:  # the stock is about to be made anew, and no card is hidden
        return forward(net, features_after(net, seen, move), layers)
    return total / cards, squares / cards - (total / cards) ** 2


@jit
def best_move(net: Network, seen: Position, doubt: float) -> int:
    """The experts' move. A draw is tried with every card if its rough value is within `doubt`."""
    layers, best, choice = scratch(net), -1e9, 0
    legal = simulator.moves(seen)
    for move in legal:
        if move != moves.DRAW:
            value = forward(net, features_after(net, seen, move), layers)[0]
            if value > best:
                best, choice = value, move
    if moves.DRAW not in legal:
        return choice
    draw = forward(net, features_after(net, seen, moves.DRAW), layers)[0]
    if abs(draw - best) < doubt:
        draw = worth(net, seen, moves.DRAW)[0]
    return moves.DRAW if draw > best else choice


@jit
def shuffled(blank: Position) -> list[int]:
    stock = simulator.whole_pack(blank)
    for i in range(len(stock) - 1, 0, -1):
        j = int(np.random.random() * (i + 1))
        stock[i], stock[j] = stock[j], stock[i]
    return stock


@jit
def seed_shuffles(seed: int) -> None:
    np.random.seed(seed)
