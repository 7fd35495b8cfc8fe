"""Search for games of bettering a hand: this turn in full, the reply to it, then an estimate.

The sampled cards only say what may turn up. Every choice is made by the hands as the seat would
know them at that moment, so it never counts on a card that it could not have seen.
"""

import math
from random import Random
from statistics import fmean, pstdev

from cardgolf.engine import Match, Sight
from cardgolf.frontends.analysis.bots.hand_model import Hand, HandModel
from cardgolf.frontends.analysis.bots.sampling import SampledDeals, after

DRAWS = 48
"""Samples of what a move turns up."""
BATCH, BATCHES = 12, 5
"""Samples of a showdown: more batches while it is a close call."""
LEAD_KEPT = 0.55
"""The share of a lead that outlasts further play, since whoever is behind has more to gain."""
UNHURRIED_TURNS = 10
"""Turns after which playing on starts to cost, so that no round stalls."""
DRAW_GAIN_WEIGHT = 0.9
"""The weight of what one more card would add. Past 1, a worse hand could count for more."""
KNOWN_CARD_VALUE = 0.15
"""What it is worth to know one more of your own cards, in spreads of a dealt hand."""


def look_ahead(sight: Sight, rng: Random, model: HandModel) -> dict[str, float]:
    """Each legal move's expected margin for the round."""
    return _Search(sight, SampledDeals(sight, rng, model), model).values()


class _Known:
    """What a seat knew when it chose a move, which is all that the choice may be judged by."""

    def __init__(self, match: Match, seat: int, hands: tuple[str, ...]) -> None:
        sight = match.sight(seat)
        self.faces = {card for zone in sight.zones for card in sight.cards(zone)}
        self._hands = {hand: (sight.cards(hand), match.table.cards(hand)) for hand in hands}

    def hand(self, later: Sight, zone: str) -> Hand:
        """A hand after the move, without the cards that the move itself turned up."""
        cards, (before, true) = later.cards(zone), self._hands[zone]
        if cards == before:
            return cards
        # With two packs a known face may still be news: it lay in that very slot all along.
        return [
            card if card in before or (card in self.faces and true[n : n + 1] != [card]) else None
            for n, card in enumerate(cards)
        ]


class _Search:
    def __init__(self, sight: Sight, deals: SampledDeals, model: HandModel) -> None:
        self.deals, self.model = deals, model
        self.moves, self.zones, self.last_turn = sight.moves, sight.zones, sight.closer is not None
        self.seat, self.hand = sight.seat, model.hands[sight.seat]
        self.rivals = [model.hands[seat] for seat in sight.seats if seat != sight.seat]
        self.share = 1 / max(len(self.rivals), 1)
        self.turn = model.turn
        self.unknown = self._unknown(sight)
        self.hidden_gain = self.share * fmean(map(deals.hidden_gain, range(BATCH)))

    def values(self) -> dict[str, float]:
        deal, values, closing = self.deals.dealt(0), {}, []
        known = self._known(deal)
        for move in self.moves:
            match = after(deal, move)
            if self._needs_showdown(match):
                closing.append(move)
            elif self._turn_goes_on(deal, match):
                values[move] = self._with_sequel(move)
            else:
                values[move] = self._estimate(match, known, with_reply=True)
        best = max(values.values(), default=0)
        return values | {move: self._showdown(move, best) for move in closing}

    def _needs_showdown(self, match: Match) -> bool:
        """Whether the move closed the round on terms that only the game's scoring can tell."""
        if self.last_turn:
            return False
        return match.table.closer is not None if match.moves else not self.model.in_points

    def _turn_goes_on(self, before: Match, match: Match) -> bool:
        """Whether there is more to choose, and the move did more than look at a card."""
        if not match.moves or match.table.turn != self.seat:
            return False
        return any(before.table.cards(zone) != match.table.cards(zone) for zone in self.zones)

    def _with_sequel(self, move: str) -> float:
        """The mean, over what the move may turn up, of the best move after it."""
        alike = self.model.alike
        outcomes: dict[object, list[Match]] = {}
        for number in range(DRAWS):
            match = after(self.deals.dealt(number), move)
            zones = map(match.sight(self.seat).cards, self.zones)
            seen = tuple([alike[card] for cards in zones for card in cards if card])
            outcomes.setdefault(seen, []).append(match)
        return sum(len(same) * self._best_sequel(same[0]) for same in outcomes.values()) / DRAWS

    def _best_sequel(self, match: Match) -> float:
        known = self._known(match)
        sequels = [after(match, move) for move in match.moves] or [match]
        hopes = {sequel: self._estimate(sequel, known) for sequel in sequels}
        best, value = match, -math.inf
        for sequel in sorted(sequels, key=lambda sequel: -hopes[sequel]):
            # A reply can only lower an estimate, so most sequels need none worked out.
            if hopes[sequel] > value and (worth := self._estimate(sequel, known, True)) > value:
                best, value = sequel, worth
        return best.margin(self.seat) if not best.moves and self._needs_showdown(best) else value

    def _estimate(self, match: Match, known: _Known, with_reply: bool = False) -> float:
        """The margin to expect from here."""
        model, table, sight = self.model, match.table, match.sight(self.seat)
        hand = known.hand(sight, self.hand)
        rivals = sum([model.estimate(known.hand(sight, zone)) for zone in self.rivals])
        lead = model.estimate(hand) - self.share * rivals - self.hidden_gain
        if self.last_turn or not match.moves:
            return model.margin(lead)
        if table.closer is not None:
            return model.margin(lead - self.turn)
        lead += (
            KNOWN_CARD_VALUE * model.spread * (self.unknown - self._unknown(sight)) - self.turn / 2
        )
        if (draw_gain := model.draw_gain(hand)) is not None:
            lead += DRAW_GAIN_WEIGHT * (draw_gain - self.turn)
        if with_reply and table.turn != self.seat:
            lead -= self.share * max(self._reply_gain(match, known) - self.turn, 0)
        waited = max(table.turns[self.seat] - UNHURRIED_TURNS, 0)
        return model.margin(LEAD_KEPT * lead) - waited * model.margin(self.turn) / 10

    def _reply_gain(self, match: Match, known: _Known) -> float:
        """The most that the next player is known to gain from the cards left open."""
        hand, estimate = self.model.hands[match.table.turn], self.model.estimate
        best = now = estimate(known.hand(match.sight(self.seat), hand))
        for move in match.moves:
            reply = after(match, move)
            if reply.table.count(hand) == self.model.size:
                best = max(best, estimate(known.hand(reply.sight(self.seat), hand)))
        return best - now

    def _showdown(self, move: str, to_beat: float) -> float:
        """The mean margin once the others have had their last turns."""
        margins: list[float] = []
        while len(margins) < BATCH * BATCHES:
            numbers = range(len(margins), len(margins) + BATCH)
            margins += [self.deals.showdown(number, move) for number in numbers]
            ahead, doubt = fmean(margins) - to_beat, 2 * pstdev(margins) / len(margins) ** 0.5
            # A short run of wins proves little: the loss that it has not met may cost more.
            if ahead < -doubt or (ahead > doubt and len(margins) > 2 * BATCH):
                break
        return fmean(margins)

    def _known(self, match: Match) -> _Known:
        return _Known(match, self.seat, self.model.hands)

    def _unknown(self, sight: Sight) -> float:
        others = sum([sight.cards(hand).count(None) for hand in self.rivals])
        return sight.cards(self.hand).count(None) + others / 4
