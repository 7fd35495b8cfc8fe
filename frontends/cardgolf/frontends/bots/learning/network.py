"""A small network that says how likely each legal move should be, and what a sight is worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardgolf.engine import Rules, Sight
from cardgolf.frontends.bots.learning.batches import Batch, Floats, Ints, batch
from cardgolf.frontends.bots.learning.weights import Weights, shapes

Network = dict[str, Floats]


class Pass(NamedTuple):
    """Each layer's output, from which the gradient is worked out."""

    sights: Floats
    moves: Floats
    joint: Floats
    chances: Floats
    values: Floats


def network(weights: Weights, rules: Rules) -> Network:
    layers = shapes(rules).items()
    return {name: np.array(weights[name], np.float32).reshape(shape) for name, shape in layers}


def weights_of(net: Network) -> Weights:
    return {name: layer.ravel().tolist() for name, layer in net.items()}


def untrained(rules: Rules, rng: np.random.Generator) -> Network:
    """An input that never occurs keeps its weights of nought, which take no room in a file."""
    scales = {
        "sight_bias": 0.1,
        "value": 0.1,
        "move": 0.15,
        "link": 0.15,
        "joint": 0.17,
        "choice": 0.02,
    }
    net = {
        name: (scales.get(name, 0) * rng.standard_normal(shape)).astype(np.float32)
        for name, shape in shapes(rules).items()
    }
    net["sight_bias"] = np.abs(net["sight_bias"]) + np.float32(0.1)
    return net


def starts(counts: Ints) -> Ints:
    return np.cumsum(counts) - counts


def forward(net: Network, seen: Batch) -> Pass:
    counts, first = seen.counts, starts(seen.counts)
    sights = np.maximum(seen.sights @ net["sight"] + net["sight_bias"], 0)
    linked = (sights @ net["link"] + net["move_bias"]).repeat(counts, 0)
    moves = np.maximum(seen.moves @ net["move"] + linked, 0)
    joint = np.maximum(moves @ net["joint"] + net["joint_bias"], 0)
    merits = joint @ net["choice"]
    odds = np.exp(np.maximum(merits - np.maximum.reduceat(merits, first).repeat(counts), -30))
    chances = odds / np.add.reduceat(odds, first).repeat(counts)
    return Pass(sights, moves, joint, chances, sights @ net["value"])


def gradient(net: Network, seen: Batch, out: Pass, by_merit: Floats, by_value: Floats) -> Network:
    """Of a loss whose slopes are given: by each move's merit, and by each sight's value."""
    joint = np.outer(by_merit, net["choice"]) * (out.joint > 0)
    moves = joint @ net["joint"].T * (out.moves > 0)
    linked = np.add.reduceat(moves, starts(seen.counts))
    sights = (linked @ net["link"].T + np.outer(by_value, net["value"])) * (out.sights > 0)
    return {
        "sight": seen.sights.T @ sights,
        "sight_bias": sights.sum(0),
        "value": by_value @ out.sights,
        "move": seen.moves.T @ moves,
        "link": out.sights.T @ linked,
        "move_bias": linked.sum(0),
        "joint": out.moves.T @ joint,
        "joint_bias": joint.sum(0),
        "choice": by_merit @ out.joint,
    }


def likeliest(net: Network, sights: Sequence[Sight], moves: Sequence[Sequence[str]]) -> list[str]:
    """For each sight, the one of its moves that the network likes best."""
    seen = batch(sights, moves)
    chances = forward(net, seen).chances.tolist()
    each = [chances[at : at + len(its)] for at, its in zip(starts(seen.counts), moves, strict=True)]
    return [its[odds.index(max(odds))] for its, odds in zip(moves, each, strict=True)]
