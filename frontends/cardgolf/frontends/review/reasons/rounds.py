"""Reasons in any other game: what tends to follow each move when the round is played out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from attrs import frozen

from cardgolf.engine import TRICK, Match, Phrase, say, suit
from cardgolf.frontends.bots.guides import without_weights
from cardgolf.frontends.bots.trying import LONGEST, after, rivals, so_far, turn_moves
from cardgolf.frontends.review.reasons.comparison import Comparison, often, points

LEAST, MOST, WORK = 12, 60, 6000
"""Deals to play out, and the moves after which `LEAST` of them will do."""
NOTABLE = 0.11
"""The least difference between two chances that is worth a sentence."""
LIKELY = 0.35
"""The least chance that is worth one by itself."""


@frozen
class _Playout:
    margin: float
    at_once: float
    """The seat's margin just after the move."""
    collected: frozenset[str]
    """The cards that end in a pile of the seat's own, as those of its tricks do."""
    stuck: dict[int, bool]
    """By seat, whether it had no card to play at its next turn."""
    length: int


def round_reasons(compared: Comparison) -> Iterator[Phrase]:
    """The weightiest first."""
    better, worse = _play_out(compared)
    other, said = compared.other_label, [*_scored_at_once(compared, better, worse)]
    if compared.sight.rules.layout.has_trick:
        said += _tricks(compared, better, worse)
    else:
        said += [*_points_shed(compared), *_cards_to_play(compared, better, worse)]
    yield from said
    gains = [one.margin - two.margin for one, two in zip(better, worse, strict=True)]
    wins, losses = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    # A narrow majority is told only where the judge is sure and there is nothing else to say.
    by_chance = 0 if compared.reviewed and not said else 1 + (wins + losses) ** 0.5
    if wins - losses > by_chance and fmean(gains) > 0:
        yield say(
            "In {deals} deals of the unseen cards, it did better than {other} in {better}"
            " and worse in {worse}.",
            deals=len(gains),
            other=other,
            better=wins,
            worse=losses,
        )
    elif not said and compared.reviewed and not compared.close:
        yield say(
            "It changes little at once, but by the round's end it should gain {amount} on {other}.",
            amount=points(compared.lead),
            other=other,
        )
    elif not said or compared.close:
        yield say("It is a close call: {other} is about as good.", other=other)


def _play_out(compared: Comparison) -> tuple[list[_Playout], list[_Playout]]:
    """Both moves meet the same deals and the same chance."""
    rng, better, worse = Random(0), list[_Playout](), list[_Playout]()
    while len(better) < (MOST if sum(it.length for it in better + worse) < WORK else LEAST):
        deal, seed = compared.sight.resample(rng), rng.getrandbits(64)
        for move, found in (compared.move, better), (compared.other, worse):
            found.append(_finish(compared, after(deal, move, compared.sight.seat), Random(seed)))
    return better, worse


def _finish(compared: Comparison, match: Match, rng: Random) -> _Playout:
    table, rules, stuck, length = match.table, match.rules, dict[int, bool](), 0
    choose, at_once = without_weights(rules).choose, so_far(match, compared.sight.seat)
    while match.moves and length < LONGEST:
        seat, length = table.turn, length + 1
        held = table.count(rules.hands[seat]) if rules.hands else 0
        match.play(choose([(match.sight(seat), turn_moves(match, seat), rng)])[0])
        if held:
            stuck.setdefault(seat, table.count(rules.hands[seat]) >= held)
    if match.moves:
        match.stop()
    own = [zone for zone, owner in rules.layout.owners.items() if owner == compared.sight.seat]
    piles = [zone for zone in own if rules.layout.zones[zone].kind == "pile"]
    piles += [TRICK] * (table.trick_winner == compared.sight.seat)
    collected = frozenset(card for pile in piles for card in table.cards(pile))
    return _Playout(match.margin(compared.sight.seat), at_once, collected, stuck, length)


def _scored_at_once(
    compared: Comparison, better: Sequence[_Playout], worse: Sequence[_Playout]
) -> Iterator[Phrase]:
    gains = [one.at_once - two.at_once for one, two in zip(better, worse, strict=True)]
    if min(gains) > 0:
        amount, other = points(fmean(gains)), compared.other_label
        yield say("It gains {amount} on {other} at once.", amount=amount, other=other)


def _cards_to_play(
    compared: Comparison, better: Sequence[_Playout], worse: Sequence[_Playout]
) -> Iterator[Phrase]:
    """Only between two ways to play cards. A bet or a pass leaves nobody short of one."""
    sight, other = compared.sight, compared.other_label
    if not _gone(compared, compared.move) or not _gone(compared, compared.other):
        return
    rival = next(iter(rivals(sight)), -1)
    more, less = (fmean(it.stuck.get(rival, False) for it in its) for its in (better, worse))
    if more > less + NOTABLE:
        yield say(
            "The next player then has no card to play {often}; after {other}, {often2}.",
            often=often(more),
            often2=often(less),
            other=other,
        )
    more, less = (fmean(not it.stuck.get(sight.seat) for it in its) for its in (better, worse))
    if more > less + NOTABLE:
        yield say(
            "At your next turn you have a card to play {often}; after {other}, {often2}.",
            often=often(more),
            often2=often(less),
            other=other,
        )


def _gone(compared: Comparison, move: str) -> list[str]:
    """The cards that the move takes out of the hand."""
    sight = compared.sight
    if not sight.rules.hands:
        return []
    hand, deal = sight.rules.hands[sight.seat], sight.resample(Random(0))
    left = after(deal, move, sight.seat).table.cards(hand)
    return list((Counter(deal.table.cards(hand)) - Counter(left)).elements())


def _shed(compared: Comparison, move: str) -> str | None:
    """The one card in view that the move takes out of the hand."""
    gone = _gone(compared, move)
    return gone[0] if len(gone) == 1 and compared.may_name(gone) else None


def _tricks(
    compared: Comparison, better: Sequence[_Playout], worse: Sequence[_Playout]
) -> Iterator[Phrase]:
    """A seat has won the tricks that end in a pile of its own."""
    card, card2 = _shed(compared, compared.move), _shed(compared, compared.other)
    if not card or not card2:
        return
    sight = compared.sight
    wanted = 1 if sight.rules.variant.goal == "high" else -1

    def chance(card: str, playouts: Sequence[_Playout]) -> float:
        return fmean(card in playout.collected for playout in playouts)

    now, now2 = chance(card, better), chance(card2, worse)
    to_a_trick = card in after(sight.resample(Random(0)), compared.move, sight.seat).table.cards(
        TRICK
    )
    if to_a_trick and wanted * (now - now2) > NOTABLE:
        yield say(
            "With {card} you take this trick {often}; with {card2}, {often2}.",
            card=card,
            often=often(now),
            card2=card2,
            often2=often(now2),
        )
    elif to_a_trick and compared.close and any(playout.collected for playout in better):
        yield say("With {card} you take this trick {often}.", card=card, often=often(now))
    later, later2 = chance(card, worse), chance(card2, better)
    if wanted * (later2 - later) > NOTABLE:
        yield say(
            "If you keep {card}, it ends in a trick of yours {often}; {card2} does so {often2}.",
            card=card,
            often=often(later),
            card2=card2,
            often2=often(later2),
        )
    elif wanted < 0 and later > LIKELY:
        yield say(
            "If you keep {card}, it ends in a trick of yours {often}.",
            card=card,
            often=often(later),
        )
    suits = Counter(suit(it) for it in sight.visible(sight.rules.hands[sight.seat]) if it)
    if suits[suit(card)] == 1 < suits[suit(card2)]:
        yield say(
            "{card} is your last card of its suit, so you need not follow that suit again.",
            card=card,
        )


def _points_shed(compared: Comparison) -> Iterator[Phrase]:
    sight = compared.sight
    if not sight.rules.hands:
        return
    deal, hand = sight.resample(Random(0)), sight.rules.hands[sight.seat]
    own, other = (
        sight.rules.value(after(deal, move, sight.seat).table.cards(hand))
        for move in (compared.move, compared.other)
    )
    known = None not in sight.cards(hand) and _shed(compared, compared.move)
    if own is None or other is None or not known or not _shed(compared, compared.other):
        return
    if (own - other) * (1 if sight.rules.variant.goal == "high" else -1) >= 2:
        yield say(
            "If the round ends soon, your hand counts {own}; after {other}, {theirs}.",
            own=f"{own:g}",
            other=compared.other_label,
            theirs=f"{other:g}",
        )
