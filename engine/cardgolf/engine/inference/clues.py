"""What a seat has worked out about the cards that it does not know, and a deal that fits it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from attrs import Factory, frozen

from cardgolf.engine.inference.trials import Trial
from cardgolf.engine.table.cards import Card, face_of
from cardgolf.engine.table.knowledge import Knowledge

_DEALS = 50
"""How many are tried against the vetoes. The last is taken as it is."""
_ANY = frozenset[str]()


@frozen
class Veto:
    """A move that looked at a hand. With a sample's hand, it must go as it went."""

    trial: Trial
    gone: Sequence[str] = ()
    came: Sequence[str] = ()
    """The cards that have been seen to leave the hand since, and to come into it."""

    def allows(self, hand: Sequence[Card]) -> bool:
        then = Counter([*map(face_of, hand), *self.gone]) - Counter([*self.came, *self.trial.known])
        return then.total() == self.trial.size and self.trial.allows([*then.elements()])


@frozen
class Clues:
    seat: int
    moves: int
    """How many of the round's moves they come from."""
    barred: Mapping[str, Sequence[frozenset[str]]] = Factory(dict)
    """The faces that each card of a zone cannot have; in a hand, each unknown card."""
    vetoes: Sequence[Veto] = ()

    def deal(self, cards: Knowledge, rng: Random) -> Knowledge:
        for _ in range(_DEALS):
            twin = cards.resampled(1 << self.seat, rng)
            if self.barred:
                self._mend(twin, rng)
            if all(veto.allows(twin.zones[veto.trial.zone]) for veto in self.vetoes):
                break
        twin.inferred = {self.seat: self}
        return twin

    def _mend(self, cards: Knowledge, rng: Random) -> None:
        """Pass faces round among the unknown cards of each pool, until none is barred."""
        pools: dict[int, list[tuple[list[Card], int, frozenset[str]]]] = {}
        for zone, held in cards.zones.items():
            unknown = [n for n, card in enumerate(held) if not card[2] >> self.seat & 1]
            if (barred := self.barred.get(zone, ())) and zone in cards.layout.hands:
                rng.shuffle(unknown)
            by_index = dict(
                zip(
                    unknown if zone in cards.layout.hands else range(len(held)),
                    barred,
                    strict=False,
                )
            )
            for n in unknown:
                pools.setdefault(held[n][3], []).append((held, n, by_index.get(n, _ANY)))
        for places in pools.values():
            rng.shuffle(places)
            faces = [held[n][0] for held, n, _ in places]
            _fit(faces, [barred for *_, barred in places], rng)
            for (held, n, _), face in zip(places, faces, strict=True):
                held[n] = (face, *held[n][1:])
        for hand in cards.layout.hands:
            cards.zones[hand].sort(key=cards.layout.order)


def _fit(faces: list[str], barred: Sequence[frozenset[str]], rng: Random) -> None:
    for wrong in range(len(faces)):
        if faces[wrong] in barred[wrong]:
            chain = _shortest_chain(faces, barred, wrong, rng)
            passed_on = [faces[place] for place in (*chain[1:], wrong)]
            for place, face in zip(chain, passed_on, strict=False):
                faces[place] = face


def _shortest_chain(
    faces: list[str], barred: Sequence[frozenset[str]], wrong: int, rng: Random
) -> list[int]:
    """Places from `wrong` on, each of which can take the next one's face. The last loses nothing
    by taking the first's. There are none if the clues cannot all be met."""
    start = rng.randrange(len(faces))
    order, chains, reached = [*range(start, len(faces)), *range(start)], [[wrong]], {wrong}
    for chain in chains:
        for place in order:
            if place not in reached and faces[place] not in barred[chain[-1]]:
                if faces[wrong] not in barred[place] or faces[place] in barred[place]:
                    return [*chain, place]
                reached.add(place)
                chains.append([*chain, place])
    return []
