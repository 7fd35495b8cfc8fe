"""Giving out seats. Each change is one transaction, over all the streams that it touches."""

from collections.abc import Mapping

from cardgolf.engine import say
from cardgolf.engine.games import Game, Host
from cardgolf.engine.players import Player
from cardgolf.eventstore import Append, retry_on_conflict
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.cookies import digest
from cardgolf.frontends.club.rooms import Opened, Room
from cardgolf.frontends.club.seats import Invited, Keyed, Reserved, SeatEvent, Seats
from cardgolf.frontends.club.visitors import Sat

Value = str | int | float | bool | None

BOTS_ALONE = say("A game here needs a person in it. For bots alone there is `cardgolf arena`.")


class AlreadyDone(Exception):
    """Stops a transaction whose work another request has done."""


def hand_out(
    call: Call, game: Game, listed: bool = False, clock: int | None = None, was: int | None = None
) -> list[Append]:
    """Give a new game's maker every named person's seat, and the invitation to the open ones.

    For a rematch, `was` is their seat in the call's game.
    """
    store, invite, is_open = call.host.store, call.cookie.invite(game.id), None in game.names
    named = {seat: str(name) for seat, name in enumerate(game.names) if Player(name).is_person}
    more: list[SeatEvent] = [Invited(digest(invite), was)] * is_open
    more += [Reserved(call.id)] * (was is not None)
    appends = making(call, game) + sit(call, Seats(store, game.id), named, *more)
    if is_open or clock:
        public = invite if listed and is_open else None
        opened = Opened(call.visitor.id, public, clock, call.service.clock())
        appends.append(Room(store, game.id).adding(opened))
    return appends


def sit(
    call: Call,
    seats: Seats,
    names: Mapping[int, str],
    *more: SeatEvent,
    link: str | None = None,
    was: int | None = None,
) -> list[Append]:
    visitor, cookie = call.visitor.read(), call.cookie
    keys = (
        Keyed(
            digest(cookie.token(seats.id, seat)), link, seat, visitor.id, name, cookie.device, was
        )
        for seat, name in names.items()
    )
    return [seats.adding(*keys, *more), visitor.adding(*(Sat(seats.id, seat) for seat in names))]


def making(call: Call, game: Game, seat: int | None = None) -> list[Append]:
    """What goes with a new game or a seat, so that the request can be sent again."""
    return [call.keyed.making(game.id, game.version, seat)] if call.keyed else []


def tokens_for(call: Call, game: Game, seats: Seats) -> list[str | None]:
    """A device that shares a profile is given its own tokens when it first asks."""

    def attempt() -> dict[int, str]:
        held = seats.read().held_by(call.visitor)
        keyed = {key.seat for key in seats.keys_of(call.cookie.device)}
        if new := {seat: name for seat, name in held.items() if seat not in keyed}:
            appends = sit(call, seats, new)
            if call.cookie.device not in call.visitor.devices:
                return {}  # it has just been signed out
            call.host.store.append_all(appends)
        return held

    held = retry_on_conflict(attempt)
    return [call.cookie.token(game.id, s) if s in held else None for s in range(len(game.names))]


def options_of(call: Call, game: Game) -> dict[str, Value]:
    return call.host.view(game, None).options


def open_rematch(host: Host, seats: Seats) -> Game | None:
    """The rematch of a game, while it waits for someone."""
    if seats.rematch is None or None not in (again := host.load(seats.rematch)).names:
        return None
    return None if Room(host.store, again.id).read().cancelled else again


def keep_listed(call: Call) -> bool:
    """Note now and then that the host of a listed table is still waiting. Returns whether so."""
    if None not in call.game.names or not call.room.invite:
        return False
    seat, keys = permissions.viewer(call), call.seats.keys.values()
    if is_host := call.is_host or any((k.seat, k.visitor) == (seat, call.room.host) for k in keys):
        call.room.see_host(call.service.clock())
    return is_host
