"""`replay` and `fork`."""

from collections.abc import Iterable, Iterator

import click
from attrs import evolve

from cardgolf.engine import Language, Refusal, say
from cardgolf.engine import games as engine
from cardgolf.engine.games import View, to_json
from cardgolf.frontends.cli.parameters import (
    full_screen,
    json_flag,
    open_host,
    plain_flag,
    plugins,
    show_json,
)
from cardgolf.frontends.cli.sources import is_file, one_game
from cardgolf.frontends.club import settings
from cardgolf.frontends.console.text import scorecard, wrapped
from cardgolf.frontends.languages import language
from cardgolf.frontends.lines import drawing
from cardgolf.frontends.printable import show


@click.command()
@click.argument("source", metavar="GAME|FILE")
@click.option("--seat", type=int, help="As this seat saw it, counting from 0.")
@click.option("--at", type=int, metavar="VERSION", help="Stop here, and draw the table.")
@click.option("--face-up", is_flag=True, help="All cards up. The default for a finished game.")
@click.option("--tables", is_flag=True, help="Draw the table after every move.")
@click.option("--game", "pick", metavar="GAME", help="Which game, in a file of several.")
@plain_flag
@json_flag
def replay(
    source: str,
    seat: int | None,
    at: int | None,
    face_up: bool,
    tables: bool,
    pick: str | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Step through a game. A running round shows only what can be seen now."""
    events = one_game(source, pick)
    if at is not None and not 1 <= at <= len(events):
        raise Refusal("bad_request", f"The game has versions 1 to {len(events)}, not {at}.")
    *_, now = engine.replay(events)
    face_up = face_up or (seat is None and now.over)
    if as_json:
        views = list(engine.replay(events, seat, face_up))
        told = [view.last for view in views[:at]]
        return show_json(to_json({"events": told, "view": views[(at or 0) - 1]}))
    # The settings are in the store, and reading a file opens none.
    code = "en" if is_file(source) else settings.load(open_host(create=False).store).language
    spoken = language(code)
    if variant := plugins().variants.get(now.variant):
        spoken = variant.translating(spoken)
    if full_screen(plain or tables):
        from cardgolf.frontends import terminal

        return terminal.replay(events, plugins(), spoken, seat, face_up, at)
    spoken = evolve(spoken, symbols=False)
    views = list(engine.replay(events, seat, face_up, spoken))
    return show(*_narration(views[:at], tables, spoken))


def _narration(views: Iterable[View], tables: bool, language: Language) -> Iterator[str]:
    drawn = False
    for view in views:
        if view.version == 1:
            names = ", ".join(player.label for player in view.players)
            yield language(say("Game {game}: {names}.", game=view.game, names=names))
        yield wrapped(f"{view.version:>4}  {' '.join(view.last.told)}", " " * 6)
        for step in view.steps:
            if step.result:
                yield from ("", *drawing.showdown(view, step.result, language), "")
        drawn = not view.over and (tables or view.steps[-1].kind == "deal")
        if drawn:
            yield from ("", *drawing.table(view, language), "")
    if not drawn and not (view.over and view.resigned is None):
        yield from ("", *drawing.table(view, language), "")
    yield from scorecard(view, language)
    if view.over:
        yield from ("", view.prompt)


@click.command()
@click.argument("game")
@click.option("--at", type=int, required=True, metavar="VERSION", help="The last version to keep.")
@click.option(
    "--seat", "seats", multiple=True, metavar="NAME|bot:NAME", help="New players, by seat."
)
@json_flag
def fork(game: str, at: int, seats: tuple[str, ...], as_json: bool) -> None:
    """Branch a new game from a finished one, with the same cards to come."""
    host = open_host(create=False)
    forked = host.fork(host.find(game), at, seats)
    if as_json:
        return show_json({"game": forked.id, "version": forked.version})
    onward = "It is already over." if forked.over else f"To play on: cardgolf resume {forked.id}"
    return show(forked.id, f"Forked at version {at}. {onward}")
