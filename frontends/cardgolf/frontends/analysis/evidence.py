"""Figures from the unseen cards that speak for a move or against another, in a player's terms."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from cardgolf.engine import DISCARD, STOCK, Match, Phrase, Sight, say
from cardgolf.frontends.analysis.bots.hand_model import HandModel, hand_model
from cardgolf.frontends.analysis.bots.playouts import sampled_margins
from cardgolf.frontends.analysis.bots.sampling import SampledDeals
from cardgolf.frontends.analysis.bots.trying import after, turn_moves

ENDINGS = 50


def evidence(sight: Sight, move: str, instead: str = "") -> Iterator[Phrase]:
    """Each sentence names only cards that the seat sees now."""
    if not (model := hand_model(sight.rules)):
        yield from _compared(sight, move, instead) if instead else ()
        return
    deals, seat = SampledDeals(sight, Random(0), model), sight.seat
    deal = deals.dealt(0)
    ends = {tried: after(deal, tried, seat) for tried in (move, instead) if tried}
    closing = [tried for tried, end in ends.items() if end.table.closer == seat or not end.moves]
    if closing and sight.closer is None:
        wins = sum(deals.ending(n, closing[0]).margin(seat) > 0 for n in range(ENDINGS))
        share = round(10 * wins / ENDINGS)
        yield say("Ending the round here wins it about {times} times in 10.", times=share)
    elif any(end.table.count(STOCK) < deal.table.count(STOCK) for end in ends.values()):
        yield from _better_unseen(sight, model)
    given = instead and _given(sight, model, ends[instead])
    if given and given != _given(sight, model, ends[move]):
        yield say("Discarding {card} helps the next player.", card=given)


def _compared(sight: Sight, move: str, instead: str) -> Iterator[Phrase]:
    margins = sampled_margins(sight, [move, instead], Random(0))
    pairs = list(zip(margins[move], margins[instead], strict=True))
    yield say(
        "Over {deals} ways that the cards may lie, it did better in {better} and worse in {worse}.",
        deals=len(pairs),
        better=sum(one > other for one, other in pairs),
        worse=sum(one < other for one, other in pairs),
    )


def _better_unseen(sight: Sight, model: HandModel) -> Iterator[Phrase]:
    top = sight.visible(DISCARD)[-1:] if DISCARD in sight.zones else []
    if not any(top) or not (unseen := Counter(sight.unknown(STOCK))):
        return
    hand = sight.cards(model.hands[sight.seat])
    to_beat = model.gain(hand, str(top[0]))
    yield say(
        "Of the {unseen} cards that you have not seen, {better} beat {card}.",
        card=top[0],
        unseen=unseen.total(),
        better=sum(count for card, count in unseen.items() if model.gain(hand, card) > to_beat),
    )


def _given(sight: Sight, model: HandModel, end: Match) -> str | None:
    """A card in the seat's sight that the move discards, and that the next player wants."""
    rival, sides = end.table.turn, sight.rules.teams or range(sight.players)
    if DISCARD not in sight.zones or not end.moves or sides[rival] == sides[sight.seat]:
        return None
    own = [zone for zone in sight.zones if zone.endswith(f"/{sight.seat}")]
    for card in end.table.cards(DISCARD)[-1:] if turn_moves(end, rival) else ():
        wanted = model.gain(sight.visible(model.hands[rival]), card) > 2 * model.turn
        if wanted and any(card in sight.visible(zone) for zone in own):
            return card
    return None
