"""Scat, or Thirty-One: three cards in one suit, and the lowest hand loses a life."""

from collections.abc import Generator, Mapping, Sequence
from functools import lru_cache

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import (
    DISCARD,
    HAND,
    RANKS,
    STOCK,
    Part,
    Table,
    Variant,
    hookimpl,
    option,
    rank,
    suit,
)
from cardgolf.variants import appraising, rulebook

RULES = f"""
Collect up to 31 in one suit, and never hold the lowest hand.

Each player holds three cards. A hand is worth its best sum in one suit: an ace is 11, court cards
are 10, and the rest their face. Three of a rank is worth {{triple}}.

On your turn, draw from the stock or take the top discard, and then discard a card. The others do
not learn whether it was the one you drew. Ruling: a card just taken from the discards cannot go
straight back; one from the stock can.

Instead you may knock. Everyone else has one last turn and cannot knock.

A hand of 31, as dealt or after a discard, ends the round at once, even after a knock, and everyone
without 31 loses a life. Otherwise the lowest hand loses one, and a knocker who is lowest alone
loses two. {{tied_knocker_loses}} Ruling: if nobody knocked and all are equal, nobody loses.
{rulebook.LIVES}{rulebook.ORDER}{rulebook.RESTOCK}{rulebook.LIMIT}"""

PIPS = {face: min(pips, 10) for pips, face in enumerate(RANKS, 1)} | {"A": 11}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
TIED_KNOCKER = "A knocker who ties for lowest loses a life"
TIED_KNOCKER_LOSES = "A knocker who ties for lowest loses one life, and the others in the tie none."


def blame_tied_knocker(table: Table, hands: Mapping[int, float], lost: list[int]) -> list[int]:
    lowest = [seat for seat in hands if hands[seat] == min(hands.values())]
    if table.closer not in lowest or len(lowest) == 1:
        return lost
    return [int(seat == table.closer) for seat in range(table.players)]


def _tied_knocker(table: Table) -> Generator[None, list[int], list[int]]:
    lost, hands = (yield), values(table)
    return lost if 31 in hands.values() else blame_tied_knocker(table, hands, lost)


@frozen
class Options(engine.Options):
    lives: int = option(4, "Lives for each player")
    triple: float = option(30, "The worth of three of a rank", 0, 30.5)
    tied_knocker_loses: bool = engine.house_rule(
        False,
        TIED_KNOCKER,
        rule=TIED_KNOCKER_LOSES,
        otherwise="Ruling: a knocker who ties for lowest is safe, and the others in the tie lose"
        " one each.",
        score=_tied_knocker,
    )


@hookimpl
def variant() -> Variant:
    return Variant(
        name="scat",
        title="Scat",
        family="Thirty-one",
        rules=RULES,
        players=range(2, 10),
        zones=(engine.pile(STOCK), engine.pile(DISCARD, "all"), engine.hand()),
        options=Options,
        catalogues=rulebook.CATALOGUES,
    )


@hookimpl
def deal(table: Table) -> None:
    for seat in table.seats:
        table.deal(STOCK, HAND[seat], 3)
    table.deal(STOCK, DISCARD)
    if 31 in values(table).values():
        table.end_round()


@hookimpl
def moves(table: Table) -> Sequence[str]:
    if table.count(HAND[table.turn]) == 4:
        taken = table.notes.get("taken")
        return [f"discard {card}" for card in table.cards(HAND[table.turn]) if card != taken]
    return ("draw", "take", "knock") if table.closer is None else ("draw", "take")


@hookimpl
def play(table: Table, move: str) -> None:
    mine = HAND[table.turn]
    if move == "draw":
        table.draw(mine)
    elif move == "take":
        table.notes["taken"] = table.top(DISCARD)
        table.move(DISCARD, mine)
    elif move == "knock":
        table.call_last_turns()
        table.end_turn()
    else:
        table.move(mine, DISCARD, move.split()[1])
        table.notes.clear()
        if table.value(mine) == 31:
            table.end_round()
        table.end_turn()


@hookimpl
def worth(cards: Sequence[str], options: Options) -> list[Part]:
    return [*count(tuple(cards), options.triple)]


@lru_cache(maxsize=1 << 15)
def count(cards: tuple[str, ...], triple: float) -> tuple[Part, ...]:
    def in_suit(letter: str) -> Part:
        slots = tuple(n for n, card in enumerate(cards, 1) if suit(card) == letter)
        return Part(slots, sum(PIPS[rank(cards[n - 1])] for n in slots), SUIT_NAMES[letter])

    best = max(map(in_suit, SUIT_NAMES), key=lambda part: part.points)
    if len(set(map(rank, cards))) == 1 and triple >= best.points:
        return (Part((1, 2, 3), triple, "three of a kind"),)
    rest = tuple(n for n in (1, 2, 3) if n not in best.slots)
    return (best, Part(rest, 0, "other suits")) if rest else (best,)


def values(table: Table) -> dict[int, float]:
    return {seat: table.value(HAND[seat]) for seat in table.seats}


@hookimpl
def score(table: Table) -> list[int]:
    hands = values(table)
    lowest = [seat for seat in hands if hands[seat] == min(hands.values())]
    if 31 in hands.values():
        lost = {seat: 1 for seat in hands if hands[seat] != 31}
    elif lowest == [table.closer]:
        lost = {lowest[0]: 2}
    elif table.closer is None and len(lowest) == len(hands):
        lost = {}
    else:
        lost = {seat: 1 for seat in lowest if seat != table.closer}
    return [lost.get(seat, 0) for seat in range(table.players)]


@hookimpl
def prompt(table: Table) -> str:
    if table.count(HAND[table.turn]) == 4:
        return "Discard one of your cards."
    if table.closer is None:
        return "Draw from the stock, take the discard, or knock."
    return "Draw from the stock, or take the discard."


@hookimpl
def why_not(table: Table, move: str) -> str | None:
    if move == f"discard {table.notes.get('taken')}":
        return "A card just taken from the discards cannot go straight back."
    return rulebook.why_not_knock(table, move)


@hookimpl
def hand_size() -> int:
    return 3


@hookimpl
def possible_moves() -> list[str]:
    return ["draw", "take", "knock", *(f"discard {card}" for card in engine.standard_pack())]


appraise, appraise_roughly = appraising.appraise, appraising.appraise_roughly
