"""The SQL views cannot catch up by themselves, so a command does it for them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from cardgolf.engine.games import RESULTS
from cardgolf.eventstore import Progress, Store, StoreError, open_store
from cardgolf.frontends.cli.progress import progress

_LAG_SECONDS, _MANY_EVENTS = 2, 200


def _catch_up_at(location: str) -> None:
    with open_store(location, create=False) as store:
        RESULTS.rows(store)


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
        """A busy server's own core is needed for its moves, so another process folds for it."""
        if ended.wait(_LAG_SECONDS):
            return
        from cardgolf.engine.workers import Died, Workers  # slow, and most commands have ended

        seen = start or 0
        with Workers(1, niceness=3) as workers:
            while not ended.is_set():
                with suppress(StoreError, Died, OSError):
                    before, seen = seen, store.position()
                    if seen - before > _MANY_EVENTS and store.name != ":memory:":
                        workers.run(partial(_catch_up_at, store.backend.location))
                    else:
                        catch_up()
                ended.wait(_LAG_SECONDS)

    (follower := threading.Thread(target=follow, name="views", daemon=True)).start()
    try:
        yield
    finally:
        ended.set()
        follower.join()
        with progress("Catching up") as update:
            catch_up(update)
