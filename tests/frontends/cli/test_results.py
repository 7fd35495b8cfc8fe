"""`games`, `rounds` and `stats`, for a person, a spreadsheet and SQL."""

import csv
import io
import json
import shutil
from pathlib import Path
from random import Random

import pytest
from stores import raw
from toys import finished, play_randomly

from cardgolf.engine.games import RESULTS, Host, games, rounds, stats
from cardgolf.eventstore import checkpoint, copy_store, open_store

RELEASED = Path(__file__).parents[2] / "records/store-1.db"
MOVES = ["ready", "ready", "knock", "draw", "discard"]
RELEASED_DUMP = Path(__file__).with_name("store-1.sql")
READING = ["audit", "checkpoint", "export", "games", "rebuild", "rounds", "stats"]
ALSO_READING = [
    "replay abc",
    "resume",
    "link",
    "settings",
    f"forget {0:024}",
    f"subscriber {0:024}",
]


def sheet(result):
    assert result.stdout_bytes.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig"), newline="")))


def rows(location, sql):
    with raw(location) as connection:
        return sorted(connection.execute(sql).fetchall(), key=str)


@pytest.mark.parametrize("command", [*READING, *ALSO_READING])
def test_a_command_that_only_reads_refuses_a_mistyped_store(cli, tmp_path, command):
    for flags in ["--db", tmp_path / "typo/games.db"], []:  # with none, CARDGOLF_DB names it
        result = cli(*command.split(), *flags, status=2)
        assert (result.stdout, list(tmp_path.iterdir())) == ("", [])
        assert "no such store" in result.stderr


@pytest.mark.parametrize("command", READING)
def test_a_default_store_that_does_not_exist_yet_is_empty(cli, tmp_path, monkeypatch, command):
    monkeypatch.delenv("CARDGOLF_DB")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    cli(command, status=2 if command == "checkpoint" else 0)
    assert list(tmp_path.iterdir()) == []


def test_a_checkpoint_of_nothing_is_neither_made_nor_taken(cli, host):
    assert "nothing to vouch for" in cli("checkpoint", status=2).stderr
    empty = checkpoint(host.store)
    host.start("golf4", "AB")
    assert "proves nothing" in cli("audit", "--checkpoint", empty, status=2).stderr


def test_rebuild_names_a_loss_that_only_the_old_rows_showed(cli, host):
    host.start("golf4", "AB", moves=MOVES)
    cli("games")
    with raw(host.store.name) as sql:
        sql.executescript("DROP TRIGGER events_no_delete; DELETE FROM events WHERE position > 4")
    assert "positions 5 to 6 are missing" in cli("rebuild").stderr


@pytest.mark.parametrize("name", ["x;=1+1;y", 'x;"=1+1', "x; +1", "@x;-y", "x;＝1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(cli, host, name, delimiter):
    host.start("golf4", [name, "=B"], {"rounds": 1}, None, ["2S 3S 4S 5S 6H 7H 8H 9H"], MOVES)
    for command in "games", "rounds", "stats":
        text = cli(command, "--csv").stdout_bytes.decode("utf-8-sig")
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        assert [c for row in rows for c in row if c.lstrip(' "').startswith((*"=+-@＝",))] == []


def test_a_name_that_looks_like_a_number_stays_text_and_no_new_id_does(cli, host, monkeypatch):
    ids = iter(["123456789012e345", "1234567890123456", "123456789012e34f"])
    monkeypatch.setattr("secrets.token_hex", lambda size: next(ids) if size == 8 else "00" * size)
    host.start("golf4", ["007", "1e3"], {"rounds": 1}, moves=MOVES)
    cells = [(row["game"], row["player"]) for row in sheet(cli("rounds", "--csv"))]
    assert cells == [("123456789012e34f", "'007"), ("123456789012e34f", "'1e3")]


def test_a_view_is_filtered_by_text_as_datasette_does_it(store, location, plugins):
    game = Host(store, plugins).start("golf4", "ABCD", {"rounds": 1, "teams": 2}, "1")
    finished(Host(store, plugins), game, Random(0))
    RESULTS.rows(store)
    with raw(location) as sql:
        for view in "games", "seats", "rounds", "moves":
            found = sql.execute(f"SELECT * FROM {view} LIMIT 1")
            for (column, *_), value in zip(found.description, found.fetchone(), strict=True):
                assert rows(location, f"SELECT 1 FROM {view} WHERE {column} = '{value}'"), column


def test_csv_keeps_accents_and_numbers_and_starts_no_formula(cli, host):
    stack = ["AS 2S JK JK", "5H 6H 7H 8H"]
    host.start(
        "golf4", ["=1+1", 'Zoë, "Олена"'], {"rounds": 1, "joker_pair": -5}, None, stack, MOVES
    )
    names = ["'=1+1", 'Zoë, "Олена"']
    scores = [str(score) for score in next(games(host.store)).totals]
    assert scores[0].startswith("-")
    assert [(r["player"], r["score"]) for r in sheet(cli("rounds", "--csv"))] == list(
        zip(names, scores, strict=True)
    )
    assert [row["player"] for row in sheet(cli("stats", "--csv"))] == names
    (game,) = sheet(cli("games", "--csv"))
    assert (game["winners"], game["players"], game["finished"]) == (names[0], "; ".join(names), "1")


@pytest.mark.parametrize("command", ["games", "rounds", "stats"])
def test_csv_has_its_header_even_with_no_rows_and_excludes_json(cli, host, command):
    assert "variant" in cli(command, "--csv").stdout.split(",")
    cli(command, "--csv", "--json", status=2)


def test_rounds_takes_the_filters_of_games(cli, host):
    over = host.start("golf4", ["Ann", "Bob"], {"rounds": 1}, moves=MOVES).id
    running = host.start("golf4", ["Ann", "Cy"], {"rounds": 2}, moves=MOVES).id

    def listed(*flags):
        return [row["game"] for row in json.loads(cli("rounds", "--json", *flags).stdout)["rounds"]]

    assert listed() == [running, running, over, over]
    assert listed("--finished") == listed("--player", "bob") == [over, over]
    assert listed("--unfinished") == listed("--limit", 1) == [running, running]
    assert listed("--variant", "scat") == []
    assert len(cli("rounds").stdout.splitlines()) == 5


def test_the_views_agree_with_the_games_and_show_no_running_games_moves(store, location, plugins):
    host, rng, moves = Host(store, plugins), Random(1), []
    game = host.start("scat", ["Ann", "Bob", "Cy"], {"lives": 2, "triple": 30.5}, "seed")
    while not game.over:
        if game.version in (3, 30):
            game = host.substitute(game.id, 0, f"Zoë {game.version}")
        (later,) = play_randomly(host, game, rng, limit=1)
        mover = game.turn, game.names[game.turn]
        moves.append((game.round, later.version, *mover, later.last_move))
        game = later
    running = host.start("golf4", ["Ann", "Bob"], moves=[*MOVES, "ready"])
    results = host.view(game, None).results
    _, scores = rounds(store)
    assert [(s.round, s.seat, s.score) for s in scores] == [
        (r.round, seat, r.scores[seat]) for r in results for seat in range(3) if r.played[seat]
    ]
    assert len(scores) < 3 * len(results) and scores[0].player.startswith("Zoë")
    ours = f"WHERE game = '{game.id}'"
    assert set(rows(location, f"SELECT round, seat, player, score FROM rounds {ours}")) == {
        (s.round, s.seat, s.player, s.score) for s in scores
    }
    assert rows(location, "SELECT round, version, seat, player, move FROM moves") == sorted(
        moves, key=str
    )
    assert set(rows(location, "SELECT game, seats, rounds, finished, winners FROM games")) == {
        (game.id, 3, len(results), True, game.names[game.winners[0]]),
        (running.id, 2, 1, False, None),
    }
    assert rows(location, f"SELECT seat, player, total, won FROM seats {ours}") == [
        (seat, game.names[seat], total, seat in game.winners)
        for seat, total in enumerate(host.view(game, None).totals)
    ]


def test_rounds_and_the_views_give_each_seats_team(store, location, plugins):
    host = Host(store, plugins)
    finished(host, host.start("golf4", "ABCD", {"rounds": 1, "teams": 2}), Random(0))
    (scores,) = rounds(store)
    teams = [(score.seat, score.team) for score in scores]
    assert teams == [(0, 0), (1, 1), (2, 0), (3, 1)]
    for view in "seats", "rounds":
        assert rows(location, f"SELECT seat, team FROM {view}") == teams


def test_a_secret_move_reaches_the_results_only_when_its_game_is_over(store, location, plugins):
    host = Host(store, plugins)
    game = host.start("hearts", "ABCD", {"target": 27})
    (passed,) = play_randomly(host, game, Random(0), limit=1)
    card = passed.last_move.split()[1]
    next(later for later in play_randomly(host, passed, Random(0)) if later.round == 2)
    RESULTS.rows(store)
    assert rows(location, "SELECT * FROM moves") == []
    assert card not in str(rows(location, "SELECT data FROM projections"))
    finished(host, host.load(game.id), Random(0))
    RESULTS.rows(store)
    assert rows(location, "SELECT move FROM moves WHERE version = 2") == [(f"pass {card}",)]


def test_a_command_that_adds_games_leaves_the_views_up_to_date(cli, location):
    cli("import", RELEASED.with_name("golf4.jsonl"), "--db", location)
    assert rows(location, "SELECT variant FROM games") == [("golf4",)]


def test_a_table_of_the_owners_is_not_replaced_by_a_view(store, location, plugins):
    with raw(location) as connection:
        connection.execute("CREATE TABLE rounds AS SELECT 7 AS mine")
    Host(store, plugins).start("golf4", "AB")
    RESULTS.rebuild(store)
    assert rows(location, "SELECT * FROM rounds") == [(7,)]
    assert rows(location, "SELECT seats FROM games") == [(2,)]


def test_a_store_that_the_release_wrote_gains_its_views_and_loses_nothing(cli, location, tmp_path):
    if location.startswith("postgresql://"):
        with raw(location) as connection:
            connection.execute(RELEASED_DUMP.read_bytes())
    else:
        shutil.copy(RELEASED, location)
    events = rows(location, "SELECT * FROM events")
    assert rows(location, "SELECT projection, version FROM checkpoints") == [("results", 1)]
    cli("audit", "--db", location)
    with Host(location) as host:
        listed = list(games(host.store))
        assert rows(location, "SELECT * FROM events") == events
        assert rows(location, "SELECT game FROM games") == sorted((g.game,) for g in listed)
        assert len(listed) == 4 and any(s.head_to_head for s in stats(host.store))
        finished(host, host.load(listed[0].game), Random(0))
    cli("audit", "--db", location)


def test_a_read_only_store_that_the_release_wrote_still_lists_its_games(cli, tmp_path):
    frozen, copy = tmp_path / "frozen.db", tmp_path / "copy.db"
    shutil.copy(RELEASED, frozen)
    frozen.chmod(0o444)
    with open_store(frozen) as source, open_store(copy) as target:
        copy_store(source, target)
    for command in "games", "rounds", "stats":
        assert cli(command, "--db", frozen).stdout == cli(command, "--db", copy).stdout
    assert frozen.read_bytes() == RELEASED.read_bytes()
