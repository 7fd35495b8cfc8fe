"""Why one move is better than another, in a player's terms. No game is known by name.

Both moves are tried out on sampled deals. A sentence is said only if what it measures speaks for
the better move, so a reason never argues against the move that it explains.
"""

from collections.abc import Iterator
from itertools import islice

from cardgolf.engine import Language, Phrase, say
from cardgolf.frontends.bots.hand_model import hand_model
from cardgolf.frontends.bots.winning import sure_win
from cardgolf.frontends.review.reasons.comparison import Comparison
from cardgolf.frontends.review.reasons.hands import hand_reasons
from cardgolf.frontends.review.reasons.rounds import round_reasons

__all__ = ["Comparison", "why"]

_SENTENCES = 2


def why(compared: Comparison, language: Language) -> str:
    return " ".join(map(language, islice(_reasons(compared), _SENTENCES)))


def _reasons(compared: Comparison) -> Iterator[Phrase]:
    if compared.move == sure_win(compared.sight):
        yield say("It wins the game for certain.")
    elif model := hand_model(compared.sight.rules):
        yield from hand_reasons(compared, model)
    else:
        yield from round_reasons(compared)
