"""A bot's advice to a player: the move, why, and what each move is worth."""

import math
from collections.abc import Mapping, Sequence
from copy import copy
from random import Random

from attrs import frozen

from cardgolf.engine import Bot, Language, Refusal, Sight, say
from cardgolf.frontends.bots.winning import sure_win
from cardgolf.frontends.review.reasons import Comparison, why

HINTS_FROM = "expert"
"""The bot that advises people. The lower levels misjudge moves on purpose."""


@frozen
class Advice:
    move: str
    reason: str
    """It names only cards that the seat sees now: remembering is left to the player."""
    values: Mapping[str, float]
    """Each legal move's expected margin for the round, best first; empty if the bot cannot say."""
    rest: Sequence[str] = ()
    """Where several cards are one choice, the moves that pick the others."""


def advise(sight: Sight, bot: Bot, rng: Random, language: Language) -> Advice:
    # Both get the same chance, so that the move and the values agree.
    values, move = appraised(sight, bot, copy(rng)), sight.ask(bot, rng)
    if not move:
        raise Refusal("not_your_turn", say("It is another player's turn."))
    language = sight.rules.variant.translating(language)
    if len(sight.moves) == 1:
        reason = language("There is no other move.")
    elif values.get(move) == max(values.values(), default=math.nan) or move == sure_win(sight):
        reason = why(_against_another(sight, move, values), language)
    elif bot.name == HINTS_FROM:
        reason = language("Another move may score more, but this one is likelier to win the game.")
    else:
        reason = language("It is what this bot would play.")
    worths = {move: round(worth, 3) for move, worth in values.items()}
    return Advice(move, reason, worths, _rest_of_the_choice(sight, move, bot, rng))


def _rest_of_the_choice(sight: Sight, move: str, bot: Bot, rng: Random) -> list[str]:
    match, seat, picks = sight.resample(rng), sight.seat, [move]
    match.table.mover = seat
    offer = sight.rules.hooks.ask("offer", match.table, move)
    while offer and len(picks) < offer.choose and picks[-1] != offer.finish:
        match.play(picks[-1], seat)
        if not match.moves_of(seat):
            break
        picks.append(match.sight(seat).ask(bot, rng))
    return picks[1:]


def _against_another(sight: Sight, move: str, values: Mapping[str, float]) -> Comparison:
    """The next best move is often as good, as a neighbouring slot or card is, and teaches nothing.
    So take the best of another kind, or else the best card that is clearly worse."""
    leads = {other: values.get(move, 0) - values.get(other, 0) for other in values or sight.moves}
    verb, *words = move.split()
    others = [other for other in leads if other != move]
    other = next((it for it in others if it.split()[0] != verb), others[0])
    for worse in others if other.split()[0] == verb else ():
        card = worse.removeprefix(f"{verb} ")
        if leads[worse] >= max(leads.values()) / 4 and _is_held(sight, card) and card not in words:
            return Comparison(sight, move, worse, leads[worse], say("{card}", card=card))
    return Comparison(sight, move, other, leads[other], say("the next best choice"))


def _is_held(sight: Sight, card: str) -> bool:
    hand = sight.rules.hands[sight.seat] if sight.rules.hands else ""
    return hand in sight.rules.layout.hands and card in sight.visible(hand)


def appraised(sight: Sight, bot: Bot, rng: Random) -> dict[str, float]:
    """The bot's value for each legal move, best first. A bot that fails is named."""
    if bot.appraise is None or not sight.moves:
        return {}
    try:
        given = bot.appraise(sight, rng)
        values = {move: float(given[move]) for move in sight.moves}
        if not all(map(math.isfinite, values.values())):
            raise ValueError("a move's worth is not a finite number")
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise Refusal(
            "plugin_error", say("The bot {name} failed.", name=bot.name), cause
        ) from error
    return dict(sorted(values.items(), key=lambda item: -item[1]))
