"""Judging a round part of the way through, in a game whose score builds up as it is played.

Play to the end is mostly noise about one card. Where random rounds show that the score so far says
something of the final one, as in Hearts, a search stops after a few moves and asks here instead.
"""

from collections import defaultdict
from collections.abc import Callable
from random import Random
from statistics import StatisticsError, correlation, fmean, linear_regression

from cardgolf.engine import Match, Refusal, Rules, rank
from cardgolf.frontends.bots.trying import once_a_game, play_randomly, weights

STUDY = 16_000
"""Random moves to learn from, once for each game in each process."""
TELLING = 0.2
"""The least correlation between what a few moves gain and how the round ends."""
KEPT = 0.5
"""The least share of a gain in score that must last. A trick towards an exact bid does not."""
HELD_WEIGHT = 0.3
"""Less than 1, since a bot makes better use of a bad card than random play did."""
OWN_FACE = 0.4
"""How much of a card's value comes from its own results. The rest is its rank's, and surer."""
_EVERY = 3
"""Circuits that follow each other are much alike, so only one in this many is studied."""

_Measure = Callable[[Match], list[float]]


class Forecast:
    def __init__(self, rules: Rules) -> None:
        """Raises ValueError if nothing that can be measured on the way tells how a round ends."""
        self._hands, self._teams = rules.hands, rules.teams
        rounds = _random_rounds(rules)
        self._measure: _Measure = _as_scored
        fit, self._slope = _fit(_as_scored, rounds)
        if fit < TELLING or self._slope < KEPT:
            self._measure = _by_worth
            fit, self._slope = _fit(_by_worth, rounds)
        if fit < TELLING:
            raise ValueError("only the end of a round tells who did well")
        self._held = self._card_values(rounds)

    def margin(self, match: Match, seat: int) -> float:
        """The margin to expect. It may use the match up."""
        table, held = match.table, self._held.__getitem__
        cards = sum(
            weight * sum(map(held, table.cards(self._hands[other])))
            for other, weight in weights(self._teams, table.seats, seat).items()
            if self._hands
        )
        return cards + self._slope * self._measure(match)[seat]

    def _card_values(self, rounds: list[list[Match]]) -> dict[str, float]:
        """What was still to come for the players who held each face."""
        by_face, by_rank = defaultdict(list), defaultdict(list)
        for *stages, end in rounds:
            for stage in stages[::_EVERY] if self._hands else ():
                so_far = self._measure(stage.copy())
                for seat in stage.table.seats:
                    to_come = end.margin(seat) - self._slope * so_far[seat]
                    for face in stage.table.cards(self._hands[seat]):
                        by_face[face].append(to_come)
                        by_rank[rank(face)].append(to_come)
        values: dict[str, float] = defaultdict(float)
        for face, found in by_face.items():
            usual = fmean(by_rank[rank(face)])
            values[face] = HELD_WEIGHT * (usual + OWN_FACE * (fmean(found) - usual))
        return values


@once_a_game
def forecast(rules: Rules) -> Forecast:
    return Forecast(rules)


def _random_rounds(rules: Rules) -> list[list[Match]]:
    """For each round, how it stood whenever everyone had moved once more, and how it ended."""
    rounds: list[list[Match]] = []
    rng, played = Random(0), 0
    while played < STUDY:
        deal = Match(rules, str(len(rounds)))
        match, stages = deal.resample(rng, range(rules.players)), []
        while match.moves:
            if played > 2 * STUDY:
                raise ValueError("a round of random play does not end")
            stages.append(match.copy())
            played += play_randomly(match, rng, rules.players)
        rounds.append([*stages, match])
        played += 1
    return rounds


def _fit(measure: _Measure, rounds: list[list[Match]]) -> tuple[float, float]:
    """How closely, and how steeply, the final margin follows what one circuit of moves gained."""
    gains, margins = [], []
    try:
        for number, (*stages, end) in enumerate(rounds):
            for at in range(number % _EVERY, len(stages) - 1, _EVERY):
                before, later = measure(stages[at].copy()), measure(stages[at + 1].copy())
                gains += [later[seat] - before[seat] for seat in end.table.seats]
                margins += [end.margin(seat) for seat in end.table.seats]
        return abs(correlation(gains, margins)), linear_regression(gains, margins).slope
    except (Refusal, StatisticsError):  # a plugin need not score a round that is not over
        return 0, 0


def _as_scored(match: Match) -> list[float]:
    match.stop()
    return [match.margin(seat) for seat in range(match.rules.players)]


def _by_worth(match: Match) -> list[float]:
    rules, seats = match.rules, match.table.seats
    worths = [rules.value(match.table.cards(hand)) or 0 for hand in rules.hands]
    return [
        sum(weight * worths[other] for other, weight in weights(rules.teams, seats, seat).items())
        if worths and seat in seats
        else 0
        for seat in range(rules.players)
    ]
