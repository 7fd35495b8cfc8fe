"""`audit`, `checkpoint`, `export` and `import`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import click

from cardgolf.engine import Refusal
from cardgolf.engine import games as engine
from cardgolf.engine.games import Report, to_json
from cardgolf.eventstore import Store, Stored, checkpoint
from cardgolf.frontends.cli.parameters import (
    complain,
    json_flag,
    open_host,
    plugins,
    show_json,
    show_json_list,
)
from cardgolf.frontends.cli.progress import progress
from cardgolf.frontends.cli.sources import games_in_file, in_memory, is_file
from cardgolf.frontends.printable import show

Games = Iterator[tuple[str, Iterable[Stored]]]
NO_RECEIPT = (
    "An audit shows that a record is consistent. Only a receipt (--receipt) or a checkpoint"
    " (--checkpoint) shows that it was not rewritten, cut short or removed."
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
@click.option("--checkpoint", "checkpoints", multiple=True, help="One that `checkpoint` printed.")
@click.option("--jobs", type=click.IntRange(1, 61), default=1, help="Processes for a whole store.")
@json_flag
def audit(
    sources: tuple[str, ...],
    receipts: tuple[str, ...],
    checkpoints: tuple[str, ...],
    jobs: int,
    as_json: bool,
) -> None:
    """Verify games; with no argument, the whole store. Exits with 1 on a fault."""
    if sources and checkpoints:
        raise click.UsageError("A checkpoint is for the whole store, so name no game or file.")
    counts = Counter({"verified": 0, "unverified": 0, "fault": 0})

    def counted(reports: Iterable[Report]) -> Iterator[Report]:
        for report in reports:
            counts[report.status] += 1
            yield report

    with progress("Auditing") as update:
        if sources:
            reports = engine.audit(_named_games(sources, receipts), plugins(), receipts)
        else:
            from cardgolf.frontends.club.ratings import RATINGS
            from cardgolf.frontends.club.rooms import ROOMS

            bar = None if sys.stdout.isatty() else update  # else the output shows how far it is
            reports = engine.audit_store(
                _whole_store(), plugins(), receipts, checkpoints, jobs, bar, [RATINGS, ROOMS]
            )
        # Bad input is refused before anything is written. The rest is written as it comes.
        reports = counted(chain(list(islice(reports, 1)), reports))
        if as_json:
            show_json_list(
                "games", map(to_json, reports), lambda: {"ok": not counts["fault"], **counts}
            )
        else:
            for report in reports:
                show(*_report_lines(report, whole=bool(sources or receipts)))
            totals = "{verified} verified, {unverified} not fully verified, {fault} faulty."
            show(totals.format(**counts))
            show(*["The checkpoint holds."] * (bool(checkpoints) and not counts["fault"]))
            show(*[NO_RECEIPT] * (not receipts and not checkpoints))
    sys.exit(1 if counts["fault"] else 0)


@click.command("checkpoint")
@json_flag
def checkpoint_(as_json: bool) -> None:
    """Print one line that vouches for the whole store as it stands. It shows no secret.

    Publish it, or keep it elsewhere, and later give it to `audit --checkpoint`.
    """
    with progress("Reading") as update:
        if not (store := open_host(create=False).store).position():
            raise Refusal("bad_request", "The store is empty, so there is nothing to vouch for.")
        line = checkpoint(store, update)
    return show_json({"checkpoint": line}) if as_json else show(line)


def _whole_store() -> Store:
    store = open_host(create=False).store
    if not any(engine.stored_games(store)):
        name = "The store" if store.name == ":memory:" else f"The store {store.name}"
        complain(f"{name} holds no game.")
    return store


def _named_games(sources: Iterable[str], receipts: Iterable[str]) -> Games:
    for source in sources:
        if is_file(source):
            yield from games_in_file(source)
            continue
        host = open_host(create=False)
        vouched = any(receipt.strip().startswith(source) for receipt in receipts)
        if not vouched or any(host.store.streams(source)):  # else its receipt reports it missing
            yield (id := host.find(source)), host.store.read(id)


def _every_game() -> Games:
    store = _whole_store()
    store.check()  # a damaged index would hide games in silence
    total = sum(1 for _ in engine.stored_games(store))
    with progress("Exporting") as update:
        for done, id in enumerate(engine.stored_games(store), 1):
            yield id, store.read(id)
            if not sys.stdout.isatty():  # otherwise the output itself shows how far it is
                update(done, total)


def _report_lines(report: Report, whole: bool) -> Iterator[str]:
    if fault := report.fault:
        where = f" at version {fault.version}," if fault.version else ""
        yield f"{report.game}: FAULT{where} in {fault.what}"
        yield from (f"  expected: {fault.expected}", f"  found:    {fault.found}")
        return
    status = "verified" if report.status == "verified" else "no fault found"
    yield f"{report.game}: {status}, {report.versions} event{'s' * (report.versions != 1)}"
    if whole and report.verified:
        yield from (f"  verified: {proved}" for proved in report.verified)
        yield f"  commitment: {report.commitment}"
    yield from (f"  could not verify {doubt}" for doubt in report.unverified)


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    metavar="FILE",
    help="Write one finished game as a page that replays it, with no server and no network.",
)
def export(games: tuple[str, ...], html: Path | None) -> None:
    """Write whole records, secrets included; with no argument, every game."""
    host = open_host(create=False)
    ids = list(dict.fromkeys(map(host.find, games)))
    if html:
        from cardgolf.frontends.club.sharing import replay_page

        if len(ids) != 1:
            raise click.UsageError("A page holds one game, so name just one.")
        html.write_text(replay_page(host, list(host.store.read(ids[0]))), encoding="utf-8")
        return
    for _, events in [(id, host.store.read(id)) for id in ids] or _every_game():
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
