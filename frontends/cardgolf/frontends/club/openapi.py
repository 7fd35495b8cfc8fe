"""The routes as an OpenAPI 3.1 document, made from the declarations that serve them."""

import inspect
import json
import re
from collections.abc import Mapping
from typing import get_args, get_type_hints

from cardgolf.engine.games import View
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.route import Route
from cardgolf.frontends.club.stream import LeanView, News, Stream
from cardgolf.frontends.languages import LANGUAGES
from cardgolf.frontends.protocol.replies import STATUS, Document, Error
from cardgolf.frontends.protocol.schemas import Schema, SchemaMaker, object_of

_NAMES = {
    **{f"{it}View": it for it in ("Zone", "Tap", "Offer", "Player", "Result")},
    **{f"{it}View": it for it in ("Counter", "Award", "Side", "Trick")},
    **{f"{it}Info": it for it in ("Option", "Variant")},
    "Error": "RefusalCause",
}
"""What the manual calls each class that has another name in Python."""
_TEXT = {"type": "string"}


def openapi(routes: Mapping[str, Route]) -> Schema:
    maker, paths = SchemaMaker(), dict[str, Schema]()
    for name, route in routes.items():
        method, path = name.split()
        paths.setdefault(path, {})[method.lower()] = _operation(method, path, route, maker)
    refusal = object_of({"ok": {"const": False}, "error": maker.of(Error)}, ["ok", "error"])
    schemas = maker.document("", {})["$defs"] | {
        "Refusal": refusal,
        "Value": maker.of(str | float | bool | None),
    }
    effects = schemas["Step"]["properties"]["effects"]
    schemas["Effect"], effects["items"] = effects["items"], {"$ref": "#/$defs/Effect"}
    document = {
        "openapi": "3.1.0",
        "info": {"title": "Cardgolf", "version": "1"},
        "servers": [{"url": "/api"}],
        "paths": paths,
        "components": {
            "schemas": {_NAMES.get(name, name): it for name, it in schemas.items()},
            "responses": dict(map(_refusal, sorted({*STATUS.values()}))),
            "securitySchemes": {
                "token": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "One seat in one game.",
                },
                "visitor": {"type": "apiKey", "in": "cookie", "name": "cardgolf"},
            },
        },
    }
    moved = re.sub(
        r'"#/\$defs/(\w+)"',
        lambda found: f'"#/components/schemas/{_NAMES.get(found[1], found[1])}"',
        json.dumps(document),
    )
    return dict(json.loads(moved))


def given(route: Route) -> Schema:
    """The fields that a caller gives. The path and the token settle the others."""
    whole = SchemaMaker(incoming=True).fields(route.request)
    given = {name: it for name, it in whole["properties"].items() if name not in route.settled}
    required = [name for name in whole["required"] if name in given and name not in route.defaulted]
    return whole | object_of(given, required)


def _operation(method: str, path: str, route: Route, maker: SchemaMaker) -> Schema:
    parameters = [_parameter("lang", "query", {"enum": [*LANGUAGES]})]
    if "{id}" in path:
        parameters.append(_parameter("id", "path", _TEXT, required=True))
    if route.again:
        parameters.append(_parameter("Idempotency-Key", "header", _TEXT))
    fields, body = given(route) if route.request else object_of({}, []), {}
    if method == "GET":
        parameters += [
            _parameter(name, "query", _in_a_query(schema), name in fields["required"])
            for name, schema in fields["properties"].items()
        ]
    elif fields["properties"]:
        body = {"requestBody": {"required": bool(fields["required"]), **_content(fields)}}
    refusals = {str(it): {"$ref": f"#/components/responses/Refused{it}"} for it in STATUS.values()}
    optional: list[Schema] = [] if route.needs is permissions.player else [{"visitor": []}, {}]
    return {
        "operationId": "_".join([method.lower(), *re.findall(r"[a-z]+", path)]),
        "summary": inspect.getdoc(route.answer),
        "security": [*[{"token": []}] * ("{id}" in path), *optional],
        "parameters": parameters,
        **body,
        "responses": _replies(route, maker) | refusals,
    }


def _replies(route: Route, maker: SchemaMaker) -> Schema:
    reply = get_type_hints(route.answer)["return"]
    if Stream in get_args(reply):
        about = "Server-sent events. The data of each is a view, or in the event `news` is News."
        return {
            "200": {
                "description": about,
                **_content(maker.of(View | LeanView | News), "text/event-stream"),
            },
            "204": {"description": "The game is over, and nothing follows."},
        }
    if reply is Document:
        return {"200": {"description": "A file.", **_content({}, "*/*")}}
    answer = {"allOf": [object_of({"ok": {"const": True}}, ["ok"]), maker.of(reply)]}
    return {"200": {"description": "The reply.", **_content(answer)}}


def _refusal(status: int) -> tuple[str, Schema]:
    codes = ", ".join(f"`{code}`" for code, its in STATUS.items() if its == status)
    body = _content({"$ref": "#/$defs/Refusal"})
    return f"Refused{status}", {"description": f"Refused: {codes}.", **body}


def _content(schema: Schema, media_type: str = "application/json") -> Schema:
    return {"content": {media_type: {"schema": schema}}}


def _parameter(name: str, place: str, schema: Schema, required: bool = False) -> Schema:
    return {"name": name, "in": place, "required": required, "schema": schema}


def _in_a_query(schema: Schema) -> Schema:
    """There a boolean is 0 or 1, and a null is left out."""
    kinds = schema.get("type", "string")
    kind = next(it for it in ([kinds] if isinstance(kinds, str) else kinds) if it != "null")
    return schema | ({"type": "integer", "enum": [0, 1]} if kind == "boolean" else {"type": kind})
