"""The visitor's own: settings and coins."""

from datetime import UTC, datetime

from attrs import asdict, define, evolve, fields_dict, frozen

from cardgolf.engine import Refusal
from cardgolf.frontends.club import settings
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.coins import settle
from cardgolf.frontends.club.visitors import PREFERENCES, PRICES

_OFFSETS = range(-12 * 60, 14 * 60 + 1)


@frozen
class Setting:
    key: str
    """`name`, `game`, `bot` or `pace`, as for `cardgolf settings`; `language` (`auto`, `en`, `fr`
    or `uk`); `theme` (`auto`, `light` or `dark`); `sound`, `confirm` or `leaderboard` (a boolean);
    `back` (one that the visitor owns); or a house rule, as `VARIANT.OPTION` or `VARIANT.preset`."""
    value: str | float | bool
    """`default` takes a house rule back. The server does not apply house rules by itself: send the
    profile's `rules[VARIANT]` as a new game's `options`."""


@frozen
class Claim:
    """It gives one coin a day, or two to a subscriber. The day ends at midnight in the visitor's
    time zone. No date pays twice and no day is under 23 hours, so another zone earns no more."""

    offset: int | None = None
    """The visitor's time zone, in minutes east of UTC. By default, that of their last claim."""


@frozen
class Purchase:
    back: str


@define(kw_only=True)
class Profile(settings.Settings):
    visitor: str
    """The id that `cardgolf subscriber` and `cardgolf forget` take."""
    named: bool
    """Whether the visitor has chosen their name."""
    language: str
    """The page's, which may be `auto`."""
    theme: str
    sound: bool
    confirm: bool
    leaderboard: bool
    """False keeps the visitor off it."""
    back: str
    coins: int
    subscriber: bool
    reward: int
    """The coins that a claim would give now."""
    next_reward: str
    """When the next day's claim opens."""
    backs: list[str]
    """The card backs that the visitor owns."""
    prices: dict[str, int]
    """Of each card back, in coins."""
    paces: dict[str, float]
    """The seconds that each pace rests on a bot's move."""
    main_games: list[str]
    """Those to offer first."""
    granted: int | None = None
    """Only in the reply to a claim: the coins that it gave, or 0 if the day's are taken."""


def show(call: Call) -> Profile:
    """The visitor's profile."""
    visitor, now = settle(call.visitor), call.service.clock()
    next_reward = datetime.fromtimestamp(visitor.next_reward(now), UTC)
    return Profile(
        **asdict(call.settings) | visitor.preferences,
        visitor=visitor.id,
        named=settings.chosen_name(call.host.store, visitor.id) is not None,
        coins=visitor.coins,
        subscriber=visitor.subscriber,
        reward=visitor.reward(now),
        next_reward=f"{next_reward:%Y-%m-%dT%H:%M:%SZ}",
        backs=visitor.backs,
        prices=PRICES,
        paces=settings.PACES,
        main_games=[*settings.MAIN_GAMES],
    )


def change(call: Call, asked: Setting) -> Profile:
    """Change one setting."""
    if asked.key in PREFERENCES:
        call.visitor.choose(asked.key, asked.value)
    elif "." in asked.key or asked.key in fields_dict(settings.Settings):
        host = call.host
        settings.change(host.store, host.plugins, asked.key, str(asked.value), call.visitor.id)
    else:
        keys = ", ".join(["name", "game", "bot", "pace", *PREFERENCES, "VARIANT.OPTION"])
        raise Refusal("bad_request", f"`key` must be one of: {keys}.")
    return show(call)


def reward(call: Call, asked: Claim) -> Profile:
    """Claim the day's coin."""
    offset = call.visitor.last_reward.offset if asked.offset is None else asked.offset
    if offset not in _OFFSETS:
        raise Refusal("bad_request", f"`offset` is from {_OFFSETS[0]} to {_OFFSETS[-1]} minutes.")
    granted = call.visitor.claim(call.service.clock(), offset)
    return evolve(show(call), granted=granted)


def buy(call: Call, asked: Purchase) -> Profile:
    """Buy a card back, and choose it. One that you own costs nothing."""
    settle(call.visitor).buy(asked.back)
    return show(call)
