"""One thread that follows a store and wakes whoever listens to a stream."""

import threading
from collections.abc import Callable, Sequence

from cardgolf.eventstore.errors import StoreError

Wake = Callable[[], None]


class Feed:
    def __init__(
        self,
        changes: Callable[[int], Sequence[tuple[str, int]]],
        position: Callable[[], int],
        wait: Callable[[], None],
    ) -> None:
        self._changes, self._position, self._wait = changes, position, wait
        self._listeners: dict[str, tuple[Wake, ...]] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def listen(self, stream: str, wake: Wake) -> Callable[[], None]:
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(
                    target=self._follow, args=(self._position(),), name="feed", daemon=True
                )
                self._thread.start()
            self._listeners[stream] = (*self._listeners.get(stream, ()), wake)

        def stop() -> None:
            with self._lock:
                if rest := tuple(w for w in self._listeners.get(stream, ()) if w is not wake):
                    self._listeners[stream] = rest
                else:
                    self._listeners.pop(stream, None)

        return stop

    def wake(self, stream: str) -> None:
        for wake in self._listeners.get(stream, ()):
            try:
                wake()
            except Exception:  # a listener's fault must not undo an append or silence the others
                import logging

                logging.getLogger(__name__).exception("A listener to %s failed", stream)

    def close(self) -> None:
        self._closed.set()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join()

    def _follow(self, position: int) -> None:
        while not self._closed.is_set():
            try:
                self._wait()
                changes = self._changes(position)
            except StoreError:  # a restart, say: the position keeps our place until it is back
                self._closed.wait(0.5)
                continue
            for stream in {stream for stream, _ in changes}:
                self.wake(stream)
            position = max((at for _, at in changes), default=position)
