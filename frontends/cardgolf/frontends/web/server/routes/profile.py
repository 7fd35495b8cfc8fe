"""The visitor's own: settings, coins, games and statistics."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta

from attrs import evolve, frozen

from cardgolf.engine import Refusal
from cardgolf.engine.games import Standing, Summary, summary, to_json
from cardgolf.frontends.service import settings
from cardgolf.frontends.web.server.calls import Call, Json
from cardgolf.frontends.web.server.visitors import PREFERENCES, PRICES

_FORM = 100


@frozen
class Change:
    key: str
    value: str | float | bool


@frozen
class Purchase:
    back: str


def show(call: Call) -> Json:
    visitor, today = call.visitor, _today(call)
    visitor.settle()
    return {
        "visitor": visitor.id,
        **to_json(call.settings),
        **visitor.preferences,
        "coins": visitor.coins,
        "subscriber": visitor.subscriber,
        "reward": visitor.reward(today),
        "next_reward": f"{today + timedelta(days=1)}T00:00:00Z",
        "backs": visitor.backs,
        "prices": PRICES,
        "paces": settings.PACES,
    }


def change(call: Call) -> Json:
    asked, host = call.read(Change), call.host
    if asked.key in PREFERENCES:
        call.visitor.choose(asked.key, asked.value)
    elif "." in asked.key or asked.key in to_json(settings.Settings()):
        settings.change(host.store, host.plugins, asked.key, str(asked.value), call.settings_stream)
    else:
        keys = ", ".join(["name", "game", "bot", "pace", *PREFERENCES, "VARIANT.OPTION"])
        raise Refusal("bad_request", f"`key` must be one of: {keys}.")
    return show(call)


def reward(call: Call) -> Json:
    return {"granted": call.visitor.claim(_today(call))} | show(call)


def buy(call: Call) -> Json:
    back = call.read(Purchase).back
    call.visitor.settle()
    call.visitor.buy(back)
    return show(call)


def games(call: Call) -> Json:
    limit, found = call.number("limit"), list(_played(call))[::-1]
    shown = found[: 100 if limit is None else limit or None]
    listed = [to_json(game) | {"mine": seats} for game, seats in shown]
    return {"games": listed, "more": len(shown) < len(found)}


def stats(call: Call) -> Json:
    standings: dict[str, tuple[Standing, Summary, list[Json]]] = {}
    for game, (seat, *others) in _played(call):
        if others or game.fork or not game.over:
            continue
        fresh = Standing("", game.variant)
        standing, _, form = standings.setdefault(game.variant, (fresh, game, []))
        standing.add(game, seat)
        alone = Standing("", game.variant)
        alone.add(game, seat)
        result = {"won": bool(alone.wins), "average_round": alone.average_round}
        form.append({"game": game.game, "time": game.time, **result})
    rows = [
        to_json(standing) | {"title": game.title, "goal": game.goal, "form": form[-_FORM:]}
        for standing, game, form in standings.values()
    ]
    return {"stats": [{k: v for k, v in row.items() if k != "player"} for row in rows]}


def _played(call: Call) -> Iterator[tuple[Summary, list[int]]]:
    """The visitor's games with their seats, the one played last coming last."""
    seats = call.visitor.seats
    found = filter(None, (summary(call.host.store, game) for game in seats))
    for game in sorted(found, key=lambda game: game.time):
        title = call.host.language(game.variant, call.language)(game.title)
        yield evolve(game, title=title), sorted(seats[game.game])


def _today(call: Call) -> date:
    return datetime.fromtimestamp(call.club.policy.clock(), UTC).date()
