"""What a visitor has in one game, and standing in for someone who has gone."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime

from attrs import frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game, history
from cardgolf.engine.players import Player
from cardgolf.engine.results.queries import seating
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.coins import settle
from cardgolf.frontends.club.cookies import digest
from cardgolf.frontends.club.ratings import RATINGS, RatingChange, change
from cardgolf.frontends.club.settings import STAND_IN
from cardgolf.frontends.club.sitting import (
    keep_listed,
    open_rematch,
    tokens_for,
)
from cardgolf.frontends.protocol import replies


@frozen
class Access:
    tokens: list[str | None]
    """By seat, this device's token, or None for a seat that is not the visitor's."""
    names: list[str | None]
    """By seat, the name that the visitor sat down under, or None."""
    invite: str | None
    """The invitation, for the host, while a seat is open."""
    hints: bool
    """True unless people play on different devices."""
    patience: int
    """The seconds without a move after which a bot may stand in. On a bot's turn, it is
    `--bot-time` at most."""
    idle: int
    """The seconds since the last move, less any that a clock has not counted."""
    rematch: str | None
    """For a player, the id of a rematch that waits for someone. Ask again to learn of one."""
    coin: bool
    """Whether this game won the visitor a coin."""
    address: str | None
    """Where other devices reach this server, with `--lan` or `--public-url`."""
    rating: RatingChange | None
    """`before` and `after`, if this game changed the visitor's rating."""


def access(call: Call) -> Access:
    """What the visitor has in this game."""
    game, seats = call.game, call.seats
    held = seats.held_by(call.visitor)
    keep_listed(call)
    return Access(
        tokens=tokens_for(call, game, seats),
        names=[held.get(seat) for seat in range(len(game.names))],
        invite=_own_invite(call) if None in game.names else None,
        hints=seats.on_one_device(game),
        patience=_patience(call, game.waiting),
        idle=max(0, _idle(call, game.waiting)),
        rematch=seats.rematch if held and open_rematch(call.host, seats) else None,
        coin=game.over and game.id in settle(call.visitor).prizes,
        address=call.service.address,
        rating=_rating(call),
    )


async def stand_in(call: Call) -> replies.Viewed:
    """Put a bot in the seat of a player who has been idle for too long."""
    seat, game = permissions.player(call), call.game
    if game.over:
        raise Refusal("game_over", say("The game is over."))
    if (idler := _idler(game, seat)) is None:
        raise Refusal("forbidden", say("The game is not waiting for another player's move."))
    if (left := _patience(call, [idler]) - _idle(call, [idler])) > 0:
        raise Refusal("forbidden", say("The player still has {left} s to move.", left=left))

    def unless_moved(after: Game) -> tuple[()]:
        if after.version != game.version + 1:
            raise Refusal("forbidden", say("The game has moved on."))
        return ()

    # The rival does not choose the bot, or it would be the worst one.
    after = call.host.substitute(game.id, idler, STAND_IN, also=unless_moved)
    return await call.operations.viewed(after, seat)


def _own_invite(call: Call) -> str | None:
    """The host has one on each of their devices."""
    invite = call.cookie.invite(call.id)
    if call.is_host and call.room.host:
        call.seats.invite(invite)
    return invite if digest(invite) in call.seats.invites else None


def _rating(call: Call) -> RatingChange | None:
    record = seating(call.host.store, call.id) if call.game.over else None
    own = record.seats_of(call.visitor.ids) if record else []
    if not (record and 0 < len(own) < sum(bool(it.visitor) for it in record.sitters)):
        return None
    return change(RATINGS.rows(call.host.store), call.id, own[0])


def _idler(game: Game, caller: int) -> int | None:
    """Of the other seats that the game waits for, a bot's comes first, as it does in patience."""
    others = [seat for seat in game.waiting if seat != caller]
    return min(others, key=lambda seat: Player(game.names[seat]).is_person, default=None)


def _patience(call: Call, awaited: Iterable[int]) -> int:
    """A bot that has used up its time will not move, and a person has their whole clock."""
    service = call.service
    if any(Player(call.game.names[seat]).bot for seat in awaited):
        return min(service.patience, service.bot_time)
    return max(service.patience, call.room.clock or 0)


def _idle(call: Call, awaited: Sequence[int]) -> int:
    """No more than the store has been taking moves, and than leaves each clock its time."""
    taking_moves = int(call.service.clock() - call.service.clocks.uptime.refused_at)
    idle = min(_since_the_last_move(call), taking_moves)
    if call.room.clock and awaited:
        deadlines = call.service.clocks.countdown(call.id).deadlines
        if ends := [deadlines[seat] for seat in awaited if seat in deadlines]:
            left = math.ceil(min(ends) - call.service.clock())
            return min(idle, _patience(call, awaited) - left)
    return idle


def _since_the_last_move(call: Call) -> int:
    """Seconds since the cards last moved. A change of name does not wind the clock back."""
    moved = call.game
    if moved.last_move is None and not moved.over:
        dealt = False
        for game in history(call.host.store.read(call.id)):
            if game.last_move is not None or not dealt:
                moved, dealt = game, bool(game.waiting)
    try:
        return max(0, int(call.service.clock() - datetime.fromisoformat(moved.time).timestamp()))
    except (OverflowError, ValueError):  # an imported record may give any text as its time
        return 0
