"""The ASGI app: the API and the page's files, behind the guard."""

import mimetypes
from collections.abc import Awaitable
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from cardgolf.frontends.club import routing
from cardgolf.frontends.web.server.api import Api
from cardgolf.frontends.web.server.guard import Guard, encoded
from cardgolf.frontends.web.server.policy import Policy

_PAGE = Path(__file__).parent.parent / "page"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(api: Api, policy: Policy) -> ASGIApp:
    for suffix, media_type in _TYPES.items():  # Windows may say text/plain, which will not load
        mimetypes.add_type(media_type, suffix)
    page = Starlette(
        routes=[Mount("/", StaticFiles(directory=_PAGE, html=True, check_dir=False))],
        exception_handlers={HTTPException: lambda it, _: encoded(routing.no_route(it.method))},
        lifespan=api.running,
    )

    def either(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        return (api if scope.get("path", "").startswith("/api/") else page)(scope, receive, send)

    app: ASGIApp = either
    if policy.origins:
        app = CORSMiddleware(
            app,
            allow_origins=policy.origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "Cardgolf-Cookie", "Idempotency-Key", "Last-Event-ID"],
            expose_headers=["Retry-After"],
            allow_credentials=True,
        )
    return Guard(app, policy)
