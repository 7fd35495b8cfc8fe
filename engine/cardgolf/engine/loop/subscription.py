"""A thread that follows one game, whichever process moves it on."""

import threading
from collections.abc import Callable

from cardgolf.engine.projections.game import Game, history
from cardgolf.engine.refusals import Refusal
from cardgolf.eventstore import Store, StoreError


class Subscription:
    def __init__(
        self,
        store: Store,
        game: Game,
        play_bot: Callable[[], object],
        show: Callable[[Game], object],
        warn: Callable[[Exception], object] | None,
    ) -> None:
        self._store, self._game = store, game
        self._play_bot, self._show, self._warn = play_bot, show, warn
        self._changed, self._stopping = threading.Event(), False
        self._changed.set()
        self._unlisten = store.listen(game.id, self._changed.set)
        self._thread = threading.Thread(target=self._follow, name="subscription", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Show whatever is already stored, and then no more."""
        self._stopping = True
        self._changed.set()
        if self._thread is not threading.current_thread():
            self._thread.join()

    def _follow(self) -> None:
        last = retry = False
        try:
            while not last and not self._game.over:
                self._changed.wait(1 if retry else None)
                self._changed.clear()
                last = self._stopping
                try:
                    self._catch_up(play=not last)
                    retry = False
                except (Refusal, StoreError) as error:
                    if self._warn and not retry:
                        self._warn(error)
                    retry = isinstance(error, StoreError)
        finally:
            self._unlisten()

    def _catch_up(self, play: bool) -> None:
        for game in history(self._store.read(self._game.id, self._game.version), self._game):
            self._game = game
            self._show(game)
        if play and self._game.bot_to_move:
            self._play_bot()  # its append wakes this thread again
