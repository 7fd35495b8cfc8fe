"""Everything under `/api`. The loop only reads and writes HTTP, and threads do the rest."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from cardgolf.engine import Plugins, Refusal, say
from cardgolf.engine.games import Host
from cardgolf.engine.workers import cores
from cardgolf.eventstore import StoreError, open_store
from cardgolf.frontends.club import routing
from cardgolf.frontends.club.forgetting import AnonymousStore
from cardgolf.frontends.club.route import Route
from cardgolf.frontends.club.routes import find_route, playing
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.club.stream import Stream
from cardgolf.frontends.protocol import MAX_REQUEST
from cardgolf.frontends.protocol.waiting import advance
from cardgolf.frontends.web.server.guard import encoded, query_of
from cardgolf.frontends.web.server.limits import Limits
from cardgolf.frontends.web.server.load import Load
from cardgolf.frontends.web.server.policy import Policy
from cardgolf.frontends.web.server.stream import first_of, send_stream, waker, warn
from cardgolf.frontends.web.server.thinking import Thinkers

T = TypeVar("T")

_AT_ONCE, _SLOW_SECONDS = 8, 0.05
_TICK_SECONDS = 1
_MOST_CORES = 4  # for the bots, among all the server's processes
_RETRY_AFTER = {"Retry-After": "10"}


class Api:
    def __init__(self, location: str, plugins: Plugins, policy: Policy, limits: Limits) -> None:
        share = -(-min(cores(), _MOST_CORES) // policy.workers)
        self.thinkers = Thinkers(policy.bot_time, share)
        store = AnonymousStore(open_store(location).backend)
        self.host = host = Host(store, plugins, think=self.thinkers.think)
        self.service = Service(
            host, self.thinkers.run, policy.patience, policy.bot_time, policy.address, policy.clock
        )
        self.limits, self.load, self._stopping = limits, Load(), asyncio.Event()
        # A request that is stuck in a hook keeps its thread, so one address must not reach this.
        self._threads = ThreadPoolExecutor(4 * max(policy.rate, 50), "requests")
        self._few_at_once = asyncio.Semaphore(_AT_ONCE)

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[dict[str, object]]:
        self.limits.join()
        self.host.store.listen(
            None, lambda: None
        )()  # so that no stream is first, and reads the store
        self.thinkers.warm_up()
        chores = asyncio.create_task(first_of(self._run_clocks(), self.load.watch(self._in_thread)))
        try:
            yield {"stop": self.stop}
        finally:
            chores.cancel()
            self.stop()
            self._threads.shutdown(wait=False, cancel_futures=True)
            self.host.store.close()

    def stop(self) -> None:
        """End the streams and the bots' work. Requests under way are still answered."""
        self._stopping.set()
        self.thinkers.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method, path, query = scope["method"], scope["path"].removeprefix("/api"), query_of(scope)
        address = scope["client"][0] if scope["client"] else ""
        route, game = find_route(method, path)
        with suppress(ClientDisconnect), ExitStack() as until_sent:
            try:
                self._admit(route, game, address, until_sent)
            except Refusal as refusal:
                response = encoded(routing.refused(refusal, routing.reader(query)))
                response.headers.update(_RETRY_AFTER if refusal.code == "busy" else {})
                await response(scope, receive, send)
                return
            body = await _body(receive, route.largest if route else MAX_REQUEST)
            request = routing.Request(method, path, query, scope["header"], body, scope["cookie"])
            answer = await self._finish(routing.respond(self.service, request), receive)
            scope["cookie"] = answer.cookie or scope["cookie"]
            if route and route.cost == "guess" and answer.status == 200:
                self.limits.refund("guess", address)
            if isinstance(answer.content, Stream) and method == "GET":
                gone = partial(_disconnection, receive)
                await send_stream(answer.content, send, self._in_thread, gone, self._stopping.wait)
            else:
                await encoded(answer)(scope, receive, send)

    def _admit(self, route: Route | None, game: str, address: str, until_sent: ExitStack) -> None:
        answer, cost = (route.answer, route.cost) if route else (None, "free")
        kind = "open stream" if answer is playing.stream else "open request"
        until_sent.enter_context(self.limits.holding(kind, address))
        until_sent.enter_context(self.load.serving())
        if answer is playing.move:
            self.load.count_move(game)
        if cost == "game" and self.load.is_full:
            raise Refusal("busy", say("The server is full just now. Try again in a moment."))
        if cost != "free":
            self.limits.spend(cost, address)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        """Many threads at once would only fight for the GIL. One that is slow stops counting."""
        async with self._few_at_once:
            outcome = asyncio.get_running_loop().run_in_executor(self._threads, work)
            await asyncio.wait([outcome], timeout=_SLOW_SECONDS)
        return await outcome

    async def _finish(self, work: Coroutine[Any, None, T], receive: Receive | None = None) -> T:
        """Run it on threads. While it waits for a bot it holds none, and its caller may go."""
        while isinstance(outcome := await self._in_thread(partial(advance, work)), Future):
            await first_of(_done(outcome), *([_unless_gone(outcome, receive)] if receive else []))
        return outcome

    async def _run_clocks(self) -> None:
        """Each game gets a task of its own, so that a slow one holds up no other's clock."""
        clocks, busy = self.service.clocks, dict[str, asyncio.Task[None]]()

        async def run(id: str) -> None:
            try:
                await self._finish(clocks.run(id))
            except (Refusal, StoreError) as error:
                warn(error)
            finally:
                del busy[id]

        while True:
            await asyncio.sleep(_TICK_SECONDS)
            try:
                for id in set(await self._in_thread(clocks.due)) - busy.keys():
                    busy[id] = asyncio.create_task(run(id))
            except StoreError:  # each request says so already
                continue
            except Exception as error:
                warn(error)


async def _body(receive: Receive, largest: int) -> bytes:
    """The whole of it, or enough to be refused."""
    body, more = b"", True
    while more and len(body) <= largest:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body, more = body + message.get("body", b""), message.get("more_body", False)
    return body


async def _unless_gone(future: Future[Any], receive: Receive) -> None:
    """If the caller goes, no more bots are asked to move on their behalf."""
    await _disconnection(receive)
    future.cancel()
    raise ClientDisconnect


async def _done(future: Future[Any]) -> None:
    """It holds no thread, and leaves any failure for the service to find."""
    done = asyncio.Event()
    future.add_done_callback(waker(done))
    await done.wait()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
