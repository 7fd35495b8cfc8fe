"""Bots against each other, with every deal played from each seat."""

from cardgolf.frontends.analysis.arena.contest import Contest, Played
from cardgolf.frontends.analysis.arena.executors import on_cluster, on_cores
from cardgolf.frontends.analysis.arena.standings import Result, Standing, hold

__all__ = ["Contest", "Played", "Result", "Standing", "hold", "on_cluster", "on_cores"]
