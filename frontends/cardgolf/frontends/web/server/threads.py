"""The threads that do what the event loop must not wait for: the store and the rules."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
_STALL_SECONDS = 0.03


class RequestThreads:
    """Work queues for one thread, since many would spend their time fighting for the GIL.

    When something slow holds that thread, whatever is behind it gets a thread of its own.
    """

    def __init__(self, most: int) -> None:
        self._queue, self._spares = ThreadPoolExecutor(1), ThreadPoolExecutor(most)
        self._busy_since: float | None = None

    async def run(self, work: Callable[[], T]) -> T:
        if self._stalled():
            return await self._aside(work)
        queued = self._queue.submit(self._timed, work)
        outcome = asyncio.wrap_future(queued)
        try:
            while not outcome.done():
                await asyncio.wait([outcome], timeout=_STALL_SECONDS)
                if self._stalled():
                    return await (self._aside(work) if queued.cancel() else outcome)
            return outcome.result()
        finally:
            outcome.cancel()

    def _aside(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._spares.submit(work))

    def _stalled(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since >= _STALL_SECONDS

    def _timed(self, work: Callable[[], T]) -> T:
        self._busy_since = time.monotonic()
        try:
            return work()
        finally:
            self._busy_since = None
