"""How far apart two moves must be before it is worth telling a player that one is better."""

from cardgolf.engine import Rules
from cardgolf.frontends.bots.hand_model import hand_model
from cardgolf.frontends.bots.trying import margin_spread

OF_A_TURN = 0.1
"""Of what an ordinary turn gains, in a game of bettering a hand."""
OF_THE_SPREAD = 0.03
"""Of the spread of a round's margins, in any other game."""


def least_loss(rules: Rules) -> float:
    if model := hand_model(rules):
        return OF_A_TURN * model.margin(model.turn)
    return OF_THE_SPREAD * (margin_spread(rules) or 0)
