"""A game's views as server-sent events. A reader costs no thread, and a slow one no memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing, suppress

import orjson
from starlette.types import Send

from cardgolf.engine import Refusal
from cardgolf.engine.games import View
from cardgolf.engine.loop.subscription import follow_async
from cardgolf.eventstore import StoreError
from cardgolf.frontends.service.routes.playing import Stream
from cardgolf.frontends.web.server.threads import RequestThreads

_PING_SECONDS = 15
_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]


async def first_of(*waits: Awaitable[object]) -> None:
    """Until one of them ends. The others are cancelled."""
    tasks = [asyncio.ensure_future(wait) for wait in waits]
    try:
        for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


async def send_stream(
    stream: Stream, send: Send, threads: RequestThreads, *ends: Callable[[], Awaitable[object]]
) -> None:
    """Until the game is over, or any of `ends` returns."""

    async def write(text: bytes) -> None:
        await send({"type": "http.response.body", "body": text, "more_body": True})

    async def write_views(views: Sequence[View]) -> None:
        for view in views:
            await write(b"id: %d\ndata: %b\n\n" % (view.version, orjson.dumps(stream.json(view))))

    async def follow() -> None:
        await write_views(stream.first)
        async with aclosing(
            follow_async(stream.subscription, stream.call.host.bots, threads.run, warn)
        ) as batches:  # type: ignore[type-var]
            async for views in batches:
                if any(view.last.type == "seated" for view in views):
                    await threads.run(stream.renew)
                await write_views(views)

    async def ping() -> None:
        while True:
            await asyncio.sleep(_PING_SECONDS)
            await write(b": ping\n\n")
            await threads.run(stream.renew)

    async def watch_token() -> None:
        """A device that is signed out must not see its cards until the next ping."""
        changed, loop = asyncio.Event(), asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(changed.set)

        unlisten = stream.call.host.store.listen(stream.call.seats.stream, wake)
        try:
            while await changed.wait():
                changed.clear()
                await threads.run(stream.renew)
        finally:
            unlisten()

    if stream.subscription.seat is not None:
        ends = (*ends, watch_token)
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    try:
        await first_of(follow(), ping(), *(end() for end in ends))
    except (Refusal, StoreError) as error:  # the reader connects again, and is told then
        warn(error)
    await send({"type": "http.response.body", "body": b""})


def warn(error: Exception) -> None:
    logging.getLogger(__name__).warning("%s", error)
