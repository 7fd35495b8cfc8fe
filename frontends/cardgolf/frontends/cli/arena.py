"""`arena`."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import click
from attrs import asdict, evolve

from cardgolf.engine import Refusal
from cardgolf.engine.players import Player
from cardgolf.frontends.bots.arena import (
    Contest,
    ContestResult,
    GameMoves,
    on_cluster,
    on_cores,
    play_contest,
)
from cardgolf.frontends.bots.arena.contest import TRAINED
from cardgolf.frontends.bots.arena.executors import Venue
from cardgolf.frontends.cli.parameters import (
    json_flag,
    open_host,
    option_flags,
    show_json,
)
from cardgolf.frontends.cli.progress import progress
from cardgolf.frontends.console.text import columns
from cardgolf.frontends.printable import show

MOST_JOBS = 256
jobs_flag = click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help="Processes to play in.  [default: one for each core]",
)
cluster_flag = click.option(
    "--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers."
)
players_flag = click.option(
    "--players", type=int, metavar="N", help="How many play.  [default: the fewest that can]"
)


def venue_of(jobs: int | None, cluster: str | None) -> AbstractContextManager[Venue]:
    if jobs and cluster is not None:
        raise Refusal("bad_request", "Give --jobs or --cluster, not both.")
    return on_cores(jobs) if cluster is None else on_cluster(cluster)


@click.command()
@click.argument("variant")
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1, 10**12),
    default=100,
    metavar="N",
    help="Games in all, rounded up so that each deal is played from every seat.  [default: 100]",
)
@jobs_flag
@cluster_flag
@click.option("--seed", help="Any text. The same seed gives the same result.  [default: a new one]")
@option_flags
@click.option(
    "--weights",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="What `train` wrote. `expert` searches with it, and `trained` plays by it alone.",
)
@click.option("--record", is_flag=True, help="Store the games.")
@json_flag
def arena(
    variant: str,
    bots: tuple[str, ...],
    games: int,
    jobs: int | None,
    cluster: str | None,
    seed: str | None,
    options: dict[str, str],
    weights: Path | None,
    record: bool,
    as_json: bool,
) -> None:
    """Bots against each other, with 95% intervals."""
    where = venue_of(jobs, cluster)
    names = tuple(Player.typed(name).bot or name for name in bots)
    contest = Contest(variant, names, secrets.token_hex(4) if seed is None else seed, options)
    if record and (weights or TRAINED in names):
        raise Refusal("bad_request", "Only the installed bots' games can be recorded.")
    if weights:
        from cardgolf.frontends.bots.learning.weights import read  # it brings the encoder

        contest = evolve(contest, weights=read(weights))
    contest.set_up()  # a mistake is refused before any process or store is opened
    host = open_host() if record else None

    def store(game: GameMoves) -> None:
        assert host
        seats = [Player.of_bot(bot).name for bot in game.bots]
        host.start(variant, seats, options, game.seed, (), game.moves)

    with where as venue, progress("Playing") as update:
        result = play_contest(contest, games, venue, update, store if record else None)
    if as_json:
        show_json(asdict(result))
    else:
        show(*_report(result))


def _report(result: ContestResult) -> Iterator[str]:
    unit = "Lives" if "lives" in result.options else "Points"
    rows: list[Sequence[str]] = [
        ("Bot", "Wins", "95% interval", "Margin a round", "95% interval", f"{unit} a round")
    ]
    for bot in result.bots:
        wins, margin = bot.win_rate_interval, bot.margin_interval
        rows.append(
            (
                bot.name,
                f"{bot.win_rate:.1%}",
                "{:.1%} to {:.1%}".format(*wins) if wins else "-",
                f"{bot.margin:+z.3f}",
                "{:+z.3f} to {:+z.3f}".format(*margin) if margin else "-",
                f"{bot.score:.3f}",
            )
        )
    yield (
        f"{result.variant}, seed {result.seed}: {result.games:,} games, {result.rounds:,} rounds,"
        f" {result.moves:,} moves in {result.seconds:.1f} s"
    )
    yield from columns(rows)
    stalled = result.stalls / result.rounds
    yield f"Rounds that ran to the turn limit: {result.stalls:,} ({stalled:.2%})."
