"""Playing for the game rather than the round."""

import math
from collections.abc import Iterator, Mapping
from random import Random

from cardgolf.engine import Match, Sight
from cardgolf.engine.rules.scoring import margin
from cardgolf.frontends.bots.hand_model import hand_model
from cardgolf.frontends.bots.sampling import SampledDeals
from cardgolf.frontends.bots.trying import after, rivals, turn_moves

PROOFS = 200
"""A win counts as sure if it holds in this many sampled deals."""
LONGEST_TURN = 2
"""The most moves in a row that are tried for a sure win."""
ENDINGS = 32
"""Samples of how the round ends after a move."""
LAST_ROUNDS = 2
"""The rounds in which the totals count. Before them, the best margin is as good as any move."""
FURTHEST = 2.0
"""In standard deviations. A greater lead is played like this one, as the tails are not normal."""
LIVES_WEIGHT = 0.7
"""Less than 1, since a player who plays on will meet the same stakes at a later knock."""


def best_move(sight: Sight, values: Mapping[str, float], rng: Random, learned: bool = True) -> str:
    """The move most likely to win the game, given each move's margin for the round.

    Only if `learned` does it ask the variant's own expert how widely those margins spread.
    """
    if move := sure_win(sight):
        return move
    best = max(sight.moves, key=values.__getitem__)
    later = getattr(sight.options, "rounds", math.inf) - sight.round
    weighs_totals = learned and later < LAST_ROUNDS
    if not (weighs_totals or _may_be_last(sight)) or not (model := hand_model(sight.rules)):
        return best
    if weighs_totals and (spreads := sight.rules.hooks.ask("spread", sight)):
        # A round's margin spreads about as widely as the hands that are dealt.
        lead, rest = _lead(sight), later * model.margin(model.spread) ** 2
        lead = within_reach(lead, values[best], spreads[best] ** 2 + rest)
        return max(sight.moves, key=lambda m: odds(lead, values[m], spreads[m] ** 2 + rest))
    if _may_be_last(sight):
        return _end_or_play_on(sight, values, SampledDeals(sight, rng, model))
    return best


def odds(lead: float, mean: float, variance: float) -> float:
    """By how many standard deviations the game is won, given the margin that is still to come."""
    return (lead + mean) / math.sqrt(variance + 1)  # scores are whole, so a sure tie is no edge


def within_reach(lead: float, mean: float, variance: float) -> float:
    """The lead, cut down so that its `odds` are at most FURTHEST either way."""
    reach = FURTHEST * math.sqrt(variance + 1)
    return min(max(lead + mean, -reach), reach) - mean


def knock_worth(mean: float, lives: float, theirs: float, others: int) -> float:
    """A knock's worth to the game, if it either costs one rival a life or the knocker two.

    The margin counts the second life like the first. In a race of even rounds it is worth
    2 (lives - 1) / (lives + theirs - 2) of that, where the `others` have `theirs` between them.
    """
    fails = max(1 / others - mean, 0) / (1 / others + 2)
    second_life = 2 * (lives - 1) / max(lives + theirs - 2, 1)
    return mean + LIVES_WEIGHT * fails * (1 - second_life)


def _lead(sight: Sight) -> float:
    """Over the best of the other sides."""
    sides = sight.rules.variant.goal, sight.rules.teams, sight.rules.layout.as_one
    return min(
        margin(sight.totals, [rival], sight.seat, *sides) for rival in rivals(sight) or [sight.seat]
    )


def sure_win(sight: Sight) -> str | None:
    """The first move of a way to win the game in this turn, however the unseen cards lie."""
    if not _may_be_last(sight):
        return None
    rng, seat = Random(0), sight.seat
    for line in _winning_lines(sight.resample(rng), seat, LONGEST_TURN):
        if all(_wins_by(sight.resample(rng), seat, line) for _ in range(PROOFS)):
            return line[0]
    return None


def _may_be_last(sight: Sight) -> bool:
    if {"winners", "dealt_in"} & sight.rules.hooks.by_name.keys() or hasattr(
        sight.options, "lives"
    ):
        return True
    return sight.round == getattr(sight.options, "rounds", sight.round)


def _winning_lines(match: Match, seat: int, depth: int) -> Iterator[list[str]]:
    """The shortest first, so that a win is never put off; and of those, the widest win first."""
    ends = {move: after(match, move, seat) for move in turn_moves(match, seat)}
    wins = [move for move, end in ends.items() if _has_won(end, seat)]
    yield from ([move] for move in sorted(wins, key=lambda move: -ends[move].margin(seat)))
    for move, end in ends.items() if depth > 1 else ():
        yield from ([move, *rest] for rest in _winning_lines(end, seat, depth - 1))


def _wins_by(match: Match, seat: int, line: list[str]) -> bool:
    for move in line:
        if move not in match.moves_of(seat):
            return False
        match.play(move, seat)
    return _has_won(match, seat)


def _has_won(match: Match, seat: int) -> bool:
    winners, sides = _winners(match), match.rules.teams or range(match.rules.players)
    return {sides[winner] for winner in winners} == {sides[seat]}


def _winners(match: Match) -> tuple[int, ...]:
    """A sampled deal stops at its showdown, and does not say who won."""
    return () if match.moves else match.rules.hooks.winners(match.table) or ()


def _end_or_play_on(sight: Sight, values: Mapping[str, float], deals: SampledDeals) -> str:
    """Choose between the best way to end the round and the best way to play on."""
    seat, deal = sight.seat, deals.dealt(0)
    ranked = sorted(sight.moves, key=lambda move: -values[move])
    if ranked[0] not in turn_moves(deal, seat):
        return ranked[0]
    ends = {m: after(deal, m, seat) for m in ranked if m in turn_moves(deal, seat)}
    closing = [move for move, end in ends.items() if not end.moves or end.table.closer is not None]
    onward = [move for move in ends if move not in closing]
    if not closing or not onward:
        return ranked[0]
    end_it, play_on = closing[0], onward[0]
    ends_it = values[end_it] >= values[play_on]
    endings = (deals.ending(number, end_it) for number in range(ENDINGS))
    if hasattr(sight.options, "lives"):
        left = {other: sight.options.lives - sight.totals[other] for other in sight.seats}
        worth = knock_worth(values[end_it], left.pop(seat), sum(left.values()), len(left))
        if (worth >= values[play_on]) != ends_it and any(e.results[0][seat] > 1 for e in endings):
            return play_on if ends_it else end_it
    elif ends_it and all(winners and seat not in winners for winners in map(_winners, endings)):
        return play_on
    return ranked[0]
