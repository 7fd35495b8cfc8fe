"""Search for any game at all: try each move on many sampled deals, and let a guide play on.

A guide has only the sight of the seat that it moves for, so it cannot see the sampled cards.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from statistics import fmean

from cardgolf.engine import Match, Refusal, Sight
from cardgolf.frontends.bots.guides import AT_RANDOM, Guide, by_forecast, by_habit
from cardgolf.frontends.bots.trying import LET_GO, LONGEST, after, turn_moves

WORK = 6000
"""Random moves to play for one decision. Dealing a sample, and copying it, count as a few more."""
LEAST, MOST = 3, 120
"""Samples for one stage of a decision, however long or short the round."""
NUMBERS = 6
"""Of many moves that differ only in a number, so many are tried. Each stands for its neighbours."""
_DEALING, _COPYING = 6, 3
_SIDE_BY_SIDE = 24  # a network is quicker when it moves at so many tables at once


def play_out(sight: Sight, rng: Random, guide: Guide | None, work: int = WORK) -> dict[str, float]:
    """Each legal move's expected margin for the round, and out of turn that of letting it go."""
    rules, moves = sight.rules, [*sight.moves, *[LET_GO] * (sight.seat not in sight.waiting)]
    if guide:
        return _in_stages(sight, moves, rng, work, guide)
    # A move that names no card, such as a bid, may show its effect only at the end.
    pack = {*rules.pack}
    if all(pack.intersection(move.split()) for move in moves) and (hasty := by_forecast(rules)):
        with suppress(Refusal):  # a plugin need not score a round that is not over
            return _in_stages(sight, moves, rng, work, hasty)
    return _in_stages(sight, moves, rng, work, by_habit(rules) or AT_RANDOM)


def _in_stages(
    sight: Sight, moves: list[str], rng: Random, work: float, guide: Guide
) -> dict[str, float]:
    """The worse half of the moves is dropped at each stage, to spend more on the rest."""
    usual = None
    if guide.usual:
        usual = LET_GO if LET_GO in moves else guide.usual((sight, moves, rng))
    tried = _thinned(moves) | ({} if usual is None else {usual: usual})
    margins: dict[str, list[float]] = {move: [] for move in tried.values()}
    left = [*margins]
    for stages in range(max((len(left) - 1).bit_length(), 1), 0, -1):
        work -= _sample(sight, {move: margins[move] for move in left}, rng, work / stages, guide)
        ranked = sorted(left, key=lambda move: (move != usual, -fmean(margins[move])))
        left = ranked[: max((len(ranked) + 1) // 2, 1 + bool(guide.usual))]
        if work <= 0 and guide.usual:
            break
    best = margins[left[0]]
    leads = {move: _lead(found, best, move in left) for move, found in margins.items()}
    leads[left[0]] = 0
    return {move: fmean(best) + leads[tried[move]] - 1e-6 * (tried[move] != move) for move in moves}


def _lead(margins: Sequence[float], over: Sequence[float], may_win: bool) -> float:
    """On the samples that both moves met. A gain counts only beyond its standard error."""
    gains = [one - other for one, other in zip(margins, over, strict=False)]
    mean = fmean(gains)
    error = (fmean((gain - mean) ** 2 for gain in gains) / (len(gains) - 1)) ** 0.5
    error *= 1 + 3 / len(gains)  # a few samples understate it
    return mean - error if may_win and mean > error else min(mean, -1e-6)


def _thinned(moves: Sequence[str]) -> dict[str, str]:
    """For each move, the one that is tried in its place. Small numbers are tried more closely."""
    tried, alike = {move: move for move in moves}, dict[str, list[str]]()
    for move in moves:
        verb, _, number = move.partition(" ")
        if number.isdecimal():
            alike.setdefault(verb, []).append(move)
    for its in (its for its in alike.values() if len(its) > 3 * NUMBERS):
        places = [round(len(its) ** (n / (NUMBERS - 1))) - 1 for n in range(NUMBERS)]
        for n, move in enumerate(its):
            tried[move] = its[max(place for place in places if place <= n)]
    return tried


def _sample(
    sight: Sight, margins: dict[str, list[float]], rng: Random, work: float, guide: Guide
) -> float:
    """Add to each move's margins, from the same deals. Gives the work that was done."""
    samples, done, seat, count = 0, 0.0, sight.seat, LEAST
    while count > 0:
        deals = [(sight.resample(rng), rng.getrandbits(32)) for _ in range(count)]
        # Each move meets the same luck.
        tables = [
            (after(deal, move, seat), Random(seed)) for deal, seed in deals for move in margins
        ]
        played = _play_on(tables, guide, seat)
        for (match, _), found in zip(tables, [*margins.values()] * count, strict=True):
            found.append(guide.judge(match, seat) if match.moves else match.margin(seat))
        samples += count
        done += guide.cost * (played + len(tables)) + _COPYING * len(tables) + _DEALING * count
        affordable = round((work - done) * samples / done)
        count = min(affordable, MOST - samples, max(_SIDE_BY_SIDE // len(margins), 1))
    return done


def _play_on(tables: list[tuple[Match, Random]], guide: Guide, searcher: int) -> int:
    """At each table, to the round's end or until the guide stops. Gives the moves played in all."""
    played = 0
    for each in range(LONGEST):
        if not (
            tables := [
                it for it in tables if it[0].moves and not guide.stops(it[0], searcher, each)
            ]
        ):
            break
        choosing, turns = [], []
        for match, luck in tables:
            if len(moves := turn_moves(match, seat := match.table.turn)) == 1:
                match.play(moves[0])
            else:
                choosing.append(match)
                turns.append((match.sight(seat), moves, luck))
        for match, move in zip(choosing, guide.choose(turns) if turns else (), strict=True):
            match.play(move)
        played += len(tables)
    return played
