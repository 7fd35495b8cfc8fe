"""A stored event, and the hash that ties it to the one before."""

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


def digest(stream: str, version: int, type: str, data: str, previous: str) -> str:
    # This is RFC 8785 as it stands: the keys are sorted, and no name needs an escape.
    envelope = (
        f'{{"data":{data},"previous":"{previous}","stream":"{stream}",'
        f'"type":"{type}","version":{version}}}'
    )
    return sha256(envelope.encode()).hexdigest()
