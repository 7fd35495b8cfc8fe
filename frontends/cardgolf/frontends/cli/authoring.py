"""`new-variant` and `check`."""

import shlex
import sys
from pathlib import Path

import click

from cardgolf.engine import testing
from cardgolf.frontends.cli.parameters import complain, json_flag, plugins, show_json
from cardgolf.frontends.cli.progress import progress
from cardgolf.frontends.printable import show
from cardgolf.frontends.scaffold import scaffold


@click.command("new-variant")
@click.argument("folder", metavar="NAME", type=click.Path(path_type=Path))
@click.option("--extends", metavar="VARIANT", help="Start from this game, and change one rule.")
def new_variant(folder: Path, extends: str | None) -> None:
    """Make a plugin package, with a small working game, in the folder NAME."""
    name = scaffold(folder, plugins(), extends)
    show(
        f"Made the game {name} in {folder}. Next:",
        f"  {shlex.quote(sys.executable)} -m pip install -e {shlex.quote(str(folder.resolve()))}",
        f"  cardgolf play {name}",
        f"  cardgolf check {name}",
    )


@click.command()
@click.argument("variant")
@click.option(
    "--games", type=click.IntRange(1), default=1, show_default=True, help="For each set-up."
)
@click.option(
    "--records", multiple=True, metavar="FILE", help="Exported games that must still audit."
)
@click.option("--thorough", is_flag=True, help="Look far harder, which may take minutes.")
@json_flag
def check(
    variant: str, games: int, records: tuple[str, ...], thorough: bool, as_json: bool
) -> None:
    """Test a variant against the engine's contract. Exits with 1 if it fails."""
    try:
        with progress("Checking") as bar:
            played = testing.check(
                variant,
                plugins(),
                games=games,
                records=records,
                thorough=thorough,
                progress=bar,
            )
    except AssertionError as failure:
        if as_json:
            show_json({"ok": False, "variant": variant, "failure": str(failure)})
        complain(str(failure))
        sys.exit(1)
    if as_json:
        return show_json({"ok": True, "variant": variant, "games": played})
    return show(f"{variant} passes: {played} random games, over each player count and option.")
