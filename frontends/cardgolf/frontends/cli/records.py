"""`audit`, `export` and `import`."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

import click

from cardgolf.engine import games as engine
from cardgolf.engine.games import Report, to_json
from cardgolf.eventstore import Store, Stored
from cardgolf.frontends.cli.parameters import (
    complain,
    json_flag,
    open_host,
    plugins,
    progress,
    show_json,
)
from cardgolf.frontends.cli.sources import games_in_file, in_memory, is_file
from cardgolf.frontends.printable import show

Games = Iterator[tuple[str, Iterable[Stored]]]
NO_RECEIPT = (
    "An audit shows that a record is consistent. Only a receipt (--receipt) shows that it was not"
    " rewritten, cut short or removed."
)
OUTCOMES = {
    "added": "imported",
    "extended": "extended with later events",
    "unchanged": "already in the store",
    "conflict": "refused: the store has other events for this game",
    "fault": "refused: it fails the audit",
}


@click.command()
@click.argument("sources", nargs=-1, metavar="[GAME|FILE]...")
@click.option("--receipt", "receipts", multiple=True, help="One that a player was given.")
@json_flag
def audit(sources: tuple[str, ...], receipts: tuple[str, ...], as_json: bool) -> None:
    """Verify games; with no argument, the whole store. Exits with 1 on a fault."""
    games = (
        _named_games(sources, receipts) if sources else _every_game(open_host().store, "Auditing")
    )
    reports = engine.audit(games, plugins(), receipts)
    if not sources:
        reports = chain(reports, engine.audit_other_streams(open_host().store))
    counts = Counter({"verified": 0, "unverified": 0, "fault": 0})
    for report in reports:  # written as they come: a store may hold any number
        if as_json:
            click.echo(",\n" if counts.total() else '{"games": [\n', nl=False)
            click.echo(json.dumps(to_json(report)), nl=False)
        else:
            show(*_report_lines(report, whole=bool(sources or receipts)))
        counts[report.status] += 1
    if as_json:
        click.echo("\n]," if counts.total() else '{"games": [],')
        click.echo(json.dumps({"ok": not counts["fault"], **counts})[1:])
    else:
        show(
            "{verified} verified, {unverified} not fully verified, {fault} faulty.".format(**counts)
        )
        show(*[NO_RECEIPT] * (not receipts))
    sys.exit(1 if counts["fault"] else 0)


def _named_games(sources: Iterable[str], receipts: Iterable[str]) -> Games:
    for source in sources:
        if is_file(source):
            yield from games_in_file(source)
            continue
        host = open_host()
        vouched = any(receipt.strip().startswith(source) for receipt in receipts)
        if not vouched or any(host.store.streams(source)):  # else its receipt reports it missing
            yield (id := host.find(source)), host.store.read(id)


def _every_game(store: Store, label: str) -> Games:
    store.check()  # a damaged index would hide games in silence
    total = sum(1 for _ in engine.stored_games(store))
    if not total:
        complain(f"The store {store.name} holds no game.")
    with progress(label) as update:
        for done, id in enumerate(engine.stored_games(store), 1):
            yield id, store.read(id)
            if not sys.stdout.isatty():  # otherwise the output itself shows how far it is
                update(done, total)


def _report_lines(report: Report, whole: bool) -> Iterator[str]:
    if fault := report.fault:
        yield f"{report.game}: FAULT at version {fault.version}, in {fault.what}"
        yield from (f"  expected: {fault.expected}", f"  found:    {fault.found}")
        return
    status = "verified" if report.status == "verified" else "no fault found"
    yield f"{report.game}: {status}, {report.versions} events"
    if whole and report.verified:
        yield from (f"  verified: {proved}" for proved in report.verified)
        yield f"  commitment: {report.commitment}"
    yield from (f"  could not verify {doubt}" for doubt in report.unverified)


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME]...")
def export(games: tuple[str, ...]) -> None:
    """Write whole records, secrets included; with no argument, every game."""
    host = open_host()
    ids = list(dict.fromkeys(map(host.find, games)))
    for _, events in [(id, host.store.read(id)) for id in ids] or _every_game(
        host.store, "Exporting"
    ):
        sys.stdout.buffer.writelines(line.encode() for line in engine.export(events))
    sys.stdout.buffer.flush()


@click.command("import")
@click.argument("files", nargs=-1, required=True)
@json_flag
def import_(files: tuple[str, ...], as_json: bool) -> None:
    """Audit records and add them to the store. Exits with 1 if any game is refused."""
    sources = [games_in_file(path) for path in files]
    firsts = [next(source) for source in sources]  # so every file is read before any is used
    host, results = open_host(), []
    for first, rest in zip(firsts, sources, strict=True):
        for id, events in chain([first], rest):
            outcome, report = engine.import_game(
                host.store, host.plugins, id, in_memory(id, events)
            )
            results.append({"game": id, "outcome": outcome, "fault": to_json(report.fault)})
            if outcome in ("conflict", "fault"):
                why = _report_lines(report, False) if report.fault else ()
                complain("\n".join([f"{id}: {OUTCOMES[outcome]}", *why]))
            elif not as_json:
                show(f"{id}: {OUTCOMES[outcome]}", *list(_report_lines(report, False))[1:])
    if as_json:
        show_json({"games": results})
    sys.exit(1 if any(result["outcome"] in ("conflict", "fault") for result in results) else 0)
