"""A choice of several cards whose sets are too many to list. Each pick is a move of its own."""

from collections.abc import Sequence

from attrs import Factory, frozen

from cardgolf.engine.kit.words import card_label
from cardgolf.engine.language import say
from cardgolf.engine.rules.variant import Offer, Tap
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import HAND

DONE = "done"


@frozen
class Choice:
    """From `least` to `most` cards go from the mover's hand to their zone of `picked`."""

    verb: str
    picked: Sequence[str]
    most: int
    least: int = Factory(lambda self: self.most, takes_self=True)

    def moves(self, table: Table, cards: Sequence[str] | None = None) -> list[str]:
        """`VERB CARD` for each of `cards` or of the hand; and `done`, once enough are picked."""
        cards = table.cards(HAND[table.mover]) if cards is None else cards
        enough = table.count(self.picked[table.mover]) >= self.least
        return [f"{self.verb} {card}" for card in dict.fromkeys(cards)] + [DONE] * enough

    def play(self, table: Table, move: str) -> list[str]:
        """Make one of those moves. Gives the cards, once the choice is whole."""
        hand, picked = HAND[table.mover], self.picked[table.mover]
        if move != DONE:
            table.move(hand, picked, move.split()[-1])
        is_whole = move == DONE or table.count(picked) == self.most or not table.count(hand)
        return table.cards(picked) if is_whole else []

    def offer(self, table: Table, move: str) -> Offer | None:
        """None for a move that is no part of this choice."""
        if move == DONE:
            return Offer(say("Done"))
        verb, _, card = move.rpartition(" ")
        if verb != self.verb:
            return None
        hand, picked = HAND[table.mover], table.count(self.picked[table.mover])
        most = min(self.most - picked, table.count(hand))
        least, label = max(self.least - picked, 1), card_label(verb, [card])
        finish = DONE if least < most else None
        return Offer(label, [Tap(hand, card)], most, finish=finish, least=least)
