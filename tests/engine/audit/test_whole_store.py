"""What an audit finds of a store whose owner has dropped the triggers. Both kinds of store."""

import json

import pytest
from stores import raw
from vectors import RECORD, VALUES

from cardgolf.engine.games import RESULTS, Host, audit_store
from cardgolf.eventstore import Stored, canonical, checkpoint, copy_store, integrity, open_store

MOVES = ["ready", "ready", "knock", "draw", "discard"]


def play(host):
    stack = ["AS 2S 3S 4S", "5H 6H 7H 8H"]
    return host.start("golf4", ["Ann", "Bob"], {"rounds": 1}, stack=stack, moves=MOVES).id


@pytest.fixture
def host(store, location, plugins, monkeypatch):
    monkeypatch.setenv("CARDGOLF_DB", location)
    return Host(store, plugins)


@pytest.fixture
def ids(host):
    """Three games of six events each, in the order of their play."""
    ids = [play(host) for _ in range(3)]
    RESULTS.rows(host.store)
    return ids


@pytest.fixture
def forge(location):
    def run(*statements):
        with raw(location) as connection:
            if location.startswith("postgresql://"):
                connection.execute("ALTER TABLE events DISABLE TRIGGER events_append_only")
            else:
                for kind in "update", "delete":
                    connection.execute(f"DROP TRIGGER IF EXISTS events_no_{kind}")
            for sql in statements:
                connection.execute(sql)

    return run


@pytest.fixture
def faults(cli):
    def run(*flags):
        reports = json.loads(cli("audit", "--json", *flags, status=1).stdout)["games"]
        return [(r["game"], *r["fault"].values()) for r in reports if r["fault"]]

    return run


@pytest.mark.parametrize("which", [0, 1, 2])
@pytest.mark.parametrize(("kept", "found"), [(0, "no such game"), (5, "only 5")])
def test_a_deleted_game_or_last_event_is_named(ids, forge, faults, which, kept, found):
    forge(f"DELETE FROM events WHERE stream = '{ids[which]}' AND version > {kept}")
    positions = f"events at positions {6 * which + kept + 1} to {6 * which + 6}"
    assert faults() == [
        ("store", 0, "the log", positions, "that they are missing"),
        (ids[which], kept + 1, "the length", "6 events, by the list of games", found),
    ]


def test_a_gap_is_found_though_the_results_were_rebuilt(cli, ids, forge):
    forge(f"DELETE FROM events WHERE stream = '{ids[1]}'")
    cli("rebuild")
    assert "store: FAULT in the log\n  expected: events at positions 7 to 12" in (
        cli("audit", status=1).stdout
    )


@pytest.mark.parametrize(
    ("sql", "row"),
    [
        (
            """UPDATE projections SET data = replace(data, '"winners": [0]', '"winners": [1]')"""
            " WHERE kind = 'game'",
            "game",
        ),
        ("""UPDATE projections SET data = replace(data, '"wins": 0', '"wins": 2')""", "standing"),
        ("DELETE FROM projections WHERE kind = 'rival'", "rival"),
        ("UPDATE projections SET data = '{' WHERE kind = 'game'", "game"),
        ("INSERT INTO projections VALUES ('results', 'standing', 'Eve', 99, '{}')", "standing"),
    ],
)
def test_a_false_row_is_found_and_a_rebuild_mends_it(cli, ids, forge, faults, sql, row):
    forge(sql)
    assert {fault[2].split()[3] for fault in faults()} == {row}
    cli("rebuild")
    cli("audit")


def test_results_that_are_behind_the_log_are_no_fault(cli, host, ids):
    play(host)
    assert ", 0 faulty" in cli("audit").stdout


def test_results_that_move_on_during_the_audit_are_no_fault(host, ids, monkeypatch):
    catch_up, moves = integrity.catch_up, iter(MOVES)
    running = host.start("golf4", ["Ann", "Bob"], {"rounds": 1})

    def and_then_another_move(*arguments, **how):
        catch_up(*arguments, **how)
        if move := next(moves, None):
            host.move(running.id, host.load(running.id).turn, move)
            RESULTS.rows(host.store)

    monkeypatch.setattr(integrity, "catch_up", and_then_another_move)
    assert integrity.false_rows(host.store, RESULTS) == []
    assert host.load(running.id).over


def test_only_a_checkpoint_finds_the_newest_game_removed_with_every_trace(
    cli, host, ids, forge, faults
):
    line = cli("checkpoint").stdout
    forge(f"DELETE FROM events WHERE stream = '{ids[2]}'")
    cli("rebuild")
    cli("audit")
    assert faults("--checkpoint", line)[0][2:] == (
        "the checkpoint",
        line.strip(),
        "only 12 of those 18 events",
    )
    play(host)
    assert "are not the ones that it vouches for" in faults("--checkpoint", line)[0][4]


def test_a_checkpoint_holds_as_the_store_grows_and_in_a_copy(cli, host, tmp_path):
    play(host)
    lines = []
    for _ in range(3):
        lines.append(f"--checkpoint={checkpoint(host.store)}")
        play(host)
    with open_store(tmp_path / "copy.db") as copy:
        copy_store(host.store, copy)
    for where in [], ["--db", tmp_path / "copy.db"]:
        assert "The checkpoint holds." in cli("audit", *reversed(lines), *where).stdout


def test_the_checkpoint_is_the_documented_one(store):
    for event in map(json.loads, RECORD.splitlines()):
        store.append(event["stream"], event["version"] - 1, [(event["type"], event["data"])])
    assert checkpoint(store) == VALUES["checkpoint of a store that holds only the record below"]


def test_a_checkpoint_that_cannot_be_checked_is_bad_input(cli, ids):
    refused = cli("audit", "--json", "--checkpoint", "checkpoint:18:abc", status=2)
    assert (refused.stdout, "is not a checkpoint" in refused.stderr) == ("", True)
    cli("audit", ids[0], "--checkpoint", cli("checkpoint").stdout, status=2)


def test_a_game_rewritten_in_a_newer_format_fails_its_receipt(cli, host, ids, forge, faults):
    receipt = host.view(host.load(ids[2], 2), 0).receipt
    start = Stored(ids[2], 1, "started", canonical({"format": 99}), "")
    forge(
        f"DELETE FROM events WHERE stream = '{ids[2]}' AND version > 1",
        f"UPDATE events SET data = '{start.data}', hash = '{start.digest('')}'"
        f" WHERE stream = '{ids[2]}'",
    )
    cli("rebuild")
    cli("audit")
    assert [fault[:3] for fault in faults("--receipt", receipt)] == [(ids[2], 1, "the receipt")]


def test_several_processes_give_the_reports_that_one_does(host, ids, forge, monkeypatch):
    monkeypatch.setattr("cardgolf.engine.audit.whole_store._GAMES_A_TASK", 1)
    receipts = [host.view(id, 0).receipt for id in ids]
    forge(f"DELETE FROM events WHERE stream = '{ids[1]}'")
    one, two = (list(audit_store(host.store, host.plugins, receipts, jobs=n)) for n in (1, 2))
    assert one == two
    assert [report.status for report in two][:3] == ["unverified", "unverified", "fault"]
