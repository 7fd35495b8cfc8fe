"""The server's log, on standard error. If nobody reads it, lines are lost and no request waits."""

import logging
import os
import queue
import threading
from contextlib import suppress

_QUEUED = 1000


class _Handler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._lines = queue.Queue[str](_QUEUED)
        threading.Thread(target=self._write, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(self.format(record))

    def _write(self) -> None:
        with suppress(OSError):
            while True:  # not through sys.stderr, whose lock Python needs as it exits
                os.write(2, f"{self._lines.get()}\n".encode(errors="replace"))


def start_log() -> None:
    logging.basicConfig(
        format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z", handlers=[_Handler()]
    )
    logging.getLogger("cardgolf").setLevel(logging.INFO)
    # It would tell of each try to connect, forty lines a second, while PostgreSQL is down.
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
