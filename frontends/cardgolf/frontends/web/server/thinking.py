"""Bots take turns at a few threads, so that however many are thinking, people get an answer."""

import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from cardgolf.engine import Plugins, Refusal
from cardgolf.engine.games import Game, Host
from cardgolf.eventstore import Store

T = TypeVar("T")
_THREADS = 4  # for each bot, so that a slow one keeps no other waiting


class SharedHost(Host):
    def __init__(self, store: Store, plugins: Plugins) -> None:
        super().__init__(store, plugins)
        self._lanes = defaultdict[str, ThreadPoolExecutor](lambda: ThreadPoolExecutor(_THREADS))
        self._moves: dict[str, Future[Game]] = {}
        self._queueing = threading.RLock()
        self._dismissed = False
        self._moving = threading.local()

    def listen(self, game: str, tell: Callable[[Game | None], None]) -> Callable[[], None]:
        """As the store's, but a person's move made here comes with the game that it led to."""

        def wake() -> None:
            if hasattr(self._moving, "listeners"):
                self._moving.listeners.append(tell)
            else:
                tell(None)

        return self.store.listen(game, wake)

    def move(self, game: str, seat: int, move: str, version: int | None = None) -> Game:
        self._moving.listeners, moved = [], None
        try:
            moved = super().move(game, seat, move, version)
            return moved
        finally:
            for tell in vars(self._moving).pop("listeners"):
                with suppress(RuntimeError):  # its event loop has closed
                    tell(moved)

    def play_bots(self, game: str, limit: int | None = None) -> Game:
        """A move at a time, each from the back of the queue. All who ask wait for the same one."""
        now, made = self.load(game), 0
        while (bot := now.bot_to_move) and made != limit:
            with self._queueing:
                if not (move := self._moves.get(game)):
                    move = self._moves[game] = self._queue(bot, partial(self._play_one, game))
            now, made = _outcome(move), made + 1
        return now

    def think(self, bot: str, work: Callable[[], T]) -> T:
        """Do other work of a bot's, in its turn."""
        return _outcome(self._queue(bot, work))

    def dismiss_bots(self) -> None:
        with self._queueing:
            self._dismissed = True
            for lane in self._lanes.values():
                lane.shutdown(wait=False, cancel_futures=True)

    def _play_one(self, game: str) -> Game:
        try:
            return super().play_bots(game, limit=1)
        finally:
            with self._queueing:
                del self._moves[game]

    def _queue(self, bot: str, work: Callable[[], T]) -> Future[T]:
        with self._queueing:
            if self._dismissed:
                raise stopping()
            return self._lanes[bot].submit(work)


def stopping() -> Refusal:
    return Refusal("store_error", "The server is stopping.")


def _outcome(future: Future[T]) -> T:
    try:
        return future.result()
    except CancelledError:
        raise stopping() from None
