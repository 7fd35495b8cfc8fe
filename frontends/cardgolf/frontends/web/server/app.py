"""The service as an ASGI app: the limits, the threads and the worker processes around it."""

import asyncio
import mimetypes
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Host
from cardgolf.frontends.service import MAX_REQUEST, routing
from cardgolf.frontends.service.calls import Service
from cardgolf.frontends.service.jobs import Pending
from cardgolf.frontends.service.routes import playing
from cardgolf.frontends.service.routing import ROUTES as ROUTES
from cardgolf.frontends.web.server.guard import Guard, encoded
from cardgolf.frontends.web.server.limits import ConcurrencyLimit, RateLimit
from cardgolf.frontends.web.server.policy import Policy
from cardgolf.frontends.web.server.pool import WorkerPool
from cardgolf.frontends.web.server.stream import first_of, send_stream
from cardgolf.frontends.web.server.threads import RequestThreads

_PAGE = Path(__file__).parent.parent / "page"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Api:
    """Everything under `/api`."""

    def __init__(self, host: Host, policy: Policy) -> None:
        self.pool, self.closing = WorkerPool(policy.bot_time), asyncio.Event()
        host.bots.executor = self.pool.think
        self.service = Service(
            host, self.pool.run, policy.patience, policy.bot_time, policy.address, policy.clock
        )
        self.rates = {
            "game": RateLimit(say("new games"), policy.rate),
            "request": RateLimit(say("requests"), 20 * policy.rate),
        }
        self.requests = ConcurrencyLimit(say("requests"), max(policy.rate, 50))
        self.streams = ConcurrencyLimit(say("streams"), max(2 * policy.rate, 50))
        self.threads = RequestThreads(4 * max(policy.rate, 50))  # more than one address can hold

    def close(self) -> None:
        """End the streams and the bots' work. Requests under way are still answered."""
        self.closing.set()
        self.pool.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, path = Request(scope, receive), scope["path"].removeprefix("/api")
        address = request.client.host if request.client else ""
        route, _ = routing.find_route(request.method, path)
        limit = self.streams if route and route.answer is playing.stream else self.requests
        with suppress(ClientDisconnect), ExitStack() as until_sent:
            try:
                until_sent.enter_context(limit.holding(address))
                if route and route.cost in self.rates:
                    self.rates[route.cost].spend(address)
            except Refusal as refusal:
                response = routing.refused(refusal, routing.reader(request.query_params))
            else:
                response = await self._respond(request, path)
            if isinstance(response.content, playing.Stream) and request.method == "GET":
                gone = partial(_disconnection, receive)
                await send_stream(response.content, send, self.threads, gone, self.closing.wait)
            else:
                await encoded(response)(scope, receive, send)

    async def _respond(self, request: Request, path: str) -> routing.Response:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_REQUEST:
                break  # enough to be refused
        query, cookie = request.query_params, request.scope["cookie"]
        asked = routing.Request(request.method, path, query, request.headers, body, cookie)
        response = await self.threads.run(partial(routing.respond, self.service, asked))
        while isinstance(response, Pending):
            await _ready(response, request.receive)
            response = await self.threads.run(response.resume)
        return response


def create_app(api: Api, policy: Policy) -> ASGIApp:
    for suffix, media_type in _TYPES.items():  # Windows may say text/plain, which will not load
        mimetypes.add_type(media_type, suffix)
    page = Mount("/", StaticFiles(directory=_PAGE, html=True, check_dir=False))
    app: ASGIApp = Starlette(
        routes=[Route("/api/{path:path}", api), page],
        exception_handlers={HTTPException: lambda it, _: encoded(routing.no_route(it.method))},
    )
    if policy.origins:
        app = CORSMiddleware(
            app,
            allow_origins=policy.origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "Last-Event-ID"],
            allow_credentials=True,
        )
    return Guard(app, policy)


async def _ready(pending: Pending[routing.Response], receive: Receive) -> None:
    """It holds no thread. If the caller goes, no more bots are asked to move on their behalf."""
    done, loop = asyncio.Event(), asyncio.get_running_loop()

    def wake(_: object) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(done.set)

    async def raise_if_gone() -> None:
        await _disconnection(receive)
        pending.future.cancel()
        raise ClientDisconnect

    pending.future.add_done_callback(wake)
    await first_of(done.wait(), raise_if_gone())


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
