"""Learn a game's network by self-play: `python -m scripts.training.train GAME OUT.npz`."""

import time
from pathlib import Path
from typing import Any

import click
import numpy as np

from cardgolf.variants.experts.games import GAMES, ROWS, describe
from cardgolf.variants.experts.position import GAME, GOLF6, LEADS, Position, after

from .compiled import (
    NARROW,
    WIDE,
    Floats,
    Network,
    backward,
    forward,
    jit,
    seed_shuffles,
    shuffled,
)
from .simulator import deal, is_over, moves, play, smoothed_margin, view

BATCH = 32  # rounds to a step
RATE = 1.5e-3
TRACE = 0.3  # the λ of TD(λ)
NOISE = 0.04  # the noise on each move's value when choosing, in units
RANDOM_SHARE = 0.02  # the share of moves chosen at random, so that bad moves get true values too
STAGES = 10


@jit
def learn_round(net: Network, slope: Network, blank: Position, heat: float) -> None:
    """Play a round, choosing by value plus noise, and add its TD(λ) gradient to `slope`."""
    wide, narrow = np.empty(WIDE, np.float32), np.empty(NARROW, np.float32)
    stock = shuffled(blank)
    table = deal(blank, stock)
    steps = []
    while not is_over(table, stock):
        seen = view(table)
        noise = 1e3 if np.random.random() < RANDOM_SHARE else heat
        best = liked = worth = -1e9
        choice = 0
        for move in moves(seen):
            value = forward(net, describe(after(seen, move)), wide, narrow)
            appeal = value + noise * np.random.gumbel(0.0, 1.0)
            best = max(best, value)
            if appeal > liked:
                liked, worth, choice = appeal, value, move
        steps.append((table[LEADS], describe(after(seen, choice)), worth, best))
        table = play(table, stock, choice)

    result = smoothed_margin(table)
    targets = [-result, result]
    for seat, features, worth, best in steps[::-1]:
        backward(net, slope, features, targets[seat])
        # What a seat lost by exploring is credited back, so the values are those of good play.
        targets[seat] = best + TRACE * (targets[seat] - worth)
        targets[1 - seat] -= best - worth
        if table[GAME] == GOLF6:  # both seats know the same, so each can learn from the other
            targets[1 - seat] = -targets[seat]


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
@click.argument("name", type=click.Choice(list(GAMES)))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--rounds", type=click.IntRange(BATCH * STAGES), required=True)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1, show_default=True)
@click.option("--checkpoints", is_flag=True, help="Also keep each tenth, as OUT.1.npz and so on.")
def train(name: str, out: Path, rounds: int, seed: int, checkpoints: bool) -> None:
    """Train the network for the game NAME from nothing, on one core, and write it to OUT."""
    game = GAMES[name]
    blank: Any = np.array(game.blank())
    unit = 0.7 if name == "scat" else 5.0  # about how far apart positions are in value
    rng = np.random.default_rng(seed)
    seed_shuffles(seed)
    shapes = ((ROWS[game.variant], WIDE), (NARROW, WIDE), (2, NARROW))
    net, slope, mean, square = (Network(*(np.zeros(s, np.float32) for s in shapes)) for _ in "1234")
    net.first[:] = rng.normal(0, 0.05, shapes[0])
    net.second[:] = rng.normal(0, WIDE**-0.5, shapes[1])
    net.last[0], net.last[1] = 0.1, unit * np.resize([0.2, -0.2], NARROW)
    for layer in square:
        layer[:] = unit**4

    steps = rounds // BATCH
    for step in range(1, steps + 1):
        left = 1 - step / steps
        for _ in range(BATCH):
            learn_round(net, slope, blank, unit * NOISE * (0.5 + left))
        for layers in zip(net, slope, mean, square, strict=True):
            adam(*layers, RATE * left * min(step / 200, 1))
        if step * STAGES % steps < STAGES:
            stage = step * STAGES // steps
            click.echo(f"{step * BATCH:,} rounds, {time.process_time():.0f} s of CPU")
            if stage == STAGES or checkpoints:
                path = out if stage == STAGES else out.with_suffix(f".{stage}.npz")
                first, second, last = (layer.astype(np.float16) for layer in net)
                np.savez_compressed(path, first=first, second=second, last=last)


if __name__ == "__main__":
    train()
