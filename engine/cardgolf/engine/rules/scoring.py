"""What scores mean in any game: who is out, and who did better."""

from collections.abc import Iterable, Sequence
from typing import Literal


def lives_left(lives: float | None, total: float) -> float | None:
    """In a game with `lives`, a seat's total is the lives that it has lost."""
    return None if lives is None else max(lives - total, 0)


def still_in(lives: float | None, totals: Iterable[float]) -> tuple[int, ...]:
    return tuple([seat for seat, total in enumerate(totals) if lives_left(lives, total) != 0])


def margin(
    scores: Sequence[float], played: Iterable[int], seat: int, goal: Literal["low", "high"]
) -> float:
    """How much better `seat` did in a round than the other seats that `played`, on average."""
    rivals = [scores[other] for other in played if other != seat]
    lead = sum(rivals) / max(len(rivals), 1) - scores[seat]
    return lead if goal == "low" else -lead
