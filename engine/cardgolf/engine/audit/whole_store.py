"""Auditing a whole store: each game, in one process or several, and all that lies between them."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from cardgolf.engine.audit.records import stored_games
from cardgolf.engine.audit.reports import (
    Report,
    audit,
    audit_other_streams,
    faulty,
    receipts_by_game,
)
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal, quoted
from cardgolf.engine.results.projection import RESULTS
from cardgolf.eventstore import Progress, Projection, Store, open_store
from cardgolf.eventstore.integrity import (
    CHECKPOINT,
    false_rows,
    missing_positions,
    unmet_checkpoints,
)

Task = Callable[[Store, Plugins], list[Report]]

WHOLE_STORE = "store"
"""What a report has for its `game` when the fault is in no one stream. Its version is then 0."""
_GAMES_A_TASK = 25
_A_ROW = "the results' row"


def audit_store(
    store: Store,
    plugins: Plugins,
    receipts: Iterable[str] = (),
    checkpoints: Iterable[str] = (),
    jobs: int = 1,
    progress: Progress | None = None,
    projections: Sequence[Projection] = (),
) -> Iterator[Report]:
    """A report on each game, in the order of their ids, and then one for each other fault.

    It writes nothing, and the store may be in use. `jobs` is how many processes share the work.
    `projections` are any of the caller's own, to be compared with a fresh fold as the results are.
    """
    wanted, vouching = receipts_by_game(receipts), _read_checkpoints(checkpoints)
    ids = stored_games(store)
    tasks: list[Task] = []
    while some := list(islice(ids, _GAMES_A_TASK)):
        theirs = [text for id in some for _, text in wanted.pop(id, ())]
        tasks.append(partial(_audit_games, some, theirs))
    tasks.append(partial(_audit_games, [], [text for held in wanted.values() for _, text in held]))
    with _running(store, plugins, 1 if store.name == ":memory:" else jobs) as start:
        # The longest are started first, so that no process is left to finish one alone.
        rows = [start(partial(_audit_rows, each)) for each in (RESULTS, *projections)]
        log, vouched = start(_audit_log), start(partial(_audit_checkpoints, vouching))
        results, at_fault = [*map(start, tasks), log, *rows, vouched], set[str]()
        store.check()  # a damaged index would hide games in silence
        for done, result in enumerate(results, 1):
            for report in result():
                # Rows differ from a damaged log as a matter of course, and a rebuild is no cure.
                if report.fault and report.fault.what.startswith(_A_ROW):
                    if not at_fault:
                        yield report
                elif report.game == WHOLE_STORE or report.game not in at_fault:
                    if report.fault:
                        at_fault.add(report.game)
                    yield report
            if progress:
                progress(done, len(results))


def _read_checkpoints(texts: Iterable[str]) -> list[str]:
    found = ["".join(text.split()).lower() for text in texts]
    for text in found:
        if not CHECKPOINT.fullmatch(text):
            form = "checkpoint:EVENTS:64 digits"
            raise Refusal("bad_request", f"{quoted(text)} is not a checkpoint, which reads {form}.")
        if text.startswith("checkpoint:0:"):
            raise Refusal("bad_request", "That checkpoint is of an empty store: it proves nothing.")
    return found


def _audit_games(
    ids: Sequence[str], receipts: Sequence[str], store: Store, plugins: Plugins
) -> list[Report]:
    return list(audit(((id, store.read(id)) for id in ids), plugins, receipts))


def _audit_log(store: Store, _: Plugins) -> list[Report]:
    reports = list(audit_other_streams(store))
    for lost in missing_positions(store):
        events = f"events at positions {lost[0]} to {lost[-1]}"
        reports.append(faulty(WHOLE_STORE, 0, "the log", events, "that they are missing"))
    return reports


def _audit_rows(projection: Projection, store: Store, _: Plugins) -> list[Report]:
    whose = "" if projection.name == RESULTS.name else f"{projection.name}/"
    return [_false_row(f"{whose}{kind}", *row) for kind, *row in false_rows(store, projection)]


def _audit_checkpoints(checkpoints: Sequence[str], store: Store, _: Plugins) -> list[Report]:
    unmet = unmet_checkpoints(store, checkpoints)
    return [faulty(WHOLE_STORE, 0, "the checkpoint", text, found) for text, found in unmet]


def _false_row(kind: str, key: str, folded: str, stored: str) -> Report:
    ours, theirs = _fields(folded), _fields(stored)
    if kind == "game" and isinstance(listed := theirs.get("version"), int):
        held = ours.get("version", 0)
        if held < listed:
            found = f"only {held}" if held else "no such game"
            expected = f"{listed} events, by the list of games"
            return faulty(key, held + 1, "the length", expected, found)
    if ours and theirs:
        differing = [name for name in ours if ours[name] != theirs.get(name)] or list(theirs)
        folded, stored = (json.dumps({n: row.get(n) for n in differing}) for row in (ours, theirs))
    what = f"{_A_ROW} {kind} {key} (`cardgolf rebuild` folds it again from the log)"
    return faulty(WHOLE_STORE, 0, what, folded or "no such row", stored or "no such row")


def _fields(row: str) -> dict[str, Any]:
    try:
        return dict(json.loads(row))
    except (RecursionError, TypeError, ValueError):
        return {}


@contextmanager
def _running(
    store: Store, plugins: Plugins, jobs: int
) -> Iterator[Callable[[Task], Callable[[], list[Report]]]]:
    """Gives a way to start a task, which in turn gives a way to wait for its reports."""
    if jobs == 1:
        yield lambda task: partial(task, store, plugins)
        return
    from cardgolf.engine.workers import Workers  # few commands need it, and it is slow to import

    with Workers(jobs) as workers:
        yield lambda task: workers.submit(_in_worker, store.backend.location, plugins, task).result


def _in_worker(location: str, plugins: Plugins, task: Task) -> list[Report]:
    with open_store(location, create=False) as store:
        return task(store, plugins)
