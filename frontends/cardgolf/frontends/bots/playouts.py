"""Search by playing the round out at random."""

from random import Random

from cardgolf.engine import Sight


def play_out(sight: Sight, rng: Random) -> dict[str, float]:
    totals = dict.fromkeys(sight.moves, 0.0)
    for _ in range(12):
        world, seed = sight.resample(rng), rng.getrandbits(64)
        for move in totals:
            match, dice = world.copy(), Random(seed)
            match.play(move)
            while match.moves:
                match.play(dice.choice(match.moves))
            totals[move] += match.margin(sight.seat) / 12
    return totals
