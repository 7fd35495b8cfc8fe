"""What playing for the game gains: `python -m scripts.training.whole_games VARIANT`.

Two players use the same shipped network. One chooses as `expert` does, and the other always takes
the best margin.
"""

from importlib.resources import files
from pathlib import Path
from typing import Any, cast

import click
import numpy as np
from numba.extending import register_jitable

from cardgolf.engine import Rules
from cardgolf.frontends.bots.hand_model import hand_model
from cardgolf.frontends.bots.winning import LAST_ROUNDS, knock_worth, odds, within_reach
from cardgolf.frontends.cli.parameters import option_flags
from cardgolf.variants import experts
from cardgolf.variants.experts import moves as do
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import KINDS, game_of
from cardgolf.variants.experts.position import Position

from .compiled import best_move, jit, seed_shuffles, shuffled, worth
from .parameters import SEED, interval, rules_of
from .simulator import deal, moves, play, scores, view
from .tables import blank
from .train import DOUBT, unit
from .weights import Network, load

for function in (knock_worth, odds, within_reach):
    cast(Any, register_jitable)(function)

# The lead and the variance of the later rounds; or, with lives, each player's lives.
Standing = tuple[float, float]


@jit
def for_the_game(net: Network, table_net: Network, seen: Position, standing: Standing) -> int:
    legal = moves(seen)
    values = [worth(net, seen, move)[0] for move in legal]
    if seen[at.GAME] == at.SCAT and legal[-1] == do.KNOCK:
        values[-1] = knock_worth(values[-1], standing[0], standing[1], 1)
    elif seen[at.GAME] < at.SCAT:
        variances = [worth(table_net, seen, move)[1] + standing[1] for move in legal]
        lead = within_reach(standing[0], max(values), variances[values.index(max(values))])
        values = [odds(lead, values[n], variances[n]) for n in range(len(legal))]
    return legal[values.index(max(values))]


@jit
def one_round(
    net: Network, table_net: Network, blank: Position, seed: int, keen: int, standing: Standing
) -> tuple[float, float]:
    """What the first and the second seat lose. Seat `keen`, if there is one, plays for the game."""
    seed_shuffles(seed)
    stock = shuffled(blank)
    table = deal(blank, stock)
    while table[at.PHASE] != at.OVER:
        if table[at.ORDER] == keen:
            move = for_the_game(net, table_net, view(table), standing)
        else:
            move = best_move(net, view(table), 1e9 if keen >= 0 else 4 * DOUBT * unit(blank))
        table = play(table, stock, move)
    lost = scores(table)
    return lost[table[at.ORDER]], lost[1 - table[at.ORDER]]


def win_shares(rules: Rules, deals: int, seed: int) -> list[float]:
    """For each deal of a whole game, the keen player's share of the wins from both seats."""
    game, model, table = game_of(rules, 2), hand_model(rules), blank(rules)
    assert game and model
    folder = Path(str(files(experts)))
    nets = [load(folder / f"{name}.npz", table) for name in (game.duel or game.table, game.table)]
    lives, rounds = getattr(rules.options, "lives", 0), getattr(rules.options, "rounds", 0)
    variance, rng = model.margin(model.spread) ** 2, np.random.default_rng(seed)

    def played(totals: Any, start: int, end: int, seeds: Any, keen: int) -> Any:
        """The totals after those rounds. `keen` is a player, or -1 for neither."""
        for number in range(start, end):
            mine, theirs = totals[keen], totals[1 - keen if keen >= 0 else 0]
            later = (rounds - 1 - number) * variance
            standing = (lives - mine, lives - theirs) if lives else (theirs - mine, later)
            seat = (keen + number) % 2 if keen >= 0 else -1
            lost = one_round(nets[0], nets[1], table, seeds[number], seat, standing)
            totals = totals + np.roll(lost, number)
            if lives and totals.max() >= lives:
                break
        return totals

    shares, end, shared = [], rounds or 20 * lives, max(rounds - LAST_ROUNDS, 0)
    for _ in range(deals):
        seeds = rng.integers(2**32, size=end)
        start = played(np.zeros(2), 0, shared, seeds, -1)  # until now, the two play alike
        ends = [played(start, shared, end, seeds, keen) for keen in (0, 1)]
        shares.append(
            0.5 + (np.sign(ends[0][1] - ends[0][0]) + np.sign(ends[1][0] - ends[1][1])) / 4
        )
    return shares


@click.command()
@click.argument("variant", type=click.Choice(list(KINDS)))
@option_flags
@click.option("--deals", type=click.IntRange(2), default=5000, show_default=True)
@click.option("--seed", type=SEED, default=1000, show_default=True)
def whole_games(variant: str, options: dict[str, str], deals: int, seed: int) -> None:
    """Print how often a player who plays for the game beats one who plays for the margin."""
    shares = win_shares(rules_of(variant, 2, options), deals, seed)
    click.echo(f"wins {interval(shares, '.2%')} of {2 * deals:,} games")


if __name__ == "__main__":
    whole_games()
