"""Every route, and the way from a request to its function and back."""

import mimetypes
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import orjson
from attrs import frozen
from sse_starlette.sse import SendTimeoutError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from cardgolf.engine import Refusal
from cardgolf.eventstore import StoreError
from cardgolf.frontends.languages import language
from cardgolf.frontends.service import MAX_REQUEST
from cardgolf.frontends.service.requests import read_object
from cardgolf.frontends.web.server.calls import Call, Json
from cardgolf.frontends.web.server.club import Club
from cardgolf.frontends.web.server.guard import Guard, refused
from cardgolf.frontends.web.server.routes import playing, profile, reference, revisiting, seating
from cardgolf.frontends.web.server.stream import stream

Answer = Callable[[Call], Json | Response]

ROUTES: dict[str, Answer] = {
    "POST /games/{id}/moves": playing.move,
    "GET /games/{id}": playing.view,
    "GET /games/{id}/log": playing.log,
    "GET /games/{id}/stream": stream,
    "POST /games/{id}/resign": playing.resign,
    "POST /games/{id}/substitute": playing.substitute,
    "POST /games/{id}/hint": playing.hint,
    "POST /games": seating.new,
    "POST /games/{id}/seats": seating.join,
    "GET /games/{id}/access": seating.access,
    "POST /games/{id}/links": seating.link,
    "POST /games/{id}/links/use": seating.use_link,
    "POST /games/{id}/stand-in": seating.stand_in,
    "POST /games/{id}/rematch": seating.rematch,
    "POST /games/{id}/fork": seating.fork,
    "GET /games/{id}/record": revisiting.record,
    "GET /games/{id}/replay": revisiting.replay,
    "GET /games/{id}/review": revisiting.review,
    "GET /games": profile.games,
    "GET /profile": profile.show,
    "POST /profile": profile.change,
    "POST /profile/reward": profile.reward,
    "POST /profile/backs": profile.buy,
    "GET /profile/stats": profile.stats,
    "GET /variants": reference.variants,
    "GET /catalogue": reference.catalogue,
    "POST /qr": reference.qr,
}
_MAKE_GAMES = {seating.new, seating.fork, seating.rematch}
_UNMETERED = {playing.move, playing.view}
_PAGE = Path(__file__).parent.parent / "page"


def create_app(club: Club) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # some systems say text/plain, which will not load
    routes = [
        Route(f"/api{route.split()[1]}", _Endpoint(club, answer), methods=route.split()[:1])
        for route, answer in ROUTES.items()
    ]
    page = Mount("/", StaticFiles(directory=_PAGE, html=True, check_dir=False))
    app: ASGIApp = Starlette(routes=[*routes, page], exception_handlers={HTTPException: _no_route})
    if club.policy.origins:
        app = CORSMiddleware(
            app,
            allow_origins=club.policy.origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "Last-Event-ID"],
            allow_credentials=True,
        )
    return Guard(app, club.policy)


@frozen
class _Endpoint:
    club: Club
    answer: Answer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, club = Request(scope, receive), self.club
        address = request.client.host if request.client else ""
        crowd = club.streams if self.answer is stream else club.requests
        with suppress(ClientDisconnect, SendTimeoutError), ExitStack() as open_until_sent:
            try:
                open_until_sent.enter_context(crowd.joined(address))
                if self.answer not in _UNMETERED:
                    (club.new_games if self.answer in _MAKE_GAMES else club.errands).spend(address)
                call = Call(
                    club,
                    request.path_params.get("id", ""),
                    request.query_params,
                    request.headers,
                    await _body(request),
                    scope["cookie"],
                    language(request.query_params.get("lang")),
                )
                response = await club.workers.run(lambda: _encoded(self.answer(call)))
            except (Refusal, StoreError) as error:
                response = refused(error)
            await response(scope, receive, send)


async def _body(request: Request) -> Json:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST:
            break  # enough to be refused
    return read_object(body) if body else {}


def _encoded(reply: Json | Response) -> Response:
    if isinstance(reply, Response):
        return reply
    return Response(orjson.dumps({"ok": True} | reply), media_type="application/json")


def _no_route(request: Request, error: Exception) -> Response:
    return refused(Refusal("bad_request", f"Nothing here answers a {request.method} there."), 404)
