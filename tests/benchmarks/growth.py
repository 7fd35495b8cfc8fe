"""What changes between a store of 1,000 games and one of 10,000."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cardgolf.engine.games import Host

SIZES = (1000, 10_000)
CARDGOLF = Path(sys.executable).with_name("cardgolf")


def run(store, command):
    """Seconds, and the most memory held, in MB."""
    start = time.perf_counter()
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    process = subprocess.Popen([CARDGOLF, *command.split(), "--db", store], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def moves(store):
    with Host(store) as host:
        game = host.start("golf6", "AB", moves=["flip 1", "flip 2"] * 2)
        start = time.perf_counter()
        for turn in range(100):
            host.move(game.id, turn % 2, "pass")
        return time.perf_counter() - start, 0


def main(folder):
    stores = [folder / f"{size}.db" for size in SIZES]
    for size, store in zip(SIZES, stores, strict=True):
        run(store, f"arena golf4 random random --games {size} --seed growth --record")
        run(store, "games")
    for name, turns, target, work in [
        ("a move", 15, 1.3, moves),
        *((c, 7, 1.3, lambda store, c=c: run(store, c)) for c in ("resume", "games", "stats")),
        *((c, 1, 10, lambda store, c=c: run(store, c)) for c in ("audit", "export", "rebuild")),
    ]:
        pairs = [[work(store) for store in stores] for _ in range(turns)]
        ratio = statistics.median(large[0] / small[0] for small, large in pairs)
        seconds, memory = pairs[-1][1]
        held = f", {memory:.0f} MB" * bool(memory)
        name += ", 10,000 games / 1,000"
        print(
            f"{name:<46}{ratio:6.2f}x  at most {target}x  {seconds:.2f} s{held}",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
