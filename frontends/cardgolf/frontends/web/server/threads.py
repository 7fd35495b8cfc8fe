"""The threads that do what may be slow, which is the store and the rules."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
_SLOW_SECONDS = 0.025
"""Much less, and a collection of garbage would pass for a slow task. Threads that are set side by
side for no reason slow one another, until every task passes for one."""
_NEW_IN_A_TURN = 16
"""Work on too many requests at once falls out of every cache, and a backlog then never clears."""
_SPREAD, _MOST_SPREAD = 4, 32
"""For each task that is still slow, how many more get a thread at once when another is slow."""

_Task = Callable[[], None]


class RequestThreads:
    """asyncio's loop and one thread take turns, since side by side they would fight for the GIL.

    The loop stands still while that thread does the work that is waiting. A task that takes more
    than a moment keeps its thread, and the other tasks go on without it.
    """

    def __init__(self, most: int) -> None:
        self._pool = ThreadPoolExecutor(most, "requests")
        self._waiting, self._new = deque[_Task](), deque[_Task]()
        self._done = deque[_Task]()
        """What the loop has to do about finished work."""
        self._turn_is_due = False
        self._working: threading.Lock | None = None
        """Held by the thread whose turn it is, until it runs out of work."""
        self._began = 0.0
        """When that thread took its task."""
        self._left_behind: list[threading.Lock] = []

    def run(self, work: Callable[[], T], new: bool = False) -> asyncio.Future[T]:
        """Work that begins a `new` request gives way to the work of those already begun."""
        self._loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = self._loop.create_future()
        (self._new if new else self._waiting).append(partial(self._do, work, outcome))
        self._ask_for_turn()
        return outcome

    def defer(self, work: _Task) -> None:
        """For a task to call: do `work` after all that is waiting, and in this turn if it can."""
        self._waiting.append(work)
        self._wake_loop()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _ask_for_turn(self) -> None:
        if (self._waiting or self._new) and not self._turn_is_due:
            self._turn_is_due = True
            self._loop.call_soon(self._take_turn)

    def _take_turn(self) -> None:
        self._turn_is_due = False
        for _ in range(min(len(self._new), _NEW_IN_A_TURN)):
            self._waiting.append(self._new.popleft())
        working = self._working = threading.Lock()
        working.acquire()
        self._began = time.monotonic()
        self._pool.submit(self._work, working)
        while not working.acquire(timeout=max(self._began + _SLOW_SECONDS - time.monotonic(), 0)):
            if time.monotonic() - self._began >= _SLOW_SECONDS:
                self._leave_behind(working)
                break
        self._working = None
        self._go_on()

    def _wake_loop(self) -> None:
        if not self._working:  # or it is sure to look when the turn ends
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._go_on)

    def _go_on(self) -> None:
        while self._done:
            self._done.popleft()()
        self._ask_for_turn()

    def _leave_behind(self, working: threading.Lock) -> None:
        """Where many tasks are slow, to wait a turn for each would hold up all the others."""
        still_slow = [lock for lock in self._left_behind if lock.locked()]
        self._working, self._left_behind = None, [*still_slow, working]
        for _ in range(min(_SPREAD * len(still_slow), _MOST_SPREAD)):
            if task := self._next():
                self._pool.submit(task)

    def _work(self, working: threading.Lock) -> None:
        try:
            while self._working is working and (task := self._next()):
                self._began = time.monotonic()
                task()
        finally:
            working.release()

    def _next(self) -> _Task | None:
        try:
            return self._waiting.popleft()
        except IndexError:
            return None

    def _do(self, work: Callable[[], Any], outcome: asyncio.Future[Any]) -> None:
        try:
            ending = outcome.set_result, None if outcome.cancelled() else work()
        except BaseException as error:
            ending = outcome.set_exception, error
        self._done.append(partial(_settle, outcome, *ending))
        self._wake_loop()


def _settle(outcome: asyncio.Future[Any], setter: Callable[[Any], None], value: object) -> None:
    if not outcome.cancelled():
        setter(value)
