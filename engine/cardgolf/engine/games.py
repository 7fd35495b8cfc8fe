"""Stored games: the public names of the event loop, the projections and the audit."""

from cardgolf.engine.audit.records import export, import_game, read_records, stored_games
from cardgolf.engine.audit.reports import Report, audit, audit_other_streams
from cardgolf.engine.audit.whole_store import audit_store
from cardgolf.engine.events import EVENTS, to_json
from cardgolf.engine.loop.changes import Change, follow_store
from cardgolf.engine.loop.host import Host
from cardgolf.engine.players import checked_name
from cardgolf.engine.results.projection import RESULTS
from cardgolf.engine.results.queries import games, rounds, stats, summary
from cardgolf.engine.results.summary import RoundScore, Standing, Summary
from cardgolf.engine.state.folding import history
from cardgolf.engine.state.game import Game
from cardgolf.engine.views.log import Entry, log
from cardgolf.engine.views.replay import replay
from cardgolf.engine.views.view import (
    AwardView,
    CounterView,
    OfferView,
    ResultView,
    SideView,
    Step,
    TrickView,
    View,
    ZoneView,
)

__all__ = [
    "EVENTS",
    "RESULTS",
    "AwardView",
    "Change",
    "CounterView",
    "Entry",
    "Game",
    "Host",
    "OfferView",
    "Report",
    "ResultView",
    "RoundScore",
    "SideView",
    "Standing",
    "Step",
    "Summary",
    "TrickView",
    "View",
    "ZoneView",
    "audit",
    "audit_other_streams",
    "audit_store",
    "checked_name",
    "export",
    "follow_store",
    "games",
    "history",
    "import_game",
    "log",
    "read_records",
    "replay",
    "rounds",
    "stats",
    "stored_games",
    "summary",
    "to_json",
]
