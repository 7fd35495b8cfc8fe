"""Playing for the game rather than the round, in a round that may be the last."""

from collections.abc import Iterator, Mapping
from random import Random
from statistics import fmean

from cardgolf.engine import Match, Sight
from cardgolf.engine.rules.scoring import lives_left, margin
from cardgolf.frontends.analysis.bots.hand_model import hand_model
from cardgolf.frontends.analysis.bots.sampling import SampledDeals
from cardgolf.frontends.analysis.bots.trying import after, turn_moves

PROOFS = 200
"""A win counts as sure if it holds in this many sampled deals."""
LONGEST_TURN = 2
"""The most moves in a row that are tried for a sure win."""
ENDINGS = 32
"""Samples of how the round ends after a move."""
SPARED_WEIGHT = 0.7
"""Less than 1, since a player on their last life will be spared as much for knocking later."""


def best_move(sight: Sight, values: Mapping[str, float], rng: Random) -> str:
    """The move most likely to win the game, given each move's margin for the round."""
    best = max(sight.moves, key=values.__getitem__)
    if not _may_be_last(sight):
        return best
    if move := sure_win(sight):
        return move
    model = hand_model(sight.rules)
    return _end_or_play_on(sight, values, SampledDeals(sight, rng, model)) if model else best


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
    if "winners" in sight.rules.hooks.found or hasattr(sight.options, "lives"):
        return True
    return sight.round == getattr(sight.options, "rounds", None)


def _winning_lines(match: Match, seat: int, depth: int) -> Iterator[list[str]]:
    """The shortest first, so that a win is never put off."""
    ends = {move: after(match, move, seat) for move in turn_moves(match, seat)}
    yield from ([move] for move, end in ends.items() if _has_won(end, seat))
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
    return () if match.moves else match.rules.hooks.winners(match.table)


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
    end_it, play_on, lives = closing[0], onward[0], hasattr(sight.options, "lives")
    behind_by = values[play_on] - values[end_it]
    if lives and not 0 < behind_by < SPARED_WEIGHT / 2:
        return ranked[0]
    if lives:
        spared = fmean(_spared(sight, deals.ending(number, end_it)) for number in range(ENDINGS))
        return end_it if SPARED_WEIGHT * spared > behind_by else play_on
    outcomes = (_winners(deals.ending(number, end_it)) for number in range(ENDINGS))
    hopeless = behind_by <= 0 and all(winners and seat not in winners for winners in outcomes)
    return play_on if hopeless else ranked[0]


def _spared(sight: Sight, ending: Match) -> float:
    """What the margin gains because nobody can lose more lives than they have."""
    left = [lives_left(sight.options.lives, total) or 0 for total in sight.totals]
    lost, rules = list(map(min, ending.results[0], left)), sight.rules
    capped = margin(lost, sight.seats, sight.seat, rules.variant.goal, rules.teams)
    return capped - ending.margin(sight.seat)
