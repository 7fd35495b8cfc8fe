"""Stored projections: rows folded from the log, kept with how far they got, safe to throw away."""

import json
from collections.abc import Callable, Iterator, Mapping
from itertools import islice, takewhile
from typing import Any

from attrs import Factory, define, field, frozen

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
class Draft:
    """A fold in progress: what it has changed in the rows that are stored."""

    saved: int
    """The position that the stored rows have reached. At 0 they are not to be used."""
    position: int
    changes: dict[tuple[str, str], tuple[int, Any]] = Factory(dict)
    """By kind and key: the position of the event that set the row, and its value."""
    applying: bool = False
    absent: set[tuple[str, str]] = Factory(set)
    """Rows that this batch has looked for in vain, as a fold may for each event of a stream."""


class Rows:
    """A projection's rows: JSON values, each under a kind and a key."""

    def __init__(self, backend: Backend, projection: str, draft: Draft) -> None:
        self._backend, self._projection, self._draft = backend, projection, draft

    def get(self, kind: str, key: str) -> Any:
        """The value, or None."""
        if changed := self._draft.changes.get((kind, key)):
            return changed[1]
        if not self._draft.saved or (kind, key) in self._draft.absent:
            return None
        if found := self._backend.query(f"SELECT data {_ONE_ROW}", (self._projection, kind, key)):
            return self._value(found[0][0])
        if self._draft.applying:
            self._draft.absent.add((kind, key))
        return None

    def put(self, kind: str, key: str, value: Any) -> None:
        """Set a row, or delete it with None. Only a projection's `apply` may."""
        if not self._draft.applying:
            raise RuntimeError("Rows change only while their projection applies an event.")
        self._draft.changes[kind, key] = (self._draft.position, value)

    def newest(self, kind: str) -> Iterator[tuple[str, Any]]:
        """Each `(key, value)` of a kind, the one changed last coming first."""
        changed = {key: row for (of, key), row in self._draft.changes.items() if of == kind}
        for key in sorted(changed, key=lambda key: (changed[key][0], key), reverse=True):
            if changed[key][1] is not None:
                yield key, changed[key][1]
        position, key = 2**62 if self._draft.saved else 0, ""
        while page := self._backend.query(
            "SELECT position, key, data FROM projections"
            " WHERE projection = ? AND kind = ? AND (position, key) < (?, ?)"
            f" ORDER BY position DESC, key DESC LIMIT {_PAGE}",
            (self._projection, kind, position, key),
        ):
            yield from ((key, self._value(data)) for _, key, data in page if key not in changed)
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
        """Catch up with the log, and return the rows.

        It never waits for a writer: rows that cannot be saved at once are kept in memory.
        """
        return catch_up(self, store, store.backend, store.position(), progress, must_save=False)

    def rebuild(self, store: Store, progress: Progress | None = None) -> Rows:
        """Drop the rows, and fold and save them again from the first event."""
        with store.backend.transaction():
            _drop(self, store.backend)
        return catch_up(self, store, store.backend, store.position(), progress, must_save=True)


@frozen
class ProjectionWithViews(Projection):
    views: Mapping[str, Mapping[str, str]] = field(kw_only=True, eq=False, repr=False)
    """By a back end's dialect, each SQL view's name and query. They are made with the rows."""

    def create_views(self, store: Store) -> None:
        """For a store that has no event yet, and so no rows."""
        with store.backend.transaction():
            store.backend.create_views(self.views[store.backend.dialect])


def saved_position(projection: Projection, backend: Backend) -> int:
    found = backend.query(
        "SELECT position FROM checkpoints WHERE projection = ? AND version = ?",
        (projection.name, projection.version),
    )
    return int(found[0][0]) if found else 0


def catch_up(
    projection: Projection,
    log: Store,
    backend: Backend,
    end: int,
    progress: Progress | None,
    must_save: bool,
) -> Rows:
    """Fold the events of `log` up to position `end` into the rows in `backend`.

    No lock of the database's is held while events are folded, so appends go on meanwhile. If
    another process saves first, the draft may have read some of its rows, and is thrown away.
    """
    with backend.folding[projection.name]:  # or each thread would do the same work
        start = saved_position(projection, backend)
        draft = Draft(start, start)
        while draft.position < end:
            try:
                _fold_batch(projection, log, backend, draft, end)
                _save(projection, backend, draft, must_save)
            except Exception:
                if saved_position(projection, backend) == draft.saved:
                    raise
            if (saved := saved_position(projection, backend)) != draft.saved:
                draft = Draft(saved, saved)
            if progress:
                progress(min(draft.position, end) - start, end - start)
    return Rows(backend, projection.name, draft)


def _fold_batch(
    projection: Projection, log: Store, backend: Backend, draft: Draft, end: int
) -> None:
    rows = Rows(backend, projection.name, draft)
    due = takewhile(lambda event: event.position <= end, log.read_all(draft.position))
    events = list(islice(due, _BATCH))
    draft.applying = True
    for event in events:
        draft.position = event.position
        projection.apply(rows, event)
    draft.applying = False
    draft.absent.clear()
    if len(events) < _BATCH:
        draft.position = end


def _save(projection: Projection, backend: Backend, draft: Draft, must_save: bool) -> None:
    name, changes = projection.name, draft.changes.items()
    kept = [  # first, since appends to a SQLite store wait for the transaction
        (name, *key, position, json.dumps(value, sort_keys=True))
        for key, (position, value) in changes
        if value is not None
    ]
    try:
        with backend.transaction(wait=must_save):
            if saved_position(projection, backend) != draft.saved:
                return
            if not draft.saved:
                _drop(projection, backend)
                if isinstance(projection, ProjectionWithViews):
                    backend.create_views(projection.views[backend.dialect])
            for key in (key for key, (_, value) in changes if value is None):
                backend.query(f"DELETE {_ONE_ROW}", (name, *key))
            if kept:
                backend.put_rows(kept)
            backend.query(
                "INSERT INTO checkpoints (projection, version, position) VALUES (?, ?, ?)"
                " ON CONFLICT (projection) DO UPDATE SET position = excluded.position",
                (name, projection.version, draft.position),
            )
    except StoreError:  # locked, read-only or full
        if must_save:
            raise


def _drop(projection: Projection, backend: Backend) -> None:
    for table in "projections", "checkpoints":
        backend.query(f"DELETE FROM {table} WHERE projection = ?", (projection.name,))
