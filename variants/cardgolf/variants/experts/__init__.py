"""What each move is worth in Golf and Scat, by networks that learned from self-play."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from cardgolf.engine import Sight
from cardgolf.variants.experts import house_rules
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import LearnedGame, describe
from cardgolf.variants.experts.network import margins
from cardgolf.variants.experts.position import Position, after
from cardgolf.variants.experts.recall import drawable, position_moves, recall

__all__ = ["appraise"]


def appraise(sight: Sight) -> dict[str, float] | None:
    """The round's expected margin after each legal move; None under rules far from those learned.

    A larger table is valued as a duel with each rival.
    """
    found = house_rules.nearest(sight.variant, sight.options)
    if found is None or not sight.moves:
        return None
    sides = sight.rules.teams or range(sight.players)
    rivals = [rival for rival in sight.seats if sides[rival] != sides[sight.seat]]
    duels = [_duel(*found, sight, rival) for rival in rivals]
    values = {move: fmean(duel[move] for duel in duels) for move in sight.moves}
    if sight.variant == "scat" and len(duels) > 1:
        values = {m: house_rules.at_a_table_of_scat(m, [d[m] for d in duels]) for m in values}
    if "pass" in values and (not found[1].may_pass or _answers_a_pass(sight)):
        # Two good players could pass for ever. The networks learned that a pass is answered.
        answer = max(value for move, value in values.items() if move != "pass")
        values["pass"] = min(values["pass"], answer - 0.001)
    return {move: round(value, 4) for move, value in values.items()}


def _answers_a_pass(sight: Sight) -> bool:
    return any(move == "pass" for _, move in sight.history[-1:])


def _duel(name: str, game: LearnedGame, sight: Sight, rival: int) -> dict[str, float]:
    """Each move's value against one rival: the mean, over what may turn up, of the best sequel."""
    branches = list(_branches(game, sight, recall(game, sight, rival)))
    sequels = [sequel for _, _, choices in branches for sequel in choices]
    learned = iter(margins(name, [describe(sequel) for sequel in sequels]))
    values = dict.fromkeys(sight.moves, 0.0)
    for text, chance, choices in branches:
        values[text] += chance * max(house_rules.revalued(sight, p, next(learned)) for p in choices)
    return values


def _branches(
    game: LearnedGame, sight: Sight, p: Position
) -> Iterator[tuple[str, float, list[Position]]]:
    """For each move and each card that it may turn up: the chance, and how the turn can end."""
    for text, moves in position_moves(game, sight, p).items():
        late_flip = moves[0] >= at.FLIP and sight.notes["phase"] != "open"
        if moves == [at.DRAW] or late_flip:
            cards = drawable(game, sight)
            for card, count in Counter(cards).items():
                if late_flip:
                    ends = [_turn_over(at.flipped(p, moves[0] - at.FLIP, card))]
                else:
                    held = at.holding(after(p, at.DRAW), card)
                    ends = [after(held, move) for move in at.placements(p)]
                yield text, count / len(cards), ends
        else:
            yield text, 1.0, [_turn_over(p)] if text == "skip" else [after(p, m) for m in moves]


def _turn_over(p: Position) -> Position:
    """The networks learned no turn that ends with a flip, so it is shown as a swap."""
    return [*p[: at.LAST_MOVE], at.SWAP, *p[at.LAST_MOVE + 1 :]]
