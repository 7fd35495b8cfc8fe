"""This checkout beside an earlier commit: the same work, through the public names, by turns."""

import argparse
import io
import json
import os
import random
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
import tomllib
from pathlib import Path

from cardgolf.engine import Match
from cardgolf.engine.games import Host, audit, to_json

ROOT = Path(__file__).parents[2]
PARTS = "engine", "eventstore", "variants", "frontends", "examples/hearts", "variants/classics"
TURNS = 15


def script(host, variant, seed, players=2, **options):
    """A random game, as `(seat, move)` pairs."""
    match, rng = Match(host.plugins.rules(variant, players, options), seed), random.Random(seed)
    moves = []
    while match.moves:
        moves.append((match.table.turn, rng.choice(match.moves)))
        match.play(moves[-1][1])
    return moves


def rate(work, times):
    """Units a second, where `work` returns how many it did."""
    start = time.perf_counter()
    return sum(work(str(n)) for n in range(times)) / (time.perf_counter() - start)


def rows(host):
    game = host.start("golf6", "AB", seed="1", moves=script(host, "golf6", "1"))
    moves = script(host, "golf6", "1", rounds=100)
    long_game = host.start("golf6", "AB", {"rounds": 100}, "1", moves=moves)

    def durable(seed, then=lambda game: None):
        id = host.start("golf6", "AB", seed="1").id
        return len([then(host.move(id, *move)) for move in moves[: game.version - 1]])

    def audited(_):
        (report,) = audit([(game.id, host.store.read(game.id))], host.plugins)
        assert not report.fault
        return report.versions

    def both_views(game):
        return [to_json(host.view(game, seat)) for seat in (0, 1)]

    return {
        "bare play of golf6": (lambda seed: len(script(host, "golf6", seed)), 100),
        "bare play of scat": (lambda seed: len(script(host, "scat", seed)), 200),
        "bare play of hearts": (lambda seed: len(script(host, "hearts", seed, 4)), 20),
        "rebuilding a game": (lambda _: Host(host.store, host.plugins).load(game.id).version, 60),
        "a durable move": (durable, 4),
        "a full audit": (audited, 40),
        "a durable move and both its views": (lambda seed: durable(seed, both_views), 2),
        "a view of a finished game of 100 rounds": (lambda _: bool(host.view(long_game.id, 0)), 3),
    }


def answer(folder):
    """Time each row that is named on standard input."""
    with Host(Path(folder, f"{os.getpid()}.db")) as host:
        work = rows(host)
        print(json.dumps(list(work)), flush=True)
        for name in sys.stdin:
            print(rate(*work[name.strip()]), flush=True)


def unpacked(commit, folder):
    """The environment in which Cardgolf is that of `commit`, with its own entry points."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
    entries = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["entry-points"]
    (info := folder / "engine/cardgolf-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: cardgolf\nVersion: 0\n")
    games = entries["cardgolf"] | {"hearts": "cardgolf_hearts"}  # where it was still an example
    lines = (f"{name} = {module}" for name, module in games.items())
    (info / "entry_points.txt").write_text("\n".join(["[cardgolf]", *lines]))
    return os.environ | {"PYTHONPATH": os.pathsep.join(str(folder / part) for part in PARTS)}


def compare(commit, words, folder):
    def timed(side, name):
        print(name, file=side.stdin, flush=True)
        return float(side.stdout.readline())

    command, pipes = [sys.executable, __file__, "--in", folder], {"stdin": -1, "stdout": -1}
    with (
        subprocess.Popen(command, text=True, **pipes) as now,
        subprocess.Popen(command, text=True, env=unpacked(commit, folder), **pipes) as then,
    ):
        names, _ = (json.loads(side.stdout.readline()) for side in (now, then))
        for name in (name for name in names if all(word in name for word in words)):
            pairs = [(timed(now, name), timed(then, name)) for _ in range(TURNS)]
            low, middle, high = statistics.quantiles([one / other for one, other in pairs])
            one, other = map(statistics.median, zip(*pairs, strict=True))
            ratio = f"{middle:8.2f}x ({low:.2f} to {high:.2f})"
            print(f"{name:<42}{ratio}  {one:,.0f} against {other:,.0f} a second", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the rows that have these")
    parser.add_argument("--commit", default="6940451", help="by default, the last release")
    parser.add_argument("--in", dest="folder", help=argparse.SUPPRESS)
    if (asked := parser.parse_args()).folder:
        answer(asked.folder)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            compare(asked.commit, asked.words, Path(scratch))
