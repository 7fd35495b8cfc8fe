"""A stored game at one version: the fold of its events so far."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from attrs import define, field, frozen
from cattrs.errors import CattrsError

from cardgolf.engine import shuffle
from cardgolf.engine.effects import Ended, Scored
from cardgolf.engine.games.events import (
    FORMAT,
    Event,
    Played,
    Resigned,
    Seated,
    Started,
    decode,
    loads,
)
from cardgolf.engine.games.fold import FOLDS
from cardgolf.engine.match import Match
from cardgolf.engine.plugins import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules import Rules
from cardgolf.engine.table import Table
from cardgolf.engine.zones import MAX_SEATS, Layout
from cardgolf.eventstore import Stored

BOT = "bot:"
MALFORMED = (
    ArithmeticError,
    AttributeError,
    CattrsError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)
"""What reading or folding an event may raise if the event is not what it should be."""


@frozen(eq=False)
class Showdown:
    scored: Scored
    table: Table
    views: dict[Any, Any] = field(factory=dict)
    """Every later view repeats this round's result, so it is put into words only once."""


@define(eq=False, repr=False)
class Game:
    """It never changes once handed out. It holds every secret: send a seat its `View` instead."""

    id: str
    version: int
    names: tuple[str | None, ...]
    """By seat: a name, `bot:NAME`, or None while the seat is open."""
    winners: tuple[int, ...]
    _start: Started
    _last: Event
    _hash: str
    _entropy: tuple[str, ...]
    _table: Table
    _showdowns: tuple[Showdown, ...]
    _rules: dict[Plugins, Rules]

    @property
    def variant(self) -> str:
        return self._start.variant

    @property
    def commitment(self) -> str:
        return self._start.commitment

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def round(self) -> int:
        return self._table.round or 1

    @property
    def turn(self) -> int | None:
        """The seat to move: None while a seat is open, and when the game is over."""
        return None if self.winners or not self._table.round else self._table.turn

    @property
    def bot_to_move(self) -> str | None:
        name = None if (turn := self.turn) is None else self.names[turn]
        return name.removeprefix(BOT) if name and name.startswith(BOT) else None

    @property
    def time(self) -> str:
        """When the last event happened, in ISO 8601."""
        return self._last.time

    @property
    def last_seat(self) -> int | None:
        """The seat that the last event was about."""
        return None if isinstance(self._last, Started) else self._last.seat

    @property
    def last_move(self) -> str | None:
        """The last event's move, if it was one."""
        return self._last.move if isinstance(self._last, Played) else None

    def match(self, plugins: Plugins) -> Match:
        """A copy to play on in memory, with the same cards to come."""
        return Match._at(self._ruled(plugins), self._table._copy(), self._dealer())

    def __repr__(self) -> str:
        return f"<Game {self.id} of {self.variant} at version {self.version}>"

    @classmethod
    def _before(cls, id: str, start: Started) -> "Game":
        """The game at version 0, which `start` has yet to be applied to."""
        if not 1 <= len(start.seats) <= MAX_SEATS:
            raise ValueError(f"a game has 1 to {MAX_SEATS} seats")
        table = Table(Layout(start.zones, len(start.seats)))
        return cls(id, 0, start.seats, (), start, start, "", (), table, (), {})

    def _copy(self) -> "Game":
        return Game(
            self.id, self.version, self.names, self.winners, self._start, self._last, self._hash,
            self._entropy, self._table._copy(), self._showdowns, self._rules,
        )  # fmt: skip

    def _apply(self, event: Event, hash: str) -> None:
        table = self._table
        if self.winners or isinstance(event, Started) != (self.version == 0):
            raise ValueError(f"no {event.TYPE} event can stand here")
        if isinstance(event, Played | Resigned | Seated) and not 0 <= event.seat < table.players:
            raise ValueError(f"there is no seat {event.seat}")
        if isinstance(event, Played):
            table.history.append((event.seat, event.move))
        elif isinstance(event, Seated):
            self._seat(event)
        for effect in event.effects:
            if fold := FOLDS.get(type(effect)):
                fold(table, effect)
            elif isinstance(effect, Scored):
                table._score(effect.scores)
                self._showdowns += (Showdown(effect, table._copy()),)
            else:
                self.winners = tuple(range(table.players)[s] for s in cast(Ended, effect).winners)
        self.version += 1
        self._last, self._hash = event, hash

    def _seat(self, event: Seated) -> None:
        self.names = (*self.names[: event.seat], event.name, *self.names[event.seat + 1 :])
        if event.entropy is not None:
            if self._table.round:
                raise ValueError("no entropy may follow the first deal")
            self._entropy += (event.entropy,)

    def _dealer(self) -> shuffle.Dealer:
        return shuffle.Dealer(self._start.seed, self._entropy, self._start.stack)

    def _ruled(self, plugins: Plugins) -> Rules:
        """The rules that this game is played by, if they are the ones installed."""
        if plugins not in self._rules:
            start = self._start
            installed = plugins.variant(start.variant).version
            if installed != start.rules:
                raise Refusal(
                    "unknown_variant",
                    f"This game was played by version {start.rules} of the rules of"
                    f" {start.variant}, and version {installed} is installed.",
                )
            self._rules[plugins] = plugins.rules(start.variant, len(start.seats), start.options)
        return self._rules[plugins]

    def _check_seat(self, seat: int | None) -> None:
        if seat is not None and not 0 <= seat < len(self.names):
            last = len(self.names) - 1
            raise Refusal("bad_request", f"There is no seat {seat}. The seats are 0 to {last}.")


def newer_format(data: Any) -> str | None:
    """Why this program cannot read a game whose first event has this data, if it is too new."""
    for key, ours in ("format", FORMAT), ("shuffle", shuffle.VERSION):
        if isinstance(data, dict) and type(data.get(key)) is int and data[key] > ours:
            return f"it has {key} {data[key]}, from a newer Cardgolf; upgrade to read it"
    return None


def fold(events: Iterable[Stored], game: Game | None = None) -> Game | None:
    """The game after `events`, which follow on from `game` or start a game."""
    shared = True
    for stored in events:
        try:
            if game is None:
                game = _first(stored)
                event: Event = game._start
            else:
                game, event = game._copy() if shared else game, decode(stored)
            if stored.version != game.version + 1:
                raise ValueError(f"version {game.version + 1} should come next")
            game._apply(event, stored.hash)
        except MALFORMED as error:
            raise Refusal(
                "store_error",
                f"Game {stored.stream} is damaged at version {stored.version}; an audit says more.",
            ) from error
        shared = False
    return game


def history(events: Iterable[Stored], game: Game | None = None) -> Iterator[Game]:
    """The game at each version, from its first event or onward from `game`."""
    for stored in events:
        game = fold([stored], game)
        assert game
        yield game


def _first(stored: Stored) -> Game:
    if reason := newer_format(loads(stored.data)[0]):
        raise Refusal("store_error", f"Game {stored.stream} cannot be read: {reason}.")
    return Game._before(stored.stream, cast(Started, decode(stored)))
