"""The service as an ASGI app: the limits, the threads and the worker processes around it."""

import asyncio
import mimetypes
from collections.abc import Awaitable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Host
from cardgolf.eventstore import StoreError
from cardgolf.frontends.club import routing
from cardgolf.frontends.club.calls import Service
from cardgolf.frontends.club.forgetting import AnonymousStore
from cardgolf.frontends.club.routes import playing
from cardgolf.frontends.club.routing import ROUTES as ROUTES
from cardgolf.frontends.protocol import MAX_REQUEST
from cardgolf.frontends.protocol.jobs import Pending
from cardgolf.frontends.web.server.guard import Guard, encoded, query_of
from cardgolf.frontends.web.server.limits import ConcurrencyLimit, RateLimit
from cardgolf.frontends.web.server.policy import Policy
from cardgolf.frontends.web.server.pool import WorkerPool
from cardgolf.frontends.web.server.stream import first_of, send_stream, warn
from cardgolf.frontends.web.server.threads import RequestThreads

_TICK_SECONDS = 1
_PAGE = Path(__file__).parent.parent / "page"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Api:
    """Everything under `/api`."""

    def __init__(self, host: Host, policy: Policy) -> None:
        self.pool, self.closing = WorkerPool(policy.bot_time), asyncio.Event()
        host.store = AnonymousStore(host.store.backend)
        host.bots.executor = self.pool.think
        self.service = Service(
            host, self.pool.run, policy.patience, policy.bot_time, policy.address, policy.clock
        )
        self.rates = {
            "game": RateLimit(say("new games"), policy.rate),
            "request": RateLimit(say("requests"), 20 * policy.rate),
            "guess": RateLimit(say("wrong codes"), max(policy.rate // 10, 10)),
        }
        self.requests = ConcurrencyLimit(say("requests"), max(policy.rate, 50))
        self.streams = ConcurrencyLimit(say("streams"), max(2 * policy.rate, 50))
        self.threads = RequestThreads(4 * max(policy.rate, 50))  # more than one address can hold
        host.commits.defer = self.threads.defer

    def close(self) -> None:
        """End the streams and the bots' work. Requests under way are still answered."""
        self.closing.set()
        self.pool.close()

    async def run_clocks(self) -> None:
        """Each game gets a task of its own, so that a slow one holds up no other's clock."""
        clocks, busy = self.service.clocks, dict[str, asyncio.Task[None]]()

        async def run(id: str) -> None:
            try:
                step = await self.threads.run(partial(clocks.run, id))
                while isinstance(step, Pending):
                    await _done(step.future)
                    step = await self.threads.run(step.resume)
            except (Refusal, StoreError) as error:
                warn(error)
            finally:
                del busy[id]

        while True:
            await asyncio.sleep(_TICK_SECONDS)
            with suppress(StoreError):  # each request says so already
                for id in set(await self.threads.run(clocks.due)) - busy.keys():
                    busy[id] = asyncio.create_task(run(id))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method, path = scope["method"], scope["path"].removeprefix("/api")
        address = scope["client"][0] if scope["client"] else ""
        route, _ = routing.find_route(method, path)
        limit = self.streams if route and route.answer is playing.stream else self.requests
        with suppress(ClientDisconnect), ExitStack() as until_sent:
            try:
                until_sent.enter_context(limit.holding(address))
                if route and route.cost in self.rates:
                    self.rates[route.cost].spend(address)
            except Refusal as refusal:
                response = routing.refused(refusal, routing.reader(query_of(scope)))
            else:
                given = query_of(scope), scope["header"], await _body(receive), scope["cookie"]
                response = await self._respond(routing.Request(method, path, *given), receive)
                scope["cookie"] = response.cookie or scope["cookie"]
                if route and route.cost == "guess" and response.status == 200:
                    self.rates["guess"].refund(address)
            if isinstance(response.content, playing.Stream) and method == "GET":
                gone = partial(_disconnection, receive)
                await send_stream(response.content, send, self.threads, gone, self.closing.wait)
            else:
                await encoded(response)(scope, receive, send)

    async def _respond(self, asked: routing.Request, receive: Receive) -> routing.Response:
        response = await self.threads.run(partial(routing.respond, self.service, asked), new=True)
        while isinstance(response, Pending):
            if not response.future.done():
                await _ready(response, receive)
            response = await self.threads.run(response.resume)
        return response


def create_app(api: Api, policy: Policy) -> ASGIApp:
    for suffix, media_type in _TYPES.items():  # Windows may say text/plain, which will not load
        mimetypes.add_type(media_type, suffix)
    page = Starlette(
        routes=[Mount("/", StaticFiles(directory=_PAGE, html=True, check_dir=False))],
        exception_handlers={HTTPException: lambda it, _: encoded(routing.no_route(it.method))},
    )

    def either(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        return (api if scope["path"].startswith("/api/") else page)(scope, receive, send)

    app: ASGIApp = either
    if policy.origins:
        app = CORSMiddleware(
            app,
            allow_origins=policy.origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "Cardgolf-Cookie", "Idempotency-Key", "Last-Event-ID"],
            allow_credentials=True,
        )
    return Guard(app, policy)


async def _body(receive: Receive) -> bytes:
    """The whole of it, or enough to be refused."""
    body, more = b"", True
    while more and len(body) <= MAX_REQUEST:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body, more = body + message.get("body", b""), message.get("more_body", False)
    return body


async def _ready(pending: Pending[routing.Response], receive: Receive) -> None:
    """If the caller goes, no more bots are asked to move on their behalf."""

    async def raise_if_gone() -> None:
        await _disconnection(receive)
        pending.future.cancel()
        raise ClientDisconnect

    await first_of(_done(pending.future), raise_if_gone())


async def _done(future: Future[Any]) -> None:
    """It holds no thread, and leaves any failure for the service to find."""
    done, loop = asyncio.Event(), asyncio.get_running_loop()

    def wake(_: object) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(done.set)

    future.add_done_callback(wake)
    await done.wait()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
