"""The learned networks, run with numpy."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from cardgolf.variants.experts.position import AMOUNTS, Features


@cache
def _layers(name: str) -> list[NDArray[np.float32]]:
    with (files(__package__) / f"{name}.npz").open("rb") as file, np.load(file) as stored:
        first, second, last = (stored[layer] for layer in ("first", "second", "last"))
    padding = np.zeros_like(first[:1])
    return [layer.astype(np.float32) for layer in (np.vstack([first, padding]), second, last)]


def margins(name: str, positions: Sequence[Features]) -> list[float]:
    """What the named network expects of each position."""
    first, second, (bias, last) = _layers(name)
    settled, rows, amounts = zip(*positions, strict=True)
    width = max(map(len, rows))
    padded = np.array([on + [-1] * (width - len(on)) for on in rows], dtype=np.intp)
    # einsum, since `@` would start BLAS threads, which crowd the arena's processes.
    wide = np.einsum("pa,aw->pw", np.array(amounts, np.float32), first[:AMOUNTS])
    wide += first[padded.T].sum(axis=0)
    narrow = np.einsum("pw,nw->pn", wide.clip(0), second) + bias
    learned = np.einsum("pn,n->p", narrow.clip(0), last).tolist()
    return [
        sure + (rest if on else 0) for sure, rest, on in zip(settled, learned, rows, strict=True)
    ]
