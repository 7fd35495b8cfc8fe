"""The PettingZoo side: agents, turns and rewards."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from cardgolf.engine import Match, Rules, Sight
from cardgolf.frontends.bots.learning.encoding import encoding
from cardgolf.frontends.rl.actions import actions_of
from cardgolf.frontends.rl.spaces import observe, to_move

_DEALS = 1000


class Environment(AECEnv):  # type: ignore[misc]
    """When a round ends, each seat that played it is rewarded with its margin over the others."""

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}.")
        self.rules, self.render_mode, self.moves_in_info = rules, render_mode, True
        self._chance: Random | None = None  # made by `reset`, or copies would all deal alike
        self.metadata = {
            "name": f"cardgolf_{rules.variant.name}_v{rules.variant.version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        size, actions = encoding(rules).size, actions_of(rules).count
        self.action_spaces = {a: spaces.Discrete(actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def __getattr__(self, name: str) -> Any:
        """PettingZoo's own wrapper would say this too, but it slows every step by a tenth."""
        if name in ("agents", "agent_selection", "rewards", "terminations", "_match"):
            raise AttributeError("There is no game yet. Call `reset` first.")
        raise AttributeError(name)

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
        if seed is not None or self._chance is None:
            self._chance = Random(None if seed is None else int(seed))
        for _ in range(_DEALS):  # a deal may end the game before anyone has moved
            self._match = Match(self.rules, self._chance.randbytes(32).hex())
            if self._match.moves:
                break
        else:
            raise ValueError(f"Every game of {self.rules.variant.name} ends with its deal.")
        self.agents, self._rounds_rewarded = self.possible_agents[:], 0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._offer_chances()
        self._begin_turn()

    def step(self, action: Any) -> None:
        agent, match = self.agent_selection, self._match
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if move := to_move(sight := self.sight(agent), action):
            match.play(move, sight.seat)
            self._offer_chances()
        else:
            self._may_interrupt.pop()
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.possible_agents, 0.0)
        for number in (rounds := range(self._rounds_rewarded, len(match.results))):
            for seat in match.dealt_in[number]:
                self.rewards[self.possible_agents[seat]] += match.margin(seat, number)
        if rounds:
            self._accumulate_rewards()
        self._rounds_rewarded = len(match.results)
        self._begin_turn()

    def render(self) -> str | None:
        """The table as the mover knows it. In the mode `human` it is printed, after each step."""
        if self.render_mode is None:
            return None
        sight = self.sight(self.agent_selection)
        lines = [f"Round {sight.round}, totals {list(sight.totals)}, for {self.agent_selection}"]
        for zone in sight.zones:
            cards = sight.cards(zone)
            shown = ("??" if card is None else card or "--" for card in cards)
            faces = " ".join(shown) if any(cards) else f"({cards.count(None)})"
            lines.append(f"{zone}: {faces}")
        return print(*lines, "", sep="\n") if self.render_mode == "human" else "\n".join(lines)

    def close(self) -> None:
        """Nothing is held open."""

    def _offer_chances(self) -> None:
        """Each seat that may move out of turn is asked, in an order that chance decides."""
        match, self._may_interrupt = self._match, list[int]()
        if "interruptions" in self.rules.hooks.by_name:
            others = (seat for seat in match.table.seats if seat not in match.waiting)
            self._may_interrupt += filter(match.moves_of, others)
            assert self._chance
            self._chance.shuffle(self._may_interrupt)

    def _begin_turn(self) -> None:
        match = self._match
        self.agent_selection = self.possible_agents[[match.table.turn, *self._may_interrupt][-1]]
        self.terminations = dict.fromkeys(self.agents, not match.moves)
        self.infos = {}
        for seat, agent in enumerate(self.possible_agents):
            moves = {"moves": tuple(match.moves_of(seat))} if self.moves_in_info else {}
            self.infos[agent] = {**moves, "won": seat in match.winners}
        if self.render_mode == "human":
            self.render()
