"""The flags and the output that commands share."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

import click

from cardgolf.engine import Plugins
from cardgolf.frontends.printable import printable

if TYPE_CHECKING:
    from cardgolf.engine.games import Host


def _use_store(ctx: click.Context, _: click.Parameter, location: str | None) -> None:
    """`--db` works through the environment, so that a plugin's command honours it unasked."""
    if location is None:
        return
    if not location.strip():
        raise click.BadParameter("it is empty")
    before = os.environ.get("CARDGOLF_DB")
    os.environ["CARDGOLF_DB"] = ctx.meta["db"] = location
    if before is None:
        ctx.call_on_close(lambda: os.environ.pop("CARDGOLF_DB", None))
    else:
        ctx.call_on_close(lambda: os.environ.update(CARDGOLF_DB=before))


def _pairs(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"write KEY=VALUE, not {pair!r}")
    return dict(pair.split("=", 1) for pair in pairs)


DB = click.Option(
    ["--db"],
    metavar="STORE",
    expose_value=False,
    callback=_use_store,
    help="A SQLite file or a postgresql:// URL.  [default: CARDGOLF_DB, else your data folder]",
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
option_flags = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_pairs,
    help="A house rule, or preset=NAME. `cardgolf rules` lists them.",
)
plain_flag = click.option("--plain", is_flag=True, help="Line mode, even on a real terminal.")


def plugins() -> Plugins:
    """What is installed, loaded once a run."""
    meta = click.get_current_context().meta
    if "plugins" not in meta:
        with redirect_stdout(sys.stderr):  # a stray `print` would spoil a record or a CSV file
            meta["plugins"] = Plugins()
    loaded: Plugins = meta["plugins"]
    return loaded


def open_host(create: bool = True) -> "Host":
    """The host of the chosen store. It is closed when the command ends.

    A command that only reads, or only changes what is there, passes False. Then a store that was
    named must exist, and the default one is taken to be empty if it does not.
    """
    from cardgolf.engine.games import Host
    from cardgolf.eventstore import NoSuchStore, open_store
    from cardgolf.frontends.cli.fresh_views import keeping_views_fresh

    ctx = click.get_current_context()
    if "host" not in ctx.meta:
        try:
            store = open_store(create=create)
        except NoSuchStore:
            if os.environ.get("CARDGOLF_DB"):
                raise
            store = open_store(":memory:")
        ctx.meta["host"] = ctx.with_resource(Host(store, plugins()))
        ctx.with_resource(keeping_views_fresh(store))
    host: Host = ctx.meta["host"]
    return host


def full_screen(plain: bool) -> bool:
    real = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return real and not plain


def show_json(value: object) -> None:
    """Print plain JSON values; `to_json` makes them from attrs values."""
    click.echo(json.dumps(value, indent=2))


def show_json_list(
    name: str, values: Iterable[object], rest: Callable[[], dict[str, object]]
) -> None:
    """Print an object with one list, however long, and then the fields of `rest()`."""
    click.echo(f'{{"{name}": [', nl=False)
    for count, value in enumerate(values):
        click.echo((",\n" if count else "\n") + json.dumps(value), nl=False)
    click.echo("\n], " + json.dumps(rest())[1:])


def complain(message: str) -> None:
    click.echo(printable(message), err=True)
