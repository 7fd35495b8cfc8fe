"""Turn clocks. All that they need is in the store, so any server may be the one to act on them.

An adapter calls `due` about once a second, and `run` for each game that it names.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from datetime import datetime
from random import Random

from attrs import Factory, define, frozen

from cardgolf.engine import Match, Refusal
from cardgolf.engine.games import Game, Host, View
from cardgolf.engine.loop.bot_runner import BotTurn
from cardgolf.engine.loop.event_loop import Also
from cardgolf.engine.loop.subscription import Subscription
from cardgolf.eventstore import Append
from cardgolf.frontends.club.rooms import ROOMS, Room, TimedOut
from cardgolf.frontends.club.settings import DEFAULT_BOT, STAND_IN
from cardgolf.frontends.club.uptime import Uptime
from cardgolf.frontends.protocol.waiting import result_of

_MISSES = 3  # turns in a row, after which the bot keeps the seat
# No clock runs while a page, at its slowest pace, is still showing what came before.
_SHOWDOWN_SECONDS, _BOTS_MOVE_SECONDS, _MOST_BEHIND_SECONDS = 10, 3, 120
_RETRY_SECONDS = 10
_KEPT = 1000


@frozen
class Countdown:
    game: Game
    deadlines: dict[int, float]
    """By seat."""
    misses: dict[int, int]
    """For each person who is still in play, the turns in a row that they have let run out."""
    paused: bool
    """Whether the game waits with no clock, since everyone seems to have left."""


@define
class _Turns:
    """When the decisions began that a game waits for. It reads each event once."""

    subscription: Subscription
    room: Room
    view: View | None = None
    began: dict[int, float] = Factory(dict)
    missed: Counter[int] = Factory(Counter)
    shown: dict[int, float] = Factory(dict)
    """By seat, when its page will have caught up."""
    lock: threading.Lock = Factory(threading.Lock)

    @property
    def misses(self) -> dict[int, int]:
        players = enumerate(self.view.players if self.view else ())
        return {seat: self.missed[seat] for seat, it in players if not (it.bot or it.out)}

    @property
    def paused(self) -> bool:
        misses = self.misses
        if not (self.view and misses.keys() & self.began):
            return False
        last_one_gone = len(misses) == 1 and max(misses.values()) + 1 >= _MISSES
        return last_one_gone or self.view.version in self.room.stops

    def catch_up(self) -> None:
        cursor = self.subscription
        news = [] if self.view else [(cursor.view(), cursor.game.time)]
        news += [(view, cursor.game.time) for view in cursor.later()]
        try:
            self.room.read()  # after the game, so that it has every timeout among the news
        finally:
            for view, time in news:  # events' times are rounded down
                self._apply(view, datetime.fromisoformat(time).timestamp() + 1)

    def _apply(self, view: View, time: float) -> None:
        seat, kinds = view.last.seat, {effect["kind"] for effect in view.last.effects}
        timeouts = reversed(self.room.timeouts)
        timeout = next((it for it in timeouts if it.first <= view.version <= it.last), None)
        stood_still = not timeout and (self.paused or not self.misses)
        self.view = view
        if timeout:
            self.missed[timeout.seat] += view.version == timeout.first
        elif seat is not None and not view.players[seat].bot:
            self.missed[seat] = 0
        if stood_still or "dealt" in kinds:
            self.began = {}
        elif seat is not None and (timeout or view.last.type == "played"):
            self.began.pop(seat, None)
        by_bot = view.last.type == "played" and view.players[seat or 0].bot
        takes = _BOTS_MOVE_SECONDS * bool(by_bot) + _SHOWDOWN_SECONDS * ("scored" in kinds)
        if view.last.type == "played" and not by_bot:
            self.shown[seat or 0] = time  # whoever moves has seen enough
        for each in range(len(view.players)):
            shown = max(self.shown.get(each, 0), time) + takes
            self.shown[each] = min(shown, time + _MOST_BEHIND_SECONDS)
        self.began = {seat: self.began.get(seat, self.shown[seat]) for seat in view.waiting}


class Clocks:
    def __init__(self, host: Host, now: Callable[[], float]) -> None:
        self.host, self.now, self.uptime = host, now, Uptime(host.store, now)
        self._turns: dict[str, _Turns] = {}
        self._next_look: dict[str, tuple[int, float]] = {}
        """By game: its version when it was last looked at, and when to look again regardless."""
        self._running: dict[str, tuple[int, int]] = {}
        self._read_at = 0

    def due(self) -> list[str]:
        store, now, due = self.host.store, self.now(), []
        position, rows = store.position(), ROOMS.rows(store)
        if position != self._read_at:
            self._running, self._read_at = dict(rows.newest("running")), position
        running = self._running
        self.uptime.tick(rows, min((clock for _, clock in running.values()), default=None))
        for id, (version, _) in running.items():
            seen, when = self._next_look.get(id, (0, 0))
            if seen < version or when <= now:
                self._next_look[id] = version, now + _RETRY_SECONDS
                due.append(id)
        for id in self._next_look.copy().keys() - running.keys():
            del self._next_look[id]
        return due

    def countdown(self, id: str) -> Countdown:
        """Of a game that has a clock."""
        if (turns := self._turns.get(id)) is None:
            if len(self._turns) > _KEPT:
                self._turns.clear()
            cursor = Subscription(self.host, self.host.load(id, 1), None)
            turns = self._turns[id] = _Turns(cursor, Room(self.host.store, id))
        with turns.lock:
            turns.catch_up()
            misses, paused = turns.misses, turns.paused
            deadlines = {
                seat: self.uptime.after(began, turns.room.clock or 0)
                for seat, began in turns.began.items()
                if seat in misses and not paused
            }
            return Countdown(turns.subscription.game, deadlines, misses, paused)

    def probe(self) -> None:
        """Raise if the store still refuses what is added to it."""
        if self.host.store.is_refusing:
            self.uptime.note(ROOMS.rows(self.host.store))

    async def run(self, id: str) -> None:
        """Let the bots move, act on a turn that has run out, or stop a clock that has no work."""
        clock = self.countdown(id)
        while clock.misses and clock.game.bot_to_move and (move := self.host.bots.next_move(id)):
            await result_of(move)
            clock = self.countdown(id)
        game = clock.game
        if not clock.deadlines:
            Room(self.host.store, id).stop(game.version)
            if game.over:
                self._turns.pop(id, None)
            return
        seat = min(clock.deadlines, key=clock.deadlines.__getitem__)
        if clock.deadlines[seat] > self.now():
            self._next_look[id] = game.version, clock.deadlines[seat]
            return
        match = game.match(self.host.plugins)
        if clock.misses[seat] + 1 < _MISSES:
            moves = await self._whole_turn(game, seat, match)
            events = len(moves) + 1 + bool(match.waiting)
            if not self._pauses_instead(clock, match, clock.misses.keys()):
                with self._timing_out(game, seat, events) as timeout:
                    self.host.move_for(id, seat, STAND_IN, moves, game.version, also=timeout)
        elif not self._pauses_instead(clock, match, clock.misses.keys() - {seat}):
            with self._timing_out(game, seat, events=1) as timeout:
                self.host.substitute(id, seat, STAND_IN, also=timeout)

    async def _whole_turn(self, game: Game, seat: int, match: Match) -> list[str]:
        """It is played on `match`, a copy, so that it can be stored all at once."""

        def stage() -> object:
            """A trick's winner moves again in the same turn, but the notes have changed."""
            return len(match.results), match.table.turns[seat], dict(match.table.notes)

        moves, start = list[str](), stage()
        while seat in match.waiting and stage() == start:
            sight = match.sight(seat).resample(Random(0)).sight(seat)
            seed = f"{game.commitment}:{game.version}:{len(moves)}".encode()
            turn = BotTurn(self.host.plugins, DEFAULT_BOT, sight, seed, True, game.id)
            moves.append(await result_of(self.host.bots.think(turn)))
            match.play(moves[-1], seat)
        return moves

    def _pauses_instead(self, clock: Countdown, match: Match, people: Set[int]) -> bool:
        """With everyone away, pause where bots would end the game before a person's next turn."""
        if not all(clock.misses.values()):
            return False
        rng, rounds = Random(0), len(match.results)
        while match.waiting and people.isdisjoint(match.waiting) and len(match.results) == rounds:
            match.play(rng.choice(match.moves))
        if not match.waiting:
            Room(self.host.store, clock.game.id).stop(clock.game.version)
        return not match.waiting

    @contextmanager
    def _timing_out(self, game: Game, seat: int, events: int) -> Iterator[Also]:
        """What goes with a change, so that it stands only if nothing else has come first."""

        def record(after: Game) -> list[Append]:
            if after.version != game.version + events:
                raise Refusal("stale_version", "The game has moved on.")
            timeout = TimedOut(seat, game.version + 1, after.version)
            return [Room(self.host.store, game.id).read().adding(timeout)]

        try:
            yield record
        except Refusal as refusal:
            if refusal.code not in ("stale_version", "game_over"):
                raise
