"""JSON Schemas for all that crosses the wire, made from the classes that read and write it."""

import ast
import inspect
from collections.abc import Iterable, Mapping
from itertools import pairwise
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from cardgolf.engine.games import EVENTS, Change, View
from cardgolf.frontends.club.routes.playing import LeanView, Stream
from cardgolf.frontends.club.routing import ROUTES
from cardgolf.frontends.protocol.jobs import Pending
from cardgolf.frontends.protocol.replies import STATUS, Document, Refused, Reply
from cardgolf.frontends.protocol.requests import REQUESTS

Schema = dict[str, Any]

_SIMPLE = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_ID = {"id": {"description": "Any value. It comes back in the reply."}}


def schemas() -> dict[str, Schema]:
    """By name: `request`, `reply`, `view`, `event` and `http`. Each stands alone."""
    makers = _request, _reply, _view, _event, _http
    return {make.__name__.lstrip("_"): make() for make in makers}


def _request() -> Schema:
    maker, choices = _Maker(incoming=True), []
    for op, cls in REQUESTS.items():
        fields = maker.fields(cls)
        properties = {"op": {"const": op}, **_ID, **fields["properties"]}
        closed = _object(properties, ["op", *fields["required"]]) | {"additionalProperties": False}
        choices.append({"title": op, **closed})
    return maker.document("A request on the pipe", {"oneOf": choices})


def _reply() -> Schema:
    maker = _Maker()
    reply = _object({"ok": maker.of(bool), **_ID}, ["ok"])
    for cls in get_args(Reply):
        reply["properties"] |= maker.fields(cls)["properties"]
    change = _object({"change": maker.of(Change)}, ["change"])
    watched = _object({"watch": maker.of(str), "view": maker.of(View)}, ["watch", "view"])
    return maker.document(
        "A reply, a watched game's view, or a change to a followed store",
        {"oneOf": [reply, watched, change]},
    )


def _view() -> Schema:
    maker = _Maker()
    return maker.document("A game as one seat may see it", maker.fields(View))


def _event() -> Schema:
    maker, choices = _Maker(), []
    for name, cls in EVENTS.items():
        line = {
            "stream": maker.of(str),
            "version": maker.of(int),
            "type": {"const": name},
            "data": maker.of(cls),
            "hash": maker.of(str),
        }
        choices.append({"title": name, **_object(line, line)})
    return maker.document("A stored event of a game: one line of a record", {"oneOf": choices})


def _http() -> Schema:
    maker, routes = _Maker(), {}
    for name, route in ROUTES.items():
        parts = {}
        if route.request:
            part = "body" if name.startswith("POST") else "query"
            parts[part] = _Maker(incoming=True).fields(route.request)
        returned = get_type_hints(route.answer)["return"]
        reply = next(k for k in get_args(returned) or [returned] if get_origin(k) is not Pending)
        if reply is Stream:
            parts["event"] = maker.of(View | LeanView)
        elif reply is not Document:
            parts["reply"] = maker.of(reply | Refused)
        routes[name] = _object(parts, [])
    title = "By HTTP route: its query or body, and its reply (beside `ok`) or its stream's event"
    return maker.document(title, _object(routes, []))


def _object(properties: Mapping[str, Schema], required: Iterable[str]) -> Schema:
    return {"type": "object", "properties": dict(properties), "required": list(required)}


@attrs.define
class _Maker:
    incoming: bool = False
    """What comes in may spell out a null. What goes out leaves out one that is the default."""
    definitions: dict[str, Schema] = attrs.Factory(dict)

    def document(self, title: str, body: Schema) -> Schema:
        if error := self.definitions.get("Error"):
            error["properties"]["code"] = {"enum": list(STATUS)}
        head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title}
        return head | body | ({"$defs": self.definitions} if self.definitions else {})

    def of(self, kind: Any) -> Schema:
        origin, inner = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return self._any_of(inner)
        if origin is Literal:
            return {"enum": list(inner)} if len(inner) > 1 else {"const": inner[0]}
        if origin is list or (origin is tuple and inner[1:] == (...,)):
            return {"type": "array", "items": self.of(inner[0])}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.of(inner[1])}
        if attrs.has(kind):
            if kind.__name__ not in self.definitions:
                self.definitions[kind.__name__] = self.fields(kind)
            return {"$ref": f"#/$defs/{kind.__name__}"}
        return {} if kind is Any else {"type": _SIMPLE[kind]}

    def fields(self, cls: type[Any]) -> Schema:
        notes, properties, required = _field_notes(cls), {}, []
        for field in attrs.fields(attrs.resolve_types(cls)):
            if field.type in (None, NoneType):
                continue
            if field.default is None and not self.incoming:
                schema = self._any_of(kind for kind in get_args(field.type) if kind is not NoneType)
            else:
                schema = self.of(field.type)
            if field.default is attrs.NOTHING or not (self.incoming or field.default is None):
                required.append(field.name)
            properties[field.name] = _described(schema, notes.get(field.name))
        return _described(_object(properties, required), cls.__doc__)

    def _any_of(self, kinds: Iterable[Any]) -> Schema:
        choices = [self.of(kind) for kind in kinds]
        if len(choices) == 1:
            return choices[0]
        if all(choice.keys() == {"type"} for choice in choices):
            return {"type": [choice["type"] for choice in choices]}
        return {"anyOf": choices}


def _described(schema: Schema, note: str | None) -> Schema:
    return (
        {"description": " ".join(note.split()).replace("None", "null"), **schema}
        if note
        else schema
    )


def _field_notes(cls: type[Any]) -> dict[str, str]:
    """The docstring under each field, which Python itself does not keep."""
    notes = {}
    source = "".join(map(inspect.getsource, filter(attrs.has, reversed(cls.__mro__))))
    for field, under in pairwise(line for it in ast.parse(source).body for line in it.body):  # type: ignore[attr-defined]
        match field, under:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(note))):
                notes[name] = note
    return notes
