"""Nine-card Golf: Six-card Golf on a square, where it takes three of a rank to cancel."""

from collections.abc import Sequence
from typing import ClassVar

from attrs import frozen

from cardgolf.engine import GRID, Part, Variant, grid, hookimpl, house_rule, option
from cardgolf.variants import appraising, golf, golf6, golf_flips, rulebook

RULES = f"""
Turn up nine cards in a square, and line up three of a rank for the lowest score.

The game uses two packs, with four jokers in all. Each player gets nine cards face down, in three
rows of three, and sees none. In turn, each player flips {{flips}} of them.
{golf.TURN}{golf6.FACE_UP}{golf.POINTS}
Three of a rank in a column score 0. {{rows}} Pairs do not cancel. {{joker_pair}} {{negative_pairs}}
{golf.WINNER}{rulebook.ORDER}{rulebook.RESTOCK}{rulebook.LIMIT}"""

COLUMNS = ((1, 4, 7), (2, 5, 8), (3, 6, 9))
ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))


@frozen
class Options(golf_flips.Options):
    packs: int = option(2, "Packs of 52 cards", 2, 4)
    flips: int = house_rule(3, golf_flips.FLIPS, 0, 8, group=golf_flips.GROUP)
    rows: bool = option(
        False, "Three of a rank cancel in a row too", rule="So do three of a rank in a row."
    )
    last_turn: bool = option(
        True,
        golf_flips.LAST_TURN,
        group=golf_flips.GROUP,
        rule=golf_flips.AFTER_ONE_MORE,
        otherwise=golf_flips.AT_ONCE,
    )
    allow_pass: ClassVar[bool] = False


pack, deal, moves, play, prompt = golf.pack, golf6.deal, golf6.moves, golf6.play, golf6.prompt
appraise, appraise_roughly = appraising.appraise, appraising.appraise_roughly
spread = appraising.spread


@hookimpl
def variant() -> Variant:
    return Variant(
        name="golf9",
        title="Nine-card Golf",
        family="Golf",
        rules=RULES,
        players=range(2, 7),
        zones=(*golf.PILES, grid(GRID, columns=3)),
        options=Options,
        catalogues=rulebook.CATALOGUES,
    )


@hookimpl
def worth(cards: Sequence[str], options: Options) -> list[Part]:
    return golf.count(cards, COLUMNS + ROWS if options.rows else COLUMNS, options)


@hookimpl
def hand_size() -> int:
    return 9


@hookimpl
def possible_moves() -> list[str]:
    return [*golf.by_slot("flip", 9), *golf.turn_moves(9, 0), *golf.turn_moves(9, 1)]
