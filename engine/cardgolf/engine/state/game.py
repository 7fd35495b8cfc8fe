"""A stored game at one version: the fold of its events so far."""

import json
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Self, cast

from attrs import define, field, frozen
from cattrs.errors import CattrsError

from cardgolf.engine.events import (
    EVENTS,
    FORMAT,
    Encoded,
    Event,
    Played,
    Started,
    decode,
    loads,
)
from cardgolf.engine.match import Match, MatchState
from cardgolf.engine.players import Player
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.state import sentences
from cardgolf.engine.state.applying import APPLY, seats_in
from cardgolf.engine.table import shuffle
from cardgolf.engine.table.recording import Json
from cardgolf.engine.table.state import TableState, TurnState
from cardgolf.engine.table.zones import MAX_SEATS, STOCK, Layout
from cardgolf.eventstore import Stored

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


_layout = lru_cache(maxsize=64)(Layout)
_dealer = lru_cache(maxsize=1024)(shuffle.Dealer)


@lru_cache(maxsize=64)
def _rules(
    plugins: Plugins, name: str, players: int, options: str, versions: tuple[int, ...]
) -> Rules:
    """Most games are played under the same few rules, which they can share."""
    return plugins.rules(name, players, json.loads(options), versions)


@lru_cache(maxsize=2048)
def _has_bot(names: tuple[str | None, ...]) -> bool:
    return any(Player(name).bot for name in names)


@frozen(eq=False)
class Showdown:
    version: int
    scored: Json
    table: TableState
    """As the round left it, before the cards were turned up and the scores added."""
    results: dict[Any, Any] = field(factory=dict)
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
    _last: Event | Encoded
    _table: TableState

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
    def waiting(self) -> tuple[int, ...]:
        """The seats that the game waits for. `turn` is one of them."""
        return () if self.turn is None else self._table.waiting

    @property
    def bot_to_move(self) -> str | None:
        """The name of a bot that the game waits for."""
        return next(filter(None, (Player(self.names[seat]).bot for seat in self.waiting)), None)

    @property
    def time(self) -> str:
        """When the last event happened, in ISO 8601."""
        return self._read_last().time

    @property
    def last_seat(self) -> int | None:
        """The seat that the last event was about."""
        return None if isinstance(last := self._read_last(), Started) else last.seat

    @property
    def last_move(self) -> str | None:
        """The last event's move, if it was one."""
        return last.move if isinstance(last := self._read_last(), Played) else None

    @abstractmethod
    def match(self, plugins: Plugins) -> Match:
        """A copy to play on in memory, with the same cards to come."""

    def _read_last(self) -> Event:
        if isinstance(last := self._last, tuple):
            last = self._last = decode(*last)
        return last

    def __repr__(self) -> str:
        return f"<Game {self.id} of {self.variant} at version {self.version}>"


@define(eq=False, repr=False)
class GameState(Game):
    """The engine's side of a game. Every `Game` is one, and only a fresh copy is ever changed."""

    _entropy: tuple[str, ...]
    _rules: dict[Plugins, Rules]
    hash: str = ""
    showdowns: tuple[Showdown, ...] = ()
    blind: int = 0
    """The seats from which the last move is a secret."""
    fresh_since: tuple[int, ...] = ()
    """With several movers: by seat, the oldest version on which a move is still good."""
    bots_declined: bool = False
    """Whether every bot that could move out of turn at this version has let the chance go."""
    last_entry: tuple[object, object] | None = None
    """The last event as it was last put into words, after what that reader knew of it."""

    @classmethod
    def before(cls, id: str, start: Started, rules: dict[Plugins, Rules] | None = None) -> Self:
        """The game at version 0, which `start` has yet to be applied to."""
        if not 1 <= len(start.seats) <= MAX_SEATS:
            raise ValueError(f"a game has 1 to {MAX_SEATS} seats")
        if not all(isinstance(name, str | None) for name in start.seats):
            raise ValueError("a seat holds a name or null")
        bytes.fromhex(start.seed)  # or every receipt would fail
        if start.teams and (len(start.teams) != len(start.seats) or min(start.teams) < 0):
            raise ValueError("each seat has one team")
        faces = tuple([face.face for face in start.faces or ()])
        table = TableState(_layout(start.zones, len(start.seats), faces))
        return cls(id, 0, start.seats, (), start, start, table, (), rules or {})

    @property
    def start(self) -> Started:
        return self._start

    @property
    def last(self) -> Event:
        return self._read_last()

    @property
    def table(self) -> TableState:
        return self._table

    @property
    def lives(self) -> int | None:
        lives = self._start.options.get("lives")
        return lives if isinstance(lives, int) else None

    @property
    def bots_may_move(self) -> bool:
        """False if it is sure, without asking the rules, that no bot has a move to make."""
        if not _has_bot(self.names):
            return False
        if self.bot_to_move or not self._start.several_movers:
            return bool(self.bot_to_move)
        return self.turn is not None and not self.bots_declined

    def dealer(self) -> shuffle.Dealer:
        return _dealer(self._start.seed, self._entropy, self._start.stack)

    def rules(self, plugins: Plugins) -> Rules:
        """The rules that this game is played by, if they are the ones installed."""
        if plugins not in self._rules:
            start = self._start
            if start.variant not in plugins.variants:
                lack = f"Game {self.id} needs the plugin for {start.variant}, which is not loaded."
                raise Refusal("unknown_variant", lack, plugins.problems.get(start.variant, ""))
            versions, options = (start.rules, *(start.base_rules or ())), json.dumps(start.options)
            self._rules[plugins] = _rules(
                plugins, start.variant, len(start.seats), options, versions
            )
        return self._rules[plugins]

    def match(self, plugins: Plugins) -> MatchState:
        return MatchState(self.rules(plugins), self._table.copy(), self.dealer())

    def copy(self) -> "GameState":
        return GameState(
            self.id, self.version, self.names, self.winners, self._start, self._last,
            self._table.copy(), self._entropy, self._rules, self.hash, self.showdowns,
            self.blind, self.fresh_since,
        )  # fmt: skip

    def apply(self, type: str, data: Json) -> None:
        """Fold in an event."""
        table, self.blind, self._last = self._table, 0, (type, data)
        before = self._start.several_movers and table.turn_state()
        if self.winners or (type == "started") != (self.version == 0):
            raise ValueError(f"no {type} event can stand here")
        if self.version and not 0 <= (seat := data["seat"]) < table.players:
            raise ValueError(f"there is no seat {seat}")
        if type == "played":
            table.history.append((seat, data["move"]))
            if "told" in data:
                for sentence in data["told"]:
                    sentences.check(sentence["text"], sentence["values"], table.players)
        elif type == "seated":
            self.seat(seat, str(data["name"]), data["entropy"])
        elif type not in EVENTS:
            raise ValueError(f"no {type} event can stand here")
        for effect in data["effects"]:
            kind = effect["kind"]
            if kind == "scored":
                self.blind |= table.settle_secret()
                self.showdowns += (showdown := Showdown(self.version + 1, effect, table.copy()),)
                showdown.table.history.clear()  # it is kept all game long, for its cards alone
            elif kind == "ended":
                self.winners = seats_in(table, effect["winners"])
            APPLY[kind](table, effect)
        if table.knowledge.blind:
            self.blind |= table.settle_secret()
        self.version += 1
        if before:
            untouched = type == "played" and _leaves_others_alone(table, before, data)
            since = self.fresh_since if untouched else (self.version,) * table.players
            mover = data.get("seat")
            self.fresh_since = tuple(self.version if s == mover else v for s, v in enumerate(since))

    def is_stale(self, seat: int, version: int) -> bool:
        """Whether anything that matters to `seat` has happened since it saw `version`."""
        oldest = self.fresh_since[seat] if self.fresh_since else self.version
        return not oldest <= version <= self.version

    def seat(self, seat: int, name: str, entropy: str | None) -> None:
        self.names = (*self.names[:seat], name, *self.names[seat + 1 :])
        if entropy is not None:
            if self._table.round:
                raise ValueError("no entropy may follow the first deal")
            self._entropy += (str(entropy),)

    def check_seat(self, seat: int | None) -> None:
        if seat is not None and not 0 <= seat < len(self.names):
            last = len(self.names) - 1
            raise Refusal("bad_request", f"There is no seat {seat}. The seats are 0 to {last}.")


def _leaves_others_alone(table: TableState, before: TurnState, played: Json) -> bool:
    """Whether a move was part of a wait that goes on, or touched only its seat and the stock."""
    seat, effects, waited = played["seat"], played["effects"], before[3] or ()
    if any(effect["kind"] == "scored" for effect in effects):
        return False
    if seat in waited:
        return bool(table.several) and set(table.several) <= set(waited)
    halves = [half for e in effects for half in (e, e.get("there", {}))]
    zones = {half[key] for half in halves for key in ("zone", "source", "target") if key in half}
    own = all(zone == STOCK or table.layout.owners[zone] == seat for zone in zones)
    return own and table.turn_state() == before


def newer_format(data: Any) -> str | None:
    """Why this program cannot read a game whose first event has this data, if it is too new."""
    for key, ours in ("format", FORMAT), ("shuffle", shuffle.VERSION):
        if isinstance(data, dict) and type(data.get(key)) is int and data[key] > ours:
            return f"it has {key} {data[key]}, from a newer Cardgolf; upgrade to read it"
    return None


def fold(events: Iterable[Stored], game: GameState | None = None) -> GameState | None:
    """The game after `events`, which follow on from `game` or start a game."""
    stored = None
    try:
        for count, stored in enumerate(events):
            data = loads(stored.data)
            if game is None:
                game = _first(stored.stream, data)
            elif not count:
                game = game.copy()
            if stored.version != game.version + 1:
                raise ValueError(f"version {game.version + 1} should come next")
            game.apply(stored.type, data)
        if game and stored:
            game.hash, _ = stored.hash, game.last  # read now, while any damage can be named
    except MALFORMED as error:
        where = (
            f"{stored.stream} is damaged at version {stored.version}" if stored else "is damaged"
        )
        raise Refusal("store_error", f"Game {where}; an audit says more.") from error
    return game


def history(events: Iterable[Stored], game: Game | None = None) -> Iterator[Game]:
    """The game at each version, from its first event or onward from `game`."""
    return states(events, cast(GameState | None, game))


def states(events: Iterable[Stored], game: GameState | None = None) -> Iterator[GameState]:
    for stored in events:
        game = fold([stored], game)
        assert game
        yield game


def _first(id: str, data: Json) -> GameState:
    if reason := newer_format(data):
        raise Refusal("store_error", f"Game {id} cannot be read: {reason}.")
    return GameState.before(id, cast(Started, decode(Started.TYPE, data | {"effects": []})))
