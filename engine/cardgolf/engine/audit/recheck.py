"""Playing a recorded game again, event by event, to see that it could have happened."""

import re
from collections import Counter
from datetime import datetime
from itertools import zip_longest
from typing import Any

from attrs import evolve

from cardgolf.engine.events import (
    EVENTS,
    GAME_ID,
    Event,
    Json,
    Played,
    Resigned,
    Seated,
    Started,
    decode,
    encode,
    loads,
    typed,
)
from cardgolf.engine.loop import decisions
from cardgolf.engine.match import Match
from cardgolf.engine.players import checked_name
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal, quoted
from cardgolf.engine.state.game import Game
from cardgolf.engine.table import shuffle
from cardgolf.engine.table.values import is_note
from cardgolf.eventstore import Stored, canonical

_NOTHING = object()
_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T(?:[01][0-9]|2[0-3]):[0-9]{2}:[0-9]{2}Z")


class Mismatch(Exception):
    """A fault, as what is wrong, what was expected and what was found."""


def expect(what: str, expected: object, found: object) -> None:
    if expected != found:
        raise Mismatch(what, str(expected), str(found))


class Recheck:
    def __init__(self, id: str, plugins: Plugins) -> None:
        self.id, self.plugins = id, plugins
        self.game: Game | None = None
        self.missing_rules = ""
        """Why the rules cannot be checked, if they cannot."""
        self._match: Match | None = None
        self._shuffles = (0, 0)

    def check(self, stored: Stored) -> None:
        """Decide the event again, and hold its text to the stored text."""
        data = loads(stored.data)
        _check_time(data["time"])
        if self.game and self._match and stored.type == Played.TYPE:
            # The match plays on the game's own table, so its effects need not be folded in.
            self._compare_event(_replayed(self.game, self._match, data), stored.data)
            if not self._match.moves:
                self._match = None
            return
        if stored.type not in EVENTS:
            raise Mismatch("the type", " or ".join(EVENTS), quoted(stored.type))
        event = decode(stored.type, data)
        event = evolve(event, effects=tuple(map(typed, event.effects)))
        _check_fields(event)
        game = self.game = self.game or self._begin(event)
        # Reading is lenient. Where the rules have no say, see at least that nothing was coerced.
        self._compare_event(evolve(self._decided(game, event), time=event.time), stored.data)
        game.apply(event)
        self._match = None
        if self.missing_rules:
            self._check_shuffles(game, event)
        elif game.turn is not None:
            self._match = Match.at(game.rules(self.plugins), game.table, game.table.shuffler)

    def _begin(self, start: Event) -> Game:
        if not isinstance(start, Started):
            raise Mismatch("the type", Started.TYPE, start.TYPE)
        if not GAME_ID.fullmatch(self.id):
            raise Mismatch("the game's id", "16 hexadecimal digits", quoted(self.id))
        formats = (start.needed_format, shuffle.VERSION)
        expect("the format and shuffle", formats, (start.format, start.shuffle))
        if not re.fullmatch("[0-9a-f]{64}", start.seed):
            raise Mismatch("the seed", "64 hexadecimal digits", quoted(start.seed))
        expect("the seed's commitment", shuffle.commitment(start.seed), start.commitment)
        game = Game.before(self.id, start)
        try:
            game.rules(self.plugins)
        except Refusal as refusal:
            if refusal.code == "bad_request":
                raise
            missing = f"no plugin for {start.variant} is loaded"
            self.missing_rules = (
                refusal.message if start.variant in self.plugins.variants else missing
            )
        return game

    def _decided(self, game: Game, event: Event) -> Event:
        """What the event loop would have stored here, as far as that can be worked out."""
        if isinstance(event, Resigned):
            return decisions.resign(game, event.seat)
        if isinstance(event, Played):
            if game.turn is None or not game.start.several_movers:
                expect("the seat to move", game.turn, event.seat)
            return event
        if isinstance(event, Seated):
            if event.name is None:
                return decisions.leave(game, event.seat)
            if game.names[event.seat] is not None:
                return decisions.substitute(game, event.seat, event.name)
            if self.missing_rules:
                return event
            return decisions.join(game, self.plugins, event.name, event.entropy, event.seat)
        if self.missing_rules:
            return event
        rules = game.rules(self.plugins)
        ours = decisions.start_from(rules, event.seats, event.seed, event.seeded, event.stack)
        # A plugin may change its title or its looks, or gain an option, and keep its rules.
        options = {key: getattr(rules.options, key, None) for key in event.options}
        looks = {zone.name: {"look": zone.look, "label": zone.label} for zone in event.zones}
        zones = tuple(evolve(zone, **looks.get(zone.name, {})) for zone in ours.zones)  # type: ignore[arg-type]
        ours = evolve(ours, title=event.title, faces=event.faces, options=options, fork=event.fork)
        ours = evolve(ours, zones=zones, counters=event.counters, layout=event.layout)
        return decisions.opening(ours, rules)

    def _compare_event(self, decided: Event, text: str) -> None:
        if canonical(expected := encode(decided)[1]) == text:
            return
        assert self.game
        start = self.game.start
        for ours, theirs in zip(expected["effects"], loads(text)["effects"], strict=False):
            # In format 1, showing a card of a hand may show its twins too.
            if (
                start.format == 1
                and ours["kind"] == theirs["kind"] == "shown"
                and not ours["slots"]
            ):
                shown, possible = Counter(theirs["cards"]), Counter(start.pack)
                if set(shown) == set(ours["cards"]) and Counter(ours["cards"]) < shown <= possible:
                    ours["cards"] = theirs["cards"]
        _compare(expected, text)

    def _check_shuffles(self, game: Game, event: Event) -> None:
        """Needs no plugin. Where there is one, playing the moves again checks this too."""
        (round, number), shuffler = self._shuffles, game.table.shuffler
        assert shuffler
        for effect in event.effects:
            if effect["kind"] == "dealt":
                round, number, cards = round + 1, 0, game.start.pack
                expect("the round", round, effect["round"])
            elif effect["kind"] == "shuffled":
                number, cards = number + 1, tuple(map(str, effect["cards"]))
            else:
                continue
            dealt = shuffler.shuffled(cards, round, number)
            _compare(dealt, canonical(effect["cards"]), f"the shuffle in round {round}")
        self._shuffles = round, number


def _replayed(game: Game, match: Match, data: Json) -> Played:
    """Make a recorded move, and return the event that it should have made."""
    seat, move = int(data["seat"]), data["move"]
    if move not in (moves := match.moves if seat == match.table.turn else match.moves_of(seat)):
        if not moves:
            expect("the seat to move", match.table.turn, seat)
        raise Mismatch("the move", f"one of: {', '.join(moves)}", quoted(move))
    return decisions.played(game, match, seat, move, data["time"])


def _check_time(time: str) -> None:
    try:
        datetime.fromisoformat(time if _TIME.fullmatch(time) else "")
    except ValueError:
        raise Mismatch("the time", "one such as 2026-12-25T09:30:00Z", quoted(time)) from None


def _check_fields(event: Event) -> None:
    """What later code takes for granted, and neither decoding nor a missing plugin would see to."""
    names: tuple[str | None, ...] = ()
    notes: list[Any] = [effect["notes"] for effect in event.effects if effect["kind"] == "noted"]
    if isinstance(event, Started):
        names, notes = event.seats, [event.options, *notes]
        if (fork := event.fork) and not (GAME_ID.fullmatch(fork.game) and fork.version > 0):
            raise Mismatch("the fork", "a game's id and a version", f"{fork.game} {fork.version}")
        if max(event.teams or [0]) >= len(event.seats):
            raise Mismatch("the teams", "numbers from 0, no more than seats", str(event.teams))
    elif isinstance(event, Seated):
        names = (event.name,)
    for name in names:
        expect("a name", None if name is None else checked_name(name), name)
    for key, value in (pair for each in notes for pair in each.items()):
        if not is_note(value):
            raise Mismatch(quoted(key), "text, a number, a boolean or null", canonical(value))


def _compare(expected: Any, found: str, path: str = "") -> None:
    """Hold JSON text to a value. Texts are compared, since Python takes `true` for 1."""
    if (ours := canonical(expected)) == found:
        return
    theirs = loads(found)
    if isinstance(expected, dict) and isinstance(theirs, dict):
        for key in sorted(expected.keys() | theirs.keys()):
            place = f"{path}.{key}".lstrip(".")
            expect(f"whether {place} is there", key in expected, key in theirs)
            _compare(expected[key], canonical(theirs[key]), place)
    if isinstance(expected, list) and isinstance(theirs, list):
        for index, (one, other) in enumerate(zip_longest(expected, theirs, fillvalue=_NOTHING)):
            if _NOTHING in (one, other):
                told = ("nothing" if it is _NOTHING else canonical(it) for it in (one, other))
                raise Mismatch(f"{path}[{index}]", *told)
            _compare(one, canonical(other), f"{path}[{index}]")
    raise Mismatch(path or "the canonical form", ours, found)
