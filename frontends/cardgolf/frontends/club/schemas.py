"""The JSON Schema of the routes, beside those of the protocol."""

from typing import get_args, get_type_hints

from cardgolf.engine.games import View
from cardgolf.frontends.club.openapi import given, openapi
from cardgolf.frontends.club.routes import ROUTES
from cardgolf.frontends.club.stream import LeanView, News, Stream
from cardgolf.frontends.protocol import schemas as protocol
from cardgolf.frontends.protocol.replies import Document, Refused
from cardgolf.frontends.protocol.schemas import Schema, SchemaMaker, object_of


def schemas() -> dict[str, Schema]:
    """By name. Each stands alone."""
    return {
        "request": protocol.request_schema(),
        "reply": protocol.reply_schema(),
        "view": protocol.view_schema(),
        "event": protocol.event_schema(),
        "http": _http_schema(),
        "openapi": openapi(ROUTES),
    }


def _http_schema() -> Schema:
    maker, routes = SchemaMaker(), {}
    for name, route in ROUTES.items():
        parts = {}
        if route.request:
            parts["body" if name.startswith("POST") else "query"] = given(route)
        reply = get_type_hints(route.answer)["return"]
        if Stream in get_args(reply):
            parts |= {"event": maker.of(View | LeanView), "news": maker.of(News)}
        elif reply is not Document:
            parts["reply"] = maker.of(reply | Refused)
        routes[name] = object_of(parts, [])
    title = "By HTTP route: its query or body, and its reply (beside `ok`) or its stream's events"
    return maker.document(title, object_of(routes, []))
