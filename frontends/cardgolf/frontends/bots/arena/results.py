"""A contest from start to finish, and how each bot stands."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from attrs import asdict, frozen

from cardgolf.frontends.bots.arena.contest import Contest, GameMoves, GameResult, play_games
from cardgolf.frontends.bots.arena.executors import InOrder, Venue
from cardgolf.frontends.bots.intervals import Interval, Ratio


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
    venue: Venue,
    progress: Callable[[int, int], None] = lambda done, total: None,
    record: Callable[[GameMoves], object] | None = None,
) -> ContestResult:
    """Play `games` games, rounded up so that every deal is played from each seat.

    Deals are added up in their own order, so that only `seconds` depends on the venue. At Ctrl-C,
    `record` still gets each game that has been finished.
    """
    rules, bots = contest.set_up()
    seats, started = len(bots), time.perf_counter()
    deals = -(-games // seats)
    tallies = [(Ratio(), Ratio(), Ratio()) for _ in bots]
    rounds = moves = stalls = 0
    work, deal = partial(play_games, contest, keep_moves=record is not None), []
    played = InOrder(venue, work, deals * seats)

    def keep(result: GameResult) -> None:
        if record and result.game:
            record(result.game)

    try:
        for done, game in enumerate(played, 1):
            keep(game)
            rounds, moves, stalls = rounds + game.rounds, moves + game.moves, stalls + game.stalls
            deal.append(game)
            if len(deal) == seats:
                _count(deal, tallies)
                deal.clear()
                progress(done, deals * seats)
    except KeyboardInterrupt:
        for game in played.finished():
            keep(game)
        raise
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


def _count(deal: list[GameResult], tallies: list[tuple[Ratio, Ratio, Ratio]]) -> None:
    for bot, (wins, margin, score) in enumerate(tallies):
        rounds = sum(game.rounds_in[bot] for game in deal)
        wins.add(sum(game.wins[bot] for game in deal), len(deal))
        margin.add(sum(game.margins[bot] for game in deal), rounds)
        score.add(sum(game.scores[bot] for game in deal), rounds)


def _bot_result(name: str, wins: Ratio, margin: Ratio, score: Ratio) -> BotResult:
    rate = wins.mean, wins.share_interval()
    return BotResult(name, wins.total, *rate, margin.mean, margin.interval(), score.mean)
