"""The levels. The weaker ones forget cards, look less far ahead, and misjudge kinds of move."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random

from attrs import frozen

from cardgolf.engine import Refusal, Rules, Sight
from cardgolf.frontends.bots.advice import favouring, guided
from cardgolf.frontends.bots.guides import Guide, by_rule_of_thumb
from cardgolf.frontends.bots.hand_model import hand_model
from cardgolf.frontends.bots.lookahead import LEAD_KEPT, look_ahead
from cardgolf.frontends.bots.playouts import WORK, play_out
from cardgolf.frontends.bots.trying import LET_GO, after
from cardgolf.frontends.bots.winning import best_move

SLIPS = 0.16
"""With no hand to better, this times `misjudges` is the chance of making the second best move."""
_Judge = Callable[[Sight, Random], Mapping[str, float]]


@frozen
class Level:
    forgets: float = 0
    """The chance that a card which is no longer in view slips its mind for this move."""
    misjudges: float = 0
    """The most by which it misjudges a kind of move, in the gains of an ordinary turn.

    All moves with one verb are misjudged alike. So it may draw when it should take, or knock a turn
    early, but it never puts a card in a silly place.
    """
    learned: bool = True
    """Whether it uses the variant's own expert, or its weights."""
    replies: bool = True
    """Whether its search asks what the next player can take."""
    work: int = WORK
    guide: Guide | None = None
    """To search with, in place of the variant's own expert and weights."""

    def appraise(self, sight: Sight, rng: Random) -> Mapping[str, float]:
        values = self._from_memory(self._values, sight, rng) if sight.moves else {}
        return {move: values[move] for move in sight.moves}

    def choose(self, sight: Sight, rng: Random) -> str:
        if len(moves := sight.moves) == 1:
            return moves[0]
        values = self._from_memory(self._values, sight, rng)
        return best_move(sight, values, rng, self.learned)

    def interrupt(self, sight: Sight, rng: Random) -> str | None:
        values = self._from_memory(self._search, sight, rng)
        return max([LET_GO, *sight.moves], key=values.__getitem__) or None

    def _from_memory(self, judge: _Judge, sight: Sight, rng: Random) -> Mapping[str, float]:
        if self.forgets:
            with suppress(Refusal):  # it forgot something that the rules rely on
                return judge(sight.forgetting(self.forgets, rng), rng)
        return judge(sight, rng)

    def _values(self, sight: Sight, rng: Random) -> Mapping[str, float]:
        learned = self.learned and not self.guide and sight.appraisal()
        values = learned or self._search(sight, rng)
        if not self.misjudges:
            return values
        if not (model := hand_model(sight.rules)):
            return _slipped(sight, values, rng) if rng.random() < SLIPS * self.misjudges else values
        # The search counts only part of a lead, and in lives a turn's gain is very slight.
        most = self.misjudges * model.margin(model.turn) * (1 if learned else LEAD_KEPT)
        most *= 1 if model.in_points else 4 if learned else 2.5
        verbs = {move: move.partition(" ")[0] for move in values}
        errors = {verb: rng.uniform(-most, most) for verb in dict.fromkeys(verbs.values())}
        return {move: value + errors[verbs[move]] for move, value in values.items()}

    def _search(self, sight: Sight, rng: Random) -> Mapping[str, float]:
        guide = self.guide or (_trained(sight.rules) if self.learned else None)
        if not (model := hand_model(sight.rules)):
            return play_out(sight, rng, guide or by_rule_of_thumb(sight.rules), self.work)
        values = look_ahead(sight, rng, model, self.replies)
        if guide and guide.usual and LET_GO not in values:
            return favouring(guide.usual((sight, sight.moves, rng)), values, model)
        return guided(sight, values, model) if self.learned else values


def _slipped(sight: Sight, values: Mapping[str, float], rng: Random) -> Mapping[str, float]:
    """The best two moves change places, unless that would end the round, as giving up does."""
    best, second, *_ = [*sorted(sight.moves, key=values.__getitem__, reverse=True)] * 2
    if not after(sight.resample(rng), second, sight.seat).moves:
        return values
    return {**values, best: values[second] - 1e-6, second: values[best]}


def _trained(rules: Rules) -> Guide | None:
    if not rules.variant.weights:
        return None
    from cardgolf.frontends.bots.learning.guide import by_own_weights

    return by_own_weights(rules)


LEVELS = {
    "easy": Level(forgets=0.25, misjudges=1.3, learned=False, replies=False, work=WORK // 12),
    "medium": Level(forgets=0.05, misjudges=0.5, work=WORK // 5),
    "expert": Level(),
    "search": Level(learned=False),
}
