"""The replies that the pipe and HTTP share."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from cardgolf.engine import Language, Refusal, say
from cardgolf.engine.games import Entry, Summary, View, to_json
from cardgolf.eventstore import InDoubt, StoreError
from cardgolf.eventstore.canonical import dumps
from cardgolf.frontends.installed import VariantInfo

STATUS: Mapping[str, int] = {
    **dict.fromkeys(("bad_request", "unknown_variant", "unknown_bot"), 400),
    "forbidden": 403,
    "unknown_game": 404,
    **dict.fromkeys(("game_over", "stale_version", "not_your_turn", "illegal_move"), 409),
    "too_large": 413,
    "too_many": 429,
    "plugin_error": 500,
    **dict.fromkeys(("store_error", "busy"), 503),
}


@frozen
class Error:
    code: str
    message: str


@frozen
class Refused:
    error: Error


@frozen(kw_only=True)
class AfterBots:
    warning: str | None = None
    """Why a bot did not answer. What the caller did is stored all the same."""


@frozen
class Created(AfterBots):
    game: str
    version: int
    commitment: str


@frozen
class Joined(AfterBots):
    seat: int


@frozen
class Viewed(AfterBots):
    view: View


@frozen
class Logged:
    events: list[Entry]


@frozen
class Following:
    position: int
    """The changes that follow come after it."""


@frozen
class Advised:
    move: str
    reason: str
    values: dict[str, float]
    rest: list[str]
    """Where several cards are one choice, the moves that pick the others."""


@frozen
class Valued:
    value: float


@frozen
class VariantList:
    protocol: int
    variants: list[VariantInfo]
    problems: list[str] | None = None


@frozen
class GameList:
    games: list[Summary]


Reply = (
    Refused
    | Created
    | Joined
    | Viewed
    | Logged
    | Following
    | Advised
    | Valued
    | VariantList
    | GameList
)


@frozen
class Document:
    """A reply as it is sent."""

    content: bytes
    media_type: str
    filename: str | None = None


def explained(error: Refusal | StoreError, trusted: bool, language: Language) -> Error:
    """Only a caller who may know everything gets a plugin's own words or the store's place."""
    if isinstance(error, Refusal):
        return Error(error.code, str(error) if trusted else error.translated(language))
    if trusted:
        return Error("store_error", str(error))
    doubt = say(
        "The store failed while saving. Look whether the change is there before you repeat it."
    )
    failure = doubt if isinstance(error, InDoubt) else say("The store cannot be used just now.")
    return Error("store_error", language(failure))


def fields_of(reply: object) -> dict[str, Any]:
    return {"ok": not isinstance(reply, Refused), **to_json(reply)}


def as_document(reply: object) -> Document:
    return Document(dumps(fields_of(reply)), "application/json")
