"""Two moves side by side, and the words for how they differ."""

from collections.abc import Iterable

from attrs import frozen

from cardgolf.engine import Phrase, Sight, say
from cardgolf.frontends.bots.trying import uncovered
from cardgolf.frontends.review.resolution import least_loss


@frozen
class Comparison:
    sight: Sight
    move: str
    """The better one."""
    other: str
    lead: float
    """By how much the better move's margin is higher."""
    other_label: Phrase | str
    reviewed: bool = False
    """In a review the judge has made sure of the lead, and remembered cards may be named."""

    @property
    def close(self) -> bool:
        return self.lead <= least_loss(self.sight.rules)

    def may_name(self, cards: Iterable[str]) -> bool:
        sight, in_view, remembered = self.sight, set(), set()
        for zone in sight.zones:
            top = uncovered(sight.rules, zone)
            seen, known = sight.visible(zone)[top], sight.cards(zone)[top]
            in_view |= set(known if self.reviewed else seen)
            remembered |= {card for card in known if known.count(card) > seen.count(card)}
        return in_view.issuperset(cards) and (self.reviewed or remembered.isdisjoint(cards))


def often(share: float) -> Phrase:
    times = round(10 * share)
    if times in (0, 10):
        return say("almost always") if times else say("almost never")
    return say("about {count} time in 10|about {count} times in 10", count=times)


def points(amount: float) -> Phrase:
    if amount < 0.75:
        return say("less than a point")
    return say("about {count} point|about {count} points", count=round(amount))
