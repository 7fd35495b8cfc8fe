"""What a caller is told."""

import json
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from cardgolf.engine import Refusal
from cardgolf.engine.games import Entry, Summary, View, to_json
from cardgolf.eventstore import InDoubt, StoreError
from cardgolf.frontends.installed import VariantInfo

STATUS: Mapping[str, int] = {
    **dict.fromkeys(("bad_request", "unknown_variant", "unknown_bot"), 400),
    "forbidden": 403,
    "unknown_game": 404,
    **dict.fromkeys(("game_over", "stale_version", "not_your_turn", "illegal_move"), 409),
    "too_large": 413,
    "too_many": 429,
    "plugin_error": 500,
    "store_error": 503,
}


@frozen
class Error:
    code: str
    message: str


@frozen
class Reply:
    """A field that does not apply is left out of the JSON."""

    ok: bool
    error: Error | None = None
    warning: str | None = None
    game: str | None = None
    version: int | None = None
    commitment: str | None = None
    seat: int | None = None
    view: View | None = None
    events: list[Entry] | None = None
    move: str | None = None
    reason: str | None = None
    values: dict[str, float] | None = None
    value: float | None = None
    protocol: int | None = None
    variants: list[VariantInfo] | None = None
    problems: list[str] | None = None
    games: list[Summary] | None = None


def explained(error: Refusal | StoreError, trusted: bool) -> Error:
    """Only a caller who may know everything gets a plugin's own words or the store's place."""
    if isinstance(error, InDoubt) and not trusted:
        doubt = (
            "The store failed while saving. Look whether the change is there before you repeat it."
        )
        return Error("store_error", doubt)
    if isinstance(error, StoreError):
        return Error("store_error", str(error) if trusted else "The store cannot be used just now.")
    return Error(error.code, str(error) if trusted else error.message)


def dumps(value: object, **more: Any) -> str:
    """One line of JSON, in ASCII, so that no reader's encoding or terminal can misread it."""
    return json.dumps(more | to_json(value), separators=(",", ":"))
