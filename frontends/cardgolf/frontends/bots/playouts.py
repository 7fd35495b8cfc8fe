"""Search for any game at all: try each move on many sampled deals, and play on at random.

Random play reads no cards, so it cannot profit from the sampled ones.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from statistics import fmean

from cardgolf.engine import Match, Refusal, Sight
from cardgolf.frontends.bots.forecast import Forecast, forecast
from cardgolf.frontends.bots.trying import LET_GO, after, finish_randomly, play_randomly

WORK = 5000
"""Moves to play for one decision. Dealing a sample, and judging it, count as a few more."""
LEAST, MOST = 3, 120
"""Samples for one stage of a decision, however long or short the round."""
_DEALING, _JUDGING = 6, 4


def play_out(sight: Sight, rng: Random, work: int = WORK) -> dict[str, float]:
    """Each legal move's expected margin for the round, and out of turn that of letting it go."""
    moves = [*sight.moves, *[LET_GO] * (sight.seat not in sight.waiting)]
    pack = set(sight.rules.pack)
    # A move that names no card, such as a bid, may show its effect only at the end.
    if all(pack.intersection(move.split()) for move in moves) and (judge := forecast(sight.rules)):
        with suppress(Refusal):  # a plugin need not score a round that is not over
            return _in_stages(sight, moves, rng, work, judge)
    return _in_stages(sight, moves, rng, work, None)


def _in_stages(
    sight: Sight, moves: list[str], rng: Random, work: int, judge: Forecast | None
) -> dict[str, float]:
    """The worse half of the moves is dropped at each stage, to spend more on the rest."""
    margins: dict[str, list[float]] = {move: [] for move in moves}
    stages, left = max((len(moves) - 1).bit_length(), 1), moves
    for _ in range(stages):
        for move, found in _sampled(sight, left, rng, work // stages, judge).items():
            margins[move] += found
        ranked = sorted(left, key=lambda move: -fmean(margins[move]))
        left = ranked[: (len(ranked) + 1) // 2]
    best = margins[left[0]]
    # A move that was dropped is compared with the best on the samples that they both met.
    behind = {move: fmean(best[: len(found)]) - fmean(found) for move, found in margins.items()}
    return {move: fmean(best) - max(behind[move], 1e-6 * (move != left[0])) for move in moves}


def _sampled(
    sight: Sight, moves: Sequence[str], rng: Random, work: int, judge: Forecast | None
) -> dict[str, list[float]]:
    """The margins after each move, on the same deals: at the round's end, or as `judge` says."""
    margins: dict[str, list[float]] = {move: [] for move in moves}
    samples = done = 0
    seat, luck = sight.seat, Random()
    while samples < LEAST or (done < work and samples < MOST):
        deal, seed = sight.resample(rng), rng.getrandbits(32)
        for move in moves:
            match = after(deal, move, seat)
            luck.seed(seed)  # each move meets the same luck
            if judge:
                done += _JUDGING + play_randomly(match, luck, _horizon(match))
                margins[move].append(judge.margin(match, seat))
            else:
                done += _JUDGING + finish_randomly(match, luck)
                margins[move].append(match.margin(seat))
        samples, done = samples + 1, done + _DEALING
    return margins


def _horizon(match: Match) -> int:
    """Moves enough to finish this circuit of the table, and one more, so that all have as many."""
    seats = len(match.table.seats)
    return -len(match.table.history) % seats + seats
