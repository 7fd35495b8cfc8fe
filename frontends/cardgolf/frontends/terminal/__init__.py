"""The full-screen terminal. It draws any game from its views, and holds no rules."""

from collections.abc import Sequence

import click

from cardgolf.engine import Plugins
from cardgolf.engine.games import Game, Host
from cardgolf.eventstore import Stored
from cardgolf.frontends.lines import drawing
from cardgolf.frontends.printable import printable
from cardgolf.frontends.terminal.app import Playing, Replaying
from cardgolf.frontends.terminal.replaying import Replay

__all__ = ["play", "replay"]


def play(host: Host, game: Game | None, flags: str = "") -> None:
    """Sit at `game`, or open the menu. `flags` is what a later command needs to find this store."""
    app = Playing(host, game)
    app.run()
    # The full screen leaves nothing behind, so what a player may want to keep is printed after it.
    games = [view.game for view in app.finished] + ([app.game.id] if app.game else [])
    for id in dict.fromkeys(games):
        for line in drawing.farewell(host.view(id, None), flags):
            click.echo(printable(line))
    _leave(app.return_code)


def replay(
    events: Sequence[Stored], plugins: Plugins, seat: int | None, face_up: bool, at: int | None
) -> None:
    """Step through a game, starting at version `at`."""
    app = Replaying(Replay(events, plugins, seat, face_up, at))
    app.run()
    _leave(app.return_code)


def _leave(status: int | None) -> None:
    if status:
        raise click.exceptions.Exit(2)
