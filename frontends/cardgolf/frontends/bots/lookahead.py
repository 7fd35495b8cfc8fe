"""Search for games of bettering a hand: this turn in full, the reply to it, then an estimate.

The sampled cards only say what may turn up. Every choice is made by the hands as the seat would
know them at that moment, so it never counts on a card that it could not have seen.
"""

import math
from collections.abc import Mapping
from random import Random
from statistics import fmean, median, pstdev

from cardgolf.engine import Match, Sight
from cardgolf.frontends.bots.hand_model import Hand, HandModel
from cardgolf.frontends.bots.sampling import SampledDeals
from cardgolf.frontends.bots.trying import LET_GO, after, middle, turn_moves, weights

DRAWS = 48
"""Samples of what a move turns up."""
BATCH, BATCHES = 12, 5
"""Samples of a showdown: more batches while it is a close call."""
LEAD_KEPT = 0.55
"""The share of a lead that outlasts further play, since whoever is behind has more to gain."""
UNHURRIED_TURNS = 10
"""Turns after which playing on starts to cost, so that no round stalls. Large hands get more."""
DRAW_GAIN_WEIGHT = 0.9
"""The weight of what one more card would add. Past 1, a worse hand could count for more."""
LARGE_HAND = 10
"""With fewer cards a round is too short to wait for a pair or a run."""
COMBINATIONS_WEIGHT, COMBINATIONS_TRIED = 3.0, 6
"""How many more cards a large hand may hope to see, and for how many moves that is worked out."""
FRESH_GAIN = 2
"""A hand as it was dealt gains this many times what an ordinary turn does."""
KNOWN_CARD_VALUE = 0.15
"""What it is worth to know one more of your own cards, in spreads of a dealt hand."""


def look_ahead(sight: Sight, rng: Random, model: HandModel, replies: bool) -> dict[str, float]:
    """Each legal move's expected margin for the round, and out of turn that of letting it go."""
    return _Search(sight, SampledDeals(sight, rng, model), model, replies).values()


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
        if len(cards) == len(before):  # a face that was known elsewhere may still be news here
            same = zip(cards, before, true, strict=True)
            cards = [None if was is None and card == lay else card for card, was, lay in same]
        return [card if card in self.faces or not card else None for card in cards]


class _Search:
    def __init__(self, sight: Sight, deals: SampledDeals, model: HandModel, replies: bool) -> None:
        self.deals, self.model, self.replies = deals, model, replies
        self.moves, self.zones, self.last_turn = sight.moves, sight.zones, sight.closer is not None
        self.seat, self.hand = sight.seat, model.hands[sight.seat]
        self.weights = weights(sight.rules.teams, sight.seats, sight.seat)
        self.others = [(model.hands[s], w) for s, w in self.weights.items() if s != sight.seat]
        self.middle = middle(sight.rules).items()
        self._reply_gains: dict[object, float] = {}
        self.unknown, self.unseen = self._unknown(sight), sight.unknown()
        self.weighs_gifts = replies and (model.ordered or model.size < LARGE_HAND)
        """What a card would do for a large hand that is held out of sight is mostly guesswork."""
        self.batch = BATCH if model.size < LARGE_HAND else BATCH // 2
        """A large hand is dear to count, so it gets fewer samples of the others' cards."""
        self.hidden_gain = fmean(map(deals.hidden_gain, range(self.batch)))

    def values(self) -> dict[str, float]:
        deal, values, hands, closing = self.deals.dealt(0), {}, {}, []
        known, in_turn, declining = self._known(deal), turn_moves(deal, self.seat), []
        for move in in_turn:
            match = after(deal, move, self.seat)
            if self._needs_showdown(match):
                closing.append(move)
            elif not self._turn_goes_on(deal, match):
                values[move] = self._estimate(match, known, with_reply=True)
                declining += [move] * self._saves_turn(deal, match)
                hands[move] = known.hand(match.sight(self.seat), self.hand)
            elif all(map(self._needs_showdown, self._sequels(match))):
                closing.append(move)
            else:
                values[move] = self._with_sequel(move)
        if len(declining) < len(in_turn):
            turn = self.model.turn * (1 if any(deal.table.turns) else FRESH_GAIN)
            values |= {m: values[m] + self.model.margin(LEAD_KEPT * turn) for m in declining}
        if self.replies and self.model.size >= LARGE_HAND and len(hands) > 1 and not self.last_turn:
            values |= self._with_combinations(values, hands)
        best = max(values.values(), default=0)
        values |= {move: self._showdown(move, best) for move in closing}
        if not in_turn:
            values[LET_GO] = self._estimate(deal, known)
        best, thrown_in = max(values.values()), [m for m in self.moves if m not in in_turn]
        return values | {move: best + self._thrown_in_gain(move) for move in thrown_in}

    def _with_combinations(
        self, values: Mapping[str, float], hands: Mapping[str, Hand]
    ) -> dict[str, float]:
        """The best moves, each with what it does for the hand's chances of a pair or a run."""
        ranked = sorted(hands, key=lambda move: -values[move])
        tried = ranked[:COMBINATIONS_TRIED]
        found = {move: self.model.combinations(hands[move], self.unseen) for move in tried}
        usual, weight = median(found.values()), LEAD_KEPT * COMBINATIONS_WEIGHT
        return {m: values[m] + self.model.margin(weight * (found[m] - usual)) for m in found}

    def _saves_turn(self, before: Match, match: Match) -> bool:
        """Whether the move only turned down an offer, which counts as no turn."""
        was, now = before.table, match.table
        passed_on = bool(match.moves) and now.turn != self.seat and was.turns == now.turns
        return passed_on and not self._cards_moved(before, match)

    def _cards_moved(self, before: Match, match: Match) -> bool:
        return any(before.table.cards(zone) != match.table.cards(zone) for zone in self.zones)

    def _needs_showdown(self, match: Match) -> bool:
        """Whether the move closed the round on terms that only the game's scoring can tell."""
        if self.last_turn:
            return False
        return match.table.closer is not None if match.moves else not self.model.in_points

    def _turn_goes_on(self, before: Match, match: Match) -> bool:
        """Whether there is more to choose, and the move did more than look at a card."""
        return bool(turn_moves(match, self.seat)) and self._cards_moved(before, match)

    def _sequels(self, match: Match) -> list[Match]:
        return [after(match, move, self.seat) for move in turn_moves(match, self.seat)] or [match]

    def _with_sequel(self, move: str) -> float:
        """The mean, over what the move may turn up, of the best move after it."""
        alike = self.model.alike
        outcomes: dict[object, tuple[Match, list[int]]] = {}
        for number in range(DRAWS):
            if number == BATCH and len(outcomes) == 1:
                break  # it turns nothing up
            match = after(self.deals.dealt(number), move, self.seat)
            zones = map(match.sight(self.seat).cards, self.zones)
            seen = tuple([alike[card] for cards in zones for card in cards if card])
            outcomes.setdefault(seen, (match, []))[1].append(number)
        values = [self._best_sequel(match, numbers) for match, numbers in outcomes.values()]
        return fmean(values, [len(numbers) for _, numbers in outcomes.values()])

    def _best_sequel(self, match: Match, numbers: list[int]) -> float:
        """`numbers` are the sampled deals in which the seat would see what it sees in `match`."""
        known = self._known(match)
        # A turn that still goes on, as when a discard is followed by a flip, is finished plainly.
        sequels = [
            after(sequel, rest[0], self.seat) if (rest := turn_moves(sequel, self.seat)) else sequel
            for sequel in self._sequels(match)
        ]
        hopes = {sequel: self._estimate(sequel, known) for sequel in sequels}
        best, value = match, -math.inf
        for sequel in sorted(sequels, key=lambda sequel: -hopes[sequel]):
            # A reply can only lower an estimate, so most sequels need none worked out.
            if hopes[sequel] > value and (worth := self._estimate(sequel, known, True)) > value:
                best, value = sequel, worth
        if best.moves or not self._needs_showdown(best):
            return value
        line = [move for _, move in best.table.history[len(match.table.history) - 1 :]]
        ends = [self._played(self.deals.likely(n), line) for n in numbers[: self.batch]]
        return fmean([end.margin(self.seat) for end in ends if not end.moves] or [value])

    def _played(self, match: Match, line: list[str]) -> Match:
        """The match after as much of these moves as is legal in it."""
        for move in line:
            if move not in match.moves_of(self.seat):
                break
            match = after(match, move, self.seat)
        return match

    def _estimate(self, match: Match, known: _Known, with_reply: bool = False) -> float:
        """The margin to expect from here."""
        model, table, sight = self.model, match.table, match.sight(self.seat)
        hand = known.hand(sight, self.hand)
        others = sum([w * model.estimate(known.hand(sight, zone)) for zone, w in self.others])
        lead = model.estimate(hand) + others + self.hidden_gain
        if self.last_turn or not match.moves:
            return model.margin(lead)
        if table.closer is not None:
            return model.margin(lead - model.turn)
        lead += KNOWN_CARD_VALUE * model.spread * (self.unknown - self._unknown(sight))
        lead -= model.turn / 2
        if (draw_gain := model.draw_gain(hand)) is not None:
            lead += DRAW_GAIN_WEIGHT * (draw_gain - model.turn)
        if with_reply and self.weighs_gifts and (weight := self.weights[table.turn]) < 0:
            lead += weight * max(self._reply_gain(match, known) - model.turn, 0)
        waited = max(table.turns[self.seat] - max(UNHURRIED_TURNS, 1.5 * model.size), 0)
        return model.margin(LEAD_KEPT * lead) - waited * model.margin(model.turn) / 10

    def _reply_gain(self, match: Match, known: _Known) -> float:
        """The most that the next player is known to gain from the cards left open."""
        model, sight, rival = self.model, match.sight(self.seat), match.table.turn
        hand = model.hands[rival]
        offered = [card for zone, top in self.middle for card in sight.visible(zone)[top]]
        cards = known.hand(sight, hand)
        key = (*cards, *(card in known.faces and model.alike.get(card or "") for card in offered))
        if key not in self._reply_gains:
            replies = (after(match, move).sight(self.seat) for move in turn_moves(match, rival))
            hands = filter(model.is_whole, (known.hand(reply, hand) for reply in replies))
            best = max(map(model.estimate, [cards, *hands]))
            self._reply_gains[key] = best - model.estimate(cards)
        return self._reply_gains[key]

    def _thrown_in_gain(self, move: str) -> float:
        """What a move that is no turn does for the hand. A guess counts as its worst outcome."""
        gains = []
        for deal in map(self.deals.dealt, range(BATCH)):
            ends = after(deal, move, self.seat), deal
            new, old = (self.model.estimate(end.table.cards(self.hand)) for end in ends)
            gains.append(new - old)
        mean = fmean(gains)
        return self.model.margin(LEAD_KEPT * (mean if mean < 0 else min(gains)))

    def _showdown(self, move: str, to_beat: float) -> float:
        """The mean margin once the others have had their last turns."""
        margins: list[float] = []
        while len(margins) < self.batch * BATCHES:
            numbers = range(len(margins), len(margins) + self.batch)
            margins += [self.deals.ending(number, move).margin(self.seat) for number in numbers]
            ahead, doubt = fmean(margins) - to_beat, 2 * pstdev(margins) / len(margins) ** 0.5
            # A short run of wins proves little: the loss that it has not met may cost more.
            if ahead < -doubt or (ahead > doubt and len(margins) > 2 * self.batch):
                break
        return fmean(margins)

    def _known(self, match: Match) -> _Known:
        return _Known(match, self.seat, self.model.hands)

    def _unknown(self, sight: Sight) -> float:
        others = sum([sight.cards(hand).count(None) for hand, _ in self.others])
        return sight.cards(self.hand).count(None) + others / 4
