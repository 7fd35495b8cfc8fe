"""The service, and one request to it as a route's function sees it."""

import re
import time
from collections.abc import Callable, Mapping
from typing import Any

from attrs import define, evolve, field, frozen

from cardgolf.engine import Language, Refusal, say
from cardgolf.engine.games import Game, Host, Summary
from cardgolf.engine.players import Player
from cardgolf.eventstore import Append
from cardgolf.frontends.club import settings
from cardgolf.frontends.club.clocks import Clocks
from cardgolf.frontends.club.cookies import Cookie, digest
from cardgolf.frontends.club.once import once
from cardgolf.frontends.club.repeats import KeyedRequest
from cardgolf.frontends.club.reviews import Reviews
from cardgolf.frontends.club.rooms import Room
from cardgolf.frontends.club.seats import Seats
from cardgolf.frontends.club.visitors import Visitor, identify
from cardgolf.frontends.protocol.jobs import Runner, inline
from cardgolf.frontends.protocol.operations import Operations


@frozen
class Service:
    host: Host
    run: Runner = inline
    """Where hints and reviews are worked out. Bots think where `host.bots.executor` says."""
    patience: int = 120
    """Seconds without a move before a bot may stand in."""
    bot_time: int = 10
    """Seconds that a bot has for a move."""
    address: str | None = None
    """Where other devices reach the service."""
    clock: Callable[[], float] = time.time
    reviews: Reviews = field(init=False)
    clocks: Clocks = field(init=False)

    @reviews.default
    def _no_reviews_yet(self) -> Reviews:
        return Reviews(self.host, self.run)

    @clocks.default
    def _clocks_from_now(self) -> Clocks:
        return Clocks(self.host, self.clock)


@define(slots=False)
class Call:
    service: Service
    id: str
    """Of the game in the path, if any."""
    headers: Mapping[str, str]
    body: Mapping[str, Any]
    sent_cookie: Cookie
    language: Language
    keyed: KeyedRequest | None = None
    """If it makes a game or takes a seat, and has an `Idempotency-Key`."""

    @property
    def host(self) -> Host:
        return self.service.host

    @property
    def operations(self) -> Operations:
        return Operations(self.host, False, self.language, self.service.run)

    @once
    def game(self) -> Game:
        return self.host.load(self.id)

    @once
    def seats(self) -> Seats:
        return Seats(self.host.store, self.game.id).read()

    @once
    def room(self) -> Room:
        return Room(self.host.store, self.game.id).read()

    @once
    def _identity(self) -> tuple[Cookie, Visitor]:
        return identify(self.host.store, self.sent_cookie)

    @property
    def cookie(self) -> Cookie:
        return self._identity[0]

    @property
    def visitor(self) -> Visitor:
        return self._identity[1]

    def afresh(self) -> "Call":
        """The same call, with nothing yet read from the store."""
        return evolve(self)

    def making(self, game: Game, seat: int | None = None) -> list[Append]:
        """What goes with a new game or a seat, so that the request can be sent again."""
        return [self.keyed.making(game.id, game.version, seat)] if self.keyed else []

    @property
    def settings(self) -> settings.Settings:
        return settings.load(self.host.store, self.visitor.id)

    def viewer(self) -> int | None:
        """The token's seat, or None for a spectator."""
        if "authorization" not in self.headers:
            return None
        scheme, _, token = self.headers["authorization"].partition(" ")
        key = self.seats.keys.get(digest(token.strip()))
        if not key or key.token in self.seats.withdrawn or scheme.lower() != "bearer":
            raise Refusal("forbidden", say("That token gives no seat in this game."))
        return key.seat

    def player(self) -> int:
        """The token's seat, for what only a player may do."""
        self.game  # noqa: B018  (that it is missing comes first)
        if (seat := self.viewer()) is None:
            raise Refusal("forbidden", "Only a player may: send `Authorization: Bearer TOKEN`.")
        if self.body.get("seat", seat) != seat:
            raise Refusal("forbidden", "That token is for another seat.")
        return seat

    def invited(self) -> None:
        invites, invite = self.seats.invites, self.body.get("invite")
        if not isinstance(invite, str) or digest(invite) not in invites:
            if self.room.read().cancelled:
                raise Refusal("forbidden", say("The host has cancelled this table."))
            raise Refusal(
                "forbidden", say("A seat is taken with this game's invitation (`invite`).")
            )

    def hosting(self) -> None:
        if self.room.host not in self.visitor.ids:
            raise Refusal("forbidden", say("Only the table's host may do that."))
        if self.room.cancelled:
            raise Refusal("forbidden", say("The host has cancelled this table."))

    def keep_listed(self) -> None:
        """Note now and then that the host of a listed table is still waiting at it."""
        if None not in self.game.names or not self.room.invite:
            return
        room, now, seat = self.room, self.service.clock(), self.viewer()
        sitter = self.seats.sitters.get(seat) if seat is not None else None
        if room.host in self.visitor.ids or (sitter and sitter.visitor == room.host):
            room.see_host(now)

    def finished(self) -> None:
        if not self.game.over:
            raise Refusal("forbidden", say("That is possible only once the game is over."))

    def settle(self) -> Visitor:
        """The visitor, with the coins for every win so far."""

        def earned(game: Summary) -> bool:
            seats = Seats(self.host.store, game.game).read()
            held, pairs = (
                seats.held_by(self.visitor),
                {(k.visitor, k.seat) for k in seats.keys.values()},
            )
            if len(held) > 1 or len(pairs) > len(dict(pairs)):  # one visitor held two seats
                return False
            return any(s in game.winners and not Player(game.seats[s]).bot for s in held)

        self.visitor.settle(earned)
        return self.visitor


def whole_number(name: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise Refusal("bad_request", f"`{name}` must be a whole number, from 0 to 999999999.")
    return int(text)
