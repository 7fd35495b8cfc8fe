"""The examples in docs/store.md."""

import re
from pathlib import Path

import pytest
from stores import raw

from cardgolf.engine.games import RESULTS, Host

PAGE = (Path(__file__).parents[2] / "docs" / "store.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def game(store, location, monkeypatch):
    monkeypatch.setenv("CARDGOLF_DB", location)
    return Host(store).start("golf4", ["Ann", "Bob"], moves=["ready", "ready", "take 1"])


def test_the_projection_counts_each_move_once(store, game, capsys):
    exec(examples("python")[1], {})
    assert capsys.readouterr().out == "ready 2\ntake 1\n"
    Host(store).move(game.id, 1, "take 2")
    exec(examples("python")[1], {})
    assert capsys.readouterr().out == "ready 2\ntake 2\n"


def test_the_follower_is_told_of_every_event(game, capsys):
    exec(examples("python")[0], {})
    assert capsys.readouterr().out == "1 started\n2 played\n3 played\n4 played\n"


def test_the_queries_answer_their_questions(store, location, game):
    host, moves = Host(store), ["ready", "ready", "knock", "draw", "discard"]
    for seats in ["Ann", "Bob"], ["Ann", "Cy"], ["Bob", "Ann"]:
        stack = ["AS 2S 3S 4S", "5H 6H 7H 8H"]
        played = host.start("golf4", seats, {"rounds": 1}, stack=stack, moves=moves)
    host.resign(host.fork(played.id, 2).id, 0)
    RESULTS.rows(store)
    with raw(location) as connection:
        wins, knocks = (connection.execute(sql).fetchall() for sql in examples("sql"))
    assert wins == [("Ann", 3, 2), ("Bob", 2, 1), ("Cy", 1, 0)]
    assert knocks == [("golf4", 3, 10)]
