"""How far a long command has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, if that is a terminal and the work takes more than one step."""
    bars: list[Any] = []

    def update(done: int, total: int) -> None:
        if not bars and done < total and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bars.append((bar, bar.add_task(label)))
            bar.start()
        for bar, task in bars:
            bar.update(task, completed=done, total=total)

    try:
        yield update
    finally:
        for bar, _ in bars:
            bar.stop()
