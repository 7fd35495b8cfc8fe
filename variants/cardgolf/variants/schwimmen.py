"""Schwimmen: Scat's hands, traded with an open pool."""

from collections.abc import Generator, Sequence
from itertools import permutations, product

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import (
    DISCARD,
    HAND,
    STOCK,
    Offer,
    Part,
    Table,
    Tap,
    Variant,
    hookimpl,
    option,
    rank,
    say,
)
from cardgolf.variants import appraising, rulebook, scat

RULES = f"""
Trade cards with an open pool for up to 31 in one suit, and never hold the lowest hand.

The pack has 32 cards, seven to ace. Each player gets three, and a spare hand is dealt. The first
player keeps their hand or takes the spare unseen; the other becomes the pool, face up. Ruling: that
choice is an opening move, and the same player then has the first turn.

On your turn, exchange one card with the pool, or all three, or pass. After your first turn you may
knock instead: everyone else has one last turn and cannot knock. When all pass in a row, the pool is
replaced from the stock; if the stock cannot do that, the round is scored.

A hand is worth its best sum in one suit: an ace is 11, court cards are 10, and the rest their face.
Three of a rank is worth 30.5, and three aces 32.

A hand of 31, or three aces, ends the round at once, even as dealt. Three aces cost everyone else a
life. Otherwise the lowest hands lose one each, unless all are equal. {{tied_knocker_loses}}
{rulebook.LIVES}{rulebook.ORDER}{rulebook.LIMIT}"""

SPARE, POOL = "spare", "pool"
PACK = [card for card in engine.standard_pack() if rank(card) not in "23456"]


def _tied_knocker(table: Table) -> Generator[None, list[int], list[int]]:
    lost, hands = (yield), scat.values(table)
    return lost if 32 in hands.values() else scat.blame_tied_knocker(table, hands, lost)


@frozen
class Options(engine.Options):
    lives: int = option(4, "Lives for each player")
    tied_knocker_loses: bool = engine.house_rule(
        False, scat.TIED_KNOCKER, rule=scat.TIED_KNOCKER_LOSES, score=_tied_knocker
    )


hand_size = scat.hand_size
appraise, appraise_roughly = appraising.appraise, appraising.appraise_roughly


@hookimpl
def variant() -> Variant:
    shared = engine.pile(STOCK), engine.pile(DISCARD, "all"), engine.row(SPARE)
    return Variant(
        name="schwimmen",
        title="Schwimmen",
        family="Thirty-one",
        rules=RULES,
        players=range(2, 10),
        zones=(*shared, engine.row(POOL, "all"), engine.hand()),
        options=Options,
        catalogues=rulebook.CATALOGUES,
    )


@hookimpl
def pack() -> list[str]:
    return PACK


@hookimpl
def deal(table: Table) -> None:
    for seat in table.seats:
        table.deal(STOCK, HAND[seat], 3)
    table.deal(STOCK, SPARE, 3)
    if max(scat.values(table).values()) >= 31:
        table.end_round()


@hookimpl
def moves(table: Table) -> list[str]:
    if table.count(SPARE):
        return ["keep", "spare"]
    pairs = product(table.cards(HAND[table.turn]), table.cards(POOL))
    knock = ["knock"] if table.turns[table.turn] and table.closer is None else []
    return [*(f"exchange {mine} {other}" for mine, other in pairs), "exchange all", "pass", *knock]


@hookimpl
def play(table: Table, move: str) -> None:
    mine = HAND[table.turn]
    table.notes["passes"] = table.notes.get("passes", 0) + 1 if move == "pass" else 0
    match move.split():
        case ["keep"]:
            table.deal(SPARE, POOL, 3)
        case ["spare"]:
            table.deal(mine, POOL, 3)
            table.deal(SPARE, mine, 3)
        case ["exchange", "all"]:
            for card, slot in zip(table.cards(mine), (1, 2, 3), strict=True):
                table.exchange(mine, card, POOL, slot)
        case ["exchange", card, other]:
            table.exchange(mine, card, POOL, other)
        case ["knock"]:
            table.call_last_turns()
        case ["pass"] if table.notes["passes"] == len(table.seats):
            replace_pool(table)
    if table.value(mine) >= 31:
        table.end_round()
    if move not in ("keep", "spare"):
        table.end_turn()


def replace_pool(table: Table) -> None:
    table.notes["passes"] = 0
    if table.count(STOCK) < 3:
        table.end_round()
    else:
        table.deal(POOL, DISCARD, 3)
        table.deal(STOCK, POOL, 3)


@hookimpl
def worth(cards: Sequence[str]) -> list[Part]:
    return [*scat.count(tuple(cards), 32 if rank(cards[0]) == "A" else 30.5)]


@hookimpl
def score(table: Table) -> list[int]:
    hands = scat.values(table)
    low, high = min(hands.values()), max(hands.values())
    losers = [s for s in hands if hands[s] < high and (high == 32 or hands[s] == low)]
    return [int(seat in losers) for seat in range(table.players)]


@hookimpl
def prompt(table: Table) -> str:
    if table.count(SPARE):
        return "Keep your hand, or take the spare unseen."
    return "Exchange one of your cards with the pool, or all three, or pass."


@hookimpl
def offer(table: Table, move: str) -> Offer | None:
    match move.split():
        case ["spare"]:
            return Offer("Take the spare", [Tap(SPARE)])
        case ["exchange", card, other]:
            label = say("Exchange {card} for {card2}", card=card, card2=other)
            return Offer(label, [Tap(HAND[table.turn], card), Tap(POOL, other)])
    return None


@hookimpl
def why_not(table: Table, move: str) -> str | None:
    if move == "knock" and not table.turns[table.turn]:
        return "You cannot knock on your first turn."
    return rulebook.why_not_knock(table, move)


@hookimpl
def possible_moves() -> list[str]:
    exchanges = [f"exchange {mine} {other}" for mine, other in permutations(PACK, 2)]
    return ["keep", "spare", *exchanges, "exchange all", "pass", "knock"]
