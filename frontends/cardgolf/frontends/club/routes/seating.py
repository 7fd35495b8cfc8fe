"""Taking a seat, by an invitation or by a link, and leaving one."""

import unicodedata

from attrs import frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game
from cardgolf.engine.players import Player
from cardgolf.eventstore import Append, retry_on_conflict
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.cookies import digest
from cardgolf.frontends.club.repeats import Made
from cardgolf.frontends.club.seats import Revoked, Seats
from cardgolf.frontends.club.sitting import (
    BOTS_ALONE,
    AlreadyDone,
    Value,
    making,
    options_of,
    sit,
)
from cardgolf.frontends.protocol import replies, requests


@frozen(kw_only=True)
class Accept(requests.Join):
    """A visitor who already sits under this name gets the same seat and token again. Another name
    takes another seat, for a friend on the same device."""

    invite: str
    person: int | None = None
    """Which of the people at this device it is, from 0. Without it, their names tell them apart."""


@frozen
class Invitation:
    invite: str


@frozen
class Done:
    pass


@frozen
class Link:
    link: str


@frozen
class Seat(replies.Joined):
    token: str | None
    options: dict[str, Value]


def check_invitation(call: Call, asked: Invitation) -> Done:
    """Refuse an invitation at once, if it would give no seat."""
    if None not in call.game.names:
        raise Refusal("forbidden", say("Every seat in this game is taken."))
    _seat_last_time(call, Accept(game=call.id, name="", invite=asked.invite))
    _check_host_is_there(call)
    return Done()


async def join(call: Call, asked: Accept) -> Seat:
    """Take the first open seat, or fill it with `bot:NAME`."""
    is_bot = Player.typed(asked.name).bot is not None
    if is_bot and None in call.game.names and len(call.seats.people(call.game)) == 1:
        raise Refusal("bad_request", BOTS_ALONE)
    if is_bot and (call.room.invite or call.seats.reserved_for):
        permissions.hosting(call)
    was = None if is_bot else _seat_last_time(call, asked)

    def in_their_team(game: Game) -> int | None:
        if was is None or not (teams := game.start.teams):
            return None
        open_seats = (seat for seat, name in enumerate(game.names) if name is None)
        return next((seat for seat in open_seats if teams[seat] == teams[was]), None)

    def seated(game: Game) -> list[Append]:
        call.seats.read()
        permissions.invited(call)  # again, in case the table has just been cancelled
        seat = game.last_seat or 0
        made = making(call, game, seat)
        if is_bot:
            return made
        if _seat_held(call, asked, was) is not None:
            raise AlreadyDone
        _check_host_is_there(call)
        return made + sit(call, call.seats, {seat: str(game.names[seat])}, was=was)

    try:
        game = call.host.join(call.id, asked.name, asked.entropy, choose=in_their_team, also=seated)
        seat = game.last_seat or 0
    except (AlreadyDone, Refusal):  # their first request may have taken the last seat
        if is_bot or (held := _seat_held(call, asked, was)) is None:
            raise
        game, seat = call.host.load(call.id), held
        retry_on_conflict(lambda: _share(call, seat))
    return await _seated(call, game, seat)


def leave(call: Call) -> Done:
    """Open your seat again, before the deal."""
    seat = permissions.player(call)

    def revoked(_: Game) -> list[Append]:
        now = call.unread()
        return [now.seats.adding(Revoked(permissions.player(now)))]  # it may have been left already

    call.host.leave(call.id, seat, also=revoked)
    return Done()


async def seat_again(call: Call, made: Made) -> Seat:
    return await _seated(call, call.game, made.seat or 0)


async def _seated(call: Call, game: Game, seat: int) -> Seat:
    token, options = call.cookie.token(game.id, seat), options_of(call, game)
    own = token if digest(token) in call.seats.read().keys else None  # none for a bot
    _, warning = await call.operations.after_bots(game)
    return Seat(seat, own, options, warning=warning)


def link(call: Call) -> Link:
    """Make a link that gives your seat to one more device, once."""
    return Link(call.seats.link(permissions.player(call)))


def use_link(call: Call, asked: Link) -> Seat:
    """Borrow a seat by such a link. It stays the seat of whoever sat down."""
    game, store = call.game, call.host.store

    def attempt() -> Seat:
        seat = call.seats.read().seat_behind(asked.link)
        earlier = (key.name for key in call.seats.keys.values() if key.seat == seat)
        names = filter(lambda name: Player(name).is_person, [game.names[seat], *earlier])
        name = call.seats.shown(seat, next(names, None) or call.settings.name)
        sitting = sit(call, call.seats, {seat: name}, link=digest(asked.link))
        store.append_all(making(call, game, seat) + sitting)
        return Seat(seat, call.cookie.token(game.id, seat), options_of(call, game))

    return retry_on_conflict(attempt)


def _check_host_is_there(call: Call) -> None:
    """No stranger starts the clock of a host who does not know of it."""
    room, is_last_seat = call.room, call.game.names.count(None) == 1
    if room.clock and is_last_seat and room.is_deserted(call.service.clock()) and not call.is_host:
        raise Refusal("forbidden", say("The host has left, so this table is off the list."))


def _seat_last_time(call: Call, asked: Accept) -> int | None:
    """In a rematch: which of the last game's players this is."""
    if not (last := call.seats.reserved_for):
        return None
    held = Seats(call.host.store, last).read().held_by(call.visitor)
    taken = {key.was for key in call.seats.keys.values()}
    if held:
        own = _named(held, asked)
        return own if own is not None else min(held, key=lambda seat: (seat in taken, seat))
    if (was := call.seats.invites[digest(asked.invite)].was) is None or was in taken:
        raise Refusal("forbidden", say("These seats are kept for the players of the last game."))
    return was


def _share(call: Call, seat: int) -> None:
    """Give this device a token for a seat that its person has taken on another."""
    seats = call.seats.read()
    if not any(key.seat == seat for key in seats.keys_of(call.cookie.device)):
        name = next(key.name for key in seats.keys.values() if key.seat == seat)
        call.host.store.append_all(sit(call, seats, {seat: name}))


def _seat_held(call: Call, asked: Accept, was: int | None) -> int | None:
    held = call.seats.read().held_by(call.visitor)
    if was is not None:
        return next((key.seat for key in call.seats.keys.values() if key.was == was), None)
    if call.room.invite and not call.is_host:
        return min(held, default=None)  # at a listed table, a guest has one seat
    return _named(held, asked)


def _named(held: dict[int, str], asked: Accept) -> int | None:
    if asked.person is not None:
        return dict(enumerate(sorted(held))).get(asked.person)
    return next((seat for seat in held if _folded(held[seat]) == _folded(asked.name)), None)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()
