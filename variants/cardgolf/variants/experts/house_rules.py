"""Fitting a network to rules that it did not learn, and to more than two players."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import Any

from attrs import evolve

from cardgolf.engine import Sight
from cardgolf.variants.experts import golf
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import GAMES, LearnedGame, golf_points
from cardgolf.variants.experts.position import MINE, THEIRS, UNKNOWN, Position

FURTHEST = 24
"""The most by which the ranks' points may differ, in all, from those that a network learned."""
LAST_TURN_GAIN = 4
"""What a rival gains from one more turn after a grid is all face up."""
SHOWDOWN = NormalDist(0, 6.5)
"""How far a showdown in Golf lands from the margin that was expected on going out."""
FADES_OVER = 8
"""Turns in which the cost of going out fades. The networks expect to go out later for nothing, so
a cost that stayed would keep them playing on for ever."""
LIVES_LOST = 1.15
"""In an average round of Scat."""


@lru_cache(64)
def nearest(variant: str, options: Any) -> tuple[str, LearnedGame] | None:
    """The network whose rules are most like these, and how it is to read their cards.

    Each rank plays the part of the rank that has the same place in the order of points.
    """
    if variant == "scat":
        return ("scat", GAMES["scat"]) if options.triple >= 28 else None
    fits = []
    for name, game in GAMES.items():
        if game.variant == variant and (game.jokers or not options.jokers):
            points = golf_points(
                options.court, options.two, options.ten, options.ace, options.king, options.joker
            )
            ranks = range(len(points) - (not options.jokers))
            orders = (
                sorted(ranks, key=each.__getitem__, reverse=True) for each in (game.points, points)
            )
            own = dict(zip(*orders, strict=True))
            fitted = evolve(
                game,
                ranks=tuple(game.ranks[own.get(n, n)] for n in range(len(points))),
                points=tuple(points[own.get(n, n)] for n in range(len(points))),
                one_eyed_jacks=options.one_eyed_jacks,
            )
            fits.append((sum(abs(game.points[n] - fitted.points[n]) for n in ranks), name, fitted))
    return min(fits)[1:] if fits and min(fits)[0] <= FURTHEST else None


def revalued(sight: Sight, p: Position, learned: float) -> float:
    """The value of the position after a move, under the table's rules for ending a round."""
    options, out = sight.options, p[at.LAST_MOVE] == at.KNOCK
    if p[at.GAME] == at.GOLF6:
        down = p[at.CARDS : at.CARDS + 6].count(UNKNOWN)
        out |= down <= (options.flip_on_discard and p[at.LAST_MOVE] == at.DISCARD)
        if out or sight.closer is not None:
            pool = golf.unseen_pool(p)
            learned = golf.six_points(p, THEIRS, pool) - golf.six_points(p, MINE, pool)
    if p[at.GAME] == at.SCAT or not out or sight.closer is not None:
        return learned
    penalty: int = options.out_penalty + getattr(options, "knock_penalty", 0)
    bonus: int = options.out_bonus
    behind = 1 - SHOWDOWN.cdf(learned) ** (len(sight.seats) - 1)
    cost: float = penalty * behind + LAST_TURN_GAIN * getattr(options, "last_turn", False)
    return learned + bonus - cost * max(1 - max(sight.turns[sight.seat] - 4, 0) / FADES_OVER, 0)


def at_a_table_of_scat(move: str, duels: Sequence[float]) -> float:
    """Only the lowest hand loses, so it is enough to win one of the duels."""
    won, lost = (1, 2) if move == "knock" else (LIVES_LOST, LIVES_LOST)
    lowest = math.prod(max((won - duel) / (won + lost), 0.01) for duel in duels)
    return (1 - lowest) * won / len(duels) - lowest * lost
