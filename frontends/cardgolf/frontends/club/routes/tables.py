"""Open tables: finding one, and what its host may do."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile

from attrs import frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game
from cardgolf.engine.players import Player
from cardgolf.engine.results.queries import seating
from cardgolf.eventstore import Append, Rows, retry_on_conflict
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.people import seats_named_for
from cardgolf.frontends.club.repeats import Made
from cardgolf.frontends.club.room_state import RoomState, room
from cardgolf.frontends.club.rooms import (
    HOST_GONE_SECONDS,
    MATCHES,
    ROOMS,
    Cancelled,
    Room,
)
from cardgolf.frontends.club.seats import Closed, Seats
from cardgolf.frontends.club.settings import DEFAULT_BOT
from cardgolf.frontends.club.sitting import (
    BOTS_ALONE,
    AlreadyDone,
    Value,
    hand_out,
    open_rematch,
)
from cardgolf.frontends.protocol.replies import Viewed

_MATCH_CLOCK, _LONGEST_QUICK_CLOCK = 60, 300
_RECENT_GAMES = 5


@frozen
class Seek:
    """A quick table is a listed one with a clock of five minutes or less, whatever its house rules.
    A new one has the standard rules, the fewest players (two at least) and a 60-second clock."""

    variant: str


@frozen
class Start:
    bot: str = DEFAULT_BOT


@frozen
class OpenTable:
    game: str
    variant: str
    title: str
    options: dict[str, Value]
    clock: int | None
    seats: list[str | None]
    """By seat, a name, `bot:NAME`, or None if it is open."""
    labels: list[str]
    """What to show for each seat. No two are alike."""
    invite: str
    mine: bool
    """Whether the caller is its host, or sits there."""


@frozen
class AskedRematch:
    of: str
    """The finished game, whose `rematch` route gives the invitation."""
    title: str
    waiting: list[str]
    """Who has sat down."""


@frozen
class OpenTables:
    tables: list[OpenTable]
    rematches: list[AskedRematch]
    """Those of the visitor's last five games that still wait for them."""


def tables(call: Call) -> OpenTables:
    """The listed games, the oldest first, each an OpenTable, and the rematches that await you."""
    return OpenTables(_listed(call, ROOMS.rows(call.host.store)), [*_rematches(call)])


def match(call: Call, asked: Seek) -> OpenTable:
    """Find the fullest quick table of a variant, or open one."""
    host, variant = call.host, call.host.plugins.variant(asked.variant)

    def attempt() -> OpenTable:
        rows = ROOMS.rows(host.store)
        turn = rows.get("matches", variant.name) or 0
        quick = (it for it in _listed(call, rows) if 0 < (it.clock or 0) <= _LONGEST_QUICK_CLOCK)
        if fitting := [it for it in quick if it.variant == variant.name]:
            return min(fitting, key=lambda it: (it.mine, it.seats.count(None)))

        def open_alone(game: Game) -> list[Append]:
            if any(host.store.read(MATCHES + variant.name, turn)):
                raise AlreadyDone
            mark = Append(MATCHES + variant.name, turn, [("opened", {"game": game.id})])
            return [mark, *hand_out(call, game, listed=True, clock=_MATCH_CLOCK)]

        game = host.start(variant.name, [None] * max(variant.players[0], 2), also=open_alone)
        return _open_table(call, game, Room(host.store, game.id).read())

    while True:
        with suppress(AlreadyDone):  # someone else has just opened one
            return attempt()


def match_again(call: Call, made: Made) -> OpenTable:
    return _open_table(call, call.host.load(made.game), Room(call.host.store, made.game).read())


async def start(call: Call, asked: Start) -> Viewed:
    """Fill every open seat with a bot. Only the table's host may."""
    game = call.game
    if not any(Player(name).is_person for name in game.names):
        raise Refusal("bad_request", BOTS_ALONE)
    try:
        while None in game.names:
            game = call.host.join(game.id, str(Player.of_bot(asked.bot).name))
    except Refusal:
        if None in (game := call.host.load(game.id)).names:  # or a person took the last seat
            raise
    return await call.operations.viewed(game, permissions.viewer(call))


def cancel(call: Call) -> RoomState:
    """Cancel a table that has an open seat, and take it off everyone's list. Only its host may."""

    def attempt() -> None:
        # The seats are read before the game, so that whoever sits down next is a conflict.
        closing = [call.room.read().adding(Cancelled()), call.seats.read().adding(Closed())]
        if None not in call.host.load(call.id).names:
            raise Refusal("forbidden", say("The game has begun."))
        call.host.store.append_all(closing)

    retry_on_conflict(attempt)
    return room(call)


def _rematches(call: Call) -> Iterator[AskedRematch]:
    store, visitor = call.host.store, call.visitor
    for id in islice(reversed(visitor.games), _RECENT_GAMES):
        again = open_rematch(call.host, Seats(store, id).read())
        if not (again and (record := seating(store, id))):
            continue
        seats, view = Seats(store, again.id).read(), call.host.view(again, None, call.language)
        waiting = [it.label for it in view.players if it.name and not it.bot]
        missed = {*seats_named_for(store, record, visitor.ids)} - {
            it.was for it in seats.keys.values()
        }
        if waiting and missed and not seats.held_by(visitor):
            yield AskedRematch(id, view.title, waiting)


def _listed(call: Call, rows: Rows) -> list[OpenTable]:
    """The oldest first, so that no row of a list moves as the hosts are seen in turn."""
    since, found = call.service.clock() - HOST_GONE_SECONDS, []
    for id, _ in takewhile(lambda row: row[1] >= since, rows.newest("listed")):
        game = call.host.load(id)
        if None in game.names and (room := Room(call.host.store, id).read()).invite:
            found.append((game, room))
    return [_open_table(call, *it) for it in sorted(found, key=lambda it: it[1].opened)]


def _open_table(call: Call, game: Game, room: Room) -> OpenTable:
    view = call.host.view(game, None, call.language)
    sits = game.id in call.visitor.games and Seats(call.host.store, game.id).read().held_by(
        call.visitor
    )
    mine = room.host in call.visitor.ids or bool(sits)
    return OpenTable(
        game.id,
        game.variant,
        view.title,
        view.options,
        room.clock,
        [*game.names],
        [player.label for player in view.players],
        str(room.invite),
        mine,
    )
