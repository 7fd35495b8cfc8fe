"""The embedded store: one SQLite file."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

from sqlite_utils import Database, Migrations

from cardgolf.eventstore.backend import FORMAT, GROWN, Backend, ProjectionRow, StreamAt
from cardgolf.eventstore.chain import Row
from cardgolf.eventstore.errors import Conflict, Damaged, InDoubt, NoSuchStore, StoreError

_BUSY_SECONDS = 5.0
_SLACK_SECONDS = 0.1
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
_MIGRATIONS = Migrations("cardgolf")


class SqliteBackend(Backend):
    """Threads take turns at one connection, and read through a second while that one is taken."""

    dialect = "SQLite"

    def __init__(self, path: str, create: bool = True) -> None:
        """The path "" makes a scratch file, which is gone once it is closed."""
        super().__init__(path, path)
        self._lock, self._reader_lock = threading.RLock(), threading.Lock()
        self._waiting: dict[Future[int], tuple[Sequence[Row], Sequence[StreamAt]]] = {}
        """Appends that no commit has taken yet. Whoever pops one decides its outcome."""
        private = path in (":memory:", "")
        try:
            address = path if private else _address(Path(path).expanduser(), create)
            self._connection = _connect(address)
            self._reader = None if private else _connect(address)
        except (OSError, RuntimeError, ValueError, sqlite3.Error) as error:
            raise self._store_error(error) from error
        try:
            self._db = Database(self._connection, execute_plugins=False)
            self._prepare(self._db, create)
        except (sqlite3.Error, UnicodeError, StoreError) as error:
            self.close()
            raise self._store_error(error) from error

    def check(self) -> None:
        if self._query_aside("PRAGMA integrity_check(1)") != [("ok",)]:
            raise self.damaged("it fails SQLite's integrity check")

    def close(self) -> None:
        with self._lock, self._reader_lock:
            if self._reader:
                self._reader.close()
            self._connection.close()  # the last one to close moves the log into the file

    def _prepare(self, db: Database, create: bool) -> None:
        if not db.schema:
            if not create:
                raise NoSuchStore(self.name)
            self._make_private()
            self._use_wal(db, _BUSY_SECONDS)
            with self.transaction():
                if not db.schema:  # another process may have made the tables meanwhile
                    _MIGRATIONS.apply(db)
        self._check_format("format" in db["eventstore"].columns_dict)
        db.execute("PRAGMA synchronous = FULL")  # with NORMAL, a power cut can lose a commit
        db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the disk's cache
        # Syncing a log that grows takes twice as long as syncing one that is being reused.
        db.execute("PRAGMA wal_autocheckpoint = 256")
        if create:  # a store that is read-only or locked can be read without either of these
            with suppress(sqlite3.OperationalError), self._writing(0):
                self._use_wal(db, 0)  # a backup comes without it
            if _MIGRATIONS.pending(db):
                with suppress(StoreError), self.transaction(wait=False):
                    _MIGRATIONS.apply(db)

    def _make_private(self) -> None:
        """It will hold the seeds of running games, and may have been made empty by anything."""
        if path := self.query("PRAGMA database_list")[0][2]:
            for file in path, f"{path}-wal", f"{path}-shm":
                with suppress(OSError):  # it is not there, or its disk has no permissions
                    Path(file).chmod(0o600)

    def _use_wal(self, db: Database, seconds: float) -> None:
        # SQLite does not wait for this lock, and two first users may want it at once.
        deadline = time.monotonic() + seconds
        while True:
            try:
                return db.enable_wal()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        # The writer's connection is the quicker one, since no commit empties its cache.
        if not self._lock.acquire(blocking=False):
            return self._query_aside(sql, parameters)
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._store_error(error) from error
        finally:
            self._lock.release()

    def _query_aside(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._reader_lock if self._reader else self._lock:
            try:
                return (self._reader or self._connection).execute(sql, parameters).fetchall()
            except sqlite3.Error as error:
                raise self._store_error(error) from error

    def insert(self, rows: Sequence[Row], unchanged: Sequence[StreamAt] = ()) -> int:
        # A lone statement is a transaction of its own, and the quickest kind.
        is_lone = len(rows) == 1 and not (unchanged or self._waiting)
        if is_lone and self._lock.acquire(blocking=False):
            try:
                return self._insert(rows)
            finally:
                self._lock.release()
        self._waiting[outcome := Future[int]()] = rows, unchanged
        try:
            with self._writing(_BUSY_SECONDS):
                if not outcome.done():
                    self._commit_waiting()
        except BaseException as error:
            if self._waiting.pop(outcome, None) or not isinstance(error, StoreError):
                raise
        return outcome.result()

    def _commit_waiting(self) -> None:
        """Appends that came while the last one was being synced share one sync of the disk."""
        taken: dict[Future[int], int | None] = {}
        failure: StoreError | None = InDoubt(self.name)
        try:
            with self._atomic():
                for outcome in list(self._waiting):
                    if append := self._waiting.pop(outcome, None):
                        taken[outcome] = None
                        self.query("SAVEPOINT append")
                        try:
                            taken[outcome] = self._insert(*append)
                        except Conflict:
                            self.query("ROLLBACK TO append")
                        self.query("RELEASE append")
            failure = None
        except StoreError as error:
            failure = error
            raise
        finally:
            for outcome, position in taken.items():
                if failure or position is None:
                    outcome.set_exception(self._store_error(failure) if failure else Conflict())
                else:
                    outcome.set_result(position)

    def _insert(self, rows: Sequence[Row], unchanged: Sequence[StreamAt] = ()) -> int:
        if any(self.query(GROWN, stream) for stream in unchanged):
            raise Conflict
        try:
            for row in rows:
                position = self._connection.execute(_INSERT, row).lastrowid
        except sqlite3.IntegrityError as error:
            raise Conflict from error
        except sqlite3.Error as error:
            raise self._store_error(error) from error
        return position or 0

    def put_rows(self, rows: Sequence[ProjectionRow]) -> None:
        self._db.table("projections").insert_all([list(_ROW_COLUMNS), *rows], replace=True)

    def create_views(self, views: Mapping[str, str]) -> None:
        for name, sql in views.items():
            if name not in map(str.lower, self._db.table_names()):
                self._db.create_view(name, sql, replace=True)

    @contextmanager
    def transaction(self, wait: bool = True) -> Iterator[None]:
        with self._writing(_BUSY_SECONDS * wait), self._atomic():
            yield

    @contextmanager
    def _writing(self, seconds: float) -> Iterator[None]:
        """The connection, to oneself. Other threads and programs get `seconds` between them."""
        deadline = time.monotonic() + seconds
        if not self._lock.acquire(timeout=seconds):
            raise StoreError(f"The store {self.name} {_CAUSES['SQLITE_BUSY']}.")
        left = deadline - time.monotonic()
        hurried = left <= max(_BUSY_SECONDS - _SLACK_SECONDS, 0)
        try:
            if hurried:
                self.query(f"PRAGMA busy_timeout = {max(left, 0) * 1000:.0f}")
            yield
        finally:
            if hurried:
                with suppress(StoreError):
                    self.query(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
            self._lock.release()

    @contextmanager
    def _atomic(self) -> Iterator[None]:
        try:
            # A plain BEGIN, as in `Database.atomic`, fails at once if another writer slips in.
            self._connection.execute("BEGIN IMMEDIATE")
            yield
            self._connection.execute("COMMIT")
        except BaseException as error:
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
        kind = Damaged if code == "SQLITE_CORRUPT" else StoreError
        return kind(f"The store {self.name} {cause}.")


def _connect(address: str) -> sqlite3.Connection:
    return sqlite3.connect(
        address, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def _address(path: Path, create: bool) -> str:
    if not path.exists():
        if not create:
            raise NoSuchStore(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    if path.stat().st_size == 1:  # SQLite would take it for empty, and overwrite it
        raise StoreError(f"The store {path} {_CAUSES['SQLITE_NOTADB']}.")
    path = path.resolve()
    uri = file_uri(path)
    # The mode bits are honoured even for a superuser, who could write regardless.
    frozen = not path.stat().st_mode & 0o222
    if not frozen and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        return f"{uri}?mode=rw"
    # Unless told that nobody writes, even a reader makes two files beside it, or fails to.
    alone = not Path(f"{path}-wal").exists() and (frozen or not os.access(path.parent, os.W_OK))
    return f"{uri}?mode=ro&immutable={alone:d}"


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows share is written as a path with two slashes."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@_MIGRATIONS(name="format 1")
def _create_tables(db: Database) -> None:
    if db["events"].exists():  # the first release made these, and kept no list of migrations
        return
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
