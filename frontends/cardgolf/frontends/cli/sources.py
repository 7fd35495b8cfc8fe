"""What `GAME|FILE` means on the command line."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from cardgolf.engine import Plugins, Refusal
from cardgolf.engine.games import audit, read_records
from cardgolf.eventstore import Stored
from cardgolf.frontends.cli.parameters import complain, open_host

MAX_GAME = 64 << 20
NONE_UNFINISHED = (
    "There is no unfinished game that was begun here. Start one with `cardgolf play`, or give an id"
    " from `cardgolf games`."
)


def is_file(source: str) -> bool:
    """Anything that could not be the start of a game's id is taken for a file."""
    return not re.fullmatch("[0-9a-fA-F]{1,16}", source) or Path(source).is_file()


def games_in_file(path: str) -> Iterator[tuple[str, Iterator[Stored]]]:
    if path == "-":
        yield from read_records(sys.stdin.buffer, "standard input")
        return
    with Path(path).open("rb") as file:
        yield from read_records(file, path)


def in_memory(id: str, events: Iterable[Stored]) -> list[Stored]:
    """One game of a file, in memory. An audit streams, and needs no such limit."""
    kept, size = [], 0
    for event in events:
        kept.append(event)
        size += len(event.type) + len(event.data) + len(event.hash) + 300  # with Python's own
        if size > MAX_GAME:
            raise Refusal("too_large", f"Game {id[:40]} is too large: one may be 64 MiB at most.")
    return kept


def one_game(source: str, pick: str | None = None) -> list[Stored]:
    """The events of a stored game, or of the game in a file whose id starts with `pick`."""
    if not is_file(source):
        host = open_host(create=False)
        return list(host.store.read(host.find(source)))
    found: dict[str, list[Stored]] = {}
    for id, events in games_in_file(source):
        if id.startswith((pick or "").lower()):
            found[id] = [] if found else in_memory(id, events)
    if len(found) != 1:
        some = ", ".join(list(found)[:5]) + ", ..." * (len(found) > 5)
        cause = (
            f"holds {len(found)} games ({some}); pick one with --game"
            if found
            else f"holds no game {pick}"
        )
        raise Refusal("bad_request", f"{source} {cause}.")
    for report in audit(found.items(), Plugins(installed=False)):
        if report.fault:
            complain(f"Warning: this record fails its audit at version {report.fault.version}.")
    return found.popitem()[1]
