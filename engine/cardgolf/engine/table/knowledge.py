"""Where each card lies, who sees it, and who knows it. Every secret of every game is kept here.

A seat *sees* a card that it could read now. It *knows* a card that it has seen and been able to
follow since. A card's *pool* is the shuffle that it last came out of: everyone knows which cards
went into a pool, so an unknown card may be any unknown card of the same pool, and no other.
"""

from bisect import insort
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, repeat
from random import Random
from typing import Any

from cardgolf.engine.table.cards import GAP, Card, face_of, order
from cardgolf.engine.table.zones import STOCK, TRICK, Layout


class Knowledge:
    __slots__ = ("blind", "inferred", "layout", "newest", "played_by", "shuffles", "zones")

    def __init__(self, layout: Layout, pack: Iterable[str] = ()) -> None:
        self.layout = layout
        self.shuffles = 0
        self.blind: tuple[tuple[str, int], ...] = ()
        """For the move in hand: each hand that a card was picked from, and who did not see it."""
        self.inferred: dict[int, Any] = {}
        """By seat, what has been worked out from this round's play. Copies share it."""
        self.played_by: tuple[int | None, ...] = ()
        """For each card of the trick, the seat that it came from."""
        self.newest: dict[str, str] = {}
        """The card that last came into each hand, until any card leaves it."""
        self.zones: dict[str, list[Card]] = {name: [] for name in layout.zones}
        sees = layout.sees[STOCK]
        self.zones[STOCK] = list(zip(pack, repeat(sees), repeat(sees), repeat(0)))

    def copy(self) -> "Knowledge":
        twin = Knowledge.__new__(Knowledge)
        twin.layout, twin.shuffles, twin.blind = self.layout, self.shuffles, ()
        twin.inferred, twin.newest = self.inferred, self.newest.copy()
        twin.played_by = self.played_by
        twin.zones = {name: cards[:] for name, cards in self.zones.items()}
        return twin

    def move(self, source: str, index: int, target: str, slot: int | None, sees: int) -> str:
        """Take the card at `index` to `slot` (None: the top), where `sees` see it."""
        layout, zones = self.layout, self.zones
        if source in layout.hands:
            self._leave_hand(source, index, sees)
        face, _, knows, pool = zones[source].pop(index)
        card = (face, sees, knows | sees, pool)
        if layout.gapped:
            self._keep_slots(source, index, target, slot)
        if layout.has_trick and TRICK in (source, target):
            self._follow_trick(source, index, target, slot)
        if target in layout.hands:
            insort(zones[target], card, key=layout.order)
            self.newest[target] = face
        elif slot is None:
            zones[target].append(card)
        else:
            zones[target].insert(slot - 1, card)
        return face

    def deal(self, source: str, target: str, count: int, sees: int) -> tuple[str, ...]:
        """Move cards from the top, one at a time, to a zone that has no gap."""
        cards, size = self.zones[source], len(self.zones[source])
        if source in self.layout.hands or source in (target, TRICK) or target == TRICK:
            tops = range(size - 1, size - 1 - count, -1)
            return tuple([self.move(source, top, target, None, sees) for top in tops])
        dealt = cards[size - count :][::-1]
        del cards[size - count :]
        self.zones[target] += [(face, sees, knows | sees, pool) for face, _, knows, pool in dealt]
        if dealt and target in self.layout.hands:
            self.zones[target].sort(key=self.layout.order)
            self.newest[target] = dealt[-1][0]
        return tuple(map(face_of, dealt))

    def _follow_trick(self, source: str, index: int, target: str, slot: int | None) -> None:
        seats = [*self.played_by]
        seat = seats.pop(index) if source == TRICK else self.layout.owners[source]
        if target == TRICK:
            seats.insert(len(seats) if slot is None else slot - 1, seat)
        self.played_by = tuple(seats)

    def _keep_slots(self, source: str, index: int, target: str, slot: int | None) -> None:
        """Leave a gap where a card was taken, and clear away the one that it is about to fill."""
        layout = self.layout
        if source in layout.gapped:
            self.zones[source].insert(index, (GAP, layout.everyone, layout.everyone, 0))
        there = self.zones[target]
        if target in layout.gapped and slot and slot <= len(there) and there.pop(slot - 1)[0]:
            raise ValueError(f"slot {slot} of {target} holds a card")

    def exchange(self, zone: str, index: int, sees: int, other: str, at: int, sees_at: int) -> None:
        """For each end: a zone, an index in it, and who sees the card that arrives there."""
        hands, here, there = self.layout.hands, self.zones[zone], self.zones[other]
        if zone in hands:
            self._leave_hand(zone, index, sees_at)
        if other in hands:
            self._leave_hand(other, at, sees)
        face, _, knows, pool = here[index]
        other_face, _, other_knows, other_pool = there[at]
        here[index] = (other_face, sees, other_knows | sees, other_pool)
        there[at] = (face, sees_at, knows | sees_at, pool)
        if zone in hands:
            here.sort(key=self.layout.order)
        if other in hands:
            there.sort(key=self.layout.order)

    def show(self, zone: str, indexes: Iterable[int], seats: int) -> None:
        cards = self.zones[zone]
        for index in indexes:
            face, sees, knows, pool = cards[index]
            cards[index] = (face, sees | seats, knows | seats, pool)

    def show_held(self, hand: str, faces: Sequence[str], seats: int) -> None:
        """Show cards of a hand. Of twins, whoever knew of one takes it that this is the one."""
        cards, blind = self.zones[hand], 0
        for face, count in Counter(faces).items():
            twins = [index for index, card in enumerate(cards) if card[0] == face]
            if len(twins) < count:
                raise ValueError(f"{hand} holds {len(twins)} of {face}, not {count}")
            for one, other in combinations(twins, 2):  # gather what is known on the first of them
                (_, sees, knows, pool), twin = cards[one], cards[other]
                cards[one] = (face, sees | twin[1], knows | twin[2], pool)
                cards[other] = (face, sees & twin[1], knows & twin[2], twin[3])
            self.show(hand, twins[:count], seats)
            blind |= self.layout.everyone & ~cards[twins[count - 1]][1]
        if blind:
            self.blind += ((hand, blind),)
        if len(faces) < len(cards):
            self._blur_pools(hand, 0)

    def turn_up(self, zone: str) -> None:
        everyone = self.layout.everyone
        self.zones[zone] = [(card[0], everyone, everyone, card[3]) for card in self.zones[zone]]

    def hide(self, zone: str) -> None:
        sees = self.layout.sees[zone]
        self.zones[zone] = [c if c[0] == GAP else (c[0], sees, *c[2:]) for c in self.zones[zone]]

    def shuffle(self, zone: str, faces: Sequence[str]) -> None:
        self.shuffles += 1
        everyone, sees = self.layout.everyone, self.layout.sees[zone]
        self._merge({pool for _, _, knows, pool in self.zones[zone] if knows != everyone})
        self.zones[zone] = [(face, sees, sees, self.shuffles) for face in faces]

    def _merge(self, pools: set[int]) -> None:
        """Make `pools` one with the newest, where telling them apart would tell too much."""
        for cards in self.zones.values() if pools else ():
            cards[:] = [(*c[:3], self.shuffles) if c[3] in pools else c for c in cards]

    def _leave_hand(self, zone: str, index: int, watchers: int) -> None:
        """Settle what onlookers know, given that they cannot tell a hand's cards apart."""
        self.newest.pop(zone, None)
        cards = self.zones[zone]
        face, sees, _, _ = cards[index]
        blind = self.layout.everyone & ~(sees | watchers)
        # A hand is sorted, so any twin of the card lies next to it.
        if cards[index - 1][0] == face or cards[index + 1 - len(cards)][0] == face:
            self._take_for_twins(cards, index)
        if blind:  # any card that they do not see may be the one that left
            self.blind += ((zone, blind),)
            cards[:] = [(f, s, k & (s | ~blind), pool) for f, s, k, pool in cards]
        if self.shuffles:
            self._blur_pools(zone, blind)

    @staticmethod
    def _take_for_twins(cards: list[Card], index: int) -> None:
        """Whoever knew of one card with this face takes it that the card at `index` is the one."""
        face, sees, knows, pool = cards[index]
        for other, (twin, twin_sees, twin_knows, twin_pool) in enumerate(cards):
            if twin == face and other != index:
                cards[other] = (twin, twin_sees & sees, twin_knows & knows, twin_pool)
                sees, knows = sees | twin_sees, knows | twin_knows
        cards[index] = (face, sees, knows, pool)

    def _blur_pools(self, hand: str, blind: int) -> None:
        """Merge a hand's pools, if a card picked from it would tell which of them it came from."""
        if self.shuffles and len(pools := {card[3] for card in self.zones[hand]}) > 1:
            faces = [card[0] for held in self.zones.values() for card in held]
            if blind or len(set(faces)) < len(faces):  # its face does not tell its pool
                self._merge(pools)

    def faces(self, zone: str, seats: int, recall: bool = False) -> list[str | None]:
        """The faces that all of `seats` see, or with `recall` know; None for the others."""
        which = 2 if recall else 1
        faces = [c[0] if c[which] & seats == seats else None for c in self.zones[zone]]  # type: ignore[operator]
        if zone in self.layout.hands and None in faces and any(faces):
            faces.sort(key=lambda face: face is None)
        return faces

    def arranged(self, zone: str, seats: int) -> list[Card]:
        """A zone's cards, in an order that depends on nothing which `seats` do not know."""
        if zone not in self.layout.hands:
            return self.zones[zone]
        return sorted(
            self.zones[zone], key=lambda c: (0, order(c[0]), c[1:]) if c[2] & seats else (1, c[1:])
        )

    def pools(self, seats: int) -> dict[int, list[str]]:
        """The faces that none of `seats` can place, sorted, by pool."""
        pools: dict[int, list[str]] = {}
        for cards in self.zones.values():
            for face, _, knows, pool in cards:
                if not knows & seats:
                    pools.setdefault(pool, []).append(face)
        return {pool: sorted(pools[pool]) for pool in sorted(pools)}

    def resampled(self, seats: int, rng: Random) -> "Knowledge":
        """A copy in which the cards that none of `seats` knows are dealt afresh."""
        pools, twin = self.pools(seats), self.copy()
        twin.inferred = {}
        twin.newest = {z: face for z, face in self.newest.items() if self.layout.sees[z] & seats}
        for faces in pools.values():
            faces.sort(key=lambda _: rng.random())
        for zone in self.zones:
            twin.zones[zone] = [
                card if card[2] & seats else (pools[card[3]].pop(), card[1], card[2], card[3])
                for card in self.arranged(zone, seats)
            ]
            if zone in self.layout.hands:
                twin.zones[zone].sort(key=self.layout.order)
        return twin

    def forgetting(self, seat: int, chance: float, rng: Random) -> "Knowledge":
        """A copy in which `seat` has forgotten, by chance, cards that it no longer sees."""
        bit, twin = 1 << seat, self.copy()
        for zone in self.zones:
            twin.zones[zone] = cards = [
                (face, sees, knows & ~bit, pool)
                if knows & ~sees & bit and rng.random() < chance
                else (face, sees, knows, pool)
                for face, sees, knows, pool in self.arranged(zone, bit)
            ]
            if zone in self.layout.hands:
                cards.sort(key=self.layout.order)
        return twin
