"""Views as JSON text, of which each part is written once, for all who are sent it."""

import json
from collections.abc import Callable, Iterable
from typing import Any, get_args

from cardgolf.engine.events import KeepsJson, attrs_writer, json_converter
from cardgolf.engine.views.view import View

try:
    import orjson
except ImportError:  # as under Pyodide, for which it has no wheel
    _HAS_ORJSON = False
else:
    _HAS_ORJSON = True

_CONVERTER = json_converter()


def json_fields(value: object) -> dict[str, Any]:
    """An attrs value's fields, which a caller may add to or drop. Only `json_text` reads them."""
    return dict(_CONVERTER.unstructure(value))


def json_text(fields: dict[str, Any]) -> bytes:
    return orjson.dumps(fields) if _HAS_ORJSON else json.dumps(fields).encode()


def _writing_once(cls: type) -> Callable[[KeepsJson], Any]:
    write = attrs_writer(cls, _CONVERTER)
    # Text takes less memory than dicts and lists, and the garbage collector skips it.
    as_text = _HAS_ORJSON and cls is not View

    def kept(value: KeepsJson) -> Any:
        if (written := getattr(value, "kept_json", None)) is None:
            written = write(value)
            if as_text:  # orjson's own bytes hold on to a much larger buffer
                written = orjson.Fragment(orjson.dumps(written).decode())
            object.__setattr__(value, "kept_json", written)
        return written

    return kept


def _writing_each_once(kind: Any) -> Callable[[Iterable[KeepsJson]], list[Any]]:
    """Most of a view's parts are written already, and then need no call."""
    write = _writing_once(get_args(kind)[0])
    return lambda values: [getattr(each, "kept_json", None) or write(each) for each in values]


def _keeps_json(kind: Any) -> bool:
    return KeepsJson in getattr(kind, "__bases__", ())


def _each_keeps_json(kind: Any) -> bool:
    return get_args(kind)[1:] == (...,) and _keeps_json(get_args(kind)[0])


_CONVERTER.register_unstructure_hook_factory(_keeps_json, _writing_once)
_CONVERTER.register_unstructure_hook_factory(_each_keeps_json, _writing_each_once)
