"""The numbers that stand for a game's moves."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from random import Random

from cardgolf.engine import Match, Rules, Sight

SPARE = 256
"""Actions for the legal moves that are not in a list which was worked out."""
STUDY = 4000
"""Random moves from which the list is worked out."""
MOST = 3000
"""Moves of one form, such as `play CARD CARD`. A form with more is left to the spare actions."""


class Actions:
    def __init__(self, rules: Rules) -> None:
        listed = rules.possible_moves()
        self._numbers = {move: n for n, move in enumerate(dict.fromkeys(listed or _like(rules)))}
        self._spare = range(len(self._numbers), len(self._numbers) + SPARE * (not listed))
        self._decline = self._spare.stop if "interruptions" in rules.hooks.by_name else None
        self.count = self._spare.stop + (self._decline is not None)

    def legal(self, sight: Sight) -> dict[int, str]:
        """A seat that may move out of turn may also decline to, which is the empty move."""
        numbers, moves = self._numbers, sight.moves
        legal = {numbers[move]: move for move in moves if move in numbers}
        if len(legal) < len(moves):
            unlisted = [move for move in moves if move not in numbers]
            if len(unlisted) > len(self._spare):
                raise ValueError(
                    f"{sight.variant} must list {unlisted[-1]!r} in its hook `possible_moves`:"
                    f" there are {len(moves)} legal moves, and no action stands for that one."
                )
            legal |= zip(self._spare, unlisted, strict=False)
        if legal and self._decline is not None and sight.seat not in sight.waiting:
            legal[self._decline] = ""
        return legal


actions_of = lru_cache(maxsize=32)(Actions)


def _like(rules: Rules) -> Iterator[str]:
    """Every move like one that random play meets, with any card and any number in between."""
    forms = defaultdict[tuple[str, int], list[list[str]]](list)
    for words in map(str.split, _met(rules)):
        forms[words[0], len(words)].append(words[1:])
    for (verb, _), found in sorted(forms.items()):
        places = [_widened(words, rules.pack) for words in zip(*found, strict=True)]
        if math.prod(map(len, places)) <= MOST:
            yield from (" ".join([verb, *words]) for words in product(*places))


def _widened(words: Iterable[str], pack: Iterable[str]) -> list[str]:
    seen, faces = set(words), [*dict.fromkeys(pack)]
    numbers = [int(word) for word in seen if word.isdecimal()]
    between = [*map(str, range(min(numbers), max(numbers) + 1)[: MOST + 1])] if numbers else []
    return [*dict.fromkeys(faces * (not seen.isdisjoint(faces)) + between + sorted(seen))]


def _met(rules: Rules) -> set[str]:
    rng, met, match = Random(0), set[str](), Match(rules, "actions")
    for number in range(STUDY):
        if not match.moves:
            match = Match(rules, str(number))
            continue
        legal = [(move, seat) for seat in match.table.seats for move in match.moves_of(seat)]
        met.update(move for move, _ in legal)
        match.play(*rng.choice(legal))
    return met
