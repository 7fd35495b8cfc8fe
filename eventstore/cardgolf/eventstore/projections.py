"""Stored projections: rows folded from the log, kept with a checkpoint, safe to throw away."""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from attrs import Factory, define, frozen

from cardgolf.eventstore.backend import Backend
from cardgolf.eventstore.chain import Stored
from cardgolf.eventstore.errors import StoreError
from cardgolf.eventstore.store import Store

Progress = Callable[[int, int], None]
"""Told how much is done, and how much there is."""

_BATCH = 2000
_PAGE = 100
_ONE_ROW = "FROM projections WHERE projection = ? AND kind = ? AND key = ?"


@define
class Changes:
    """Rows that have been set, each with the position of the event that set it."""

    position: int = 0
    rows: dict[tuple[str, str], tuple[int, Any]] = Factory(dict)


class Rows:
    """A projection's rows: JSON values, each under a kind and a key."""

    def __init__(self, backend: Backend, projection: str, changes: Changes) -> None:
        self._backend, self._projection, self._changes = backend, projection, changes

    def get(self, kind: str, key: str) -> Any:
        """The value, or None."""
        if changed := self._changes.rows.get((kind, key)):
            return changed[1]
        found = self._backend.query(f"SELECT data {_ONE_ROW}", (self._projection, kind, key))
        return self._value(found[0][0]) if found else None

    def put(self, kind: str, key: str, value: Any) -> None:
        """Set a row, or delete it with None. Only a projection's `apply` may."""
        if not self._changes.position:
            raise RuntimeError("Rows change only while their projection applies an event.")
        self._changes.rows[kind, key] = (self._changes.position, value)

    def newest(self, kind: str) -> Iterator[tuple[str, Any]]:
        """Each stored `(key, value)` of a kind, the one changed last coming first."""
        position, key = 2**62, ""
        while page := self._backend.query(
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
                f"The projection {self._projection} in {self._backend.name} is damaged; rebuild it."
            ) from error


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
            with store.backend.transaction():
                if self._checkpoint(store) == done:  # else another process got there first
                    self._fold(store, events, afresh=not done)
                done = self._checkpoint(store)
            if progress:
                progress(min(done, end) - start, end - start)
        return Rows(store.backend, self.name, Changes())

    def rebuild(self, store: Store, progress: Progress | None = None) -> Rows:
        """Drop the rows and fold them again from the first event."""
        with store.backend.transaction():
            self._drop(store)
        return self.rows(store, progress)

    def _checkpoint(self, store: Store) -> int:
        found = store.backend.query(
            "SELECT position FROM checkpoints WHERE projection = ? AND version = ?",
            (self.name, self.version),
        )
        return int(found[0][0]) if found else 0

    def _drop(self, store: Store) -> None:
        for table in ("projections", "checkpoints"):
            store.backend.query(f"DELETE FROM {table} WHERE projection = ?", (self.name,))

    def _fold(self, store: Store, events: list[Stored], afresh: bool) -> None:
        if afresh:
            self._drop(store)
        rows = Rows(store.backend, self.name, changes := Changes())
        for event in events:
            changes.position = event.position
            self.apply(rows, event)
        kept = []
        for key, (position, value) in changes.rows.items():
            if value is None:
                store.backend.query(f"DELETE {_ONE_ROW}", (self.name, *key))
            else:
                kept.append((self.name, *key, position, json.dumps(value, sort_keys=True)))
        if kept:
            store.backend.put_rows(kept)
        store.backend.query(
            "INSERT INTO checkpoints (projection, version, position) VALUES (?, ?, ?)"
            " ON CONFLICT (projection) DO UPDATE SET position = excluded.position",
            (self.name, self.version, changes.position),
        )
