"""The operator's choices."""

import time
from collections.abc import Callable

from attrs import frozen


@frozen(kw_only=True)
class Policy:
    patience: int
    """Seconds without a move before a bot may stand in."""
    rate: int
    """New games a minute from one address. The other limits follow from it."""
    bot_time: int = 10
    """Seconds that a bot has for a move."""
    address: str | None = None
    """Where other devices reach the server."""
    names: frozenset[str] = frozenset()
    """What it answers to, besides localhost and the name in `address`."""
    exposed: bool = False
    """Whether it listens beyond this machine."""
    origins: tuple[str, ...] = ()
    """Other people's pages that may call it."""
    proxied: bool = False
    workers: int = 1
    """Processes that answer requests."""
    clock: Callable[[], float] = time.time
