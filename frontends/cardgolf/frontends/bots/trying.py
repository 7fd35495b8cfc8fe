"""Trying moves out on a copy of a match, for any seat, and reading the table that they leave."""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from random import Random
from statistics import pstdev
from typing import TypeVar

from cardgolf.engine import Match, Refusal, Rules, Sight
from cardgolf.engine.rules.scoring import margin

T = TypeVar("T")

LET_GO = ""
"""What a seat does when it lets a chance to move out of turn go by."""
LONGEST = 400
"""Moves after which a round that is only being tried out is scored as it lies."""
_ROUNDS = 20


def after(match: Match, move: str, seat: int | None = None) -> Match:
    match = match.copy()
    if move != LET_GO:
        match.play(move, seat)
    return match


def so_far(match: Match, seat: int) -> float:
    """A seat's margin from the awards of the round in play."""
    rules, table = match.rules, match.table
    return margin(
        table.scores, table.seats, seat, rules.variant.goal, rules.teams, rules.layout.as_one
    )


def turn_moves(match: Match, seat: int) -> Sequence[str]:
    """The moves that the match waits for from this seat, without any that it may throw in."""
    if not match.rules.hooks.several_movers:
        return match.moves if seat == match.table.turn else ()
    moves = match.moves_of(seat) if seat in match.waiting else ()
    if match.table.held_open:
        return moves
    match.table.mover = seat
    thrown_in = (moves and match.rules.hooks.ask("interruptions", match.table)) or ()
    return [move for move in moves if move not in thrown_in] or moves


def play_randomly(match: Match, rng: Random, most: int) -> int:
    """Play on to the round's end, or for `most` moves. Gives the number that were played."""
    thrown_in = "interruptions" in match.rules.hooks.by_name
    for played in range(most):
        if not (moves := turn_moves(match, match.table.turn) if thrown_in else match.moves):
            return played
        match.play(moves[int(rng.random() * len(moves))])
    return most


def finish_randomly(match: Match, rng: Random) -> None:
    """Play the round out, or score it as it lies if it will not end."""
    play_randomly(match, rng, LONGEST)
    if match.moves:
        match.stop()


def once_a_game(study: Callable[[Rules], T]) -> Callable[[Rules], T | None]:
    """Keep what `study` finds out about a game. It raises where it does not apply: that is None."""

    @lru_cache(16)
    @wraps(study)
    def studied(rules: Rules) -> T | None:
        try:
            return study(rules)
        except (ValueError, Refusal):  # a plugin need not count a hand that cannot occur
            return None

    return studied


@once_a_game
def margin_spread(rules: Rules) -> float:
    """The standard deviation of a round's margins, in random play."""
    rng, margins = Random(0), []
    for number in range(_ROUNDS):
        if (deal := Match(rules, str(number))).results:
            continue  # the deal itself ended the round
        match = deal.resample(rng, range(rules.players))
        finish_randomly(match, rng)
        margins += [match.margin(seat) for seat in range(rules.players)]
    return pstdev(margins)


def uncovered(rules: Rules, zone: str) -> slice:
    """The cards of a zone that no other card lies on: the top one of a pile, or else all."""
    return slice(-1 if rules.layout.zones[zone].kind == "pile" else 0, None)


def middle(rules: Rules) -> dict[str, slice]:
    """The zones that belong to no seat, each with its uncovered cards."""
    owners = rules.layout.owners
    return {zone: uncovered(rules, zone) for zone in owners if owners[zone] is None}


def rivals(sight: Sight) -> list[int]:
    """The seats of the other sides, in the order in which they play after this one."""
    sides = sight.rules.teams or range(sight.players)
    found = [seat for seat in sight.seats if sides[seat] != sides[sight.seat]]
    return sorted(found, key=lambda seat: (seat - sight.seat) % sight.players)


def weights(teams: Sequence[int], seats: Sequence[int], seat: int) -> dict[int, float]:
    """How each of `seats` counts in this seat's margin: 1 on its side, and less than 0 against."""
    sides = {other: teams[other] if teams else other for other in seats}
    rival_sides = len(set(sides.values())) - 1
    return {other: 1 if side == sides[seat] else -1 / rival_sides for other, side in sides.items()}
