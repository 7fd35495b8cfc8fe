"""What every store does, in SQL that SQLite and PostgreSQL both speak."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any, NamedTuple, Self, TypeVar

from cardgolf.eventstore.canonical import canonical
from cardgolf.eventstore.chain import Row, Stored, digest
from cardgolf.eventstore.errors import Conflict, StoreError
from cardgolf.eventstore.feed import Feed

FORMAT = 1
"""The version of the tables' layout, kept in the table `eventstore`."""

_PAGE = 1000
_NAME = re.compile(r"[A-Za-z0-9_.:/-]{1,200}")
_EVENTS = "SELECT stream, version, type, data, hash, position FROM events"
_LAST = "SELECT version, hash FROM events WHERE stream = ? ORDER BY version DESC LIMIT 1"

T = TypeVar("T")


class Append(NamedTuple):
    """`(type, data)` events for a stream, which must be at version `expected`."""

    stream: str
    expected: int
    events: Iterable[tuple[str, object]]


class Store(ABC):
    """Streams of events that only grow. Threads and processes may share one store."""

    def __init__(self, name: str) -> None:
        self.name = name
        """Where the store is, fit to show: it holds no password."""
        self._feed = Feed(self._changes, self.position, self._wait)

    def append(
        self, stream: str, expected: int, events: Iterable[tuple[str, object]]
    ) -> list[Stored]:
        """Add `(type, data)` events, all or none, durably, to a stream at version `expected`."""
        return self.append_all([Append(stream, expected, events)])

    def append_all(self, appends: Sequence[Append]) -> list[Stored]:
        """Make several appends, each to a stream of its own, in one transaction."""
        if len({append.stream for append in appends}) < len(appends):
            raise ValueError("One transaction takes one append for each stream.")
        # No lock is needed so far: if another writer slips in, one of our versions is taken.
        rows = [row for append in appends for row in self._chained(append)]
        if not rows:
            return []
        try:
            last = self._insert(rows)
        except Conflict as error:
            for stream, expected, _ in appends:
                _expect(stream, expected, self._last(stream)[0])
            # No stream has moved on, so callers would retry for ever.
            raise self._damaged(f"it refuses the next event of {appends[0].stream}") from error
        stored = [Stored(*row, position) for position, row in enumerate(rows, last - len(rows) + 1)]
        for stream, position in {event.stream: event.position for event in stored}.items():
            self._feed.wake(stream, position)
        return stored

    def read(self, stream: str, after: int = 0) -> Iterator[Stored]:
        """A stream's events past version `after`."""
        sql = f"{_EVENTS} WHERE stream = ? AND version > ? ORDER BY version LIMIT {_PAGE}"
        while _NAME.fullmatch(stream) and (page := self._query(sql, (stream, after))):
            yield from map(Stored._make, page)
            if len(page) < _PAGE:
                return
            after = page[-1][1]

    def read_all(self, after: int = 0) -> Iterator[Stored]:
        """Every event past position `after`. None ever commits behind one already read."""
        sql = f"{_EVENTS} WHERE position > ? ORDER BY position LIMIT {_PAGE}"
        while page := self._query(sql, (after,)):
            for row in page:
                if None in row or not isinstance(row[0], str) or row[5] <= after:
                    raise self._damaged(f"no event can be read after position {after}")
                after = row[5]
                yield Stored._make(row)

    def streams(self, prefix: str = "") -> Iterator[str]:
        """The names that start with `prefix`, in order."""
        if prefix and not _NAME.fullmatch(prefix):
            return
        sql = "SELECT min(stream) FROM events WHERE stream {} ?"
        name = self._query(sql.format(">="), (prefix,))[0][0]
        while isinstance(name, str) and name.startswith(prefix):
            yield name
            name = self._query(sql.format(">"), (name,))[0][0]

    def position(self) -> int:
        """The newest event's position, or 0."""
        return int(self._query("SELECT max(position) FROM events")[0][0] or 0)

    def listen(self, stream: str, wake: Callable[[], None]) -> Callable[[], None]:
        """Call `wake` whenever any process may have added to `stream`; returns how to stop.

        `wake` runs on another thread, so it should only signal its owner to `read`.
        """
        return self._feed.listen(stream, wake)

    def drop_projections(self) -> None:
        """Throw away every stored projection. Each is rebuilt when it is next read."""
        with self._transaction():
            for table in "projections", "checkpoints":
                self._query(f"DELETE FROM {table}")

    def check(self) -> None:  # noqa: B027  (PostgreSQL has tools of its own for this)
        """Look through the whole file for damage that would hide events without any error."""

    def close(self) -> None:
        self._feed.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _chained(self, append: Append) -> Iterator[Row]:
        stream, expected = _checked(append.stream), append.expected
        encoded = [(_checked(kind), canonical(data)) for kind, data in append.events]
        version, previous = self._cached_last(stream, expected) if encoded else self._last(stream)
        _expect(stream, expected, version)
        for version, (kind, data) in enumerate(encoded, expected + 1):
            previous = digest(stream, version, kind, data, previous)
            yield stream, version, kind, data, previous

    def _last(self, stream: str) -> Any:
        """The version and hash of a stream's last event."""
        return (self._query(_LAST, (stream,)) or [(0, "")])[0]

    def _cached_last(self, stream: str, expected: int) -> Any:
        """The same, but it may be out of date if it is at `expected`: the insert will tell."""
        return self._last(stream)

    def _damaged(self, sign: str) -> StoreError:
        return StoreError(f"The store {self.name} is damaged ({sign}); restore it from a backup.")

    def _changes(self, after: int) -> Sequence[tuple[str, int]]:
        sql = "SELECT stream, position FROM events WHERE position > ? ORDER BY position"
        return self._query(sql, (after,))

    def _check_format(self, engine: str, has_format: bool) -> None:
        """`has_format`: whether there is a table `eventstore` with a column `format`."""
        found = self._query("SELECT max(format) FROM eventstore")[0][0] if has_format else None
        if not isinstance(found, int):
            raise StoreError(f"{self.name} is a {engine} database, but not a Cardgolf store.")
        if found > FORMAT:
            raise StoreError(
                f"The store {self.name} has format {found}, from a newer Cardgolf than this one"
                f" (format {FORMAT}); upgrade to open it."
            )

    @abstractmethod
    def _query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run one statement, with `?` for parameters, inside this thread's transaction if any."""

    @abstractmethod
    def _insert(self, rows: Sequence[Row]) -> int:
        """Commit all these or none, at the next positions, and return the last position.

        Raises `Conflict` if one's version is taken.
        """

    @abstractmethod
    def _transaction(self) -> AbstractContextManager[object]:
        """A turn at writing projections: it commits, or rolls back on any exception."""

    @abstractmethod
    def _wait(self) -> None:
        """Pause until another process may have appended, and for a second at most."""


def retry_on_conflict(attempt: Callable[[], T]) -> T:
    """Call `attempt`, which reads and then appends, until no other writer gets in between."""
    while True:
        with suppress(Conflict):
            return attempt()


def _expect(stream: str, expected: int, version: int) -> None:
    if version != expected:
        raise Conflict(f"{stream} is at version {version}, not {expected}") from None


def _checked(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(f"A stream or type is 1 to 200 letters, digits and _.:/- not {name!r}")
    return name
