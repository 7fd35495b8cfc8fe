"""Open tables, and what goes on around a game: its clock and its players' reactions."""

import math
from contextlib import suppress
from itertools import takewhile

from attrs import frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game
from cardgolf.engine.loop.alongside import Alongside
from cardgolf.engine.players import Player
from cardgolf.eventstore import Append, Rows, retry_on_conflict
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.repeats import Made
from cardgolf.frontends.club.rooms import (
    HOST_GONE_SECONDS,
    MATCHES,
    ROOMS,
    Cancelled,
    Reacted,
    Room,
)
from cardgolf.frontends.club.routes import seating
from cardgolf.frontends.club.seats import Closed
from cardgolf.frontends.club.settings import DEFAULT_BOT
from cardgolf.frontends.protocol.jobs import Eventually
from cardgolf.frontends.protocol.replies import Viewed

_MATCH_CLOCK = 60
_REACTION_SECONDS = 10  # for which one is shown
_BETWEEN_REACTIONS = 3
_REACTIONS = {
    "hello": say("Hello!"),
    "luck": say("Good luck!"),
    "nice": say("Well played!"),
    "oops": say("Oops!"),
    "thanks": say("Thanks for the game!"),
}


@frozen
class Match:
    variant: str


@frozen
class Start:
    bot: str = DEFAULT_BOT


@frozen
class React:
    reaction: str


@frozen
class OpenTable:
    game: str
    variant: str
    title: str
    options: dict[str, seating.Value]
    clock: int | None
    seats: list[str | None]
    """By seat, a name, `bot:NAME`, or None if it is open."""
    labels: list[str]
    """What to show for each seat. No two are alike."""
    invite: str
    mine: bool
    """Whether the caller is its host, or sits there."""


@frozen
class OpenTables:
    tables: list[OpenTable]


@frozen
class Reaction:
    number: int
    seat: int
    reaction: str


@frozen
class RoomState:
    host: bool
    """Whether the caller may start or cancel the table."""
    listed: bool
    """Whether it is a listed table with an open seat."""
    host_gone: bool
    """Whether it is off the list for now, since its host has not been seen."""
    cancelled: bool
    clock: int | None
    """The seconds for a turn, or None."""
    left: list[int | None]
    """By seat, the seconds that are left of its turn, or None."""
    misses: list[int]
    """By seat, the turns in a row that its person has let run out."""
    paused: bool
    """Whether the clocks stand still, since everyone seems to have left."""
    reactions: list[Reaction]
    """Those of the last ten seconds, each with a rising `number`, a `seat` and a `reaction`."""
    choices: dict[str, str]
    """The words for each reaction, in the caller's language."""


def tables(call: Call) -> OpenTables:
    """The listed games that have an open seat, the oldest first, each an OpenTable."""
    return OpenTables(_listed(call, ROOMS.rows(call.host.store)))


def match(call: Call, asked: Match) -> OpenTable:
    """Find the fullest listed table of a variant, or open one."""
    host, variant = call.host, call.host.plugins.variant(asked.variant)

    def attempt() -> OpenTable:
        rows = ROOMS.rows(host.store)
        turn = rows.get("matches", variant.name) or 0
        if fitting := [it for it in _listed(call, rows) if it.variant == variant.name]:
            return min(fitting, key=lambda it: (it.mine, it.seats.count(None)))

        def open_alone(game: Game) -> list[Append]:
            if any(host.store.read(MATCHES + variant.name, turn)):
                raise seating.AlreadyDone
            mark = Append(MATCHES + variant.name, turn, [("opened", {"game": game.id})])
            return [mark, *seating.hand_out(call, game, True, listed=True, clock=_MATCH_CLOCK)]

        game = Alongside(host, open_alone).start(variant.name, [None] * max(variant.players[0], 2))
        return _open_table(call, game, Room(host.store, game.id).read())

    while True:
        with suppress(seating.AlreadyDone):  # someone else has just opened one
            return attempt()


def match_again(call: Call, made: Made) -> OpenTable:
    return _open_table(call, call.host.load(made.game), Room(call.host.store, made.game).read())


def start(call: Call, asked: Start) -> Eventually[Viewed]:
    """Fill every open seat with a bot."""
    game = call.game
    if not any(Player(name).is_person for name in game.names):
        raise Refusal("bad_request", seating.BOTS_ALONE)
    try:
        while None in game.names:
            game = call.host.join(game.id, str(Player.of_bot(asked.bot).name))
    except Refusal:
        if None in (game := call.host.load(game.id)).names:  # or a person took the last seat
            raise
    return call.operations.viewed(game, call.viewer())


def cancel(call: Call) -> RoomState:
    """Cancel a table that has an open seat."""

    def attempt() -> None:
        # The seats are read before the game, so that whoever sits down next is a conflict.
        closing = [call.room.read().adding(Cancelled()), call.seats.read().adding(Closed())]
        if None not in call.host.load(call.id).names:
            raise Refusal("forbidden", say("The game has begun."))
        call.host.store.append_all(closing)

    retry_on_conflict(attempt)
    return room(call)


def room(call: Call) -> RoomState:
    """The table's listing, clock and reactions."""
    call.keep_listed()
    found, now = call.room.read(), call.service.clock()
    clock = call.service.clocks.countdown(call.id) if found.clock and call.game.waiting else None
    left = {s: max(0, math.ceil(it - now)) for s, it in clock.deadlines.items()} if clock else {}
    seats, is_open = range(len(call.game.names)), None in call.game.names
    listed = is_open and bool(found.invite)
    return RoomState(
        host=is_open and found.host in call.visitor.ids,
        listed=listed,
        host_gone=listed and found.host_seen < now - HOST_GONE_SECONDS,
        cancelled=found.cancelled,
        clock=found.clock,
        left=[left.get(seat) for seat in seats],
        misses=[clock.misses.get(seat, 0) if clock else 0 for seat in seats],
        paused=bool(clock and clock.paused),
        reactions=[
            Reaction(number, it.seat, it.reaction)
            for number, it in enumerate(found.reactions, 1)
            if it.time > now - _REACTION_SECONDS
        ],
        choices={name: call.language(words) for name, words in _REACTIONS.items()},
    )


def react(call: Call, asked: React) -> RoomState:
    """Send one of the room's `choices`. A seat may send one every three seconds."""
    seat, now = call.player(), call.service.clock()
    if asked.reaction not in _REACTIONS:
        raise Refusal("bad_request", f"`reaction` must be one of: {', '.join(_REACTIONS)}.")

    def decide() -> list[Reacted]:
        if any(
            it.seat == seat and it.time > now - _BETWEEN_REACTIONS for it in call.room.reactions
        ):
            raise Refusal("too_many", say("Wait a moment before your next reaction."))
        return [Reacted(seat, asked.reaction, now)]

    call.room.write(decide)
    return room(call)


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
    mine = room.host in call.visitor.ids or game.id in call.visitor.games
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
