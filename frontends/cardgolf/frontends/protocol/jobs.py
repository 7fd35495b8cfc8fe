"""Slow work, which an adapter may do elsewhere, and replies that have to wait for it."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Generic, TypeAlias, TypeVar

from attrs import frozen

from cardgolf.engine import Refusal, say

T = TypeVar("T")


@frozen
class Job(Generic[T]):
    """A bot's move, a hint, or a piece of a review. It can be pickled for another process."""

    work: Callable[[], T]
    bot: str
    variant: str
    urgent: bool = True
    """Whether a person is in the middle of a game with it."""
    moves: int = 1
    """How many moves' thinking it is, for its deadline."""

    def __call__(self) -> T:
        try:
            return self.work()
        except SystemExit as error:
            raise self.failure("It called sys.exit.") from error

    def failure(self, detail: str) -> Refusal:
        return Refusal("plugin_error", say("The bot {name} failed.", name=self.bot), detail)


Runner = Callable[[Job[Any]], Future[Any]]


def inline(job: Job[T]) -> Future[T]:
    outcome = Future[T]()
    try:
        outcome.set_result(job())
    except Refusal as refusal:
        outcome.set_exception(refusal)
    return outcome


@frozen
class Pending(Generic[T]):
    """A reply that is not ready. Once `future` is done, however it ends, `resume` goes on.

    An adapter whose caller has gone may drop it: nothing is left half done.
    """

    future: Future[Any]
    resume: Callable[[], "T | Pending[T]"]


Eventually: TypeAlias = T | Pending[T]


def wait_for(reply: Eventually[T]) -> T:
    while isinstance(reply, Pending):
        with suppress(Exception):
            reply.future.result()
        reply = reply.resume()
    return reply
