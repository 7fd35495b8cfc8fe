"""Play a network against `thumb` or another: `python -m scripts.training.measure GAME A.npz`."""

from pathlib import Path

import click
import numpy as np

from cardgolf.engine import Plugins, Refusal, Rules
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import KINDS
from cardgolf.variants.experts.position import Position

from .compiled import Network, best_move, jit, load, seed_shuffles, shuffled
from .simulator import deal, margins, play, scores, thumb, view
from .tables import blank
from .train import WEIGHTS


@jit
def from_each_seat(
    net: Network, rival: Network, by_thumb: bool, blank: Position
) -> tuple[float, float, float]:
    """One deal's mean margin, turns a seat, and share of rounds that reach the turn limit."""
    pack, players = shuffled(blank), blank[at.PLAYERS]
    total = turns = stalls = 0.0
    for seat in range(players):
        stock = pack.copy()
        table = deal(blank, stock)
        while table[at.PHASE] != at.OVER:
            seen, ours = view(table), at.is_partner(table, table[at.ORDER] - seat + players)
            if by_thumb and not ours:
                table = play(table, stock, thumb(seen))
            else:
                table = play(table, stock, best_move(net if ours else rival, seen, 1e9))
        total += margins(table, scores(table))[seat]
        turns += table[at.TURNS]
        stalls += table[at.TURNS] >= table[at.TURN_LIMIT]
    return total / players, turns / players, stalls / players


def rules_of(variant: str, players: int, options: tuple[str, ...]) -> Rules:
    try:
        settings = dict(option.partition("=")[::2] for option in options)
        rules = Plugins().rules(variant, players, settings)
        blank(rules)
    except (Refusal, ValueError) as error:
        raise click.UsageError(str(error)) from error
    return rules


@click.command()
@click.argument("variant", type=click.Choice(list(KINDS)))
@click.argument("weights", type=WEIGHTS)
@click.argument("rival", type=WEIGHTS, required=False)
@click.option("--players", type=int, default=2, show_default=True)
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE")
@click.option("--deals", type=click.IntRange(2), default=50_000, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1000, show_default=True)
def measure(
    variant: str,
    weights: Path,
    rival: Path | None,
    players: int,
    options: tuple[str, ...],
    deals: int,
    seed: int,
) -> None:
    """Print the margin a round of WEIGHTS over RIVAL, or else thumb, with its 95% interval."""
    if rival is None and variant not in ("golf4", "golf6", "scat"):
        raise click.UsageError(f"thumb does not play {variant}, so name a RIVAL.")
    net, other = load(weights), load(rival or weights)
    table = blank(rules_of(variant, players, options))
    seed_shuffles(seed)
    results = [from_each_seat(net, other, rival is None, table) for _ in range(deals)]
    margin, turns, stalls = np.array(results).T
    click.echo(
        f"over {rival or 'thumb'}: {margin.mean():.3f} ± "
        f"{1.96 * margin.std(ddof=1) / deals**0.5:.3f}, {turns.mean():.1f} turns a seat, "
        f"{stalls.mean():.2%} of rounds at the turn limit"
    )


if __name__ == "__main__":
    measure()
