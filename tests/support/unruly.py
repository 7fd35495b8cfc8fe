"""A plugin that misbehaves. It is steered by files, since its bots think in other processes."""

import os
import sys
import time
from pathlib import Path

from attrs import evolve

from cardgolf.engine import Bot, hookimpl
from cardgolf.variants import golf4


def signal(name):
    return Path(os.environ["UNRULY_SIGNALS"], name)


def until(happened, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := happened()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def hold_on():
    with signal("held").open("a") as held:
        print(os.getpid(), file=held)
    until(signal("go").exists)


def held():
    """The id of each process that has come to wait for the signal `go`."""
    return [*map(int, signal("held").read_text().split())] if signal("held").exists() else []


def slow(sight, rng):
    hold_on()
    return sight.moves[0]


def broken(sight, rng):
    if not signal("go").exists():
        raise ValueError("my secret is 7H")
    return sight.moves[0]


def noisy(sight, rng):
    print("from Python")
    os.write(1, b"from below\n")
    return sight.moves[0]


@hookimpl
def bots():
    return [
        *(Bot(choose.__name__, choose) for choose in (slow, broken, noisy)),
        Bot("exits", lambda *_: sys.exit(3), lambda *_: sys.exit(3)),
        Bot("crashes", lambda *_: os._exit(3)),
    ]


deal, moves, play, worth = golf4.deal, golf4.moves, golf4.play, golf4.worth


@hookimpl
def variant():
    return evolve(golf4.variant(), name="sluggish")


@hookimpl
def status(table):
    if table.history:
        hold_on()
    return ""
