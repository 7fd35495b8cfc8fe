"""Whether a move was a mistake, judged on the mover's sight alone."""

from functools import cached_property
from random import Random
from statistics import fmean, stdev

from cardgolf.engine import Bot, Sight
from cardgolf.frontends.bots.winning import best_move
from cardgolf.frontends.review.hints import appraised
from cardgolf.frontends.review.resolution import least_loss

JUDGE = "expert"
SECOND_LOOKS = 4
"""How often a judge that samples looks again, with other samples, at a move that seems to lose."""
MOST_MOVES = SECOND_LOOKS + 2
"""Judging one position takes at most as long as a bot needs for this many moves."""
STANDARD_ERRORS = 3.18
"""Student's t for that many looks: a move that loses nothing is called a mistake once in 40."""


class Position:
    """One seat's choice, as the judge sees it. Each look is taken once, when it is first needed."""

    def __init__(self, sight: Sight, judge: Bot) -> None:
        self.sight, self._judge = sight, judge
        self._looks: dict[int, dict[str, float]] = {}

    @property
    def values(self) -> dict[str, float]:
        """Each legal move's expected margin, best first."""
        return self._look(0)

    @cached_property
    def best(self) -> str:
        """The judge's own move. For the sake of the game, it may not have the best margin."""
        return best_move(self.sight, self.values, self._rng(0))

    def lost(self, move: str) -> float:
        """What the move gives away against the best, or 0 if the judge cannot be sure."""
        values = self.values
        if len(self.sight.moves) == 1 or values[move] == max(values.values()):
            return 0
        least = least_loss(self.sight.rules)
        if (lost := values[self.best] - values[move]) <= least:
            return 0
        numbers = range(1, SECOND_LOOKS + 1)
        # Whether to leave the best margin for the game's sake is itself decided by samples.
        if any(best_move(self.sight, values, self._rng(number)) == move for number in numbers):
            return 0
        if self.sight.appraisal():
            return lost
        # The samples that picked the best move flatter it, so only fresh ones are counted.
        losses = []
        for number in numbers:
            losses.append(self._look(number)[self.best] - self._look(number)[move])
            if losses[-1] <= 0:  # the other looks could hardly make the loss certain
                return 0
        doubt = STANDARD_ERRORS * stdev(losses) / SECOND_LOOKS**0.5
        return fmean(losses) if fmean(losses) > max(doubt, least) else 0

    def _look(self, number: int) -> dict[str, float]:
        if number not in self._looks:
            self._looks[number] = appraised(self.sight, self._judge, self._rng(number))
        return self._looks[number]

    def _rng(self, look: int) -> Random:
        """The game's seed is kept out of this: it stands for cards that the seat cannot see."""
        return Random(f"{self.sight.round}:{len(self.sight.history)}" + f":{look}" * bool(look))
