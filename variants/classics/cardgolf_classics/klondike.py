"""Klondike: build the four suits up from their aces, by way of seven columns."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import (
    RANKS,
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
from cardgolf_classics import classic

RULES = """
Send all the cards home, building each suit up from its ace.

Seven columns hold one to seven cards, with the last of each face up. Build down on them in
alternate colours; a card that moves carries those that lie on it. Only a king fills a space. An
uncovered card turns up by itself.

Turn cards from the stock to the waste, {turn} at a time, and play the top one if you can. When the
stock is empty, turn the waste over.

Each card that goes home scores 1, and one may come back, for −1. The game is won at 52. You may
stop at any time, and it stops after {turn_limit} moves.
"""
WASTE, COLUMNS = "waste", [f"col{number}" for number in range(1, 8)]
HOMES = {suit: f"home{suit}" for suit in SUITS}
LAYOUT = [f"{STOCK} {WASTE} . {' '.join(HOMES.values())}", " ".join(COLUMNS)]


@frozen
class Options(engine.Options):
    turn: Literal[1, 3] = engine.option(1, "Cards turned at a time")
    turn_limit: int = engine.option(
        1000, "Moves before the game stops", 1, 1000, group="Other rules"
    )


@hookimpl
def variant() -> Variant:
    zones = [engine.pile(STOCK), engine.pile(WASTE, "all", look="across")]
    zones += [engine.pile(home, "all", label="♠♥♦♣"[n]) for n, home in enumerate(HOMES.values())]
    zones += [engine.row(name, look="down", label=f"column {name[-1]}") for name in COLUMNS]
    return classic(
        name="klondike", title="Klondike", family="Solitaire", rules=RULES, players=range(1, 2),
        zones=zones, layout=LAYOUT, options=Options, goal="high",
    )  # fmt: skip


@hookimpl
def deal(table: Table) -> None:
    for hidden, column in enumerate(COLUMNS):
        table.deal(STOCK, column, hidden)
        table.deal(STOCK, column, face_up=True)


def free(table: Table) -> Iterator[tuple[str, str]]:
    """Each card that could move, with its zone."""
    for zone in *COLUMNS, WASTE, *HOMES.values():
        cards = table.cards(zone)
        for card in cards[len(table.face_down(zone)) if zone in COLUMNS else -1 :]:
            yield card, zone


def goes_home(table: Table, card: str, zone: str) -> bool:
    return RANKS.index(card[0]) == table.count(HOMES[card[1]]) and card == table.top(zone)


def builds_on(under: str | None) -> list[str]:
    """The cards that may go on this one, or into a space."""
    if under is None:
        return [f"K{suit}" for suit in SUITS]
    below = RANKS[: RANKS.index(under[0])][-1:]
    return [rank + suit for rank in below for suit in ("SC" if under[1] in "HD" else "HD")]


@hookimpl
def moves(table: Table) -> list[str]:
    found, in_stock = [], table.count(STOCK) + table.count(WASTE)
    places = defaultdict(list)
    for column in COLUMNS:
        for card in builds_on(table.top(column) if table.count(column) else None):
            places[card].append(f"move {card} {column}")
    for card, zone in free(table):
        found += [f"home {card}"] * goes_home(table, card, zone) + places[card]
    is_clear = not in_stock and not any(map(table.face_down, COLUMNS))
    return ["finish"] * is_clear + found + ["turn"] * bool(in_stock) + ["stop"]


def carry(table: Table, card: str, target: str) -> None:
    source = dict(free(table))[card]
    cards = table.cards(source)
    table.move(source, target, cards[cards.index(card) :], face_up=True)
    if points := (target in HOMES.values()) - (source in HOMES.values()):
        table.award(0, points, "Cards sent home", quiet=True)
    if table.count(source) in table.face_down(source):
        table.show(source, table.count(source))
    if table.scores[0] == 52:
        table.end_round()


@hookimpl
def play(table: Table, move: str) -> None:
    match move.split():
        case ["turn"] if table.count(STOCK):
            table.deal(STOCK, WASTE, min(table.options.turn, table.count(STOCK)))
            table.tell(say("{card} is turned up.", card=table.top(WASTE)))
        case ["turn"]:
            table.deal(WASTE, STOCK, table.count(WASTE))
            table.tell("The waste is turned over.")
        case ["home", card]:
            carry(table, card, HOMES[card[1]])
            table.tell(say("{card} goes home.", card=card))
        case ["move", card, column]:
            carry(table, card, column)
            table.tell(say("{card} goes to column {column}.", card=card, column=column[-1]))
        case ["finish"]:
            while ready := [card for card, zone in free(table) if goes_home(table, card, zone)]:
                carry(table, ready[0], HOMES[ready[0][1]])
            table.tell("All the rest go home.")
        case ["stop"]:
            table.end_round()
            table.tell(say("{seat} stops.", seat=0))
    table.end_turn()


@hookimpl
def showdown(table: Table) -> None:
    table.end_game([0] if table.scores[0] == 52 else [])


@hookimpl
def prompt() -> str:
    return "Move a card, or turn the stock."


@hookimpl
def offer(table: Table, move: str) -> Offer:
    zones = dict(free(table))
    match move.split():
        case ["home", card]:
            label, target = say("Send {card} home", card=card), HOMES[card[1]]
        case ["move", card, target]:
            label = say("Move {card} to column {column}", card=card, column=target[-1])
        case ["turn"]:
            return Offer("Turn the stock", [Tap(STOCK)])
        case ["stop"]:
            return Offer("Give up", confirm=True)
        case _:
            return Offer("Send all the rest home")
    return Offer(label, [Tap(zones[card], card), Tap(target)])


@hookimpl
def why_not(move: str) -> str | None:
    if move.startswith("home"):
        return "A card goes home when it is uncovered, and the next of its suit."
    rule = "A card goes on the next higher one of the other colour, and only a king fills a space."
    return rule if move.startswith("move") else None


@hookimpl
def possible_moves() -> list[str]:
    carries = [f"{move} {column}" for move in kit.each_card(["move"]) for column in COLUMNS]
    return ["turn", "stop", "finish", *kit.each_card(["home"]), *carries]


@hookimpl
def rule_of_thumb(sight: Sight) -> str:
    """Send a card home; else uncover one; else play the waste; else turn, for one whole pass."""
    columns, waste = [sight.visible(column) for column in COLUMNS], sight.visible(WASTE)
    covering = [cards[cards.count(None)] for cards in columns if None in cards]
    for wanted in "finish", "home", *(f"move {card}" for card in covering + waste[-1:]):
        if fitting := [move for move in sight.moves if move.startswith(wanted)]:
            return fitting[0]
    idle = sum(1 for _ in takewhile((0, "turn").__eq__, reversed(sight.history)))
    a_pass = -(-(len(waste) + len(sight.cards(STOCK))) // sight.options.turn) + 1
    return "turn" if "turn" in sight.moves and idle <= a_pass else "stop"
