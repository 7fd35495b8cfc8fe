"""A property that is worked out once for each object."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class once(Generic[T]):
    """As `cached_property`, whose one lock for all objects, in Python 3.11, queues up requests."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __get__(self, holder: object, _: type | None = None) -> T:
        if holder is None:  # asked of the class, as `help` does
            return self  # type: ignore[return-value]
        value = vars(holder)[self._work.__name__] = self._work(holder)
        return value
