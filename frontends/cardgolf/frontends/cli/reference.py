"""`variants`, `rules` and `score`: none of them opens a store."""

import click
from attrs import asdict

from cardgolf.engine import Language
from cardgolf.frontends.cli.parameters import complain, json_flag, option_flags, plugins, show_json
from cardgolf.frontends.cli.plugin_commands import left_out
from cardgolf.frontends.printable import show


@click.command()
@json_flag
def variants(as_json: bool) -> None:
    """List the games that are installed, and their bots."""
    from cardgolf.frontends.cli import BUILT_IN
    from cardgolf.frontends.console.text import columns
    from cardgolf.frontends.installed import variant_infos

    infos, problems = variant_infos(plugins()), left_out(BUILT_IN)
    if as_json:
        show_json({"variants": [asdict(info) for info in infos], "problems": problems})
    else:
        rows = [
            (info.name, info.title, f"{info.min_players}-{info.max_players}", " ".join(info.bots))
            for info in infos
        ]
        show(*columns([("name", "game", "players", "bots"), *rows], left=4))
    for problem in problems:
        complain(problem)


@click.command()
@click.argument("variant")
@option_flags
@json_flag
def rules(variant: str, options: dict[str, str], as_json: bool) -> None:
    """Show a game's rules, as they are with any options given, and all its options."""
    from cardgolf.frontends.console import text
    from cardgolf.frontends.installed import variant_info

    info = variant_info(plugins(), variant, None, options)
    return show_json(asdict(info)) if as_json else show(*text.rules(info, Language()))


@click.command(context_settings={"ignore_unknown_options": True})  # a face may be "-2"
@click.argument("variant")
@click.argument("cards", nargs=-1, required=True)
@option_flags
@json_flag
def score(variant: str, cards: tuple[str, ...], options: dict[str, str], as_json: bool) -> None:
    """Give a hand's value, and how it comes about. Cards go in slot order: 9S 9H KD JK."""
    for flag in (card for card in cards if card.startswith("--")):
        raise click.NoSuchOption(flag)
    value, parts = plugins().rules(variant, None, options).worth(cards)
    if as_json:
        counted = [{"cards": faces, **asdict(part)} for faces, part in parts]
        return show_json({"value": value, "parts": counted})
    lines = [f"{' '.join(faces)}: {p.points}{p.label and f' ({p.label})'}" for faces, p in parts]
    return show(str(value), *lines)
