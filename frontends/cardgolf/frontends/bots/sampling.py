"""The ways that the unknown cards may lie, sampled once so that every move meets the same ones."""

import math
from random import Random

from cardgolf.engine import STOCK, Match, Sight
from cardgolf.frontends.bots.hand_model import HandModel
from cardgolf.frontends.bots.trying import after, turn_moves, weights

DRAWS_A_TURN, MOST_DRAWS = 0.6, 8
"""Fewer than one a turn: a player who had been luckier would have closed the round."""
CLOSER_DRAWS = 2
"""Whoever calls the last turns likes their hand: it counts as this many more draws."""


class SampledDeals:
    def __init__(self, sight: Sight, rng: Random, model: HandModel) -> None:
        self._sight, self._rng, self._model = sight, rng, model
        self._dealt: list[Match] = []
        self._likely: dict[int, Match] = {}
        self._secretive = [seat for seat in sight.seats if self._has_secrets(seat)]

    def dealt(self, number: int) -> Match:
        """A deal in which any unknown card is as likely as any other."""
        while len(self._dealt) <= number:
            self._dealt.append(self._sight.resample(self._rng))
        return self._dealt[number]

    def likely(self, number: int) -> Match:
        """That deal with the others' hidden cards bettered by the draws that they have had."""
        if number not in self._likely:
            match = self._likely[number] = self.dealt(number).copy()
            for seat in self._secretive:
                self._better(match, seat)
        return self._likely[number]

    def hidden_gain(self, number: int) -> float:
        """What that bettering does to the seat's lead."""
        likely, dealt = self.likely(number).table, self.dealt(number).table
        hands, estimate, sight = self._model.hands, self._model.estimate, self._sight
        weight = weights(sight.rules.teams, sight.seats, sight.seat)
        # Where only going out scores, playing on is judged by the very hands that going out meets.
        before = sight.cards if self._model.goes_out < math.inf else dealt.cards
        return sum(
            weight[s] * (estimate(likely.cards(hands[s])) - estimate(before(hands[s])))
            for s in self._secretive
        )

    def ending(self, number: int, move: str) -> Match:
        """The round as scored after this turn and any last turns, or else as it then lies."""
        seat = self._sight.seat
        match = after(self.likely(number), move, seat)
        if turn_moves(match, seat):
            match = self._best_turn(match, seat)
        while match.moves and match.table.closer is not None:
            match = self._best_turn(match, match.table.turn)
        if match.moves:
            match.stop()
        return match

    def _has_secrets(self, seat: int) -> bool:
        hand = self._model.hands[seat]
        pairs = zip(self._sight.cards(hand), self._sight.known_to(hand, seat), strict=True)
        return any(card is None and known for card, known in pairs)

    def _better(self, match: Match, seat: int) -> None:
        sight, hand, estimate = self._sight, self._model.hands[seat], self._model.estimate
        table, public, theirs = match.table, sight.cards(hand), match.sight(seat)
        draws = math.ceil(DRAWS_A_TURN * sight.turns[seat]) + CLOSER_DRAWS * (seat == sight.closer)
        places = [n for n, card in enumerate(sight.cards(STOCK)[:-1]) if card is None]
        stock = table.cards(STOCK)
        most = math.inf if seat == sight.closer else self._model.goes_out  # or they would have
        for place in places[: min(draws, MOST_DRAWS)]:
            cards, best, worst = table.cards(hand), 0.0, None
            now = estimate(cards)
            for n, card in enumerate(theirs.cards(hand)):
                if card and card not in public:
                    gain = estimate([*cards[:n], stock[place], *cards[n + 1 :]]) - now
                    best, worst = (gain, card) if best < gain < most - now else (best, worst)
            if worst:
                table.exchange(hand, worst, STOCK, place + 1)
                table.show(hand, stock[place], to=seat)

    def _best_turn(self, match: Match, seat: int) -> Match:
        """Take a sure gain if there is a fair one, and otherwise make the most of a new card."""
        model, hand = self._model, self._model.hands[seat]
        unseen = set(match.table.cards(hand)).difference(match.sight(seat).cards(hand))

        def worth(end: Match) -> float:
            cards = [None if card in unseen else card for card in end.table.cards(hand)]
            return model.estimate(cards) if model.is_whole(cards) else -math.inf

        ends = [after(match, move, seat) for move in turn_moves(match, seat)]
        best = max(ends, key=worth)
        if worth(best) >= worth(match) + model.turn and worth(best) > -math.inf:
            return best
        sequels = [after(end, move, seat) for end in ends for move in turn_moves(end, seat)]
        return max(sequels, key=worth, default=best)
