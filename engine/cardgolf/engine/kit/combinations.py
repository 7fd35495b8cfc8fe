"""Cards that go together: sets, runs and sums."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product

from cardgolf.engine.table.cards import RANKS, SUITS, rank, standard_pack, suit

Group = tuple[str, ...]


def pips(card: str) -> int:
    """1 for an ace, 10 for a court card, and the others their face."""
    return min(RANKS.index(rank(card)) + 1, 10)


def by_rank(cards: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for card in cards:
        found.setdefault(rank(card), []).append(card)
    return found


def sets(cards: Iterable[str], sizes: Iterable[int] = (3, 4)) -> list[Group]:
    """Every choice of cards of one rank, of each of these sizes."""
    alike = by_rank(cards).values()
    return [group for size in sizes for same in alike for group in combinations(same, size)]


def runs(
    cards: Iterable[str], least: int = 3, *, ranks: str = RANKS, one_suit: bool = True
) -> list[Group]:
    """Every choice of `least` or more cards that follow each other in `ranks`, the longest last."""
    held, found = [*cards], list[Group]()
    for group in [[c for c in held if suit(c) == s] for s in SUITS] if one_suit else [held]:
        same = by_rank(group)
        for line in "".join(it if it in same else " " for it in ranks).split():
            for start, stop in combinations(range(len(line) + 1), 2):
                if stop - start >= least:
                    found += product(*(same[it] for it in line[start:stop]))
    return sorted(found, key=len)


def sums(cards: Sequence[str], total: int, value: Callable[[str], int] = pips) -> list[Group]:
    """Every choice of cards whose values, which are all above 0, add up to `total`."""
    partial: list[tuple[int, Group]] = [(0, ())]
    for card in cards:
        adds = value(card)
        partial += [(had + adds, (*group, card)) for had, group in partial if had + adds <= total]
    return [group for had, group in partial if had == total]


def each_card(
    verbs: Iterable[str], faces: Iterable[str] = (), sizes: Iterable[int] = (1,)
) -> list[str]:
    """For `possible_moves`: each verb with each of `faces`, or with each group of those sizes."""
    pack = [*faces] or standard_pack()
    groups = [group for size in sizes for group in combinations(pack, size)]
    return [" ".join([verb, *group]) for verb in verbs for group in groups]
