"""Cribbage: peg for fifteens, pairs and runs as you play, and then count your hand."""

from collections.abc import Sequence
from itertools import combinations

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import HAND, RANKS, STOCK, Offer, Phrase, Sight, Table, Tap, Variant
from cardgolf.engine import counter, hookimpl, kit, say
from cardgolf_classics import by_rank, classic
from cardgolf_classics.cribbage_counting import counted, pegged, points

RULES = """
Score for fifteens, pairs and runs, first as you play your cards and then in your hand.

Two players get six cards each; aces are low. Both put two cards in the dealer's crib, in secret. A
card is then turned up as the starter, and a jack gives the dealer 2.

Play a card in turn, counting up to 31, with court cards as 10. A player who cannot play is skipped.
Making 15 or 31 scores 2. A pair, three or four of a rank in a row score 2, 6 or 12. A run among the
last three or more cards scores 1 a card. The last card of a count that stops short of 31 scores 1,
and the other player begins the next count.

The first player's hand, the dealer's and the crib are then counted in that order, each with the
starter. Each fifteen scores 2, each pair 2, each run 1 a card, and the jack of the starter's suit
1. Four cards of one suit in a hand score 4, or 5 with the starter; the crib scores only for all
five.

The game ends the moment that a player reaches {target}.
"""
CRIB, STARTER, PLAYED = "crib", "starter", engine.each_seat("played")


@frozen
class Options(engine.Options):
    target: int = engine.option(121, "The total that ends the game", 1, 241)


@hookimpl
def variant() -> Variant:
    shared = (
        engine.pile(STOCK, look="aside"),
        engine.row(STARTER, "all"),
        engine.hand(CRIB, "nobody"),
    )
    figures = counter("count", "Count"), counter("run", "Cards"), counter("crib", "Crib", "seat")
    return classic(
        name="cribbage", title="Cribbage", family="Counting", rules=RULES, players=range(2, 3),
        zones=[*shared, engine.hand(), engine.row(PLAYED, "all")], counters=figures,
        options=Options, faces=by_rank(RANKS), goal="high",
    )  # fmt: skip


@hookimpl
def deal(table: Table) -> None:
    kit.deal_hands(table, 6)
    table.notes["crib"] = table.dealer


@hookimpl
def waiting(table: Table) -> list[int]:
    return [seat for seat in table.seats if table.count(HAND[seat]) == 6]


def playable(table: Table, seat: int) -> list[str]:
    return [card for card in table.cards(HAND[seat]) if table.notes["count"] + kit.pips(card) <= 31]


@hookimpl
def moves(table: Table) -> list[str]:
    if table.count(STARTER):
        return [f"play {card}" for card in playable(table, table.mover)]
    return [f"crib {one} {two}" for one, two in combinations(table.cards(HAND[table.mover]), 2)]


def peg(table: Table, seat: int, score: int, reason: Phrase | str, cards: Sequence[str]) -> None:
    table.award(seat, score, reason, cards)
    if table.totals[seat] >= table.options.target:
        table.end_game([seat])


@hookimpl
def play(table: Table, move: str) -> None:
    seat, other, notes, (verb, *cards) = table.mover, 1 - table.mover, table.notes, move.split()
    if verb == "crib":
        table.move(HAND[seat], CRIB, cards)
        table.tell(say("{seat} puts {cards} in the crib.", seat=seat, cards=cards))
        if not waiting(table):
            table.deal(STOCK, STARTER)
            table.tell(say("The starter is {card}.", card=table.top(STARTER)), face_up=True)
            notes.update(count=0, run=[])
            if table.top(STARTER)[0] == "J":
                peg(table, table.dealer, 2, "A jack turned up", table.cards(STARTER))
        return
    table.move(HAND[seat], PLAYED[seat], cards)
    notes.update(count=notes["count"] + kit.pips(cards[0]), run=notes["run"] + cards)
    table.tell(
        say("{seat} plays {card}, for {total}.", seat=seat, card=cards[0], total=notes["count"])
    )
    for score in pegged(notes["run"]):
        peg(table, seat, *score)
    if playable(table, other):
        table.turn = other
    elif playable(table, seat):
        table.tell(say("{seat} cannot play.", seat=other), reveals=True)
    else:
        if notes["count"] < 31:
            peg(table, seat, 1, "The last card", cards)
        notes.update(count=0, run=[])
        table.turn = kit.next_holder(table, seat)
        if not kit.holders(table):
            table.end_round()


@hookimpl
def showdown(table: Table) -> None:
    table.notes.update(count=None, run=None)
    hands = (table.first, PLAYED[table.first]), (table.dealer, PLAYED[table.dealer])
    for seat, zone in *hands, (table.dealer, CRIB):
        if max(table.totals) < table.options.target:
            table.show(zone)
            for score, reason, cards in counted(
                table.cards(zone), table.top(STARTER), zone == CRIB
            ):
                reason_given = say("{reason}, in the crib", reason=say(reason))
                table.award(seat, score, reason_given if zone == CRIB else reason, cards)


@hookimpl
def prompt(table: Table) -> Phrase:
    if table.count(STARTER):
        return say("Play a card. The count is {total}.", total=table.notes["count"])
    if table.mover == table.dealer:
        return say("Choose two cards for your crib.")
    return say("Choose two cards for {seat}'s crib.", seat=table.dealer)


@hookimpl
def offer(table: Table, move: str) -> Offer | None:
    verb, *cards = move.split()
    label, taps = (
        say("Put {cards} in the crib", cards=cards),
        [Tap(HAND[table.mover], c) for c in cards],
    )
    return Offer(label, taps, any_order=True) if verb == "crib" else None


@hookimpl
def why_not(table: Table, move: str) -> str | None:
    is_held = move.removeprefix("play ") in table.cards(HAND[table.mover])
    return "The count cannot pass 31." if is_held and table.count(STARTER) else None


@hookimpl
def rule_of_thumb(sight: Sight) -> str:
    """Keep the four cards that count most. Play the card that pegs most, and else the highest."""
    if (run := sight.notes.get("run")) is not None:
        return max(sight.moves, key=lambda m: (points(pegged([*run, m[-2:]])), RANKS.index(m[-2])))
    held = [card for card in sight.cards(HAND[sight.seat]) if card]
    return max(sight.moves, key=lambda m: points(counted([c for c in held if c not in m.split()])))
