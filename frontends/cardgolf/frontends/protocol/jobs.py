"""Slow work, which an adapter may do elsewhere."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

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
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            raise self.failure(f"{type(error).__name__}: {error}") from error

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
