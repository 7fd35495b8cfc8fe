"""Any game as a PettingZoo environment, and a seat's sight as an agent's observation.

Only `env` needs the extra `rl`: a trained bot plays with `observe` and `to_move` alone.
"""

from typing import Any

from cardgolf.engine import Plugins
from cardgolf.frontends.rl.spaces import observe, to_action, to_move

__all__ = ["env", "observe", "to_action", "to_move"]


def env(
    variant: str,
    players: int | None = None,
    *,
    plugins: Plugins | None = None,
    render_mode: str | None = None,
    **options: object,
) -> Any:
    """An AEC environment in which an episode is a whole game. `options` are the variant's.

    By default there are two players, or as near to that as the game allows.
    """
    try:
        from cardgolf.frontends.rl.environment import Environment
    except ImportError as error:
        raise ImportError(f"This needs Cardgolf's `rl` extra ({error}).") from error
    plugins = plugins or Plugins()
    if players is None:
        players = min(plugins.variant(variant).players, key=lambda count: abs(count - 2))
    rules = plugins.rules(variant, players, options)
    return Environment(rules, render_mode)
