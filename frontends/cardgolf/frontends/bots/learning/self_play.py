"""One lesson: some rounds of self-play, and a few steps of proximal policy optimisation on them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cardgolf.engine import Match, Rules
from cardgolf.frontends.bots.learning.batches import Batch, Floats, Ints, batch
from cardgolf.frontends.bots.learning.network import Network, forward, gradient, starts
from cardgolf.frontends.bots.trying import LONGEST, so_far, turn_moves

TABLES, DECISIONS = 64, 3000
"""Games that are played side by side, and the decisions after which they deal no more."""
BATCH, EPOCHS = 384, 2
TRACE = 0.85
"""How far a decision is judged by what came of it, and not by the value of the next."""
CLIP, CURIOSITY, VALUE_WEIGHT = 0.2, 0.02, 0.5


class Pupil(NamedTuple):
    """A network, and Adam's running means of its gradient and of that squared."""

    net: Network
    drift: Network
    noise: Network


class _Step(NamedTuple):
    """One decision at each of several tables."""

    seen: Batch
    chosen: Ints
    chances: Floats
    values: Floats
    gains: Floats
    """By how much each turned out better than its value. It is filled in when the round ends."""


_Trail = list[tuple[_Step, int, float]]
"""A seat's decisions in a round: each one's step, its place there, and the margin so far."""


def lesson(rules: Rules, pupil: Pupil, unit: float, rate: float, seed: int) -> tuple[Pupil, int]:
    """`unit` is a usual margin. Gives the bettered pupil, and the rounds that it played."""
    rng = np.random.default_rng(seed)
    steps, rounds = _play(rules, pupil.net, unit, rng)
    net, drift, noise = ({name: it.copy() for name, it in part.items()} for part in pupil)
    for part in _batches(steps, rng):
        for name, slope in _slopes(net, part, rate).items():
            drift[name] += 0.1 * (slope - drift[name])
            noise[name] += 0.01 * (slope * slope - noise[name])
            net[name] -= 2e-3 * rate * drift[name] / (np.sqrt(noise[name]) + 1e-5)
    return Pupil(net, drift, noise), rounds


def _play(
    rules: Rules, net: Network, unit: float, rng: np.random.Generator
) -> tuple[list[_Step], int]:
    tables = [(Match(rules, rng.bytes(8).hex()), dict[int, _Trail]()) for _ in range(TABLES)]
    steps, decided, rounds = list[_Step](), 0, 0
    while tables := [(match, trails) for match, trails in tables if match.moves]:
        legal = [turn_moves(match, match.table.turn) for match, _ in tables]
        moves = [its[0] for its in legal]
        if open_ := [n for n, its in enumerate(legal) if len(its) > 1]:
            sights = [tables[n][0].sight(tables[n][0].table.turn) for n in open_]
            step = _decide(net, batch(sights, [legal[n] for n in open_]), rng)
            steps.append(step)
            decided += len(open_)
            for place, (n, sight) in enumerate(zip(open_, sights, strict=True)):
                moves[n], (match, trails) = legal[n][step.chosen[place]], tables[n]
                trails.setdefault(sight.seat, []).append(
                    (step, place, so_far(match, sight.seat) / unit)
                )
        for n, ((match, trails), move) in enumerate(zip(tables, moves, strict=True)):
            number = len(match.results)
            match.play(move)
            if len(match.results) == number and len(match.table.history) >= LONGEST:
                match.stop()  # or self-play would stall
            if len(match.results) > number:
                rounds += 1
                for seat, trail in trails.items():
                    _judge(trail, match.margin(seat, number) / unit)
                if decided >= DECISIONS or rounds >= DECISIONS:
                    match.moves = ()
                elif not match.moves:
                    match = Match(rules, rng.bytes(8).hex())
                tables[n] = match, {}
    return steps, rounds


def _decide(net: Network, seen: Batch, rng: np.random.Generator) -> _Step:
    out, first = forward(net, seen), starts(seen.counts)
    ends = out.chances.cumsum(dtype=float)
    drawn = ends[first] - out.chances[first] + rng.random(len(first))
    chosen = (ends.searchsorted(drawn) - first).clip(0, seen.counts - 1)
    return _Step(seen, chosen, out.chances[first + chosen], out.values, np.zeros_like(out.values))


def _judge(trail: _Trail, final: float) -> None:
    """A sight's value is the margin that is still to come."""
    expected, gain = final, 0.0
    for step, place, made in reversed(trail):
        now = made + float(step.values[place])
        gain = step.gains[place] = expected - now + TRACE * gain
        expected = now


def _batches(steps: list[_Step], rng: np.random.Generator) -> Iterator[_Step]:
    count = max(sum(len(step.chosen) for step in steps) // BATCH, 1)
    order = rng.permutation(len(steps))
    batches = []
    for numbers in (order[n::count] for n in range(min(count, len(steps)))):
        seen, *rest = zip(*(steps[n] for n in numbers), strict=True)
        joined = Batch(*map(np.concatenate, zip(*seen, strict=True)))
        batches.append(_Step(joined, *map(np.concatenate, rest)))
    yield from batches * EPOCHS


def _slopes(net: Network, part: _Step, rate: float) -> Network:
    seen, count = part.seen, len(part.chosen)
    out, first = forward(net, seen), starts(seen.counts)
    gains = (part.gains - part.gains.mean()) / (part.gains.std() + 1e-3)
    ratio = out.chances[first + part.chosen] / part.chances
    push = gains * ratio * (np.sign(gains) * (ratio - 1) < CLIP)
    by_merit = out.chances * push.repeat(seen.counts)
    by_merit[first + part.chosen] -= push
    surprise = np.log(out.chances)
    entropy = -np.add.reduceat(out.chances * surprise, first)
    by_merit += CURIOSITY * rate * out.chances * (surprise + entropy.repeat(seen.counts))
    by_value = VALUE_WEIGHT * (out.values - part.values - part.gains) / count
    return gradient(net, seen, out, by_merit / count, by_value.astype(np.float32))
