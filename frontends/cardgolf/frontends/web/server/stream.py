"""A game's views as server-sent events. A reader costs no thread, and a slow one no memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress

from starlette.types import Send

from cardgolf.engine import Refusal
from cardgolf.engine.loop.subscription import follow_async
from cardgolf.eventstore import StoreError
from cardgolf.frontends.club.routes.playing import Stream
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

    async def follow() -> None:
        await write(stream.events(stream.first))
        async with aclosing(
            follow_async(stream.subscription, stream.call.host.bots, threads.run, warn)
        ) as batches:  # type: ignore[type-var]
            async for views in batches:
                if any(view.last.type == "seated" for view in views):
                    await threads.run(stream.renew)
                await write(stream.events(views))
                views.clear()  # or they would be kept for as long as the next move takes

    async def keep_alive() -> None:
        """Ping the reader, keep a waiting table listed, and stop at once if the token ends."""
        changed, loop = asyncio.Event(), asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(changed.set)

        unlisten = stream.call.host.store.listen(stream.call.seats.stream, wake)
        try:
            await threads.run(stream.renew)  # in case the token ended before we listened
            while True:
                try:
                    async with asyncio.timeout(_PING_SECONDS):
                        await changed.wait()
                except TimeoutError:
                    await write(b": ping\n\n")
                if changed.is_set() or not stream.subscription.game.waiting:
                    changed.clear()
                    await threads.run(stream.renew)
        finally:
            unlisten()

    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    try:
        await first_of(follow(), keep_alive(), *(end() for end in ends))
    except (Refusal, StoreError) as error:  # the reader connects again, and is told then
        warn(error)
    await send({"type": "http.response.body", "body": b""})


def warn(error: Exception) -> None:
    logging.getLogger(__name__).warning("%s", error)
