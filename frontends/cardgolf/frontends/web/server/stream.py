"""A game's views as server-sent events. A reader costs no thread, and a slow one no memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from starlette.types import Send

from cardgolf.engine import Refusal
from cardgolf.eventstore import StoreError
from cardgolf.frontends.club.stream import Stream

PING_SECONDS = 15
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


def waker(event: asyncio.Event) -> Callable[..., None]:
    """What sets the event from any thread."""
    loop = asyncio.get_running_loop()

    def wake(*_: object) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(event.set)

    return wake


async def send_stream(
    stream: Stream,
    send: Send,
    in_thread: Callable[[Callable[[], Any]], Awaitable[Any]],
    *ends: Callable[[], Awaitable[object]],
) -> None:
    """Until the stream ends, or any of `ends` returns."""
    changed = asyncio.Event()

    async def write(text: bytes) -> None:
        if text:
            await send({"type": "http.response.body", "body": text, "more_body": True})

    async def ping() -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            await write(b": ping\n\n")
            stream.look_around()
            changed.set()

    # A reading is never cancelled: one that is stuck in a hook must still count against its limit.
    ending = asyncio.create_task(first_of(ping(), *(end() for end in ends)))
    ending.add_done_callback(lambda _: changed.set())
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    try:
        with stream.listening(waker(changed)):
            while not ending.done():
                changed.clear()
                await write(await in_thread(stream.read_on))
                if stream.has_ended:
                    break
                if not stream.is_behind:
                    await changed.wait()
        if stream.keeps_table_listed:
            await in_thread(stream.unlist)
    except (Refusal, StoreError) as error:  # the reader connects again, and is told then
        warn(error)
    finally:
        ending.cancel()
    await send({"type": "http.response.body", "body": b""})


def warn(error: Exception) -> None:
    logging.getLogger(__name__).warning("%s", error)
