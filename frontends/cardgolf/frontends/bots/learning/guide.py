"""Weights as the search's guide."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec

from attrs import evolve

from cardgolf.engine import Match, Rules
from cardgolf.frontends.bots.guides import Guide, Turn, without_weights
from cardgolf.frontends.bots.learning import plain
from cardgolf.frontends.bots.learning.weights import Weights, shipped
from cardgolf.frontends.bots.trying import margin_spread, so_far

AHEAD = 6
"""The fewest moves that it plays before it judges."""


@lru_cache(32)
def by_own_weights(rules: Rules) -> Guide | None:
    if not (weights := shipped(rules)):
        return None
    return (by_network if find_spec("numpy") else without_numpy)(weights, rules)


def by_network(weights: Weights, rules: Rules) -> Guide:
    """It stops at one of the seat's own turns, of which the network knows the value."""
    from cardgolf.frontends.bots.learning.batches import batch
    from cardgolf.frontends.bots.learning.network import forward, likeliest, network

    net = network(weights, rules)

    def judge(matches: Sequence[Match], seat: int) -> list[float]:
        sights = [match.sight(seat) for match in matches]
        seen = batch(sights, [sight.moves[:1] for sight in sights])
        to_come = forward(net, seen).values * (margin_spread(rules) or 1)
        return [so_far(match, seat) + float(it) for match, it in zip(matches, to_come, strict=True)]

    def choose(turns: Sequence[Turn]) -> list[str]:
        return likeliest(net, [turn[0] for turn in turns], [turn[1] for turn in turns])

    def stops(match: Match, seat: int, played: int) -> bool:
        return played >= AHEAD and match.table.turn == seat

    return Guide(choose, 5, lambda turn: choose([turn])[0], stops, judge)


def without_numpy(weights: Weights, rules: Rules) -> Guide:
    """The network is then too slow to play the samples out, but its move is the one to beat."""

    def usual(turn: Turn) -> str:
        merits = plain.merits(weights, turn[0], turn[1])
        return turn[1][merits.index(max(merits))]

    return evolve(without_weights(rules), usual=usual)
