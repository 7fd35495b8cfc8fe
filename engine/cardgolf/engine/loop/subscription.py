"""The one way out of the log: a cursor over a game's views."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from attrs import define

from cardgolf.engine.language import ENGLISH, Language
from cardgolf.engine.loop.changes import Warn, on_each_change
from cardgolf.engine.state.game import Game
from cardgolf.engine.views.view import View

if TYPE_CHECKING:
    from cardgolf.engine.loop.host import Host


@define
class Subscription:
    """It has no thread, and never waits. A screen that people share may change its `seat`."""

    host: "Host"
    game: Game
    """At the version that was last yielded."""
    seat: int | None
    language: Language = ENGLISH

    def __attrs_post_init__(self) -> None:
        self.game.check_seat(self.seat)

    def view(self) -> View:
        return self.host.view(self.game, self.seat, self.language)

    def later(self) -> Iterator[View]:
        """The view at each later version that is stored, whichever process wrote it."""
        for game in self.host.loop.after(self.game):
            self.game = game
            yield self.view()


def follow(
    subscription: Subscription, show: Callable[[View], object], warn: Warn | None
) -> Callable[[], None]:
    """Show each later view from a thread, and let bots move. Returns how to stop."""
    host, id = subscription.host, subscription.game.id

    def step(stopping: bool) -> bool:
        for view in subscription.later():
            show(view)
        if not stopping and (move := host.bots.next_move(id)):
            move.result()  # its append wakes this thread again
        return not subscription.game.over

    return on_each_change(host.store, id, step, warn)
