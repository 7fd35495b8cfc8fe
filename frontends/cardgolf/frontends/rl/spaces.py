"""A sight as an observation, and moves as action numbers. docs/rl.md specifies both."""

import operator
from functools import lru_cache
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from cardgolf.engine import Rules, Sight
from cardgolf.frontends.bots.learning.encoding import encoding

UNLISTED_ACTIONS = 256
"""The size of the action space where a variant does not list its possible moves."""


def observe(sight: Sight) -> dict[str, NDArray[Any]]:
    """What the environment would give this seat: `observation`, and `action_mask`."""
    code, actions = encoding(sight.rules), actions_of(sight.rules)
    mask = np.zeros(actions.count, np.int8)
    mask[list(actions.legal(sight))] = 1
    return {"observation": code.vectors([code.ones(sight)])[0], "action_mask": mask}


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


class Actions:
    """The numbers of the moves under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        listed = rules.possible_moves()
        self._numbers = {move: n for n, move in enumerate(dict.fromkeys(listed or ()))}
        self.count = len(self._numbers) or UNLISTED_ACTIONS
        self._decline: int | None = None
        if "interruptions" in rules.hooks.by_name:
            self._decline, self.count = self.count, self.count + 1

    def legal(self, sight: Sight) -> dict[int, str]:
        """A seat that may move out of turn may also decline to, which is the empty move."""
        moves = self._numbered(sight)
        if moves and self._decline is not None and sight.seat not in sight.waiting:
            moves[self._decline] = ""
        return moves

    def _numbered(self, sight: Sight) -> dict[int, str]:
        moves = sight.moves
        if not self._numbers and len(moves) <= UNLISTED_ACTIONS:
            return dict(enumerate(moves))
        if unlisted := [move for move in moves if move not in self._numbers]:
            raise ValueError(
                f"{sight.variant} must list {unlisted[-1]!r} in its hook `possible_moves`:"
                f" there are {len(moves)} legal moves, and no action stands for that one."
            )
        return {self._numbers[move]: move for move in moves}


actions_of = lru_cache(maxsize=32)(Actions)
