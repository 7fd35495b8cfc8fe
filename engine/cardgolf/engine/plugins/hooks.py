"""What a plugin can supply. One module holds one variant, and any bots and commands."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, Protocol

import pluggy

from cardgolf.engine.language import Phrase
from cardgolf.engine.rules.variant import Offer, Variant
from cardgolf.engine.sight import Bot, Sight
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.values import Part

hookspec = pluggy.HookspecMarker("cardgolf")
hookimpl = pluggy.HookimplMarker("cardgolf")


class Hooks(Protocol):
    """pluggy calls those marked `firstresult`. The others, the hooks of play, are bound once."""

    @hookspec(firstresult=True)
    def variant(self) -> Variant:
        """Describe this module's game."""

    @hookspec
    def pack(self, options: Any) -> Sequence[str]:
        """The faces shuffled into the stock before each deal. By default, the standard 52."""

    @hookspec
    def deal(self, table: Table, hand_size: int) -> None:
        """Lay out a round from the stock."""

    @hookspec
    def moves(self, table: Table) -> Sequence[str]:
        """The mover's legal moves: at least one, and telling nothing that the mover cannot see."""

    @hookspec
    def play(self, table: Table, move: str) -> None:
        """Carry out one of those moves."""

    @hookspec
    def waiting(self, table: Table) -> Sequence[int]:
        """The seats that are all to move at once; none while play goes by turns."""

    @hookspec
    def interruptions(self, table: Table) -> Sequence[str]:
        """The moves that `table.mover` may make out of turn. Nobody waits for them."""

    @hookspec
    def worth(self, cards: Sequence[str], options: Any) -> Sequence[Part]:
        """How a hand counts: its value is the sum of the parts."""

    @hookspec
    def score(self, table: Table) -> Sequence[float]:
        """The round's score for every seat. By default, each hand's worth."""

    @hookspec
    def showdown(self, table: Table) -> None:
        """Show cards and make awards as a round ends, in place of the usual showdown."""

    @hookspec
    def starting_total(self, options: Any) -> float:
        """Each seat's total before the first round."""

    @hookspec
    def dealt_in(self, table: Table) -> Sequence[int]:
        """The seats that play the next round. The others are out of the game."""

    @hookspec
    def winners(self, table: Table) -> Sequence[int]:
        """After a round, who has won, if anyone yet. By default the options decide."""

    @hookspec
    def teams(self, options: Any, players: int) -> Sequence[int] | None:
        """Each seat's team, from 0."""

    @hookspec
    def most_players(self, options: Any) -> int:
        """A lower limit than the variant's, where the options set one."""

    @hookspec
    def hand_size(self, options: Any) -> int:
        """How many cards a hand must have to be worth anything."""

    @hookspec
    def possible_moves(self, options: Any, players: int, hand_size: int) -> Sequence[str]:
        """Every move that can ever be legal, so that an action number keeps its meaning."""

    @hookspec
    def prompt(self, table: Table) -> Phrase | str:
        """What the mover should do next."""

    @hookspec
    def status(self, table: Table) -> Phrase | str | None:
        """Anything that everyone should know and the cards do not show."""

    @hookspec
    def offer(self, table: Table, move: str) -> Offer | None:
        """A legal move's label and taps. None leaves them to the engine."""

    @hookspec
    def why_not(self, table: Table, move: str) -> Phrase | str | None:
        """The rule that forbids a move which the mover has tried."""

    @hookspec(firstresult=True)
    def earlier_versions(self) -> Mapping[int, object]:
        """For each earlier version of the rules, a module or class of the hooks that differed."""

    @hookspec
    def rule_of_thumb(self, sight: Sight, rng: Random) -> str:
        """A quick move, as a beginner would choose it."""

    @hookspec
    def appraise(self, sight: Sight) -> Mapping[str, float] | None:
        """What an expert thinks each legal move is worth. None leaves it to search."""

    @hookspec
    def appraise_roughly(self, sight: Sight) -> Mapping[str, float] | None:
        """The same, by an expert of a like game. It guides the search, which checks it."""

    @hookspec
    def spread(self, sight: Sight) -> Mapping[str, float] | None:
        """The standard deviation of the margin that `appraise` gives each move."""

    @hookspec(firstresult=True)
    def bots(self) -> Iterable[Bot]:
        """Players to add."""

    @hookspec(firstresult=True)
    def commands(self) -> Iterable[Any]:
        """Click commands to add to `cardgolf`."""
