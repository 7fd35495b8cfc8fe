"""One thread that follows a store and wakes whoever listens to a stream."""

import threading
from collections.abc import Callable, Sequence

from cardgolf.eventstore.backend import Backend
from cardgolf.eventstore.chain import Stored
from cardgolf.eventstore.errors import StoreError

Wake = Callable[[], None]
_CHANGES = "SELECT stream, position FROM events WHERE position > ? ORDER BY position"


class Feed:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._listeners: dict[str | None, tuple[Wake, ...]] = {}
        self._woken_at: dict[str | None, int] = {}
        """The position that each stream's listeners were last woken for."""
        self._position = 0
        """Every event up to here has been told of."""
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def listen(self, stream: str | None, wake: Wake) -> Callable[[], None]:
        # Not asked under the lock: an append would wait for it, and may hold the store's own.
        start = 0 if self._thread else self._backend.position()
        with self._lock:
            if self._thread is None:
                self._position = start
                self._thread = threading.Thread(target=self._follow, name="feed", daemon=True)
                self._thread.start()
            self._listeners[stream] = (*self._listeners.get(stream, ()), wake)

        def stop() -> None:
            with self._lock:
                if rest := tuple(w for w in self._listeners.get(stream, ()) if w is not wake):
                    self._listeners[stream] = rest
                else:
                    self._listeners.pop(stream, None)
                    self._woken_at.pop(stream, None)

        return stop

    def wake(self, changes: Sequence[tuple[str, int]]) -> None:
        """Tell the listeners of new events, which are given in order as a stream and a position."""
        if changes and self._listeners:
            for stream, newest in [*dict(changes).items(), (None, changes[-1][1])]:
                self._wake(stream, newest)

    def wake_for(self, appended: Sequence[Stored]) -> None:
        """Unless another process got in before them, the thread need not read these events."""
        if self._listeners:
            self.wake([(event.stream, event.position) for event in appended])
            with self._lock:
                if appended[0].position == self._position + 1:
                    self._position = appended[-1].position

    def _wake(self, stream: str | None, position: int) -> None:
        """An append of this process is told at once, so not again when the thread comes to it."""
        with self._lock:
            listeners = self._listeners.get(stream, ())
            if not listeners or position <= self._woken_at.get(stream, 0):
                return
            self._woken_at[stream] = position
        for wake in listeners:
            try:
                wake()
            except Exception:  # a listener's fault must not undo an append or silence the others
                import logging

                logging.getLogger(__name__).exception("A listener to %s failed", stream)

    def close(self) -> None:
        self._closed.set()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join()

    def _follow(self) -> None:
        while not self._closed.is_set():
            try:
                self._backend.wait_for_appends()
                changes = self._backend.query(_CHANGES, (self._position,))
            except StoreError:  # a restart, say: the position keeps our place until it is back
                self._closed.wait(0.5)
                continue
            self.wake(changes)
            with self._lock:
                self._position = max([self._position, *(at for _, at in changes)])
