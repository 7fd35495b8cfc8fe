"""What play has shown that a hand cannot hold, and dealing the unknown cards so that it doesn't."""

from collections.abc import Iterable, Sequence
from random import Random

from attrs import evolve, frozen

from cardgolf.engine.table.cards import Card, face_of
from cardgolf.engine.table.effects import Effect, halved
from cardgolf.engine.table.zones import Layout

_SWAPS = 200
"""How long to try. Constraints that no deal can meet are then met as nearly as has been found."""


@frozen
class HandConstraint:
    """`hand` holds at most `most` cards with these faces."""

    hand: str
    faces: frozenset[str]
    most: int

    def after(self, effects: Iterable[Effect], seat: int) -> "HandConstraint":
        """Any card that comes in may have such a face. One goes out only if `seat` sees it go."""
        most = self.most
        for moved in halved(effects):
            if moved["kind"] == "moved":
                most += len(moved["cards"]) * (moved["target"] == self.hand)
                if moved["source"] == self.hand and seat in moved["seen_by"]:
                    most -= sum([face in self.faces for face in moved["cards"]])
        return self if most == self.most else evolve(self, most=most)

    def implies(self, other: "HandConstraint") -> bool:
        return self.hand == other.hand and self.faces >= other.faces and self.most <= other.most


def deal_within(
    zones: dict[str, list[Card]],
    layout: Layout,
    constraints: Sequence[HandConstraint],
    seats: int,
    rng: Random,
) -> None:
    """Swap cards that none of `seats` knows, until no hand is over a constraint."""
    room = [
        x.most - sum(map(x.faces.__contains__, map(face_of, zones[x.hand]))) for x in constraints
    ]
    if min(room) >= 0:
        return
    unknown = {z: [n for n, c in enumerate(held) if not c[2] & seats] for z, held in zones.items()}
    places = [(zone, index) for zone, indexes in unknown.items() for index in indexes]
    for _ in range(_SWAPS):
        if min(room) >= 0:
            break
        constraint = rng.choice(
            [constraint for constraint, left in zip(constraints, room, strict=True) if left < 0]
        )
        hand = constraint.hand
        if not (over := [n for n in unknown[hand] if zones[hand][n][0] in constraint.faces]):
            break
        index, (zone, at) = rng.choice(over), rng.choice(places)
        leaves, comes = zones[hand][index], zones[zone][at]
        if zone == hand or leaves[3] != comes[3]:  # a card stays in its pool
            continue
        sides = {hand: 1, zone: -1}
        then = [
            left + sides.get(x.hand, 0) * ((leaves[0] in x.faces) - (comes[0] in x.faces))
            for x, left in zip(constraints, room, strict=True)
        ]
        # A swap that only moves the trouble on is made too, since the way out may need several.
        if _excess(then) <= _excess(room):
            zones[hand][index], zones[zone][at] = (comes[0], *leaves[1:]), (leaves[0], *comes[1:])
            room = then
    for hand in layout.hands:
        zones[hand].sort(key=layout.order)


def _excess(room: list[int]) -> int:
    return -sum([left for left in room if left < 0])
