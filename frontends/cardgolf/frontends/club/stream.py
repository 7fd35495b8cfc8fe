"""A game as server-sent events. An adapter calls `read_on` whenever there may be more to send."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any

from attrs import asdict, frozen

from cardgolf.engine.games import View, to_json
from cardgolf.engine.loop.subscription import Subscription
from cardgolf.eventstore.canonical import dumps
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.access import Access, access
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.room_state import RoomState, room
from cardgolf.frontends.club.rooms import Room
from cardgolf.frontends.club.seats import Seats
from cardgolf.frontends.club.sitting import keep_listed

_BATCH = 16  # views, so that a reader who is far behind costs no more memory than another
_BOT_RETRY_SECONDS = 5


@frozen(kw_only=True)
class LeanView(View):
    """A view without `results`. Each showdown step carries its own."""

    results: None = None  # type: ignore[assignment]


def without_results(view: View) -> dict[str, Any]:
    return asdict(view, recurse=False) | {"results": None}


@frozen(kw_only=True)
class Frame(LeanView):
    """A view in a replay."""

    finished: int
    """How many of the reply's `results` the game had by then."""

    @classmethod
    def of(cls, view: View) -> "Frame":
        return cls(**without_results(view), finished=len(view.results))


@frozen
class News:
    """What no view tells."""

    version: int
    """Of the game just now. Any views up to it follow."""
    access: Access
    room: RoomState


class Stream:
    def __init__(
        self, call: Call, cursor: Subscription, first: Sequence[View], lean: bool, news: bool
    ) -> None:
        self._call, self._cursor, self._first = call.unread(), cursor, first
        self._lean, self._wants_news = lean, news
        self._look_around, self._has_clock = True, False
        self._bots_asked_at = 0
        self.is_behind = False
        self.keeps_table_listed = False
        self._wake: Callable[[], object] = lambda: None

    @property
    def has_ended(self) -> bool:
        """Reactions and a rematch are news after the game too."""
        return self._cursor.game.over and not self._wants_news

    @contextmanager
    def listening(self, wake: Callable[[], None]) -> Iterator[None]:
        """Meanwhile `wake` is called, from any thread, when it is time to read on."""

        def wake_for_news() -> None:
            self.look_around()
            wake()

        self._wake, id, store = wake, self._call.id, self._call.host.store
        with ExitStack() as stops:
            stops.callback(store.listen(id, wake))
            for kind in Seats.KIND, Room.KIND:
                stops.callback(store.listen(f"{kind}:{id}", wake_for_news))
            yield

    def look_around(self) -> None:
        """At the next reading: check the token, keep a waiting table listed, and send the news."""
        self._look_around = True

    def read_on(self) -> bytes:
        """The events that are due. It raises once the token has ended. Bots move meanwhile."""
        before = self._cursor.game
        views, self._first = [*self._first, *islice(self._cursor.later(), _BATCH)], ()
        self.is_behind, game = len(views) >= _BATCH, self._cursor.game
        is_plain = all(view.last.type == "played" for view in views) and not game.over
        # A clock changes with each move, and so does the patience for a bot's turn.
        is_timed = views and (self._has_clock or game.bot_to_move != before.bot_to_move)
        text = b""
        if self._look_around or (views and not is_plain) or (is_timed and self._wants_news):
            text = self._news()
        if game.bots_may_move and not self.is_behind and self._bots_asked_at != game.version:
            self._bots_asked_at = game.version
            if move := self._call.host.bots.next_move(game.id):
                move.add_done_callback(self._ask_again_if_failed)
        return text + b"".join(map(self._event, views))

    def unlist(self) -> None:
        """Its reader has gone, and must not be matched without knowing it."""
        self._call.unread().room.miss_host()

    def _event(self, view: View) -> bytes:
        sent = LeanView(**without_results(view)) if self._lean else view
        return b"id: %d\ndata: %b\n\n" % (view.version, dumps(to_json(sent)))

    def _news(self) -> bytes:
        self._look_around, call = False, self._call.unread()
        permissions.viewer(call)
        self.keeps_table_listed = keep_listed(call)
        if not self._wants_news:
            return b""
        news = News(call.game.version, access(call), room(call))
        self._has_clock = bool(news.room.clock)
        return b"event: news\ndata: %b\n\n" % dumps(to_json(news))

    def _ask_again_if_failed(self, move: Future[None]) -> None:
        def ask_again() -> None:
            self._bots_asked_at = 0
            self._wake()

        if failure := move.exception():
            logging.getLogger(__name__).warning("%s", failure)
            self._call.host.bots.schedule(_BOT_RETRY_SECONDS, ask_again)
