"""What a store needs of a database. Only this package uses it: others use `Store`."""

import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar

from cardgolf.eventstore.chain import Row
from cardgolf.eventstore.errors import Damaged, StoreError

FORMAT = 1
"""The version of the tables' layout, kept in the table `eventstore`."""

GROWN = "SELECT 1 FROM events WHERE stream = ? AND version > ? LIMIT 1"

ProjectionRow = tuple[str, str, str, int, str]
StreamAt = tuple[str, int]
"""A stream's name, and a version of it."""


class Backend(ABC):
    dialect: ClassVar[str]

    def __init__(self, location: str, name: str) -> None:
        self.location, self.name = location, name
        """The first opens the store again, and may hold a password. The second is fit to show."""
        self.folding: dict[str, threading.RLock] = defaultdict(threading.RLock)
        """By projection: held by the thread that is catching it up."""

    @abstractmethod
    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run one statement, with `?` for parameters, inside this thread's transaction if any.

        A read never waits for a writer.
        """

    @abstractmethod
    def insert(self, rows: Sequence[Row], unchanged: Sequence[StreamAt] = ()) -> int:
        """Commit all these events and return the last one's position, or raise `Conflict`.

        It is a conflict too if, within that transaction, a stream in `unchanged` has grown.
        """

    @abstractmethod
    def transaction(self, wait: bool = True) -> AbstractContextManager[object]:
        """A turn at writing projections: it commits, or rolls back on any exception.

        Without `wait`, it fails at once if someone else has the turn.
        """

    @abstractmethod
    def put_rows(self, rows: Sequence[ProjectionRow]) -> None: ...

    @abstractmethod
    def create_views(self, views: Mapping[str, str]) -> None:
        """Make or replace each view, unless its name is taken by a table or rights are lacking."""

    @abstractmethod
    def wait_for_appends(self) -> None:
        """Pause until another process may have appended, and for a second at most."""

    @abstractmethod
    def close(self) -> None: ...

    def check(self) -> None: ...  # noqa: B027  (PostgreSQL has tools of its own for this)

    def position(self) -> int:
        return int(self.query("SELECT max(position) FROM events")[0][0] or 0)

    def damaged(self, sign: str) -> Damaged:
        return Damaged(f"The store {self.name} is damaged ({sign}); restore it from a backup.")

    def _check_format(self, has_format_column: bool) -> None:
        found = has_format_column and self.query("SELECT max(format) FROM eventstore")[0][0]
        if type(found) is not int:
            raise StoreError(f"{self.name} is a {self.dialect} database, but not a Cardgolf store.")
        if found > FORMAT:
            raise StoreError(
                f"The store {self.name} has format {found}, from a newer Cardgolf than this one"
                f" (format {FORMAT}); upgrade to open it."
            )
