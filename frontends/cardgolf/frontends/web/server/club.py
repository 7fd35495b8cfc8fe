"""One running server: its operator's choices, and what its requests share."""

import asyncio
import time
from collections.abc import Callable

from attrs import frozen

from cardgolf.engine import Plugins
from cardgolf.eventstore import Store
from cardgolf.frontends.web.server.limits import Allowance, Crowd
from cardgolf.frontends.web.server.recent import RecentViews
from cardgolf.frontends.web.server.reviews import Reviews
from cardgolf.frontends.web.server.thinking import SharedHost
from cardgolf.frontends.web.server.workers import Workers


@frozen(kw_only=True)
class Policy:
    patience: int
    """Seconds without a move before a bot may stand in."""
    rate: int
    """New games a minute from one address. The other limits follow from it."""
    address: str | None = None
    """Where other devices reach the server."""
    names: frozenset[str] = frozenset()
    """What it answers to, besides localhost and the name in `address`."""
    exposed: bool = False
    """Whether it listens beyond this machine."""
    origins: tuple[str, ...] = ()
    """Other people's pages that may call it."""
    proxied: bool = False
    clock: Callable[[], float] = time.time


class Club:
    def __init__(self, store: Store, plugins: Plugins, policy: Policy) -> None:
        self.host, self.policy = SharedHost(store, plugins), policy
        self.reviews, self.views = Reviews(self.host), RecentViews()
        self.new_games = Allowance("new games", policy.rate)
        self.errands = Allowance("requests", 20 * policy.rate)
        self.requests = Crowd("requests", max(policy.rate, 50))
        self.streams = Crowd("streams", max(2 * policy.rate, 50))
        self.watchers: set[asyncio.Event] = set()
        self.closing = False
        self.workers = Workers(4 * max(policy.rate, 50))  # more than one address can keep busy

    def close(self) -> None:
        """End the streams and the background work. Requests under way are still answered."""
        self.closing = True
        self.host.dismiss_bots()
        self.reviews.close()
        for watcher in self.watchers:
            watcher.set()
