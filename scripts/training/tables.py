"""The tables at which each network learns."""

from random import Random
from typing import Any

import numpy as np

from cardgolf.engine import Plugins, Refusal, Rules
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import DUELS, KINDS, game_of

NETWORKS = [*DUELS, *(f"{variant}_table" for variant in KINDS)]
TABLES = 3000
PLAYERS = (2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 6, 7, 8, 9)
CHANGE = 0.08  # the chance that a table changes any one option
WIDER = 0.2  # the share of Six-card tables with a fourth column, for the games that extend it
STALL = 30  # the turn limit, which keeps short the rounds of a network that cannot play yet

# The values that a changed option may take. Any other that is true or false is turned round.
CHOICES: dict[str, tuple[float, ...]] = {
    "packs": (2, 2, 3, 4),
    "jokers": (0, 0, 1, 3, 4, 8),
    "joker": (-25, -10, -5, -5, -3, -1, 0, 0, 5, 15, 25, 50),
    "king": (-10, -5, -2, -2, -1, 1, 10, 10, 13, 25),
    "court": (-5, 0, 5, 10, 10, 11, 12, 15, 20, 25, 50),
    "ten": (-5, 0, 0, 1, 1, 5, 20),
    "two": (-10, -5, -2, -2, -2, 0, 10, 20),
    "ace": (-5, -1, -1, 0, 0, 11, 15),
    "red_king": (-5, -2, 0, 10),
    "black_king": (-1, 0, 13, 25),
    "joker_pair": (-20, -10, -5, -4, -4, 5),
    "two_columns": (-20, -10),
    "jack_columns": (-20, -10),
    "flips": (0, 0, 1, 3, 4, 5),
    "teams": (2, 2, 2, 3),
    "knock_penalty": (0, 3, 5, 10, 10, 20, 40),
    "out_penalty": (3, 5, 10, 10, 20, 40),
    "out_bonus": (2, 5, 5, 10, 20),
    "lowest_bonus": (2, 3, 5, 10, 20),
    "triple": (0, 15, 20, 25, 28, 30.5, 30.5, 30.5),
    "turn_limit": (1, 2, 3, 4, 5, 6, 8),
}
# Options that are common in Six-card Golf, and so get a greater chance.
COMMON = {"preset": "classic", "last_turn": True}


def blank(rules: Rules) -> Any:
    """The position before the deal, as the compiled code takes it."""
    game = game_of(rules, rules.players)
    if game is None:
        raise ValueError("No network plays under these rules.")
    return np.array(game.blank)


def tables(network: str, seed: int) -> list[Any]:
    plugins = Plugins()
    if network in DUELS:
        variant, options = DUELS[network]
        return [blank(plugins.rules(variant, 2, options | {"turn_limit": STALL}))]
    variant, rng = network.removesuffix("_table"), Random(seed)
    infos = [info for info in plugins.variant(variant).option_infos() if info.name != "snap"]
    found: list[Any] = []
    while len(found) < TABLES:
        options = {"turn_limit": STALL}
        options |= {k: v for k, v in COMMON.items() if variant == "golf6" and rng.random() < 0.3}
        for info in infos:
            if rng.random() < CHANGE and (info.type == "bool" or info.name in CHOICES):
                options[info.name] = rng.choice(CHOICES.get(info.name, (not info.default,)))
        try:
            found.append(blank(plugins.rules(variant, rng.choice(PLAYERS), options)))
        except Refusal:  # too many players for the game, or unequal teams
            continue
        if variant == "golf6" and found[-1][at.PLAYERS] <= 4 and rng.random() < WIDER:
            found[-1][at.SLOTS] = 8
    return found
