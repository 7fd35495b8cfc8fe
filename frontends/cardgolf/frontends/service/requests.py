"""What a caller may ask, and reading it strictly."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Any, ClassVar, get_args, get_origin

import attrs
from attrs import frozen

from cardgolf.engine import Refusal
from cardgolf.eventstore import BadJson, TooDeep, parse
from cardgolf.frontends.service import MAX_REQUEST

Options = dict[str, str | float | bool]


@frozen
class New:
    OP: ClassVar = "new"
    variant: str
    seats: list[str | None]
    options: Options | None = None
    seed: str | None = None
    stack: list[str] | str | None = None


@frozen
class Join:
    OP: ClassVar = "join"
    game: str
    name: str
    entropy: str | None = None


@frozen
class Resign:
    OP: ClassVar = "resign"
    game: str
    seat: int


@frozen
class Substitute:
    OP: ClassVar = "substitute"
    game: str
    seat: int
    name: str


@frozen
class Look:
    OP: ClassVar = "view"
    game: str
    seat: int | None
    version: int | None = None


@frozen
class Move:
    OP: ClassVar = "move"
    game: str
    seat: int
    move: str
    version: int | None = None


@frozen
class Log:
    OP: ClassVar = "log"
    game: str
    seat: int | None
    since: int | None = None


@frozen
class Watch:
    OP: ClassVar = "watch"
    game: str
    seat: int | None


@frozen
class Hint:
    OP: ClassVar = "hint"
    game: str
    seat: int
    bot: str
    seed: str | None = None


@frozen
class Score:
    OP: ClassVar = "score"
    variant: str
    cards: list[str]
    options: Options | None = None


@frozen
class Variants:
    OP: ClassVar = "variants"


@frozen
class Games:
    OP: ClassVar = "games"
    limit: int | None = None


Request = (
    New | Join | Resign | Substitute | Look | Move | Log | Watch | Hint | Score | Variants | Games
)
REQUESTS: dict[str, type[Request]] = {request.OP: request for request in get_args(Request)}

_NAMES = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "a boolean",
    NoneType: "null",
}


def read_object(body: bytes) -> dict[str, Any]:
    """The JSON object in a line or a request's body."""
    if len(body) > MAX_REQUEST:
        raise Refusal("too_large", "A request may be 64 KiB at most.")
    try:
        fields = parse(body.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Refusal("bad_request", "The request is not UTF-8.") from error
    except BadJson as error:
        code: Any = "too_large" if isinstance(error, TooDeep) else "bad_request"
        raise Refusal(code, f"The request cannot be read: {error}.") from error
    if not isinstance(fields, dict):
        raise Refusal("bad_request", "A request is one JSON object.")
    return fields


def read_request(op: object, fields: Mapping[str, Any]) -> Request:
    if not isinstance(op, str) or op not in REQUESTS:
        raise Refusal("bad_request", f"`op` must be one of: {', '.join(REQUESTS)}.")
    request: Request = read_fields(REQUESTS[op], fields)
    return request


def read_fields(cls: type[Any], fields: Mapping[str, Any]) -> Any:
    """An attrs value from JSON, with nothing coerced and a refusal that names the field."""
    known = attrs.fields_dict(cls)
    for name in sorted(fields.keys() - known.keys()):
        takes = ", ".join(known) or "none"
        raise Refusal("bad_request", f"There is no field {name[:40]!r}. The fields are: {takes}.")
    for name, field in known.items():
        if name not in fields and field.default is attrs.NOTHING:
            raise Refusal("bad_request", f"`{name}` is missing: it is {_called(field.type)}.")
        if name in fields and not _fits(fields[name], field.type):
            raise Refusal("bad_request", f"`{name}` must be {_called(field.type)}.")
    return cls(**fields)


def _fits(value: object, kind: Any) -> bool:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(_fits(value, choice) for choice in inner)
    if origin is list:
        return isinstance(value, list) and all(_fits(item, inner[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(_fits(item, inner[1]) for item in value.values())
    if type(value) is int and kind in (int, float):
        return abs(value) < 2**53
    return type(value) is kind


def _called(kind: Any) -> str:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return " or ".join(map(_called, inner))
    if origin in (list, dict):
        return f"{'a list' if origin is list else 'an object'} (each item {_called(inner[-1])})"
    return _NAMES[kind]
