"""What each move is worth in the built-in games, by networks that learned from self-play."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardgolf.engine import Sight
from cardgolf.variants.experts import moves as do
from cardgolf.variants.experts.games import DUELS, KINDS, Setup, describe, game_of
from cardgolf.variants.experts.network import forecasts
from cardgolf.variants.experts.position import Position
from cardgolf.variants.experts.recall import drawable, position_moves, recall

__all__ = ["appraise", "spread"]

NEAR_THE_LIMIT = 4
"""With so few turns left the table network takes over, since only it knows of the turn limit."""
PATIENCE = 15
"""After so many turns, playing on is marked down, and after as many more by a knock's penalty."""
REPEAT = 0.2
"""In lives, what an exchange is marked down for each time that the seat has already repeated it."""


class _Outcome(NamedTuple):
    """One way that a move may turn out, with the best sequel."""

    chance: float
    margin: float
    variance: float


def appraise(sight: Sight, inherited: bool = False) -> dict[str, float] | None:
    """The round's expected margin after each legal move; None if no network plays the game.

    If `inherited`, a game that extends a built-in one is taken for that one.
    """
    if not (game := _game(sight, inherited)):
        return None
    near = sight.options.turn_limit - sight.turns[sight.seat] <= NEAR_THE_LIMIT
    network = game.table if near else game.duel or game.table
    values = {move: _mean(ways) for move, ways in _outcomes(game, network, sight).items()}
    return {move: round(value, 4) for move, value in _impatient(sight, values).items()}


def spread(sight: Sight) -> dict[str, float] | None:
    """The standard deviation of the round's margin after each legal move."""
    if not (game := _game(sight)):
        return None
    spreads = {}
    for move, ways in _outcomes(game, game.table, sight).items():
        mean = _mean(ways)
        spreads[move] = math.sqrt(
            sum(w.chance * (w.variance + (w.margin - mean) ** 2) for w in ways)
        )
    return spreads


def _game(sight: Sight, inherited: bool = False) -> Setup | None:
    is_known = inherited or sight.variant in KINDS
    return game_of(sight.rules, len(sight.seats)) if is_known and sight.moves else None


def _mean(ways: list[_Outcome]) -> float:
    return sum(way.chance * way.margin for way in ways)


def _impatient(sight: Sight, values: dict[str, float]) -> dict[str, float]:
    """Two good players could pass for ever, trade the same cards, or both wait to knock."""
    history, late = sight.history, sight.turns[sight.seat] - PATIENCE
    if late > 0 and "knock" in values:
        penalty = sum(getattr(sight.options, name, 0) for name in ("knock_penalty", "out_penalty"))
        values = {m: v - penalty * late / PATIENCE * (m != "knock") for m, v in values.items()}
    if "schwimmen" in sight.rules.lineage:
        made = Counter(move for seat, move in history if seat == sight.seat and move != "pass")
        return {move: value - REPEAT * max(made[move] - 1, 0) for move, value in values.items()}
    if "pass" in values and history and history[-1][1] == "pass":
        answer = max(value for move, value in values.items() if move != "pass")
        return values | {"pass": min(values["pass"], answer - 0.001)}
    return values


def _outcomes(game: Setup, network: str, sight: Sight) -> dict[str, list[_Outcome]]:
    p = recall(game, sight)
    moves = position_moves(game, sight, p)
    cards = tuple(drawable(game, sight)) if "draw" in moves else ()
    found = _look_ahead(network, tuple(p), tuple(map(tuple, moves.values())), cards)
    return dict(zip(moves, found, strict=True))


@lru_cache(2)  # `spread` often asks what `appraise` just has
def _look_ahead(
    network: str, p: Sequence[int], moves: Sequence[Sequence[int]], cards: Sequence[int]
) -> list[list[_Outcome]]:
    branches = [list(_branches(list(p), choices, cards)) for choices in moves]
    ends = [end for ways in branches for _, sequels in ways for end in sequels]
    learned = iter(forecasts(network, [describe(end, network in DUELS) for end in ends]))
    return [
        [_Outcome(chance, *max(next(learned) for _ in sequels)) for chance, sequels in ways]
        for ways in branches
    ]


def _branches(
    p: Position, choices: Sequence[int], cards: Sequence[int]
) -> Iterator[tuple[float, list[Position]]]:
    """For each card that a move may draw: the chance, and how the turn can go on."""
    if choices[0] != do.DRAW:
        yield 1.0, [do.after(p, move) for move in choices]
        return
    for card, count in Counter(cards).items():
        held = do.holding(do.after(p, do.DRAW), card)
        yield count / len(cards), [do.after(held, move) for move in do.placements(p)]
