"""One request, as a route's function sees it. It reads each thing once, if at all."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from attrs import define, evolve

from cardgolf.engine import Language
from cardgolf.engine.games import Game, Host
from cardgolf.frontends.club import settings
from cardgolf.frontends.club.cookies import Cookie, digest
from cardgolf.frontends.club.repeats import KeyedRequest
from cardgolf.frontends.club.rooms import Room
from cardgolf.frontends.club.seats import Seats
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.club.visitors import Visitor, identify
from cardgolf.frontends.protocol.operations import Operations


@define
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

    @cached_property
    def game(self) -> Game:
        return self.service.load(self.id)

    @cached_property
    def seats(self) -> Seats:
        return Seats(self.host.store, self.id).read()

    @cached_property
    def room(self) -> Room:
        return Room(self.host.store, self.id).read()

    @cached_property
    def _identity(self) -> tuple[Cookie, Visitor]:
        return identify(self.host.store, self.sent_cookie)

    @property
    def cookie(self) -> Cookie:
        return self._identity[0]

    @property
    def visitor(self) -> Visitor:
        return self._identity[1]

    @property
    def is_host(self) -> bool:
        """With no room, the maker is also known by the invitation that their cookie gives."""
        made_it = not self.room.host and digest(self.cookie.invite(self.id)) in self.seats.invites
        return made_it or self.seats.host(self.room) in self.visitor.ids

    def unread(self) -> "Call":
        """The same call, with nothing yet read from the store."""
        return evolve(self)

    @property
    def settings(self) -> settings.Settings:
        return settings.load(self.host.store, self.visitor.id)
