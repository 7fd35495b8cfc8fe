"""What every store does, in SQL that SQLite and PostgreSQL both speak."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Self, TypeVar

from cardgolf.eventstore.backend import Backend
from cardgolf.eventstore.canonical import canonical
from cardgolf.eventstore.chain import Row, Stored, digest
from cardgolf.eventstore.errors import Conflict, StoreError
from cardgolf.eventstore.feed import Feed

_as_stored = partial(tuple.__new__, Stored)  # as `Stored._make`, but with no Python in it
_PAGE = 1000
_NAME = re.compile(r"[A-Za-z0-9_.:/-]{1,200}")
EVENTS = "SELECT stream, version, type, data, hash, position FROM events"
_LAST = "SELECT version, hash FROM events WHERE stream = ? ORDER BY version DESC LIMIT 1"

T = TypeVar("T")


class Append(NamedTuple):
    """`(type, data)` events for a stream, which must be at version `expected`."""

    stream: str
    expected: int
    events: Iterable[tuple[str, object]]


class Store:
    """Streams of events that only grow. Threads and processes may share one store."""

    def __init__(self, backend: Backend) -> None:
        self.backend, self.name = backend, backend.name
        """`name` says where the store is, and is fit to show: it holds no password."""
        self.is_refusing = False
        """Whether the last append failed through the store's own fault, as on a full disk."""
        self._feed = Feed(backend)

    def append(
        self, stream: str, expected: int, events: Iterable[tuple[str, object]]
    ) -> list[Stored]:
        """Add `(type, data)` events, all or none, durably, to a stream at version `expected`."""
        return self.append_all([Append(stream, expected, events)])

    def append_all(self, appends: Sequence[Append]) -> list[Stored]:
        """Make several appends, each to a stream of its own, in one transaction."""
        if len(appends) > 1 and len({append.stream for append in appends}) < len(appends):
            raise ValueError("One transaction takes one append for each stream.")
        # No lock is needed so far: if another writer slips in, one of our versions is taken.
        rows: list[Row] = []
        unchanged = []
        for append in appends:
            if chained := list(self._chained(*append)):
                rows += chained
            else:
                unchanged.append(append[:2])
        if not rows:
            return []
        try:
            last = self.backend.insert(rows, unchanged)
        except Conflict as error:
            for stream, expected, _ in appends:
                _expect(stream, expected, self._last(stream)[0])
            # No stream has moved on, so callers would retry for ever.
            raise self.backend.damaged(f"it refuses the next event of {rows[0][0]}") from error
        except StoreError:
            self.is_refusing = True
            raise
        self.is_refusing = False
        stored = [Stored(*row, position) for position, row in enumerate(rows, last - len(rows) + 1)]
        self._feed.wake_for(stored)
        return stored

    def read(self, stream: str, after: int = 0) -> Iterator[Stored]:
        """A stream's events past version `after`."""
        sql = f"{EVENTS} WHERE stream = ? AND version > ? ORDER BY version LIMIT {_PAGE}"
        while _NAME.fullmatch(stream) and (page := self.backend.query(sql, (stream, after))):
            yield from map(_as_stored, page)
            if len(page) < _PAGE:
                return
            after = page[-1][1]

    def read_all(self, after: int = 0) -> Iterator[Stored]:
        """Every event past position `after`. None ever commits behind one already read."""
        sql = f"{EVENTS} WHERE position > ? ORDER BY position LIMIT {_PAGE}"
        while page := self.backend.query(sql, (after,)):
            for row in page:
                if None in row or not isinstance(row[0], str) or row[5] <= after:
                    raise self.backend.damaged(f"no event can be read after position {after}")
                after = row[5]
                yield _as_stored(row)

    def streams(self, prefix: str = "") -> Iterator[str]:
        """The names that start with `prefix`, in order."""
        if prefix and not _NAME.fullmatch(prefix):
            return
        sql = "SELECT min(stream) FROM events WHERE stream {} ?"
        name = self.backend.query(sql.format(">="), (prefix,))[0][0]
        while isinstance(name, str) and name.startswith(prefix):
            yield name
            name = self.backend.query(sql.format(">"), (name,))[0][0]

    def position(self) -> int:
        """The newest event's position, or 0."""
        return self.backend.position()

    def listen(self, stream: str | None, wake: Callable[[], None]) -> Callable[[], None]:
        """Call `wake` whenever any process may have added to `stream`; returns how to stop.

        With None for `stream`, it is any stream.
        `wake` runs on another thread, so it should only signal its owner to `read`.
        """
        return self._feed.listen(stream, wake)

    def drop_projections(self) -> None:
        """Throw away every stored projection. Each is rebuilt when it is next read."""
        with self.backend.transaction():
            for table in "projections", "checkpoints":
                self.backend.query(f"DELETE FROM {table}")

    def check(self) -> None:
        """Look through the whole file for damage that would hide events without any error."""
        self.backend.check()

    def close(self) -> None:
        self._feed.close()
        self.backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _chained(
        self, stream: str, expected: int, events: Iterable[tuple[str, object]]
    ) -> Iterator[Row]:
        _checked_name(stream)
        encoded = [(_checked_name(kind), canonical(data)) for kind, data in events]
        version, previous = self._last(stream)
        _expect(stream, expected, version)
        for version, (kind, data) in enumerate(encoded, expected + 1):
            previous = digest(stream, version, kind, data, previous)
            yield stream, version, kind, data, previous

    def _last(self, stream: str) -> tuple[int, str]:
        """The version and hash of a stream's last event."""
        return next(iter(self.backend.query(_LAST, (stream,))), (0, ""))


def retry_on_conflict(attempt: Callable[[], T]) -> T:
    """Call `attempt`, which reads and then appends, until no other writer gets in between."""
    while True:
        try:
            return attempt()
        except Conflict:
            continue


def _expect(stream: str, expected: int, version: int) -> None:
    if version != expected:
        raise Conflict(f"{stream} is at version {version}, not {expected}") from None


def _checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(f"A stream or type is 1 to 200 letters, digits and _.:/- not {name!r}")
    return name
