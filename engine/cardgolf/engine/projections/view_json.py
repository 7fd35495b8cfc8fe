"""Views as JSON values that are made once, for all who are sent them."""

from collections.abc import Callable
from typing import Any

from cardgolf.engine.events import attrs_writer, json_converter
from cardgolf.engine.projections.views import KeepsJson

_CONVERTER = json_converter()


def shared_json(value: object) -> Any:
    """As `to_json`, but views and their parts are shared, so nothing may change it."""
    return _CONVERTER.unstructure(value)


def _writing_once(cls: type) -> Callable[[KeepsJson], Any]:
    write = attrs_writer(cls, _CONVERTER)

    def kept(value: KeepsJson) -> Any:
        if (json := getattr(value, "kept_json", None)) is None:
            object.__setattr__(value, "kept_json", json := write(value))
        return json

    return kept


_CONVERTER.register_unstructure_hook_factory(
    lambda kind: KeepsJson in getattr(kind, "__bases__", ()), _writing_once
)
