"""The examples in docs/store.md."""

import re
from pathlib import Path

import pytest
from stores import raw

from cardgolf.engine.games import Host

PAGE = (Path(__file__).parents[2] / "docs" / "store.md").read_text(encoding="utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def game(store):
    return Host(store).start("golf4", ["Ann", "Bob"], moves=["ready", "ready", "take 1"])


def test_the_projection_counts_each_move_once(store, location, game, monkeypatch, capsys):
    monkeypatch.setenv("CARDGOLF_DB", location)
    exec(example("python"), {})
    assert capsys.readouterr().out == "ready 2\ntake 1\n"
    Host(store).move(game.id, 1, "take 2")
    exec(example("python"), {})
    assert capsys.readouterr().out == "ready 2\ntake 2\n"


def test_the_query_counts_the_moves(location, game):
    sql = example("sql")
    if location.startswith("postgresql://"):
        sql = sql.replace("json_extract(data, '$.move')", "data::json ->> 'move'")
    with raw(location) as connection:
        assert connection.execute(sql).fetchall() == [("ready", 2), ("take 1", 1)]
