"""`play`, `resume`, `settings` and `pipe`."""

import shlex
import sys
from contextlib import suppress

import click
from attrs import evolve

from cardgolf.engine import Refusal
from cardgolf.engine.games import Game, Host, to_json
from cardgolf.engine.players import Player
from cardgolf.frontends.cli.parameters import (
    full_screen,
    json_flag,
    open_host,
    option_flags,
    plain_flag,
    show_json,
)
from cardgolf.frontends.cli.sources import NONE_UNFINISHED
from cardgolf.frontends.club import settings as preferences
from cardgolf.frontends.club.seats import own_unfinished_games
from cardgolf.frontends.languages import language
from cardgolf.frontends.printable import show


@click.command()
@click.argument("variant", required=False)
@click.option("--seat", "seats", multiple=True, metavar="NAME|bot:NAME", help="Once for each seat.")
@option_flags
@click.option("--seed", help="Any text: the same seed deals the same cards.")
@plain_flag
def play(
    variant: str | None,
    seats: tuple[str, ...],
    options: dict[str, str],
    seed: str | None,
    plain: bool,
) -> None:
    """Start a game. What you leave out comes from your settings."""
    host = open_host()
    if full_screen(plain) and not (variant or seats or options or seed):
        return _open(host, None, plain)
    settings = preferences.load(host.store)
    chosen = host.plugins.variant(variant or settings.game)
    house = {} if "preset" in options else settings.rules.get(chosen.name, {})
    fewest = host.plugins.rules(chosen.name, len(seats) or None, house | options).players
    bots = [Player.of_bot(settings.bot).name] * (fewest - 1)
    game = host.start(chosen.name, seats or [settings.name, *bots], house | options, seed)
    return _open(host, game, plain)


@click.command()
@click.argument("game", required=False)
@click.option(
    "--seat",
    "seats",
    multiple=True,
    metavar="NAME|bot:NAME",
    help="New players, once for each seat. It fills an open seat too.",
)
@plain_flag
def resume(game: str | None, seats: tuple[str, ...], plain: bool) -> None:
    """Go on with a game; by default the latest one begun here that can still be played."""
    host = open_host(create=False)
    found = host.load(host.find(game) if game else _latest(host))
    if seats and len(seats) != len(found.names):
        raise Refusal("bad_request", f"The game has {len(found.names)} seats, not {len(seats)}.")
    for seat, (name, holder) in enumerate(zip(seats, found.names, strict=False)):
        if holder is None:
            found = host.join(found.id, name)
        elif name != holder:
            found = host.substitute(found.id, seat, name)
    _open(host, found, plain)


def _latest(host: Host) -> str:
    stuck = None
    for found in own_unfinished_games(host.store):
        with suppress(Refusal):  # its plugin is gone, or has other rules by now
            if None not in found.seats and host.load(found.game).match(host.plugins):
                return found.game
        stuck = stuck or found.game
    if stuck is None:
        raise Refusal("unknown_game", NONE_UNFINISHED)
    return stuck


def _open(host: Host, game: Game | None, plain: bool) -> None:
    named = "db" in click.get_current_context().meta
    # Windows' own shell knows only double quotes.
    quoted = f'"{host.store.name}"' if sys.platform == "win32" else shlex.quote(host.store.name)
    flags = f" --db {quoted}" if named else ""
    if full_screen(plain):
        from cardgolf.frontends import terminal

        return terminal.play(host, game, flags)
    from cardgolf.frontends.lines.playing import LineMode

    assert game
    with suppress(ImportError):
        import readline  # noqa: F401  (line editing, where Python has it)
    spoken = evolve(language(preferences.load(host.store).language), symbols=False)
    try:
        return LineMode(host, game, spoken, flags).run()
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.translated(spoken), refusal.detail) from refusal


@click.command(context_settings={"ignore_unknown_options": True})  # a value may be negative
@click.argument("key", required=False)
@click.argument("value", required=False)
@json_flag
def settings(key: str | None, value: str | None, as_json: bool) -> None:
    """Show your settings, or set one.

    KEY is game, name, bot, pace, language, or a house rule as VARIANT.OPTION. The value `default`
    takes a house rule back.
    """
    host = open_host(create=value is not None)
    if key is not None and value is not None:
        preferences.change(host.store, host.plugins, key, value)
    stored = to_json(preferences.load(host.store))
    rules = stored.pop("rules")
    flat = stored | {f"{game}.{k}": v for game, house in rules.items() for k, v in house.items()}
    if key is not None and value is None:
        if key not in flat:
            raise Refusal("bad_request", f"{key!r} is not set. These are: {', '.join(flat)}.")
        flat = {key: flat[key]}
    if as_json:
        return show_json(flat)
    from cardgolf.frontends.console.text import columns, spelled

    return show(*columns([(name, spelled(setting)) for name, setting in flat.items()], left=2))


@click.command()
def pipe() -> None:
    """Speak JSON, a request a line, on standard input and output."""
    from cardgolf.frontends.output import reserved_stdout
    from cardgolf.frontends.pipe import serve

    with reserved_stdout() as replies:  # first, since a plugin may print as it is loaded
        serve(open_host(), sys.stdin.buffer, replies)
