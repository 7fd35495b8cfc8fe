"""What goes on around a game: its listing, its clock and its players' reactions."""

import math

from attrs import frozen

from cardgolf.engine import Refusal, say
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.rooms import (
    Reacted,
)
from cardgolf.frontends.club.sitting import (
    keep_listed,
)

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
class React:
    reaction: str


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
    rematch: bool
    """Whether its seats are kept for the players of the last game."""
    clock: int | None
    """The seconds for a move, or None."""
    left: list[int | None]
    """By seat, the seconds that are left for its move, or None."""
    misses: list[int]
    """By seat, the turns in a row that its person has let run out."""
    paused: bool
    """Whether the clocks stand still, since everyone seems to have left."""
    reactions: list[Reaction]
    """Those of the last ten seconds, each with a rising `number`, a `seat` and a `reaction`."""
    choices: dict[str, str]
    """The words for each reaction, in the caller's language."""


def room(call: Call) -> RoomState:
    """The table's listing, clock and reactions."""
    keep_listed(call)
    found, now = call.room.read(), call.service.clock()
    clock = call.service.clocks.countdown(call.id) if found.clock and call.game.waiting else None
    left = {s: max(0, math.ceil(it - now)) for s, it in clock.deadlines.items()} if clock else {}
    seats, is_open = range(len(call.game.names)), None in call.game.names
    listed = is_open and bool(found.invite)
    return RoomState(
        host=is_open and call.is_host,
        listed=listed,
        host_gone=is_open and found.is_deserted(now),
        cancelled=found.cancelled,
        rematch=bool(call.seats.reserved_for),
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
    seat, now = permissions.player(call), call.service.clock()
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
