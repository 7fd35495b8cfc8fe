"""Worker processes for bots, hints and reviews. A process can be killed, and a thread cannot."""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from cardgolf.engine import Refusal, say
from cardgolf.engine.loop.bot_runner import BotTurn
from cardgolf.frontends.protocol.jobs import Job

_EACH_BOT = 4  # jobs at once for one bot in one variant, so that it keeps no other waiting
_SPARE = 8  # processes beyond the usual number, for when slow bots hold those
_STALL_SECONDS = 0.5
_START_SECONDS = 1  # between two spares: starting one is slow work, which would call for more
_RETRY_SECONDS = 60  # before a turn on which a bot ran out of time is tried again

Worker = subprocess.Popen[bytes]


class WorkerPool:
    """Workers give way to the server, and work that is not urgent has ones that give way more."""

    def __init__(self, seconds_a_move: int) -> None:
        cores = min(os.cpu_count() or 1, 4)
        self._processes = {True: _Processes(cores, 3), False: _Processes(-(-cores // 2), 8)}
        self._queues: dict[tuple[object, ...], ThreadPoolExecutor] = {}
        self._failed: dict[bytes, tuple[float, Future[str]]] = {}
        self._seconds_a_move, self._lock = seconds_a_move, threading.Lock()

    def warm_up(self) -> None:
        self._processes[True].warm_up()

    def think(self, turn: BotTurn) -> Future[str]:
        """The executor for `host.bots`. Reloading a game whose bot hangs does not hang again."""
        started = time.monotonic()
        with self._lock:
            self._failed = {seed: it for seed, it in self._failed.items() if it[0] > started}
            if turn.seed in self._failed:
                return self._failed[turn.seed][1]

        def note(move: Future[str]) -> None:
            if not move.cancelled() and isinstance(move.exception(), _OutOfTime):
                with self._lock:
                    self._failed[turn.seed] = time.monotonic() + _RETRY_SECONDS, move

        move = self.run(Job(turn, turn.bot, turn.sight.variant, urgent=turn.with_people))
        move.add_done_callback(note)
        return move

    def run(self, job: Job[Any]) -> Future[Any]:
        outcome, key = Future[Any](), (job.urgent, job.bot, job.variant)
        with self._lock:
            if key not in self._queues:
                self._queues[key] = ThreadPoolExecutor(_EACH_BOT if job.urgent else 2)
        self._queues[key].submit(self._work, job, outcome)
        return outcome

    def close(self) -> None:
        """Kill the workers. Whatever is queued, or comes later, fails at once."""
        for processes in self._processes.values():
            processes.close()

    def _work(self, job: Job[Any], outcome: Future[Any]) -> None:
        if outcome.cancelled():
            return
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            try:
                result = self._processes[job.urgent].run(job, job.moves * self._seconds_a_move)
            except Exception as error:
                outcome.set_exception(error)
            else:
                outcome.set_result(result)


class _OutOfTime(Refusal):
    pass


class _Processes:
    def __init__(self, usual: int, niceness: int) -> None:
        self._usual, self._niceness, self._closed = usual, niceness, False
        self._all: set[Worker] = set()
        self._spawned_at = 0.0
        self._idle, self._lock = queue.Queue[Worker](), threading.Lock()

    def warm_up(self) -> None:
        self._idle.put(self._take())

    def run(self, job: Job[Any], seconds: int) -> Any:
        message, worker, started = pickle.dumps((job, seconds)), self._take(), time.monotonic()
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(message)
            worker.stdin.flush()
            outcome = pickle.load(worker.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self._end(worker)
            self._check_open()
            if time.monotonic() - started >= seconds:
                late = say("The bot {name} took more than {time} s.", name=job.bot, time=seconds)
                raise _OutOfTime("plugin_error", late) from error
            raise job.failure(f"It ended with status {worker.returncode}.") from error
        if self._idle.qsize() < self._usual and not self._closed:
            self._idle.put(worker)
        else:
            self._end(worker)
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._all:
                worker.kill()
        with suppress(queue.Empty):
            while True:
                self._end(self._idle.get_nowait())

    def _take(self) -> Worker:
        stalled = False
        while True:
            with self._lock:
                self._check_open()
                spare = stalled and time.monotonic() - self._spawned_at >= _START_SECONDS
                if self._idle.empty() and len(self._all) < self._usual + _SPARE * spare:
                    return self._spawn()
            try:
                worker = self._idle.get(timeout=_STALL_SECONDS)
            except queue.Empty:
                stalled = True
                continue
            if worker.poll() is None:
                return worker
            self._end(worker)

    def _spawn(self) -> Worker:
        command = [sys.executable, "-P", "-m", f"{__package__}.worker", str(self._niceness)]
        # One thread each for numpy's libraries, which would otherwise spin on every core.
        environment = {"OMP_NUM_THREADS": "1", **os.environ}
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        try:
            worker = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                process_group=0,  # out of the reach of a terminal's Ctrl-C, even while it starts
            )
        except OSError as error:
            raise Refusal("too_many", say("The server cannot start a bot."), str(error)) from error
        self._all.add(worker)
        self._spawned_at = time.monotonic()
        return worker

    def _end(self, worker: Worker) -> None:
        with suppress(OSError), worker:
            worker.kill()
        with self._lock:
            self._all.discard(worker)

    def _check_open(self) -> None:
        if self._closed:
            raise Refusal("store_error", say("The server is stopping."))
