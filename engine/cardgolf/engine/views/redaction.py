"""Effects with the faces taken out that an onlooker may not have."""

from collections.abc import Container
from typing import TypeVar

from attrs import evolve, frozen

from cardgolf.engine.table.cards import GAP
from cardgolf.engine.table.effects import (
    Dealt,
    Effect,
    Exchanged,
    Faces,
    Moved,
    Shown,
    Shuffled,
    mask_of,
)
from cardgolf.engine.table.zones import STOCK, Layout

E = TypeVar("E", bound=Moved | Shown | Shuffled | Dealt)


@frozen
class Onlooker:
    layout: Layout
    eyes: int
    """A card shows if all these seats see it: one seat, every seat for a spectator, or none."""
    recall: bool = False
    """Also name a card that was seen only as it left its place."""
    only: Container[str] | None = None
    """If given, no other face shows, whoever saw it."""
    named: Container[str | None] = ()
    """Cards that the move's own text names, which are recalled in any case."""

    @classmethod
    def at(cls, layout: Layout, seat: int | None, recall: bool = False) -> "Onlooker":
        return cls(layout, layout.everyone if seat is None else 1 << seat, recall)

    def sees(self, seats: int) -> bool:
        return seats & self.eyes == self.eyes

    def filtered(self, cards: Faces, seen: bool = True) -> Faces:
        if not seen:
            return (None,) * len(cards)
        only = self.only
        return cards if only is None else tuple(c if c == GAP or c in only else None for c in cards)

    def redacted(self, effect: Effect) -> Effect:
        match effect:
            case Moved():
                return self._moved(effect)
            case Exchanged():
                return Exchanged(self._moved(effect.there), self._moved(effect.back))
            case Shown():
                seen = self.sees(mask_of(effect.seen_by))
            case Shuffled():
                seen = self.sees(self.layout.sees[effect.zone])
            case Dealt():
                seen = self.sees(self.layout.sees[STOCK])
            case _:
                return effect
        return self._with_cards(effect, seen)

    def _moved(self, effect: Moved) -> Moved:
        recalled = self.recall or all(card in self.named for card in effect.cards)
        left = recalled and self.sees(self.layout.sees[effect.source])
        seen = left or self.sees(mask_of(effect.seen_by))
        return self._with_cards(effect, seen)

    def _with_cards(self, effect: E, seen: bool) -> E:
        cards = self.filtered(effect.cards, seen)
        return effect if cards is effect.cards else evolve(effect, cards=cards)
