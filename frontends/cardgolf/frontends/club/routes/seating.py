"""Making a game, and who sits in it. Each change is one transaction, over all that it touches."""

import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import islice

from attrs import frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game, history, log
from cardgolf.engine.loop.alongside import Alongside
from cardgolf.engine.players import Player
from cardgolf.eventstore import Append, retry_on_conflict
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.cookies import digest
from cardgolf.frontends.club.ratings import RATINGS, RatingChange, change
from cardgolf.frontends.club.repeats import Made
from cardgolf.frontends.club.rooms import Opened, Room
from cardgolf.frontends.club.seats import Invited, Keyed, Rematched, SeatEvent, Seats
from cardgolf.frontends.club.settings import DEFAULT_BOT
from cardgolf.frontends.club.visitors import Sat
from cardgolf.frontends.protocol import operations, replies
from cardgolf.frontends.protocol.jobs import Eventually
from cardgolf.frontends.protocol.requests import New

Value = str | int | float | bool | None

_SHORTEST_CLOCK = 5
BOTS_ALONE = say("A game here needs a person in it. For bots alone there is `cardgolf arena`.")


@frozen
class NewTable(New):
    listed: bool | None = None
    clock: int | None = None
    """Seconds a turn."""


@frozen
class Join:
    invite: str
    name: str
    entropy: str | None = None
    person: int | None = None
    """Which of the people at this device it is, from 0. Without it, their names tell them apart."""


@frozen
class Fork:
    version: int
    seat: int
    bot: str | None = None


@frozen
class Link:
    link: str


@frozen
class NewGame(replies.Created):
    options: dict[str, Value]
    tokens: list[str | None]
    invite: str | None = None


@frozen
class Seat(replies.Joined):
    token: str | None
    options: dict[str, Value]


@frozen
class Rematch:
    game: str
    commitment: str
    options: dict[str, Value]
    invite: str
    tokens: list[str | None]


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
    """The seconds since the last move."""
    rematch: str | None
    """For a player, the id of a rematch that waits for someone. Ask again to learn of one."""
    coin: bool
    """Whether this game won the visitor a coin."""
    address: str | None
    """Where other devices reach this server, with `--lan` or `--public-url`."""
    rating: RatingChange | None
    """`before` and `after`, if this game changed the visitor's rating."""


class AlreadyDone(Exception):
    """Stops a transaction whose work another request has done."""


def new(call: Call, asked: NewTable) -> Eventually[NewGame]:
    """Make a game. The caller gets a token for each named person, and an `invite` to open seats."""
    if asked.seats and all(Player.typed(name).bot is not None for name in asked.seats):
        raise Refusal("bad_request", BOTS_ALONE)
    stake = asked.seed is None and not asked.stack
    if asked.clock is not None and asked.clock < _SHORTEST_CLOCK:
        raise Refusal("bad_request", f"`clock` is {_SHORTEST_CLOCK} seconds or more.")
    host = Alongside(
        call.host, lambda game: hand_out(call, game, stake, bool(asked.listed), asked.clock)
    )
    return _new_game(call, operations.start(host, asked))


def fork(call: Call, asked: Fork) -> Eventually[NewGame]:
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
    host = Alongside(call.host, lambda forked: hand_out(call, forked, stake=False))
    return _new_game(call, host.fork(game.id, asked.version, names))


def join(call: Call, asked: Join) -> Eventually[Seat]:
    """Take the first open seat, or fill it with `bot:NAME`."""
    is_bot = Player.typed(asked.name).bot is not None
    if is_bot and None in call.game.names and len(call.seats.people(call.game)) == 1:
        raise Refusal("bad_request", BOTS_ALONE)
    if is_bot and call.room.invite:
        call.hosting()

    def sit(game: Game) -> list[Append]:
        call.seats.read()
        call.invited()  # again, in case the table has just been cancelled
        seat = game.last_seat or 0
        making = call.making(game, seat)
        if is_bot:
            return making
        if _seat_held(call, asked) is not None:
            raise AlreadyDone
        return making + _sit(call, call.seats, {seat: str(game.names[seat])}, stake=True)

    try:
        game = Alongside(call.host, sit).join(call.id, asked.name, asked.entropy)
        seat = game.last_seat or 0
    except (AlreadyDone, Refusal):  # their first request may have taken the last seat
        if is_bot or (held := _seat_held(call, asked)) is None:
            raise
        game, seat = call.host.load(call.id), held
        _tokens(call, game, call.seats)
    return _seated(call, game, seat)


def seat_again(call: Call, made: Made) -> Eventually[Seat]:
    return _seated(call, call.game, made.seat or 0)


def _seated(call: Call, game: Game, seat: int) -> Eventually[Seat]:
    token, options = call.cookie.token(game.id, seat), _options(call, game)
    own = token if digest(token) in call.seats.read().keys else None  # none for a bot
    return call.operations.after_bots(
        game, lambda _, warning: Seat(seat, own, options, warning=warning)
    )


def access(call: Call) -> Access:
    """What the visitor has in this game."""
    game, seats = call.game, call.seats
    held = seats.held_by(call.visitor)
    call.keep_listed()
    return Access(
        tokens=_tokens(call, game, seats),
        names=[held.get(seat) for seat in range(len(game.names))],
        invite=_own_invite(call) if None in game.names else None,
        hints=seats.on_one_device(game),
        patience=_patience(call, game.waiting),
        idle=_idle(call),
        rematch=seats.rematch if held and _rematch_is_open(call) else None,
        coin=game.over and game.id in call.settle().prizes,
        address=call.service.address,
        rating=_rating(call),
    )


def link(call: Call) -> Link:
    """Make a link that gives your seat to one more device, once."""
    return Link(call.seats.link(call.player()))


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
        sitting = _sit(call, call.seats, {seat: name}, stake, link=digest(asked.link))
        store.append_all(call.making(game, seat) + sitting)
        return Seat(seat, call.cookie.token(game.id, seat), _options(call, game))

    return retry_on_conflict(attempt)


def stand_in(call: Call) -> Eventually[replies.Viewed]:
    """Put a bot in the seat of a player who has been idle for too long."""
    seat, game = call.player(), call.game
    if game.over:
        raise Refusal("game_over", say("The game is over."))
    if (idler := _idler(game, seat)) is None:
        raise Refusal("forbidden", say("The game is not waiting for another player's move."))
    if (left := _patience(call, [idler]) - _idle(call)) > 0:
        raise Refusal("forbidden", say("The player still has {left} s to move.", left=left))

    def unless_moved(after: Game) -> tuple[()]:
        if after.version != game.version + 1:
            raise Refusal("forbidden", say("The game has moved on."))
        return ()

    # The rival does not choose the bot, or it would be the worst one.
    bot = str(Player.of_bot(DEFAULT_BOT).name)
    after = Alongside(call.host, unless_moved).substitute(game.id, idler, bot)
    return call.operations.viewed(after, seat)


def rematch(call: Call) -> Rematch:
    """Open a game with the same rules, clock and bots, or find the one that is open."""
    game, host = call.game, call.host
    call.finished()
    people = call.seats.people(game)
    names = [None if seat in people else name for seat, name in enumerate(game.names)]

    def announce(again: Game) -> list[Append]:
        call.seats.read()
        if _rematch_is_open(call):
            raise AlreadyDone
        return [
            call.seats.adding(Rematched(again.id)),
            *hand_out(call, again, True, clock=call.room.clock),
        ]

    with suppress(AlreadyDone):
        Alongside(host, announce).start(game.variant, names, _options(call, game))
    return _rematch(call, host.load(str(call.seats.read().rematch)))


def rematch_again(call: Call, made: Made) -> Rematch:
    return _rematch(call, call.host.load(made.game))


def _rematch(call: Call, again: Game) -> Rematch:
    seats = Seats(call.host.store, again.id)
    invite = seats.invite(call.cookie.invite(again.id))
    return Rematch(
        again.id, again.commitment, _options(call, again), invite, _tokens(call, again, seats)
    )


def hand_out(
    call: Call, game: Game, stake: bool, listed: bool = False, clock: int | None = None
) -> list[Append]:
    """Give a new game's maker every named person's seat, and the invitation to the open ones."""
    store, invite, is_open = call.host.store, call.cookie.invite(game.id), None in game.names
    named = {seat: str(name) for seat, name in enumerate(game.names) if Player(name).is_person}
    appends = call.making(game)
    appends += _sit(call, Seats(store, game.id), named, stake, *[Invited(digest(invite))] * is_open)
    if is_open or clock:
        public = invite if listed and is_open else None
        opened = Opened(call.visitor.id, public, clock, call.service.clock())
        appends.append(Room(store, game.id).adding(opened))
    return appends


def _sit(
    call: Call,
    seats: Seats,
    names: Mapping[int, str],
    stake: bool,
    *more: SeatEvent,
    link: str | None = None,
) -> list[Append]:
    visitor = call.visitor.read()
    keys = (
        Keyed(
            digest(call.cookie.token(seats.id, seat)),
            link,
            seat,
            visitor.id,
            name,
            call.cookie.device,
        )
        for seat, name in names.items()
    )
    sat = (Sat(seats.id, seat, stake) for seat in names)
    return [seats.adding(*keys, *more), visitor.adding(*sat)]


def game_again(call: Call, made: Made) -> Eventually[NewGame]:
    """As it was made, and then as far as the bots took it."""
    versions = list(history(call.host.store.read(made.game)))[made.version - 1 :]
    return _new_game(call, next((it for it in versions if not it.bot_to_move), versions[-1]))


def _new_game(call: Call, game: Game) -> Eventually[NewGame]:
    tokens = [
        call.cookie.token(game.id, seat) if Player(name).is_person else None
        for seat, name in enumerate(game.names)
    ]
    invite = call.cookie.invite(game.id) if None in game.names else None
    return call.operations.after_bots(
        game,
        lambda now, warning: NewGame(
            now.id,
            now.version,
            now.commitment,
            _options(call, now),
            tokens,
            invite,
            warning=warning,
        ),
    )


def _options(call: Call, game: Game) -> dict[str, Value]:
    return call.host.view(game, None).options


def _own_invite(call: Call) -> str | None:
    """The host has one on each of their devices."""
    invite = call.cookie.invite(call.id)
    if call.room.host in call.visitor.ids:
        call.seats.invite(invite)
    return invite if digest(invite) in call.seats.invites else None


def _seat_held(call: Call, asked: Join) -> int | None:
    held = call.seats.read().held_by(call.visitor)
    if call.room.invite and call.room.host not in call.visitor.ids:
        return min(held, default=None)  # at a listed table, a guest has one seat
    if asked.person is not None:
        return dict(enumerate(sorted(held))).get(asked.person)
    return next((seat for seat in held if _folded(held[seat]) == _folded(asked.name)), None)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _tokens(call: Call, game: Game, seats: Seats) -> list[str | None]:
    """A device that shares a profile is given its own tokens when it first asks."""

    def attempt() -> dict[int, str]:
        held = seats.read().held_by(call.visitor)
        keyed = {key.seat for key in seats.keys_of(call.cookie.device)}
        if new := {seat: name for seat, name in held.items() if seat not in keyed}:
            appends = _sit(call, seats, new, stake=False)
            if call.cookie.device not in call.visitor.devices:
                return {}  # it has just been signed out
            call.host.store.append_all(appends)
        return held

    held = retry_on_conflict(attempt)
    return [call.cookie.token(game.id, s) if s in held else None for s in range(len(game.names))]


def _rating(call: Call) -> RatingChange | None:
    sitters = call.seats.sitters.values()
    own = [key.seat for key in sitters if key.visitor in call.visitor.ids]
    if not (call.game.over and 0 < len(own) < len(sitters)):
        return None
    return change(RATINGS.rows(call.host.store), call.id, own[0])


def _rematch_is_open(call: Call) -> bool:
    again, host = call.seats.rematch, call.host
    if again is None or None not in host.load(again).names:
        return False
    return not Room(host.store, again).read().cancelled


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


def _idle(call: Call) -> int:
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
