"""Weights as the search's guide."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec

from attrs import evolve

from cardgolf.engine import Rules
from cardgolf.frontends.bots.guides import AT_RANDOM, Guide, Turn, by_rule_of_thumb, without_weights
from cardgolf.frontends.bots.hand_model import hand_model
from cardgolf.frontends.bots.learning import plain
from cardgolf.frontends.bots.learning.weights import Weights, shipped


@lru_cache(32)
def by_own_weights(rules: Rules) -> Guide | None:
    return by_weights(weights, rules) if (weights := shipped(rules)) else None


def by_weights(weights: Weights, rules: Rules) -> Guide:
    """Their move is the one to beat. A rule of thumb plays out four times as many samples."""

    def usual(turn: Turn) -> str:
        merits = plain.merits(weights, turn[0], turn[1])
        return turn[1][merits.index(max(merits))]

    if hand_model(rules):  # its search plays nothing out, so no study or matrix is needed
        return evolve(AT_RANDOM, usual=usual)
    if by_rule_of_thumb(rules) or not find_spec("numpy"):
        return evolve(without_weights(rules), usual=usual)
    return evolve(by_network(weights, rules), usual=usual)


def by_network(weights: Weights, rules: Rules) -> Guide:
    from cardgolf.frontends.bots.learning.network import likeliest, network

    net = network(weights, rules)

    def choose(turns: Sequence[Turn]) -> list[str]:
        return likeliest(net, [turn[0] for turn in turns], [turn[1] for turn in turns])

    return Guide(choose, 5)
