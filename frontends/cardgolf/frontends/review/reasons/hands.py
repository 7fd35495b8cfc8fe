"""Reasons in a game that is won by bettering a hand: what each move does to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from cardgolf.engine import DISCARD, GAP, Phrase, say
from cardgolf.frontends.bots.hand_model import Hand, HandModel
from cardgolf.frontends.bots.sampling import SampledDeals
from cardgolf.frontends.bots.trying import after, rivals, turn_moves
from cardgolf.frontends.review.reasons.comparison import Comparison, often, points
from cardgolf.frontends.review.reasons.outcomes import Prospect, outcome

DEALS = 40
"""For how often something happens."""
SLIGHT = 0.25
"""A change in a hand's points that is not worth a sentence."""


def hand_reasons(compared: Comparison, model: HandModel) -> Iterator[Phrase]:
    """The weightiest first."""
    return _Reasons(compared, model).all()


class _Reasons:
    def __init__(self, compared: Comparison, model: HandModel) -> None:
        self.compared, self.model, self.sight = compared, model, compared.sight
        self.seat, self.zone = self.sight.seat, model.hands[self.sight.seat]
        self.rivals = rivals(self.sight)
        self.deals = SampledDeals(self.sight, Random(0), model)
        self.hand, self.unseen = self.sight.cards(self.zone), Counter(self.sight.unknown())
        self.better = outcome(self.sight, compared.move, model, self.deals)
        self.worse = outcome(self.sight, compared.other, model, self.deals)

    def all(self) -> Iterator[Phrase]:
        finders = (
            self._ending, self._spare_card, self._draw, self._improvement, self._harm,
            self._little_to_gain, self._gift, self._burden, self._prospects, self._look,
        )  # fmt: skip
        said = False
        for find in finders:
            for reason in find():
                said = True
                yield reason
        if not said:
            yield self._in_the_end()

    def _unseen_above(self, hand: Hand, gain: float) -> int:
        """How many unseen cards would add more than `gain` to a hand."""
        gains = ((self.model.gain(hand, card), count) for card, count in self.unseen.items())
        return sum(count for its, count in gains if its > gain + SLIGHT)

    def _named(self, cards: Sequence[str]) -> bool:
        return bool(cards) and self.compared.may_name(cards)

    def _ending(self) -> Iterator[Phrase]:
        if self.better.closes == self.worse.closes:
            return
        closing = self.better if self.better.closes else self.worse
        ends = [self.deals.ending(number, closing.move) for number in range(DEALS)]
        share = fmean(end.margin(self.seat) > 0 for end in ends)
        rival_hands = [self.model.hands[seat] for seat in self.rivals]

        def count(zones: Sequence[str]) -> int:
            value = self.sight.rules.value
            return round(fmean(value(end.table.cards(z)) or 0 for end in ends for z in zones))

        if self.worse.closes and share > 0.55:
            yield say(
                "Ending the round now would win it {often}, but you can expect more by waiting.",
                often=often(share),
            )
            return
        yield say(
            "Ending the round now wins it {often}: expect a hand of {own} against {theirs}.",
            often=often(share),
            own=count([self.zone]),
            theirs=count(rival_hands),
        )

    def _little_to_gain(self) -> Iterator[Phrase]:
        if not self.better.closes or self.worse.closes:
            return
        count = self._unseen_above(self.better.hand, self.model.turn / 2)
        if not count:
            yield say("No unseen card would help you much.")
        elif 4 * count < self.unseen.total():
            yield say(
                "Only {count} of the {unseen} unseen cards would help you much.",
                count=count,
                unseen=self.unseen.total(),
            )
        else:
            yield say("More turns would help the others at least as much as you.")

    def _spare_card(self) -> Iterator[Phrase]:
        better, worse = self.better, self.worse
        if self.model.is_whole(self.hand) or not self._named([*better.left, *worse.left]):
            return
        if better.gain > worse.gain + SLIGHT and better.left and worse.left:
            yield say(
                "Your hand is {amount} better without {cards} than without {cards2}.",
                amount=points(better.gain - worse.gain),
                cards=better.left,
                cards2=worse.left,
            )

    def _draw(self) -> Iterator[Phrase]:
        if not self.better.draws or not self.unseen:
            return
        top = self.sight.visible(DISCARD)[-1:] if DISCARD in self.sight.zones else []
        card = next(filter(None, [*self.worse.came, *top]), None)
        hand = self.better.hand
        gain = self.model.gain(hand, card) if card and self._named([card]) else None
        figures = {"count": self._unseen_above(hand, gain or 0), "unseen": self.unseen.total()}
        if gain is not None and gain <= SLIGHT and not self.worse.closes:
            yield say(
                "{card} would not improve your hand; {count} of the {unseen} unseen cards would.",
                card=card,
                **figures,
            )
        elif not figures["count"]:
            return
        elif gain is None or gain <= SLIGHT:
            yield say("Of the {unseen} unseen cards, {count} would improve your hand.", **figures)
        else:
            yield say(
                "Of the {unseen} unseen cards, {count} would do more for your hand than {card}.",
                card=card,
                **figures,
            )

    def _improvement(self) -> Iterator[Phrase]:
        better, worse = self.better, self.worse
        if better.gain <= SLIGHT or better.draws:
            return
        yield self._company() or self._trade()
        if worse.draws and self.unseen:
            count = self._unseen_above(self.hand, better.gain)
            if not count:
                yield say("No unseen card would do more for you.")
            elif 3 * count < self.unseen.total():
                yield say(
                    "Only {count} of the {unseen} unseen cards would do more for you.",
                    count=count,
                    unseen=self.unseen.total(),
                )
        elif worse.came and worse.gain < better.gain - 2 * SLIGHT and not self._spoils(worse):
            yield say(
                "That gains {amount} more than {other}.",
                amount=points(better.gain - worse.gain),
                other=self.compared.other_label,
            )

    def _spoils(self, tried: Prospect) -> bool:
        """Whether it gives a known card for a worse one, which has a sentence of its own."""
        return bool(tried.left) and tried.gain < -SLIGHT

    def _trade(self) -> Phrase:
        came, left, amount = self.better.came, self.better.left, points(self.better.gain)
        if self._named(came) and self._named(left):
            text = say("{cards} in place of {cards2} makes your hand {amount} better.")
        elif self._named(came) and len(came) == 1 and not left:
            return say(
                "{card} beats the unknown card that it replaces {often}, and gains {amount}.",
                card=came[0],
                often=often(self._beats_unknown(self.better)),
                amount=amount,
            )
        elif self._named(came):
            text = say("{cards} suits your hand {amount} better than what it replaces.")
        elif self._named(left) and not came:
            text = say("Getting rid of {cards2} should make your hand {amount} better.")
        else:
            text = say("What you get should suit your hand {amount} better than what you give.")
        blanks = {"cards": came, "cards2": left}
        return say(text.text, amount=amount, **{k: v for k, v in blanks.items() if self._named(v)})

    def _beats_unknown(self, tried: Prospect) -> float:
        """How often the one card that comes in is better than an unseen card in its place."""
        hand, estimate = tried.hand, self.model.estimate
        slots = [n for n, card in enumerate(hand) if card == tried.came[0]]
        slot = next((n for n in slots if self.hand[n : n + 1] == [None]), slots[0])
        return sum(
            count
            for card, count in self.unseen.items()
            if estimate([*hand[:slot], card, *hand[slot + 1 :]]) < estimate(hand)
        ) / (self.unseen.total() or 1)

    def _company(self) -> Phrase | None:
        """What the new card makes with others, such as a pair."""
        better = self.better
        cards = after(self.deals.dealt(0), better.move, self.seat).table.cards(self.zone)
        cards = cards if len(cards) == len(better.hand) else list(filter(None, better.hand))
        if len(better.came) != 1 or not self._named(better.came):
            return None
        if GAP in cards or len(cards) != self.model.size:
            return None
        card, known = better.came[0], Counter(filter(None, better.hand))
        for held, part in self.sight.rules.worth(cards)[1]:
            mates = list((Counter(held) - Counter([card])).elements())
            if card in held and part.label and Counter(held) <= known and self._named(mates):
                return say(
                    "{card} goes with your {cards} ({label}), and gains {amount}.",
                    card=card,
                    cards=mates,
                    label=say(part.label),
                    amount=points(better.gain),
                )
        return None

    def _harm(self) -> Iterator[Phrase]:
        better, worse = self.better, self.worse
        if worse.gain > min(better.gain, 0) - SLIGHT or not self.model.is_whole(self.hand):
            return
        amount = points(-worse.gain)
        if self._named(worse.came) and self._named(worse.left):
            yield say(
                "{cards} in place of {cards2} would make your hand {amount} worse.",
                cards=worse.came,
                cards2=worse.left,
                amount=amount,
            )
        elif self._named(worse.came) and len(worse.came) == 1 and not worse.left:
            yield say(
                "{card} beats the unknown card {often}, so {other} would cost {amount}.",
                card=worse.came[0],
                often=often(self._beats_unknown(worse)),
                other=self.compared.other_label,
                amount=amount,
            )
        elif self._named(worse.came):
            yield say(
                "{cards} suits your hand {amount} worse than what it would replace.",
                cards=worse.came,
                amount=amount,
            )
        else:
            yield say(
                "What you would get is likely to be {amount} worse than what you hold.",
                amount=amount,
            )

    def _gift(self) -> Iterator[Phrase]:
        def wanted(card: str) -> float:
            rival = self.rivals[0]
            deals = (self.deals.likely(number) for number in range(DEALS // 2))
            hands = (deal.sight(rival).cards(self.model.hands[rival]) for deal in deals)
            return fmean(self.model.gain(hand, card) > self.model.turn for hand in hands)

        last_turn = self.rivals[0] == self.sight.closer
        if last_turn or not (offered := [c for c in self.worse.offered if self._named([c])]):
            return
        share, card = max((wanted(card), card) for card in offered)
        if share > max(map(wanted, self.better.offered), default=0) + 0.2:
            yield say(
                "Left on the table, {card} would help the next player {often}.",
                card=card,
                often=often(share),
            )

    def _burden(self) -> Iterator[Phrase]:
        """What the move does to the others' hands, as an exchange may."""

        def theirs(move: str) -> float:
            ends = [after(self.deals.likely(n), move, self.seat) for n in range(DEALS // 2)]
            hands = [self.model.hands[seat] for seat in self.rivals]
            return fmean(sum(self.model.estimate(e.table.cards(h)) for h in hands) for e in ends)

        if (burden := theirs(self.worse.move) - theirs(self.better.move)) > 2 * SLIGHT:
            yield say(
                "It leaves the others' cards {amount} worse than {other} does.",
                amount=points(burden),
                other=self.compared.other_label,
            )

    def _prospects(self) -> Iterator[Phrase]:
        """Where the hands count much the same now, which has more to hope for."""
        better, worse = self.better, self.worse
        if self.sight.closer is not None or better.closes or better.draws or worse.draws:
            return
        if better.hand == worse.hand or better.gain > worse.gain + 2 * SLIGHT:
            return
        now = max(better.gain, worse.gain)
        gains, others = (
            [it.gain - now + self.model.gain(it.hand, card) for card in self.unseen.elements()]
            for it in (better, worse)
        )

        def counts(least: int) -> tuple[int, int]:
            return sum(gain >= least for gain in gains), sum(gain >= least for gain in others)

        # The gain at which the two hands differ most is the one to tell.
        steps = sorted({int(gain) for gain in gains if gain >= 1})
        least = max(steps, key=lambda n: n * (counts(n)[0] - counts(n)[1]), default=1)
        more, fewer = counts(least)
        if more > 1.1 * fewer and sum(gains) > sum(others):
            yield say(
                "It leaves more to hope for: {count} of the {unseen} unseen cards would then gain"
                " {least} or more, against {fewer} after {other}.",
                count=more,
                unseen=self.unseen.total(),
                least=say("{count} point|{count} points", count=least),
                fewer=fewer,
                other=self.compared.other_label,
            )

    def _look(self) -> Iterator[Phrase]:
        better, worse = self.better, self.worse
        if better.draws or not better.looks_at or self.sight.closer is not None:
            return
        if self.zone not in better.looks_at and better.hand == self.hand:
            yield say("Knowing another player's card tells you whether you are ahead.")
        elif self.zone not in better.looks_at:
            return
        elif not better.came and not better.left:
            yield say("Once you know a card, you can keep it if it is good and replace it if not.")
        elif self.zone not in worse.looks_at and better.gain < worse.gain + SLIGHT:
            yield say("It leaves you one unknown card fewer, so your later choices are surer.")

    def _in_the_end(self) -> Phrase:
        compared = self.compared
        if compared.close:
            return say("It is a close call: {other} is about as good.", other=compared.other_label)
        own, other = (
            after(self.deals.dealt(0), it, self.seat) for it in (compared.move, compared.other)
        )
        if turn_moves(own, self.seat) and not turn_moves(other, self.seat):
            return say(
                "It keeps your turn going, with a choice that {other} does not give you.",
                other=compared.other_label,
            )
        if self.worse.hand.count(None) < self.better.hand.count(None):
            return say("It saves an unknown card's place for a better card than this one.")
        if self.worse.gain > self.better.gain + SLIGHT:
            return say(
                "It gives up {amount} now against {other}, but later turns should repay that.",
                amount=points(self.worse.gain - self.better.gain),
                other=compared.other_label,
            )
        return say(
            "It gains no more at once than {other}, but leaves you better placed for later turns.",
            other=compared.other_label,
        )
