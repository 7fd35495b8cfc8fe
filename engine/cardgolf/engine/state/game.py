"""A stored game at one version: the fold of its events so far."""

from typing import Any

from attrs import Factory, define, field, frozen

from cardgolf.engine.events import Event, Played, Seated, Started
from cardgolf.engine.match import Match
from cardgolf.engine.players import Player
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.caller import DECLINE
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.rules.variant import Variant
from cardgolf.engine.state import sentences
from cardgolf.engine.state.applying import APPLY
from cardgolf.engine.table.effects import (
    ROUND_ENDS,
    Awarded,
    Scored,
    Turned,
    halved,
)
from cardgolf.engine.table.shuffle import Shuffler
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import MAX_SEATS, STOCK, Layout


@frozen(eq=False)
class Showdown:
    version: int
    scored: Scored
    awards: tuple[Awarded, ...]
    table: Table
    """As the last move left it, before any card was turned up for the showdown."""
    closing: Table
    """As the showdown left it."""
    results: dict[Any, Any] = field(factory=dict)
    """By language. Every later view repeats this round's result, so it is made only once."""


@define(eq=False, repr=False)
class Game:
    """Its state never changes once handed out. It holds every secret: send a seat its `View`.

    A frontend uses the members that docs/api.md lists. The others are the engine's.
    """

    id: str
    start: Started
    last: Event
    table: Table
    names: tuple[str | None, ...]
    """By seat: a name, `bot:NAME`, or None while the seat is open."""
    version: int = 0
    hash: str = ""
    awards: tuple[Awarded, ...] = ()
    """This round's."""
    showdowns: tuple[Showdown, ...] = ()
    blind: int = 0
    """The seats from which the last move is a secret."""
    _fresh_since: tuple[int, ...] = ()
    """With several movers: by seat, the oldest version on which a move is still good."""
    _entropy: tuple[str, ...] = ()
    _rules: dict[Plugins, Rules] = Factory(dict)
    """All the game's versions share it."""
    _lent: tuple[int, str | None] | None = None
    """A seat and its person, while a bot that has just taken it is the only one to have moved."""
    bots_declined: bool = False
    """Whether every bot that could move out of turn at this version has let the chance go."""
    views: dict[Any, Any] = Factory(dict)
    """Those made of this version, since a reply and each stream want them at the same moment."""

    @classmethod
    def before(cls, id: str, start: Started) -> "Game":
        """The game at version 0, which `start` has yet to be applied to."""
        if not 1 <= len(start.seats) <= MAX_SEATS:
            raise ValueError(f"a game has 1 to {MAX_SEATS} seats")
        bytes.fromhex(start.seed)  # or every receipt would fail
        if start.teams and (len(start.teams) != len(start.seats) or min(start.teams) < 0):
            raise ValueError("each seat has one team")
        faces, teams = [face.face for face in start.faces or ()], start.teams or ()
        layout = Layout(start.zones, len(start.seats), faces, teams, bool(start.as_one))
        table = Table(layout, start.starting_total or 0)
        table.shuffler = Shuffler(start.seed, (), start.stack)
        return cls(id, start, start, table, start.seats)

    @property
    def variant(self) -> str:
        return self.start.variant

    @property
    def commitment(self) -> str:
        return self.start.commitment

    @property
    def over(self) -> bool:
        return self.table.winners is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.table.winners or ()

    @property
    def round(self) -> int:
        return self.table.round or 1

    @property
    def turn(self) -> int | None:
        """The seat to move: None while a seat is open, and when the game is over."""
        return None if self.over or not self.table.round else self.table.turn

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that the game waits for. `turn` is one of them."""
        return () if self.turn is None else self.table.waiting

    @property
    def bot_to_move(self) -> str | None:
        """The name of a bot that the game waits for."""
        return next(filter(None, (Player(self.names[seat]).bot for seat in self.waiting)), None)

    @property
    def bots_may_move(self) -> bool:
        """False if it is sure, without asking the rules, that no bot has a move to make."""
        may_interrupt = self.start.several_movers and self.waiting and not self.bots_declined
        return bool(self.bot_to_move or (may_interrupt and any(Player(n).bot for n in self.names)))

    @property
    def time(self) -> str:
        """When the last event happened, in ISO 8601."""
        return self.last.time

    @property
    def last_seat(self) -> int | None:
        """The seat that the last event was about."""
        return None if isinstance(self.last, Started) else self.last.seat

    @property
    def last_move(self) -> str | None:
        """The last event's move, if it was one."""
        return self.last.move if isinstance(self.last, Played) else None

    @property
    def lives(self) -> int | None:
        lives = self.start.options.get("lives")
        return lives if isinstance(lives, int) else None

    def rules(self, plugins: Plugins) -> Rules:
        """The rules that this game is played by, if they are the ones installed."""
        if plugins not in self._rules:
            start = self.start
            if start.variant not in plugins.variants:
                lack = f"Game {self.id} needs the plugin for {start.variant}, which is not loaded."
                raise Refusal("unknown_variant", lack, plugins.problems.get(start.variant, ""))
            installed = plugins.variants[start.variant]
            if installed.gives_way and installed.version == start.rules:
                self._check_namesake(installed)
            versions = (start.rules, *(start.base_rules or ()))
            rules = plugins.rules(start.variant, len(start.seats), start.options, versions)
            self._rules[plugins] = rules
        return self._rules[plugins]

    def _check_namesake(self, installed: Variant) -> None:
        if [zone.name for zone in installed.zones] != [zone.name for zone in self.start.zones]:
            other = f"Game {self.id} needs another plugin's {self.variant}, which is not loaded."
            raise Refusal("unknown_variant", other)

    def match(self, plugins: Plugins) -> Match:
        """A copy to play on in memory, with the same cards to come."""
        return Match.at(self.rules(plugins), self.table.copy(), self.table.shuffler)

    def is_stale(self, seat: int, version: int) -> bool:
        """Whether anything that matters to `seat` has happened since it saw `version`."""
        oldest = self._fresh_since[seat] if self._fresh_since else self.version
        return not oldest <= version <= self.version

    def check_seat(self, seat: int | None) -> None:
        if seat is not None and not 0 <= seat < len(self.names):
            last = len(self.names) - 1
            raise Refusal("bad_request", f"There is no seat {seat}. The seats are 0 to {last}.")

    def copy(self) -> "Game":
        """A draft to apply events to."""
        return Game(
            self.id, self.start, self.last, self.table.copy(), self.names, self.version, self.hash,
            self.awards, self.showdowns, self.blind, self._fresh_since, self._entropy, self._rules,
            self._lent,
        )  # fmt: skip

    def apply(self, event: Event) -> None:
        table, self.blind, self.last = self.table, 0, event
        before = self.start.several_movers and table.turn_state()
        if self.over or (event.TYPE == "started") != (self.version == 0):
            raise ValueError(f"no {event.TYPE} event can stand here")
        if type(event) is Played and 0 <= event.seat < table.players:
            table.history.append((event.seat, event.move))
            for sentence in event.told or ():
                sentences.check(sentence.text, sentence.values, table.players)
        elif self.last_seat not in (None, *table.layout.seats):
            raise ValueError(f"there is no seat {self.last_seat}")
        elif isinstance(event, Seated):
            self._seat(event)
        left = table
        for effect in event.effects:
            if effect["kind"] in ROUND_ENDS and not table.round_over:
                self.blind |= table.settle_secret()
                left = _snapshot(table)
            APPLY[effect["kind"]](table, effect)
            if effect["kind"] == "awarded":
                self.awards += (effect,)
            elif effect["kind"] == "scored":
                ended = Showdown(self.version + 1, effect, self.awards, left, _snapshot(table))
                self.showdowns, self.awards = (*self.showdowns, ended), ()
                table.knowledge.blind = ()  # a showdown is no move, and has no text to keep secret
        if table.knowledge.blind:
            self.blind |= table.settle_secret()
        if self._lent:
            self._follow_loan(*self._lent)
        self.version += 1
        if before:
            untouched = isinstance(event, Played) and _leaves_others_alone(table, before, event)
            since = self._fresh_since if untouched else (self.version,) * table.players
            mover = self.last_seat
            self._fresh_since = tuple(
                self.version if s == mover else v for s, v in enumerate(since)
            )

    def _follow_loan(self, seat: int, person: str | None) -> None:
        """No event can give a seat back after the end, so a bot's one last turn does."""
        if self.last_seat != seat:
            self._lent = None
        elif self.over and self.last_move is not None:
            self.names = (*self.names[:seat], person, *self.names[seat + 1 :])

    def _seat(self, seated: Seated) -> None:
        was = self.names[seated.seat]
        if seated.name is None and self.table.round:
            raise ValueError("no seat opens after the first deal")
        is_loan = Player(was).is_person and Player(seated.name).bot
        self._lent = (seated.seat, was) if is_loan else None
        self.names = (*self.names[: seated.seat], seated.name, *self.names[seated.seat + 1 :])
        if seated.entropy is not None:
            if self.table.round:
                raise ValueError("no entropy may follow the first deal")
            self._entropy += (seated.entropy,)
            self.table.shuffler = Shuffler(self.start.seed, self._entropy, self.start.stack)

    def __repr__(self) -> str:
        return f"<Game {self.id} of {self.variant} at version {self.version}>"


def _snapshot(table: Table) -> Table:
    """It is kept all game long, for its cards alone."""
    twin = table.copy()
    twin.history, twin.knowledge.inferred = [], {}
    return twin


def _leaves_others_alone(table: Table, before: Turned, played: Played) -> bool:
    """Whether a move was part of a wait that goes on, or touched only its seat and the stock."""
    if any(effect["kind"] == "scored" for effect in played.effects):
        return False
    if "held" in before:
        return played.move == DECLINE and table.held_open and len(before["waiting"]) > 1
    if played.seat in (waited := before.get("waiting", ())):
        return bool(table.several) and set(table.several) <= set(waited)
    zones = set()
    for effect in halved(played.effects):
        if effect["kind"] == "moved":
            zones |= {effect["source"], effect["target"]}
        elif effect["kind"] in ("shown", "hidden", "shuffled"):
            zones.add(effect["zone"])
    own = all(zone == STOCK or table.layout.owners[zone] == played.seat for zone in zones)
    return own and table.turn_state() == before
