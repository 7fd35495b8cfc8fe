"""A network's weights: how they begin, and their file."""

from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import click
import numpy as np
from numpy.typing import NDArray

from cardgolf.variants.experts import golf, golf_table, scat, scat_table
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.position import AMOUNTS, GAME, PLAYERS, SLOTS, Position

Floats = NDArray[np.float32]

GRAIN = 2.0**-8  # weights are stored as multiples of this, which halves a file
# By the game and its number of slots.
DUEL_ROWS = {(at.GOLF4, 4): golf.FOUR_ROWS, (at.GOLF6, 6): golf.SIX_ROWS, (at.SCAT, 3): scat.ROWS}


class Network(NamedTuple):
    """Two rectified layers. The first needs no bias, as some row of every group is always on."""

    first: Floats  # rows x wide
    second: Floats  # narrow x wide
    last: Floats  # the narrow layer's bias, the margin, and in a table network the log variance


def rows_for(blank: Position, duel: bool) -> int:
    """How many rows the features of this table need; 0 if no duel network can play at it."""
    if duel:
        return DUEL_ROWS.get((blank[GAME], blank[SLOTS]), 0) if blank[PLAYERS] == 2 else 0
    return scat_table.ROWS if blank[GAME] >= at.SCAT else golf_table.ROWS


def untrained(blank: Position, duel: bool, seed: int) -> Network:
    """Rows start at zero, so one that training never meets does no harm, and takes no room."""
    wide, narrow, outputs = (128, 32, 1) if duel else (64, 24, 2)
    rng = np.random.default_rng(seed)
    first, last = np.zeros((rows_for(blank, duel), wide)), np.zeros((1 + outputs, narrow))
    first[:AMOUNTS] = rng.normal(0, 0.15, (AMOUNTS, wide))
    last[0], last[1] = 0.1, (0.7 if blank[GAME] >= at.SCAT else 5) * np.resize([0.2, -0.2], narrow)
    last[2:] = 0.0 if blank[GAME] >= at.SCAT else 0.5
    layers = first, rng.normal(0, wide**-0.5, (narrow, wide)), last
    return Network(*(layer.astype(np.float32) for layer in layers))


def load(path: Path, blank: Position, duel: bool | None = None) -> Network:
    """Weights for the table `blank`, of either kind unless `duel` says which.

    Compiled code checks no index, so with other weights it would read and write beyond their end.
    """
    try:
        with np.load(path) as layers:
            net = Network(*(layers[name].astype(np.float32) for name in Network._fields))
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise click.UsageError(f"{path} does not hold a network's weights.") from error
    is_duel = len(net.last) == 2
    if duel not in (None, is_duel) or len(net.first) != rows_for(blank, is_duel):
        kind = "duel" if is_duel else "table"
        raise click.UsageError(f"The {kind} network in {path} does not fit this game and table.")
    return net


def save(net: Network, path: Path) -> None:
    # Adding 0 turns -0.0 into 0.0, so that all zeros compress alike.
    first = (np.round(net.first / GRAIN) * GRAIN + 0).astype(np.float16)
    second, last = net.second.astype(np.float16), net.last.astype(np.float16)
    with path.open("wb") as file:  # given a path, numpy would add .npz to its name
        np.savez_compressed(file, first=first, second=second, last=last)
