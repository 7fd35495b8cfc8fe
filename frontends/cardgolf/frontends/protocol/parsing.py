"""From JSON to attrs values, with nothing coerced and a refusal that names the field."""

import re
from collections.abc import Mapping
from contextlib import suppress
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.errors import ClassValidationError

from cardgolf.engine import Refusal
from cardgolf.eventstore import BadJson, TooDeep, parse
from cardgolf.frontends.protocol import MAX_REQUEST

T = TypeVar("T")

_NAMES = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "a boolean",
    NoneType: "null",
}


def read_object(body: bytes, largest: int = MAX_REQUEST) -> dict[str, Any]:
    """The JSON object in a line or a request's body."""
    if len(body) > largest:
        raise Refusal("too_large", f"A request may be {largest // 1024:,} KiB at most.")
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


def structure(fields: Mapping[str, Any], cls: type[T]) -> T:
    known = attrs.fields_dict(cls)  # type: ignore[arg-type]
    for name in sorted(fields.keys() - known.keys()):
        takes = ", ".join(known) or "none"
        raise Refusal("bad_request", f"There is no field {name[:40]!r}. The fields are: {takes}.")
    try:
        return _STRICT.structure(fields, cls)
    except ClassValidationError as error:
        (_, field), *_ = error.group_exceptions()[0]
        fault = "must be" if field.name in fields else "is missing: it is"
        raise Refusal("bad_request", f"`{field.name}` {fault} {_called(field.type)}.") from error


def _called(kind: Any) -> str:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return " or ".join(map(_called, inner))
    if origin in (list, dict):
        return f"{'a list' if origin is list else 'an object'} (each item {_called(inner[-1])})"
    return _NAMES[kind]


def _exactly(value: Any, kind: Any) -> Any:
    """Left to itself, cattrs would take "7" for a number, and text for a list of letters."""
    exact_integer = type(value) is int and abs(value) < 2**53
    for choice in get_args(kind) if get_origin(kind) is UnionType else [kind]:
        if (exact_integer and choice in (int, float)) or type(value) is choice is not int:
            return value
        if type(value) is get_origin(choice):
            with suppress(TypeError):
                for item in value.values() if type(value) is dict else value:
                    _exactly(item, get_args(choice)[-1])
                return value
    raise TypeError(kind)


_STRICT = Converter()
_COMPOUND: tuple[object, ...] = UnionType, list, dict
for _kind in _NAMES:
    _STRICT.register_structure_hook(_kind, _exactly)
_STRICT.register_structure_hook_func(lambda t: get_origin(t) in _COMPOUND, _exactly)


def whole_number(name: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise Refusal("bad_request", f"`{name}` must be a whole number, from 0 to 999999999.")
    return int(text)


def from_query(cls: Any, query: Mapping[str, str]) -> dict[str, object]:
    """The fields of `cls` that a URL's query has, as JSON would have given them."""
    found: dict[str, object] = {}
    for field in (field for field in attrs.fields(cls) if field.name in query):
        name, text = field.name, query[field.name]
        if field.type is bool:
            if text not in ("0", "1"):
                raise Refusal("bad_request", f"`{name}` must be 0 or 1.")
            found[name] = text == "1"
        else:
            is_number = int in (field.type, *get_args(field.type))
            found[name] = whole_number(name, text) if is_number else text
    return found
