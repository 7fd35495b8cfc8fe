import json
import threading

import pytest
from click.testing import CliRunner
from postgres_server import PASSWORD, postgres
from stores import raw

from cardgolf.engine.games import Host, games, stats
from cardgolf.eventstore import Copied, StoreError, copy_store, copying, open_store
from cardgolf.frontends.cli import cardgolf
from cardgolf.frontends.club import settings


def run(*arguments):
    return CliRunner().invoke(cardgolf, list(map(str, arguments)))


def everything(location):
    with open_store(location) as store:
        return list(store.read_all()), list(games(store)), stats(store), settings.load(store)


@pytest.fixture
def source(tmp_path):
    """Two games whose moves alternate, one of them finished, and a setting."""
    with Host(tmp_path / "source.db") as host:
        ids = [host.start(v, ["bot:random"] * 2).id for v in ("golf4", "scat")]
        for id in ids * 5:
            host.play_bots(id, limit=1)
        host.resign(ids[0], 0)
        settings.change(host.store, host.plugins, "name", "Оксана")
    return tmp_path / "source.db"


def test_a_store_goes_to_postgres_and_back_unchanged(source, tmp_path):
    url, back = postgres().schema(), tmp_path / "back.db"
    there = run("copy-store", url, "--db", source)
    assert there.exit_code == 0
    assert there.output.endswith("holds 14 events in 3 streams, all verified.\n")
    assert PASSWORD not in there.output
    report = {"ok": True, "events": 14, "added": 14, "streams": 3, "faults": []}
    assert json.loads(run("copy-store", url, back, "--json").output) == report
    assert everything(source) == everything(url) == everything(back)
    assert run("audit", "--db", url).exit_code == 0


def test_a_copy_that_was_cut_short_goes_on_where_it_stopped(source, store, monkeypatch):
    def interrupt(done, total):
        if done > 4:
            raise KeyboardInterrupt

    monkeypatch.setattr(copying, "_BATCH", 4)
    with open_store(source) as original:
        with pytest.raises(KeyboardInterrupt):
            copy_store(original, store, interrupt)
        assert store.position() == 8
        assert copy_store(original, store) == Copied(14, 6, 3, ())
        assert copy_store(original, store) == Copied(14, 0, 3, ())


def test_a_backup_of_a_store_in_use_holds_whole_appends(store, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "_BATCH", 50)
    appended, enough = threading.Semaphore(0), threading.Event()

    def write():
        version = 0
        while not enough.wait(0.001):
            version += len(store.append("a", version, [("number", version)] * 7))
            appended.release()

    writer = threading.Thread(target=write)
    writer.start()
    try:
        with open_store(tmp_path / "backup.db") as backup:
            for _ in range(10):
                appended.acquire()
                copied = copy_store(store, backup)
                assert (copied.faults, copied.events % 7) == ((), 0)
            assert list(backup.read_all()) == list(store.read_all())[: copied.events] != []
    finally:
        enough.set()
        writer.join()


@pytest.mark.parametrize("copied_first", [False, True])
def test_a_target_with_events_of_its_own_is_left_alone(source, store, location, copied_first):
    if copied_first:
        run("copy-store", source, location)
    store.append("mine", 0, [("number", 1)])
    before = list(store.read_all())
    result = run("copy-store", source, location)
    assert result.exit_code == 2
    assert "(mine differs at version 1), so nothing was copied" in result.stderr
    assert list(store.read_all()) == before


def test_a_copy_stops_when_somebody_else_writes_to_the_target(source, store, monkeypatch):
    monkeypatch.setattr(copying, "_BATCH", 10)
    with open_store(source) as original, pytest.raises(StoreError, match="Another program is"):
        copy_store(original, store, lambda *_: store.append("mine", 0, [("number", 1)]))


def test_a_broken_chain_is_copied_as_it_is_and_reported(source, location):
    with raw(source) as connection:
        connection.execute("DROP TRIGGER events_no_update")
        connection.execute("UPDATE events SET data = data || ' ' WHERE stream = 'settings:local'")
    result = run("copy-store", source, location)
    assert result.exit_code == 1
    assert result.stderr == "The hash chain of settings:local is broken at version 1.\n"
    assert "verified" not in result.stdout
    assert everything(source) == everything(location)


def test_a_target_that_changes_what_it_is_given_fails_the_verification(source, tmp_path):
    open_store(target := tmp_path / "target.db").close()
    with raw(target) as connection:
        connection.execute("DROP TRIGGER events_no_update")
        connection.execute(
            "CREATE TRIGGER rot AFTER INSERT ON events"
            " BEGIN UPDATE events SET data = '1' WHERE stream = 'settings:local'; END"
        )
    result = run("copy-store", source, target)
    assert result.exit_code == 1
    assert "The copy of settings:local differs at version 1." in result.stderr


@pytest.mark.parametrize("spoiled", [2, 1500, 2400, 2499])
def test_all_but_a_zeroed_page_is_saved_and_the_loss_is_named(tmp_path, store, location, spoiled):
    with open_store(path := tmp_path / "damaged.db") as source:
        events = source.append("a", 0, [("x", f"event {n} " * 9) for n in range(2500)])
    content = bytearray(path.read_bytes())
    start = content.rindex(events[spoiled].data.encode()) // 4096 * 4096
    page, content[start : start + 4096] = content[start : start + 4096], bytes(4096)
    path.write_bytes(content)
    lost = [event.version for event in events if event.hash.encode() in page]
    result = run("copy-store", path, location)
    assert result.exit_code == 1
    assert [e[:5] for e in store.read_all()] == [e[:5] for e in events if e.version not in lost]
    assert f"positions {lost[0]} to {lost[-1]} of {path} are lost" in result.stderr
    assert f"They were of a (versions {lost[0]} to {lost[-1]})" in result.stderr


def test_a_copy_does_not_hide_a_gap_in_its_source(source, location):
    with raw(source) as connection:
        connection.execute("DROP TRIGGER events_no_delete")
        connection.execute("DELETE FROM events WHERE position = 13")
    result = run("copy-store", source, location)
    assert (result.exit_code, "positions 13 to 13" in result.stderr) == (1, True)


def test_a_mistyped_source_makes_no_empty_backup(tmp_path):
    result = run("copy-store", tmp_path / "typo.db", tmp_path / "backup.db")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "typo.db does not exist" in result.stderr


def test_a_dump_restores_to_a_store_that_is_guarded_and_goes_on(source, tmp_path):
    server = postgres()
    live, restored = server.database(), server.database()
    run("copy-store", source, live)
    server.run("pg_dump", "--format=custom", "--file", tmp_path / "cardgolf.dump", live)
    server.run("pg_restore", "--single-transaction", "-d", restored, tmp_path / "cardgolf.dump")
    assert everything(restored) == everything(source)
    with open_store(restored) as store, raw(restored) as connection:
        assert store.append("more", 0, [("number", 1)])[0].position == 15
        with pytest.raises(Exception, match="append-only"):
            connection.execute("TRUNCATE events")
