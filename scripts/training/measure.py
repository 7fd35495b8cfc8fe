"""Play a network against `thumb` or another: `python -m scripts.training.measure GAME A.npz`."""

from pathlib import Path
from typing import Any

import click
import numpy as np

from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import GAMES, describe
from cardgolf.variants.experts.position import Position, after

from .compiled import NARROW, WIDE, Network, forward, jit, seed_shuffles, shuffled
from .simulator import TURN_LIMIT, deal, is_over, margin, moves, play, thumb, view


@jit
def worth(net: Network, seen: Position, move: int) -> float:
    """A move's value as `appraise` finds it: a draw is the mean over the cards it may bring."""
    wide, narrow = np.empty(WIDE, np.float32), np.empty(NARROW, np.float32)
    p = after(seen, move)
    if move != at.DRAW:
        return forward(net, describe(p), wide, narrow)
    total = cards = 0.0
    for card in range(64):
        if p[at.UNSEEN + card]:
            held, best = at.holding(p, card), -1e9
            for placement in at.placements(held):
                best = max(best, forward(net, describe(after(held, placement)), wide, narrow))
            total += p[at.UNSEEN + card] * best
            cards += p[at.UNSEEN + card]
    return total / cards


@jit
def both_ways(
    net: Network, rival: Network, by_thumb: bool, blank: Position
) -> tuple[float, int, int]:
    """One deal from each seat: the mean margin, all the turns, and how many rounds were cut off."""
    pack = shuffled(blank)
    total, turns, cut = 0.0, 0, 0
    for leads in range(2):
        stock = pack.copy()
        table = deal(blank, stock)
        while not is_over(table, stock):
            seen, ours = view(table), table[at.LEADS] == leads
            if by_thumb and not ours:
                move = thumb(seen)
            else:
                legal = moves(seen)
                values = [worth(net if ours else rival, seen, move) for move in legal]
                move = legal[values.index(max(values))]
            table = play(table, stock, move)
        total += margin(table) * (leads - 0.5)
        turns += table[at.TURNS] + table[at.THEIRS + at.TURNS]
        cut += len(stock) == 0 or table[at.TURNS] == TURN_LIMIT
    return total, turns, cut


def load(path: Path) -> Network:
    with np.load(path) as layers:
        return Network(*(layers[name].astype(np.float32) for name in Network._fields))


WEIGHTS = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("name", type=click.Choice(list(GAMES)))
@click.argument("weights", type=WEIGHTS)
@click.argument("rivals", type=WEIGHTS, nargs=-1)
@click.option("--deals", type=click.IntRange(2), default=50_000, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1000, show_default=True)
def measure(name: str, weights: Path, rivals: tuple[Path, ...], deals: int, seed: int) -> None:
    """Print the margin a round of WEIGHTS over thumb and each of RIVALS, with 95% intervals."""
    net = load(weights)
    blank: Any = np.array(GAMES[name].blank())
    for rival in (None, *rivals):
        seed_shuffles(seed)
        other = load(rival or weights)
        results = [both_ways(net, other, rival is None, blank) for _ in range(deals)]
        margins, turns, cut = np.array(results).T
        click.echo(
            f"over {rival or 'thumb'}: {margins.mean():.3f} ± "
            f"{1.96 * margins.std(ddof=1) / deals**0.5:.3f}, {turns.mean() / 2:.1f} turns a round, "
            f"{cut.sum():.0f} of {2 * deals:,} rounds cut off"
        )


if __name__ == "__main__":
    measure()
