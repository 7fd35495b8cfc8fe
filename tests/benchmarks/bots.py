"""One bot's margin over another in the first round of some deals, each played from every side.

    python tests/benchmarks/bots.py GAME BOT RIVAL DEALS [PLAYERS]

Beside the installed bots there is `unguided`, which is `search` without the game's `rule_of_thumb`.
A file of weights is a bot too, which plays by them with no search.
Beside the installed games there is the README's `royal-golf`.
"""

import re
import sys
import time
from pathlib import Path
from random import Random
from statistics import fmean
from types import ModuleType

from cardgolf.engine import Bot, Match, Plugins
from cardgolf.frontends.bots.intervals import Ratio
from cardgolf.frontends.bots.learning.guide import by_network
from cardgolf.frontends.bots.learning.weights import read, unpacked
from cardgolf.frontends.bots.playouts import play_out


def unguided(sight, rng):
    values = play_out(sight, rng, None) if len(sight.moves) > 1 else {sight.moves[0]: 0}
    return max(values, key=values.get)


def bot_named(name, plugins, rules):
    if Path(name).is_file():
        return Bot(name, by_network(unpacked(read(Path(name)), rules), rules).move)
    return Bot(name, unguided) if name == "unguided" else plugins.bot(name, rules.variant.name)


def with_royal_golf():
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    exec(re.search("```python\n(.*?)```", readme, re.DOTALL)[1], vars(royal := ModuleType("royal")))
    return Plugins(royal)


def first_round(rules, seed, side, bots, seconds):
    """The margin of `side`, where the first of `bots` sits. Its choices' times go to `seconds`."""
    match, rngs = Match(rules, seed), [Random(f"{seed} {seat}") for seat in range(rules.players)]
    while not match.results:
        sight, start = match.sight(seat := match.table.turn), time.process_time()
        move = sight.ask(bots[seat not in side], rngs[seat])
        if seat in side and len(match.moves) > 1:
            seconds.append(time.process_time() - start)
        match.play(move)
    return match.margin(side[0], 0)


def measure(game, name, rival, deals, players=None):
    plugins, seconds, margins = with_royal_golf(), [], Ratio()
    rules = plugins.rules(game, players and int(players))
    bots = [bot_named(it, plugins, rules) for it in (name, rival)]
    for seed in map(str, range(int(deals))):
        margin = fmean(first_round(rules, seed, side, bots, seconds) for side in rules.layout.sides)
        alone = first_round(rules, seed, [0], bots[::-1], []) if rules.players == 1 else 0
        margins.add(margin - alone, 1)
    print(
        f"{game} for {rules.players}, {name} over {rival}: {margins.mean:+.3f}"
        f" ± {margins.reach:.3f} ({deals} deals), {1000 * fmean(seconds):.0f} ms a choice"
    )


if __name__ == "__main__":
    measure(*sys.argv[1:])
