"""What changes between a store of 1,000 games and one of 10,000, and what a second core gives."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

from server_load import serving

from cardgolf.engine.games import Host, stored_games

SIZES = (1000, 10_000)


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0
    """The most that any one process held."""


def run(store, command, by_the_clock=False):
    """A whole command. Its seconds are the processor's, unless they are `by_the_clock`."""
    start = time.perf_counter()
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    cardgolf = [sys.executable, "-m", "cardgolf.frontends.cli"]
    process = subprocess.Popen([*cardgolf, *command.split(), "--db", store], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status, command
    seconds = time.perf_counter() - start if by_the_clock else usage.ru_utime + usage.ru_stime
    return Cost(seconds, usage.ru_maxrss / 1024)


def move(store):
    with Host(store) as host:
        game = host.start("golf6", "AB", moves=["flip 1", "flip 2"] * 2)
        start = time.perf_counter()
        for turn in range(100):
            host.move(game.id, turn % 2, "pass")
        return Cost((time.perf_counter() - start) / 100)


def serve(store):
    """A server folds the projections that it needs, and shows every game in the store once."""
    with Host(store) as host:
        paths = [f"games/{id}" for id in stored_games(host.store)]
    with serving(store) as (port, server):
        client, most = HTTPConnection("127.0.0.1", port), 0
        for path in ["leaderboard", "tables", "games", "profile/stats", *paths]:
            client.request("GET", f"/api/{path}")
            with client.getresponse() as reply:
                assert reply.read() and reply.status == 200, path
            most = max(most, server.memory_info().rss)
        return Cost(sum(server.cpu_times()[:2]), most / 2**20)


def grow(name, work, stores, turns=1):
    pairs = [[work(store) for store in stores] for _ in range(turns)]
    ratio = statistics.median(large.seconds / small.seconds for small, large in pairs)
    small, large = pairs[-1]
    memory = f"{small.megabytes:6.0f} MB{large.megabytes:6.0f} MB" * bool(large.megabytes)
    print(f"{name:<12}{ratio:6.2f}x{large.seconds:10.4f} s{memory}", flush=True)


def main(kept, scratch, parts):
    for size in SIZES:
        if not (kept / f"{size}.db").exists():
            made = scratch / "new.db"
            run(made, f"arena golf4 random random --games {size} --seed growth --record")
            shutil.move(made, kept / f"{size}.db")
    stores = [shutil.copy(kept / f"{size}.db", scratch / f"copy of {size}.db") for size in SIZES]
    for store in stores:
        run(store, "games")  # in case a kept store's projection is out of date
    if "growth" in parts:
        print("10,000 games against 1,000: time, time at 10,000, memory at 1,000 and at 10,000")
        grow("a move", move, stores, turns=15)
        for name in "resume", "games", "stats":
            grow(name, lambda store, name=name: run(store, name), stores, turns=3)
        grow("serve", serve, stores)
        for name in "export", "rebuild", "rounds", "checkpoint", "audit":
            grow(name, lambda store, name=name: run(store, name), stores)
    if "jobs" in parts:
        one, two = (run(stores[-1], f"audit --jobs {jobs}", by_the_clock=True) for jobs in (1, 2))
        print(
            f"audit --jobs 2 against --jobs 1, on 10,000 games: {one.seconds / two.seconds:.2f}x"
            f" ({two.seconds:.1f} s and {one.seconds:.1f} s; {two.megabytes:.0f} MB)"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["growth", "jobs"])
    parser.add_argument("--stores", type=Path, help="a folder that keeps them for another run")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (kept := asked.stores or Path(folder)).mkdir(parents=True, exist_ok=True)
        main(kept, Path(folder), [asked.only] if asked.only else ["growth", "jobs"])
