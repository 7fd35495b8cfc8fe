"""Any game as a PettingZoo environment, and a seat's sight as an agent's observation.

Only `env` needs the extra `rl`: a trained bot plays with `observe` and `to_move` alone.
"""

from typing import Any

from cardgolf.engine import Plugins
from cardgolf.frontends.rl.encoding import observe, to_action, to_move

__all__ = ["env", "observe", "to_action", "to_move"]


def env(
    variant: str,
    players: int = 2,
    *,
    plugins: Plugins | None = None,
    render_mode: str | None = None,
    **options: object,
) -> Any:
    """An AEC environment in which an episode is a whole game. `options` are the variant's."""
    try:
        from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]

        from cardgolf.frontends.rl.environment import Environment
    except ImportError as error:
        raise ImportError(f"This needs Cardgolf's `rl` extra ({error}).") from error
    rules = (plugins or Plugins()).rules(variant, players, options)
    return OrderEnforcingWrapper(Environment(rules, render_mode))
