"""What a bot works out about a game from its rules alone: how a hand counts, and what it earns."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from random import Random
from statistics import correlation, fmean, linear_regression, pstdev
from typing import TypeVar

from cardgolf.engine import Match, Refusal, Rules

T = TypeVar("T")
Hand = Sequence[str | None]

STAND_INS = 14
"""How many cards are tried in the place of an unknown one."""
SMALL_HAND = 3
"""Up to this size, there is time to try every card of the pack in every slot."""
_DEALS, _ROUNDS = 60, 24


class HandModel:
    """For a game that is won by bettering a hand of fixed size. Higher is always better here."""

    def __init__(self, rules: Rules) -> None:
        """Raises ValueError if the game is of another kind."""
        self.hands, self._rules, self._sign = rules.hands, rules, 1.0
        deals = [deal for n in range(_DEALS) if not (deal := Match(rules, str(n))).results]
        dealt = [deal.table.cards(hand) for deal in deals for hand in self.hands]
        self.size = len(dealt[0]) if dealt else 0
        if not self.size or not all(map(self._keeps_size, deals[:4])):
            raise ValueError("there is no hand to better")
        leads, margins = zip(*(pair for deal in deals for pair in self._scored(deal)), strict=True)
        fit = correlation(leads, margins)
        if abs(fit) < 0.4:
            raise ValueError("a hand says little about the score")
        self._sign = math.copysign(1, fit)
        self._slope = abs(linear_regression(leads, margins).slope)
        self._bounds = -min(margins), max(margins)
        self.in_points = abs(fit) > 0.999
        """Whether a lead counts in full, as against winning or losing a life."""
        self.spread = pstdev(map(self._value, dealt))
        """How much hands differ as they are dealt."""
        self.turn = 0.3 * self.spread
        """What an ordinary turn gains."""
        self.alike = self._alike(dealt)
        """For each face, the first that always counts as it does."""
        self._pack = sorted(self.alike[face] for face in rules.pack)
        count = max(STAND_INS, self.size)
        spaced = [self._pack[int((n + 0.5) * len(self._pack) / count)] for n in range(count)]
        Random(0).shuffle(spaced)
        self._stand_ins = spaced * 2
        self._estimate = lru_cache(1 << 15)(self._mean_value)
        self._refills = lru_cache(1 << 12)(self._completed)

    def estimate(self, hand: Hand) -> float:
        """A hand's mean value over what its unknown cards may be."""
        return self._estimate(tuple([card and self.alike[card] for card in hand]))

    def draw_gain(self, hand: Hand) -> float | None:
        """What one more card would add on average; None where that is too dear to work out."""
        cards = tuple([self.alike[card] for card in hand if card])
        if not len(cards) == len(hand) == self.size <= SMALL_HAND:
            return None
        now = self._estimate(cards)
        refills = [self._refills(cards[:n] + cards[n + 1 :]) for n in range(self.size)]
        return sum(map(max, [now] * len(self._pack), *refills)) / len(self._pack) - now

    def margin(self, lead: float) -> float:
        """The margin to be expected from ending a round with this lead over the others' mean."""
        if self.in_points:
            return self._slope * lead
        bound: float = self._bounds[lead > 0]
        return bound * math.tanh(self._slope * lead / bound)

    def _mean_value(self, hand: tuple[str | None, ...]) -> float:
        # Each slot meets every stand-in once, so that slots are compared without noise.
        ring = self._stand_ins
        rows = range(len(ring) // 2 if None in hand else 1)
        filled = ([card or ring[row + slot] for slot, card in enumerate(hand)] for row in rows)
        return sum(map(self._value, filled)) / len(rows)

    def _completed(self, rest: tuple[str, ...]) -> list[float]:
        """The value of these cards with each card of the pack. Their order is let go."""
        pack = self._pack
        spent = {card for card in rest if rest.count(card) >= pack.count(card)}
        return [-math.inf if card in spent else self._value([*rest, card]) for card in pack]

    def _value(self, cards: Sequence[str]) -> float:
        return self._sign * (self._rules.value(cards) or 0)

    def _keeps_size(self, deal: Match) -> bool:
        match = deal.resample(Random(0), deal.table.seats)
        return all(
            match.table.count(self.hands[seat]) == self.size
            for seat in _at_random(match, Random(0))
            if seat != match.table.turn
        )

    def _scored(self, deal: Match) -> list[tuple[float, float]]:
        """Each seat's lead in the cards, and its margin if the round is scored as dealt."""
        values = [self._value(deal.table.cards(hand)) for hand in self.hands]
        deal.stop()
        others = max(len(values) - 1, 1)
        return [(v - (sum(values) - v) / others, deal.margin(s, 0)) for s, v in enumerate(values)]

    def _alike(self, dealt: list[list[str]]) -> dict[str, str]:
        """Faces count alike if they do so beside any other, as suits do in many games."""
        faces = sorted(set(self._rules.pack))
        firsts: dict[tuple[float, ...], str] = {}
        alike = {
            face: firsts.setdefault(
                tuple(self._value([face, *[other] * (self.size - 1)]) for other in faces), face
            )
            for face in faces
        }
        # That probe is blind to runs, so real hands have the last word.
        if all(self._value(hand) == self._value([alike[c] for c in hand]) for hand in dealt):
            return alike
        return {face: face for face in faces}


def _once_for_each_game(work: Callable[[Rules], T]) -> Callable[[Rules], T]:
    """Rules that are made again for the same variant, players and options are the same game."""
    kept = lru_cache(16)(lambda key: list[tuple[Rules, T]]())

    def cached(rules: Rules) -> T:
        if not (found := kept((id(rules.variant), rules.players, rules.options))):
            found.append((rules, work(rules)))  # holding the rules keeps that id from being reused
        return found[0][1]

    return cached


@_once_for_each_game
def hand_model(rules: Rules) -> HandModel | None:
    """None where the game is not one of bettering a hand."""
    try:
        return HandModel(rules)
    except (ValueError, Refusal):  # a plugin need not be able to count a hand that cannot occur
        return None


@_once_for_each_game
def typical_margin(rules: Rules) -> float:
    """The usual size of a round's margin: a unit in which any game's mistakes can be measured."""
    rng, margins = Random(0), []
    for number in range(_ROUNDS):
        match = Match(rules, str(number))
        if not match.results:
            match = match.resample(rng, match.table.seats)
            list(_at_random(match, rng))
        margins += [abs(match.margin(seat, 0)) for seat in range(rules.players)]
    return fmean(margins)


def _at_random(match: Match, rng: Random) -> Iterator[int]:
    """Play a round out, giving the seat that has just moved."""
    while match.moves:
        seat = match.table.turn
        match.play(rng.choice(match.moves))
        yield seat
