"""Playing a recorded game again, event by event, to see that it could have happened."""

import re
from typing import Any

from attrs import evolve

from cardgolf.engine.events import (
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
from cardgolf.engine.loop import decisions
from cardgolf.engine.match import MatchState
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.projections.effects import Json
from cardgolf.engine.projections.game import GameState
from cardgolf.engine.refusals import Refusal, quoted
from cardgolf.engine.table import shuffle
from cardgolf.engine.table.effects import Dealt, Shuffled
from cardgolf.eventstore import Stored, canonical

_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z")


class Mismatch(Exception):
    """A fault, as what is wrong, what was expected and what was found."""


def expect(what: str, expected: object, found: object) -> None:
    if expected != found:
        raise Mismatch(what, str(expected), str(found))


class Recheck:
    def __init__(self, id: str, plugins: Plugins) -> None:
        self.id, self.plugins = id, plugins
        self.game: GameState | None = None
        self.missing_rules = ""
        """Why the rules cannot be checked, if they cannot."""
        self._match: MatchState | None = None
        self._shuffles = (0, 0)

    def check(self, stored: Stored, data: Json) -> None:
        if not _TIME.fullmatch(data["time"]):
            raise Mismatch("the time", "one such as 2026-12-25T09:30:00Z", quoted(data["time"]))
        if self._match and stored.type == "played":
            self._play(self._match, data, stored.data)
            return
        if stored.type not in EVENTS:
            raise Mismatch("the type", " or ".join(EVENTS), quoted(stored.type))
        event = decode(stored.type, data)
        game = self.game = self.game or self._begin(event)
        # Reading is lenient. Where the rules have no say, see at least that nothing was coerced.
        _compare(to_json(evolve(self._decided(game, event), time=event.time)), stored.data)
        game.apply(stored.type, data)
        self._match = None
        if self.missing_rules:
            self._check_shuffles(game, event)
        elif game.turn is not None:
            self._match = MatchState(game.rules(self.plugins), game.table, game.dealer())

    def _play(self, match: MatchState, data: Json, text: str) -> None:
        """Play on the game's own table, so that the stored effects need only be compared."""
        seat, move = match.table.turn, data["move"]
        if seat != data["seat"] or move not in match.moves:
            expect("the seat to move", seat, data["seat"])
            raise Mismatch("the move", f"one of: {', '.join(match.moves)}", quoted(move))
        effects = effects_to_json(match.effects_of(move))
        expected = {"effects": effects, "move": move, "seat": seat, "time": data["time"]}
        # Equal values will do, and cost less than equal texts, where no boolean is about.
        if expected != data or "true" in text or "false" in text or _has_boolean(effects):
            _compare(expected, text)
        if match.winners and self.game:
            self.game.winners, self._match = match.winners, None

    def _begin(self, start: Event) -> GameState:
        if not isinstance(start, Started):
            raise Mismatch("the type", Started.TYPE, start.TYPE)
        if not GAME_ID.fullmatch(self.id):
            raise Mismatch("the game's id", "16 hexadecimal digits", quoted(self.id))
        expect("the format and shuffle", (FORMAT, shuffle.VERSION), (start.format, start.shuffle))
        if not re.fullmatch("[0-9a-f]{64}", start.seed):
            raise Mismatch("the seed", "64 hexadecimal digits", quoted(start.seed))
        expect("the seed's commitment", shuffle.commitment(start.seed), start.commitment)
        for name in start.seats:
            expect("a name", name and decisions.checked_name(name), name)
        game = GameState.before(self.id, start)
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

    def _decided(self, game: GameState, event: Event) -> Event:
        """What the event loop would have stored here, as far as that can be worked out."""
        if isinstance(event, Resigned):
            return decisions.resign(game, event.seat)
        if isinstance(event, Played):
            expect("the seat to move", game.turn, event.seat)
            return event
        if isinstance(event, Seated) and game.names[event.seat] is not None:
            return decisions.substitute(game, event.seat, event.name)
        if self.missing_rules:
            return event
        if isinstance(event, Seated):
            return decisions.join(game, self.plugins, event.name, event.entropy)
        rules = game.rules(self.plugins)
        ours = decisions.start_from(rules, event.seats, event.seed, event.seeded, event.stack)
        # A plugin may reword its title, or gain an option, without changing its rules.
        options = {key: ours.options.get(key) for key in event.options}
        return evolve(ours, title=event.title, options=options, fork=event.fork)

    def _check_shuffles(self, game: GameState, event: Event) -> None:
        """Needs no plugin. Where there is one, playing the moves again checks this too."""
        round, number = self._shuffles
        for effect in event.effects:
            if isinstance(effect, Dealt):
                round, number, cards = round + 1, 0, game.start.pack
                expect("the round", round, effect.round)
            elif isinstance(effect, Shuffled):
                number, cards = number + 1, tuple(map(str, effect.cards))
            else:
                continue
            dealt = game.dealer().shuffled(cards, round, number)
            _compare(dealt, canonical(effect.cards), f"the shuffle in round {round}")
        self._shuffles = round, number


def _has_boolean(effects: list[Json]) -> bool:
    for effect in effects:
        if "notes" in effect and bool in map(type, effect["notes"].values()):
            return True
    return False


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
    if isinstance(expected, list) and isinstance(theirs, list) and len(expected) == len(theirs):
        for index, (one, other) in enumerate(zip(expected, theirs, strict=True)):
            _compare(one, canonical(other), f"{path}[{index}]")
    raise Mismatch(path or "the canonical form", ours, found)
