"""The full-screen terminal. It draws any game from its views, and holds no rules."""

from collections.abc import Sequence

import click

from cardgolf.engine import Language, Plugins
from cardgolf.engine.games import Game, Host
from cardgolf.eventstore import Stored
from cardgolf.frontends.console.text import farewell
from cardgolf.frontends.printable import show
from cardgolf.frontends.terminal.app import PlayApp, ReplayApp
from cardgolf.frontends.terminal.replaying import ReplayScreen

__all__ = ["play", "replay"]


def play(host: Host, game: Game | None, flags: str = "") -> None:
    """Play `game`, or open the menu. `flags` is what a later command needs to find this store."""
    app = PlayApp(host, game)
    app.run()
    # The full screen leaves nothing behind, so what a player may want to keep is printed after it.
    games = [view.game for view in app.finished] + ([app.game.id] if app.game else [])
    for id in dict.fromkeys(games):
        show(*farewell(host.view(id, None, app.language), flags, app.language))
    if app.return_code:
        raise click.exceptions.Exit(2)


def replay(
    events: Sequence[Stored],
    plugins: Plugins,
    language: Language,
    seat: int | None,
    face_up: bool,
    at: int | None,
) -> None:
    """Step through a game, starting at version `at`."""
    app = ReplayApp(ReplayScreen(events, plugins, language, seat, face_up, at))
    app.run()
    if app.return_code:
        raise click.exceptions.Exit(2)
