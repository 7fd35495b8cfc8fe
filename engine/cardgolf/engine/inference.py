"""What a move tells of the hand that it came from. The rules alone say: the move was legal.

The hand's unknown cards are replaced with others, and the variant is asked for its moves. A player
who played a spade on a heart lead could have done so with any card in hand but a heart.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.table.constraints import Limit
from cardgolf.engine.table.recording import Json
from cardgolf.engine.table.state import TableState


def limits_shown(
    rules: Rules, before: TableState, mover: int, move: str, effects: Sequence[Json], seat: int
) -> Iterator[Limit]:
    """The limits on the mover's hands as they stood `before` the move, as `seat` can tell them."""
    bit, layout = 1 << seat, before.layout
    for hand in sorted(layout.hands):
        if layout.owners[hand] != mover or all(c[2] & bit for c in before.knowledge.zones[hand]):
            continue
        played = Counter(
            face
            for effect in effects
            if effect["kind"] == "moved" and effect["source"] == hand and seat in effect["seen_by"]
            for face in effect["cards"]
            if face and face in move.split()
        )
        table = before.copy(before.knowledge.resampled(bit, Random(0)))
        table.mover, table.history = mover, before.history_for(bit, rules.pack)
        if limit := _Trial(rules, table, hand, bit, played, move).limit():
            yield limit


class _Trial:
    """One hand, with the cards that the seat knew or saw played, and others tried beside them."""

    def __init__(
        self, rules: Rules, table: TableState, hand: str, bit: int, played: Counter[str], move: str
    ) -> None:
        self.moves, self.table, self.hand, self.move = rules.hooks.found["moves"], table, hand, move
        held = table.knowledge.zones[hand]
        self.known = [card for card in held if card[2] & bit]
        self.unknown = [card[1:] for card in held if not card[2] & bit]
        news = played - Counter(card[0] for card in self.known)
        self.known += [(face, *self.unknown.pop()) for face in news.elements()]
        self.faces = sorted(Counter(chain(*table.knowledge.pools(bit).values())) - news)

    def limit(self) -> Limit | None:
        size = len(self.unknown)
        if not size or all(map(self._allows, self._hands_of(self.faces))):
            return None
        barred = [face for face in self.faces if not self._allows([face] * size)]
        harmless = [face for face in self.faces if face not in barred]
        if not barred or not harmless:
            return None
        # Either any one such card would have barred the move, or it needed one of the others.
        none = not any(self._allows([face, *harmless[:1] * (size - 1)]) for face in barred)
        most, faces = 0 if none else size - 1, frozenset(barred)
        # A rule may turn on how cards go together, and then no count of faces stands for it.
        for hand in self._hands_of(barred) + self._hands_of(self.faces):
            if sum([face in faces for face in hand]) > most and self._allows(hand):
                return None
        return Limit(self.hand, faces, most + sum([card[0] in faces for card in self.known]))

    def _hands_of(self, faces: list[str]) -> list[list[str]]:
        """A few hands that have every one of these faces between them."""
        size = len(self.unknown)
        return [(faces * (size + 1))[start : start + size] for start in range(0, len(faces), size)]

    def _allows(self, faces: list[str]) -> bool:
        cards = self.known + [(face, *rest) for face, rest in zip(faces, self.unknown, strict=True)]
        self.table.knowledge.zones[self.hand] = sorted(cards, key=self.table.layout.order)
        return self.move in self.moves(self.table)
