"""Where a server's bots, hints and reviews are worked out, so that no bot keeps another waiting."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from cardgolf.engine import Refusal, say
from cardgolf.engine.loop.bot_runner import BotTurn
from cardgolf.engine.workers import Died, OutOfTime, Workers
from cardgolf.frontends.protocol.jobs import Job

_EACH_BOT = 4  # jobs at once for one bot in one variant
_SPARES = 8
_RETRY_SECONDS = 60  # before a turn on which a bot ran out of time is tried again


class Thinkers:
    """Workers give way to the server, and work that is not urgent has ones that give way more."""

    def __init__(self, seconds_a_move: int, cores: int) -> None:
        self._urgent = Workers(cores, _SPARES, niceness=3)
        self._patient = Workers(-(-cores // 2), _SPARES, niceness=8)
        self._queues: dict[tuple[object, ...], ThreadPoolExecutor] = {}
        self._failed: dict[object, tuple[float, Future[str]]] = {}
        self._seconds_a_move, self._lock = seconds_a_move, threading.Lock()

    def warm_up(self) -> None:
        self._urgent.submit(int)

    def think(self, turn: BotTurn) -> Future[str]:
        """For a `Host`'s bots. Reloading a game whose bot hangs does not hang again."""
        started, key = time.monotonic(), (turn.game, turn.bot, turn.seed)
        with self._lock:
            self._failed = {old: it for old, it in self._failed.items() if it[0] > started}
            if key in self._failed:
                return self._failed[key][1]

        def note(move: Future[str]) -> None:
            failure = None if move.cancelled() else move.exception()
            if failure and isinstance(failure.__cause__, OutOfTime):
                with self._lock:
                    self._failed[key] = time.monotonic() + _RETRY_SECONDS, move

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
        for workers in self._urgent, self._patient:
            workers.shutdown(wait=False)

    def _work(self, job: Job[Any], outcome: Future[Any]) -> None:
        def settle(how: Callable[[Any], None], what: object) -> None:
            with suppress(InvalidStateError):  # it was cancelled meanwhile
                how(what)

        if outcome.cancelled():
            return
        told: tuple[Callable[[Any], None], object]
        try:
            told = outcome.set_result, self._result(job)
        except Exception as error:
            told = outcome.set_exception, error
        # Whoever waits for it then makes the move, whose hooks must not hold up this bot's queue.
        threading.Thread(target=settle, args=told, daemon=True).start()

    def _result(self, job: Job[Any]) -> Any:
        workers = self._urgent if job.urgent else self._patient
        try:
            return workers.run(job, seconds := job.moves * self._seconds_a_move)
        except OutOfTime as error:
            late = say("The bot {name} took more than {time} s.", name=job.bot, time=seconds)
            raise Refusal("plugin_error", late) from error
        except Died as error:
            if workers.is_shut_down:
                raise Refusal("store_error", say("The server is stopping.")) from error
            raise job.failure(str(error)) from error
        except OSError as error:
            raise Refusal("too_many", say("The server cannot start a bot."), str(error)) from error
