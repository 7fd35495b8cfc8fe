"""Going over a game again: its record, its replay and its review."""

from itertools import islice

from attrs import frozen

from cardgolf.engine import games
from cardgolf.engine.games import ResultView
from cardgolf.frontends.service.calls import Call
from cardgolf.frontends.service.forgetting import as_recorded
from cardgolf.frontends.service.replies import Document
from cardgolf.frontends.service.reviews import ReviewProgress
from cardgolf.frontends.service.routes.playing import LeanView, without_results

_FRAMES = 2000


@frozen
class ReplayQuery:
    seat: int | None = None
    face_up: bool = False
    since: int = 0


@frozen(kw_only=True)
class Frame(LeanView):
    finished: int
    """How many of the reply's `results` the game had by then."""


@frozen
class Replay:
    frames: list[Frame]
    results: tuple[ResultView, ...]
    more: bool


def record(call: Call) -> Document:
    """The record, as JSON Lines."""
    lines = "".join(games.export(as_recorded(call.host.store, call.id)))
    return Document(lines.encode(), "application/jsonl; charset=utf-8", f"cardgolf-{call.id}.jsonl")


def replay(call: Call, asked: ReplayQuery) -> Replay:
    """The view at each version, as one seat saw it or with every card face up."""
    language, seat = call.host.language(call.game.variant, call.language), call.viewer()
    if asked.seat not in (None, seat):
        call.finished()
        seat = asked.seat
    events, end = list(call.host.store.read(call.id)), asked.since + _FRAMES
    views = list(islice(games.replay(events, seat, asked.face_up, language), asked.since, end))
    frames = [Frame(**without_results(view), finished=len(view.results)) for view in views]
    return Replay(frames, views[-1].results if views else (), len(events) > end)


def review(call: Call) -> ReviewProgress:
    """Work on the review, and give it once it is ready."""
    return call.service.reviews.advance(call.game)
