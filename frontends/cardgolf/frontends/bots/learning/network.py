"""A small network that says how likely each legal move should be, and what a sight is worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardgolf.engine import Sight
from cardgolf.frontends.bots.learning.encoding import Floats
from cardgolf.frontends.bots.learning.features import Decisions, Ints, features

Network = dict[str, Floats]
_SIGHT, _MOVE, _JOINT = 64, 64, 32  # the widths of its layers


class Pass(NamedTuple):
    """Each layer's output, from which the gradient is worked out."""

    sights: Floats
    moves: Floats
    joint: Floats
    chances: Floats
    values: Floats


def shapes(sizes: tuple[int, int]) -> dict[str, tuple[int, ...]]:
    return {
        "sight": (sizes[0], _SIGHT),
        "sight_bias": (_SIGHT,),
        "value": (_SIGHT,),
        "move": (sizes[1], _MOVE),
        "link": (_SIGHT, _MOVE),
        "move_bias": (_MOVE,),
        "joint": (_MOVE, _JOINT),
        "joint_bias": (_JOINT,),
        "choice": (_JOINT,),
    }


def untrained(sizes: tuple[int, int], rng: np.random.Generator) -> Network:
    """An input that never occurs keeps its weights of nought, which take no room in a file."""
    scales = {
        "sight_bias": 0.1,
        "value": 0.1,
        "move": 0.15,
        "link": 0.15,
        "joint": 0.17,
        "choice": 0.02,
    }
    network = {
        name: (scales.get(name, 0) * rng.standard_normal(shape)).astype(np.float32)
        for name, shape in shapes(sizes).items()
    }
    network["sight_bias"] = np.abs(network["sight_bias"]) + np.float32(0.1)
    return network


def starts(counts: Ints) -> Ints:
    return np.cumsum(counts) - counts


def forward(net: Network, seen: Decisions) -> Pass:
    counts, first = seen.counts, starts(seen.counts)
    sights = np.maximum(seen.sights @ net["sight"] + net["sight_bias"], 0)
    linked = (sights @ net["link"] + net["move_bias"]).repeat(counts, 0)
    moves = np.maximum(seen.moves @ net["move"] + linked, 0)
    joint = np.maximum(moves @ net["joint"] + net["joint_bias"], 0)
    merits = joint @ net["choice"]
    odds = np.exp(np.maximum(merits - np.maximum.reduceat(merits, first).repeat(counts), -30))
    chances = odds / np.add.reduceat(odds, first).repeat(counts)
    return Pass(sights, moves, joint, chances, sights @ net["value"])


def gradient(
    net: Network, seen: Decisions, out: Pass, by_merit: Floats, by_value: Floats
) -> Network:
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
    seen = features(sights[0].rules).of(sights, moves)
    chances = forward(net, seen).chances.tolist()
    each = [chances[at : at + len(its)] for at, its in zip(starts(seen.counts), moves, strict=True)]
    return [its[odds.index(max(odds))] for its, odds in zip(moves, each, strict=True)]
