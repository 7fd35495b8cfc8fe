"""The faces that each card may have, for all that one seat has seen, as a bit mask."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from cardgolf.engine.inference.following import Follower
from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.zones import STOCK, Layout


class Possible(Follower[int]):
    def __init__(self, layout: Layout, seat: int, pack: Sequence[str]) -> None:
        self._bits = {face: 1 << n for n, face in enumerate(dict.fromkeys(pack))}
        self._copies, self._any = Counter(map(self._bits.get, pack)), self._mask(pack)
        super().__init__(layout, seat, {STOCK: [self._any] * len(pack)})

    def pick(self, hand: list[int], face: str | None) -> int:
        if face is None:
            self._note_the_placed()
        return self._one_of(hand, self._any if face is None else self._bits[face])

    def turned_up(self, token: int, face: str) -> int:
        return self._bits[face]

    def shuffled(self, tokens: list[int]) -> list[int]:
        if all(token.bit_count() == 1 for token in tokens):
            return [self._any] * len(tokens)  # they are a pool, which says it better
        self._note_the_placed()
        return [reduce(or_, tokens)] * len(tokens)

    def narrow(self, zone: str, known: Iterable[str], faces: Iterable[str], every: bool) -> None:
        """Beside its `known` cards, a hand holds only such `faces`; or, unless `every`, one such.

        Of any other zone, it is said of the top card.
        """
        tokens, mask = self.zones[zone], self._mask(faces)
        if zone not in self.layout.hands:
            tokens[-1] &= mask
            return
        aside = [self.pick(tokens, face) for face in known]
        tokens[:] = [it & mask for it in tokens] if every else [self._one_of(tokens, mask), *tokens]
        tokens += aside

    def restrict(self, zone: str, faces: Iterable[str]) -> None:
        mask = self._mask(faces)
        self.zones[zone] = [token & mask or token for token in self.zones[zone]]

    def barred(self, cards: Knowledge) -> dict[str, list[frozenset[str]]]:
        """As `Clues` holds it, for the zones of which there is anything to say."""
        bit, found = 1 << self.seat, {}
        unknown = {card[0] for held in cards.zones.values() for card in held if not card[2] & bit}
        sets: dict[int, frozenset[str]] = {self._any: frozenset()}
        for zone, held in cards.zones.items():
            tokens = self.zones[zone][:]
            if zone in self.layout.hands:
                for face in sorted(card[0] for card in held if card[2] & bit):
                    self.pick(tokens, face)
            else:
                tokens = [self._any if c[2] & bit else t for c, t in zip(held, tokens, strict=True)]
            for token in set(tokens) - sets.keys():
                sets[token] = frozenset(face for face in unknown if not token & self._bits[face])
            if any(barred := [sets[token] for token in tokens]):
                found[zone] = barred
        return found

    def _mask(self, faces: Iterable[str]) -> int:
        return sum(map(self._bits.__getitem__, set(faces)))

    @staticmethod
    def _one_of(hand: list[int], mask: int) -> int:
        """Take out one card that fits `mask`. Nobody can tell which, so the narrowest token goes,
        and each other that it might have been may now be that one's card."""
        fitting = [n for n, token in enumerate(hand) if token & mask] or [0]
        narrowest = min(fitting, key=lambda n: hand[n].bit_count())
        taken, token = reduce(or_, [hand[n] for n in fitting]) & mask or mask, hand[narrowest]
        for n in fitting:
            hand[n] |= token
        del hand[narrowest]
        return taken

    def _note_the_placed(self) -> None:
        """Before any card is lost track of: a face that is placed is no other card's."""
        loose = {
            zone: tokens for zone, tokens in self.zones.items() if zone not in self.layout.gapped
        }
        counts = Counter(token for tokens in loose.values() for token in tokens)
        placed = sum(bit for bit, copies in self._copies.items() if bit and counts[bit] >= copies)
        for tokens in self.zones.values():
            tokens[:] = [token & ~placed or token for token in tokens]
