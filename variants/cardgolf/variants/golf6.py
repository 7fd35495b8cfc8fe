"""Six-card Golf: turn your cards up one by one, and pair them in columns."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from cardgolf.engine import DRAWN, GRID, Part, Sight, Table, Variant, grid, hookimpl, option
from cardgolf.variants import golf, rulebook

RULES = f"""
Turn up your six cards one by one, and pair them in columns for the lowest score.

Each player gets six cards face down and sees none: slots 1 to 3 are the far row, 4 to 6 the near
row. In turn, each player flips two of them. Five to eight players need two packs.
{golf.TURN}
A card swapped in lies face up; discarding turns no card up. You may also pass, which is to take
the top discard and put it back. The round ends at once when one player's cards are all face up.

A joker scores −2, a king 0, an ace 1, two to ten their face, a jack or a queen 20. Two cards of one
rank in a column score 0, jokers too; rows count for nothing.

The preset “classic” is the game that most tables play: no jokers, jacks and queens 10, twos −2,
and no passing.
{golf.WINNER}{rulebook.ORDER}{rulebook.RESTOCK}{rulebook.LIMIT}"""

COLUMNS = ((1, 4), (2, 5), (3, 6))
FLIP_ON_DISCARD = "After discarding a drawn card, flip one of yours"
LAST_TURN = "The others get one more turn when a grid is all face up"


@frozen
class Options(golf.Options):
    court: int = option(20, "Points for a jack or a queen", -50, 50)
    flip_on_discard: bool = option(False, FLIP_ON_DISCARD)
    last_turn: bool = option(False, LAST_TURN)
    allow_pass: bool = option(True, "A player may pass")


pack = golf.pack


@hookimpl
def variant() -> Variant:
    return Variant(
        name="golf6",
        title="Six-card Golf",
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
def deal(table: Table) -> None:
    golf.deal_grids(table, 6)
    table.notes["phase"] = "open"


@hookimpl
def moves(table: Table) -> Sequence[str]:
    seat = table.turn
    if table.notes["phase"] != "turn":
        return [f"flip {slot}" for slot in table.face_down(GRID[seat])]
    drawn = table.count(DRAWN[seat])
    moves = golf.turn_moves(table.count(GRID[seat]), drawn)
    return (*moves, "pass") if table.options.allow_pass and not drawn else moves


@hookimpl
def play(table: Table, move: str) -> None:
    mine = GRID[table.turn]
    if move.startswith("flip"):
        table.show(mine, int(move.split()[1]))
        if table.notes["phase"] == "open":
            if len(table.face_down(mine)) == table.count(mine) * 2 // 3:  # a third are up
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
    return golf.count(cards, COLUMNS, options)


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
def possible_moves() -> list[str]:
    return [*golf.by_slot("flip", 6), *golf.turn_moves(6, 0), "pass", *golf.turn_moves(6, 1)]


@hookimpl
def appraise(sight: Sight) -> Mapping[str, float] | None:
    from cardgolf.variants import experts

    return experts.appraise(sight)
