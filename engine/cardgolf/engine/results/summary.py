"""A game, a round and a player's record, as the lists and the statistics give them."""

from collections.abc import Iterator
from typing import Literal

from attrs import Factory, define, frozen

from cardgolf.engine.table.values import int_if_whole


@define
class Summary:
    game: str
    variant: str
    title: str
    goal: Literal["low", "high"]
    seats: list[str | None]
    """Who has each seat, or had it at the end."""
    fork: bool
    started: str
    time: str
    """Of the last event."""
    version: int = 1
    round: int = 1
    playing: list[int] = Factory(list)
    """The seats that were dealt into this round."""
    scores: list[list[float | None]] = Factory(list)
    """By round and seat; None for a seat that was out."""
    totals: list[float] = Factory(list)
    over: bool = False
    winners: list[int] = Factory(list)
    resigned: int | None = None
    teams: list[int] = Factory(list)
    """By seat; empty where each plays alone."""
    players: list[str | None] = Factory(lambda self: self.seats[:], takes_self=True)
    """Whom each seat's result counts for: on a server whoever sat down, and elsewhere whoever has
    the seat. Namesakes are told apart by a letter, or in the whole store by a number."""


@frozen
class RoundScore:
    """What one seat scored in one finished round. `player` is whom it counted for then."""

    game: str
    variant: str
    round: int
    seat: int
    player: str
    score: float
    fork: bool
    team: int | None


@define
class Tally:
    """Games against one rival that only this player won, only the rival won, or both."""

    won: int = 0
    lost: int = 0
    shared: int = 0

    def add(self, other: "Tally") -> None:
        self.won += other.won
        self.lost += other.lost
        self.shared += other.shared


@define
class Standing:
    """One player's finished games of one variant."""

    player: str
    variant: str
    games: int = 0
    wins: int = 0
    rounds: int = 0
    points: float = 0
    average_round: float | None = None
    best_round: float | None = None
    streak: int = 0
    """Wins in a row, up to the latest game."""
    best_streak: int = 0
    head_to_head: dict[str, Tally] = Factory(dict)

    def add(self, game: Summary, seat: int) -> None:
        """Count one more finished game, played from `seat`."""
        won = seat in game.winners
        self.games += 1
        self.wins += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if scores := [score for scored in game.scores if (score := scored[seat]) is not None]:
            self.rounds += len(scores)
            self.points = int_if_whole(self.points + sum(scores))
            self.average_round = round(self.points / self.rounds, 3)
            earlier = [] if self.best_round is None else [self.best_round]
            self.best_round = (min if game.goal == "low" else max)(scores + earlier)
        for rival, result in against_rivals(game, seat):
            self.head_to_head.setdefault(rival, Tally()).add(result)


def against_rivals(game: Summary, seat: int) -> Iterator[tuple[str, Tally]]:
    """One game's result against each name on another side, however many seats that name holds."""
    sides, won = game.teams or range(len(game.seats)), seat in game.winners
    others = [other for other, side in enumerate(sides) if side != sides[seat]]
    winners = {game.players[other] for other in others if other in game.winners}
    for rival in dict.fromkeys(game.players[other] for other in others):
        if rival != game.players[seat] and (won or rival in winners):
            shared = won and rival in winners
            yield str(rival), Tally(int(won and not shared), int(not won), int(shared))
