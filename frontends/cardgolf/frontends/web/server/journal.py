"""The server's own streams: small events, folded into a value whenever it is needed."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from attrs import define

from cardgolf.eventstore import Conflict, Store, StoreError

Note = tuple[str, dict[str, Any]]
"""An event's type and data."""


def digest(secret: str) -> str:
    """All that is stored of a secret."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


@define
class Journal:
    """The fold of the stream `KIND:ID`. An event of type `x` is applied by the method `_on_x`."""

    KIND: ClassVar[str]
    store: Store
    id: str
    version: int = 0

    def read(self) -> Self:
        """Catch up with the stream."""
        for event in self.store.read(stream := f"{self.KIND}:{self.id}", self.version):
            try:
                getattr(self, f"_on_{event.type}")(**json.loads(event.data))
            except (AttributeError, TypeError, ValueError) as error:
                raise StoreError(f"{stream} is damaged in the store {self.store.name}.") from error
            self.version = event.version
        return self

    def write(self, decide: Callable[[], Sequence[Note]]) -> Sequence[Note]:
        """Append what `decide` says. It is asked again if another tab or process came first."""
        while True:
            self.read()
            if not (notes := decide()):
                return notes
            try:
                self.store.append(f"{self.KIND}:{self.id}", self.version, notes)
            except Conflict:
                continue
            self.read()
            return notes
