"""Teach a network by self-play: `python -m scripts.training.train NETWORK OUT.npz --rounds N`."""

import time
from itertools import cycle
from pathlib import Path

import click
import numpy as np

from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import DUELS
from cardgolf.variants.experts.position import GAME, ORDER, PLAYERS, Position

from .compiled import (
    backward,
    best_move,
    features_after,
    forward,
    jit,
    scratch,
    seed_shuffles,
    shuffled,
)
from .parameters import SEED, WEIGHTS
from .simulator import deal, margins, moves, play, scores, smoothed_scores, view
from .tables import NETWORKS, tables
from .weights import Floats, Network, load, save, untrained

BATCH = 16  # rounds to a step
TRACE = 0.3  # the λ of TD(λ)
NOISE = 0.04  # the noise on each move's value when choosing, in units
RANDOM_SHARE = 0.02  # the share of moves chosen at random, so that bad moves get true values too
DOUBT = 0.08  # in units, how close a frozen rival's draw must be to be tried with every card
STAGES = 10  # how many times a run reports its progress and saves the weights


@jit
def learn_round(
    net: Network, slope: Network, blank: Position, heat: float, rival: Network, rival_seat: int
) -> None:
    """Play a round, choosing by value plus noise, and add its TD(λ) gradient to `slope`.

    The seat whose ORDER is `rival_seat`, if there is one, plays as `rival` does and learns nothing.
    """
    layers, stock = scratch(net), shuffled(blank)
    table = deal(blank, stock)
    steps = []
    while table[at.PHASE] != at.OVER:
        seen = view(table)
        if table[ORDER] == rival_seat:
            table = play(table, stock, best_move(rival, seen, DOUBT * unit(blank)))
            continue
        noise = 1e3 if np.random.random() < RANDOM_SHARE else heat
        best = liked = worth = -1e9
        choice = 0
        for move in moves(seen):
            value = forward(net, features_after(net, seen, move), layers)[0]
            appeal = value + noise * np.random.gumbel(0.0, 1.0)
            best = max(best, value)
            if appeal > liked:
                liked, worth, choice = appeal, value, move
        steps.append((table[ORDER], features_after(net, seen, choice), worth, best))
        table = play(table, stock, choice)

    targets = margins(table, smoothed_scores(table))
    # Each seat's next forecast, and the squared surprises after it. Those add up to the variance.
    later = [(margin, 0.0) for margin in margins(table, scores(table))]
    for seat, features, worth, best in steps[::-1]:
        missed = (later[seat][0] - worth) ** 2 + later[seat][1]
        backward(net, slope, features, (targets[seat], missed))
        later[seat] = best, missed
        # What a seat lost by exploring is credited back, so the values are those of good play.
        own = best + TRACE * (targets[seat] - worth)
        for n in range(table[PLAYERS]):
            targets[(seat + n) % table[PLAYERS]] -= (best - worth) * at.weight(table, n)
        targets[seat] = own
        if table[GAME] == at.GOLF6 and table[PLAYERS] == 2:  # both seats know the same
            targets[1 - seat] = -own


@jit
def unit(blank: Position) -> float:
    """About how far apart positions are in value."""
    return 0.7 / (blank[PLAYERS] - 1) ** 0.7 if blank[GAME] >= at.SCAT else 5.0


@jit
def adam(weights: Floats, slope: Floats, mean: Floats, square: Floats, rate: float) -> None:
    """One step, which clears `slope`. The tiny terms keep idle weights from slow denormals."""
    f = np.float32
    for i in range(weights.shape[0]):
        for j in range(weights.shape[1]):
            mean[i, j] += f(0.1) * (slope[i, j] + f(1e-20) - mean[i, j])
            square[i, j] += f(0.002) * (slope[i, j] * slope[i, j] + f(1e-6) - square[i, j])
            weights[i, j] -= f(rate) * (
                mean[i, j] / np.sqrt(square[i, j]) + f(0.01) * weights[i, j]
            )
            slope[i, j] = 0


@click.command()
@click.argument("name", type=click.Choice(NETWORKS))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--rounds", type=click.IntRange(BATCH * STAGES), required=True)
@click.option("--seed", type=SEED, default=1, show_default=True)
@click.option("--rate", type=click.FloatRange(0), default=1.5e-3, show_default=True)
@click.option("--start", type=WEIGHTS, help="Start from these weights, and not from nothing.")
@click.option("--against", type=WEIGHTS, help="Learn only to beat these weights, which stay fixed.")
def train(
    name: str,
    out: Path,
    rounds: int,
    seed: int,
    rate: float,
    start: Path | None,
    against: Path | None,
) -> None:
    """Train the network NAME on one core, and write it to OUT."""
    if not out.parent.is_dir():
        raise click.UsageError(f"There is no folder {out.parent} to write the weights to.")
    blanks, duel = tables(name, seed), name in DUELS
    seed_shuffles(seed)
    net = load(start, blanks[0], duel) if start else untrained(blanks[0], duel, seed)
    # A table network meets more than two players, and a duel network cannot be its rival then.
    rival = load(against, blanks[0], None if duel else False) if against else net
    slope, mean, square = (Network(*map(np.zeros_like, net)) for _ in range(3))
    for layer in square:
        layer[:] = unit(blanks[0]) ** 4

    steps, turns = rounds // BATCH, cycle(blanks)
    for step in range(1, steps + 1):
        left = 1 - step / steps
        for number, blank in zip(range(BATCH), turns, strict=False):
            heat = unit(blank) * NOISE * (0.5 if start else 0.5 + left)
            learn_round(net, slope, blank, heat, rival, number % 2 if against else -1)
        for layers in zip(net, slope, mean, square, strict=True):
            adam(*layers, rate * left * min(step / 200, 1))
        if step * STAGES % steps < STAGES:
            click.echo(f"{step * BATCH:,} rounds, {time.process_time():.0f} s of CPU")
            save(net, out)


if __name__ == "__main__":
    train()
