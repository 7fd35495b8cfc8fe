"""The threads that do what the event loop must not wait for: the store and the rules."""

import asyncio
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")
_STALL_SECONDS = 0.1  # less, and a busy moment sets off threads that only slow each other

_Task = tuple[Callable[[], Any], asyncio.Future[Any]]


class RequestThreads:
    """Work queues for one thread, since many would spend their time fighting for the GIL.

    When something slow holds that thread, whatever is behind it gets a thread of its own.
    """

    def __init__(self, most: int) -> None:
        self._queue, self._spares = queue.SimpleQueue[_Task | None](), ThreadPoolExecutor(most)
        self._busy_since: float | None = None
        self._watching = False
        threading.Thread(target=self._work, name="requests", daemon=True).start()

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.put((work, outcome))
        if not self._watching:
            self._watch()
        return outcome

    def close(self) -> None:
        self._queue.put(None)

    def _watch(self) -> None:
        if (since := self._busy_since) and time.monotonic() - since >= _STALL_SECONDS:
            with suppress(queue.Empty):
                while task := self._queue.get_nowait():
                    self._spares.submit(_do, *task)
        self._watching = not self._queue.empty()
        if self._watching:
            asyncio.get_running_loop().call_later(_STALL_SECONDS, self._watch)

    def _work(self) -> None:
        while task := self._queue.get():
            self._busy_since = time.monotonic()
            _do(*task)
            self._busy_since = None


def _do(work: Callable[[], Any], outcome: asyncio.Future[Any]) -> None:
    def settle(setter: Callable[[Any], None], value: object) -> None:
        if not outcome.cancelled():
            setter(value)

    try:
        ending = outcome.set_result, None if outcome.cancelled() else work()
    except BaseException as error:
        ending = outcome.set_exception, error
    with suppress(RuntimeError):  # the server has stopped
        outcome.get_loop().call_soon_threadsafe(settle, *ending)
