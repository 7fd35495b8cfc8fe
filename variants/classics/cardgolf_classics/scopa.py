"""Scopa: take cards from the table by matching their count, and sweep it clean."""

from collections.abc import Sequence

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import (
    HAND,
    STOCK,
    SUITS,
    Offer,
    Sight,
    Table,
    Tap,
    Variant,
    hookimpl,
    kit,
    say,
)
from cardgolf_classics import by_rank, classic

RULES = """
Take cards from the table by matching their count, and sweep it clean for a point.

Two play, or four as partners. The pack has ace to seven, and jack, queen and king, which count 8, 9
and 10. Each gets three cards, and four lie face up on the table. When all hands are empty, each
gets three more.

Play a card, and take one card of the same count or, only if there is none, several that add up to
it. A card that can take nothing stays on the table. Clearing the table scores 1, except with the
round's last card. What is left goes to whoever took last.

There is then 1 for the most cards, 1 for the most diamonds, 1 for the seven of diamonds, and 1 for
the best prime. That is the sum of a side's best card in each suit, counting 7 as 21, 6 as 18, ace
16, 5 as 15, 4 as 14, 3 as 13, 2 as 12 and a court card 10; a side that lacks a suit has none. A tie
gives nobody the point.

A side that has {target} and is ahead after a round wins.
"""
TABLE, FACES = "table", by_rank("A234567JQK")
COUNTS = {card: "A234567JQK".index(card[0]) + 1 for card in FACES}
PRIMES = dict(zip("76A5432JQK", (21, 18, 16, 15, 14, 13, 12, 10, 10, 10), strict=True))


@frozen
class Options(engine.Options):
    target: int = engine.option(11, "The total that ends the game", 1, 50)


@hookimpl
def variant() -> Variant:
    shared = engine.pile(STOCK, look="aside"), engine.row(TABLE, "all")
    return classic(
        name="scopa", title="Scopa", family="Collecting", rules=RULES, players=range(2, 5, 2),
        partnerships=2, zones=[*shared, engine.hand(), engine.pile(kit.TAKEN, look="aside")],
        options=Options, faces=FACES, goal="high",
    )  # fmt: skip


@hookimpl
def pack() -> list[str]:
    return [*FACES]


@hookimpl
def deal(table: Table) -> None:
    kit.deal_hands(table, 3)
    table.deal(STOCK, TABLE, 4)


@hookimpl
def moves(table: Table) -> list[str]:
    found, lying = [], sorted(table.cards(TABLE), key=[*FACES].index)
    for card in table.cards(HAND[table.turn]):
        groups = kit.sums(lying, COUNTS[card], COUNTS.__getitem__)
        groups = [group for group in groups if len(group) == 1] or groups
        found += [" ".join(["take", card, *group]) for group in groups] or [f"play {card}"]
    return found


@hookimpl
def play(table: Table, move: str) -> None:
    seat, (_, card, *cards) = table.turn, move.split()
    table.move(HAND[seat], TABLE, card)
    if cards:
        table.move(TABLE, kit.TAKEN[seat], [*cards, card])
        table.notes["took last"] = seat
        table.tell(say("{seat} takes {cards} with {card}.", seat=seat, cards=cards, card=card))
    if not kit.holders(table) and not table.count(STOCK):
        return table.end_round()
    if not table.count(TABLE):
        table.award(seat, 1, "A sweep", [card, *cards])
    if not kit.holders(table):
        kit.deal_hands(table, 3)
    return table.end_turn()


def prime(cards: Sequence[str]) -> list[str]:
    suits = [[card for card in cards if card[1] == suit] for suit in SUITS]
    return [max(same, key=lambda card: PRIMES[card[0]]) for same in suits] if all(suits) else []


@hookimpl
def showdown(table: Table) -> None:
    table.deal(TABLE, kit.TAKEN[table.notes.get("took last", 0)], table.count(TABLE))
    taken = [[card for s in side for card in table.cards(kit.TAKEN[s])] for side in table.sides]
    primes = [prime(cards) for cards in taken]
    contests = {
        "Most cards, {ours} to {theirs}": [len(cards) for cards in taken],
        "Most diamonds, {ours} to {theirs}": [sum(c[1] == "D" for c in cards) for cards in taken],
        "The seven of diamonds": [int("7D" in cards) for cards in taken],
        "The best prime, {ours} to {theirs}": [sum(PRIMES[c[0]] for c in it) for it in primes],
    }
    for reason, figures in contests.items():
        if (ours := max(figures)) > (theirs := min(figures)):
            table.award(table.sides[figures.index(ours)], 1, say(reason, ours=ours, theirs=theirs))


@hookimpl
def winners(table: Table) -> list[int]:
    low, high = sorted(table.totals[:2])
    return [table.totals.index(high)] if low < high >= table.options.target else []


@hookimpl
def prompt() -> str:
    return "Choose a card, and any that it takes from the table."


@hookimpl
def offer(table: Table, move: str) -> Offer | None:
    _, card, *cards = move.split()
    taps = [Tap(HAND[table.turn], card), *(Tap(TABLE, other) for other in cards)]
    label = say("Take {cards} with {card}", cards=cards, card=card)
    return Offer(label, taps, any_order=True) if cards else None


@hookimpl
def why_not(table: Table, move: str) -> str:
    if move.removeprefix("play ") in table.cards(HAND[table.turn]):
        return "A card that can take must take."
    return "Take one card of the same count or, only if there is none, several that add up to it."


@hookimpl
def possible_moves() -> list[str]:
    groups = {n: kit.sums([*FACES], n, COUNTS.__getitem__) for n in {*COUNTS.values()}}
    takes = [" ".join(["take", card, *group]) for card in FACES for group in groups[COUNTS[card]]]
    return kit.each_card(["play"], FACES) + takes


@hookimpl
def rule_of_thumb(sight: Sight) -> str:
    """Sweep; else take the seven of diamonds, the most cards, or diamonds; else lay the lowest."""

    def gain(move: str) -> tuple[int, ...]:
        cards = move.split()[1:] if move.startswith("take") else []
        sweeps, diamonds = len(cards) > len(sight.cards(TABLE)), sum(c[1] == "D" for c in cards)
        return sweeps, "7D" in cards, len(cards), diamonds, -COUNTS[move.split()[1]]

    return max(sight.moves, key=gain)
