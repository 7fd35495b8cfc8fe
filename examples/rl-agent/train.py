"""Learn what each action is worth, and save the weights: `python train.py [ROUNDS]`.

It plays rounds at random, and fits each action's return by ridge regression. Taking the action
with the highest return is then one step of policy improvement.
"""

import sys
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
from cardgolf_rl_agent import VARIANT, weights_file
from numpy.typing import NDArray

from cardgolf.frontends import rl

RIDGE = 300
"""How hard the weights are pulled towards 0. One round's margin is mostly luck."""


def experience(env: Any, rounds: int) -> Iterator[tuple[NDArray[Any], int, float]]:
    """Each decision: the observation, the action, and the margin that came of it."""
    rng = Random(0)
    for seed in range(rounds):
        env.reset(seed=seed)
        decisions, margins = [], {}
        for agent in env.agent_iter():
            seen, margins[agent], over, _, _ = env.last()
            action = None if over else rng.choice(seen["action_mask"].nonzero()[0].tolist())
            if action is not None:
                decisions.append((agent, seen["observation"].astype(np.float16), action))
            env.step(action)
        yield from ((seen, action, margins[agent]) for agent, seen, action in decisions)


def fit(seen: NDArray[Any], returns: NDArray[Any]) -> NDArray[Any]:
    x = seen.astype(np.float32)
    return np.linalg.solve(x.T @ x + RIDGE * np.eye(x.shape[1]), x.T @ returns)


def train(rounds: int) -> NDArray[Any]:
    env = rl.env(VARIANT, rounds=1)
    seen, actions, returns = map(np.array, zip(*experience(env, rounds), strict=True))
    gains = returns - seen @ fit(seen, returns)  # less what the position was worth anyway
    each = [actions == action for action in range(env.action_space("player_0").n)]
    return np.array([fit(seen[taken], gains[taken]) for taken in each])


if __name__ == "__main__":
    np.save(weights_file(), train(int(sys.argv[1]) if sys.argv[1:] else 6000))
    print(f"Saved {weights_file()}. Now try: cardgolf arena {VARIANT} learner random")
