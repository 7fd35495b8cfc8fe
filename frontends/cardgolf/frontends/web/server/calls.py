"""One request, as a route's function sees it: who asks, for what, and in which language."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar

import orjson
from attrs import define, evolve

from cardgolf.engine import Language, Refusal
from cardgolf.engine.games import Game, to_json
from cardgolf.frontends.service import settings
from cardgolf.frontends.service.operations import Operations
from cardgolf.frontends.service.requests import Look, Request, read_fields
from cardgolf.frontends.web.server.club import Club
from cardgolf.frontends.web.server.journal import digest
from cardgolf.frontends.web.server.keys import Cookie, Keys
from cardgolf.frontends.web.server.thinking import SharedHost
from cardgolf.frontends.web.server.visitors import Visitor

T = TypeVar("T")
Json = dict[str, Any]


@define(slots=False)
class Call:
    club: Club
    id: str
    """Of the game in the path, if any."""
    query: Mapping[str, str]
    headers: Mapping[str, str]
    body: Json
    cookie: Cookie
    language: Language

    @property
    def host(self) -> SharedHost:
        return self.club.host

    @cached_property
    def game(self) -> Game:
        return self.host.load(self.id)

    @cached_property
    def keys(self) -> Keys:
        return Keys(self.host.store, self.game.id).read()

    @cached_property
    def visitor(self) -> Visitor:
        return Visitor(self.host.store, self.cookie.visitor).read()

    @property
    def settings_stream(self) -> str:
        return f"settings:{self.cookie.visitor}"

    @property
    def settings(self) -> settings.Settings:
        return settings.load(self.host.store, self.settings_stream)

    @cached_property
    def onlooker(self) -> int | None:
        """The token's seat, or None for a spectator."""
        if "authorization" not in self.headers:
            return None
        scheme, _, token = self.headers["authorization"].partition(" ")
        key = self.keys.tokens.get(digest(token.strip()))
        if not key or scheme.lower() != "bearer":
            raise Refusal("forbidden", "That token is for no seat in this game.")
        return key.seat

    def seat(self) -> int:
        """The token's seat, for what only a player may do."""
        self.game  # noqa: B018  (that it is missing comes first)
        if self.onlooker is None:
            raise Refusal("forbidden", "Only a player may: send `Authorization: Bearer TOKEN`.")
        if self.body.get("seat", self.onlooker) != self.onlooker:
            raise Refusal("forbidden", "That token is for another seat.")
        return self.onlooker

    def finished(self, what: str) -> Game:
        if not self.game.over:
            raise Refusal("forbidden", f"There is no {what} until the game is over.")
        return self.game

    def number(self, name: str) -> int | None:
        return whole_number(name, self.query.get(name))

    def read(self, cls: type[T], **given: object) -> T:
        """The body as an attrs value, with the fields that the route itself settles."""
        value: T = read_fields(cls, self.body | given)
        return value

    def perform(self, request: Request) -> Json:
        reply = Operations(self.host, False, self.language).perform(request)
        fields: Json = to_json(evolve(reply, view=None))
        if view := reply.view:
            key = view.game, view.version, view.seat, self.language
            fields["view"] = orjson.Fragment(self.club.views.text(*key, lambda: view))
        return fields

    def let_bots_move(self, game: Game) -> Json:
        """A `warning`, if one of them fails."""
        reply = self.perform(Look(game.id, None)) if game.bot_to_move else {}
        return {"warning": reply["warning"]} if "warning" in reply else {}


def whole_number(name: str, text: str | None) -> int | None:
    if text is not None and not re.fullmatch("[0-9]{1,9}", text):
        raise Refusal("bad_request", f"`{name}` must be a whole number, from 0 to 999999999.")
    return None if text is None else int(text)
