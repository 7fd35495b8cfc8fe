"""Advice to the search in a game of bettering a hand: from weights, or a like game's expert.

They know how a round goes on. The search knows what the rules really are.
"""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from statistics import correlation, fmean

from cardgolf.engine import Match, Refusal, Rules, Sight
from cardgolf.frontends.bots.hand_model import HandModel, hand_model
from cardgolf.frontends.bots.lookahead import look_ahead
from cardgolf.frontends.bots.trying import once_a_game, play_randomly

MOVES, DEALS, AGREEMENT = 100, 40, 0.5
"""The expert is heard only if, over so many moves, its values follow the search's so closely."""
TRUST = 1.0
"""The most by which advice changes the value of a move, in the gains of an ordinary turn."""


def favouring(move: str, values: Mapping[str, float], model: HandModel) -> Mapping[str, float]:
    """The move comes first, unless the search finds it plainly worse than another."""
    best = max(values.values())
    is_near = best - values[move] < TRUST * model.margin(model.turn)
    return {**values, move: best + 1e-6} if is_near else values


def guided(sight: Sight, values: Mapping[str, float], model: HandModel) -> Mapping[str, float]:
    if not _is_alike(sight.rules) or not (theirs := _second_opinion(sight, values)):
        return values
    most = TRUST * model.margin(model.turn)
    return {m: value + min(max(theirs[m] - value, -most), most) for m, value in values.items()}


def _second_opinion(sight: Sight, values: Mapping[str, float]) -> dict[str, float] | None:
    """The expert's values, shifted so that both agree on the search's best move."""
    with suppress(Refusal):  # it may meet a move or a card that its own game lacks
        theirs = sight.rules.hooks.ask("appraise_roughly", sight)
        if theirs and theirs.keys() == values.keys():
            best = max(values, key=values.__getitem__)
            return {move: theirs[move] - theirs[best] + values[best] for move in values}
    return None


@once_a_game
def _is_alike(rules: Rules) -> bool:
    if "appraise_roughly" not in rules.hooks.by_name or not (model := hand_model(rules)):
        return False
    rng, ours, theirs = Random(0), list[float](), list[float]()
    for number in range(DEALS):
        match = Match(rules, str(number)).resample(rng, range(rules.players))
        play_randomly(match, rng, number % (6 * rules.players))
        if len(ours) >= MOVES or len((sight := match.sight(match.table.turn)).moves) < 2:
            continue
        values = look_ahead(sight, rng, model, replies=False)
        if second := _second_opinion(sight, values):
            for found, each in (ours, values), (theirs, second):
                found += [each[move] - fmean(each.values()) for move in values]
    return correlation(ours, theirs) > AGREEMENT
