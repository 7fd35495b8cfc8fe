"""The embedded store: one SQLite file."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from cardgolf.eventstore.backend import FORMAT, Backend, ProjectionRow
from cardgolf.eventstore.chain import Row
from cardgolf.eventstore.errors import Conflict, InDoubt, StoreError

_BUSY_SECONDS = 5.0
_POLL_SECONDS = 0.03
_INSERT = "INSERT INTO events (stream, version, type, data, hash) VALUES (?,?,?,?,?)"
_ROW_COLUMNS = {"projection": str, "kind": str, "key": str, "position": int, "data": str}
_CAUSES = {
    "SQLITE_BUSY": "is locked by another program; close that and try again",
    "SQLITE_LOCKED": "is locked by another program; close that and try again",
    "SQLITE_READONLY": "is read-only, so nothing can be saved in it",
    "SQLITE_NOTADB": "is not a Cardgolf store",
    "SQLITE_CORRUPT": "is damaged; restore it from a backup",
    "SQLITE_FULL": "cannot grow, because the disk is full",
    "SQLITE_IOERR": "could not be read or written; the disk may be full or failing",
    "SQLITE_CANTOPEN": "cannot be opened; check its path and permissions",
}
_GUARDS = {
    "update": "BEFORE UPDATE ON events",
    "delete": "BEFORE DELETE ON events",
    # INSERT OR REPLACE deletes the old row without firing the trigger above.
    "replace": """BEFORE INSERT ON events WHEN
        EXISTS (SELECT 1 FROM events WHERE stream = NEW.stream AND version = NEW.version)
        OR EXISTS (SELECT 1 FROM events WHERE position = NEW.position)""",
}


class SqliteBackend(Backend):
    def __init__(self, path: str, create: bool = True) -> None:
        self.name = path
        self._lock = threading.RLock()  # threads take turns at the one connection
        try:
            self._connection = sqlite3.connect(
                path if path == ":memory:" else _address(Path(path).expanduser(), create),
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
        except (OSError, RuntimeError, ValueError, sqlite3.Error) as error:
            raise self._store_error(error) from error
        try:
            self._db = Database(self._connection, execute_plugins=False)
            self._prepare(self._db, create)
        except (sqlite3.Error, UnicodeError, StoreError) as error:
            self._connection.close()
            raise self._store_error(error) from error

    def check(self) -> None:
        if self.query("PRAGMA integrity_check(1)") != [("ok",)]:
            raise self.damaged("it fails SQLite's integrity check")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _prepare(self, db: Database, create: bool) -> None:
        if create and not db.schema:
            self._use_wal(db)
            with self.transaction():
                if not db.schema:  # another process may have made them meanwhile
                    _create(db)
        self._check_format("SQLite", "format" in db["eventstore"].columns_dict)
        if db.journal_mode != "wal":  # a backup comes without it
            with suppress(sqlite3.OperationalError):  # and may be read-only
                self._use_wal(db)
        db.execute("PRAGMA synchronous = FULL")  # with NORMAL, a power cut can lose a commit
        # Syncing a log that grows takes twice as long as syncing one that is being reused.
        db.execute("PRAGMA wal_autocheckpoint = 256")

    def _use_wal(self, db: Database) -> None:
        # SQLite does not wait for this lock, and two first users may want it at once.
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                return db.enable_wal()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.Error as error:
                raise self._store_error(error) from error

    def insert(self, rows: Sequence[Row]) -> int:
        with self._lock:
            # A lone statement is a transaction of its own, and the quickest kind.
            with self.transaction() if len(rows) > 1 else nullcontext():
                try:
                    for row in rows:
                        position = self._connection.execute(_INSERT, row).lastrowid
                except sqlite3.IntegrityError as error:
                    raise Conflict from error
                except sqlite3.Error as error:
                    raise self._store_error(error) from error
            self.last_inserted = row
        return position or 0

    def put_rows(self, rows: Sequence[ProjectionRow]) -> None:
        self._db.table("projections").insert_all([list(_ROW_COLUMNS), *rows], replace=True)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            try:
                # A plain BEGIN, as in `Database.atomic`, fails at once if another writer slips in.
                self._db.execute("BEGIN IMMEDIATE")
                yield
                self._db.commit()
            except BaseException as error:
                self.last_inserted = None
                with suppress(sqlite3.Error):
                    self._connection.rollback()
                if isinstance(error, sqlite3.Error):
                    raise self._store_error(error) from error
                raise

    def wait_for_appends(self) -> None:
        time.sleep(_POLL_SECONDS)

    def _store_error(self, error: Exception) -> StoreError:
        if isinstance(error, StoreError):
            return type(error)(*error.args)
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_IOERR_FSYNC":  # the commit was written, and may have reached the disk
            return InDoubt(self.name)
        if isinstance(error, UnicodeError) or str(error).startswith("Could not decode"):
            name = "SQLITE_CORRUPT"  # the error itself quotes the row, which may hold a secret
        code = "_".join(name.split("_")[:2])
        cause = _CAUSES.get(code) or f"cannot be used ({getattr(error, 'strerror', error)})"
        return StoreError(f"The store {self.name} {cause}.")


def _address(path: Path, create: bool) -> str:
    if not path.exists():
        if not create:
            raise StoreError(f"The store {path} does not exist.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # it holds the seeds of running games
    if path.stat().st_size == 1:  # SQLite would take it for empty, and overwrite it
        raise StoreError(f"The store {path} {_CAUSES['SQLITE_NOTADB']}.")
    path = path.resolve()
    # The mode bits are honoured even for a superuser, who could write regardless.
    frozen = not path.stat().st_mode & 0o222
    if not frozen and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        return f"{path.as_uri()}?mode=rw"
    # Unless told that nobody writes, even a reader makes two files beside it, or fails to.
    alone = not Path(f"{path}-wal").exists() and (frozen or not os.access(path.parent, os.W_OK))
    return f"{path.as_uri()}?mode=ro&immutable={alone:d}"


def _create(db: Database) -> None:
    events = db.create_table(
        "events",
        {"position": int, "stream": str, "version": int, "type": str, "data": str, "hash": str},
        pk="position",
        not_null=("stream", "version", "type", "data", "hash"),
    )
    events.create_index(["stream", "version"], unique=True)
    for name, when in _GUARDS.items():
        db.execute(
            f"CREATE TRIGGER events_no_{name} {when}"
            " BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"
        )
    projections = db.create_table("projections", _ROW_COLUMNS, pk=("projection", "kind", "key"))
    projections.create_index(["projection", "kind", "position", "key"])
    db.create_table(
        "checkpoints", {"projection": str, "version": int, "position": int}, pk="projection"
    )
    db.create_table("eventstore", {"format": int}).insert({"format": FORMAT})
