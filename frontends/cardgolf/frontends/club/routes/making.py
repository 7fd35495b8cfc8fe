"""Making a game: a new one, a fork or a rematch."""

import math
from contextlib import suppress
from functools import partial

from attrs import frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game, history
from cardgolf.engine.players import Player
from cardgolf.eventstore import Append
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.repeats import Made
from cardgolf.frontends.club.seats import Rematched, Seats
from cardgolf.frontends.club.settings import DEFAULT_BOT, STAND_IN
from cardgolf.frontends.club.sitting import (
    BOTS_ALONE,
    AlreadyDone,
    Value,
    hand_out,
    open_rematch,
    options_of,
    tokens_for,
)
from cardgolf.frontends.protocol import operations, replies
from cardgolf.frontends.protocol.requests import New

_CLOCKS = range(5, 7 * 24 * 3600 + 1)


@frozen
class NewTable(New):
    listed: bool | None = None
    """Whether to show it among the open tables, which makes its invitation public."""
    clock: int | None = None
    """Seconds a move, from 5 to a week."""


@frozen
class Fork:
    """The caller sits under their profile's name, and bots take the other seats."""

    version: int
    seat: int
    bot: str | None = None


@frozen
class NewGame(replies.Created):
    options: dict[str, Value]
    tokens: list[str | None]
    invite: str | None = None
    """It is there if any seat is open."""


@frozen
class Rematch:
    """Each player joins it with the `invite` that they get. It keeps one seat for each, in their
    old team, and their second device gets the same seat. A bot replaces a forgotten player."""

    game: str
    commitment: str
    options: dict[str, Value]
    invite: str
    tokens: list[str | None]


async def new(call: Call, asked: NewTable) -> NewGame:
    """Make a game. The caller gets a token for each named person, and an `invite` to open seats."""
    if asked.seats and all(Player.typed(name).bot is not None for name in asked.seats):
        raise Refusal("bad_request", BOTS_ALONE)
    if asked.clock is not None and asked.clock not in _CLOCKS:
        limits = f"{_CLOCKS[0]} seconds to a week, which is {_CLOCKS[-1]}"
        raise Refusal("bad_request", f"`clock` is from {limits}.")
    seats = partial(hand_out, call, listed=bool(asked.listed), clock=asked.clock)
    return await _new_game(call, operations.start(call.host, asked, seats))


async def fork(call: Call, asked: Fork) -> NewGame:
    """Play on from a `version` of a finished game, in `seat`, against bots."""
    game, mine = call.game, call.settings
    if not 0 <= asked.seat < len(game.names):
        raise Refusal("bad_request", f"The seats are 0 to {len(game.names) - 1}.")
    if asked.version == game.version:
        raise Refusal("bad_request", say("Nothing is left to play at the last version."))
    usual = mine.bot if mine.bot in call.host.plugins.bots(game.variant) else DEFAULT_BOT
    bot = str(Player.of_bot(asked.bot or usual).name)
    names = [name if name and Player(name).bot and not asked.bot else bot for name in game.names]
    names[asked.seat] = mine.name
    forked = call.host.fork(game.id, asked.version, names, also=partial(hand_out, call))
    return await _new_game(call, forked)


def rematch(call: Call) -> Rematch:
    """Open a game with a finished one's people, teams, rules and clock, or find the open one."""
    game, host = call.game, call.host
    permissions.finished(call)
    people = call.seats.people(game)
    names = [None if seat in people else name for seat, name in enumerate(game.names)]
    for seat in people:
        if call.seats.erased.get(seat) == math.inf and seat != permissions.player(call):
            names[seat] = STAND_IN  # its person has been forgotten

    def announce(again: Game) -> list[Append]:
        if open_rematch(host, call.seats.read()):
            raise AlreadyDone
        return [
            call.seats.adding(Rematched(again.id)),
            *hand_out(call, again, clock=call.room.clock, was=permissions.player(call)),
        ]

    with suppress(AlreadyDone):
        host.start(game.variant, names, options_of(call, game), also=announce)
    return _rematch(call, host.load(str(call.seats.read().rematch)))


def rematch_again(call: Call, made: Made) -> Rematch:
    return _rematch(call, call.host.load(made.game))


def _rematch(call: Call, again: Game) -> Rematch:
    seats = Seats(call.host.store, again.id)
    invite = seats.invite(call.cookie.invite(again.id), permissions.player(call))
    return Rematch(
        again.id, again.commitment, options_of(call, again), invite, tokens_for(call, again, seats)
    )


async def game_again(call: Call, made: Made) -> NewGame:
    """As it was made, and then as far as the bots took it."""
    versions = list(history(call.host.store.read(made.game)))[made.version - 1 :]
    return await _new_game(call, next((it for it in versions if not it.bot_to_move), versions[-1]))


async def _new_game(call: Call, game: Game) -> NewGame:
    tokens = [
        call.cookie.token(game.id, seat) if Player(name).is_person else None
        for seat, name in enumerate(game.names)
    ]
    invite = call.cookie.invite(game.id) if None in game.names else None
    now, warning = await call.operations.after_bots(game)
    options = options_of(call, now)
    return NewGame(now.id, now.version, now.commitment, options, tokens, invite, warning=warning)
