"""Nine-card Golf: Six-card Golf on a square, where it takes three of a rank to cancel."""

from collections.abc import Sequence
from typing import ClassVar

from attrs import frozen

from cardgolf.engine import GRID, Part, Table, Variant, grid, hookimpl, option
from cardgolf.variants import golf, golf6, rulebook

RULES = f"""
Turn up nine cards in a square, and line up three of a rank for the lowest score.

The game uses two packs, with four jokers in all. Each player gets nine cards face down, in three
rows of three, and sees none. In turn, each player flips three of them.
{golf.TURN}
A card swapped in lies face up; discarding turns no card up, and there is no passing. When one
player's cards are all face up, everyone else has one last turn.

A joker scores −2, a king 0, an ace 1, two to ten their face, a jack or a queen 10. Three of a rank
in a column score 0, and with the option “rows” in a row too. Pairs do not cancel.
{golf.WINNER}{rulebook.ORDER}{rulebook.RESTOCK}{rulebook.LIMIT}"""

COLUMNS = ((1, 4, 7), (2, 5, 8), (3, 6, 9))
ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))


@frozen
class Options(golf.Options):
    packs: int = option(2, "Packs of 52 cards", 2, 4)
    rows: bool = option(False, "Three of a rank cancel in a row too")
    flip_on_discard: bool = option(False, golf6.FLIP_ON_DISCARD)
    last_turn: bool = option(True, golf6.LAST_TURN)
    allow_pass: ClassVar[bool] = False


pack, moves, play, prompt = golf.pack, golf6.moves, golf6.play, golf6.prompt


@hookimpl
def variant() -> Variant:
    return Variant(
        name="golf9",
        title="Nine-card Golf",
        rules=RULES,
        players=range(2, 7),
        zones=(*golf.PILES, grid(GRID, columns=3)),
        options=Options,
        catalogues=rulebook.CATALOGUES,
    )


@hookimpl
def deal(table: Table) -> None:
    golf.deal_grids(table, 9)
    table.notes["phase"] = "open"


@hookimpl
def worth(cards: Sequence[str], options: Options) -> list[Part]:
    return golf.count(cards, COLUMNS + ROWS if options.rows else COLUMNS, options)


@hookimpl
def hand_size() -> int:
    return 9


@hookimpl
def possible_moves() -> list[str]:
    return [*golf.by_slot("flip", 9), *golf.turn_moves(9, 0), *golf.turn_moves(9, 1)]
