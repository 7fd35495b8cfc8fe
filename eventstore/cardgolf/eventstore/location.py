"""Which store a path, a URL or the environment means."""

import os
import re
from pathlib import Path

from cardgolf.eventstore.errors import StoreError
from cardgolf.eventstore.store import Store

_ADDRESS = re.compile(r"://|^\s*postgres(ql)?:|(^|\s)(host|dbname|password)=")


def open_store(location: str | os.PathLike[str] | None = None, *, create: bool = True) -> Store:
    """Open, or create, a SQLite file, `":memory:"` or a `postgresql://` URL.

    With no location it is `CARDGOLF_DB`, else a file in the user's data folder.
    """
    where = os.fspath(location or os.environ.get("CARDGOLF_DB") or _default())
    if where.startswith(("postgresql://", "postgres://")):
        try:
            from cardgolf.eventstore.postgres import PostgresBackend
        except ImportError as error:
            raise StoreError(
                f"PostgreSQL needs Cardgolf's `postgres` extra, which is not installed ({error})."
            ) from error
        return Store(PostgresBackend(where, create))
    if _ADDRESS.search(where):  # not repeated, since it may hold a password
        raise StoreError("A store is a file's path or a postgresql:// URL, and this is neither.")
    from cardgolf.eventstore.sqlite import SqliteBackend

    return Store(SqliteBackend(where, create))


def _default() -> Path:
    from platformdirs import user_data_path

    return user_data_path("cardgolf", appauthor=False) / "cardgolf.db"
