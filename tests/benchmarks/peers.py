"""Speed beside the peers. Ours and theirs take turns, and the median ratio is printed."""

import compileall
import json
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyspiel
import rlcard
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

import cardgolf
from cardgolf.engine import Match
from cardgolf.engine.games import Host
from cardgolf.frontends import rl

TURNS = 7
EVENTS = 250
CARDGOLF = Path(sys.executable).with_name("cardgolf")


def rate(work):
    """Units a second, where `work` returns how many it did."""
    start = time.perf_counter()
    return work() / (time.perf_counter() - start)


def compare(name, unit, ours, theirs):
    pairs = [(ours(), theirs()) for _ in range(TURNS)]
    ratios = sorted(one / other for one, other in pairs)
    one, other = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"{name:<46}{statistics.median(ratios):6.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        f"  {one:,.1f} against {other:,.1f} {unit}/s",
        flush=True,
    )


def arena(games, jobs, variant="golf6", players=2):
    """The whole command is timed, its start-up included."""
    command = (
        f"arena {variant} {'random ' * players} --games {games} --jobs {jobs} --seed bench --json"
    )
    return rate(lambda: json.loads(subprocess.check_output([CARDGOLF, *command.split()]))["moves"])


def uno():
    env, moves = rlcard.make("uno", {"seed": 0}), 0
    while moves < 40_000:
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            moves += 1
    return moves


def stepped(variant):
    """As RLCard does, it builds an observation at each step."""
    env, steps = rl.env(variant), 0
    while steps < 15_000:
        env.reset(seed=steps)
        while not (last := env.last())[2]:
            env.step(random.choice(last[0]["action_mask"].nonzero()[0]))
            steps += 1
    return steps


def open_spiel(name):
    game, moves = pyspiel.load_game(name), 0
    while moves < 300_000:
        state = game.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
    return moves


def script(host, seed):
    """A random game of Six-card Golf, as `(seat, move)` pairs."""
    match, rng, moves = Match(host.plugins.rules("golf6"), seed), random.Random(seed), []
    while match.moves:
        moves.append((match.table.turn, rng.choice(match.moves)))
        match.play(moves[-1][1])
    return moves


def durable_moves(host):
    scripts = {host.start("golf6", "AB", seed=seed).id: script(host, seed) for seed in "12345678"}
    moves = [(game, *move) for game, moves in scripts.items() for move in moves]
    return rate(lambda: len([host.move(*move).version for move in moves]))


def bare_commits(db):
    insert = "INSERT INTO rows VALUES (?)"
    return rate(lambda: len([db.execute(insert, ["x" * 250]) and 0 for _ in range(2000)]))


class Counter(Aggregate):
    def __init__(self):
        self.moves = []

    @event("Moved")
    def move(self, seat, move):
        self.moves.append((seat, move))


def starts(*command):
    return rate(lambda: len([subprocess.check_output(command) for _ in range(5)]))


def main(folder):
    for part in cardgolf.__path__:  # as pip does for a wheel, and did for the peers
        compileall.compile_dir(part, quiet=1)
    host = Host(folder / "cardgolf.db")
    bare = sqlite3.connect(folder / "bare.db", isolation_level=None)
    bare.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rows (text)")
    peer = Application(
        {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "peer.db")}
    )
    seed = min(map(str, range(50)), key=lambda seed: abs(len(script(host, seed)) + 1 - EVENTS))
    moves = script(host, seed)
    game = host.start("golf6", "AB", seed=seed, moves=[move for _, move in moves])
    counter = Counter()
    for move in moves:
        counter.move(*move)
    peer.save(counter)

    def repeated(work):
        return lambda: rate(lambda: sum(work() for _ in range(60)))

    def audited():
        """The whole command, on a store of 1,000 games."""
        if not (store := folder / "audited.db").exists():
            fill = "arena golf6 random random --games 1000 --seed bench --record"
            subprocess.check_output(
                [CARDGOLF, *fill.split()], env=os.environ | {"CARDGOLF_DB": store}
            )
        events = sqlite3.connect(store).execute("SELECT count(*) FROM events").fetchone()[0]
        return rate(lambda: subprocess.check_output([CARDGOLF, "audit", "--db", store]) and events)

    replayed = repeated(lambda: peer.repository.get(counter.id).version)
    rebuilt = repeated(lambda: Host(host.store, host.plugins).load(game.id).version)
    for name, unit, ours, theirs in [
        (
            "PettingZoo golf6 / RLCard's Uno",
            "steps",
            lambda: rate(lambda: stepped("golf6")),
            lambda: rate(uno),
        ),
        (
            "PettingZoo Hearts / RLCard's Uno",
            "steps",
            lambda: rate(lambda: stepped("hearts")),
            lambda: rate(uno),
        ),
        (
            "random play / OpenSpiel's Crazy Eights",
            "moves",
            lambda: arena(3000, 1),
            lambda: rate(lambda: open_spiel("crazy_eights")),
        ),
        (
            "random Hearts / OpenSpiel's Hearts",
            "moves",
            lambda: arena(600, 1, "hearts", 4),
            lambda: rate(lambda: open_spiel("hearts")),
        ),
        (
            "a durable move / a bare SQLite commit",
            "commits",
            lambda: durable_moves(host),
            lambda: bare_commits(bare),
        ),
        ("rebuilding a game / eventsourcing's replay", "events", rebuilt, replayed),
        ("cardgolf audit / eventsourcing's replay", "events", audited, replayed),
        (
            "cardgolf score / importing four libraries",
            "starts",
            lambda: starts(CARDGOLF, "score", "golf4", "9S 9H KD JK"),
            lambda: starts(sys.executable, "-c", "import click, attrs, cattrs, pluggy"),
        ),
        (
            "the arena on two cores / on one",
            "moves",
            lambda: arena(8000, 2),
            lambda: arena(8000, 1),
        ),
    ]:
        if all(word in name for word in sys.argv[1:]):
            compare(name, unit, ours, theirs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CARDGOLF_DB"] = str(Path(scratch) / "unused.db")
        main(Path(scratch))
