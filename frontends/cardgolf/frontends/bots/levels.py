"""The levels: one judgement of the moves, made with a better or a worse memory."""

from collections.abc import Mapping
from random import Random

from attrs import frozen

from cardgolf.engine import Sight
from cardgolf.frontends.bots.playouts import play_out


@frozen
class Level:
    forgets: float = 0
    learned: bool = True

    def appraise(self, sight: Sight, rng: Random) -> Mapping[str, float]:
        if self.forgets:
            sight = sight.forgetting(self.forgets, rng)
        return (self.learned and sight.appraisal()) or play_out(sight, rng)


LEVELS = {
    "easy": Level(0.4),
    "medium": Level(0.1),
    "expert": Level(),
    "search": Level(learned=False),
}
