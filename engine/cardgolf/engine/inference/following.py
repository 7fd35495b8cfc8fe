"""Following cards through a move's effects, as one seat is able to."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from cardgolf.engine.table.effects import Effect, Faces, Moved
from cardgolf.engine.table.zones import Layout

T = TypeVar("T")


def seen(effect: Moved, layout: Layout, seat: int) -> Faces:
    """The faces of the cards, where the seat saw them leave or arrive."""
    sees = seat in effect["seen_by"] or layout.sees[effect["source"]] >> seat & 1
    return effect["cards"] if sees else [None] * len(effect["cards"])


class Follower(Generic[T]):
    """It moves a token for each card. A subclass says what a token is."""

    def __init__(self, layout: Layout, seat: int, tokens: Mapping[str, Iterable[T]]) -> None:
        self.layout, self.seat = layout, seat
        self.zones = {zone: [*tokens.get(zone, ())] for zone in layout.zones}

    def pick(self, hand: list[T], face: str | None) -> T:
        """Take from a hand the card that has this face, or with None one that was not seen."""
        raise NotImplementedError

    def turned_up(self, token: T, face: str) -> T:
        raise NotImplementedError

    def shuffled(self, tokens: list[T]) -> list[T]:
        raise NotImplementedError

    def follow(self, effect: Effect) -> None:
        if effect["kind"] == "moved":
            for face in seen(effect, self.layout, self.seat):
                self._put(effect, self._take(effect, face))
        elif effect["kind"] == "exchanged":
            halves = effect["there"], effect["back"]
            tokens = [self._take(it, seen(it, self.layout, self.seat)[0], True) for it in halves]
            for half, token in zip(halves, tokens, strict=True):
                self._put(half, token, gap=True)
        elif effect["kind"] == "shown" and self.seat in effect["seen_by"]:
            self.show(effect["zone"], effect["slots"], map(str, effect["cards"]))
        elif effect["kind"] == "shuffled":
            self.zones[effect["zone"]] = self.shuffled(self.zones[effect["zone"]])

    def show(self, zone: str, slots: Iterable[int], faces: Iterable[str]) -> None:
        tokens = self.zones[zone]
        if zone in self.layout.hands:
            tokens += [self.turned_up(self.pick(tokens, face), face) for face in faces]
        for slot, face in zip(slots, faces, strict=False):
            tokens[slot - 1] = self.turned_up(tokens[slot - 1], face)

    def _take(self, moved: Moved, face: str | None, gap: bool = False) -> T:
        """Where a gap is left, the token stays to keep the place."""
        zone, index = moved["source"], moved.get("source_slot", 0) - 1
        if zone in self.layout.hands:
            token = self.pick(self.zones[zone], face)
        elif gap or zone in self.layout.gapped:
            token = self.zones[zone][index]
        else:
            token = self.zones[zone].pop(index)
        return token if face is None else self.turned_up(token, face)

    def _put(self, moved: Moved, token: T, gap: bool = False) -> None:
        tokens = self.zones[moved["target"]]
        index = moved.get("target_slot", len(tokens) + 1) - 1
        tokens[index : index + (gap or moved["target"] in self.layout.gapped)] = [token]
