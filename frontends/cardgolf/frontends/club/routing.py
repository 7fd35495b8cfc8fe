"""The way from a request to its route's function, and back."""

import logging
from collections.abc import Mapping
from inspect import iscoroutine

from attrs import evolve, fields_dict, frozen

from cardgolf.engine import Language, Refusal
from cardgolf.eventstore import StoreError
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.club.repeats import KeyedRequest, Repeated
from cardgolf.frontends.club.route import Route
from cardgolf.frontends.club.routes import find_route
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.club.stream import Stream
from cardgolf.frontends.languages import LANGUAGES, language
from cardgolf.frontends.protocol.parsing import from_query, read_object, structure
from cardgolf.frontends.protocol.replies import (
    STATUS,
    Document,
    Error,
    Refused,
    as_document,
    explained,
)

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


async def respond(service: Service, request: Request) -> Response:
    """An adapter runs it as `protocol.waiting` says."""
    route, id = find_route(request.method, request.path)
    if route is None:
        return no_route(request.method)
    try:
        body = read_object(request.body, route.largest) if request.body else {}
        words = language(request.query.get("lang"))
    except Refusal as refusal:
        return refused(refusal, reader(request.query))
    call = Call(service, id, request.headers, body, request.cookie, words)
    try:
        if route.again and "idempotency-key" in request.headers:
            return await _answer_once(call, route, request)
        return await _answer(call, route, request)
    except (Refusal, StoreError) as error:
        # A refusal of a new game or a house rule may use the variant's own words.
        variant = str(body.get("variant") or body.get("key")).partition(".")[0]
        return refused(error, service.host.language(variant, words))


def reader(query: Mapping[str, str]) -> Language:
    """The language of a request that is refused before its query is checked."""
    return language(query["lang"] if query.get("lang") in LANGUAGES else None)


def refused(error: Refusal | StoreError, words: Language) -> Response:
    told = explained(error, False, words)
    if told.code in ("plugin_error", "store_error"):  # the cause is for the operator alone
        logging.getLogger(__name__).warning("%s", error)
    return Response(STATUS[told.code], as_document(Refused(told)))


def no_route(method: str) -> Response:
    error = Error("bad_request", f"Nothing here answers a {method} there.")
    return Response(404, as_document(Refused(error)))


async def _answer(call: Call, route: Route, request: Request) -> Response:
    if call.id:
        call.game  # noqa: B018  (that it is missing comes first)
    seat = route.needs(call) if route.needs else None
    if route.request is None:
        return await _response(route.answer(call))
    given = (
        dict(call.body) if request.method == "POST" else from_query(route.request, request.query)
    )
    for name, value in ("game", call.id), ("seat", seat):
        if call.id and name in route.settled:
            given.pop(name, None)  # a request written for the pipe may have it
        if name in route.settled + route.defaulted and name in fields_dict(route.request):
            given.setdefault(name, value)
    return await _response(route.answer(call, structure(given, route.request)))


async def _answer_once(call: Call, route: Route, request: Request) -> Response:
    assert route.again
    key, now = request.headers["idempotency-key"], call.service.clock()
    keyed = KeyedRequest(call.host.store, key, request.path, call.body, request.cookie, now)
    if not (made := keyed.earlier()):
        try:
            return await _answer(evolve(call, keyed=keyed), route, request)
        except (Refusal, Repeated):  # the first sending may have been under way meanwhile
            if not (made := keyed.earlier()):
                raise
    first = evolve(call, sent_cookie=keyed.cookie_of(made))
    missed = first.sent_cookie if made.cookie_was_new and request.cookie.is_new else None
    return evolve(await _response(route.again(first, made)), cookie=missed)


async def _response(reply: object) -> Response:
    if iscoroutine(reply):
        reply = await reply
    if reply is None:
        return Response(204, None)
    return Response(200, reply if isinstance(reply, Document | Stream) else as_document(reply))
