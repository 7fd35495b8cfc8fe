"""Search for any game at all: try each move on many sampled deals, and let a guide play on.

A guide has only the sight of the seat that it moves for, so it cannot see the sampled cards.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from statistics import fmean

from cardgolf.engine import Match, Refusal, Sight
from cardgolf.frontends.bots.forecast import Forecast, forecast
from cardgolf.frontends.bots.guides import AT_RANDOM, Guide, by_habit
from cardgolf.frontends.bots.trying import LET_GO, LONGEST, after, turn_moves

WORK = 5000
"""Random moves to play for one decision. Dealing a sample, and judging it, count as a few more."""
LEAST, MOST = 3, 120
"""Samples for one stage of a decision, however long or short the round."""
NUMBERS = 6
"""Of many moves that differ only in a number, so many are tried. Each stands for its neighbours."""
_DEALING, _JUDGING = 6, 4
_SIDE_BY_SIDE = 24  # a network is quicker when it moves at so many tables at once


def play_out(sight: Sight, rng: Random, guide: Guide | None, work: int = WORK) -> dict[str, float]:
    """Each legal move's expected margin for the round, and out of turn that of letting it go."""
    rules, moves = sight.rules, [*sight.moves, *[LET_GO] * (sight.seat not in sight.waiting)]
    # A move that names no card, such as a bid, may show its effect only at the end.
    if (
        not guide
        and all({*rules.pack} & {*m.split()} for m in moves)
        and (judge := forecast(rules))
    ):
        with suppress(Refusal):  # a plugin need not score a round that is not over
            return _in_stages(sight, moves, rng, work, AT_RANDOM, judge)
    return _in_stages(sight, moves, rng, work, guide or by_habit(rules) or AT_RANDOM, None)


def _in_stages(
    sight: Sight, moves: list[str], rng: Random, work: int, guide: Guide, judge: Forecast | None
) -> dict[str, float]:
    """The worse half of the moves is dropped at each stage, to spend more on the rest."""
    usual = None
    if guide.trusted:
        usual = LET_GO if LET_GO in moves else guide.choose([(sight, moves, rng)])[0]
    tried = _thinned(moves) | ({} if usual is None else {usual: usual})
    margins: dict[str, list[float]] = {move: [] for move in tried.values()}
    stages, left = max((len(margins) - 1).bit_length(), 1), [*margins]
    for _ in range(stages):
        for move, found in _sampled(sight, left, rng, work // stages, guide, judge).items():
            margins[move] += found
        ranked = sorted(left, key=lambda move: (move != usual, -fmean(margins[move])))
        left = ranked[: max((len(ranked) + 1) // 2, 1 + guide.trusted)]
    best = margins[left[0]]
    leads = {move: _lead(found, best, move in left) for move, found in margins.items()}
    leads[left[0]] = 0
    return {move: fmean(best) + leads[tried[move]] - 1e-6 * (tried[move] != move) for move in moves}


def _lead(margins: Sequence[float], over: Sequence[float], may_win: bool) -> float:
    """On the samples that both moves met. A gain counts only beyond its standard error."""
    gains = [one - other for one, other in zip(margins, over, strict=False)]
    mean = fmean(gains)
    error = (fmean((gain - mean) ** 2 for gain in gains) / (len(gains) - 1)) ** 0.5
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


def _sampled(
    sight: Sight, moves: Sequence[str], rng: Random, work: int, guide: Guide, judge: Forecast | None
) -> dict[str, list[float]]:
    """The margins after each move, on the same deals: at the round's end, or as `judge` says."""
    margins: dict[str, list[float]] = {move: [] for move in moves}
    samples, done, seat, count = 0, 0.0, sight.seat, LEAST
    while count > 0:
        deals = [(sight.resample(rng), rng.getrandbits(32)) for _ in range(count)]
        # Each move meets the same luck.
        tables = [(after(deal, move, seat), Random(seed)) for deal, seed in deals for move in moves]
        played = _play_on(tables, guide, _horizon(tables[0][0]) if judge else LONGEST)
        for (match, _), move in zip(tables, [*moves] * count, strict=True):
            if match.moves and not judge:
                match.stop()
            margins[move].append(judge.margin(match, seat) if judge else match.margin(seat))
        samples, done = (
            samples + count,
            done + guide.cost * played + _JUDGING * len(tables) + _DEALING * count,
        )
        affordable = round((work - done) * samples / done)
        count = min(affordable, MOST - samples, max(_SIDE_BY_SIDE // len(moves), 1))
    return margins


def _play_on(tables: list[tuple[Match, Random]], guide: Guide, most: int) -> int:
    """At each table, to the round's end or for `most` moves. Gives the moves played in all."""
    played = 0
    for _ in range(most):
        if not (tables := [table for table in tables if table[0].moves]):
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


def _horizon(match: Match) -> int:
    """Moves enough to finish this circuit of the table, and one more, so that all have as many."""
    seats = len(match.table.seats)
    return -len(match.table.history) % seats + seats
