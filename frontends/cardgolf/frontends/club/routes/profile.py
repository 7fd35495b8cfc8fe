"""The visitor's own: settings, coins, games and statistics."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import count, islice

from attrs import Factory, asdict, define, evolve, fields_dict, frozen

from cardgolf.engine import Refusal
from cardgolf.engine.games import Standing, Summary, summary
from cardgolf.frontends.club import settings
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.coins import settle
from cardgolf.frontends.club.seats import Seats
from cardgolf.frontends.club.visitors import PREFERENCES, PRICES

_FORM = 100


@frozen
class Setting:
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
    """The id that `cardgolf subscriber` and `cardgolf forget` take."""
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
    """The coins that a claim would give now."""
    next_reward: str
    """When the next day's claim opens."""
    backs: list[str]
    """The card backs that the visitor owns."""
    prices: dict[str, int]
    """Of each card back, in coins."""
    paces: dict[str, float]
    """The seconds that each pace rests on a bot's move."""
    granted: int | None = None
    """Only in the reply to a claim: the coins that it gave, or 0 if the day's are taken."""


@define(kw_only=True)
class OwnGame(Summary):
    mine: list[int]
    """The visitor's seats."""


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
    """The visitor's profile."""
    visitor, today = settle(call), _today(call)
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


def reward(call: Call) -> Profile:
    """Claim the day's coin."""
    granted = call.visitor.claim(_today(call))
    return evolve(show(call), granted=granted)


def buy(call: Call, asked: Purchase) -> Profile:
    """Buy a card back, and choose it. One that you own costs nothing."""
    settle(call).buy(asked.back)
    return show(call)


def games(call: Call, asked: GamesQuery) -> OwnGames:
    """The visitor's games, the latest first, each an OwnGame. A `limit` of 0 gives them all."""
    found = (game for game, _ in _played(call))
    return OwnGames(list(islice(found, asked.limit or None)), next(found, None) is not None)


def stats(call: Call) -> Statistics:
    """The visitor's results in each variant."""
    standings: dict[str, OwnStanding] = {}
    name, rivals = call.settings.name, dict[str, str]()
    for game, seats in reversed(list(_played(call))):
        seat, *others = game.mine
        if others or game.fork or not game.over:
            continue
        fresh = OwnStanding(name, game.variant, title=game.title, goal=game.goal)
        standing, alone = standings.setdefault(game.variant, fresh), Standing(name, game.variant)
        _name_rivals(game, seats, rivals)
        standing.add(game, seat)
        alone.add(game, seat)
        outcome = Outcome(game.game, game.time, bool(alone.wins), alone.average_round)
        standing.form = [*standing.form, outcome][-_FORM:]
    return Statistics(list(standings.values()))


def _name_rivals(game: OwnGame, seats: Seats, rivals: dict[str, str]) -> None:
    """`rivals` keeps one name for each visitor, so that two who share a name are not one rival."""
    sitters = Counter(key.visitor for key in seats.sitters.values())
    for seat, key in seats.sitters.items():
        if seat in game.mine:
            game.players[seat] = ""
        elif seat not in seats.erased:
            numbered = (key.name if n == 1 else f"{key.name} ({n})" for n in count(1))
            free = next(name for name in numbered if name not in rivals.values())
            shares_a_device = sitters[key.visitor] > 1
            game.players[seat] = rivals.setdefault(key.visitor + key.name * shares_a_device, free)


def _played(call: Call) -> Iterator[tuple[OwnGame, Seats]]:
    """The one played last comes first."""
    store = call.host.store
    found = filter(None, (summary(store, game) for game in call.visitor.games))
    for game in sorted(found, key=lambda game: game.time)[::-1]:
        seats = Seats(store, game.game).read()
        if not seats.closed and (held := seats.held_by(call.visitor)):
            game.title = call.host.language(game.variant, call.language)(game.title)
            game.seats = [seats.shown(seat, name) for seat, name in enumerate(game.seats)]
            game.players = [seats.shown(seat, name) for seat, name in enumerate(game.players)]
            yield OwnGame(**asdict(game, recurse=False), mine=sorted(held)), seats


def _today(call: Call) -> date:
    return datetime.fromtimestamp(call.service.clock(), UTC).date()
