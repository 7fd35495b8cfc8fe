"""On every request: check Host and Origin, name the visitor, and set the safety headers."""

import logging
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import parse_qsl, urlsplit

from starlette.requests import HTTPConnection, cookie_parser
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardgolf.engine import Refusal, say
from cardgolf.frontends.club import routing
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.club.routes import find_route
from cardgolf.frontends.protocol.replies import Document
from cardgolf.frontends.web.server.policy import Policy

_COOKIE = "cardgolf"
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_READ = {
    name.encode(): name
    for name in ("host", "origin", "cookie", "cardgolf-cookie", *routing.HEADERS)
}
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none';"
        b" form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


def query_of(scope: Scope) -> Mapping[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))


def encoded(response: routing.Response) -> Response:
    if not isinstance(document := response.content, Document):
        return Response(status_code=response.status)
    name = document.filename
    saved = {"Content-Disposition": f'attachment; filename="{name}"'} if name else None
    return Response(document.content, response.status, saved, document.media_type)


def _log_refusal(request: HTTPConnection, status: int) -> None:
    """It names the route and not the path, in which a caller may have put anything."""
    method, path = request.scope["method"], request.scope["path"]
    route, id = find_route(method, path.removeprefix("/api"))
    where = path.replace(f"/games/{id}", "/games/ID", bool(id)) if route else "(no route)"
    address = request.client.host if request.client else "-"
    logging.getLogger(__name__).info("%s %s %s %d", address, method, where, status)


class Guard:
    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app, self._policy = app, policy
        self._names = {"localhost", urlsplit(policy.address or "").hostname, *policy.names} - {None}
        self._is_secure = (policy.address or "").startswith("https:")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        app, path, sent = self._app, scope["path"], scope["headers"]
        scope["header"] = header = {
            _READ[name]: value.decode("latin-1")
            for name, value in reversed(sent)  # of two with one name, the first counts
            if name in _READ
        }
        api = path.startswith("/api/")
        headers = [*_HEADERS, (b"cache-control", b"no-store" if api else b"no-cache")]
        try:
            self._check(header.get("host", "").lower(), header.get("origin"))
        except Refusal as refusal:
            app = encoded(routing.refused(refusal, routing.reader(query_of(scope))))
        else:
            cookies = cookie_parser(header.get("cookie", ""))
            known = _SECRET.fullmatch(header.get("cardgolf-cookie") or cookies.get(_COOKIE, ""))
            scope["cookie"] = Cookie(known[0] if known else secrets.token_urlsafe(32), not known)

        async def sign(message: Message) -> None:
            if message["type"] == "http.response.start":
                if message["status"] >= 400:
                    _log_refusal(HTTPConnection(scope), message["status"])
                cookie = scope.get("cookie")
                if cookie and (path == "/" or (api and cookie.is_new)):  # each visit renews it
                    headers.append((b"set-cookie", self._set_cookie(cookie, header).encode()))
                own = [header for header in message["headers"] if header[0] != b"cache-control"]
                message["headers"] = own + headers
            await send(message)

        await app(scope, receive, sign)
        sent.clear()  # or an idle connection would keep them, for the garbage collector to walk

    def _set_cookie(self, cookie: Cookie, header: Mapping[str, str]) -> str:
        """Another site's page gets back only one marked `Secure`, which needs HTTPS or loopback."""
        origin, name = header.get("origin", "").lower(), urlsplit(f"//{header['host']}").hostname
        is_elsewhere = origin in self._policy.origins and urlsplit(origin).hostname != name
        reach = "SameSite=Lax" + "; Secure" * self._is_secure
        if is_elsewhere and (self._is_secure or name in ("localhost", "127.0.0.1", "::1")):
            reach = "SameSite=None; Secure; Partitioned"
        return f"{_COOKIE}={cookie.secret}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; {reach}"

    def _check(self, host: str, origin: str | None) -> None:
        if not self._answers_to(host):
            raise Refusal(
                "forbidden",
                say(
                    "This server does not answer to that Host. Its operator can name it with"
                    " --public-url."
                ),
            )
        own = f"http://{host}", f"https://{host}", self._policy.address
        if origin is not None and origin.lower() not in (*own, *self._policy.origins):
            raise Refusal(
                "forbidden",
                say(
                    "Pages from that Origin may not call this server. Its operator can let them"
                    " with --allow-origin."
                ),
            )

    def _answers_to(self, host: str) -> bool:
        """A stranger's page can point its own name at this server, but it cannot be a number."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname
            return name in self._names or ip_address(name or "").is_loopback or self._policy.exposed
        return False
