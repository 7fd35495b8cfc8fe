"""The bots that play any game. A bot is a frontend with no screen.

Every command loads this module, so the thinking is imported only when a bot first needs it.
"""

from random import Random
from typing import TYPE_CHECKING

from cardgolf.engine import Bot, Sight, hookimpl

if TYPE_CHECKING:
    from cardgolf.frontends.bots.levels import Level


@hookimpl
def bots() -> list[Bot]:
    return [*map(_thinker, ("easy", "medium", "expert", "search")), Bot("random", _at_random)]


def _at_random(sight: Sight, rng: Random) -> str:
    moves = sight.moves
    return moves[int(rng.random() * len(moves))]


def _thinker(name: str) -> Bot:
    def level() -> "Level":
        from cardgolf.frontends.bots.levels import LEVELS

        return LEVELS[name]

    return Bot(
        name,
        choose=lambda sight, rng: level().choose(sight, rng),
        appraise=lambda sight, rng: level().appraise(sight, rng),
        interrupt=lambda sight, rng: level().interrupt(sight, rng),
    )
