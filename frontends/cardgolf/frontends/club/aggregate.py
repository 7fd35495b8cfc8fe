"""The service's own streams: small events, folded into a value whenever it is needed."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic, Self, TypeVar

from attrs import asdict, define

from cardgolf.engine import Refusal
from cardgolf.eventstore import Append, Store, StoreError, retry_on_conflict
from cardgolf.frontends.protocol.parsing import structure

E = TypeVar("E")


@define
class Aggregate(ABC, Generic[E]):
    """The fold of the stream `KIND:ID`. An event's type is its class's name, in lower case."""

    KIND: ClassVar[str]
    EVENTS: ClassVar[Sequence[type]]
    store: Store
    id: str
    version: int = 0

    @abstractmethod
    def apply(self, event: E) -> None: ...

    @property
    def stream(self) -> str:
        return f"{self.KIND}:{self.id}"

    def read(self) -> Self:
        """Catch up with the stream."""
        for stored in self.store.read(self.stream, self.version):
            try:
                self.apply(_event(type(self), stored.type, stored.data))
            except (AttributeError, Refusal, ValueError) as error:
                damage = f"{self.stream} is damaged in the store {self.store.name}."
                raise StoreError(damage) from error
            self.version = stored.version
        return self

    def adding(self, *events: E) -> Append:
        """This stream's part in a transaction, which fails if it has grown since it was read."""
        rows = [(type(event).__name__.lower(), asdict(event)) for event in events]  # type: ignore[arg-type]
        return Append(self.stream, self.version, rows)

    def write(self, decide: Callable[[], Sequence[E]]) -> None:
        """Append what `decide` says. It is asked again if another tab or process came first."""

        def attempt() -> None:
            self.read()
            if events := decide():
                self.store.append(*self.adding(*events))

        retry_on_conflict(attempt)
        self.read()


@lru_cache(maxsize=8192)
def _event(aggregate: type[Aggregate[Any]], kind: str, data: str) -> Any:
    """Every request reads its streams afresh, so the events that it meets most are kept parsed."""
    (cls,) = (cls for cls in aggregate.EVENTS if cls.__name__.lower() == kind)
    return structure(json.loads(data), cls)
