"""How many durable appends a store takes a second, from one process and from several.

Each is set beside bare commits of the same row to the same engine, in short turns, so that both
meet the same disk. It starts a PostgreSQL of its own, on a private socket, and stops it at the end.
"""

import secrets
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

import writers
from postgres_server import Server
from stores import at_once, raw

from cardgolf.eventstore import canonical, open_store

TURNS, EACH = 21, 100
MOVED = {"kind": "moved", "source": "stock", "target": "drawn/0", "cards": ["3H"], "seen_by": [0]}
MOVE = {"seat": 0, "move": "draw", "time": "2031-05-01T18:02:11Z", "effects": [MOVED]}


def take_turns(location, elsewhere):
    """When each turn began and ended: bare commits, then appends, and so on."""
    blank, spans = "%s" if "://" in location else "?", []
    with open_store(location) as store, raw(elsewhere) as bare:
        if blank == "?":
            bare.execute("PRAGMA synchronous = FULL")
        row = [canonical(MOVE)]
        for turn in range(2 * TURNS):
            stream = secrets.token_hex(8)
            writers.together()
            start = time.monotonic()
            for version in range(EACH):
                if turn % 2:
                    store.append(stream, version, [("played", MOVE)])
                else:
                    bare.execute(f"INSERT INTO bare VALUES ({blank})", row)
            spans.append((start, time.monotonic()))
    return spans


def measure(name, location, elsewhere):
    with raw(elsewhere) as bare:
        if name == "SQLite":
            bare.execute("PRAGMA journal_mode = WAL")
        bare.execute("CREATE TABLE bare (data text)")
    for processes in 1, 4:
        turns = zip(*at_once(take_turns, *[(location, elsewhere)] * processes), strict=True)
        rates = [processes * EACH / (max(e for _, e in turn) - min(turn)[0]) for turn in turns]
        bare, ours = rates[::2], rates[1::2]
        ratio = median(append / commit for append, commit in zip(ours, bare, strict=True))
        print(f"{name:<11}{processes:>9}{median(ours):>11,.0f}{median(bare):>9,.0f}{ratio:>7.2f}")


if __name__ == "__main__":
    print("store      processes  appends/s   bare/s  ratio")
    with tempfile.TemporaryDirectory() as folder:
        measure("SQLite", f"{folder}/store.db", f"{folder}/bare.db")
    server = Server(fsync=True)
    try:
        measure("PostgreSQL", server.schema(), server.schema())
    finally:
        server.remove()
