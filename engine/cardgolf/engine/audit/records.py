"""Records: whole games as JSON Lines, going out of a store and coming back in."""

import base64
import gzip
import io
import json
import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any, BinaryIO, Literal

from cardgolf.engine.audit.reports import Report, audit
from cardgolf.engine.events import GAME_ID, loads
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.state.folding import newer_format
from cardgolf.eventstore import BadJson, Store, Stored, TooDeep, canonical, parse, retry_on_conflict

MAX_LINE, MAX_PAGE = 1 << 20, 32 << 20
_ONE_A_LINE = "but a record is JSON Lines, with one whole event on each line"
_FIELDS = {"stream": str, "version": int, "type": str, "data": dict, "hash": str}

Outcome = Literal["added", "extended", "unchanged", "conflict", "fault"]


def stored_games(store: Store) -> Iterator[str]:
    """The id of every game in a store, from the log itself."""
    return filter(GAME_ID.fullmatch, store.streams())


def export(events: Iterable[Stored]) -> Iterator[str]:
    """A record's lines, secrets included."""
    text = json.JSONEncoder().encode
    for event in events:
        yield (
            f'{{"stream":{text(event.stream)},"version":{event.version},"type":{text(event.type)},'
            f'"data":{event.data},"hash":{text(event.hash)}}}\n'
        )


def read_records(
    file: BinaryIO, name: str, unpacked: int = MAX_PAGE
) -> Iterator[tuple[str, Iterator[Stored]]]:
    """Each game in a file, as its id and its events.

    The file may be a game's own page, whose record takes `unpacked` bytes at most.

    The whole file is read, to a scratch file, before the first game comes: a bad line anywhere is
    refused before anything is used, games may be interleaved, and memory stays flat.
    """
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE lines (stream, version, type, data, hash)")
        spool.executemany("INSERT INTO lines VALUES (?, ?, ?, ?, ?)", _rows(file, name, unpacked))
        spool.execute("CREATE INDEX by_game ON lines (stream)")
        if not spool.execute("SELECT 1 FROM lines LIMIT 1").fetchone():
            raise Refusal("bad_request", f"{name} is empty: it holds no record.")
        for (id,) in spool.execute("SELECT stream FROM lines GROUP BY stream ORDER BY min(rowid)"):
            rows = spool.execute("SELECT * FROM lines WHERE stream = ? ORDER BY rowid", (id,))
            yield id, (Stored(*row) for row in rows)


def import_game(
    store: Store, plugins: Plugins, id: str, events: Sequence[Stored]
) -> tuple[Outcome, Report]:
    """Audit a game, and then add what the store lacks of it, all or nothing."""
    (report,) = audit([(id, events)], plugins)
    if report.fault or report.versions != len(events):
        return "fault", report

    def add_the_rest() -> Outcome:
        held = [event.hash for event in store.read(id)]
        if any(ours != theirs.hash for ours, theirs in zip(held, events, strict=False)):
            return "conflict"
        if len(held) >= len(events):
            return "unchanged"
        store.append(id, len(held), [(e.type, loads(e.data)) for e in events[len(held) :]])
        return "extended" if held else "added"

    return retry_on_conflict(add_the_rest), report


def _rows(file: BinaryIO, name: str, unpacked: int) -> Iterator[tuple[Any, ...]]:
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    lines, number = io.TextIOWrapper(buffered, encoding, errors), 0
    is_first = True
    try:
        while line := lines.readline(MAX_LINE + 2):
            number += 1
            text = line.strip().strip("\ufeff\x1a").strip()
            if is_first and text.lower().startswith("<!doctype html"):
                yield from _rows(_record_in(text + lines.read(MAX_PAGE), unpacked), name, 0)
                return
            if is_first and (text.startswith("[") or text == "{"):
                shape = "an event spread over several lines" if text == "{" else "a JSON array"
                raise BadJson(f"it begins {shape}, {_ONE_A_LINE}")
            if len(line.rstrip("\n").encode()) > MAX_LINE:
                raise TooDeep("a line may be 1 MiB long at most")
            if text:
                is_first = False
                yield _row(text, complete=line.endswith("\n"))
    except UnicodeError as error:
        cause = "it is not UTF-8 or UTF-16 text, so it is not a record"
        raise Refusal("bad_request", f"{name}, line {number or 1}: {cause}.") from error
    except BadJson as error:
        code: Any = "too_large" if isinstance(error, TooDeep) else "bad_request"
        raise Refusal(code, f"{name}, line {number}: {error}.") from error
    finally:
        if not lines.closed:
            lines.detach().detach()  # the caller closes its own file


def _record_in(page: str, most: int) -> BinaryIO:
    if not (found := re.search(r'<script id="record"[^<>]{0,200}>([^<]*)<', page)):
        raise BadJson("it is a web page with no record in it, or one that is cut off")
    try:
        with gzip.open(io.BytesIO(base64.b64decode(found[1]))) as unpacking:
            record = unpacking.read(most + 1)
    except (ValueError, OSError, EOFError, zlib.error) as error:
        raise BadJson("the record in this page is damaged") from error
    if len(record) > most:
        raise TooDeep(f"the record in a page may be {most >> 20} MiB long at most")
    return io.BytesIO(record)


def _row(text: str, complete: bool) -> tuple[Any, ...]:
    try:
        event = parse(text)
    except BadJson as error:
        if not complete and text.startswith("{") and str(error).startswith("not JSON"):
            raise BadJson("the file is cut off in the middle of this line") from error
        raise
    for field, kind in _FIELDS.items():
        if not isinstance(event, dict) or type(event.get(field)) is not kind:
            raise BadJson(
                f"it is not an event of a record: `{field}` is missing or of another type"
            )
    if reason := newer_format(event["data"]):
        raise BadJson(reason)
    if abs(event["version"]) >= 2**53:
        raise BadJson("its `version` is too large")
    return event["stream"], event["version"], event["type"], canonical(event["data"]), event["hash"]
