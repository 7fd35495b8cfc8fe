"""Taking a seat, by an invitation or by a link."""

import unicodedata
from itertools import islice

from attrs import frozen

from cardgolf.engine import Refusal
from cardgolf.engine.games import Game, log
from cardgolf.engine.players import Player
from cardgolf.eventstore import Append, retry_on_conflict
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.cookies import digest
from cardgolf.frontends.club.repeats import Made
from cardgolf.frontends.club.sitting import (
    BOTS_ALONE,
    AlreadyDone,
    Value,
    making,
    options_of,
    sit,
    tokens_for,
)
from cardgolf.frontends.protocol import replies, requests


@frozen(kw_only=True)
class Accept(requests.Join):
    invite: str
    person: int | None = None
    """Which of the people at this device it is, from 0. Without it, their names tell them apart."""


@frozen
class Link:
    link: str


@frozen
class Seat(replies.Joined):
    token: str | None
    options: dict[str, Value]


async def join(call: Call, asked: Accept) -> Seat:
    """Take the first open seat, or fill it with `bot:NAME`."""
    is_bot = Player.typed(asked.name).bot is not None
    if is_bot and None in call.game.names and len(call.seats.people(call.game)) == 1:
        raise Refusal("bad_request", BOTS_ALONE)
    if is_bot and call.room.invite:
        permissions.hosting(call)

    def seated(game: Game) -> list[Append]:
        call.seats.read()
        permissions.invited(call)  # again, in case the table has just been cancelled
        seat = game.last_seat or 0
        made = making(call, game, seat)
        if is_bot:
            return made
        if _seat_held(call, asked) is not None:
            raise AlreadyDone
        return made + sit(call, call.seats, {seat: str(game.names[seat])}, stake=True)

    try:
        game = call.host.join(call.id, asked.name, asked.entropy, also=seated)
        seat = game.last_seat or 0
    except (AlreadyDone, Refusal):  # their first request may have taken the last seat
        if is_bot or (held := _seat_held(call, asked)) is None:
            raise
        game, seat = call.host.load(call.id), held
        tokens_for(call, game, call.seats)
    return await _seated(call, game, seat)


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
    """Take a seat by such a link. The first device keeps the seat too."""
    game, store = call.game, call.host.store
    (start,) = log(islice(store.read(game.id), 1), None)
    stake = not (game.over or start.seeded or start.stacked or start.fork)

    def attempt() -> Seat:
        seat = call.seats.read().seat_behind(asked.link)
        earlier = (key.name for key in call.seats.keys.values() if key.seat == seat)
        names = filter(lambda name: Player(name).is_person, [game.names[seat], *earlier])
        name = next(names, None) or call.settings.name
        sitting = sit(call, call.seats, {seat: name}, stake, link=digest(asked.link))
        store.append_all(making(call, game, seat) + sitting)
        return Seat(seat, call.cookie.token(game.id, seat), options_of(call, game))

    return retry_on_conflict(attempt)


def _seat_held(call: Call, asked: Accept) -> int | None:
    held = call.seats.read().held_by(call.visitor)
    if call.room.invite and call.room.host not in call.visitor.ids:
        return min(held, default=None)  # at a listed table, a guest has one seat
    if asked.person is not None:
        return dict(enumerate(sorted(held))).get(asked.person)
    return next((seat for seat in held if _folded(held[seat]) == _folded(asked.name)), None)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()
