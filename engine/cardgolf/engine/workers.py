"""Worker processes, for bots, the arena and the audit. One can be killed, and a thread cannot.

Pebble's pool and the standard one each have a fixed size, and one channel that all the workers
share. Here each worker has its own, and there are spares for when slow jobs hold the others.
"""

import faulthandler
import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

_STALL_SECONDS = 0.5  # that a job waits for a worker, before it calls for a spare
_START_SECONDS = 1  # between two spares: starting one is slow work, which would call for more
_GRACE_SECONDS = 10  # for a new worker to start, and to load its job
_SPAWN = multiprocessing.get_context("spawn")  # a process with a SQLite file open cannot fork


class Died(Exception):
    """The worker ended in the middle of a job, or the pool has been shut down."""


class OutOfTime(Died):
    pass


class _Worker(NamedTuple):
    process: BaseProcess
    line: Connection


class Workers(Executor):
    """Processes are started as they are needed. A job and its outcome must survive pickling."""

    def __init__(self, count: int, spares: int = 0, niceness: int = 0) -> None:
        self._count, self._spares, self._niceness = count, spares, niceness
        self._all: set[_Worker] = set()
        self._idle, self._lock = queue.Queue[_Worker](), threading.Lock()
        self._threads = ThreadPoolExecutor(count + spares, "workers")
        self._started_at, self.is_shut_down = 0.0, False

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self._threads.submit(self.run, partial(fn, *args, **kwargs))

    def run(self, job: Callable[[], T], seconds: float | None = None) -> T:
        """Wait for what the job returns or raises. After `seconds`, its worker is ended."""
        worker, started = self._take(), time.monotonic()
        try:
            worker.line.send((job, seconds))
            if not worker.line.poll(seconds and seconds + _GRACE_SECONDS):
                raise TimeoutError  # its own watchdog is stuck, as on a log that nobody reads
            result, error = worker.line.recv()
        except BaseException as broken:
            self._end(worker)
            if not isinstance(broken, EOFError | OSError):
                raise
            is_late = seconds is not None and time.monotonic() - started >= seconds
            ending = f"It ended with status {worker.process.exitcode}."
            raise (OutOfTime if is_late else Died)(ending) from broken
        if self._idle.qsize() < self._count:
            self._idle.put(worker)
        else:
            self._end(worker)
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Kill the workers. Whatever is queued, or comes later, fails at once."""
        with self._lock:
            self.is_shut_down = True
            for worker in self._all:
                worker.process.kill()
        self._threads.shutdown(wait, cancel_futures=cancel_futures)
        with suppress(queue.Empty):
            while True:
                self._end(self._idle.get_nowait())

    def _take(self) -> _Worker:
        stalled = False
        while True:
            with self._lock:
                if self.is_shut_down:
                    raise Died("The workers have been shut down.")
                spare = stalled and time.monotonic() - self._started_at >= _START_SECONDS
                most = self._count + (self._spares if spare else 0)
                if self._idle.empty() and len(self._all) < most:
                    return self._start()
            try:
                worker = self._idle.get(timeout=_STALL_SECONDS)
            except queue.Empty:
                stalled = True
                continue
            if worker.process.is_alive():
                return worker
            self._end(worker)

    def _start(self) -> _Worker:
        ours, theirs = _SPAWN.Pipe()
        with theirs, ExitStack() as afterwards:
            if sys.platform != "win32":  # the worker inherits this thread's deafness to Ctrl-C
                resource_tracker.ensure_running()  # which would undo that
                usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
                afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
            process = _SPAWN.Process(target=_work, args=(theirs, self._niceness), daemon=True)
            process.start()
        self._all.add(worker := _Worker(process, ours))
        self._started_at = time.monotonic()
        return worker

    def _end(self, worker: _Worker) -> None:
        worker.process.kill()
        worker.process.join()
        worker.line.close()
        with self._lock:
            self._all.discard(worker)


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def end_with_parent() -> None:
    """However that ends. For a process that `multiprocessing` has started."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _work(line: Connection, niceness: int) -> None:
    end_with_parent()
    multiprocessing.current_process().daemon = False  # or a bot could start no process
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # or numpy's libraries would spin on every core
    os.dup2(2, 1)  # a plugin's `print` must not get into a report
    if sys.platform != "win32":
        os.nice(niceness)
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, seconds = line.recv()
            if seconds:  # this watchdog needs no GIL, and shows where the job hung
                faulthandler.dump_traceback_later(seconds, exit=True)
            try:
                outcome: tuple[object, Exception | None] = job(), None
            except Exception as error:
                outcome = None, error
            faulthandler.cancel_dump_traceback_later()
            line.send(outcome)
