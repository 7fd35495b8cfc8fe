"""The bots that play any game. A bot is a frontend with no screen."""

from random import Random

from cardgolf.engine import Bot, Sight, hookimpl


def play_at_random(sight: Sight, rng: Random) -> str:
    moves = sight.moves
    return moves[int(rng.random() * len(moves))]


@hookimpl
def bots() -> list[Bot]:
    return [Bot("random", play_at_random)]
