"""The keys to one game: the hashes of its invitations, tokens and private links.

Whose each seat is, is for `engine.results.seating` to say.
"""

import math
import secrets
from collections.abc import Iterator
from typing import ClassVar, TypeVar, get_args

from attrs import Factory, define, frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game, Summary, games
from cardgolf.engine.players import Player
from cardgolf.eventstore import Store
from cardgolf.frontends.club.aggregate import Aggregate
from cardgolf.frontends.club.cookies import digest
from cardgolf.frontends.club.rooms import Room
from cardgolf.frontends.club.visitors import Visitor

ANONYMOUS = "Anonymous"

Name = TypeVar("Name", bound=str | None)


@frozen
class Invited:
    invite: str
    was: int | None = None
    """In a rematch, the seat that its holder had in the last game."""


@frozen
class Reserved:
    """The game is a rematch, for the players of this one."""

    game: str


@frozen
class Keyed:
    """A visitor was given a token, and any `link` that led to it is used up."""

    token: str
    link: str | None
    seat: int
    visitor: str
    name: str
    device: str | None = None
    """By default the visitor's first, which has the same id."""
    was: int | None = None
    """In a rematch, the seat that this person had in the last game."""


@frozen
class Linked:
    link: str
    seat: int


@frozen
class Revoked:
    """The seat's tokens and links count no more. `Host.substitute` writes it too."""

    seat: int


@frozen
class Rematched:
    game: str


@frozen
class Withdrawn:
    """A device's tokens count no more, nor the links to its seats. Its visitor keeps the seats."""

    device: str


@frozen
class Closed:
    """The table was cancelled, so its invitations count no more."""


@frozen
class Hinted:
    pass


@frozen
class Erased:
    """The seat's person has been forgotten."""

    seat: int
    until: int | None = None
    """The game's version, if the seat then passed to someone else."""


KeyEvent = Invited | Keyed | Linked | Revoked | Withdrawn | Closed
SeatEvent = KeyEvent | Reserved | Rematched | Hinted | Erased


@define
class Seats(Aggregate[SeatEvent]):
    KIND: ClassVar = "seats"
    EVENTS: ClassVar = get_args(SeatEvent)
    keys: dict[str, Keyed] = Factory(dict)
    """By the hash of the token."""
    invites: dict[str, Invited] = Factory(dict)
    links: dict[str, int] = Factory(dict)
    """The seat that each unused link leads to."""
    rematch: str | None = None
    reserved_for: str | None = None
    withdrawn: set[str] = Factory(set)
    closed: bool = False
    hinted: bool = False
    erased: dict[int, float] = Factory(dict)
    """By seat, the version up to which its people have no name."""

    def apply(self, event: SeatEvent) -> None:
        match event:
            case Invited(invite):
                self.invites[invite] = event
            case Keyed(token, link):
                self.keys[token] = event
                self.links.pop(link or "", None)
            case Linked(link, seat):
                self.links[link] = seat
            case Revoked(seat):
                self.keys = {token: key for token, key in self.keys.items() if key.seat != seat}
                self.links = {link: to for link, to in self.links.items() if to != seat}
            case Reserved(game):
                self.reserved_for = game
            case Rematched(game):
                self.rematch = game
            case Withdrawn(device):
                self.withdrawn.update(key.token for key in self.keys_of(device))
                seats = {key.seat for key in self.keys_of(device)}
                self.links = {link: to for link, to in self.links.items() if to not in seats}
            case Closed():
                self.invites.clear()
                self.closed = True
            case Hinted():
                self.hinted = True
            case Erased(seat, until):
                self.erased[seat] = max(self.erased.get(seat, 0), until or math.inf)

    def keys_of(self, device: str) -> list[Keyed]:
        return [key for key in self.keys.values() if (key.device or key.visitor) == device]

    def held_by(self, visitor: Visitor) -> dict[int, str]:
        """The visitor's seats, with the name that they took each under."""
        held = (key for key in self.keys.values() if key.visitor in visitor.ids)
        return {key.seat: self.shown(key.seat, key.name) for key in held}

    def shown(self, seat: int, name: Name, version: float = math.inf) -> Name | str:
        """A name that the seat has had, unless its person has been forgotten."""
        is_erased = version <= self.erased.get(seat, 0)
        return ANONYMOUS if is_erased and Player(name).is_person else name

    def host(self, room: Room) -> str | None:
        """The first release kept no room, and its page seated a table's maker first."""
        return room.host or next((key.visitor for key in self.keys.values()), None)

    def people(self, game: Game) -> set[int]:
        """A seat is a person's while it is open, and while a bot stands in."""
        named = {seat for seat, name in enumerate(game.names) if not Player(name).bot}
        return named | {key.seat for key in self.keys.values()}

    def on_one_device(self, game: Game) -> bool:
        seats, held = self.people(game), self.keys.values()
        all_here = len({key.visitor for key in held}) == 1 and seats == {key.seat for key in held}
        return len(seats) == 1 or all_here

    def invite(self, invite: str, was: int | None = None) -> str:
        """Make one more invitation good, since each device derives its own."""
        new = Invited(digest(invite), was)
        self.write(lambda: [] if self.closed or new.invite in self.invites else [new])
        return invite

    def link(self, seat: int) -> str:
        link = secrets.token_hex(16)
        self.write(lambda: [Linked(digest(link), seat)])
        return link

    def seat_behind(self, link: str) -> int:
        if digest(link) not in self.links:
            raise Refusal("forbidden", say("This link has been used, or is not for this game."))
        return self.links[digest(link)]


def own_unfinished_games(store: Store) -> Iterator[Summary]:
    """Those begun at a terminal or on the pipe, the latest first. The others are visitors' own."""
    for game in games(store, over=False):
        first = next(store.read(Seats(store, game.game).stream), None)
        if not first or first.type not in ("keyed", "invited"):  # as a server begins
            yield game
