"""Dealing the cards that a seat does not know, so that they explain what it has seen happen.

The round is played again from its deal. `possible` follows each card as the seat could have, and
`trials` asks the rules which faces would have made a move go otherwise. Both look only at what the
seat saw, so a sample tells it nothing.
"""

from random import Random
from typing import TYPE_CHECKING

from cardgolf.engine.inference.clues import Clues
from cardgolf.engine.inference.reading import Reading
from cardgolf.engine.refusals import PLUGIN_FAILURES
from cardgolf.engine.table.table import Table

if TYPE_CHECKING:
    from cardgolf.engine.match import Match


def sample(match: "Match", seats: set[int], rng: Random) -> Table:
    """The table with the cards that none of `seats` knows dealt afresh."""
    table, mask = match.table, sum(1 << seat for seat in seats)
    if len(seats) == 1:
        twin = table.copy(clues_for(match, *seats).deal(table.knowledge, rng))
    else:
        twin = table.copy(table.knowledge.resampled(mask, rng))
    twin.history = table.history_for(mask, match.rules.pack)
    return twin


def clues_for(match: "Match", seat: int) -> Clues:
    """A sample has no seed to play the round again by, so it keeps its original's clues."""
    table, inferred = match.table, match.table.knowledge.inferred
    if isinstance(kept := inferred.get(seat), Clues) and kept.moves == len(table.history):
        return kept
    if match.one_round or not (match.moves and table.layout.hands):
        return Clues(seat, len(table.history))
    reading = inferred.pop(seat, None)  # while it is out, another thread starts one of its own
    try:
        if not (isinstance(reading, Reading) and reading.leads_to(table)):
            reading = Reading(match.rules, table, seat)
        clues = reading.clues(table)
    except PLUGIN_FAILURES:  # a table that was changed by hand has no past to read
        return Clues(seat, len(table.history))
    inferred[seat] = reading
    return clues
