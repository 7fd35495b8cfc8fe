"""JSON Schemas for all that crosses the wire, made from the classes that read and write it."""

import ast
import inspect
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import attrs

from cardgolf.engine.games import EVENTS, Change, View
from cardgolf.frontends.protocol.replies import STATUS, Reply
from cardgolf.frontends.protocol.requests import REQUESTS

Schema = dict[str, Any]

_SIMPLE = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_ID = {"id": {"description": "Any value. It comes back in the reply."}}


def request_schema() -> Schema:
    maker, choices = SchemaMaker(incoming=True), []
    for op, cls in REQUESTS.items():
        fields = maker.fields(cls)
        properties = {"op": {"const": op}, **_ID, **fields["properties"]}
        closed = object_of(properties, ["op", *fields["required"]]) | {
            "additionalProperties": False
        }
        choices.append({"title": op, **closed})
    return maker.document("A request on the pipe", {"oneOf": choices})


def reply_schema() -> Schema:
    maker = SchemaMaker()
    reply = object_of({"ok": maker.of(bool), **_ID}, ["ok"])
    for cls in get_args(Reply):
        reply["properties"] |= maker.fields(cls)["properties"]
    change = object_of({"change": maker.of(Change)}, ["change"])
    watched = object_of({"watch": maker.of(str), "view": maker.of(View)}, ["watch", "view"])
    return maker.document(
        "A reply, a watched game's view, or a change to a followed store",
        {"oneOf": [reply, watched, change]},
    )


def view_schema() -> Schema:
    maker = SchemaMaker()
    return maker.document("A game as one seat may see it", maker.fields(View))


def event_schema() -> Schema:
    maker, choices = SchemaMaker(), []
    for name, cls in EVENTS.items():
        line = {
            "stream": maker.of(str),
            "version": maker.of(int),
            "type": {"const": name},
            "data": maker.of(cls),
            "hash": maker.of(str),
        }
        choices.append({"title": name, **object_of(line, line)})
    return maker.document("A stored event of a game: one line of a record", {"oneOf": choices})


def object_of(properties: Mapping[str, Schema], required: Iterable[str]) -> Schema:
    return {"type": "object", "properties": dict(properties), "required": list(required)}


@attrs.define
class SchemaMaker:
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
        if origin in (list, Sequence) or (origin is tuple and inner[1:] == (...,)):
            return {"type": "array", "items": self.of(inner[0])}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.of(inner[1])}
        if attrs.has(kind) or is_typeddict(kind):
            if kind.__name__ not in self.definitions:
                self.definitions[kind.__name__] = self.fields(kind)
            return {"$ref": f"#/$defs/{kind.__name__}"}
        return {} if kind is Any else {"type": _SIMPLE[kind]}

    def fields(self, cls: type[Any]) -> Schema:
        notes, properties, required = _field_notes(cls), {}, []
        if is_typeddict(cls):
            for name, kind in get_type_hints(cls).items():
                properties[name] = _described(self.of(kind), notes.get(name))
            required = [name for name in properties if name in cls.__required_keys__]
        for field in attrs.fields(attrs.resolve_types(cls)) if attrs.has(cls) else ():
            if field.type in (None, NoneType):
                continue
            if field.default is None and not self.incoming:
                schema = self._any_of(kind for kind in get_args(field.type) if kind is not NoneType)
            else:
                schema = self.of(field.type)
            if field.default is attrs.NOTHING or not (self.incoming or field.default is None):
                required.append(field.name)
            properties[field.name] = _described(schema, notes.get(field.name))
        return _described(object_of(properties, required), cls.__doc__)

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
    source = "".join(map(inspect.getsource, [*filter(attrs.has, cls.__mro__[:0:-1]), cls]))
    for field, under in pairwise(line for it in ast.parse(source).body for line in it.body):  # type: ignore[attr-defined]
        match field, under:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(note))):
                notes[name] = note
    return notes
