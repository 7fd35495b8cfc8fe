"""The service on one device: an adapter, like the server, but with no input or output of its own.

Each call returns an `Outbox`. The shell stores its rows first, and only then passes on its
replies, so nothing is shown that is not stored.
"""

import json
import logging
import pickle
from collections.abc import Callable, Coroutine, Mapping
from concurrent.futures import Future
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from attrs import Factory, define

from cardgolf.engine import Refusal
from cardgolf.engine.games import Host
from cardgolf.eventstore import StoreError, open_store
from cardgolf.frontends.club import routing
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.club.stream import Stream
from cardgolf.frontends.protocol.jobs import Job
from cardgolf.frontends.protocol.waiting import advance
from cardgolf.frontends.web.app import saved

_BOT_SECONDS = 30  # for a move: three times the server's, since a phone is slower

_Responding = Coroutine[Future[Any], None, routing.Response]


class Reply(NamedTuple):
    """A request's reply, or a further piece of it."""

    request: int
    status: int
    text: str
    last: bool


class Thought(NamedTuple):
    """A job for `thinking.think`, whose answer goes to `Device.thought`."""

    id: int
    job: bytes
    urgent: bool
    seconds: int


class Timer(NamedTuple):
    id: int
    seconds: float


class Outbox(NamedTuple):
    position: int
    """Of the store's newest event."""
    rows: str
    """The new events as a JSON list, or "" if there are none."""
    replies: list[Reply]
    thoughts: list[Thought]
    timers: list[Timer]


@define
class _Queued:
    replies: list[Reply] = Factory(list)
    thoughts: list[Thought] = Factory(list)
    timers: list[Timer] = Factory(list)


class Device:
    def __init__(self, path: str, image: bytes, rows: list[str]) -> None:
        """Make the store at `path` from an image, which may be empty, and the `rows` after it."""
        Path(path).write_bytes(image)
        self._store = store = open_store(path)
        if events := [tuple(row) for batch in rows for row in json.loads(batch)]:
            store.backend.insert(events)
        self._position, self._cookie = store.position(), saved.cookie_in(store)
        host = Host(
            store,
            think=lambda turn: self._run(Job(turn, turn.bot, turn.sight.variant)),
            schedule=self._schedule,
        )
        self._service = Service(host, self._run, bot_time=_BOT_SECONDS)
        self._ids, self._queued = count(), _Queued()
        self._waiting: dict[int, tuple[Future[Any], _Responding]] = {}
        self._streams: dict[int, Stream] = {}
        self._jobs: dict[int, tuple[Job[Any], Future[Any]]] = {}
        self._timers: dict[int, Callable[[], object]] = {}

    def request(
        self, id: int, method: str, url: str, headers: Mapping[str, str], body: str
    ) -> Outbox:
        """`url` is what follows `/api`."""
        address = urlsplit(url)
        query = dict(parse_qsl(address.query))
        asked = routing.Request(method, address.path, query, headers, body.encode(), self._cookie)
        self._go_on(id, routing.respond(self._service, asked))
        return self._settle()

    def hang_up(self, id: int) -> Outbox:
        self._waiting.pop(id, None)
        self._streams.pop(id, None)
        return self._settle()

    def thought(self, id: int, answer: bytes, failure: str) -> Outbox:
        """With a `failure`, the worker gave no answer."""
        job, outcome = self._jobs.pop(id)
        result = job.failure(failure) if failure else pickle.loads(answer)
        if not outcome.cancelled():
            (outcome.set_exception if isinstance(result, Refusal) else outcome.set_result)(result)
        return self._settle()

    def wake(self, id: int) -> Outbox:
        self._timers.pop(id)()
        return self._settle()

    def image(self) -> tuple[bytes, int]:
        """The store as a file, and the position of the newest event in it."""
        return saved.image_of(self._store), self._position

    def _run(self, job: Job[Any]) -> Future[Any]:
        id, outcome = next(self._ids), Future[Any]()
        self._jobs[id] = job, outcome
        seconds = job.moves * _BOT_SECONDS
        self._queued.thoughts.append(Thought(id, pickle.dumps(job), job.urgent, seconds))
        return outcome

    def _schedule(self, seconds: float, then: Callable[[], object]) -> None:
        self._timers[id := next(self._ids)] = then
        self._queued.timers.append(Timer(id, seconds))

    def _go_on(self, id: int, work: _Responding) -> None:
        if isinstance(response := advance(work), Future):
            self._waiting[id] = response, work
        elif isinstance(content := response.content, Stream):
            self._streams[id] = content
            self._queued.replies.append(Reply(id, 200, "", False))
        else:
            text = content.content.decode() if content else "null"
            self._queued.replies.append(Reply(id, response.status, text, True))

    def _settle(self) -> Outbox:
        """Go on with whatever the last call has made possible."""
        while ready := [id for id, (future, _) in self._waiting.items() if future.done()]:
            for id in ready:
                self._go_on(id, self._waiting.pop(id)[1])
        for id, stream in list(self._streams.items()):
            try:
                text = stream.read_on()
                while stream.is_behind:
                    text += stream.read_on()
                last = stream.has_ended
            except (Refusal, StoreError) as error:  # the page connects again, and is told then
                logging.getLogger(__name__).warning("%s", error)
                text, last = b"", True
            if text or last:
                self._queued.replies.append(Reply(id, 200, text.decode(), last))
            if last:
                del self._streams[id]
        events, queued = list(self._store.read_all(self._position)), self._queued
        self._position, self._queued = events[-1].position if events else self._position, _Queued()
        rows = json.dumps([event[:5] for event in events]) if events else ""
        return Outbox(self._position, rows, queued.replies, queued.thoughts, queued.timers)
