"""A game's views as server-sent events. A reader costs no thread, and a slow one no memory."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from itertools import islice

import orjson
from sse_starlette import EventSourceResponse

from cardgolf.engine import Refusal
from cardgolf.engine.games import Game, history
from cardgolf.eventstore import StoreError
from cardgolf.frontends.web.server.calls import Call, whole_number

_BATCH = 16
_SLOWEST_READ = 60
_RETRY = 5  # seconds before a bot that failed is asked again


def stream(call: Call) -> EventSourceResponse:
    since = whole_number("Last-Event-ID", call.headers.get("last-event-id")) or call.number("since")
    game = call.game if since is None else call.host.load(call.id, since or 1)
    call.onlooker  # noqa: B018  (a wrong token is refused before the stream begins)
    first = b"" if since else _event(call, game)
    return EventSourceResponse(_follow(call, game, first), sep="\n", send_timeout=_SLOWEST_READ)


async def _follow(call: Call, game: Game, events: bytes) -> AsyncIterator[bytes]:
    club, changed, loop = call.club, asyncio.Event(), asyncio.get_running_loop()

    news: deque[Game | None] = deque([None], maxlen=2)  # None: only the store can say what is new

    def arrive(moved: Game | None) -> None:
        news.append(moved)
        changed.set()

    def tell(moved: Game | None) -> None:
        loop.call_soon_threadsafe(arrive, moved)

    changed.set()
    club.watchers.add(changed)
    unlisten = None
    try:
        unlisten = call.host.listen(game.id, tell)
        while True:
            if events:
                yield events
            if game.over or club.closing:
                return
            if game.bot_to_move and not changed.is_set():
                await _play_bot(call, changed)
            else:
                await changed.wait()
            changed.clear()
            seen, moved = game.version, news.pop() if len(news) == 1 else None
            news.clear()
            if moved and moved.version == seen + 1:
                # A view is quicker made here than handed to a thread and back.
                game, events = moved, _event(call, moved)
                continue
            game, events = await club.workers.run(partial(_catch_up, call, game))
            if game.version - seen == _BATCH:
                changed.set()
    except (Refusal, StoreError) as error:  # the reader connects again, and is told then
        logging.getLogger(__name__).warning("%s", error)
    finally:
        club.watchers.discard(changed)
        if unlisten:
            unlisten()


async def _play_bot(call: Call, changed: asyncio.Event) -> None:
    try:
        await call.club.workers.aside(partial(call.host.play_bots, call.id, 1))
    except Refusal as refusal:
        if not call.club.closing:
            logging.getLogger(__name__).warning("%s", refusal)
        with suppress(TimeoutError):
            await asyncio.wait_for(changed.wait(), _RETRY)


def _catch_up(call: Call, game: Game) -> tuple[Game, bytes]:
    later = [call.host.load(game.id)]  # most often the next version, which the host has at hand
    if later[0].version != game.version + 1:
        later = list(islice(history(call.host.store.read(game.id, game.version), game), _BATCH))
    return later[-1] if later else game, b"".join(_event(call, each) for each in later)


def _event(call: Call, game: Game) -> bytes:
    seat, words = call.onlooker, call.language
    make = partial(call.host.view, game, seat, words)
    view = call.club.views.text(game.id, game.version, seat, words, make)
    if call.number("lean"):
        view = orjson.dumps({k: v for k, v in orjson.loads(view).items() if k != "results"})
    return b"id: %d\ndata: %b\n\n" % (game.version, view)
