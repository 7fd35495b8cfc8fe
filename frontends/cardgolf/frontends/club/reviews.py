"""Reviews, worked out a round at a time. Any server can work one out again, so none is stored.

Each request for a review queues only its next few rounds. So reviews take turns, and one that
nobody asks about stops. The searches for mistakes to practise go the same way.
"""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial

from attrs import Factory, define, frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game, Host, Summary, View, history
from cardgolf.eventstore import Stored
from cardgolf.frontends.protocol.jobs import Job, Runner
from cardgolf.frontends.review import review as analysis
from cardgolf.frontends.review.judging import JUDGE, MOST_MOVES
from cardgolf.frontends.review.practice import Search, find_mistakes

_KEPT, _AT_ONCE, _ROUNDS_AHEAD = 32, 16, 4
_SEARCHES_KEPT = 512


@frozen
class ReviewProgress:
    """Ask every second until it is done, since each request queues only the next four rounds."""

    done: int
    """How many of the `total` moves have been judged."""
    total: int
    review: analysis.Review | None = None
    """What `cardgolf review --json` prints."""


@define
class _Started:
    view: View
    events: list[Stored]
    moves: list[int]
    """How many each round has."""
    rounds: list[Future[analysis.Judgement]] = Factory(list)

    @property
    def queued(self) -> int:
        return sum(not judged.done() for judged in self.rounds)


class Reviews:
    def __init__(self, host: Host, run: Runner) -> None:
        self._host, self._run, self._lock = host, run, threading.Lock()
        self._started: OrderedDict[str, _Started] = OrderedDict()
        self._searches: OrderedDict[object, Future[Search]] = OrderedDict()

    def advance(
        self,
        key: str,
        events: Callable[[], Iterable[Stored]],
        so_far: bool,
        game: Game | None = None,
    ) -> ReviewProgress:
        """With `so_far`, the review of the first rounds is given before the rest is ready.

        `events` is asked only if the review is not under way. A failure is raised once, and then
        forgotten. Give a stored `game` as it now stands, since a player may have been forgotten.
        """
        started = self._started.get(key) or self._start(events)
        with self._lock:
            started = self._started.setdefault(key, started)
            self._started.move_to_end(key)
            if len(self._started) > _KEPT:
                self._started.popitem(last=False)
            self._queue(started)
        try:
            ready = [each.result() if each.done() else None for each in started.rounds]
        except Exception:
            self._started.pop(key, None)
            raise
        judged, review = [each for each in ready if each], None
        first = judged[: [*ready, None].index(None)]
        if len(judged) == len(started.moves) or (so_far and first):
            view = self._host.view(game, None) if game else started.view
            review = analysis.review_from(view, first)
        return ReviewProgress(sum(len(j.decisions) for j in judged), sum(started.moves), review)

    def search(
        self, game: Summary, seat: int, names: frozenset[str], after: int
    ) -> Future[Search] | None:
        """The search of a seat's moves after a version; None while too many are running."""
        key = game.game, seat, names, after
        with self._lock:
            if key not in self._searches:
                if sum(not search.done() for search in self._searches.values()) >= _AT_ONCE:
                    return None
                events = list(self._host.store.read(game.game))
                work = partial(find_mistakes, events, self._host.plugins, seat, names, after)
                job = Job(work, JUDGE, game.variant, urgent=False, moves=MOST_MOVES)
                self._searches[key] = self._run(job)
                if len(self._searches) > _SEARCHES_KEPT:
                    self._searches.popitem(last=False)
            return self._searches[key]

    def _start(self, read: Callable[[], Iterable[Stored]]) -> _Started:
        if sum(bool(other.queued) for other in [*self._started.values()]) >= _AT_ONCE:
            raise Refusal("too_many", say("Many games are being reviewed. Try again in a minute."))
        (game,) = deque(history(events := list(read())), 1)
        view = self._host.view(game, None)
        rounds = analysis.rounds_to_review(view)
        played_in = [before.round for before, _ in analysis.moves_in(events, rounds)]
        return _Started(view, events, [played_in.count(number) for number in rounds])

    def _queue(self, started: _Started) -> None:
        for moves in started.moves[len(started.rounds) :][: _ROUNDS_AHEAD - started.queued]:
            number = len(started.rounds) + 1
            work = partial(analysis.judge_round, started.events, self._host.plugins, number)
            job = Job(work, JUDGE, started.view.variant, urgent=False, moves=moves + 1)
            started.rounds.append(self._run(job))
            if started.rounds[-1].done():
                break  # it was done on this thread, which has other things to answer
