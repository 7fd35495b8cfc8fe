"""What scores mean in any game: who is out, and who did better."""

from collections.abc import Iterable, Sequence
from typing import Literal


def lives_left(lives: float | None, total: float) -> float | None:
    """In a game with `lives`, a seat's total is the lives that it has lost."""
    return None if lives is None else max(lives - total, 0)


def still_in(lives: float | None, totals: Iterable[float]) -> tuple[int, ...]:
    return tuple([seat for seat, total in enumerate(totals) if lives_left(lives, total) != 0])


def by_team(scores: Sequence[float], teams: Sequence[int], as_one: bool = False) -> Sequence[float]:
    """By seat, its side's score: the sum of its team's, unless that scores `as_one` already."""
    if as_one or not teams:
        return scores
    pairs = list(zip(scores, teams, strict=False))
    return [sum(score for score, other in pairs if other == team) for team in teams]


def margin(
    scores: Sequence[float],
    played: Iterable[int],
    seat: int,
    goal: Literal["low", "high"],
    teams: Sequence[int] = (),
    as_one: bool = False,
) -> float:
    """How much better `seat`'s side did in a round than the others that `played`, on average."""
    scores, sides = by_team(scores, teams, as_one), teams or range(len(scores))
    rivals = [scores[other] for other in played if sides[other] != sides[seat]]
    lead = sum(rivals) / max(len(rivals), 1) - scores[seat]
    return lead if goal == "low" else -lead
