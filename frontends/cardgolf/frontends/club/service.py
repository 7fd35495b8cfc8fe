"""All that the club keeps between requests."""

import time
from collections.abc import Callable

from attrs import define, field

from cardgolf.engine.games import Game, Host
from cardgolf.frontends.club.clocks import Clocks
from cardgolf.frontends.club.forgetting import FORGETTINGS
from cardgolf.frontends.club.reviews import Reviews
from cardgolf.frontends.protocol.jobs import Runner, inline


@define
class Service:
    host: Host
    run: Runner = inline
    """Where hints and reviews are worked out. Bots think where the host says."""
    patience: int = 120
    """Seconds without a move before a bot may stand in."""
    bot_time: int = 10
    """Seconds that a bot has for a move."""
    address: str | None = None
    """Where other devices reach the service."""
    clock: Callable[[], float] = time.time
    reviews: Reviews = field(init=False)
    clocks: Clocks = field(init=False)
    _forgettings: int = field(default=0, init=False)

    @reviews.default
    def _no_reviews_yet(self) -> Reviews:
        return Reviews(self.host, self.run)

    @clocks.default
    def _clocks_from_now(self) -> Clocks:
        return Clocks(self.host, self.clock)

    def load(self, id: str) -> Game:
        """A finished game that the host holds may name someone who has been forgotten since."""
        game = self.host.load(id)
        if game.over and (news := [*self.host.store.read(FORGETTINGS, self._forgettings)]):
            self.host.loop.let_go()
            self._forgettings = news[-1].version
            return self.host.load(id)
        return game
