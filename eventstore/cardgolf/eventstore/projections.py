"""Stored projections: rows folded from the log, kept with a checkpoint, safe to throw away."""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from attrs import frozen

from cardgolf.eventstore.chain import Stored
from cardgolf.eventstore.errors import StoreError
from cardgolf.eventstore.store import Store

Progress = Callable[[int, int], None]
"""Told how much is done, and how much there is."""

_BATCH = 2000
_PAGE = 100


class Rows:
    """A projection's rows: JSON values, each under a kind and a key."""

    def __init__(self, store: Store, projection: str) -> None:
        self._store, self._projection = store, projection
        self._position = 0
        self._pending: dict[tuple[str, str], tuple[int, Any]] = {}

    def get(self, kind: str, key: str) -> Any:
        """The value, or None."""
        if (kind, key) in self._pending:
            return self._pending[kind, key][1]
        found = self._store._query(
            "SELECT data FROM projections WHERE projection = ? AND kind = ? AND key = ?",
            (self._projection, kind, key),
        )
        return self._value(found[0][0]) if found else None

    def put(self, kind: str, key: str, value: Any) -> None:
        """Set a row, or delete it with None. Only a projection's `apply` may."""
        if not self._position:
            raise RuntimeError("Rows change only while their projection applies an event.")
        self._pending[kind, key] = (self._position, value)

    def newest(self, kind: str) -> Iterator[tuple[str, Any]]:
        """Each stored `(key, value)` of a kind, the one changed last coming first."""
        position, key = 2**62, ""
        while page := self._store._query(
            "SELECT position, key, data FROM projections"
            " WHERE projection = ? AND kind = ? AND (position, key) < (?, ?)"
            f" ORDER BY position DESC, key DESC LIMIT {_PAGE}",
            (self._projection, kind, position, key),
        ):
            yield from ((key, self._value(data)) for _, key, data in page)
            position, key, _ = page[-1]

    def _value(self, data: str) -> Any:
        try:
            return json.loads(data)
        except (TypeError, ValueError) as error:
            raise StoreError(
                f"The projection {self._projection} in {self._store.name} is damaged; rebuild it."
            ) from error

    def _flush(self) -> None:
        for (kind, key), (position, value) in self._pending.items():
            row = (self._projection, kind, key)
            if value is None:
                self._store._query(
                    "DELETE FROM projections WHERE projection = ? AND kind = ? AND key = ?", row
                )
            else:
                self._store._query(
                    "INSERT INTO projections (projection, kind, key, position, data)"
                    " VALUES (?, ?, ?, ?, ?) ON CONFLICT (projection, kind, key)"
                    " DO UPDATE SET position = excluded.position, data = excluded.data",
                    (*row, position, json.dumps(value, sort_keys=True)),
                )


@frozen
class Projection:
    """A fold over every event of a store. Raise `version` when `apply` changes: it rebuilds."""

    name: str
    apply: Callable[[Rows, Stored], None]
    version: int = 1

    def rows(self, store: Store, progress: Progress | None = None) -> Rows:
        """Catch up with the log, a batch to a transaction, and return the rows."""
        end = store.position()
        start = done = self._checkpoint(store)
        while done < end:
            events = list(islice(store.read_all(done), _BATCH))
            with store._transaction():
                if self._checkpoint(store) == done:  # else another process got there first
                    self._fold(store, events, afresh=not done)
                done = self._checkpoint(store)
            if progress:
                progress(min(done, end) - start, end - start)
        return Rows(store, self.name)

    def rebuild(self, store: Store, progress: Progress | None = None) -> Rows:
        """Drop the rows and fold them again from the first event."""
        with store._transaction():
            self._drop(store)
        return self.rows(store, progress)

    def _checkpoint(self, store: Store) -> int:
        found = store._query(
            "SELECT position FROM checkpoints WHERE projection = ? AND version = ?",
            (self.name, self.version),
        )
        return int(found[0][0]) if found else 0

    def _drop(self, store: Store) -> None:
        for table in ("projections", "checkpoints"):
            store._query(f"DELETE FROM {table} WHERE projection = ?", (self.name,))

    def _fold(self, store: Store, events: list[Stored], afresh: bool) -> None:
        if afresh:
            self._drop(store)
        rows = Rows(store, self.name)
        for event in events:
            rows._position = event.position
            self.apply(rows, event)
        rows._flush()
        store._query(
            "INSERT INTO checkpoints (projection, version, position) VALUES (?, ?, ?)"
            " ON CONFLICT (projection) DO UPDATE SET position = excluded.position",
            (self.name, self.version, rows._position),
        )
