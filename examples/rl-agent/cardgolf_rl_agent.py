"""The bot `learner`: it plays two-player Four-card Golf by the weights that train.py saved."""

import os
from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from cardgolf.engine import Bot, Sight, hookimpl

if TYPE_CHECKING:
    from numpy.typing import NDArray

VARIANT = "golf4"


def weights_file() -> Path:
    return Path(os.environ.get("LEARNER_WEIGHTS", "learner.npy"))


@cache
def _weights() -> "NDArray[Any]":
    import numpy as np  # every `cardgolf` command loads a plugin, so its imports wait until here

    weights: NDArray[Any] = np.load(weights_file())
    return weights


def choose(sight: Sight, rng: Random) -> str:
    from cardgolf.frontends import rl

    seen = rl.observe(sight)
    (legal,) = seen["action_mask"].nonzero()
    return rl.to_move(sight, legal[(_weights()[legal] @ seen["observation"]).argmax()])


@hookimpl
def bots() -> list[Bot]:
    return [Bot("learner", choose, variants=[VARIANT])]
