"""A sight as an observation, and moves as action numbers. docs/rl.md specifies both."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from cardgolf.engine import Sight
from cardgolf.frontends.bots.learning.batches import shares
from cardgolf.frontends.bots.learning.encoding import encoding
from cardgolf.frontends.rl.actions import actions_of


def observe(sight: Sight) -> dict[str, NDArray[Any]]:
    """What the environment would give this seat: `observation`, and `action_mask`."""
    code, actions = encoding(sight.rules), actions_of(sight.rules)
    mask = bytearray(actions.count)
    for action in actions.legal(sight):
        mask[action] = 1
    return {
        "observation": shares(code, code.counts(sight)),
        "action_mask": np.frombuffer(mask, np.int8),
    }


def to_move(sight: Sight, action: SupportsIndex) -> str:
    """The move that an action stands for. If it is not legal, the error names those that are.

    Declining to move out of turn is the empty text, as it is from `Sight.ask`.
    """
    legal = actions_of(sight.rules).legal(sight)
    try:
        return legal[operator.index(action)]
    except (KeyError, TypeError):
        raise _illegal(action, legal) from None


def to_action(sight: Sight, move: str) -> int:
    """The action for a legal move, so that any bot can sit in the environment."""
    legal = actions_of(sight.rules).legal(sight)
    for action, its_move in legal.items():
        if its_move == move:
            return action
    raise _illegal(move, legal)


def _illegal(asked: object, legal: dict[int, str]) -> ValueError:
    named = ", ".join(f"{action} ({move or 'decline'})" for action, move in sorted(legal.items()))
    return ValueError(f"{asked} is not legal now. Legal actions: {named or 'none'}.")
