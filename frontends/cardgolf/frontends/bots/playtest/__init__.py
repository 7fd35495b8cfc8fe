"""A designer's first questions about a game, answered by bots that play it."""

from cardgolf.frontends.bots.playtest.report import Report, playtest

__all__ = ["Report", "playtest"]
