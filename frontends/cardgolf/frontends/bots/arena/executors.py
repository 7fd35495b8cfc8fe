"""Where the games are played: here, on several cores, or on a Dask cluster."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from attrs import frozen

from cardgolf.engine import Refusal

T = TypeVar("T")

BATCH_SECONDS = 0.1
CONNECT_SECONDS = 5
_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[0-9a-f:]+\]):(?P<port>[0-9]{1,5})/?")


@frozen
class Venue:
    """Where games are played, and how many at once."""

    executor: Executor
    count: int


class InOrder(Generic[T]):
    """`work` on batches of `range(total)`. The clock sizes the batches, and nothing else."""

    def __init__(self, venue: Venue, work: Callable[[range], list[T]], total: int) -> None:
        self._venue, self._work, self._total = venue, work, total
        self._batches, self._ready = deque[Future[list[T]]](), deque[T]()

    def __iter__(self) -> Iterator[T]:
        count, total, started, sent = self._venue.count, self._total, time.perf_counter(), 0
        for done in range(total):
            while not self._ready and sent < total and len(self._batches) < 4 * count - 3:
                pace = done / count / (time.perf_counter() - started + 1e-3)
                size = max(1, int(min(pace * BATCH_SECONDS, (total - sent) / count / 4)))
                batch = range(sent, sent := sent + size)
                self._batches.append(self._venue.executor.submit(self._work, batch))
            if not self._ready:
                self._ready += self._batches.popleft().result()
            yield self._ready.popleft()

    def finished(self) -> list[T]:
        """What is done, and has not had its turn."""
        done = (it for it in self._batches if it.done() and not (it.cancelled() or it.exception()))
        return [*self._ready, *(result for batch in done for result in batch.result())]


class _InThisProcess(Executor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def on_cores(jobs: int | None = None) -> Iterator[Venue]:
    """`jobs` processes, by default one for each core. One job runs in this process."""
    if jobs != 1:
        from cardgolf.engine import workers  # it is slow to import

        if (jobs := jobs or workers.cores()) > 1:
            try:
                with workers.Workers(jobs) as processes:
                    yield Venue(processes, jobs)
            except workers.Died as error:
                raise Refusal("plugin_error", "A process died while it was playing.") from error
            return
    yield Venue(_InThisProcess(), 1)


@contextmanager
def on_cluster(address: str) -> Iterator[Venue]:
    """The workers of a Dask scheduler. Each needs the same plugins as this machine."""
    if not (found := _ADDRESS.fullmatch(address)) or int(found["port"]) > 65535:
        raise Refusal("bad_request", f"A scheduler's address is tcp://HOST:PORT, not {address!r}.")
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        needs = "A cluster needs Dask: install Cardgolf with its extra `cluster`."
        raise Refusal("bad_request", needs) from error
    _check_scheduler(address)
    client: Any = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    with client:
        count = sum(client.nthreads().values())
        if not count:
            raise Refusal("bad_request", f"The Dask scheduler at {address!r} has no workers.")
        try:
            yield Venue(client.get_executor(pure=False), count)
        except (KilledWorker, CancelledError) as error:
            raise Refusal("plugin_error", f"The cluster at {address!r} lost the work.") from error


def _check_scheduler(address: str) -> None:
    """Dask's client would wait for ever on a port that is open and silent."""
    import asyncio

    from distributed import Security
    from distributed.comm.core import connect

    async def greet() -> None:
        settings = Security().get_connection_args("client")  # type: ignore[no-untyped-call]
        comm = await connect(address, **settings)  # type: ignore[no-untyped-call]
        await comm.close()

    try:
        asyncio.run(asyncio.wait_for(greet(), CONNECT_SECONDS))
    except Exception as error:  # whatever else listens there may answer anything
        cause = "" if isinstance(error, TimeoutError) else f"({error})"
        raise Refusal("bad_request", f"No Dask scheduler answers at {address}.", cause) from error
