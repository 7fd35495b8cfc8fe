"""Trying moves out on a copy of a match, for any seat."""

from collections.abc import Sequence

from cardgolf.engine import Match

LET_GO = ""
"""What a seat does when it lets a chance to move out of turn go by."""


def after(match: Match, move: str, seat: int | None = None) -> Match:
    match = match.copy()
    if move != LET_GO:
        match.play(move, seat)
    return match


def turn_moves(match: Match, seat: int) -> Sequence[str]:
    """The moves that the match waits for from this seat, without any that it may throw in."""
    if not match.rules.hooks.several_movers:
        return match.moves if seat == match.table.turn else ()
    moves = match.moves_of(seat) if seat in match.waiting else ()
    match.table.mover = seat
    thrown_in = (moves and match.rules.hooks.ask("interruptions", match.table)) or ()
    return [move for move in moves if move not in thrown_in] or moves


def weights(teams: Sequence[int], seats: Sequence[int], seat: int) -> dict[int, float]:
    """How each of `seats` counts in this seat's margin: 1 on its side, and less than 0 against."""
    sides = {other: teams[other] if teams else other for other in seats}
    rival_sides = len(set(sides.values())) - 1
    return {other: 1 if side == sides[seat] else -1 / rival_sides for other, side in sides.items()}
