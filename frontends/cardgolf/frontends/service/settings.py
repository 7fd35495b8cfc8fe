"""A player's preferences, kept as events in a stream of the store."""

import json
from typing import Any

from attrs import Factory, define

from cardgolf.engine import Plugins, Refusal
from cardgolf.engine.games import checked_name
from cardgolf.eventstore import Conflict, Store, StoreError
from cardgolf.frontends.languages import LANGUAGES

LOCAL = "settings:local"
PACES = {"slow": 1.6, "normal": 0.9, "fast": 0.35, "instant": 0.0}
"""Seconds that a screen rests on each of a bot's moves."""


@define
class Settings:
    game: str = "golf4"
    name: str = "Player"
    bot: str = "medium"
    pace: str = "normal"
    language: str = "en"
    """Of both terminals. The page keeps its own."""
    rules: dict[str, dict[str, Any]] = Factory(dict)
    """House rules: by variant, the options that differ from its own."""


def load(store: Store, stream: str = LOCAL) -> Settings:
    return _fold(store, stream)[0]


def change(store: Store, plugins: Plugins, key: str, value: str, stream: str = LOCAL) -> Settings:
    """Set `game`, `name`, `bot`, `pace`, `language`, or a house rule such as `golf6.court`.

    The value `default` takes a house rule back.
    """
    key = {"variant": "game"}.get(key.strip().lower(), key.strip().lower())
    while True:
        settings, version = _fold(store, stream)
        checked = _checked(settings, plugins, key, value)
        try:
            store.append(stream, version, [("set", {"key": key, "value": checked})])
        except Conflict:
            continue
        _apply(settings, key, checked)
        return settings


def _checked(settings: Settings, plugins: Plugins, key: str, value: str) -> Any:
    variant, dot, option = key.partition(".")
    word = value.strip().lower()
    if key == "game":
        return plugins.variant(value).name
    if key == "name":
        if word.startswith("bot:"):
            raise Refusal("bad_request", "A name that starts with bot: would seat a bot.")
        return checked_name(value)
    if key in ("bot", "pace", "language"):
        choices = plugins.bots() if key == "bot" else PACES if key == "pace" else LANGUAGES
        if (word := word.removeprefix("bot:")) not in choices:
            code: Any = "unknown_bot" if key == "bot" else "bad_request"
            raise Refusal(code, f"There is no {key} {value!r}. Choose from: {', '.join(choices)}.")
        return word
    if dot and word == "default" and option in settings.rules.get(variant, {}):
        return None
    if dot:
        house = settings.rules.get(variant, {})
        if word == "default":
            known = {info.name for info in plugins.variant(variant).option_infos()}
            if option in known | {"preset"}:
                return None
        options = plugins.rules(variant, None, house | {option: value}).options
        return getattr(options, option, word)
    raise Refusal(
        "bad_request",
        f"There is no setting {key!r}. The settings are game, name, bot, pace, language, and house"
        " rules as VARIANT.OPTION.",
    )


def _fold(store: Store, stream: str) -> tuple[Settings, int]:
    settings, version = Settings(), 0
    for event in store.read(stream):
        version = event.version
        try:
            _apply(settings, **json.loads(event.data))
        except (AttributeError, TypeError, ValueError) as error:
            raise StoreError(f"The settings in the store {store.name} are damaged.") from error
    return settings, version


def _apply(settings: Settings, key: str, value: Any) -> None:
    variant, dot, option = key.partition(".")
    if not dot:
        setattr(settings, key, value)
    elif value is None:
        settings.rules.get(variant, {}).pop(option, None)
    else:
        settings.rules.setdefault(variant, {})[option] = value
