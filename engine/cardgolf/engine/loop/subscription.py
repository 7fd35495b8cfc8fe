"""The one way out of the log: a cursor over a game's views, and two ways to wait on it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from typing import Any, cast

from attrs import define, field, setters

from cardgolf.engine.language import ENGLISH, Language
from cardgolf.engine.loop.bot_runner import BotRunner
from cardgolf.engine.loop.changes import Warn, on_each_change
from cardgolf.engine.loop.event_loop import EventLoop
from cardgolf.engine.state.game import Game, GameState
from cardgolf.engine.views.view import View

_BATCH = 16
_BOT_RETRY_SECONDS = 5


def _state(game: Game) -> GameState:
    return cast(GameState, game)


@define
class Subscription:
    """It has no thread, and never waits. A screen that people share may change its `seat`."""

    loop: EventLoop
    game: GameState = field(converter=_state, on_setattr=setters.NO_OP)
    """At the version that was last yielded."""
    seat: int | None
    language: Language = ENGLISH

    def __attrs_post_init__(self) -> None:
        self.game.check_seat(self.seat)

    def view(self) -> View:
        return self.loop.view(self.game, self.seat, self.language)

    def later(self) -> Iterator[View]:
        """The view at each later version that is stored, whichever process wrote it."""
        for game in self.loop.after(self.game):
            self.game = game
            yield self.view()


def follow(
    subscription: Subscription, bots: BotRunner, show: Callable[[View], object], warn: Warn | None
) -> Callable[[], None]:
    """Show each later view from a thread, and let bots move. Returns how to stop."""

    def step(stopping: bool) -> bool:
        for view in subscription.later():
            show(view)
        if not stopping and (move := bots.next_move(subscription.game.id)):
            move.result()  # its append wakes this thread again
        return not subscription.game.over

    return on_each_change(subscription.loop.store, subscription.game.id, step, warn)


async def follow_async(
    subscription: Subscription,
    bots: BotRunner,
    run: Callable[[Callable[[], Any]], Awaitable[Any]],
    warn: Warn,
) -> AsyncIterator[list[View]]:
    """The later views, a few at a time, to the game's end. Bots move while they are being read.

    `run` does whatever may be slow, which is the store and the plugin, away from asyncio's loop.
    """
    import asyncio  # most commands never need it, and it is slow to import

    changed, wake_in, id = asyncio.Event(), asyncio.get_running_loop(), subscription.game.id
    asked: Future[None] | None = None

    def wake() -> None:
        with suppress(RuntimeError):  # asyncio's loop has closed
            wake_in.call_soon_threadsafe(changed.set)

    def report(move: Future[None]) -> None:
        if isinstance(failure := move.exception(), Exception):
            warn(failure)

    unlisten = subscription.loop.store.listen(id, wake)
    try:
        while not subscription.game.over:
            changed.clear()
            views = await run(lambda: list(islice(subscription.later(), _BATCH)))
            is_behind = len(views) == _BATCH
            if views:
                yield views
            if is_behind or subscription.game.over:
                continue
            move = subscription.game.bots_may_move and await run(lambda: bots.next_move(id))
            if move and move is not asked:
                (asked := move).add_done_callback(report)
            retry = wake_in.call_later(_BOT_RETRY_SECONDS, changed.set) if move else None
            await changed.wait()
            if retry:
                retry.cancel()
    finally:
        unlisten()
