"""The one place where a bot takes its turn in a stored game."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from attrs import Factory, define, frozen

from cardgolf.engine.players import Player
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.caller import DECLINE
from cardgolf.engine.sight import Sight
from cardgolf.engine.state.game import Game
from cardgolf.engine.table.shuffle import derive

if TYPE_CHECKING:
    from cardgolf.engine.loop.host import Host


@frozen
class BotTurn:
    """Call it for the bot's move, if any. It holds no secret, and can go to another process."""

    plugins: Plugins
    bot: str
    sight: Sight
    seed: bytes
    with_people: bool
    """Whether a person sits in this game."""
    game: str = ""

    def __call__(self) -> str:
        return self.sight.ask(self.plugins.bot(self.bot, self.sight.variant), Random(self.seed))


Think = Callable[[BotTurn], Future[str]]
"""Where bots think. The future is cancelled if the game moves on without the bot."""
Schedule = Callable[[float, Callable[[], None]], object]
"""Has something done after so many seconds."""


def inline(turn: BotTurn) -> Future[str]:
    """Think at once, on the caller's thread."""
    move = Future[str]()
    move.set_result(turn())
    return move


def on_a_timer(seconds: float, then: Callable[[], None]) -> None:
    timer = threading.Timer(seconds, then)
    timer.daemon = True
    timer.start()


@define
class _Thinking:
    game: Game
    outcome: Future[None] = Factory(Future)
    began: float = Factory(time.monotonic)
    move: Future[str] | None = None


class BotRunner:
    def __init__(self, host: "Host", think: Think, schedule: Schedule) -> None:
        self.think, self.schedule = think, schedule
        self.reaction_seconds = 3.0
        """About how long a bot holds back a move that would take a chance away from a person."""
        self._host, self._lock = host, threading.Lock()
        self._thinking: dict[str, _Thinking] = {}

    def next_move(self, id: str) -> Future[None] | None:
        """Set the bots thinking; None if none of them has a move to make.

        All who ask share one future. It is done once the game has moved on, by a bot's move or any
        other event, or once every bot has let a move out of turn go. It fails if a bot does.
        """
        game = self._host.load(id)
        if not game.bots_may_move:
            return None
        thinking = _Thinking(game)
        thinking.outcome.set_running_or_notify_cancel()  # so that no asker can cancel it
        while True:
            with self._lock:
                current = self._thinking.setdefault(id, thinking)
            if current is thinking:
                break
            if current.game.version >= game.version:
                return current.outcome
            self._finish(current, None)
        self._attempt(thinking, lambda: self._ask(thinking, self._in_order(game)))
        return thinking.outcome

    def _in_order(self, game: Game) -> list[int]:
        """The seats whose bots have a move. Seeded chance decides which of them is quickest."""
        bots = {seat: bot for seat, name in enumerate(game.names) if (bot := Player(name).bot)}
        seats = [seat for seat in game.waiting if seat in bots]
        if game.start.several_movers:
            plugins, match = self._host.plugins, game.match(self._host.plugins)
            for seat in sorted(bots.keys() - game.waiting):
                if match.moves_of(seat) and plugins.bot(bots[seat], game.variant).interrupt:
                    seats.append(seat)
            Random(derive(game.start.seed, f"race:{game.version}")).shuffle(seats)
        return seats

    def _ask(self, thinking: _Thinking, seats: list[int]) -> None:
        game = thinking.game
        if not seats:
            game.bots_declined = True
            return self._finish(thinking, None)
        players = [Player(name) for name in game.names]
        label = f"bot:{game.version}" + ("" if seats[0] == game.turn else f":{seats[0]}")
        thinking.move = move = self.think(
            BotTurn(
                self._host.plugins,
                str(players[seats[0]].bot),
                self._host.sight(game, seats[0]),
                derive(game.start.seed, label),
                any(player.is_person for player in players),
                game.id,
            )
        )
        if thinking.outcome.done():
            move.cancel()
        answer = partial(self._answer, thinking, seats, move)
        return move.add_done_callback(lambda _: self._attempt(thinking, answer))

    def _answer(self, thinking: _Thinking, seats: list[int], move: Future[str]) -> None:
        game, text = thinking.game, move.result()

        def play() -> None:
            self._host.move(game.id, seats[0], text, game.version)
            self._finish(thinking, None)

        if not text:
            self._ask(thinking, seats[1:])
        elif (
            left := self._held_back(game, seats[0], text) + thinking.began - time.monotonic()
        ) > 0:
            self.schedule(left, partial(self._attempt, thinking, play))
        else:
            play()

    def _held_back(self, game: Game, seat: int, move: str) -> float:
        """A bot must not win a race with a person by being a program."""
        if not game.start.several_movers:
            return 0
        match, races = game.match(self._host.plugins), game.table.held_open and move != DECLINE
        together = () if races else game.table.several
        people = [other for other, name in enumerate(game.names) if Player(name).is_person]
        if not any(match.moves_of(p) and not {p, seat} <= set(together) for p in people):
            return 0
        chance = Random(derive(game.start.seed, f"reaction:{game.version}"))
        return self.reaction_seconds * chance.uniform(0.8, 1.2)

    def _attempt(self, thinking: _Thinking, step: Callable[[], None]) -> None:
        """Take a step unless the game has moved on, and hand any failure to all who wait."""
        try:
            if not thinking.outcome.done():
                step()
        except BaseException as error:
            late = isinstance(error, Refusal) and error.code in ("stale_version", "game_over")
            self._finish(thinking, None if late else error)

    def moved_on(self, game: Game) -> None:
        """Stop any thinking about an earlier version."""
        if (thinking := self._thinking.get(game.id)) and thinking.game.version < game.version:
            self._finish(thinking, None)

    def _finish(self, thinking: _Thinking, failure: BaseException | None) -> None:
        with self._lock:
            if self._thinking.get(thinking.game.id) is not thinking:
                return
            del self._thinking[thinking.game.id]
        if failure:
            thinking.outcome.set_exception(failure)
        else:
            thinking.outcome.set_result(None)
        if thinking.move:
            thinking.move.cancel()
