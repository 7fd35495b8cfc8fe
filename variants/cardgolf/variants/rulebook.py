"""The rules that the built-in games share in words, and where their translations are."""

from pathlib import Path

from cardgolf.engine import Table

CATALOGUES = Path(__file__).with_name("catalogues")

ORDER = """
The first player starts the first round, the next player the second, and so on round the table.
"""
RESTOCK = """
Ruling: a draw from an empty stock first shuffles all the discards but the top one into a new
stock.
"""
LIMIT = """
Ruling: once every player has had {turn_limit} turns and no last turns are under way, the round is
scored as it lies. Opening moves are not turns; a knock is one.
"""
LIVES = """
Lives for each player: {lives}. A player who has lost them all is out, and the last one in wins.
"""


def why_not_knock(table: Table, move: str) -> str | None:
    if move == "knock" and table.closer is not None:
        return "Nobody may knock once the last turns have begun."
    return None
