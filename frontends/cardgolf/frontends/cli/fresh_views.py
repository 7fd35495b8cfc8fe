"""The SQL views cannot catch up by themselves, so a command does it for them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cardgolf.engine.games import RESULTS
from cardgolf.eventstore import Progress, Store, StoreError
from cardgolf.frontends.cli.progress import progress

_LAG_SECONDS = 2


@contextmanager
def keeping_views_fresh(store: Store) -> Iterator[None]:
    """While the store grows, and once more at the end. One that does not grow is only read."""
    start, ended = None, threading.Event()
    with suppress(StoreError):  # what is left of a damaged store can still be read
        if not (start := store.position()):
            RESULTS.create_views(store)

    def catch_up(update: Progress | None = None) -> None:
        with suppress(StoreError):
            if store.position() != start:
                RESULTS.rows(store, update)

    def follow() -> None:
        while not ended.wait(_LAG_SECONDS):
            catch_up()

    (follower := threading.Thread(target=follow, name="views", daemon=True)).start()
    try:
        yield
    finally:
        ended.set()
        follower.join()
        with progress("Catching up") as update:
            catch_up(update)
