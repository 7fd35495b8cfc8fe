"""A contest from start to finish, and how each bot stands."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from attrs import asdict, frozen

from cardgolf.frontends.analysis.arena.contest import Contest, GameMoves, play_deals
from cardgolf.frontends.analysis.arena.executors import WorkerPool
from cardgolf.frontends.analysis.arena.intervals import Interval, Ratio


@frozen
class BotResult:
    name: str
    wins: float
    """A shared win is split."""
    win_rate: float
    win_rate_interval: Interval | None
    margin: float
    """How much better than the others' mean it did, in a round that it played."""
    margin_interval: Interval | None
    score: float
    """Its own mean score in such a round."""


@frozen
class ContestResult:
    variant: str
    options: Mapping[str, object]
    seed: str
    deals: int
    games: int
    rounds: int
    moves: int
    stalls: int
    """Rounds in which everyone reached the turn limit."""
    bots: list[BotResult]
    seconds: float


def play_contest(
    contest: Contest,
    games: int,
    workers: WorkerPool,
    progress: Callable[[int, int], None] = lambda done, total: None,
    record: Callable[[GameMoves], object] | None = None,
) -> ContestResult:
    """Play `games` games, rounded up so that every deal is played from each seat.

    Deals are added up in their own order, so that only `seconds` depends on the workers.
    """
    rules, bots = contest.set_up()
    seats, started = len(bots), time.perf_counter()
    deals = -(-games // seats)
    tallies = [(Ratio(), Ratio(), Ratio()) for _ in bots]
    rounds = moves = stalls = 0
    work = partial(play_deals, contest, keep_moves=record is not None)
    for done, deal in enumerate(workers.in_order(work, deals), 1):
        rounds, moves, stalls = rounds + deal.rounds, moves + deal.moves, stalls + deal.stalls
        for n, (wins, margin, score) in enumerate(tallies):
            wins.add(deal.wins[n], seats)
            margin.add(deal.margins[n], deal.rounds_in[n])
            score.add(deal.scores[n], deal.rounds_in[n])
        if record:
            for game in deal.games:
                record(game)
        progress(done * seats, deals * seats)
    return ContestResult(
        variant=rules.variant.name,
        options=asdict(rules.options),
        seed=contest.seed,
        deals=deals,
        games=deals * seats,
        rounds=rounds,
        moves=moves,
        stalls=stalls,
        bots=[_bot_result(bot.name, *tally) for bot, tally in zip(bots, tallies, strict=True)],
        seconds=time.perf_counter() - started,
    )


def _bot_result(name: str, wins: Ratio, margin: Ratio, score: Ratio) -> BotResult:
    rate = wins.mean, wins.share_interval()
    return BotResult(name, wins.total, *rate, margin.mean, margin.interval(), score.mean)
