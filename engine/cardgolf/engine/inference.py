"""What a move tells of the hand that it came from. The rules alone say: the move was legal.

The hand's unknown cards are replaced with others, and the variant is asked for its moves. A player
who played a spade on a heart lead could have done so with any card in hand but a heart.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from random import Random
from typing import TYPE_CHECKING

from cardgolf.engine.refusals import PLUGIN_FAILURES
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.table.constraints import HandConstraint
from cardgolf.engine.table.effects import Effect
from cardgolf.engine.table.table import Table

if TYPE_CHECKING:
    from cardgolf.engine.match import Match

_TELLING_MOVES = 80
"""How far back a round's moves are read for what they show. Older cards have mostly moved on."""


def constraints_for(match: "Match", seat: int) -> Sequence[HandConstraint]:
    """What this round's moves have shown `seat` of the others' hands.

    A sample has no seed to play the round again by, so it keeps its original's answer.
    """
    table, cards = match.table, match.table.knowledge
    if cards.constraints[0] != (now := (seat, len(table.history))):
        cards.constraints = now, ()
        if match.moves and table.history and table.layout.hands and not match.one_round:
            with suppress(*PLUGIN_FAILURES):  # a hook may trip on a hand that is only tried
                cards.constraints = now, _read_round(match, seat)
    return cards.constraints[1]


def _read_round(match: "Match", seat: int) -> list[HandConstraint]:
    """Play the round again from its deal, since a table does not keep how it stood before."""
    table, history = match.table.copy(), match.table.history
    table.round, table.notes = table.round - 1, dict(table.earlier_notes)
    again = match.at(match.rules, table, table.dealer, moves=())
    again.effects_of(None)
    found: list[HandConstraint] = []
    for number, (mover, move) in enumerate(history):
        before, effects = table.copy(), again.effects_of(move, mover)
        if len(history) - number <= _TELLING_MOVES and not table.is_secret(number, seat):
            for new in _shown(match.rules, before, mover, move, effects, seat):
                if not any(old.implies(new) for old in found):
                    found = [*(old for old in found if not new.implies(old)), new]
        found = [each.after(effects, seat) for each in found]
        found = [each for each in found if each.most < table.count(each.hand)]
    same = all(table.cards(zone) == match.table.cards(zone) for zone in table.layout.zones)
    return found if same else []  # a table that was changed by hand has no past to read


def _shown(
    rules: Rules, before: Table, mover: int, move: str, effects: Sequence[Effect], seat: int
) -> Iterator[HandConstraint]:
    """What a move shows `seat` of the mover's hands, as they stood `before` it."""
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
        if constraint := _Trial(rules, table, hand, bit, played, move).constraint():
            yield constraint


class _Trial:
    """One hand, with the cards that the seat knew or saw played, and others tried beside them."""

    def __init__(
        self, rules: Rules, table: Table, hand: str, bit: int, played: Counter[str], move: str
    ) -> None:
        self.moves, self.table, self.hand, self.move = (
            rules.hooks.by_name["moves"],
            table,
            hand,
            move,
        )
        held = table.knowledge.zones[hand]
        self.known = [card for card in held if card[2] & bit]
        self.unknown = [card[1:] for card in held if not card[2] & bit]
        news = played - Counter(card[0] for card in self.known)
        self.known += [(face, *self.unknown.pop()) for face in news.elements()]
        self.faces = sorted(Counter(chain(*table.knowledge.pools(bit).values())) - news)

    def constraint(self) -> HandConstraint | None:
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
        return HandConstraint(
            self.hand, faces, most + sum([card[0] in faces for card in self.known])
        )

    def _hands_of(self, faces: list[str]) -> list[list[str]]:
        """A few hands that have every one of these faces between them."""
        size = len(self.unknown)
        return [(faces * (size + 1))[start : start + size] for start in range(0, len(faces), size)]

    def _allows(self, faces: list[str]) -> bool:
        cards = self.known + [(face, *rest) for face, rest in zip(faces, self.unknown, strict=True)]
        self.table.knowledge.zones[self.hand] = sorted(cards, key=self.table.layout.order)
        return self.move in self.moves(self.table)
