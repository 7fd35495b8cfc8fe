"""How far apart two moves must be before it is worth telling a player that one is better."""

from random import Random
from statistics import pstdev

from cardgolf.engine import Match, Rules
from cardgolf.frontends.bots.hand_model import hand_model
from cardgolf.frontends.bots.trying import finish_randomly, once_a_game

OF_A_TURN = 0.1
"""Of what an ordinary turn gains, in a game of bettering a hand."""
OF_THE_SPREAD = 0.03
"""Of the spread of a round's margins, in any other game."""
_ROUNDS = 20


def least_loss(rules: Rules) -> float:
    if model := hand_model(rules):
        return OF_A_TURN * model.margin(model.turn)
    return OF_THE_SPREAD * (_spread(rules) or 0)


@once_a_game
def _spread(rules: Rules) -> float:
    rng, margins = Random(0), []
    for number in range(_ROUNDS):
        if (deal := Match(rules, str(number))).results:
            continue  # the deal itself ended the round
        match = deal.resample(rng, range(rules.players))
        finish_randomly(match, rng)
        margins += [match.margin(seat) for seat in range(rules.players)]
    return pstdev(margins)
