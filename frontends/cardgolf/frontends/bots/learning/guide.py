"""A network as the search's guide."""

from collections.abc import Sequence

from cardgolf.engine import Match, Rules
from cardgolf.frontends.bots.guides import Guide, Turn
from cardgolf.frontends.bots.learning.features import features
from cardgolf.frontends.bots.learning.network import Network, forward, likeliest
from cardgolf.frontends.bots.trying import margin_spread, so_far

AHEAD = 6
"""The fewest moves that it plays before it judges."""


def by_network(net: Network, rules: Rules) -> Guide:
    """It stops at one of the seat's own turns, of which the network knows the value."""

    def judge(matches: Sequence[Match], seat: int) -> list[float]:
        sights = [match.sight(seat) for match in matches]
        seen = features(rules).of(sights, [sight.moves[:1] for sight in sights])
        to_come = forward(net, seen).values * (margin_spread(rules) or 1)
        return [so_far(match, seat) + float(it) for match, it in zip(matches, to_come, strict=True)]

    def choose(turns: Sequence[Turn]) -> list[str]:
        return likeliest(net, [turn[0] for turn in turns], [turn[1] for turn in turns])

    def stops(match: Match, seat: int, played: int) -> bool:
        return played >= AHEAD and match.table.turn == seat

    return Guide(choose, 5, True, stops, judge)
