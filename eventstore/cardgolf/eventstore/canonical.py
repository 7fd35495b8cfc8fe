"""JSON that means the same to every reader: RFC 8785 going out, strict parsing coming in."""

import json
import math
import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

MAX_DEPTH = 32

loads: Callable[[str], Any]
"""For stored text, which was checked on its way in. orjson takes a third of the time of `json`."""
try:
    import orjson
except ImportError:  # as under Pyodide, for which it has no wheel
    loads, _HAS_ORJSON = json.loads, False
else:
    loads, _HAS_ORJSON = orjson.loads, True
    _STRICT = (
        orjson.OPT_SORT_KEYS
        | orjson.OPT_STRICT_INTEGER
        | orjson.OPT_PASSTHROUGH_DATACLASS
        | orjson.OPT_PASSTHROUGH_DATETIME
    )

# orjson is many times as fast as rfc8785, and agrees with it except on floats, on NaN (which it
# writes as null), and on the order of keys beyond U+D7FF. Any hint of those takes the slow path.
_FRACTION = re.compile(r"[0-9]\.")
_EXPONENT = re.compile(r"e[-+0-9](?<=[0-9]e.)[0-9]*(?:[,\]}]|$)")  # a letter is quicker to find
_DOUBTFUL_LETTER = re.compile("[\ud800-\U0010ffff]")
_NUL = re.compile(r"(?<!\\)(?:\\\\)*+\\u0000")
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)


class BadJson(ValueError):
    """The text is not JSON, or the value would not survive other people's JSON libraries."""


class TooDeep(BadJson):
    """The nesting is past the limit."""


def canonical(value: object) -> str:
    """The one text of `value` that is stored and hashed."""
    try:
        text = orjson.dumps(value, option=_STRICT).decode() if _HAS_ORJSON else ""
    except TypeError:
        text = ""  # rfc8785 has the last word, and says why
    if (
        not text
        or ("null" in text and loads(text) != value)
        or ("." in text and _FRACTION.search(text))
        or _EXPONENT.search(text)
        or (not text.isascii() and _DOUBTFUL_LETTER.search(text))
    ):
        import rfc8785

        try:
            text = rfc8785.dumps(value).decode()  # type: ignore[arg-type]
        except (RecursionError, TypeError, ValueError) as error:
            raise BadJson(str(error)) from error
    if "\\" in text and _NUL.search(text):
        raise BadJson("text may not hold a NUL character")
    return text


def dumps(value: object) -> bytes:
    """JSON to send, which need not be canonical."""
    return orjson.dumps(value) if _HAS_ORJSON else json.dumps(value).encode()


def parse(text: str) -> Any:
    """Read JSON from outside. Refuses NaN, NUL, lone surrogates, repeated keys and deep nesting."""
    if text.count("{") + text.count("[") > MAX_DEPTH:
        brackets = _ALL_BUT_BRACKETS.sub("", text)
        if any(depth > MAX_DEPTH for depth in accumulate(1 if b in "[{" else -1 for b in brackets)):
            raise TooDeep(f"JSON may be nested {MAX_DEPTH} deep at most")
    try:
        value = _decode(text)
        if "\\u" in text or not text.isascii():
            json.dumps(value, ensure_ascii=False).encode()
    except UnicodeError as error:
        raise BadJson("text may not hold half a surrogate pair") from error
    except json.JSONDecodeError as error:
        raise BadJson(f"not JSON ({error.msg}, column {error.colno})") from error
    except ValueError as error:
        raise BadJson(str(error).partition(";")[0]) from error
    if "\\u0000" in text and _NUL.search(text):
        raise BadJson("text may not hold a NUL character")
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {key[:40]!r} stands twice")
            seen.add(key)
    return fields


def _number(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text[:40]} is not a number that JSON can hold")
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_decode = json.JSONDecoder(
    object_pairs_hook=_object, parse_float=_number, parse_constant=_number
).decode
