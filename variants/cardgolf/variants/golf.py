"""What the Golf games share: the pack, the grid, drawing and swapping, and counting."""

from collections.abc import Iterable, Sequence
from functools import cache

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import (
    DISCARD,
    DRAWN,
    GRID,
    JOKER,
    RANKS,
    STOCK,
    Part,
    Table,
    hookimpl,
    option,
    rank,
    standard_pack,
)

TURN = """
On your turn, draw the top card of the stock, which only you see, and then swap it for one of
your cards or discard it. Or take the top discard in place of one of your cards. The card that
you give up goes face up on the discards.
"""
WINNER = """
The lowest total after the last round wins. Ruling: equal lowest totals share the win.
"""
PILES = (engine.pile(STOCK), engine.pile(DISCARD, "all"), engine.row(DRAWN, "owner"))


@frozen
class PackOptions(engine.Options):
    rounds: int = option(9, "Rounds in a game")
    packs: int = option(1, "Packs of 52 cards", 1, 4)
    jokers: int = option(2, "Jokers in each pack", 0, 8)


@frozen
class Options(PackOptions):
    court: int = option(10, "Points for a jack or a queen", -50, 50)
    two: int = option(2, "Points for a two", -50, 50)
    joker_pair: int = option(0, "Points for paired jokers together", -50, 50)


@hookimpl
def pack(options: PackOptions) -> list[str]:
    return standard_pack(options.packs, options.jokers)


def deal_grids(table: Table, size: int) -> None:
    for seat in table.seats:
        table.deal(STOCK, GRID[seat], size)
    table.deal(STOCK, DISCARD)


@cache
def by_slot(verb: str, size: int) -> tuple[str, ...]:
    return tuple(f"{verb} {slot}" for slot in range(1, size + 1))


@cache
def turn_moves(size: int, drawn: int) -> tuple[str, ...]:
    """A turn's first moves, or its second once a card is drawn."""
    return (*by_slot("swap", size), "discard") if drawn else ("draw", *by_slot("take", size))


def play_turn(table: Table, move: str, face_up: bool = False) -> None:
    """Move the cards for `draw`, `discard`, `swap N` or `take N`."""
    grid, drawn = GRID[table.turn], DRAWN[table.turn]
    verb, _, slot = move.partition(" ")
    if verb == "draw":
        table.draw(drawn)
    elif verb == "discard":
        table.move(drawn, DISCARD)
    elif verb == "swap":
        table.move(grid, DISCARD, int(slot))
        table.move(drawn, grid, slot=int(slot), face_up=face_up)
    elif verb == "take":
        table.exchange(grid, int(slot), DISCARD, face_up=face_up)


def end_opening(table: Table) -> None:
    """The mover has made their opening moves; turns begin when everyone has."""
    table.turn = table.next_seat()
    if table.turn == table.first:
        table.notes["phase"] = "turn"


def count(cards: Sequence[str], lines: Iterable[Sequence[int]], options: Options) -> list[Part]:
    """A grid's points, where a line of two or three cancels if it is all of one rank."""
    ranks = [rank(card) for card in cards]
    points = _points(options.court, options.two)
    parts = {slot: _alone(slot, points[held]) for slot, held in enumerate(ranks, 1)}
    for line in lines:
        first = ranks[line[0] - 1]
        if first == ranks[line[-1] - 1] == ranks[line[1] - 1]:
            slots = tuple(sorted({slot for crossed in line for slot in parts[crossed].slots}))
            label = {2: "pair", 3: "three of a kind"}.get(len(slots), "lines that cross")
            part = Part(slots, options.joker_pair if first == JOKER else 0, label)
            parts |= dict.fromkeys(slots, part)
    return [part for slot, part in parts.items() if slot == part.slots[0]]


@cache
def _alone(slot: int, points: int) -> Part:
    return Part((slot,), points)


@cache
def _points(court: int, two: int) -> dict[str, int]:
    pips = {face: pips for pips, face in enumerate(RANKS, 1)}
    return pips | {"2": two, "J": court, "Q": court, "K": 0, JOKER: -2}
