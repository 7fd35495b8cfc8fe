"""Whether a server has room for more games, by how long work waits for its turn."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from statistics import median

_PROBE_SECONDS = 0.1
_PROBES = 7
_LONGEST_WAIT = 0.02
_FEW_MOVES = 20


class Load:
    def __init__(self) -> None:
        self._waits = deque([0.0], _PROBES)
        self._moves = deque([0.0], _FEW_MOVES)

    def count_move(self) -> None:
        self._moves.append(time.monotonic())

    @property
    def is_full(self) -> bool:
        """A burst of new games alone does not fill it: there must be running ones to protect."""
        in_play = self._moves[0] > time.monotonic() - 1
        return in_play and median(self._waits) > _LONGEST_WAIT

    async def watch(self, run: Callable[[Callable[[], object]], Awaitable[object]]) -> None:
        """A task that does nothing waits as requests do, and no slow hook or disk can delay it."""
        while True:
            due = time.monotonic() + _PROBE_SECONDS
            await asyncio.sleep(_PROBE_SECONDS)
            await run(int)
            self._waits.append(time.monotonic() - due)
