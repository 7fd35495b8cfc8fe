"""What a bot works out about a game from its rules alone: how a hand counts, and what it earns."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random
from statistics import correlation, fmean, linear_regression, pstdev

from cardgolf.engine import Match, Refusal, Rules

Hand = Sequence[str | None]

STAND_INS = 14
"""How many cards are tried in the place of an unknown one."""
_DEALS, _ROUNDS = 60, 24


class Reckoning:
    """For a game that is won by bettering a hand of fixed size. Higher is always better here."""

    def __init__(self, rules: Rules) -> None:
        """Raises ValueError if the game is of another kind."""
        self.hands, self._rules = rules.hands, rules
        deals = [deal for n in range(_DEALS) if not (deal := Match(rules, str(n))).results]
        dealt = deals[0].table.cards(self.hands[0])
        self.size = len(dealt)
        self._seen_whole = None not in deals[0].sight(0).cards(self.hands[0])
        if not self.size or rules.value(dealt) is None or not all(map(self._keeps_size, deals[:4])):
            raise ValueError("no hand to better")
        self._sign = 1.0
        values, leads, margins = self._scored_as_dealt(deals)
        fit = correlation(leads, margins)
        if abs(fit) < 0.4:
            raise ValueError("the hand says little about the score")
        self._sign = math.copysign(1, fit)
        self._slope = abs(linear_regression(leads, margins).slope)
        self._bounds = -min(margins), max(margins)
        self.in_points = abs(fit) > 0.999
        """Whether a lead in the hands counts in full, as against winning or losing a life."""
        self.spread = pstdev(values)
        """How much hands differ as they are dealt."""
        self.alike = self._alike()
        """For each face, the first that always counts as it does."""
        pack = sorted(self.alike[face] for face in rules.pack)
        count = max(STAND_INS, self.size)
        self._stand_ins = [pack[(2 * n + 1) * len(pack) // (2 * count)] for n in range(count)]
        Random(0).shuffle(self._stand_ins)
        self._estimate = lru_cache(1 << 15)(self._mean_value)
        self._promise = lru_cache(1 << 15)(self._with_prospects)

    def estimate(self, hand: Hand) -> float:
        """A hand's mean value over what its unknown cards may be."""
        return self._estimate(tuple([card and self.alike[card] for card in hand]))

    def promise(self, hand: Hand) -> float:
        """The estimate, with some credit for cards that a later draw could make count."""
        return self._promise(tuple(hand))

    def margin(self, lead: float) -> float:
        """The margin to be expected from ending a round with this lead over the others' mean."""
        if self.in_points:
            return self._slope * lead
        bound = self._bounds[lead > 0]
        return bound * math.tanh(self._slope * lead / bound)

    def _with_prospects(self, hand: tuple[str | None, ...]) -> float:
        if not self._seen_whole:  # too dear where every slot and unknown card multiplies the work
            return self.estimate(hand)
        redrawn = [self.estimate([*hand[:n], *hand[n + 1 :], None]) for n in range(len(hand))]
        return self.estimate(hand) + 0.1 * (fmean(redrawn) - self.estimate([None] * len(hand)))

    def _mean_value(self, hand: tuple[str | None, ...]) -> float:
        if None not in hand:
            return self._value(hand)  # type: ignore[arg-type]
        # Each slot meets every stand-in once, so that slots are compared without noise.
        ring = self._stand_ins * 2
        return fmean(
            self._value([card or ring[row + slot] for slot, card in enumerate(hand)])
            for row in range(len(self._stand_ins))
        )

    def _value(self, cards: Sequence[str]) -> float:
        return self._sign * (self._rules.value(cards) or 0)

    def _keeps_size(self, deal: Match) -> bool:
        match = deal.sight(0).resample(Random(0))
        return all(
            match.table.count(self.hands[seat]) == self.size
            for seat in _at_random(match, Random(0))
            if seat != match.table.turn
        )

    def _scored_as_dealt(self, deals: Iterable[Match]) -> tuple[list[float], ...]:
        values, leads, margins = [], [], []
        for match in deals:
            seats = match.table.seats
            hands = [self._value(match.table.cards(self.hands[seat])) for seat in seats]
            match.stop()
            values += hands
            leads += [own - (sum(hands) - own) / max(len(hands) - 1, 1) for own in hands]
            margins += [match.margin(seat, 0) for seat in seats]
        return values, leads, margins

    def _alike(self) -> dict[str, str]:
        """Faces count alike if they do so beside any other, as suits do in most games."""
        faces = sorted(set(self._rules.pack))
        firsts: dict[tuple[float, ...], str] = {}
        return {
            face: firsts.setdefault(
                tuple(self._value([face, *[other] * (self.size - 1)]) for other in faces), face
            )
            for face in faces
        }


def _at_random(match: Match, rng: Random) -> Iterator[int]:
    """Play a round out, giving the seat that has just moved."""
    while match.moves:
        seat = match.table.turn
        match.play(rng.choice(match.moves))
        yield seat


class _Key:
    """Rules that are made again for the same game, players and options count as the same."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self._key = rules, (id(rules.variant), rules.players, rules.options)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self._key == other._key


def reckoning(rules: Rules) -> Reckoning | None:
    """None where the game is not one of bettering a hand."""
    return _studied(_Key(rules))[0]


def swing(rules: Rules) -> float:
    """The usual size of a round's margin: a unit in which any game's mistakes can be measured."""
    return _studied(_Key(rules))[1]


@lru_cache(16)
def _studied(key: _Key) -> tuple[Reckoning | None, float]:
    rng, margins = Random(0), []
    for number in range(_ROUNDS):
        match = Match(key.rules, str(number)).sight(0).resample(rng)
        list(_at_random(match, rng))
        margins += [abs(match.margin(seat)) for seat in match.table.seats]
    try:
        return Reckoning(key.rules) if key.rules.hands else None, fmean(margins)
    except (ValueError, Refusal):  # a plugin need not be able to count a hand that cannot occur
        return None, fmean(margins)
