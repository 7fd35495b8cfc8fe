"""The shared store: one PostgreSQL database, for any number of processes and machines."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources import files
from typing import Any, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from cardgolf.eventstore.backend import FORMAT, GROWN, Backend, ProjectionRow, StreamAt
from cardgolf.eventstore.chain import Row
from cardgolf.eventstore.errors import Conflict, Damaged, InDoubt, NoSuchStore, StoreError

Connection = psycopg.Connection[Any]
T = TypeVar("T")

_CONNECTIONS = 8
_WRITERS = 5
"""The other connections are kept for reads, which must not queue behind writers that wait."""
_PATIENCE_SECONDS = 5.0
"""How long a call waits for a lock, or for a server that has gone away."""
_SLACK_SECONDS = 0.1
_LISTEN_SECONDS = 0.25
_DEFAULTS = {
    "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", "5"),
    "fallback_application_name": "cardgolf",
    # A server that vanishes without a word is otherwise missed for hours.
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "20000",
}
_SESSION = """
    SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '60s';
    SET lock_timeout = '{seconds}s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
# The first is the one that postgres.sql takes. With two, a projection never holds up a move.
_APPEND_LOCK = "SELECT pg_advisory_xact_lock(1667329636, 0)"
_PROJECTION_LOCK = "SELECT pg_advisory_xact_lock(1667329636, 1)"
_RELATIONS = (
    "SELECT 1 FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace"
    " WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f')"
)
_HAS_FORMAT = (
    "SELECT 1 FROM pg_attribute WHERE attrelid = to_regclass('eventstore') AND attname = 'format'"
)
_INSERT = "INSERT INTO events (stream, version, type, data, hash)"
_ARRAYS = "?::text[], ?::bigint[], ?::text[], ?::text[], ?::text[]"
_PUT_ROWS = """INSERT INTO projections (projection, kind, key, position, data)
    SELECT * FROM unnest(?::text[], ?::text[], ?::text[], ?::bigint[], ?::text[])
    ON CONFLICT (projection, kind, key)
    DO UPDATE SET position = excluded.position, data = excluded.data"""
_CAUSES = {
    "25006": "is read-only, so nothing can be saved in it",
    "42501": "does not give this user the rights to use it",
    "53100": "cannot grow, because the disk is full",
    "55P03": "is locked by another program; close that and try again",
    "XX001": "is damaged; restore it from a backup",
    "XX002": "is damaged; restore it from a backup",
}

# The pool would print every failed attempt to reconnect; our callers get one sentence instead.
logging.getLogger("psycopg.pool").addHandler(logging.NullHandler())


class _ConnectionLost(StoreError):
    """The connection broke, so the statement on it may or may not have run."""


class PostgresBackend(Backend):
    dialect = "PostgreSQL"

    def __init__(self, url: str, create: bool = True) -> None:
        settings = _settings(url)
        super().__init__(url, _without_password(settings))
        self._connect: dict[str, Any] = {
            **_DEFAULTS,
            **settings,
            "client_encoding": "UTF8",
            "autocommit": True,
        }
        self._held, self._writers = threading.local(), threading.Semaphore(_WRITERS)
        self._listener: Connection | None = None
        # The first connection is made by hand, since the pool would not say why one failed.
        with (
            self._translating_errors(),
            psycopg.connect(**self._connect) as first,
            self._holding(first),
        ):
            _configure(first)
            self._prepare(first, create)
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            kwargs=self._connect,
            min_size=1,
            max_size=_CONNECTIONS,
            configure=_configure,
            reconnect_timeout=0,  # its pauses double up to minutes; `_connection` asks again
            num_workers=1,
            open=True,
        )

    def close(self) -> None:
        self._pool.close()
        if self._listener:
            self._listener.close()

    def _prepare(self, connection: Connection, create: bool) -> None:
        if not self.query(_RELATIONS):
            if not create:
                raise NoSuchStore(self.name)
            encoding = connection.info.parameter_status("server_encoding")
            if encoding not in ("UTF8", "SQL_ASCII"):
                raise StoreError(f"The database {self.name} is in {encoding}; a store needs UTF8.")
            with connection.transaction():
                connection.execute(_PROJECTION_LOCK)
                if not self.query(_RELATIONS):  # another process may have made them meanwhile
                    connection.execute(files(__package__).joinpath("postgres.sql").read_bytes())
                    self.query("INSERT INTO eventstore (format) VALUES (?)", (FORMAT,))
        self._check_format(bool(self.query(_HAS_FORMAT)))

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        if held := getattr(self._held, "connection", None):
            with self._translating_errors():
                return _run(held, sql, parameters)
        # Whatever comes here outside a transaction is safe to repeat.
        return self._until_connected(lambda connection: _run(connection, sql, parameters))

    def insert(self, rows: Sequence[Row], unchanged: Sequence[StreamAt] = ()) -> int:
        send = partial(_insert, rows, unchanged)
        with self._writing(_PATIENCE_SECONDS) as seconds:
            with suppress(_ConnectionLost):
                return self._once(send, seconds)
            # It may have committed, or may yet. Sending it again settles that: only one can stand.
            try:
                return self._send_again(send, rows[-1])
            except StoreError as error:
                raise InDoubt(self.name) from error

    def _send_again(self, send: Callable[[Connection], int], last: Row) -> int:
        try:
            return self._until_connected(send)
        except Conflict:
            stream, version, _, _, hash = last
            for (position,) in self.query(
                "SELECT position FROM events WHERE stream = ? AND version = ? AND hash = ?",
                (stream, version, hash),
            ):
                return int(position)
            raise

    def _until_connected(self, work: Callable[[Connection], T]) -> T:
        for _ in range(_CONNECTIONS):  # after a restart, every pooled connection is dead
            with suppress(_ConnectionLost):
                return self._once(work)
        return self._once(work)

    def _once(self, work: Callable[[Connection], T], seconds: float | None = None) -> T:
        with self._connection(seconds) as connection, self._translating_errors(connection):
            if seconds is None or seconds > _PATIENCE_SECONDS - _SLACK_SECONDS:
                return work(connection)
            try:
                connection.execute(f"SET {_lock_timeout(seconds)}".encode())
                return work(connection)
            finally:
                with suppress(psycopg.Error):  # the pool drops a broken connection
                    _configure(connection)

    @contextmanager
    def transaction(self, wait: bool = True) -> Iterator[None]:
        self.query("SELECT 1")  # clears away any dead connections
        with (
            self._writing(_PATIENCE_SECONDS * wait) as seconds,
            self._connection() as connection,
            self._translating_errors(),
            self._holding(connection),
            connection.transaction(),
        ):
            connection.execute(f"SET LOCAL {_lock_timeout(seconds)}; {_PROJECTION_LOCK}".encode())
            yield

    def create_views(self, views: Mapping[str, str]) -> None:
        connection: Connection = self._held.connection
        for name, sql in views.items():
            with suppress(psycopg.ProgrammingError), connection.transaction():
                connection.execute(f"CREATE OR REPLACE VIEW {name} AS {sql}".encode())

    def put_rows(self, rows: Sequence[ProjectionRow]) -> None:
        self.query(_PUT_ROWS, [list(column) for column in zip(*rows, strict=True)])

    def wait_for_appends(self) -> None:
        with self._translating_errors():
            if self._listener is None or self._listener.closed:
                self._listener = psycopg.connect(**self._connect)
                self._listener.execute("LISTEN cardgolf")
                return  # something may have come while nobody listened
            list(self._listener.notifies(timeout=_LISTEN_SECONDS, stop_after=1))

    @contextmanager
    def _writing(self, seconds: float) -> Iterator[float]:
        """A place among the writers. It gives how many of `seconds` are left for the lock."""
        deadline = time.monotonic() + seconds
        if not self._writers.acquire(timeout=seconds):
            raise StoreError(f"The store {self.name} {_CAUSES['55P03']}.")
        try:
            yield deadline - time.monotonic()
        finally:
            self._writers.release()

    @contextmanager
    def _connection(self, seconds: float | None = None) -> Iterator[Connection]:
        deadline, connection = time.monotonic() + (seconds or _PATIENCE_SECONDS), None
        while connection is None:
            with self._translating_errors():
                try:
                    connection = self._pool.getconn(timeout=_PATIENCE_SECONDS / 20)
                except PoolTimeout:
                    if time.monotonic() > deadline:
                        raise StoreError(f"The store {self.name} does not answer.") from None
        try:
            yield connection
        finally:
            self._pool.putconn(connection)

    @contextmanager
    def _holding(self, connection: Connection) -> Iterator[None]:
        self._held.connection = connection
        try:
            yield
        finally:
            self._held.connection = None

    @contextmanager
    def _translating_errors(self, connection: Connection | None = None) -> Iterator[None]:
        try:
            yield
        except psycopg.errors.UniqueViolation as error:
            raise Conflict from error
        except (psycopg.Error, UnicodeError) as error:
            # A later line may quote a row, and a row may hold a secret.
            words = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
            state = getattr(error, "sqlstate", None) or ""
            cause = _CAUSES.get(state, f"cannot be used ({words})")
            kind: type[StoreError] = Damaged if state in ("XX001", "XX002") else StoreError
            kind = _ConnectionLost if connection and connection.broken else kind
            raise kind(f"The store {self.name} {cause}.") from error


def _run(connection: Connection, sql: str, parameters: Sequence[object]) -> list[Any]:
    cursor = connection.execute(sql.replace("?", "%s").encode(), parameters or None)
    return cursor.fetchall() if cursor.rownumber is not None else []


def _insert(rows: Sequence[Row], unchanged: Sequence[StreamAt], connection: Connection) -> int:
    """One statement if it can be, so that the lock is not held while the server waits for us."""
    if unchanged:
        with connection.transaction():
            connection.execute(_APPEND_LOCK)
            if any(_run(connection, GROWN, stream) for stream in unchanged):
                raise Conflict
            return _insert(rows, (), connection)
    sql = f"{_INSERT} VALUES (?,?,?,?,?) RETURNING position"
    values: Sequence[object] = rows[0]
    if len(rows) > 1:
        sql = f"{_INSERT} SELECT * FROM unnest({_ARRAYS}) RETURNING position"
        values = [list(column) for column in zip(*rows, strict=True)]
    return int(_run(connection, sql, values)[-1][0])


def _lock_timeout(seconds: float) -> str:
    return f"lock_timeout = {max(round(seconds * 1000), 1)}"  # 0 would mean for ever


def _configure(connection: Connection) -> None:
    connection.execute(_SESSION.format(seconds=_PATIENCE_SECONDS).encode())


def _settings(url: str) -> dict[str, Any]:
    """libpq's complaints quote the URL, and it takes the end of a stray password for the host."""
    try:
        settings = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        settings = None
    if (
        settings is None
        or any("@" in str(settings.get(key, "")) for key in ("host", "dbname"))
        or str(settings.get("port", "")).strip("0123456789,")
    ):
        raise StoreError(
            "The store's URL should read postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
            " with any @ / or % in the password percent-encoded."
        )
    return settings


def _without_password(settings: dict[str, Any]) -> str:
    user, host, port, name = (settings.get(key, "") for key in ("user", "host", "port", "dbname"))
    return (
        f"postgresql://{user and f'{user}@'}{host.replace('/', '%2F')}{port and f':{port}'}/{name}"
    )
