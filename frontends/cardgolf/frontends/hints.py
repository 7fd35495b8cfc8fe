"""A bot's advice to a player: the move, why, and what each move is worth."""

from collections.abc import Mapping
from copy import copy
from random import Random

from attrs import frozen

from cardgolf.engine import Bot, Language, Sight


@frozen
class Advice:
    move: str
    reason: str
    values: Mapping[str, float]
    """Each legal move's expected margin for the round, best first; empty if the bot cannot say."""


def advise(sight: Sight, bot: Bot, rng: Random, language: Language) -> Advice:
    values = bot.appraise(sight, copy(rng)) if bot.appraise else {}
    ranked = {move: round(values[move], 2) for move in sorted(values, key=lambda m: -values[m])}
    return Advice(sight.ask(bot, rng), language("It comes out best in the long run."), ranked)
