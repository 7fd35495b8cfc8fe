"""`train`."""

import secrets
import sys
from pathlib import Path

import click

from cardgolf.engine import Plugins, Refusal
from cardgolf.frontends.bots.arena import Contest, on_cores
from cardgolf.frontends.cli.arena import jobs_flag, players_flag
from cardgolf.frontends.cli.parameters import option_flags
from cardgolf.frontends.cli.progress import progress
from cardgolf.frontends.printable import show


@click.command()
@click.argument("variant")
@click.option(
    "--minutes",
    type=click.FloatRange(0, 10**5, min_open=True),
    default=10,
    metavar="N",
    help="How long to learn for.  [default: 10]",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    metavar="FILE",
    help="Where the best weights are kept. If it is there already, learning goes on from it.",
)
@players_flag
@option_flags
@click.option("--seed", help="Any text.  [default: a new one]")
@jobs_flag
def train(
    variant: str,
    minutes: float,
    out: Path,
    players: int | None,
    options: dict[str, str],
    seed: str | None,
    jobs: int | None,
) -> None:
    """Learn a game by self-play, and write the weights."""
    from cardgolf.frontends.bots.learning import network, training, weights  # they bring numpy

    if not minutes > 0:
        raise Refusal("bad_request", "--minutes must be a number above 0.")
    plugins, seed = Plugins(), secrets.token_hex(4) if seed is None else seed
    rules = plugins.rules(variant, players, options)
    rival = next(name for name in training.RIVALS if name in plugins.bots(rules.variant.name))
    find_rival = Contest(variant, (rival,) * rules.players, seed, options).bot
    start = kept = None
    if out.exists():
        start = network.network(weights.unpacked(weights.read(out), rules), rules)
    with on_cores(jobs) as venue, progress("Learning") as update:
        lessons = training.train(
            rules, find_rival, 60 * minutes, venue.executor, venue.count, seed, start
        )
        for now in lessons:
            if now.best is not kept:
                _replace(out, weights.packed(network.weights_of(kept := now.best), rules))
                margin = f"{now.margin:+z.2f} ± {now.reach:.2f}"
                against = f"over {rival}" if rules.players > 1 else "alone"
                print(f"After {now.rounds:,} rounds: {margin} a round {against}", file=sys.stderr)
            update(int(1000 * now.share), 1000)
    show(
        f"The weights are in {out}. To try them: cardgolf arena {variant} expert ... --weights FILE"
    )


def _replace(path: Path, data: bytes) -> None:
    """In one step, so that a run which is stopped leaves a whole file."""
    draft = path.with_name(f"{path.name}.new")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise Refusal("bad_request", f"Cannot write {path}: {error.strerror}.") from error
