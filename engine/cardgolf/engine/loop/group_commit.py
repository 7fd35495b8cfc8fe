"""Changes to many games in one transaction, so that they wait for the disk only once."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from cardgolf.engine.loop.event_loop import EventLoop, Uncommitted
from cardgolf.eventstore import StoreError

_Group = list[tuple[Uncommitted, Future[None]]]


class GroupCommit:
    def __init__(self, loop: EventLoop) -> None:
        self.defer: Callable[[Callable[[], None]], None] = lambda commit: commit()
        """A server puts each commit off until it has decided the moves that are waiting."""
        self._loop, self._lock = loop, threading.Lock()
        self._group: _Group = []

    def add(self, change: Uncommitted) -> Future[None]:
        """The future is done once the change is durable, or has failed as it would have alone."""
        outcome = Future[None]()
        outcome.set_running_or_notify_cancel()  # so that no asker can cancel it
        with self._lock:
            self._group.append((change, outcome))
            is_first = len(self._group) == 1
        if is_first:
            self.defer(self._commit_group)
        return outcome

    def _commit_group(self) -> None:
        with self._lock:
            group, self._group = self._group, []
        self._commit(group)

    def _commit(self, group: _Group) -> None:
        try:
            self._loop.commit([change for change, _ in group])
        except Exception as error:
            if len(group) > 1 and not isinstance(error, StoreError):
                for each in group:  # nothing was stored, and most likely only one is at fault
                    self._commit([each])
            else:
                for _, outcome in group:
                    outcome.set_exception(error)
        else:
            for _, outcome in group:
                outcome.set_result(None)
