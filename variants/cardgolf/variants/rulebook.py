"""The paragraphs that end every built-in game's rules, and where their translations are."""

from pathlib import Path

CATALOGUES = Path(__file__).with_name("catalogues")

ORDER = """
The first player starts the first round, the next player the second, and so on round the table.
"""
RESTOCK = """
Ruling: a draw from an empty stock first shuffles all the discards but the top one into a new
stock.
"""
LIMIT = """
Ruling: once every player has had 60 turns and no last turns are under way, the round is scored as
it lies. Opening moves are not turns; a knock is one.
"""
