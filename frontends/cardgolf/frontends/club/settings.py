"""A player's preferences, kept as events in a stream of the store."""

from typing import Any, ClassVar

from attrs import Factory, define, frozen

from cardgolf.engine import Plugins, Refusal, say
from cardgolf.engine.games import checked_name
from cardgolf.engine.players import Player
from cardgolf.eventstore import Append, Store
from cardgolf.frontends.club.aggregate import Aggregate
from cardgolf.frontends.languages import LANGUAGES

LOCAL = "local"
"""Whose settings the terminals use. A visitor's are kept under their id."""
DEFAULT_BOT = "medium"
"""The rival that a player starts with, and the bot that stands in for one who is away."""
STAND_IN = str(Player.of_bot(DEFAULT_BOT).name)
"""That bot, as a seat's name."""
MAIN_GAMES = "golf4", "golf6", "scat"
"""They come first in a list of games."""
PACES = {"slow": 1.6, "normal": 0.9, "fast": 0.35, "instant": 0.0}
"""Seconds that a screen rests on each of a bot's moves."""


@define
class Settings:
    game: str = MAIN_GAMES[0]
    name: str = "Player"
    bot: str = DEFAULT_BOT
    pace: str = "normal"
    language: str = "en"
    """Of both terminals. The page keeps its own."""
    rules: dict[str, dict[str, str | float | bool | None]] = Factory(dict)
    """House rules: by variant, the options that differ from its own."""


@frozen
class Set:
    key: str
    value: str | float | bool | None


@define
class _Stored(Aggregate[Set]):
    KIND: ClassVar = "settings"
    EVENTS: ClassVar = (Set,)
    settings: Settings = Factory(Settings)
    latest: dict[str, Set] = Factory(dict)

    def apply(self, event: Set) -> None:
        self.latest[event.key] = event
        variant, dot, option = event.key.partition(".")
        if not dot:
            setattr(self.settings, event.key, event.value)
        elif event.value is None:
            self.settings.rules.get(variant, {}).pop(option, None)
        else:
            self.settings.rules.setdefault(variant, {})[option] = event.value


def load(store: Store, owner: str = LOCAL) -> Settings:
    return _Stored(store, owner).read().settings


def chosen_name(store: Store, owner: str) -> str | None:
    stored = _Stored(store, owner).read()
    return stored.settings.name if "name" in stored.latest else None


def adopting(store: Store, owner: str, other: str) -> Append:
    """Give `owner` the other's settings, where they have set nothing themselves.

    One variant's house rules come all together or not at all, since they may depend on each other.
    """
    own, theirs = _Stored(store, owner).read(), _Stored(store, other).read()
    taken = {key.partition(".")[0] for key in own.latest}
    return own.adding(*(it for k, it in theirs.latest.items() if k.partition(".")[0] not in taken))


def change(store: Store, plugins: Plugins, key: str, value: str, owner: str = LOCAL) -> Settings:
    """Set `game`, `name`, `bot`, `pace`, `language`, or a house rule such as `golf6.court`.

    The value `default` takes a house rule back.
    """
    key = key.strip().lower()
    stored = _Stored(store, owner)
    stored.write(lambda: [Set(key, _checked(stored.settings, plugins, key, value))])
    return stored.settings


def _checked(settings: Settings, plugins: Plugins, key: str, value: str) -> Any:
    variant, dot, option = key.partition(".")
    word = value.strip().lower()
    if key == "game":
        return plugins.variant(value).name
    if key == "name":
        if Player.typed(value).bot is not None:
            raise Refusal("bad_request", say("A name that starts with bot: would seat a bot."))
        return checked_name(value)
    if key in ("bot", "pace", "language"):
        choices = plugins.bots() if key == "bot" else PACES if key == "pace" else LANGUAGES
        if (word := Player.typed(word).bot or word) not in choices:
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
