"""From stored events to a game."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve
from cattrs.errors import CattrsError

from cardgolf.engine.events import FORMAT, Started, decode, loads, typed
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.state.game import Game
from cardgolf.engine.table import shuffle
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


def fold(events: Iterable[Stored], game: Game | None = None) -> Game | None:
    """The game after `events`, which follow on from `game` or start a game."""
    stored = None
    try:
        for count, stored in enumerate(events):
            data = loads(stored.data)
            if "format" in data and (reason := newer_format(data)):
                raise Refusal("store_error", f"Game {stored.stream} cannot be read: {reason}.")
            if game is None:
                game = _before(stored.stream, data)
            elif not count:
                game = game.copy()
            if stored.version != game.version + 1:
                raise ValueError(f"version {game.version + 1} should come next")
            game.apply(decode(stored.type, data) if game.version else game.start)
        if game and stored:  # views show the last effects, so name any damage to them now
            game.hash = stored.hash
            game.last = evolve(game.last, effects=tuple(map(typed, game.last.effects)))
    except MALFORMED as error:
        where = (
            f"{stored.stream} is damaged at version {stored.version}" if stored else "is damaged"
        )
        raise Refusal("store_error", f"Game {where}; an audit says more.") from error
    return game


def history(events: Iterable[Stored], game: Game | None = None) -> Iterator[Game]:
    """The game at each version, from its first event or onward from `game`."""
    if not isinstance(game, Game | None):
        raise TypeError(
            f"`history` goes on from a Game, not a {type(game).__name__}. For the game with an id,"
            " give it `store.read(id)` alone."
        )
    if isinstance(events, str) or not isinstance(events, Iterable):
        raise TypeError(
            f"`history` takes events, as from `store.read(id)`, not a {type(events).__name__}."
        )
    return _history(events, game)


def _history(events: Iterable[Stored], game: Game | None) -> Iterator[Game]:
    for stored in events:
        game = fold([stored], game)
        assert game
        yield game


def newer_format(data: Any) -> str | None:
    """Why this program cannot read a game that has an event with this data, if it is too new."""
    for key, ours in ("format", FORMAT), ("shuffle", shuffle.VERSION):
        if isinstance(data, dict) and type(data.get(key)) is int and data[key] > ours:
            return f"it has {key} {data[key]}, from a newer Cardgolf; upgrade to read it"
    return None


def _before(id: str, data: Any) -> Game:
    start = decode(Started.TYPE, data)
    assert isinstance(start, Started)
    return Game.before(id, start)
