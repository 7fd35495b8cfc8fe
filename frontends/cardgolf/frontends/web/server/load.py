"""Whether a server has room for more games."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from statistics import median

_PROBE_SECONDS = 0.1
_PROBES = 7
_LONGEST_WAIT = 0.05
_BUSIEST = 0.9  # of one core. Once requests queue, too many games have been let in already.
_FEW_MOVES = 20


class Load:
    def __init__(self) -> None:
        self._waits, self._busy = deque([0.0], _PROBES), deque([0.0], _PROBES)
        self._moves = deque([0.0], _FEW_MOVES)

    def count_move(self) -> None:
        self._moves.append(time.monotonic())

    @property
    def is_full(self) -> bool:
        """A burst of new games alone does not fill it: there must be running ones to protect."""
        in_play = self._moves[0] > time.monotonic() - 1
        return in_play and (median(self._waits) > _LONGEST_WAIT or median(self._busy) > _BUSIEST)

    async def watch(self, run: Callable[[Callable[[], object]], Awaitable[object]]) -> None:
        """A task that does nothing waits for its turn as requests do."""
        while True:
            start, spent = time.monotonic(), time.process_time()
            await asyncio.sleep(_PROBE_SECONDS)
            await run(int)
            took = time.monotonic() - start
            self._waits.append(took - _PROBE_SECONDS)
            self._busy.append((time.process_time() - spent) / took)
