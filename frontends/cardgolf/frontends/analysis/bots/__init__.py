"""The bots that play any game. A bot is a frontend with no screen.

Every command loads this module, so the thinking is imported only when a bot first needs it.
"""

from collections.abc import Mapping
from random import Random

from cardgolf.engine import Bot, Sight, hookimpl


@hookimpl
def bots() -> list[Bot]:
    return [*map(_thinker, ("easy", "medium", "expert", "search")), Bot("random", _at_random)]


def _at_random(sight: Sight, rng: Random) -> str:
    moves = sight.moves
    return moves[int(rng.random() * len(moves))]


def _thinker(name: str) -> Bot:
    def appraise(sight: Sight, rng: Random) -> Mapping[str, float]:
        from cardgolf.frontends.analysis.bots.levels import LEVELS

        return LEVELS[name].appraise(sight, rng)

    def choose(sight: Sight, rng: Random) -> str:
        moves = sight.moves
        return moves[0] if len(moves) == 1 else max(moves, key=appraise(sight, rng).__getitem__)

    return Bot(name, choose, appraise)
