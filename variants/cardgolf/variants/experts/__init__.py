"""What each move is worth in Golf and Scat, by networks that learned from self-play."""

from collections import Counter
from statistics import fmean

from cardgolf.engine import Sight
from cardgolf.variants.experts.games import GAMES, describe
from cardgolf.variants.experts.network import margins
from cardgolf.variants.experts.position import DRAW, after, holding, placements
from cardgolf.variants.experts.recall import drawable, position_moves, recall

__all__ = ["appraise"]


def appraise(sight: Sight) -> dict[str, float] | None:
    """The round's expected margin after each legal move, or None under rules not learned.

    At a larger table, Golf is valued as the mean of a duel with each rival. Scat is not valued
    there: only the lowest hand loses, which duels do not show.
    """
    name = next((name for name, game in GAMES.items() if game.is_played_in(sight)), None)
    if name is None or not sight.moves or (name == "scat" and len(sight.seats) > 2):
        return None
    duels = [_duel(name, sight, rival) for rival in sight.seats if rival != sight.seat]
    values = {move: fmean(duel[move] for duel in duels) for move in sight.moves}
    if "pass" in values and sight.history[-1][1] == "pass":
        # Two good players could pass for ever. The networks learned that a pass is answered.
        answer = max(value for move, value in values.items() if move != "pass")
        values["pass"] = min(values["pass"], answer - 0.001)
    return {move: round(value, 4) for move, value in values.items()}


def _duel(name: str, sight: Sight, rival: int) -> dict[str, float]:
    """Each move's value against one rival: the mean, over what may be drawn, of the best sequel."""
    game = GAMES[name]
    p = recall(game, sight, rival)
    branches = []
    for text, moves in position_moves(game, sight, p).items():
        if moves == [DRAW]:
            cards = drawable(game, sight)
            for card, count in Counter(cards).items():
                branches.append(
                    (text, count / len(cards), holding(after(p, DRAW), card), placements(p))
                )
        else:
            branches.append((text, 1.0, p, moves))
    sequels = [describe(after(start, move)) for _, _, start, moves in branches for move in moves]
    worth = iter(margins(name, sequels))
    values = dict.fromkeys(sight.moves, 0.0)
    for text, chance, _, moves in branches:
        values[text] += chance * max(next(worth) for _ in moves)
    return values
