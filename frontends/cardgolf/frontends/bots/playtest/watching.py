"""What a worker does: play a game between like bots, and note what a designer would ask."""

from collections import Counter
from random import Random

from attrs import evolve, frozen

from cardgolf.engine import Bot, Match, Sight
from cardgolf.engine.rules.scoring import by_team
from cardgolf.frontends.bots.arena.contest import Contest, play_game, win_shares
from cardgolf.frontends.bots.trying import LET_GO


@frozen
class Watched:
    wins: list[float]
    """By seat. A win that sides share is split."""
    rounds: int
    moves: list[tuple[int, str]]
    stalls: int
    turns: int
    """The times that the game waited for a move."""
    choices: int
    """Their legal moves in all."""
    forced: int
    legal: Counter[str]
    chosen: Counter[str]
    """By verb, the times that it was legal and that it was chosen."""
    leader_lost: bool | None
    """None unless one side led when half of the rounds had been played."""


def watch_games(contest: Contest, numbers: range) -> list[Watched]:
    rules, (bot, *_) = contest.set_up()
    return [_watched(Match(rules, seed := contest.seed_of(n)), bot, seed) for n in numbers]


def _watched(match: Match, bot: Bot, seed: str) -> Watched:
    legal, chosen, choices = Counter[str](), Counter[str](), list[int]()

    def noting(sight: Sight, rng: Random) -> str:
        move = sight.ask(bot, rng)
        legal.update({it.partition(" ")[0] for it in sight.moves})
        chosen.update([move.partition(" ")[0]] * (move != LET_GO))
        choices.extend([len(sight.moves)] * (sight.seat in sight.waiting))
        return move

    rules = match.rules
    moves, stalls = play_game(
        match, [evolve(bot, choose=noting, interrupt=noting)] * rules.players, seed, 0
    )
    wins = win_shares(match)
    counts = len(choices), sum(choices), choices.count(1)
    return Watched(
        wins, len(match.results), moves, stalls, *counts, legal, chosen, _leader_lost(match)
    )


def _leader_lost(match: Match) -> bool | None:
    rules, half = match.rules, match.results[: len(match.results) // 2]
    if not half or len(rules.layout.sides) < 2:
        return None
    totals = by_team([*map(sum, zip(*half, strict=True))], rules.teams, rules.layout.as_one)
    best = (min if rules.variant.goal == "low" else max)(totals)
    leaders = [side for side in rules.layout.sides if totals[side[0]] == best]
    return leaders[0][0] not in match.winners if len(leaders) == 1 else None
