"""Stored games: the event loop, and the projections that frontends draw."""

from cardgolf.engine.games.audits import Report, audit, audit_other_streams
from cardgolf.engine.games.entries import Entry, log
from cardgolf.engine.games.events import EVENTS, to_json
from cardgolf.engine.games.host import Host
from cardgolf.engine.games.records import export, import_game, read_records, stored_games
from cardgolf.engine.games.referee import checked_name
from cardgolf.engine.games.replays import replay
from cardgolf.engine.games.state import Game, history
from cardgolf.engine.games.summaries import RESULTS, Standing, Summary, games, stats, summary
from cardgolf.engine.games.views import OfferView, ResultView, View, ZoneView

__all__ = [
    "EVENTS",
    "RESULTS",
    "Entry",
    "Game",
    "Host",
    "OfferView",
    "Report",
    "ResultView",
    "Standing",
    "Summary",
    "View",
    "ZoneView",
    "audit",
    "audit_other_streams",
    "checked_name",
    "export",
    "games",
    "history",
    "import_game",
    "log",
    "read_records",
    "replay",
    "stats",
    "stored_games",
    "summary",
    "to_json",
]
