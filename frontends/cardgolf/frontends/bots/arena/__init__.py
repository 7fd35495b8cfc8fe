"""Bots against each other, with every deal played from each seat."""

from cardgolf.frontends.bots.arena.contest import Contest, GameMoves
from cardgolf.frontends.bots.arena.executors import on_cluster, on_cores
from cardgolf.frontends.bots.arena.results import BotResult, ContestResult, play_contest

__all__ = [
    "BotResult",
    "Contest",
    "ContestResult",
    "GameMoves",
    "on_cluster",
    "on_cores",
    "play_contest",
]
