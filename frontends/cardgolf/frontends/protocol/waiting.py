"""A reply that waits for a bot is an `async def`, which holds no thread meanwhile.

It reads the store and calls the rules, so it must not run on asyncio's loop, and the offline app
has neither threads nor that loop. So it awaits only `result_of`, and its caller runs it.
"""

from collections.abc import Coroutine, Generator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from types import coroutine
from typing import Any, TypeVar

T = TypeVar("T")


@coroutine
def result_of(future: Future[T]) -> Generator[Future[T], None, T]:
    if not future.done():
        yield future
    return future.result()


def advance(work: Coroutine[Future[Any], None, T]) -> T | Future[Any]:
    """Run it to its end, or to a future. Call this again once that is done, however it ends."""
    try:
        return work.send(None)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def finish(work: Coroutine[Future[Any], None, T]) -> T:
    """Run it to its end, on this thread."""
    while isinstance(outcome := advance(work), Future):
        with suppress(CancelledError):
            outcome.exception()
    return outcome
