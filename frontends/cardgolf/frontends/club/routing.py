"""Every route, and the way from a request to its function and back.

An adapter calls `find_route` and `respond`, waits out any `Pending`, and sends what it gets.
"""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, get_args, get_type_hints

from attrs import evolve, fields, frozen

from cardgolf.engine import Language, Refusal
from cardgolf.eventstore import StoreError
from cardgolf.frontends.club.calls import Call, Service, whole_number
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.club.once import once
from cardgolf.frontends.club.repeats import KeyedRequest, Made, Repeated
from cardgolf.frontends.club.routes import (
    devices,
    history,
    leaderboard,
    playing,
    profile,
    reference,
    seating,
    tables,
)
from cardgolf.frontends.club.routes.playing import Stream
from cardgolf.frontends.languages import LANGUAGES, language
from cardgolf.frontends.protocol.jobs import Eventually, Pending
from cardgolf.frontends.protocol.parsing import read_object, structure
from cardgolf.frontends.protocol.replies import (
    STATUS,
    Document,
    Error,
    Refused,
    as_document,
    explained,
)


@frozen(slots=False)
class Route:
    answer: Callable[..., object]
    needs: Callable[[Call], object] | None = None
    """What is checked before the request's fields are."""
    cost: Literal["free", "request", "game", "guess"] = "request"
    """Which of a server's rate limits it counts against."""
    again: Callable[[Call, Made], object] | None = None
    """How it answers when it is sent again with its `Idempotency-Key`."""

    @once
    def request(self) -> Any:
        """The class of the function's second argument, if it has one."""
        hints = get_type_hints(self.answer)
        return next((hints[name] for name in hints.keys() - {"call", "return"}), None)


ROUTES = {
    "POST /games/{id}/moves": Route(playing.move, Call.player, cost="free"),
    "GET /games/{id}": Route(playing.view, Call.viewer, cost="free"),
    "GET /games/{id}/log": Route(playing.log, Call.viewer),
    "GET /games/{id}/stream": Route(playing.stream),
    "POST /games/{id}/resign": Route(playing.resign, Call.player),
    "POST /games/{id}/substitute": Route(playing.substitute, Call.player),
    "POST /games/{id}/hint": Route(playing.hint, Call.player),
    "POST /games": Route(seating.new, cost="game", again=seating.game_again),
    "POST /games/{id}/seats": Route(seating.join, Call.invited, again=seating.seat_again),
    "GET /games/{id}/access": Route(seating.access),
    "POST /games/{id}/links": Route(seating.link, Call.player),
    "POST /games/{id}/links/use": Route(seating.use_link, again=seating.seat_again),
    "POST /games/{id}/stand-in": Route(seating.stand_in, Call.player),
    "POST /games/{id}/rematch": Route(seating.rematch, Call.player, "game", seating.rematch_again),
    "POST /games/{id}/fork": Route(seating.fork, Call.finished, "game", seating.game_again),
    "GET /games/{id}/record": Route(history.record, Call.finished),
    "GET /games/{id}/replay": Route(history.replay),
    "GET /games/{id}/review": Route(history.review, Call.finished),
    "POST /games/{id}/tries": Route(history.try_again, Call.finished),
    "GET /practice": Route(history.to_practise),
    "GET /games": Route(profile.games),
    "GET /profile": Route(profile.show),
    "POST /profile": Route(profile.change),
    "POST /profile/reward": Route(profile.reward),
    "POST /profile/backs": Route(profile.buy),
    "GET /profile/stats": Route(profile.stats),
    "POST /profile/links": Route(devices.link),
    "POST /profile/links/use": Route(devices.use_link, cost="guess"),
    "POST /profile/recovery": Route(devices.recovery),
    "GET /profile/devices": Route(devices.devices),
    "POST /profile/sign-out": Route(devices.sign_out),
    "POST /profile/forget": Route(devices.forget),
    "GET /leaderboard": Route(leaderboard.leaderboard),
    "GET /tables": Route(tables.tables),
    "POST /tables": Route(tables.match, cost="game", again=tables.match_again),
    "GET /games/{id}/room": Route(tables.room),
    "POST /games/{id}/start": Route(tables.start, Call.hosting),
    "POST /games/{id}/cancel": Route(tables.cancel, Call.hosting),
    "POST /games/{id}/reactions": Route(tables.react, Call.player),
    "GET /health": Route(reference.health, cost="free"),
    "GET /variants": Route(reference.variants),
    "POST /rules": Route(reference.rules),
    "GET /catalogue": Route(reference.catalogue),
    "POST /qr": Route(reference.qr),
}

HEADERS = "authorization", "idempotency-key", "last-event-id", "user-agent"
"""The only headers that a route may read."""


@frozen
class Request:
    method: str
    path: str
    """What follows `/api`."""
    query: Mapping[str, str]
    headers: Mapping[str, str]
    """By their names in lower case."""
    body: bytes
    cookie: Cookie


@frozen
class Response:
    status: int
    content: Document | Stream | None
    cookie: Cookie | None = None
    """One that the caller missed, when the reply to this request was lost."""


def find_route(method: str, path: str) -> tuple[Route | None, str]:
    """The route, and the id of the game in the path."""
    parts, id = path.split("/"), ""
    if len(parts) > 2 and parts[1] == "games" and parts[2]:
        id, parts[2] = parts[2], "{id}"
    return ROUTES.get(f"{'GET' if method == 'HEAD' else method} {'/'.join(parts)}"), id


def respond(service: Service, request: Request) -> Eventually[Response]:
    route, id = find_route(request.method, request.path)
    if route is None:
        return no_route(request.method)
    try:
        body = read_object(request.body) if request.body else {}
        words = language(request.query.get("lang"))
    except Refusal as refusal:
        return refused(refusal, reader(request.query))
    call = Call(service, id, request.headers, body, request.cookie, words)
    return _responding(call, partial(_answer_once, call, route, request))


def reader(query: Mapping[str, str]) -> Language:
    """The language of a request that is refused before its query is checked."""
    return language(query["lang"] if query.get("lang") in LANGUAGES else None)


def refused(error: Refusal | StoreError, words: Language) -> Response:
    told = explained(error, False, words)
    if STATUS[told.code] >= 500:  # the cause is for the operator alone
        logging.getLogger(__name__).warning("%s", error)
    return Response(STATUS[told.code], as_document(Refused(told)))


def no_route(method: str) -> Response:
    error = Error("bad_request", f"Nothing here answers a {method} there.")
    return Response(404, as_document(Refused(error)))


def _responding(call: Call, answer: Callable[[], object]) -> Eventually[Response]:
    try:
        reply = answer()
    except (Refusal, StoreError) as error:
        # A refusal of a new game or a house rule may use the variant's own words.
        variant = str(call.body.get("variant") or call.body.get("key")).partition(".")[0]
        return refused(error, call.host.language(variant, call.language))
    if isinstance(reply, Pending):
        return Pending(reply.future, partial(_responding, call, reply.resume))
    if isinstance(reply, Response):
        return reply
    if reply is None:
        return Response(204, None)
    return Response(200, reply if isinstance(reply, Document | Stream) else as_document(reply))


def _answer_once(call: Call, route: Route, request: Request) -> object:
    if not route.again or (key := request.headers.get("idempotency-key")) is None:
        return _answer(call, route, request)
    store, now = call.host.store, call.service.clock()
    keyed = KeyedRequest(store, key, request.path, call.body, request.cookie, now)
    if not (made := keyed.earlier()):
        try:
            return _answer(evolve(call, keyed=keyed), route, request)
        except (Refusal, Repeated):  # the first sending may have been under way meanwhile
            if not (made := keyed.earlier()):
                raise
    first = evolve(call, sent_cookie=keyed.cookie_of(made))
    missed = first.sent_cookie if made.cookie_was_new and request.cookie.is_new else None

    def with_cookie(response: Eventually[Response]) -> Eventually[Response]:
        if isinstance(response, Pending):
            return Pending(response.future, lambda: with_cookie(response.resume()))
        return evolve(response, cookie=missed)

    return with_cookie(_responding(first, partial(route.again, first, made)))


def _answer(call: Call, route: Route, request: Request) -> object:
    if call.id:
        call.game  # noqa: B018  (that it is missing comes first)
    if route.needs:
        route.needs(call)
    if route.request is None:
        return route.answer(call)
    given = _in_query(route.request, request.query)
    if request.method == "POST":
        # A request written for the pipe may name the game and the seat, which are settled here.
        settled = {"game"} if call.id else set()
        settled |= {"seat"} if route.needs is Call.player else set()
        given = {"version": given["version"]} if "version" in given else {}
        given |= {name: value for name, value in call.body.items() if name not in settled}
    return route.answer(call, structure(given, route.request))


def _in_query(cls: Any, query: Mapping[str, str]) -> dict[str, object]:
    found: dict[str, object] = {}
    for field in (field for field in fields(cls) if field.name in query):
        name, text = field.name, query[field.name]
        if field.type is bool:
            if text not in ("0", "1"):
                raise Refusal("bad_request", f"`{name}` must be 0 or 1.")
            found[name] = text == "1"
        else:
            is_number = int in (field.type, *get_args(field.type))
            found[name] = whole_number(name, text) if is_number else text
    return found
