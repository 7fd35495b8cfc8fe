"""Reviews, worked out in the background. Any server can work one out again, so none is stored."""

import threading
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor

from attrs import define, field

from cardgolf.engine import Refusal
from cardgolf.engine.games import Host
from cardgolf.frontends.analysis.review import Review, review
from cardgolf.frontends.web.server.thinking import stopping

_KEPT, _QUEUED = 32, 16


@define
class Job:
    outcome: Future[Review] = field(init=False)
    done: int = 0
    total: int = 0


class Reviews:
    def __init__(self, host: Host) -> None:
        self._host, self._closed = host, False
        self._jobs: OrderedDict[str, Job] = OrderedDict()
        self._workers, self._lock = ThreadPoolExecutor(2), threading.Lock()

    def job(self, game: str) -> Job:
        """A finished game's review, begun if need be. A failure is raised once, then forgotten."""
        with self._lock:
            job = self._jobs.get(game) or self._begin(game)
            self._jobs.move_to_end(game)
            if job.outcome.done() and (error := job.outcome.exception()):
                del self._jobs[game]
                raise error
            return job

    def close(self) -> None:
        self._closed = True

    def _begin(self, game: str) -> Job:
        ready = [id for id, job in self._jobs.items() if job.outcome.done()]
        if len(self._jobs) - len(ready) >= _QUEUED:
            raise Refusal("too_many", "Many games are being reviewed. Try again in a minute.")
        if len(self._jobs) >= _KEPT:
            del self._jobs[ready[0]]
        job = self._jobs[game] = Job()

        def progress(done: int, total: int) -> None:
            if self._closed:
                raise stopping()
            job.done, job.total = done, total

        host = self._host
        job.outcome = self._workers.submit(
            lambda: review(list(host.store.read(game)), host.plugins, progress)
        )
        return job
