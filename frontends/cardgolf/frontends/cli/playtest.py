"""`playtest`."""

import secrets
from pathlib import Path

import click
from attrs import asdict

from cardgolf.engine import Plugins, Refusal
from cardgolf.engine.games import Host
from cardgolf.engine.players import Player
from cardgolf.frontends.bots import playtest as testing
from cardgolf.frontends.bots.arena import Contest
from cardgolf.frontends.bots.playtest import words
from cardgolf.frontends.cli.arena import cluster_flag, jobs_flag, players_flag, venue_of
from cardgolf.frontends.cli.parameters import json_flag, option_flags, show_json
from cardgolf.frontends.cli.progress import progress
from cardgolf.frontends.console.text import wrapped
from cardgolf.frontends.printable import show


@click.command()
@click.argument("variant")
@click.option(
    "--games", type=click.IntRange(1, 10**6), default=100, metavar="N", help="[default: 100]"
)
@players_flag
@option_flags
@click.option(
    "--against",
    multiple=True,
    metavar="NAME=VALUE",
    help="Also play the same deals with this option changed.",
)
@click.option("--bot", default="easy", help="Who plays every seat.  [default: easy]")
@click.option("--seed", help="Any text. The same seed gives the same report.  [default: a new one]")
@jobs_flag
@cluster_flag
@click.option(
    "--html",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    metavar="FILE",
    help="Also draw the report, with a game to step through.",
)
@json_flag
def playtest(
    variant: str,
    games: int,
    players: int | None,
    options: dict[str, str],
    against: tuple[str, ...],
    bot: str,
    seed: str | None,
    jobs: int | None,
    cluster: str | None,
    html: Path | None,
    as_json: bool,
) -> None:
    """Report on a game's design: fairness, length, choices and skill."""
    if wrong := [text for text in against if "=" not in text]:
        raise Refusal("bad_request", f"--against takes NAME=VALUE, not {wrong[0]!r}.")
    if html and not html.parent.is_dir():
        raise Refusal("bad_request", f"There is no folder {html.parent} to write the page in.")
    changes = [(name.strip(), value) for name, _, value in (it.partition("=") for it in against)]
    plugins, bot = Plugins(), Player.typed(bot).bot or bot
    bots = (bot,) * plugins.rules(variant, players, options).players
    contest = Contest(variant, bots, secrets.token_hex(4) if seed is None else seed, options)
    with venue_of(jobs, cluster) as venue, progress("Playing") as update:
        report, sample = testing.playtest(contest, changes, games, venue, update)
    if as_json:
        show_json(asdict(report))
    for each in () if as_json else (report, *report.against):
        show(*[""] * bool(each.changed), wrapped(words.heading(each)))
        show(*(wrapped(f"  {name}: {text}", "    ") for name, text in words.findings(each)))
    if html:
        from cardgolf.frontends.club.sharing import replay_page

        with Host(":memory:", plugins) as host:
            names = [f"Seat {seat}" for seat in range(len(bots))]
            game = host.start(variant, names, options, sample.seed, (), sample.moves)
            html.write_text(
                words.page(report, replay_page(host, [*host.store.read(game.id)])), encoding="utf-8"
            )
