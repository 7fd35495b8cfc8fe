"""`build-app`."""

from pathlib import Path

import click

from cardgolf.frontends.cli.parameters import complain, json_flag, show_json
from cardgolf.frontends.printable import show


@click.command("build-app")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--pyodide",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help="An unpacked copy of the pinned Pyodide.  [default: fetch it with npm]",
)
@json_flag
def build_app(folder: Path, pyodide: Path | None, as_json: bool) -> None:
    """Write the offline app into FOLDER, as static files for any web host.

    FOLDER is new, empty, or holds an earlier build. The app takes in each installed plugin that is
    pure Python.
    """
    from cardgolf.frontends.web.app.building import build

    packed = build(folder, pyodide)
    for sentence in packed.left_out:
        complain(sentence)
    if as_json:
        return show_json({"ok": True, "games": packed.games, "left_out": packed.left_out})
    return show(
        f"Wrote the app to {folder}, with the games {', '.join(packed.games)}.",
        "Copy that folder to any web host that has HTTPS, and open its address on a phone.",
    )
