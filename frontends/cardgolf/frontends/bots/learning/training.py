"""A run of lessons on several cores. Each takes the same pupil, and their results are averaged."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from random import Random
from statistics import fmean

import numpy as np
from attrs import frozen

from cardgolf.engine import Bot, Match, Rules
from cardgolf.frontends.bots.intervals import Ratio
from cardgolf.frontends.bots.learning.network import Network, likeliest, untrained
from cardgolf.frontends.bots.learning.self_play import Pupil, lesson
from cardgolf.frontends.bots.trying import LONGEST, margin_spread, turn_moves

RIVALS = "naive", "thumb", "random"
"""The first of these that a game has measures the progress. The others are too slow."""
EXAMS, EXAM_MOVES = 10, 20_000
"""Measures in a run, and the moves that each core plays for one."""


@frozen
class Progress:
    share: float
    """Of the time."""
    rounds: int
    margin: float
    """Of the best network so far, over the rival, with the reach of its 95% interval."""
    reach: float
    best: Network


def train(
    rules: Rules,
    rival: Callable[[], Bot],
    seconds: float,
    executor: Executor,
    jobs: int,
    seed: str,
    start: Network | None = None,
) -> Iterator[Progress]:
    """Tells of each lesson. The best network is the latest that is not clearly the worse."""
    chance, began, unit = Random(seed), time.monotonic(), margin_spread(rules) or 1
    net = start or untrained(rules, np.random.default_rng(chance.getrandbits(64)))
    drift, noise = ({name: np.full_like(it, n) for name, it in net.items()} for n in (0, 1e-5))
    pupil, rounds, exams, share = Pupil(net, drift, noise), 0, 0, 0.0
    best, margin, reach, record = net, -np.inf, 0.0, -np.inf
    while True:
        if share >= exams / EXAMS:
            exams = int(share * EXAMS) + 1
            found = executor.map(partial(_examine, rules, pupil.net, rival), range(jobs))
            margins = Ratio()
            for each in chain.from_iterable(found):
                margins.add(each, 1)
            mean, error = margins.mean, margins.reach
            if mean + error >= (record := max(record, mean)):
                best, margin, reach = pupil.net, mean, error
        yield Progress(share, rounds, margin, reach, best)
        if share == 1:
            return
        seeds = [chance.getrandbits(64) for _ in range(jobs)]
        taught = [*executor.map(partial(lesson, rules, pupil, unit, 1.03 - share), seeds)]
        pupil = Pupil(*map(_mean, zip(*(each for each, _ in taught), strict=True)))
        rounds += sum(played for _, played in taught)
        share = min((time.monotonic() - began) / seconds, 1)


def _mean(networks: tuple[Network, ...]) -> Network:
    return {name: np.mean([net[name] for net in networks], 0) for name in networks[0]}


def _examine(rules: Rules, net: Network, find_rival: Callable[[], Bot], part: int) -> list[float]:
    """The network's margin in the first round of some deals, each played from every side."""
    margins, rng, sides, moved = list[float](), Random(part), rules.layout.sides, 0
    rival = find_rival()
    while moved < EXAM_MOVES:
        seeds = [f"exam {part} {len(margins) + n}" for n in range(16)]
        tables = playing = [(Match(rules, seed), side) for seed in seeds for side in sides]
        for _ in range(LONGEST):
            if not (playing := [(match, side) for match, side in playing if not match.results]):
                break
            own = [match for match, side in playing if match.table.turn in side]
            others = [match for match, side in playing if match.table.turn not in side]
            legal = [turn_moves(match, match.table.turn) for match in own]
            moves = likeliest(net, [m.sight(m.table.turn) for m in own], legal) if own else []
            moves += [match.sight(match.table.turn).ask(rival, rng) for match in others]
            for match, move in zip(own + others, moves, strict=True):
                match.play(move)
            moved += len(moves)
        for match, _ in tables:
            if not match.results:
                match.stop()
        found = [match.margin(side[0], 0) for match, side in tables]
        margins += [fmean(found[n : n + len(sides)]) for n in range(0, len(found), len(sides))]
        moved += len(tables)
    return margins
