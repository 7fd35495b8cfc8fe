"""The one place where a bot takes its turn in a stored game."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from random import Random

from attrs import Factory, define, frozen

from cardgolf.engine.loop import decisions
from cardgolf.engine.loop.event_loop import EventLoop
from cardgolf.engine.match import Sight
from cardgolf.engine.players import Player
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.projections.game import GameState
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.table.shuffle import derive


@frozen
class BotTurn:
    """Call it for the bot's move. It holds no secret, and can be pickled for another process."""

    plugins: Plugins
    bot: str
    sight: Sight
    seed: bytes
    with_people: bool
    """Whether a person sits in this game."""

    def __call__(self) -> str:
        return self.sight.ask(self.plugins.bot(self.bot, self.sight.variant), Random(self.seed))


Executor = Callable[[BotTurn], Future[str]]
"""Where bots think. The future is cancelled if the game moves on without the bot."""


def inline(turn: BotTurn) -> Future[str]:
    """Think at once, on the caller's thread."""
    move = Future[str]()
    move.set_result(turn())
    return move


@define
class _Thinking:
    version: int
    outcome: Future[None] = Factory(Future)
    move: Future[str] | None = None


class BotRunner:
    def __init__(self, loop: EventLoop) -> None:
        self.executor: Executor = inline
        self._loop, self._lock = loop, threading.Lock()
        self._thinking: dict[str, _Thinking] = {}
        loop.on_newer = self._moved_on

    def next_move(self, id: str) -> Future[None] | None:
        """Set the bot that is to move thinking; None if no bot is to move.

        All who ask share one future. It is done once the game has moved on, whether by that bot's
        move or by any other event, and it fails if the bot does.
        """
        game = self._loop.load(id)
        seat = next((seat for seat in game.waiting if Player(game.names[seat]).bot), None)
        if seat is None:
            return None
        with self._lock:
            if id in self._thinking:
                return self._thinking[id].outcome
            thinking = self._thinking[id] = _Thinking(game.version)
            thinking.outcome.set_running_or_notify_cancel()  # so that no asker can cancel it
        try:
            thinking.move = self.executor(self._turn(game, seat))
        except BaseException as error:
            self._finish(id, thinking, error)
        else:
            if thinking.outcome.done():
                thinking.move.cancel()
            thinking.move.add_done_callback(partial(self._play, game, seat, thinking))
        return thinking.outcome

    def _turn(self, game: GameState, seat: int) -> BotTurn:
        players = [Player(name) for name in game.names]
        return BotTurn(
            self._loop.plugins,
            str(players[seat].bot),
            self._loop.sight(game, seat),
            derive(game.start.seed, f"bot:{game.version}"),
            any(player.is_person for player in players),
        )

    def _play(self, game: GameState, seat: int, thinking: _Thinking, move: Future[str]) -> None:
        plugins, failure = self._loop.plugins, None
        try:
            if not thinking.outcome.done():
                text = move.result()
                self._loop.append(
                    game.id, lambda now: [decisions.move(now, plugins, seat, text, game.version)]
                )
        except BaseException as error:
            late = isinstance(error, Refusal) and error.code in ("stale_version", "game_over")
            failure = None if late else error
        self._finish(game.id, thinking, failure)

    def _moved_on(self, game: GameState) -> None:
        if (thinking := self._thinking.get(game.id)) and thinking.version < game.version:
            self._finish(game.id, thinking, None)

    def _finish(self, id: str, thinking: _Thinking, failure: BaseException | None) -> None:
        with self._lock:
            if self._thinking.get(id) is not thinking:
                return
            del self._thinking[id]
        if failure:
            thinking.outcome.set_exception(failure)
        else:
            thinking.outcome.set_result(None)
        if thinking.move:
            thinking.move.cancel()
