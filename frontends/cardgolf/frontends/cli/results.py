"""`games`, `rounds`, `stats` and `rebuild`: the stored projections."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from operator import attrgetter
from typing import TypeVar

import click
from attrs import astuple, fields_dict

from cardgolf.engine import games as engine
from cardgolf.engine.games import RoundScore, Summary, to_json
from cardgolf.eventstore.integrity import missing_positions
from cardgolf.frontends.cli.parameters import (
    complain,
    json_flag,
    open_host,
    show_json,
    show_json_list,
)
from cardgolf.frontends.cli.progress import progress
from cardgolf.frontends.cli.spreadsheet import check_one_format, csv_flag, show_csv
from cardgolf.frontends.console.text import columns
from cardgolf.frontends.printable import show

variant_flag = click.option("--variant", help="Only this variant.")
player_flag = click.option("--player", help="Only this player or bot.")
over_flag = click.option("--finished/--unfinished", "over", default=None, help="Only such games.")

T = TypeVar("T")

_LISTED = 50
_ALIGNED_AT_ONCE = 2000
_GAME_COLUMNS = (
    *("game", "variant", "started", "last_played", "seats", "rounds", "finished", "fork"),
    *("winners", "players", "totals"),
)
_STANDING_COLUMNS = (
    *("player", "variant", "games", "wins", "rounds", "points", "average_round", "best_round"),
    *("streak", "best_streak"),
)


@click.command()
@variant_flag
@player_flag
@over_flag
@click.option(
    "--limit", type=click.IntRange(0), help="0 for all.  [default: 50, or all with --csv]"
)
@json_flag
@csv_flag
def games(
    variant: str | None,
    player: str | None,
    over: bool | None,
    limit: int | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """List games, the one played most recently first."""
    check_one_format(as_json, as_csv)
    fitting = _caught_up(engine.games, variant, player, over)
    if as_csv:
        return show_csv(_GAME_COLUMNS, map(_game_cells, islice(fitting, limit or None)))
    found = list(islice(fitting, _LISTED if limit is None else limit or None))
    more = next(fitting, None) is not None
    if as_json:
        return show_json({"games": to_json(found), "more": more})
    if not found:
        return show("No games." if variant or player or over is not None else "No games yet.")
    rows = [
        (g.game, g.time[:16].replace("T", " "), g.variant, _players(g), _state(g)) for g in found
    ]
    show(*columns([("game", "last played (UTC)", "variant", "players", "state"), *rows], left=5))
    return show(*["There are more; --limit 0 lists them all."] * more)


def _caught_up(
    find: Callable[..., Iterator[T]], variant: str | None, player: str | None, over: bool | None
) -> Iterator[T]:
    """What `find` gives. The bar is gone, and any error raised, before anything is printed."""
    with progress("Catching up") as update:
        store = open_host(create=False).store
        found = find(store, variant and variant.lower(), player, over, update)
        return chain(list(islice(found, 1)), found)


def _game_cells(game: Summary) -> tuple[object, ...]:
    names = [name or "" for name in game.players]
    return (
        *(game.game, game.variant, game.started, game.time, len(names), len(game.scores)),
        *(game.over, game.fork, "; ".join(names[seat] for seat in game.winners)),
        *("; ".join(names), game.totals),
    )


def _players(game: Summary) -> str:
    seats = zip(game.players, game.totals, strict=True)
    return ", ".join(f"{name or '(open)'} {total}" for name, total in seats)


def _state(game: Summary) -> str:
    winners = " and ".join(str(game.players[seat]) for seat in game.winners) or "nobody"
    state = (
        f"{winners} won"
        if game.over
        else "waiting"
        if None in game.seats
        else f"round {game.round}"
    )
    return state + " by resignation" * (game.resigned is not None) + " (fork)" * game.fork


@click.command()
@variant_flag
@player_flag
@over_flag
@click.option("--limit", type=click.IntRange(0), default=0, help="Only so many of the games.")
@json_flag
@csv_flag
def rounds(
    variant: str | None,
    player: str | None,
    over: bool | None,
    limit: int,
    as_json: bool,
    as_csv: bool,
) -> None:
    """List each seat's score in each finished round. The filters choose whole games."""
    check_one_format(as_json, as_csv)
    by_game = _caught_up(engine.rounds, variant, player, over)
    scores = chain.from_iterable(islice(by_game, limit or None))
    if as_json:
        return show_json_list(
            "rounds", map(to_json, scores), lambda: {"more": next(by_game, None) is not None}
        )
    header = tuple(fields_dict(RoundScore))
    if as_csv:
        return show_csv(header, map(astuple, scores))
    shown = False
    while some := list(islice(scores, _ALIGNED_AT_ONCE)):
        rows = [
            (s.game, s.variant + " (fork)" * s.fork, s.player, s.round, s.seat, s.score)
            for s in some
        ]
        show(*columns([("game", "variant", "player", "round", "seat", "score"), *rows], left=3))
        shown = True
    return show(*["No finished rounds."] * (not shown))


@click.command()
@variant_flag
@player_flag
@json_flag
@csv_flag
def stats(variant: str | None, player: str | None, as_json: bool, as_csv: bool) -> None:
    """Show results by player and variant. Forks and unfinished games do not count."""
    check_one_format(as_json, as_csv)
    with progress("Catching up") as update:
        store = open_host(create=False).store
        standings = engine.stats(store, variant and variant.lower(), player, update)
    if as_csv:
        return show_csv(_STANDING_COLUMNS, map(attrgetter(*_STANDING_COLUMNS), standings))
    if as_json:
        return show_json({"stats": to_json(standings)})
    if not standings:
        return show("No finished games.")
    rows: list[tuple[object, ...]] = [
        ("player", "variant", "games", "wins", "average round", "best round", "streak", "longest")
    ]
    rivals: list[tuple[object, ...]] = [("player", "against", "variant", "won", "lost", "shared")]
    for s in standings:
        rounds = (f"{s.average_round:.2f}", s.best_round) if s.rounds else ("-", "-")
        rows.append((s.player, s.variant, s.games, s.wins, *rounds, s.streak, s.best_streak))
        for rival, tally in sorted(s.head_to_head.items()):
            rivals.append((s.player, rival, s.variant, tally.won, tally.lost, tally.shared))
    show(*columns(rows, left=2))
    return show("", "Head to head", *columns(rivals, left=3)) if rivals[1:] else None


@click.command()
@json_flag
def rebuild(as_json: bool) -> None:
    """Rebuild every stored projection from the log."""
    store = open_host(create=False).store
    for run in missing_positions(store):  # first, since the old rows may be the only sign of it
        complain(f"The events at positions {run[0]} to {run[-1]} are missing from the log.")
    store.drop_projections()  # those of other programs rebuild when they are next read
    with progress("Rebuilding") as update:
        engine.RESULTS.rebuild(store, update)
    count = sum(1 for _ in engine.stored_games(store))
    return show_json({"games": count}) if as_json else show(f"Rebuilt from the log: {count} games.")
