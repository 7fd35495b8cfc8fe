"""Search for games of bettering a hand: this turn in full, the reply to it, then an estimate.

The sampled cards only say what may turn up. Every choice is made by the hands as the seat would
know them at that moment, so it never counts on a card that it could not have seen.
"""

import math
from random import Random
from statistics import fmean, pstdev

from cardgolf.engine import Match, Sight
from cardgolf.frontends.analysis.bots.reckoning import Hand, Reckoning
from cardgolf.frontends.analysis.bots.worlds import Worlds, after

DRAWS = 48
"""Samples of what a move turns up."""
BATCH, BATCHES = 12, 5
"""Samples of a showdown: more batches while it is a close call."""
LASTING = 0.55
"""The share of a lead that outlasts further play, since whoever is behind has more to gain."""
PATIENCE = 10
"""Turns after which playing on starts to cost, so that no round stalls."""
PROSPECTS = 0.9
"""The weight of what one more card would add. Past 1, a worse hand could count for more."""
KNOWING = 0.15
"""What it is worth to know one more of your own cards, in spreads of a dealt hand."""


def look_ahead(sight: Sight, rng: Random, reckoning: Reckoning) -> dict[str, float]:
    """Each legal move's expected margin for the round."""
    return _Search(sight, Worlds(sight, rng, reckoning), reckoning).values()


class _Moment:
    """What a seat knew when it chose a move, which is all that the choice may be judged by."""

    def __init__(self, match: Match, seat: int, hands: tuple[str, ...]) -> None:
        sight = match.sight(seat)
        self.faces = {card for zone in sight.zones for card in sight.cards(zone)}
        self._hands = {hand: (sight.cards(hand), match.table.cards(hand)) for hand in hands}

    def hand(self, later: Sight, zone: str) -> Hand:
        """A hand after the move, without the cards that the move itself turned up."""
        cards, (known, true) = later.cards(zone), self._hands[zone]
        if cards == known:
            return cards
        # With two packs a known face may still be news: it lay in that very slot all along.
        return [
            card if card in known or (card in self.faces and true[n : n + 1] != [card]) else None
            for n, card in enumerate(cards)
        ]


class _Search:
    def __init__(self, sight: Sight, worlds: Worlds, reckoning: Reckoning) -> None:
        self.worlds, self.reckoning = worlds, reckoning
        self.moves, self.zones, self.last_turn = sight.moves, sight.zones, sight.closer is not None
        self.seat, self.hand = sight.seat, reckoning.hands[sight.seat]
        self.rivals = [reckoning.hands[seat] for seat in sight.seats if seat != sight.seat]
        self.share = 1 / max(len(self.rivals), 1)
        self.turn = reckoning.turn
        self.unknown = self._unknown(sight)
        self.hidden_gain = self.share * fmean(map(worlds.hidden_gain, range(BATCH)))

    def values(self) -> dict[str, float]:
        world, values, closing = self.worlds.dealt(0), {}, []
        moment = self._moment(world)
        for move in self.moves:
            match = after(world, move)
            if self._needs_showdown(match):
                closing.append(move)
            elif self._turn_goes_on(world, match):
                values[move] = self._with_sequel(move)
            else:
                values[move] = self._estimate(match, moment, with_reply=True)
        best = max(values.values(), default=0)
        return values | {move: self._showdown(move, best) for move in closing}

    def _needs_showdown(self, match: Match) -> bool:
        """Whether the move closed the round on terms that only the game's scoring can tell."""
        if self.last_turn:
            return False
        return match.table.closer is not None if match.moves else not self.reckoning.in_points

    def _turn_goes_on(self, before: Match, match: Match) -> bool:
        """Whether there is more to choose, and the move did more than look at a card."""
        if not match.moves or match.table.turn != self.seat:
            return False
        return any(before.table.cards(zone) != match.table.cards(zone) for zone in self.zones)

    def _with_sequel(self, move: str) -> float:
        """The mean, over what the move may turn up, of the best move after it."""
        alike = self.reckoning.alike
        outcomes: dict[object, list[Match]] = {}
        for number in range(DRAWS):
            match = after(self.worlds.dealt(number), move)
            known = map(match.sight(self.seat).cards, self.zones)
            seen = tuple([alike[card] for cards in known for card in cards if card])
            outcomes.setdefault(seen, []).append(match)
        return sum(len(same) * self._best_sequel(same[0]) for same in outcomes.values()) / DRAWS

    def _best_sequel(self, match: Match) -> float:
        moment = self._moment(match)
        sequels = [after(match, move) for move in match.moves] or [match]
        hopes = {sequel: self._estimate(sequel, moment) for sequel in sequels}
        best, value = match, -math.inf
        for sequel in sorted(sequels, key=lambda sequel: -hopes[sequel]):
            # A reply can only lower an estimate, so most sequels need none worked out.
            if hopes[sequel] > value and (worth := self._estimate(sequel, moment, True)) > value:
                best, value = sequel, worth
        return best.margin(self.seat) if not best.moves and self._needs_showdown(best) else value

    def _estimate(self, match: Match, moment: _Moment, with_reply: bool = False) -> float:
        """The margin to expect from here."""
        reckoning, table, sight = self.reckoning, match.table, match.sight(self.seat)
        hand = moment.hand(sight, self.hand)
        rivals = sum([reckoning.estimate(moment.hand(sight, zone)) for zone in self.rivals])
        lead = reckoning.estimate(hand) - self.share * rivals - self.hidden_gain
        if self.last_turn or not match.moves:
            return reckoning.margin(lead)
        if table.closer is not None:
            return reckoning.margin(lead - self.turn)
        lead += KNOWING * reckoning.spread * (self.unknown - self._unknown(sight)) - self.turn / 2
        if (prospects := reckoning.prospects(hand)) is not None:
            lead += PROSPECTS * (prospects - self.turn)
        if with_reply and table.turn != self.seat:
            lead -= self.share * max(self._gift(match, moment) - self.turn, 0)
        waited = max(table.turns[self.seat] - PATIENCE, 0)
        return reckoning.margin(LASTING * lead) - waited * reckoning.margin(self.turn) / 10

    def _gift(self, match: Match, moment: _Moment) -> float:
        """The most that the next player is known to gain from the cards left open."""
        hand, estimate = self.reckoning.hands[match.table.turn], self.reckoning.estimate
        best = now = estimate(moment.hand(match.sight(self.seat), hand))
        for move in match.moves:
            reply = after(match, move)
            if reply.table.count(hand) == self.reckoning.size:
                best = max(best, estimate(moment.hand(reply.sight(self.seat), hand)))
        return best - now

    def _showdown(self, move: str, to_beat: float) -> float:
        """The mean margin once the others have had their last turns."""
        margins: list[float] = []
        while len(margins) < BATCH * BATCHES:
            numbers = range(len(margins), len(margins) + BATCH)
            margins += [self.worlds.showdown(number, move) for number in numbers]
            ahead, doubt = fmean(margins) - to_beat, 2 * pstdev(margins) / len(margins) ** 0.5
            # A short run of wins proves little: the loss that it has not met may cost more.
            if ahead < -doubt or (ahead > doubt and len(margins) > 2 * BATCH):
                break
        return fmean(margins)

    def _moment(self, match: Match) -> _Moment:
        return _Moment(match, self.seat, self.reckoning.hands)

    def _unknown(self, sight: Sight) -> float:
        others = sum([sight.cards(hand).count(None) for hand in self.rivals])
        return sight.cards(self.hand).count(None) + others / 4
