"""Play a network against `thumb` or another: `python -m scripts.training.measure GAME A.npz`."""

from pathlib import Path
from statistics import fmean

import click

from cardgolf.frontends.cli.parameters import option_flags
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import KINDS
from cardgolf.variants.experts.position import Position

from .compiled import best_move, jit, seed_shuffles, shuffled
from .parameters import SEED, THUMB_PLAYS, WEIGHTS, interval, rules_of
from .simulator import deal, margins, play, scores, thumb, view
from .tables import blank
from .weights import Network, load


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


@click.command()
@click.argument("variant", type=click.Choice(list(KINDS)))
@click.argument("weights", type=WEIGHTS)
@click.argument("rival", type=WEIGHTS, required=False)
@click.option("--players", type=int, default=2, show_default=True)
@option_flags
@click.option("--deals", type=click.IntRange(2), default=50_000, show_default=True)
@click.option("--seed", type=SEED, default=1000, show_default=True)
def measure(
    variant: str,
    weights: Path,
    rival: Path | None,
    players: int,
    options: dict[str, str],
    deals: int,
    seed: int,
) -> None:
    """Print the margin a round of WEIGHTS over RIVAL, or else thumb, with its 95% interval."""
    if rival is None and variant not in THUMB_PLAYS:
        raise click.UsageError(f"thumb does not play {variant}, so name a RIVAL.")
    table = blank(rules_of(variant, players, options))
    net, other = load(weights, table), load(rival or weights, table)
    seed_shuffles(seed)
    results = [from_each_seat(net, other, rival is None, table) for _ in range(deals)]
    by_deal, turns, stalls = zip(*results, strict=True)
    click.echo(
        f"over {rival or 'thumb'}: {interval(by_deal)}, {fmean(turns):.1f} turns a seat, "
        f"{fmean(stalls):.2%} of rounds at the turn limit"
    )


if __name__ == "__main__":
    measure()
