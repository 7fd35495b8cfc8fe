"""Following a whole store: which game changed, and nothing that a spectator may not know."""

import threading
from collections.abc import Callable

from attrs import frozen

from cardgolf.engine.events import GAME_ID
from cardgolf.engine.refusals import Refusal
from cardgolf.eventstore import Store, StoreError

Warn = Callable[[Exception], object]

_STORE_RETRY_SECONDS = 1


@frozen
class Change:
    """A game has one more event. Ask for a view or the log to learn what happened."""

    position: int
    """Its place in the store. Keep the last one, to go on from there another time."""
    game: str
    version: int
    type: str


def follow_store(
    store: Store,
    show: Callable[[Change], object],
    after: int | None = None,
    warn: Warn | None = None,
) -> Callable[[], None]:
    """Call `show`, on another thread, for each event of any game past position `after`.

    By default it starts from now. It tells `warn` when the store fails, and tries again.
    Returns how to stop, which first shows whatever is already stored.
    """
    position = store.position() if after is None else after

    def show_later(stopping: bool) -> bool:
        nonlocal position
        for event in store.read_all(position):
            if GAME_ID.fullmatch(event.stream):
                show(Change(event.position, event.stream, event.version, event.type))
            position = event.position
        return True

    return on_each_change(store, None, show_later, warn)


def on_each_change(
    store: Store, stream: str | None, step: Callable[[bool], bool], warn: Warn | None
) -> Callable[[], None]:
    """Call `step` on a thread: at once, and whenever `stream` grows, while it returns True.

    Returns how to stop. That calls `step` once more, with True for its argument.
    """
    changed, stopping = threading.Event(), threading.Event()
    unlisten = store.listen(stream, changed.set)

    def run() -> None:
        last = retry = False
        try:
            while not last:
                changed.wait(_STORE_RETRY_SECONDS if retry else None)
                changed.clear()
                last = stopping.is_set()
                try:
                    last, retry = not step(last) or last, False
                except (Refusal, StoreError) as error:
                    if warn and not retry:
                        warn(error)
                    retry = isinstance(error, StoreError)
        finally:
            unlisten()

    def stop() -> None:
        stopping.set()
        changed.set()
        if thread is not threading.current_thread():
            thread.join()

    thread = threading.Thread(target=run, name="subscription", daemon=True)
    changed.set()
    thread.start()
    return stop
