"""What cards score in Cribbage: as they are played, and then in a hand."""

from collections.abc import Iterator, Sequence

from cardgolf.engine import kit

Score = tuple[int, str, Sequence[str]]
"""Points, their reason, and the cards that make them."""
OF_A_RANK = {2: "A pair", 3: "Three of a kind", 4: "Four of a kind"}


def pegged(cards: Sequence[str]) -> Iterator[Score]:
    """For the last card of a count."""
    if (count := sum(map(kit.pips, cards))) in (15, 31):
        yield 2, "Fifteen" if count == 15 else "Thirty-one", cards
    for size in range(len(cards), 1, -1):
        ranks = sorted("A23456789TJQK".index(card[0]) for card in cards[-size:])
        if ranks[0] == ranks[-1]:
            yield size * (size - 1), OF_A_RANK[size], cards[-size:]
            return
        if size > 2 and ranks == [*range(ranks[0], ranks[0] + size)]:
            yield size, "A run", cards[-size:]
            return


def counted(hand: Sequence[str], starter: str | None = None, crib: bool = False) -> Iterator[Score]:
    cards = [*hand, starter] if starter else [*hand]
    for fifteen in kit.sums(cards, 15):
        yield 2, "Fifteen", fifteen
    for same in kit.by_rank(cards).values():
        if len(same) > 1:
            yield len(same) * (len(same) - 1), OF_A_RANK[len(same)], same
    runs = kit.runs(cards, one_suit=False)
    yield from ((len(run), "A run", run) for run in runs if len(run) == len(runs[-1]))
    flush = [card for card in cards if card[1] == hand[0][1]]
    if flush[:4] == [*hand] and len(flush) >= 4 + crib:
        yield len(flush), "A flush", flush
    if starter and f"J{starter[1]}" in hand:
        yield 1, "The jack of the starter's suit", [f"J{starter[1]}"]


def points(scores: Iterator[Score]) -> int:
    return sum(score[0] for score in scores)
