"""What a bot works out about a game from its rules alone: how a hand counts, and what it earns."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from heapq import nlargest
from itertools import cycle
from random import Random
from statistics import correlation, linear_regression, median, pstdev

from cardgolf.engine import GAP, Match, Rules
from cardgolf.frontends.bots.trying import after, once_a_game, turn_moves, weights

Hand = Sequence[str | None]

STAND_INS = 14
"""How many cards are tried in the place of an unknown one."""
SMALL_HAND = 3
"""Up to this size, there is time to try every card of the pack in every slot."""
_DEALS, _TRIALS = 60, 4
_SPARE = 3
"""Loose cards to try giving up. A card may go with two of them, and then needs a third to go."""
_Fit = tuple[float, tuple[float, float]]
"""The margin for each point of a lead, and the most that can be lost and won."""


class HandModel:
    """For a game that is won by bettering a hand of fixed size. Higher is always better here."""

    def __init__(self, rules: Rules) -> None:
        """Raises ValueError if the game is of another kind."""
        self.hands, self._rules, self._sign = rules.hands, rules, 1.0
        deals = [deal for n in range(_DEALS) if not (deal := Match(rules, str(n))).results]
        self._dealt = dealt = [deal.table.cards(hand) for deal in deals for hand in self.hands]
        self.ordered = not rules.layout.hands.intersection(self.hands)
        self.size = len(dealt[0]) if dealt else 0
        if not self.size or not self._keeps_size(deals[:4]):
            raise ValueError("there is no hand to better")
        self.spread = pstdev(map(self._value, dealt))
        """How much hands differ as they are dealt."""
        if not self.spread:
            raise ValueError("a hand has no worth")
        self.in_points = False
        """Whether a lead counts in full, as against winning or losing a life."""
        self.goes_out = math.inf
        """Where only going out scores, the least that a hand has been seen to go out with."""
        self._slope, self._bounds = self._fit_to_deals(deals) or self._fit_to_play(deals[:_TRIALS])
        self.turn = 0.3 * self.spread
        """What an ordinary turn gains."""
        self.alike = self._alike(dealt)
        """For each face, the first that always counts as it does."""
        self._pack = sorted(self.alike[face] for face in rules.pack)
        count = max(STAND_INS, self.size)
        spaced = [self._pack[int((n + 0.5) * len(self._pack) / count)] for n in range(count)]
        Random(0).shuffle(spaced)
        self._stand_ins = spaced * 3
        self._estimate = lru_cache(1 << 15)(self._mean_value)
        self._refills = lru_cache(1 << 12)(self._completed)

    def estimate(self, hand: Hand) -> float:
        """A hand's mean value over what its unknown cards may be."""
        return self._estimate(tuple([card and self.alike[card] for card in hand]))

    def gain(self, hand: Hand, card: str) -> float:
        """What a card would add in its best place, if anything."""
        placed = ([*hand[:n], card, *hand[n + 1 :]] for n in range(len(hand)) if hand[n] != GAP)
        return max(map(self.estimate, [hand, *placed])) - self.estimate(hand)

    def is_whole(self, hand: Hand) -> bool:
        """Whether a hand is as it stands between turns, and holds no card that it must let go."""
        return len(hand) <= self.size or self.ordered

    def draw_gain(self, hand: Hand) -> float | None:
        """What one more card would add on average; None where that is too dear to work out."""
        cards = tuple([self.alike[card] for card in hand if card])
        if not len(cards) == len(hand) == self.size <= SMALL_HAND:
            return None
        now = self._estimate(cards)
        refills = [self._refills(cards[:n] + cards[n + 1 :]) for n in range(self.size)]
        return sum(map(max, [now] * len(self._pack), *refills)) / len(self._pack) - now

    def combinations(self, hand: Hand, unseen: Sequence[str]) -> float:
        """What an unseen card would add on average by going with others, as a pair's third does."""
        spare = cycle([face for face in self._stand_ins if face not in hand] or self._stand_ins)
        cards, alone = [next(spare) if card is None else card for card in hand], self._alone
        now, slots = self._value(cards), [slot for slot, card in enumerate(cards) if card]
        if not self.ordered:  # any place is as good as another, so give up a card that is no use
            slots = nlargest(_SPARE, slots, key=lambda n: self._without(cards, n) + alone[cards[n]])
        total = 0.0
        for face, count in Counter(map(self.alike.__getitem__, unseen)).items():
            beyond = [
                self._value([*cards[:n], face, *cards[n + 1 :]]) - now + alone[cards[n]]
                for n in slots
            ]
            total += count * max(max(beyond) - alone[face], 0)
        return total / max(len(unseen), 1)

    def _without(self, cards: Sequence[str], slot: int) -> float:
        return self._value([*cards[:slot], *cards[slot + 1 :]])

    @cached_property
    def _alone(self) -> dict[str, float]:
        """What each face is usually worth in a hand, give or take the same for all."""
        values = [{f: self._value([f, *hand[1:]]) for f in self.alike} for hand in self._dealt[:15]]
        centred = [(value, median(value.values())) for value in values]
        return {f: median(value[f] - middle for value, middle in centred) for f in self.alike}

    def margin(self, lead: float) -> float:
        """The margin to be expected from ending a round with this lead over the others' mean."""
        if self.in_points:
            return self._slope * lead
        bound: float = self._bounds[lead > 0]
        return bound * math.tanh(self._slope * lead / bound)

    def _mean_value(self, hand: tuple[str | None, ...]) -> float:
        # Each slot meets every stand-in once, so that slots are compared without noise.
        ring = self._stand_ins
        rows = range(len(ring) // 3 if None in hand else 1)
        slots = list(enumerate(hand))
        filled = ([ring[r + n] if card is None else card for n, card in slots] for r in rows)
        return sum(map(self._value, filled)) / len(rows)

    def _completed(self, rest: tuple[str, ...]) -> list[float]:
        """The value of these cards with each card of the pack. Their order is let go."""
        pack = self._pack
        spent = {card for card in rest if rest.count(card) >= pack.count(card)}
        return [-math.inf if card in spent else self._value([*rest, card]) for card in pack]

    def _value(self, cards: Sequence[str]) -> float:
        return self._sign * (self._rules.value(cards) or 0)

    def _keeps_size(self, deals: list[Match]) -> bool:
        """Nearly always: a game may now and then clear some cards, or give one as a penalty."""
        kept = []
        for deal in deals:
            match, rng = deal.resample(Random(0), deal.table.seats), Random(0)
            while match.moves:
                seat = match.table.turn
                match.play(rng.choice(turn_moves(match, seat)))
                if seat != match.table.turn:
                    kept.append(match.table.count(self.hands[seat]) == self.size)
        return sum(kept) >= 0.75 * len(kept)

    def _fit_to_deals(self, deals: list[Match]) -> _Fit | None:
        """What a lead earns in rounds that are scored as dealt. None if those all score alike."""
        stopped = [deal.resample(Random(0), deal.table.seats) for deal in deals]
        for match in stopped:
            match.stop()
        pairs = [(self._lead(m, seat), m.margin(seat)) for m in stopped for seat in m.table.seats]
        leads, margins = zip(*pairs, strict=True)
        if not any(margins):
            return None
        fit = correlation(leads, margins)
        if abs(fit) < 0.4:
            raise ValueError("a hand says little about the score")
        self._sign, self.in_points = math.copysign(1, fit), abs(fit) > 0.999
        return abs(linear_regression(leads, margins).slope), (-min(margins), max(margins))

    def _fit_to_play(self, deals: list[Match]) -> _Fit:
        """Where only going out scores, see whether raising a hand or lowering it beats chance."""
        for self._sign in -1, 1:
            ends = [self._bettered(deal) for deal in deals]
            leads, margins = [self._lead(end, 0) for end in ends], [end.margin(0) for end in ends]
            if min(margins) >= 0 and sum(margins) > 0 < sum(leads):
                won = [end.table.cards(self.hands[0]) for end in ends if end.margin(0)]
                self.goes_out = min(map(self._value, won))
                return sum(margins) / sum(leads), (2 * max(margins), 2 * max(margins))
        raise ValueError("a hand says little about the score")

    def _bettered(self, deal: Match) -> Match:
        """The round's end, with seat 0 bettering its hand and the others playing at random."""
        match, rng = deal.resample(Random(0), deal.table.seats), Random(0)
        while match.moves:
            seat = match.table.turn
            ends = [after(match, move) for move in turn_moves(match, seat)]
            finished = [end for end in ends if not turn_moves(end, 0)]
            if seat == 0 and len(finished) == len(ends):
                match = max(ends, key=lambda end: (self._lead(end, 0), not end.moves))
            else:
                match = rng.choice(ends)
        return match

    def _lead(self, match: Match, seat: int) -> float:
        counted = weights(self._rules.teams, match.table.seats, seat).items()
        return sum(w * self._value(match.table.cards(self.hands[other])) for other, w in counted)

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


@once_a_game
def hand_model(rules: Rules) -> HandModel:
    """None where the game is not one of bettering a hand."""
    return HandModel(rules)
