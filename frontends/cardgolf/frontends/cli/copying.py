"""`copy-store`: moving between SQLite and PostgreSQL, and backups."""

import sys

import click
from attrs import asdict

from cardgolf.engine.games import RESULTS
from cardgolf.eventstore import copy_store, open_store
from cardgolf.frontends.cli.parameters import complain, json_flag, show_json
from cardgolf.frontends.cli.progress import progress
from cardgolf.frontends.printable import show


@click.command("copy-store")
@click.argument("stores", nargs=-1, required=True, metavar="[SOURCE] TARGET")
@json_flag
def copy(stores: tuple[str, ...], as_json: bool) -> None:
    """Copy a whole store, profiles and seats too, and verify the copy.

    Each is a SQLite file or a postgresql:// URL. SOURCE is by default the usual store, and may be
    in use. Run it again to finish a copy that was cut short, or to bring a backup up to date.
    From a damaged store it saves all that can be read. Exits with 1 if anything is lost or faulty.
    """
    if len(stores) > 2 or not all(store.strip() for store in stores):
        raise click.UsageError("Name a target, or a source and a target.")
    with (
        open_store(stores[0] if stores[1:] else None, create=False) as source,
        open_store(stores[-1]) as target,
        progress("Copying") as update,
    ):
        copied = copy_store(source, target, update)
        RESULTS.rows(target, update)  # so that the copy has its SQL views
    if as_json:
        show_json({"ok": not copied.faults, **asdict(copied)})
    else:
        show(
            f"Copied {copied.added:,} new events. {target.name} holds {copied.events:,} events"
            f" in {copied.streams:,} streams" + ("." if copied.faults else ", all verified.")
        )
    for fault in copied.faults:
        complain(fault)
    sys.exit(1 if copied.faults else 0)
