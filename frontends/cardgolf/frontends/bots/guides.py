"""The quick players by which a search plays its samples out. The best at hand is used."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from random import Random

from attrs import frozen

from cardgolf.engine import Match, Rules, Sight, rank
from cardgolf.frontends.bots.forecast import forecast
from cardgolf.frontends.bots.trying import LONGEST, margin_spread, once_a_game, turn_moves

Turn = tuple[Sight, Sequence[str], Random]
"""A seat that has a choice, its moves, and the luck of its table."""

STUDY, LESSONS = 24_000, 12
"""Moves of self-play from which habits are learned, and how often they are revised on the way."""


def _as_it_lies(match: Match, seat: int) -> float:
    match.stop()
    return match.margin(seat)


@frozen
class Guide:
    choose: Callable[[Sequence[Turn]], list[str]]
    cost: float
    """Of one of its moves, in random ones."""
    usual: Callable[[Turn], str] | None = None
    """The move that stands, unless the samples show another to be better."""
    stops: Callable[[Match, int, int], bool] = lambda match, seat, played: False
    """Whether a play-out for a seat has gone far enough, after so many moves."""
    judge: Callable[[Match, int], float] = _as_it_lies
    """A seat's margin in a round that is not over. It may use the match up."""

    def move(self, sight: Sight, rng: Random) -> str:
        """Its choice at one table, among all the seat's moves."""
        return self.choose([(sight, sight.moves, rng)])[0]


def by_rule_of_thumb(rules: Rules) -> Guide | None:
    if "rule_of_thumb" not in rules.hooks.by_name:
        return None

    def choose(turns: Sequence[Turn]) -> list[str]:
        return [rules.hooks.ask("rule_of_thumb", it, rng) or moves[0] for it, moves, rng in turns]

    return Guide(choose, 1.3, lambda turn: choose([turn])[0])


def without_weights(rules: Rules) -> Guide:
    return by_rule_of_thumb(rules) or by_habit(rules) or AT_RANDOM


def by_forecast(rules: Rules) -> Guide | None:
    """It plays at random to the end of this circuit and one more, so that all have had as many."""

    def stops(match: Match, seat: int, played: int) -> bool:
        seats = len(match.table.seats)
        return played >= seats and not len(match.table.history) % seats

    return Guide(_at_random, 1, None, stops, found.margin) if (found := forecast(rules)) else None


def _at_random(turns: Sequence[Turn]) -> list[str]:
    return [moves[int(rng.random() * len(moves))] for _, moves, rng in turns]


AT_RANDOM = Guide(_at_random, 1)


@once_a_game
def by_habit(rules: Rules) -> Guide:
    """It learns which kinds of move, such as to play a king or to fold, tend to end well."""
    pack, merits, rng = set(rules.pack), defaultdict[str, float](float), Random(0)

    @lru_cache(4096)
    def kind(move: str) -> str:
        verb, *words = move.split() or [""]
        cards = [rank(word) for word in words if word in pack]
        size = "".join(
            str(min(n := int(word), 8 + n.bit_length())) for word in words[-1:] if word.isdecimal()
        )
        return f"{verb} {cards[:1]} {len(cards)} {size}"

    def odds(moves: Sequence[str]) -> list[float]:
        return [math.exp(merits[kind(move)]) for move in moves]

    unit = margin_spread(rules) or 1
    for lesson in range(LESSONS):
        for name, slope in _slopes(rules, odds, kind, rng, f"{lesson}").items():
            merits[name] += max(-1, min(1, slope / unit))
    return Guide(lambda turns: [luck.choices(it, odds(it))[0] for _, it, luck in turns], 1.2)


def _slopes(
    rules: Rules,
    odds: Callable[[Sequence[str]], list[float]],
    kind: Callable[[str], str],
    rng: Random,
    seed: str,
) -> dict[str, float]:
    """For each kind of move, how much better it went than its rivals, shrunk where it is rare."""
    rounds: list[tuple[float, dict[str, float]]] = []
    played = 0
    while played < STUDY / LESSONS:
        match = Match(rules, f"{seed} {played}").resample(rng, range(rules.players))
        leanings = defaultdict[int, defaultdict[str, float]](partial(defaultdict, float))
        while match.moves and len(match.table.history) < LONGEST:
            seat = match.table.turn
            weights = odds(moves := turn_moves(match, seat))
            total, move = sum(weights), rng.choices(moves, weights)[0]
            for other, weight in zip(moves, weights, strict=True):
                leanings[seat][kind(other)] += (other == move) - weight / total
            match.play(move)
        played += len(match.table.history) + 1
        if match.moves:
            match.stop()
        rounds += [(match.margin(seat), its) for seat, its in leanings.items()]
    usual = sum(margin for margin, _ in rounds) / max(len(rounds), 1)
    gains, sizes = defaultdict[str, float](float), defaultdict[str, float](lambda: 2)
    for margin, its in rounds:
        for name, leaning in its.items():
            gains[name] += leaning * (margin - usual)
            sizes[name] += leaning**2
    return {name: 3 * gain / sizes[name] for name, gain in gains.items()}
