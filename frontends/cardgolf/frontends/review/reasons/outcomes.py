"""What a move does to a seat's hand, as far as the seat can tell before making it."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import and_
from statistics import mode

from attrs import frozen

from cardgolf.engine import STOCK, Match, Sight
from cardgolf.frontends.bots.hand_model import Hand, HandModel
from cardgolf.frontends.bots.sampling import SampledDeals
from cardgolf.frontends.bots.trying import LET_GO, after, middle, turn_moves

TRIALS = 8
"""A card that lies in the same place after a move in this many deals is a known one."""


@frozen
class Prospect:
    move: str
    hand: Hand
    """With None for an unknown card, and without the worst card if one must yet be let go."""
    gain: float
    came: list[str]
    left: list[str]
    """The known cards that come into the hand, and those that leave it."""
    offered: list[str]
    """The seat's known cards that are left where another player might take them."""
    draws: bool
    closes: bool
    looks_at: list[str]
    """The hands in which the seat gets to know a card."""


def outcome(sight: Sight, move: str, model: HandModel, deals: SampledDeals) -> Prospect:
    seat, layout, zone = sight.seat, sight.rules.layout, model.hands[sight.seat]
    ends = [after(deals.dealt(number), move, seat) for number in range(TRIALS)]
    size = mode(end.table.count(zone) for end in ends)  # by luck, a move may clear some cards
    ends = [end for end in ends if end.table.count(zone) == size]
    end = next((end for end in ends if end.moves), ends[0])
    hands = [end.table.cards(zone) for end in ends]
    hand = _whole(_common(hands, ordered=zone not in layout.hands), model)
    old, new = (Counter(filter(None, cards)) for cards in (sight.cards(zone), hand))
    own_zones = [name for name, owner in layout.owners.items() if owner == seat]
    own = Counter(card for name in own_zones for card in sight.cards(name) if card)
    later = end.sight(seat)
    return Prospect(
        move,
        hand,
        gain=model.estimate(hand) - model.estimate(_whole(sight.cards(zone), model)),
        came=list((new - old).elements()),
        left=list((old - new).elements()),
        offered=list(_newly_open(sight, later) & (own - new)) if end.moves else [],
        draws=end.table.count(STOCK) == deals.dealt(0).table.count(STOCK) - 1,
        closes=sight.closer is None and all(_closes(end, seat) for end in ends),
        looks_at=[
            name
            for name in model.hands
            if end.moves and later.cards(name).count(None) < sight.cards(name).count(None)
        ],
    )


def _common(hands: Sequence[Sequence[str]], ordered: bool) -> Hand:
    """What sampled hands have in common, with None where they differ."""
    if ordered:
        return [cards[0] if len(set(cards)) == 1 else None for cards in zip(*hands, strict=True)]
    common = list(reduce(and_, map(Counter, hands)).elements())
    return [*common, *[None] * (len(hands[0]) - len(common))]


def _whole(hand: Hand, model: HandModel) -> Hand:
    if model.is_whole(hand):
        return hand
    if None in hand:  # it has drawn, and what that brings is counted apart
        return [card for card in hand if card]
    return max(([*hand[:n], *hand[n + 1 :]] for n in range(len(hand))), key=model.estimate)


def _newly_open(sight: Sight, later: Sight) -> Counter[str]:
    """The cards that have come to lie face up in the middle of the table."""
    return Counter(
        card
        for zone, top in middle(sight.rules).items()
        if zone != STOCK
        for card in later.visible(zone)[top]
        if card and later.visible(zone).count(card) > sight.visible(zone).count(card)
    )


def _closes(end: Match, seat: int) -> bool:
    """Whether the round is ending, or will be however the seat finishes its turn."""
    ends = (after(end, move, seat) for move in turn_moves(end, seat) or [LET_GO])
    return all(not it.moves or it.table.closer == seat for it in ends)
