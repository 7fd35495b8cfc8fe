"""Search for any game at all: play the round out at random, many times over."""

from random import Random

from cardgolf.engine import Sight

WORK = 4000
"""Moves to play for one decision."""
LEAST, MOST = 4, 120
"""Samples for one decision, however long or short the round."""
_LONGEST = 2000


def play_out(sight: Sight, rng: Random) -> dict[str, float]:
    """Random play reads no cards, so it cannot profit from the sampled ones."""
    totals = dict.fromkeys(sight.moves, 0.0)
    samples = work = 0
    while samples < LEAST or (work < WORK and samples < MOST):
        deal, seed = sight.resample(rng), rng.getrandbits(64)
        for move in totals:
            match, chance = deal.copy(), Random(seed).random  # each move meets the same luck
            match.play(move)
            for _ in range(_LONGEST):
                if not (moves := match.moves):
                    break
                match.play(moves[int(chance() * len(moves))])
                work += 1
            else:
                match.stop()
            totals[move] += match.margin(sight.seat)
        samples += 1
    return {move: total / samples for move, total in totals.items()}
