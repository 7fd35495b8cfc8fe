"""What a store needs of a database. Only this package uses it: others use `Store`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from cardgolf.eventstore.chain import Row
from cardgolf.eventstore.errors import StoreError

FORMAT = 1
"""The version of the tables' layout, kept in the table `eventstore`."""

ProjectionRow = tuple[str, str, str, int, str]


class Backend(ABC):
    name: str
    last_inserted: Row | None = None
    """Left None by a database in which a failover can take back what this process has written."""

    @abstractmethod
    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run one statement, with `?` for parameters, inside this thread's transaction if any."""

    @abstractmethod
    def insert(self, rows: Sequence[Row]) -> int:
        """Commit all these events and return the last one's position, or raise `Conflict`."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[object]:
        """A turn at writing projections: it commits, or rolls back on any exception."""

    @abstractmethod
    def put_rows(self, rows: Sequence[ProjectionRow]) -> None: ...

    @abstractmethod
    def wait_for_appends(self) -> None:
        """Pause until another process may have appended, and for a second at most."""

    @abstractmethod
    def close(self) -> None: ...

    def check(self) -> None: ...  # noqa: B027  (PostgreSQL has tools of its own for this)

    def position(self) -> int:
        return int(self.query("SELECT max(position) FROM events")[0][0] or 0)

    def damaged(self, sign: str) -> StoreError:
        return StoreError(f"The store {self.name} is damaged ({sign}); restore it from a backup.")

    def _check_format(self, engine: str, has_format_column: bool) -> None:
        found = has_format_column and self.query("SELECT max(format) FROM eventstore")[0][0]
        if type(found) is not int:
            raise StoreError(f"{self.name} is a {engine} database, but not a Cardgolf store.")
        if found > FORMAT:
            raise StoreError(
                f"The store {self.name} has format {found}, from a newer Cardgolf than this one"
                f" (format {FORMAT}); upgrade to open it."
            )
