"""Play `expert` under each house rule: `python -m scripts.training.house_rules VARIANT BOT`."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

import click

from cardgolf.engine import Bot, Match, Plugins, Rules

from .parameters import THUMB_PLAYS, interval

# The value that each option is tried with. Any that is true or false is turned round.
USUAL = {"packs": 2, "jokers": 0, "joker": -5, "king": -2, "ten": 1, "two": -2, "ace": -1}
USUAL |= {"joker_pair": -4, "two_columns": -20, "jack_columns": -20, "flips": 0, "teams": 2}
USUAL |= {"knock_penalty": 10, "out_penalty": 10, "out_bonus": 5, "lowest_bonus": 3}
USUAL |= {"tie_penalty": 5, "turn_limit": 3, "triple": 25}


def changed_tables(plugins: Plugins, variant: str) -> Iterator[tuple[str, Rules]]:
    """Three players, four players, and two with each option changed in turn."""
    for players in (3, 4):
        yield f"{players} players", plugins.rules(variant, players)
    values = USUAL | {"court": 20 if variant == "golf4" else 10}
    for info in plugins.variant(variant).option_infos():
        value = not info.default if info.type == "bool" else values.get(info.name)
        if value is not None:
            players = 4 if info.name == "teams" else 2
            yield f"{info.name}={value}", plugins.rules(variant, players, {info.name: value})


def deal_margin(rules: Rules, expert: Bot, rival: Bot, seed: str) -> float:
    """The expert's mean margin in a game's first round, from each seat or as each team."""
    sides, margins = rules.teams or range(rules.players), []
    for side in sorted(set(sides)):
        match, rng = Match(rules, seed), Random(seed)
        while not match.results:
            seat = match.table.turn
            match.play(match.sight(seat).ask(expert if sides[seat] == side else rival, rng))
        margins.append(match.margin(side, 0))
    return fmean(margins)


@click.command()
@click.argument("variant", type=click.Choice(THUMB_PLAYS))
@click.argument("bot", type=click.Choice(["thumb", "search"]))
@click.option("--deals", type=click.IntRange(2), default=100, show_default=True)
def house_rules(variant: str, bot: str, deals: int) -> None:
    """Print the margin a round of expert over BOT at each table, and at all of them together."""
    plugins, pooled = Plugins(), []
    expert, rival = plugins.bot("expert", variant), plugins.bot(bot, variant)
    for name, rules in changed_tables(plugins, variant):
        margins = [deal_margin(rules, expert, rival, f"{name} {n}") for n in range(deals)]
        pooled += margins
        click.echo(f"{name}: {interval(margins)}")
    click.echo(f"all: {interval(pooled)}")


if __name__ == "__main__":
    house_rules()
