"""Bots against each other, with every deal played from each seat."""

from cardgolf.frontends.arena.contest import Contest, Played
from cardgolf.frontends.arena.executors import on_cluster, on_cores
from cardgolf.frontends.arena.standings import Result, Standing, hold

__all__ = ["Contest", "Played", "Result", "Standing", "hold", "on_cluster", "on_cores"]
