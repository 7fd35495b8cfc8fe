"""Whether a server has room for more games."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from statistics import median

_PROBE_SECONDS = 0.1
_PROBES = 7
_LONGEST_WAIT = 0.05
_BUSIEST = 0.9  # of one core. Once requests queue, too many games have been let in already.
_MANY_GAMES = 50


class Load:
    def __init__(self) -> None:
        self._waits, self._busy = deque([0.0], _PROBES), deque([0.0], _PROBES)
        self._moves = deque[tuple[float, str]](maxlen=10 * _MANY_GAMES)
        self._open = 0

    @contextmanager
    def serving(self) -> Iterator[None]:
        """One request or stream."""
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1

    def count_move(self, game: str) -> None:
        self._moves.append((time.monotonic(), game))

    @property
    def is_full(self) -> bool:
        """A few programs that play flat out do not fill it: there must be many games to protect."""
        is_busy = median(self._waits) > _LONGEST_WAIT or median(self._busy) > _BUSIEST
        if not is_busy or self._open < _MANY_GAMES:
            return False
        since = time.monotonic() - 1
        return len({game for when, game in self._moves if when > since}) >= _MANY_GAMES

    async def watch(self, run: Callable[[Callable[[], object]], Awaitable[object]]) -> None:
        """A task that does nothing waits for its turn as requests do."""
        while True:
            start, spent = time.monotonic(), time.process_time()
            await asyncio.sleep(_PROBE_SECONDS)
            await run(int)
            took = time.monotonic() - start
            self._waits.append(took - _PROBE_SECONDS)
            self._busy.append((time.process_time() - spent) / took)
