"""Effects with the faces taken out that an onlooker may not have."""

from collections.abc import Container
from typing import Any, TypeVar, cast

from attrs import frozen

from cardgolf.engine.table.cards import GAP
from cardgolf.engine.table.effects import (
    Awarded,
    Dealt,
    Effect,
    Faces,
    Moved,
    Shown,
    Shuffled,
    mask_of,
)
from cardgolf.engine.table.zones import STOCK, Layout

E = TypeVar("E", bound=Moved | Shown | Shuffled | Dealt | Awarded)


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
            return [None] * len(cards)
        only = self.only
        return cards if only is None else [c if c == GAP or c in only else None for c in cards]

    def redacted(self, effect: Effect) -> Effect:
        if effect["kind"] == "moved":
            return self._moved(effect)
        if effect["kind"] == "exchanged":
            there, back = self._moved(effect["there"]), self._moved(effect["back"])
            return {"kind": "exchanged", "there": there, "back": back}
        if effect["kind"] == "shown":
            return self._with_cards(effect, mask_of(*effect["seen_by"]))
        if effect["kind"] == "shuffled":
            return self._with_cards(effect, self.layout.sees[effect["zone"]])
        if effect["kind"] == "dealt":
            return self._with_cards(effect, self.layout.sees[STOCK])
        if effect["kind"] == "awarded":
            return self._with_cards(effect, self.layout.everyone)
        return effect

    def _moved(self, effect: Moved) -> Moved:
        recalled = self.recall or all(card in self.named for card in effect["cards"])
        left = self.layout.sees[effect["source"]]
        seen_by = left if recalled and self.sees(left) else mask_of(*effect["seen_by"])
        return self._with_cards(effect, seen_by)

    def _with_cards(self, effect: E, seen_by: int) -> E:
        return cast(E, {**effect, "cards": self.filtered(effect["cards"], self.sees(seen_by))})


class Readable(dict[str, Any]):
    """An effect as a view holds it. Its fields are attributes too, as in the rest of a view."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return _readable(self.get(name))


def _readable(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_readable, value))
    return Readable(value) if isinstance(value, dict) else value
