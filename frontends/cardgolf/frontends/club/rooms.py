"""What surrounds one game: its host, its place in the open tables, its clock and its reactions."""

import json
from contextlib import suppress
from typing import Any, ClassVar, get_args

from attrs import Factory, define, frozen

from cardgolf.eventstore import Projection, Rows, Stored
from cardgolf.frontends.club.aggregate import Aggregate
from cardgolf.frontends.club.uptime import UPTIME, index_note

MATCHES = "matches:"
"""With a variant's name, the stream that makes two who look for a table take turns."""
HOST_GONE_SECONDS = 45
_PRESENCE_SECONDS = 10  # a stream, which is asked every 15 seconds, may so miss one turn


@frozen
class Opened:
    host: str
    invite: str | None
    """Only of a listed table, whose invitation is no secret."""
    clock: int | None
    time: float


@frozen
class Present:
    """The host of a listed table was still waiting."""

    time: float


@frozen
class Away:
    """The host of a listed table stopped following it."""


@frozen
class Cancelled:
    pass


@frozen
class TimedOut:
    """The game's versions from `first` to `last` are the clock's doing."""

    seat: int
    first: int
    last: int


@frozen
class Stopped:
    """No clock runs until the game is past this version."""

    version: int


@frozen
class Reacted:
    seat: int
    reaction: str
    time: float


RoomEvent = Opened | Present | Away | Cancelled | TimedOut | Stopped | Reacted


@define
class Room(Aggregate[RoomEvent]):
    KIND: ClassVar = "room"
    EVENTS: ClassVar = get_args(RoomEvent)
    host: str | None = None
    invite: str | None = None
    clock: int | None = None
    opened: float = 0
    host_seen: float = 0
    cancelled: bool = False
    timeouts: list[TimedOut] = Factory(list)
    stops: set[int] = Factory(set)
    reactions: list[Reacted] = Factory(list)

    def apply(self, event: RoomEvent) -> None:
        match event:
            case Opened():
                self.host, self.invite, self.clock = event.host, event.invite, event.clock
                self.opened = self.host_seen = event.time
            case Present(time):
                self.host_seen = time
            case Away():
                self.host_seen = 0
            case Cancelled():
                self.cancelled, self.invite = True, None
            case TimedOut():
                self.timeouts.append(event)
            case Stopped(version):
                self.stops.add(version)
            case Reacted():
                self.reactions.append(event)

    def is_deserted(self, now: float) -> bool:
        """Whether it is off the list, because its host has not been seen."""
        return bool(self.invite) and self.host_seen < now - HOST_GONE_SECONDS

    def stop(self, version: int) -> None:
        self.write(lambda: [] if version in self.stops else [Stopped(version)])

    def see_host(self, now: float) -> None:
        self.write(lambda: [Present(now)] if now - self.host_seen > _PRESENCE_SECONDS else [])

    def miss_host(self) -> None:
        self.write(lambda: [Away()] if self.host_seen else [])


def _index(rows: Rows, stored: Stored) -> None:
    kind, colon, id = stored.stream.partition(":")
    if not colon:
        if timed := rows.get("timed", kind):
            rows.put("timed", kind, timed := [stored.version, timed[1]])
            rows.put("running", kind, timed)
        return
    with suppress(LookupError, TypeError, ValueError):  # the audit names any damage
        if stored.stream == UPTIME:
            index_note(rows, stored)
        elif kind + colon == MATCHES:
            rows.put("matches", id, stored.version)
        elif kind == Room.KIND:
            _index_room(rows, id, stored.type, json.loads(stored.data))


def _index_room(rows: Rows, id: str, type: str, data: Any) -> None:
    if type == "opened" and data["clock"]:
        rows.put("timed", id, [1, data["clock"]])
        rows.put("running", id, [1, data["clock"]])
    if type == "present" or (type == "opened" and data["invite"]):
        rows.put("listed", id, float(data["time"]))
    if type == "away":
        rows.put("listed", id, None)
    if type == "stopped" and data["version"] >= rows.get("timed", id)[0]:
        rows.put("running", id, None)


ROOMS = Projection("rooms", _index, version=2)
"""By game: when a `listed` one's host was last seen, and the version and clock of each that is
`timed`, or `running`. By variant: the version of its `matches` stream. And the `uptime`."""
