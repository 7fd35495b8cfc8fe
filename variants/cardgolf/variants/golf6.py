"""Six-card Golf: turn your cards up one by one, and pair them in columns."""

from collections.abc import Generator, Sequence
from functools import cache

from attrs import frozen

from cardgolf.engine import (
    DRAWN,
    GRID,
    Part,
    Table,
    Variant,
    grid,
    hookimpl,
    house_rule,
    option,
    rank,
)
from cardgolf.variants import appraising, golf, golf_flips, rulebook

FACE_UP = """
A card swapped in lies face up. {flip_on_discard} {flip_late} {flip_as_turn} {knock} {last_turn}
"""
RULES = f"""
Turn up your six cards one by one, and pair them in columns for the lowest score.

Each player gets six cards face down and sees none: slots 1 to 3 are the far row, 4 to 6 the near
row. In turn, each player flips {{flips}} of them. Five to eight players need two packs.
{golf.TURN}
{{allow_pass}}
{FACE_UP}{golf.POINTS}
Two cards of one rank in a column score 0, jokers too. {{rows}} {{joker_pair}} {{negative_pairs}}
{{two_columns}} {{jack_columns}}

The preset “classic” is the game that most tables play: no jokers, jacks and queens 10, twos −2,
and no passing.
{golf.WINNER}{rulebook.ORDER}{rulebook.RESTOCK}{rulebook.LIMIT}"""

Recounting = Generator[None, list[Part], list[Part]]


def _with_bonus(parts: list[Part], cards: Sequence[str], bonus: int, only: str = "") -> list[Part]:
    """The parts with `bonus` added once, if two columns are paired in one rank (`only` that)."""
    half = len(cards) // 2
    paired = [
        (rank(cards[n]), n + 1) for n in range(half) if rank(cards[n]) == rank(cards[n + half])
    ]
    for held, _ in paired:
        tops = {slot for other, slot in paired if other == held}
        if len(tops) > 1 and only in ("", held):
            joined = [part for part in parts if tops.intersection(part.slots)]
            slots = tuple(sorted(slot for part in joined for slot in part.slots))
            both = Part(slots, sum(part.points for part in joined) + bonus, "two columns")
            return [both, *(part for part in parts if part not in joined)]
    return parts


def _two_columns(cards: Sequence[str], options: "Options") -> Recounting:
    return _with_bonus((yield), cards, options.two_columns)


def _jack_columns(cards: Sequence[str], options: "Options") -> Recounting:
    return _with_bonus((yield), cards, options.jack_columns, "J")


@frozen
class Options(golf_flips.Options):
    court: int = option(20, "Points for a jack or a queen", -50, 50, group=golf.VALUES)
    flips: int = house_rule(2, golf_flips.FLIPS, 0, 5, group=golf_flips.GROUP)
    last_turn: bool = option(
        False,
        golf_flips.LAST_TURN,
        group=golf_flips.GROUP,
        rule=golf_flips.AFTER_ONE_MORE,
        otherwise=golf_flips.AT_ONCE,
    )
    allow_pass: bool = option(
        True,
        "A player may pass",
        group=golf_flips.GROUP,
        rule="You may also pass, which is to take the top discard and put it back.",
    )
    rows: bool = house_rule(
        False,
        "Three of a rank cancel in a row too",
        group=golf.PAIRS,
        rule="So do three of a rank in a row.",
        otherwise="Rows count for nothing.",
    )
    two_columns: int = house_rule(
        0,
        "Points added for two columns of one rank",
        -50,
        50,
        group=golf.PAIRS,
        rule="Two columns paired in one rank add {two_columns}, once.",
        worth=_two_columns,
    )
    jack_columns: int = house_rule(
        0,
        "Points added for two columns of jacks",
        -50,
        50,
        group=golf.PAIRS,
        rule="Two columns of jacks add {jack_columns} as well.",
        worth=_jack_columns,
    )


pack = golf.pack


@hookimpl
def variant() -> Variant:
    return Variant(
        name="golf6",
        title="Six-card Golf",
        family="Golf",
        rules=RULES,
        players=range(2, 9),
        zones=(*golf.PILES, grid(GRID, columns=3)),
        options=Options,
        presets={"classic": {"jokers": 0, "court": 10, "two": -2, "allow_pass": False}},
        catalogues=rulebook.CATALOGUES,
    )


@hookimpl
def most_players(options: Options) -> int:
    return 4 if options.packs == 1 else 8


@hookimpl
def deal(table: Table, hand_size: int) -> None:
    golf.deal_grids(table, hand_size)
    table.notes["phase"] = "open" if table.options.flips else "turn"


@hookimpl
def moves(table: Table) -> Sequence[str]:
    seat = table.turn
    if table.notes["phase"] != "turn":
        return golf_flips.flips(table)
    return golf.turn_moves(
        table.count(GRID[seat]), table.count(DRAWN[seat]), table.options.allow_pass
    )


@hookimpl
def play(table: Table, move: str) -> None:
    mine = GRID[table.turn]
    if move.startswith("flip"):
        table.show(mine, int(move.split()[1]))
        if table.notes["phase"] == "open":
            if len(table.face_down(mine)) == table.count(mine) - table.options.flips:
                golf.end_opening(table)
            return
        table.notes["phase"] = "turn"
    else:
        golf.play_turn(table, move, face_up=True)
        if move == "draw":
            return
        if move == "discard" and table.options.flip_on_discard:
            table.notes["phase"] = "flip"
            return
    if not table.face_down(mine):
        if table.options.last_turn:
            table.call_last_turns()
        else:
            table.end_round()
    table.end_turn()


@hookimpl
def worth(cards: Sequence[str], options: Options) -> list[Part]:
    return golf.count(cards, _lines(len(cards) // 2, options.rows), options)


@cache
def _lines(width: int, rows: bool) -> list[tuple[int, ...]]:
    threes = [
        (n, n + 1, n + 2) for first in (1, width + 1) for n in range(first, first + width - 2)
    ]
    return [*((slot, slot + width) for slot in range(1, width + 1)), *threes * rows]


@hookimpl
def prompt(table: Table) -> str:
    if table.notes["phase"] != "turn":
        return "Flip one of your cards."
    if table.count(DRAWN[table.turn]):
        return "Swap it for one of your cards, or discard it."
    return "Draw from the stock, or take the discard for one of your cards."


@hookimpl
def hand_size() -> int:
    return 6


@hookimpl
def possible_moves(hand_size: int) -> list[str]:
    flips = golf.by_slot("flip", hand_size)
    return [*flips, *golf.turn_moves(hand_size, 0, True), *golf.turn_moves(hand_size, 1)]


appraise, appraise_roughly = appraising.appraise, appraising.appraise_roughly
spread = appraising.spread
