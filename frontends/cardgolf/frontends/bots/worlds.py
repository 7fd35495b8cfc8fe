"""The ways that the unknown cards may lie, sampled once so that every move meets the same ones."""

from collections.abc import Iterator
from random import Random

from cardgolf.engine import STOCK, Match, Sight
from cardgolf.frontends.bots.reckoning import Reckoning

MOST_DRAWS = 10
CLOSER_DRAWS = 2
"""Whoever calls the last turns likes their hand: it counts as this many more draws."""


def after(match: Match, move: str) -> Match:
    match = match.copy()
    match.play(move)
    return match


class Worlds:
    def __init__(self, sight: Sight, rng: Random, reckoning: Reckoning) -> None:
        self._sight, self._rng, self._reckoning = sight, rng, reckoning
        self._dealt: list[Match] = []
        self._likely: dict[int, Match] = {}
        self._secretive = [seat for seat in sight.seats if self._has_secrets(seat)]

    def dealt(self, number: int) -> Match:
        """A world in which any unknown card is as likely as any other."""
        while len(self._dealt) <= number:
            self._dealt.append(self._sight.resample(self._rng))
        return self._dealt[number]

    def likely(self, number: int) -> Match:
        """That world with the others' hidden cards bettered, by one draw for each turn they had."""
        if number not in self._likely:
            match = self._likely[number] = self.dealt(number).copy()
            for seat in self._secretive:
                self._better(match, seat)
        return self._likely[number]

    def hidden_gain(self, number: int) -> float:
        """How much that bettering gave them, all told."""
        return sum(
            self._worth(self.likely(number), seat) - self._worth(self.dealt(number), seat)
            for seat in self._secretive
        )

    def showdown(self, number: int, move: str) -> float:
        """The margin when `move` closes the round. The others are feared to guess right."""
        match = after(self.likely(number), move)
        while match.moves:
            seat = match.table.turn
            if seat == self._sight.seat:
                match.play(self._rng.choice(match.moves))
            else:
                match = max(_turns(match, 2), key=lambda end: self._worth(end, seat))
        return match.margin(self._sight.seat)

    def _has_secrets(self, seat: int) -> bool:
        hand = self._reckoning.hands[seat]
        pairs = zip(self._sight.cards(hand), self._sight.known_to(hand, seat), strict=True)
        return any(card is None and known for card, known in pairs)

    def _better(self, match: Match, seat: int) -> None:
        sight, hand, estimate = self._sight, self._reckoning.hands[seat], self._reckoning.estimate
        draws = min(sight.turns[seat] + CLOSER_DRAWS * (seat == sight.closer), MOST_DRAWS)
        known, stock = sight.cards(hand), match.table.cards(STOCK)
        unknown = [n for n, card in enumerate(sight.cards(STOCK)[:-1]) if card is None]
        for place in unknown[:draws]:
            cards = match.table.cards(hand)
            bettered = {
                card: estimate([*cards[:n], stock[place], *cards[n + 1 :]])
                for n, card in enumerate(cards)
                if card not in known
            }
            if bettered and max(bettered.values()) > estimate(cards):
                match.table.exchange(
                    hand, max(bettered, key=bettered.__getitem__), STOCK, place + 1
                )

    def _worth(self, match: Match, seat: int) -> float:
        cards = match.table.cards(self._reckoning.hands[seat])
        return self._reckoning.estimate(cards) if len(cards) == self._reckoning.size else -1e9


def _turns(match: Match, moves: int) -> Iterator[Match]:
    """Every way to play the mover's turn, up to that many moves into it."""
    for move in match.moves:
        end = after(match, move)
        if moves > 1 and end.moves and end.table.turn == match.table.turn:
            yield from _turns(end, moves - 1)
        else:
            yield end
