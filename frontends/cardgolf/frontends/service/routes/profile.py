"""The visitor's own: settings, coins, games and statistics."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import count

from attrs import Factory, asdict, define, evolve, fields_dict, frozen

from cardgolf.engine import Refusal
from cardgolf.engine.games import Standing, Summary, summary
from cardgolf.engine.players import Player
from cardgolf.frontends.service import settings
from cardgolf.frontends.service.calls import Call
from cardgolf.frontends.service.forgetting import ANONYMOUS
from cardgolf.frontends.service.seats import Seats
from cardgolf.frontends.service.visitors import PREFERENCES, PRICES

_FORM = 100


@frozen
class Change:
    key: str
    value: str | float | bool


@frozen
class Purchase:
    back: str


@frozen
class GamesQuery:
    limit: int = 100
    """0 for all."""


@define(kw_only=True)
class Profile(settings.Settings):
    visitor: str
    language: str
    """The page's, which may be `auto`."""
    theme: str
    sound: bool
    confirm: bool
    leaderboard: bool
    back: str
    coins: int
    subscriber: bool
    reward: int
    """What a claim would give now."""
    next_reward: str
    backs: list[str]
    prices: dict[str, int]
    paces: dict[str, float]
    granted: int | None = None
    """What a claim has just given."""


@define(kw_only=True)
class OwnGame(Summary):
    mine: list[int]


@frozen
class OwnGames:
    games: list[OwnGame]
    more: bool


@frozen
class Outcome:
    game: str
    time: str
    won: bool
    average_round: float | None


@define(kw_only=True)
class OwnStanding(Standing):
    title: str
    goal: str
    form: list[Outcome] = Factory(list)


@frozen
class Statistics:
    stats: list[OwnStanding]


def show(call: Call) -> Profile:
    visitor, today = call.settle(), _today(call)
    return Profile(
        **asdict(call.settings) | visitor.preferences,
        visitor=visitor.id,
        coins=visitor.coins,
        subscriber=visitor.subscriber,
        reward=visitor.reward(today),
        next_reward=f"{today + timedelta(days=1)}T00:00:00Z",
        backs=visitor.backs,
        prices=PRICES,
        paces=settings.PACES,
    )


def change(call: Call, asked: Change) -> Profile:
    if asked.key in PREFERENCES:
        call.visitor.choose(asked.key, asked.value)
    elif "." in asked.key or asked.key in fields_dict(settings.Settings):
        host = call.host
        settings.change(host.store, host.plugins, asked.key, str(asked.value), call.visitor.id)
    else:
        keys = ", ".join(["name", "game", "bot", "pace", *PREFERENCES, "VARIANT.OPTION"])
        raise Refusal("bad_request", f"`key` must be one of: {keys}.")
    return show(call)


def reward(call: Call) -> Profile:
    granted = call.visitor.claim(_today(call))
    return evolve(show(call), granted=granted)


def buy(call: Call, asked: Purchase) -> Profile:
    call.settle().buy(asked.back)
    return show(call)


def games(call: Call, asked: GamesQuery) -> OwnGames:
    found = list(_played(call))[::-1]
    shown = found[: asked.limit or None]
    for game in shown:
        for seat in Seats(call.host.store, game.game).read().erased:
            game.seats[seat] = game.seats[seat] if Player(game.seats[seat]).bot else ANONYMOUS
    return OwnGames(shown, len(shown) < len(found))


def stats(call: Call) -> Statistics:
    standings: dict[str, OwnStanding] = {}
    name, rivals = call.settings.name, dict[str, str]()
    for game in _played(call):
        seat, *others = game.mine
        if others or game.fork or not game.over:
            continue
        fresh = OwnStanding(name, game.variant, title=game.title, goal=game.goal)
        standing, alone = standings.setdefault(game.variant, fresh), Standing(name, game.variant)
        game.seats = _sitters(call, game, rivals)
        standing.add(game, seat)
        alone.add(game, seat)
        outcome = Outcome(game.game, game.time, bool(alone.wins), alone.average_round)
        standing.form = [*standing.form, outcome][-_FORM:]
    return Statistics(list(standings.values()))


def _sitters(call: Call, game: Summary, rivals: dict[str, str]) -> list[str | None]:
    """Who sat down in each seat, whoever had it at the end.

    `rivals` keeps one name for each visitor, so that two who share a name are not counted as one.
    """
    names, seats = game.seats[:], Seats(call.host.store, game.game).read()
    for seat, key in seats.sitters.items():
        if key.visitor in call.visitor.ids:
            names[seat] = ""
        elif seat in seats.erased:
            names[seat] = ANONYMOUS
        else:
            numbered = (key.name if n == 1 else f"{key.name} ({n})" for n in count(1))
            free = next(name for name in numbered if name not in rivals.values())
            names[seat] = rivals.setdefault(key.visitor, free)
    return names


def _played(call: Call) -> Iterator[OwnGame]:
    """The one played last comes last."""
    seats = call.visitor.seats
    found = filter(None, (summary(call.host.store, game) for game in seats))
    for game in sorted(found, key=lambda game: game.time):
        game.title = call.host.language(game.variant, call.language)(game.title)
        game.seats = game.seats[:]
        yield OwnGame(**asdict(game, recurse=False), mine=sorted(seats[game.game]))


def _today(call: Call) -> date:
    return datetime.fromtimestamp(call.service.clock(), UTC).date()
