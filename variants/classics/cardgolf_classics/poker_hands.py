"""The best poker hand among some cards."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgolf.engine import SUITS, kit

NAMES = (
    *("a high card", "a pair", "two pairs", "three of a kind", "a straight", "a flush"),
    *("a full house", "four of a kind", "a straight flush"),
)
_SHAPES = {(1, 1): 0, (2, 1): 1, (2, 2): 2, (3, 1): 3, (3, 2): 6, (3, 3): 6, (4, 1): 7}


class PokerHand(NamedTuple):
    strength: tuple[int, ...]
    """Its kind, and then the ranks that tell it from another of that kind."""
    cards: Sequence[str]

    @property
    def name(self) -> str:
        return NAMES[self.strength[0]]


def best_hand(cards: Sequence[str]) -> PokerHand:
    """Of five cards or more."""
    high_first = sorted(cards, key=_height, reverse=True)
    first, second, *_ = sorted(kit.by_rank(high_first).values(), key=len, reverse=True)
    kind = 7 if len(first) == 4 else _SHAPES[len(first), len(second)]
    matched = first + second if kind in (2, 6) else first
    hands = [_ranked(kind, matched + [card for card in high_first if card not in matched])]
    hands += _straights(4, high_first)
    for suit in SUITS:
        if len(flush := [card for card in high_first if card[1] == suit]) >= 5:
            hands += [_ranked(5, flush), *_straights(8, flush)]
    return max(hands)


def _height(card: str) -> int:
    return kit.ACES_HIGH.index(card[0])


def _ranked(kind: int, cards: list[str]) -> PokerHand:
    return PokerHand((kind, *map(_height, cards[:5])), cards[:5])


def _straights(kind: int, cards: list[str]) -> list[PokerHand]:
    """An ace is also below the two."""
    runs = kit.runs(cards, 5, ranks=f"A{kit.ACES_HIGH}", one_suit=False)
    return [PokerHand((kind, _height(run[-1])), run[:-6:-1]) for run in runs]
