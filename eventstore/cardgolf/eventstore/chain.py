"""A stored event, and the hash that ties it to the one before."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

Row = tuple[str, int, str, str, str]
"""An event that has no position yet."""


class Stored(NamedTuple):
    """One row of the `events` table. A tuple, because a replay reads these by the million."""

    stream: str
    version: int
    type: str
    data: str
    """Canonical JSON."""
    hash: str
    position: int = 0
    """Its place among all the store's events, in the order of their commits."""

    def digest(self, previous: str) -> str:
        """What `hash` must be after an event that hashed to `previous` ("" for the first)."""
        return digest(self.stream, self.version, self.type, self.data, previous)


class BrokenChain(Exception):
    """Its arguments are the first bad version, what is wrong, and what was expected and found."""


def checked_chain(events: Iterable[Stored]) -> Iterator[Stored]:
    """A stream's events from its first, each once it is seen to follow from the one before."""
    previous = ""
    for version, event in enumerate(events, 1):
        stream, numbered, type, data, hash, _ = event
        if numbered != version:
            raise BrokenChain(version, "the version", version, numbered)
        if hash != (previous := digest(stream, version, type, data, previous)):
            raise BrokenChain(version, "the hash", previous, hash)
        yield event


def first_break(events: Iterable[Stored]) -> BrokenChain | None:
    try:
        all(checked_chain(events))
    except BrokenChain as broken:
        return broken
    return None


def digest(stream: str, version: int, type: str, data: str, previous: str) -> str:
    # This is RFC 8785 as it stands: the keys are sorted, and no name needs an escape.
    envelope = (
        f'{{"data":{data},"previous":"{previous}","stream":"{stream}",'
        f'"type":"{type}","version":{version}}}'
    )
    return sha256(envelope.encode()).hexdigest()
