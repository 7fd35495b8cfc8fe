"""The tests' own deals are fixed. Everyone else's are not."""

import os
import subprocess
import sys

import deals

DEAL_TWICE = """
from cardgolf.engine import STOCK, Match
from cardgolf.engine.games import Host

with Host(":memory:") as host:
    for _ in range(2):
        print(host.start("scat", ["Ann", "Bob"]).start.seed)
        print(*Match(host.plugins.rules("scat", 2)).table.cards(STOCK), sep="")
"""


def dealt_in_a_process():
    command = [sys.executable, "-c", DEAL_TWICE]
    return subprocess.run(command, capture_output=True, check=True).stdout.split()


def test_a_game_with_no_seed_is_dealt_alike_in_every_run_of_a_test(host):
    first = [host.start("scat", ["Ann", "Bob"]).start for _ in range(2)]
    deals.restart("test")
    assert [host.start("scat", ["Ann", "Bob"]).start.seed for _ in range(2)] == [
        start.seed for start in first
    ]
    assert first[0].seed != first[1].seed and not first[0].seeded


def test_a_process_that_a_test_starts_deals_alike_in_every_run():
    assert dealt_in_a_process() == dealt_in_a_process()


def test_outside_the_tests_no_deal_comes_twice(monkeypatch):
    ours = deals.FOLDER
    paths = os.environ["PYTHONPATH"].split(os.pathsep)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(path for path in paths if path != ours))
    assert len({*dealt_in_a_process(), *dealt_in_a_process()}) == 8
