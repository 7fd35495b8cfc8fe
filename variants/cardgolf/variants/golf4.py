"""Four-card Golf: one look at two cards, and then you must remember."""

from collections.abc import Generator, Sequence

from attrs import frozen

from cardgolf.engine import DRAWN, GRID, Part, Table, Variant, grid, hookimpl, option, rank
from cardgolf.variants import appraising, golf, rulebook

RULES = f"""
Look once at two of your four cards, then swap your way to the lowest score from memory.

Each player gets four cards face down: slots 1 and 2 are the far row, 3 and 4 the near row. You may
look once at the near two, until you say that you are ready. From then on nobody sees any card in a
grid until the showdown, not even one just put there.
{golf.TURN}
Instead of drawing or taking you may knock. Everyone else has one last turn and cannot knock.
{{knock_penalty}}
{golf.POINTS}
A card that pairs with its neighbour in a row or a column scores 0, jokers too. A diagonal is no
pair, and nor are a jack and a queen. Four of a kind scores −6. Ruling: three of a kind all score 0.
{{joker_pair}} {{negative_pairs}}
{golf.WINNER}{rulebook.ORDER}{rulebook.RESTOCK}{rulebook.LIMIT}"""

NEAR_ROW = (3, 4)
NEIGHBOURS = ((1, 2), (3, 4), (1, 3), (2, 4))
ZONES = (*golf.PILES, grid(GRID, columns=2))
PENALTY = "Points added for a knocker who is not lowest alone"
PENALISED = "A knocker who is not lowest alone adds {knock_penalty}."
UNPENALISED = "Knocking carries no penalty."


@frozen
class Options(golf.Options):
    knock_penalty: int = option(0, PENALTY, 0, 100, rule=PENALISED, otherwise=UNPENALISED)


pack = golf.pack


@hookimpl
def variant() -> Variant:
    return Variant(
        name="golf4",
        title="Four-card Golf",
        family="Golf",
        rules=RULES,
        players=range(2, 9),
        zones=ZONES,
        options=Options,
        catalogues=rulebook.CATALOGUES,
    )


@hookimpl
def deal(table: Table) -> None:
    golf.deal_grids(table, 4)
    for seat in table.seats:
        table.show(GRID[seat], NEAR_ROW, to=seat)
    table.notes["phase"] = "look"


@hookimpl
def moves(table: Table) -> Sequence[str]:
    if table.notes["phase"] == "look":
        return ("ready",)
    drawn = table.count(DRAWN[table.turn])
    return golf.turn_moves(4, drawn) + ("knock",) * (not drawn and table.closer is None)


@hookimpl
def play(table: Table, move: str) -> None:
    if move == "ready":
        table.hide(GRID[table.turn])
        golf.end_opening(table)
    elif move == "knock":
        table.call_last_turns()
        table.end_turn()
    else:
        golf.play_turn(table, move)
        if move != "draw":
            table.end_turn()


@hookimpl
def worth(cards: Sequence[str], options: Options) -> list[Part]:
    if len(set(map(rank, cards))) == 1:
        return [Part((1, 2, 3, 4), -6, "four of a kind")]
    return golf.count(cards, NEIGHBOURS, options)


@hookimpl(wrapper=True)
def score(table: Table) -> Generator[None, Sequence[float], list[float]]:
    scores, knocker = list((yield)), table.closer
    if knocker is not None and sum(score <= scores[knocker] for score in scores) > 1:
        scores[knocker] += table.options.knock_penalty
    return scores


@hookimpl
def prompt(table: Table) -> str:
    if table.notes["phase"] == "look":
        return "Remember your two near cards: you will not see them again."
    if table.count(DRAWN[table.turn]):
        return "Swap it for one of your cards, or discard it."
    if table.closer is None:
        return "Draw from the stock, take the discard for one of your cards, or knock."
    return "Draw from the stock, or take the discard for one of your cards."


@hookimpl
def why_not(table: Table, move: str) -> str | None:
    return rulebook.why_not_knock(table, move)


@hookimpl
def hand_size() -> int:
    return 4


@hookimpl
def possible_moves() -> list[str]:
    return ["ready", *golf.turn_moves(4, 0), "knock", *golf.turn_moves(4, 1)]


appraise, appraise_roughly = appraising.appraise, appraising.appraise_roughly
spread = appraising.spread
