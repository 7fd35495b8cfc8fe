"""What only a whole store can show: missing events, false rows, and whether a checkpoint holds."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from itertools import takewhile

from cardgolf.eventstore.backend import Backend
from cardgolf.eventstore.projections import Progress, Projection, catch_up, saved_position
from cardgolf.eventstore.store import Store

CHECKPOINT = re.compile(r"checkpoint:(0|[1-9][0-9]{0,14}):[0-9a-f]{64}")

_PAGE = 500
_ROWS = "SELECT kind, key, position, data FROM projections WHERE projection = ?"


def checkpoint(store: Store, progress: Progress | None = None) -> str:
    """One line that vouches for every event that the store holds now, and shows none of them."""
    end, digest, count = store.position(), sha256(), 0
    for count, event in enumerate(takewhile(lambda e: e.position <= end, store.read_all()), 1):
        digest.update(_line(*event[:5]))
        if progress and not count % 10_000:
            progress(count, end)
    return f"checkpoint:{count}:{digest.hexdigest()}"


def unmet_checkpoints(store: Store, checkpoints: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each checkpoint that does not hold, with what the store has instead."""
    events, digest, count = store.read_all(), sha256(), 0
    for wanted, text in sorted({(int(text.split(":")[1]), text) for text in checkpoints}):
        while count < wanted and (event := next(events, None)):
            digest.update(_line(*event[:5]))
            count += 1
        if count < wanted:
            yield text, f"only {count} of those {wanted} events"
        elif not text.endswith(digest.hexdigest()):
            yield text, f"that the first {wanted} events are not the ones that it vouches for"


def _line(stream: str, version: int, type: str, data: str, hash: str) -> bytes:
    return f"{stream} {version} {type} {hash} {data}\n".encode()


def missing_positions(store: Store) -> Iterator[range]:
    """Each run of positions that once held an event. A projection remembers the newest ones."""
    query = store.backend.query
    # Asked first: the log only grows, so it cannot honestly be behind this afterwards.
    known = query("SELECT max(position) FROM checkpoints")[0][0] or 0
    count, newest = query("SELECT count(*), coalesce(max(position), 0) FROM events")[0]
    if count != newest:
        yield from (
            range(before + 1, position)
            for before, position in query(
                "SELECT * FROM (SELECT lag(position, 1, CAST(0 AS bigint)) OVER (ORDER BY position)"
                " AS previous, position FROM events) AS pairs WHERE position > previous + 1"
            )
        )
    if isinstance(known, int) and known > newest:
        yield range(newest + 1, known + 1)


def false_rows(store: Store, projection: Projection) -> list[tuple[str, str, str, str]]:
    """Where stored rows differ from a fresh fold: the kind, the key, and the two rows' JSON.

    A row that is not there is "". Nothing is written to the store, which may be in use.
    """
    from cardgolf.eventstore.sqlite import SqliteBackend

    stored, name = store.backend, projection.name
    versions = stored.query("SELECT version FROM checkpoints WHERE projection = ?", (name,))
    if versions and versions != [(projection.version,)]:
        return []  # nothing reads those rows: they are folded afresh when they are next wanted
    with closing(SqliteBackend("")) as fresh:  # a scratch file, so that memory stays flat
        suspects: set[tuple[str, str]] | None = None
        while True:
            position = saved_position(projection, stored)
            if position < saved_position(projection, fresh):  # someone is rebuilding it
                return []
            catch_up(projection, store, fresh, position, None, must_save=True)
            if suspects is None:
                suspects = {*_differing(stored, fresh, name), *_differing(fresh, stored, name)}
            pairs = {key: (_row(fresh, name, key), _row(stored, name, key)) for key in suspects}
            suspects = {key for key, (ours, theirs) in pairs.items() if ours != theirs}
            if not suspects or saved_position(projection, stored) == position:
                false = [(*key, pairs[key][0][1], pairs[key][1][1]) for key in suspects]
                keyless = stored.query(f"{_ROWS} AND (kind IS NULL OR key IS NULL)", (name,))
                return sorted(false, key=str) + [(k, n, "", str(d)) for k, n, _, d in keyless]


def _row(backend: Backend, projection: str, key: tuple[str, str]) -> tuple[int, str]:
    found = backend.query(f"{_ROWS} AND kind = ? AND key = ?", (projection, *key))
    return (found[0][2], str(found[0][3])) if found else (0, "")


def _differing(one: Backend, other: Backend, projection: str) -> Iterator[tuple[str, str]]:
    """The kind and key of each row of `one` that `other` does not have as it stands."""
    sql = f"{_ROWS} AND (kind, key) {{}} (?, ?) ORDER BY kind, key LIMIT {_PAGE}"
    page = one.query(sql.format(">="), (projection, "", ""))
    while page:
        theirs = set(other.query(sql.format(">="), (projection, *page[0][:2])))
        yield from (row[:2] for row in page if row not in theirs)
        page = one.query(sql.format(">"), (projection, *page[-1][:2]))
