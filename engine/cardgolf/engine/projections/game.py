"""A stored game at one version: the fold of its events so far."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, cast

from attrs import define, field, frozen
from cattrs.errors import CattrsError

from cardgolf.engine.events import (
    EVENTS,
    FORMAT,
    Event,
    Played,
    Started,
    decode,
    loads,
)
from cardgolf.engine.match import Match
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.projections.effects import FOLDS, Json, seats_in
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.table import shuffle
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import MAX_SEATS, Layout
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


_dealer = lru_cache(maxsize=256)(shuffle.Dealer)


@frozen(eq=False)
class Showdown:
    scored: Json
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
        if not all(isinstance(name, str | None) for name in start.seats):
            raise ValueError("a seat holds a name or null")
        bytes.fromhex(start.seed)  # or every receipt would fail
        table = Table(Layout(start.zones, len(start.seats)))
        return cls(id, 0, start.seats, (), start, start, "", (), table, (), {})

    def _copy(self) -> "Game":
        return Game(
            self.id, self.version, self.names, self.winners, self._start, self._last, self._hash,
            self._entropy, self._table._copy(), self._showdowns, self._rules,
        )  # fmt: skip

    def _apply(self, type: str, data: Json) -> None:
        """Fold in an event. The caller then sets `_last` and `_hash`, if it hands the game out."""
        table = self._table
        if self.winners or type not in EVENTS or (type == "started") != (self.version == 0):
            raise ValueError(f"no {type} event can stand here")
        if self.version and not 0 <= data["seat"] < table.players:
            raise ValueError(f"there is no seat {data['seat']}")
        if type == "played":
            table.history.append((data["seat"], data["move"]))
        elif type == "seated":
            self._seat(data["seat"], str(data["name"]), data["entropy"])
        for effect in data["effects"]:
            kind = effect["kind"]
            FOLDS[kind](table, effect)
            if kind == "scored":
                self._showdowns += (Showdown(effect, table._copy()),)
            elif kind == "ended":
                self.winners = seats_in(table, effect["winners"])
        self.version += 1

    def _seat(self, seat: int, name: str, entropy: str | None) -> None:
        self.names = (*self.names[:seat], name, *self.names[seat + 1 :])
        if entropy is not None:
            if self._table.round:
                raise ValueError("no entropy may follow the first deal")
            self._entropy += (str(entropy),)

    def _dealer(self) -> shuffle.Dealer:
        return _dealer(self._start.seed, self._entropy, self._start.stack)

    def _ruled(self, plugins: Plugins) -> Rules:
        """The rules that this game is played by, if they are the ones installed."""
        if plugins not in self._rules:
            start = self._start
            if start.variant not in plugins.variants:
                lack = f"Game {self.id} needs the plugin for {start.variant}, which is not loaded."
                raise Refusal("unknown_variant", lack, plugins.problems.get(start.variant, ""))
            installed = plugins.variants[start.variant].version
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
    stored = None
    try:
        for count, stored in enumerate(events):
            data = loads(stored.data)
            if game is None:
                game = _first(stored.stream, data)
            elif not count:
                game = game._copy()
            if stored.version != game.version + 1:
                raise ValueError(f"version {game.version + 1} should come next")
            game._apply(stored.type, data)
        if game and stored:
            game._last, game._hash = decode(stored.type, data), stored.hash
    except MALFORMED as error:
        where = (
            f"{stored.stream} is damaged at version {stored.version}" if stored else "is damaged"
        )
        raise Refusal("store_error", f"Game {where}; an audit says more.") from error
    return game


def history(events: Iterable[Stored], game: Game | None = None) -> Iterator[Game]:
    """The game at each version, from its first event or onward from `game`."""
    for stored in events:
        game = fold([stored], game)
        assert game
        yield game


def _first(id: str, data: Json) -> Game:
    if reason := newer_format(data):
        raise Refusal("store_error", f"Game {id} cannot be read: {reason}.")
    return Game._before(id, cast(Started, decode(Started.TYPE, data | {"effects": []})))
