"""Search for any game at all: play the round out at random, many times over."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from cardgolf.engine import Match, Sight
from cardgolf.frontends.analysis.bots.trying import LET_GO, after, turn_moves

WORK = 4000
"""Moves to play for one decision."""
LEAST, MOST = 4, 120
"""Samples for one decision, however long or short the round."""
_LONGEST = 2000


def play_out(sight: Sight, rng: Random, work: int = WORK) -> dict[str, float]:
    """Random play reads no cards, so it cannot profit from the sampled ones."""
    moves = [*sight.moves, *[LET_GO] * (sight.seat not in sight.waiting)]
    return {move: fmean(found) for move, found in sampled_margins(sight, moves, rng, work).items()}


def sampled_margins(
    sight: Sight, moves: Sequence[str], rng: Random, work: int = WORK
) -> dict[str, list[float]]:
    margins: dict[str, list[float]] = {move: [] for move in moves}
    samples = done = 0
    while samples < LEAST or (done < work and samples < MOST):
        deal, seed = sight.resample(rng), rng.getrandbits(64)
        for move in moves:
            match = after(deal, move, sight.seat)
            done += _finish(match, Random(seed))  # each move meets the same luck
            margins[move].append(match.margin(sight.seat))
        samples += 1
    return margins


def _finish(match: Match, rng: Random) -> int:
    """Play the round out, and give the number of moves that it took."""
    for played in range(_LONGEST):
        if not match.moves:
            return played
        moves = turn_moves(match, match.table.turn)
        match.play(moves[int(rng.random() * len(moves))])
    match.stop()
    return _LONGEST
