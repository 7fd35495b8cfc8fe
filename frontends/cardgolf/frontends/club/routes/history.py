"""Going over a game again: its record, its replay, its review, and tries at its mistakes."""

from functools import partial
from itertools import islice

from attrs import frozen

from cardgolf.engine import Refusal, games, say
from cardgolf.engine.games import ResultView, View
from cardgolf.eventstore import Stored
from cardgolf.frontends.club import permissions, practice
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.forgetting import as_recorded, with_forgotten_names
from cardgolf.frontends.club.reviews import ReviewProgress
from cardgolf.frontends.club.sharing import replay_page
from cardgolf.frontends.club.stream import Frame
from cardgolf.frontends.protocol.jobs import Job
from cardgolf.frontends.protocol.replies import Document
from cardgolf.frontends.protocol.waiting import result_of
from cardgolf.frontends.review.judging import JUDGE, MOST_MOVES
from cardgolf.frontends.review.practice import Answer, answer, puzzle

_FRAMES = 2000


@frozen
class ReplayQuery:
    seat: int | None = None
    """By default the token's, or else a spectator's. Any other needs a finished game."""
    face_up: bool = False
    """Whether to show every card, which needs a finished game."""
    since: int = 0
    """Give the frames after this version."""


@frozen
class Replay:
    frames: list[Frame]
    """One for each version, with no moves. A reply holds 2,000 at most."""
    results: tuple[ResultView, ...]
    more: bool
    """Whether to ask again with `since`."""


@frozen
class ReviewQuery:
    so_far: bool = False
    """Whether to give the review of the first rounds while the rest are being judged."""


@frozen
class Try:
    version: int
    """Of a move."""
    move: str | None = None
    """What to play in its place. Without it, only the position is given."""


@frozen
class Retried:
    view: View
    """Before the move, as its maker saw it, with the cards that they remembered face up."""
    earlier: tuple[str, ...]
    """What they had seen happen in the round."""
    played: str
    answer: Answer | None = None


def record(call: Call) -> Document:
    """A finished game's record, as JSON Lines."""
    lines = "".join(games.export(_as_recorded(call)))
    return Document(lines.encode(), "application/jsonl; charset=utf-8", f"cardgolf-{call.id}.jsonl")


def page(call: Call) -> Document:
    """A finished game as one page, which replays it with no server."""
    html = replay_page(call.host, _as_recorded(call), call.language)
    return Document(html.encode(), "text/html; charset=utf-8", f"cardgolf-{call.id}.html")


def _as_recorded(call: Call) -> list[Stored]:
    by_token = call.id if permissions.viewer(call) is not None else None
    guarded = with_forgotten_names(call.host.store, call.id)
    if not all(seats.id == by_token or seats.held_by(call.visitor) for seats in guarded):
        reason = say(
            "A player of this game asked to be forgotten, so only its players get the record."
        )
        raise Refusal("forbidden", reason)
    return list(as_recorded(call.host.store, call.id))


def replay(call: Call, asked: ReplayQuery) -> Replay:
    """The view at each version, as one seat saw it or with every card face up."""
    language, seat = call.host.language(call.game.variant, call.language), permissions.viewer(call)
    if asked.seat not in (None, seat):
        permissions.finished(call)
        seat = asked.seat
    events, end = list(call.host.store.read(call.id)), asked.since + _FRAMES
    views = list(islice(games.replay(events, seat, asked.face_up, language), asked.since, end))
    return Replay([*map(Frame.of, views)], views[-1].results if views else (), len(events) > end)


def review(call: Call, asked: ReviewQuery) -> ReviewProgress:
    """Work on a finished game's review, and give it once it is ready."""
    return call.service.reviews.advance(
        call.id, partial(call.host.store.read, call.id), asked.so_far, call.game
    )


async def try_again(call: Call, asked: Try) -> Retried:
    """Give the position before a move of a finished game, and judge another try at it."""
    host, move = call.host, asked.move
    position = puzzle(host, list(host.store.read(call.id)), asked.version, call.language)
    reply = partial(Retried, position.view, position.earlier, position.played)
    if move is None:
        return reply()
    if move not in position.view.moves:
        legal = ", ".join(position.view.moves)
        raise Refusal("illegal_move", f"`move` must be one of the position's: {legal}.")
    work = partial(answer, position, host.plugins, move, call.language)
    job = Job(work, JUDGE, call.game.variant, moves=MOST_MOVES)
    judged: Answer = await result_of(call.service.run(job))
    if position.view.seat in call.seats.held_by(call.visitor):
        practice.note_try(call, asked.version, judged.right)
    return reply(judged)


def to_practise(call: Call) -> practice.Due:
    """List the visitor's own mistakes to practise, and look for more."""
    return practice.due(call)
