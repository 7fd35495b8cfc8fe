"""The levels: one judgement of the moves, made with a better or worse memory and eye."""

from collections.abc import Mapping
from random import Random

from attrs import frozen

from cardgolf.engine import Sight
from cardgolf.frontends.analysis.bots.hand_model import hand_model, typical_margin
from cardgolf.frontends.analysis.bots.lookahead import look_ahead
from cardgolf.frontends.analysis.bots.playouts import play_out


@frozen
class Level:
    forgets: float = 0
    """The chance that a card which is no longer in view slips its mind for this move."""
    blur: float = 0
    """The most by which it misjudges a move, as a share of a round's usual margin."""
    learned: bool = True
    """Whether it asks the variant's own expert first."""

    def appraise(self, sight: Sight, rng: Random) -> Mapping[str, float]:
        if not sight.moves:
            return {}
        if self.forgets:
            sight = sight.forgetting(self.forgets, rng)
        values = (self.learned and sight.appraisal()) or search(sight, rng)
        if not self.blur:
            return values
        most = self.blur * typical_margin(sight.rules)
        return {move: values[move] + rng.uniform(-most, most) for move in sight.moves}


def search(sight: Sight, rng: Random) -> Mapping[str, float]:
    model = hand_model(sight.rules)
    return look_ahead(sight, rng, model) if model else play_out(sight, rng)


LEVELS = {
    "easy": Level(forgets=0.25, blur=0.3),
    "medium": Level(forgets=0.05, blur=0.13),
    "expert": Level(),
    "search": Level(learned=False),
}
