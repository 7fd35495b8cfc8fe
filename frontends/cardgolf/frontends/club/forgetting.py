"""Forgetting a visitor. The log keeps all that it has, so their name is hidden as it is read."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress

from cardgolf.engine import Refusal
from cardgolf.engine.games import Host
from cardgolf.engine.players import Player
from cardgolf.engine.results.queries import seating
from cardgolf.eventstore import Append, Store, Stored, retry_on_conflict
from cardgolf.frontends.club.people import seats_named_for
from cardgolf.frontends.club.rooms import Cancelled, Room
from cardgolf.frontends.club.seats import Closed, Erased, SeatEvent, Seats, Withdrawn
from cardgolf.frontends.club.settings import STAND_IN
from cardgolf.frontends.club.visitors import Forgotten, Visitor, visitor_of

FORGETTINGS = "forgotten:visitors"
"""It grows with each, which tells every server to read its finished games afresh."""


def forget(host: Host, id: str) -> None:
    """If it is cut short, it can be done again."""

    def attempt() -> None:
        visitor = visitor_of(host.store, id)
        if not visitor.forgotten:
            appends = [append for game in visitor.games for append in _erase(host, visitor, game)]
            count = sum(1 for _ in host.store.read(FORGETTINGS))
            appends.append(Append(FORGETTINGS, count, [("forgotten", {"visitor": visitor.id})]))
            host.store.append_all([visitor.adding(Forgotten()), *appends])

    retry_on_conflict(attempt)


def _erase(host: Host, visitor: Visitor, game: str) -> list[Append]:
    seats, room = Seats(host.store, game).read(), Room(host.store, game).read()
    events: list[SeatEvent] = [*map(Withdrawn, visitor.devices)]
    if record := seating(host.store, game):
        for seat in seats_named_for(host.store, record, visitor.ids):
            _leave(host, game, seat)
            events.append(Erased(seat))
        events += [Erased(seat, until) for who, seat, until in record.former if who in visitor.ids]
    if seats.host(room) in visitor.ids and None in host.load(game).names:
        return [seats.adding(*events, Closed()), room.adding(Cancelled())]
    return [seats.adding(*events)]


def _leave(host: Host, id: str, seat: int) -> None:
    """The others can play on, and no server holds the name in a running game."""
    with suppress(Refusal):  # the game is over, or its plugin has gone
        if not Player(host.load(id).names[seat]).bot:
            host.substitute(id, seat, STAND_IN)


class AnonymousStore(Store):
    """A store in whose games no forgotten visitor has a name. `read_all` still shows them."""

    def read(self, stream: str, after: int = 0) -> Iterator[Stored]:
        lineage = None
        for stored in super().read(stream, after):
            if stored.type in ("started", "seated"):
                lineage = lineage or list(_lineage(self, stored))
                for seats, until in lineage:
                    if seats.erased and stored.version <= until:
                        stored = _without(seats, stored)
            yield stored


def with_forgotten_names(store: Store, game: str) -> list[Seats]:
    """Of a game and those that it is a fork of, the ones with a player who has been forgotten."""
    return [seats for seats, _ in _lineage(store, next(as_recorded(store, game))) if seats.erased]


def _lineage(store: Store, some: Stored) -> Iterator[tuple[Seats, float]]:
    """The seats of an event's game and of each that it is a fork of, and to which version."""
    game, until, seen = some.stream, math.inf, set[str]()
    while game not in seen:  # an imported record may name any game as its origin
        seen.add(game)
        yield Seats(store, game).read(), until
        with suppress(LookupError, StopIteration, TypeError, ValueError):
            in_hand = (some.stream, some.version) == (game, 1)
            start = some if in_hand else next(as_recorded(store, game))
            origin = json.loads(start.data)["fork"]
            game, until = str(origin["game"]), min(until, origin["version"])


def as_recorded(store: Store, game: str) -> Iterator[Stored]:
    """A game with its names, which its hashes cover."""
    return Store.read(store, game)


def _without(seats: Seats, stored: Stored) -> Stored:
    data = json.loads(stored.data)
    if stored.type == "started":
        data["seats"] = [seats.shown(seat, name, 1) for seat, name in enumerate(data["seats"])]
    else:
        data["name"] = seats.shown(data["seat"], data["name"], stored.version)
    return stored._replace(data=json.dumps(data))
