"""Checking a game's record: its hashes, its seed, its shuffles, its rules and any receipts."""

import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import Any, Literal, cast

from attrs import evolve, frozen

from cardgolf.engine import shuffle
from cardgolf.engine.effects import Dealt, Scored, Shuffled
from cardgolf.engine.games import referee
from cardgolf.engine.games.events import (
    EVENTS,
    FORMAT,
    GAME_ID,
    Event,
    Played,
    Resigned,
    Seated,
    Started,
    decode,
    effects_to_json,
    loads,
    to_json,
)
from cardgolf.engine.games.state import MALFORMED, Game, newer_format
from cardgolf.engine.match import Match
from cardgolf.engine.plugins import Plugins
from cardgolf.engine.refusals import Refusal, quoted
from cardgolf.eventstore import Store, Stored, canonical

_RECEIPT = re.compile(r"([0-9a-f]{16}):([1-9][0-9]{0,8}):[0-9a-f]{64}")
_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z")


@frozen
class Fault:
    version: int
    """The first bad one."""
    what: str
    expected: str
    found: str


@frozen
class Report:
    game: str
    status: Literal["verified", "unverified", "fault"]
    """`unverified`: no fault was found, but something could not be checked."""
    versions: int
    verified: tuple[str, ...]
    unverified: tuple[str, ...]
    fault: Fault | None
    commitment: str | None


class _Found(Exception):
    """The first fault, as what, expected and found."""


def audit(
    games: Iterable[tuple[str, Iterable[Stored]]], plugins: Plugins, receipts: Iterable[str] = ()
) -> Iterable[Report]:
    """A report on each `(id, events)`, and a fault for each receipt whose game is not there."""
    wanted: dict[str, list[tuple[int, str]]] = {}
    for text in receipts:
        if not (found := _RECEIPT.fullmatch("".join(text.split()).lower())):
            raise Refusal(
                "bad_request",
                f"{quoted(text)} is not a receipt, which reads GAME:VERSION:64 digits.",
            )
        wanted.setdefault(found[1], []).append((int(found[2]), found[0]))
    for id, events in games:
        yield _Audit(id, plugins, wanted.pop(id, [])).report(events)
    for id, missing in wanted.items():
        yield _Audit(id, plugins, missing).report(())


def audit_other_streams(store: Store) -> Iterable[Report]:
    """A report on each stream that is no game (settings, coins) and whose chain is broken."""
    for stream in filterfalse(GAME_ID.fullmatch, store.streams()):
        version, previous = 0, ""
        try:
            for version, stored in enumerate(store.read(stream), 1):
                previous = _chained(stored, version, previous)
        except _Found as found:
            yield _faulty(stream, version, found)


def _chained(stored: Stored, version: int, previous: str) -> str:
    _expect("the version", version, stored.version)
    _expect("the hash", stored.digest(previous), stored.hash)
    return stored.hash


def _faulty(id: str, version: int, found: _Found) -> Report:
    fault = Fault(version, *(text[:300] for text in found.args))
    return Report(id, "fault", version - 1, (), (), fault, None)


class _Audit:
    def __init__(self, id: str, plugins: Plugins, receipts: Sequence[tuple[int, str]]) -> None:
        self.id, self.plugins, self.receipts = id, plugins, receipts
        self.game: Game | None = None
        self.match: Match | None = None
        self.unruled = ""
        """Why the rules cannot be checked, if they cannot."""
        self.crashed = ""
        """What is left unchecked because the plugin raised, which is no fault of the record's."""
        self.shuffles = (0, 0)

    def report(self, events: Iterable[Stored]) -> Report:
        version, previous = 0, ""
        try:
            for version, stored in enumerate(events, 1):
                previous = _chained(stored, version, previous)
                try:
                    data = loads(stored.data)[0]
                    if version == 1 and (reason := newer_format(data)):
                        return Report(
                            self.id, "unverified", 0, (), (f"anything: {reason}",), None, None
                        )
                    if not self.crashed:
                        self._check(stored, data)
                except Refusal as refusal:
                    if refusal.code != "plugin_error":
                        raise _Found("the rules", "an event they allow", str(refusal)) from None
                    self.crashed = f"more than the hashes from version {version} on: {refusal}"
                except MALFORMED as error:
                    cause = f"{type(error).__name__}: {error}"
                    raise _Found("the event", "one that fits the game so far", cause) from None
                for at, receipt in self.receipts:
                    if at == version and self.game:
                        ours = shuffle.receipt(self.game._start.seed, self.id, at, previous)
                        _expect("the receipt (this event or an earlier one differs)", receipt, ours)
            vouched = max((at for at, _ in self.receipts), default=1)
            if vouched > version:
                has = f"only {version}" if version else "no such game"
                version += 1
                raise _Found("the length", f"{vouched} events, by the receipt", has)
        except _Found as found:
            return _faulty(self.id, version, found)
        return self._findings(version)

    def _findings(self, version: int) -> Report:
        assert self.game
        start, vouched = self.game._start, max((at for at, _ in self.receipts), default=0)
        verified = {
            "the hash chain": True,
            "the seed against its commitment": True,
            "every shuffle against the seed": not self.crashed,
            "every move and outcome against the rules": not (self.unruled or self.crashed),
            f"the receipt, up to version {vouched}": bool(vouched),
        }
        unverified = {
            f"the moves and scores: {self.unruled}": bool(self.unruled),
            self.crashed: bool(self.crashed),
            "that nobody knew the cards: the game was seeded": start.seeded,
            "that nobody chose the cards: the pack was stacked": bool(start.stack),
            "that nobody knew the cards: the game was forked from another": bool(start.fork),
            "that no later event is missing: the game is unfinished": not (
                self.game.over or self.crashed
            ),
        }
        doubts = tuple(text for text, holds in unverified.items() if holds)
        proved = tuple(text for text, holds in verified.items() if holds)
        status: Any = "unverified" if doubts else "verified"
        return Report(self.id, status, version, proved, doubts, None, start.commitment)

    def _check(self, stored: Stored, data: Any) -> None:
        if not _TIME.fullmatch(data["time"]):
            raise _Found("the time", "one such as 2026-12-25T09:30:00Z", quoted(data["time"]))
        if stored.type not in EVENTS:
            raise _Found("the type", " or ".join(EVENTS), quoted(stored.type))
        if self.match and stored.type == Played.TYPE:
            return self._play(self.match, data, stored.data)
        event = decode(stored)
        _compare(to_json(event), stored.data)  # reading is lenient, so see that nothing was coerced
        game = self.game = self.game or self._begin(event)
        if expected := self._decided(game, event):
            _compare(to_json(evolve(expected, time=event.time)), stored.data)
        game._apply(event, stored.hash)
        self._check_shuffles(game, event)
        if not self.unruled and game.turn is not None:
            self.match = Match._at(game._ruled(self.plugins), game._table, game._dealer())
        else:
            self.match = None
        return None

    def _play(self, match: Match, data: Any, text: str) -> None:
        """Play on the game's own table, so that the stored effects need only be compared."""
        assert self.game
        table, move = match.table, data["move"]
        _expect("the seat to move", table.turn, data["seat"])
        if move not in match.moves:
            raise _Found("the move", f"one of: {', '.join(match.moves)}", quoted(move))
        seat, recorded = table.turn, match._recording()
        match.play(move)
        effects = effects_to_json(recorded)
        _compare({"effects": effects, "move": move, "seat": seat, "time": data["time"]}, text)
        if match.winners:
            self.game.winners, self.match = match.winners, None

    def _begin(self, start: Event) -> Game:
        if not isinstance(start, Started):
            raise _Found("the type", Started.TYPE, start.TYPE)
        if not GAME_ID.fullmatch(self.id):
            raise _Found("the game's id", "16 hexadecimal digits", quoted(self.id))
        _expect("the format and shuffle", (FORMAT, shuffle.VERSION), (start.format, start.shuffle))
        if not re.fullmatch("[0-9a-f]{64}", start.seed):
            raise _Found("the seed", "64 hexadecimal digits", quoted(start.seed))
        _expect("the seed's commitment", shuffle.commitment(start.seed), start.commitment)
        for name in start.seats:
            _expect("a name", name and referee.checked_name(name), name)
        game = Game._before(self.id, start)
        try:
            game._ruled(self.plugins)
        except Refusal as refusal:
            if refusal.code == "bad_request":
                raise
            missing = start.variant not in self.plugins.variants
            self.unruled = (
                f"no plugin for {start.variant} is loaded" if missing else refusal.message
            )
        return game

    def _decided(self, game: Game, event: Event) -> Event | None:
        """What the event loop would have stored here, as far as that can be worked out."""
        if isinstance(event, Resigned):
            return referee.resign(game, event.seat)
        if isinstance(event, Played):
            _expect("the seat to move", game.turn, event.seat)
            return None
        if isinstance(event, Seated) and game.names[event.seat] is not None:
            return referee.substitute(game, event.seat, event.name)
        if self.unruled:
            return None
        if isinstance(event, Seated):
            return referee.join(game, self.plugins, event.name, event.entropy)
        rules = game._ruled(self.plugins)
        ours = referee.start_from(rules, event.seats, event.seed, event.seeded, event.stack)
        # A plugin may reword its title, or gain an option, without changing its rules.
        options = {key: ours.options.get(key) for key in event.options}
        return evolve(ours, title=event.title, options=options, fork=event.fork)

    def _check_shuffles(self, game: Game, event: Event) -> None:
        """Needs no plugin. Where there is one, playing the moves again has checked this too."""
        round, number = self.shuffles
        for effect in event.effects if self.unruled else ():
            if isinstance(effect, Dealt):
                round, number, cards = round + 1, 0, game._start.pack
                _expect("the round", round, effect.round)
            elif isinstance(effect, Shuffled):
                number, cards = number + 1, cast(tuple[str, ...], effect.cards)
            else:
                if isinstance(effect, Scored):
                    shown = next(s for s in game._showdowns if s.scored is effect).table
                    held = tuple(tuple(shown.cards(zone)) for zone in shown._layout.scored)
                    _expect("the cards at the showdown", held or effect.cards, effect.cards)
                continue
            dealt = game._dealer().shuffled(cards, round, number)
            _compare(dealt, canonical(effect.cards), f"the shuffle in round {round}")
        self.shuffles = round, number


def _expect(what: str, expected: object, found: object) -> None:
    if expected != found:
        raise _Found(what, str(expected), str(found))


def _compare(expected: Any, found: str, path: str = "") -> None:
    """Hold JSON text to a value. Texts are compared, since Python takes `true` for 1."""
    if (ours := canonical(expected)) == found:
        return
    theirs = loads(found)[0]
    if isinstance(expected, dict) and isinstance(theirs, dict):
        for key in sorted(expected.keys() | theirs.keys()):
            place = f"{path}.{key}".lstrip(".")
            _expect(f"whether {place} is there", key in expected, key in theirs)
            _compare(expected[key], canonical(theirs[key]), place)
    if isinstance(expected, list) and isinstance(theirs, list) and len(expected) == len(theirs):
        for index, (one, other) in enumerate(zip(expected, theirs, strict=True)):
            _compare(one, canonical(other), f"{path}[{index}]")
    raise _Found(path or "the canonical form", ours, found)
