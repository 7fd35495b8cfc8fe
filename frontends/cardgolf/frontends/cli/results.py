"""`games`, `stats` and `rebuild`: the stored projections."""

from itertools import islice

import click

from cardgolf.engine import games as engine
from cardgolf.engine.games import Summary, to_json
from cardgolf.frontends.cli.parameters import json_flag, open_host, progress, show_json
from cardgolf.frontends.console.text import columns
from cardgolf.frontends.printable import show

variant_flag = click.option("--variant", help="Only this variant.")
player_flag = click.option("--player", help="Only this player or bot.")


@click.command()
@variant_flag
@player_flag
@click.option("--finished/--unfinished", "over", default=None, help="Only those.")
@click.option("--limit", type=click.IntRange(0), default=50, show_default=True, help="0 for all.")
@json_flag
def games(
    variant: str | None, player: str | None, over: bool | None, limit: int, as_json: bool
) -> None:
    """List games, the one played most recently first."""
    with progress("Catching up") as update:
        fitting = engine.games(open_host().store, variant and variant.lower(), player, over, update)
        found = list(islice(fitting, limit or None))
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


def _players(game: Summary) -> str:
    seats = zip(game.seats, game.totals, strict=True)
    return ", ".join(f"{name or '(open)'} {total}" for name, total in seats)


def _state(game: Summary) -> str:
    winners = " and ".join(str(game.seats[seat]) for seat in game.winners)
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
@json_flag
def stats(variant: str | None, player: str | None, as_json: bool) -> None:
    """Show results by player and variant. Forks and unfinished games do not count."""
    with progress("Catching up") as update:
        standings = engine.stats(open_host().store, variant and variant.lower(), player, update)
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
    store = open_host().store
    store.drop_projections()  # those of other programs rebuild when they are next read
    with progress("Rebuilding") as update:
        engine.RESULTS.rows(store, update)
    count = sum(1 for _ in engine.stored_games(store))
    return show_json({"games": count}) if as_json else show(f"Rebuilt from the log: {count} games.")
