"""The PettingZoo side: agents, turns and rewards."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from cardgolf.engine import Match, Rules, Sight
from cardgolf.frontends.rl.encoding import encoding, observe, to_move

_DEALS = 1000


class Environment(AECEnv):  # type: ignore[misc]
    """When a round ends, each seat that played it is rewarded with its margin over the others."""

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode is None or 'ansi', not {render_mode!r}.")
        self.rules, self.render_mode, self._chance = rules, render_mode, Random()
        self.metadata = {
            "name": f"cardgolf_{rules.variant.name}_v{rules.variant.version}",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        code = encoding(rules)
        self.action_spaces = {a: spaces.Discrete(code.actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (code.size,), np.float32),
                action_mask=spaces.Box(0, 1, (code.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def sight(self, agent: str) -> Sight:
        """What a bot in this agent's seat would get."""
        return self._match.sight(self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        return observe(self.sight(agent))

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance = Random(int(seed))
        for _ in range(_DEALS):  # a deal may end the game before anyone has moved
            self._match = Match(self.rules, self._chance.randbytes(32).hex())
            if self._match.moves:
                break
        else:
            raise ValueError(f"Every game of {self.rules.variant.name} ends with its deal.")
        self.agents, self._paid = self.possible_agents[:], 0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._turn()

    def step(self, action: Any) -> None:
        agent, match = self.agent_selection, self._match
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        match.play(to_move(self.sight(agent), action))
        self._cumulative_rewards[agent] = 0.0
        rounds, self._paid = range(self._paid, len(match.results)), len(match.results)
        self.rewards = {
            agent: float(sum(match.margin(seat, n) for n in rounds if self._played(seat, n)))
            for seat, agent in enumerate(self.possible_agents)
        }
        self._accumulate_rewards()
        self._turn()

    def render(self) -> str | None:
        """The table as the mover knows it."""
        if self.render_mode is None:
            return None
        sight = self.sight(self.agent_selection)
        lines = [f"Round {sight.round}, totals {list(sight.totals)}, for {self.agent_selection}"]
        for zone in sight.zones:
            cards = sight.cards(zone)
            faces = " ".join(card or "??" for card in cards) if any(cards) else f"({len(cards)})"
            lines.append(f"{zone}: {faces}")
        return "\n".join(lines)

    def close(self) -> None:
        """Nothing is held open."""

    def _played(self, seat: int, round: int) -> bool:
        lives = getattr(self.rules.options, "lives", None)
        return lives is None or sum(scores[seat] for scores in self._match.results[:round]) < lives

    def _turn(self) -> None:
        match = self._match
        self.agent_selection = self.possible_agents[match.table.turn]
        self.terminations = dict.fromkeys(self.agents, not match.moves)
        self.infos = {
            agent: {"moves": tuple(match.sight(seat).moves), "won": seat in match.winners}
            for seat, agent in enumerate(self.possible_agents)
        }
