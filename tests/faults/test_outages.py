"""PostgreSQL that restarts, commits slowly, or goes away in the middle of a commit."""

import queue
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest
from postgres_server import postgres
from stores import SECONDS, audit_faults, moves_in, raw
from writers import PLUGINS, SUMS, any_move

from cardgolf.engine.games import Host, games
from cardgolf.eventstore import Append, Conflict, InDoubt, StoreError, open_store

INSERT = "INSERT INTO events (stream, version, type, data, hash) VALUES (%s, 1, 'number', '1', '')"
PATIENCE = "cardgolf.eventstore.postgres._PATIENCE_SECONDS"


@pytest.fixture
def url():
    return postgres().schema()


@contextmanager
def server_down():
    postgres().stop()
    try:
        yield
    finally:
        postgres().start()


def wait_until_blocked(url):
    deadline = time.monotonic() + SECONDS
    with raw(url) as connection:
        while not connection.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall():
            assert time.monotonic() < deadline
            time.sleep(0.005)


def test_a_live_game_goes_on_after_the_server_crashes_and_comes_back(url, monkeypatch):
    shown, rng = queue.SimpleQueue(), Random(0)
    with Host(url, PLUGINS) as host, Host(url, PLUGINS) as elsewhere:
        game = host.start("golf6", ["Ann", "Bob"])
        stop = elsewhere.subscribe(game.id, None, lambda view: shown.put(view.version))
        with ThreadPoolExecutor(8) as pool:  # so that several connections are there to go dead
            list(pool.map(host.store.backend.query, ["SELECT pg_sleep(0.1)"] * 8))
        game = any_move(host, game, rng)
        with server_down():
            pass
        assert next(games(host.store)).version == 2
        game = any_move(host, game, rng)
        with server_down(), monkeypatch.context() as patch:
            patch.setattr(PATIENCE, 0.2)
            with pytest.raises(StoreError, match="does not answer") as raised:
                any_move(host, game, rng)
            assert not isinstance(raised.value, InDoubt)
        for _ in range(3):
            game = any_move(host, game, rng)
        assert [shown.get(timeout=SECONDS) for _ in range(5)] == [2, 3, 4, 5, 6]
        stop()
        assert (len(moves_in(host.store, game.id)), audit_faults(host.store)) == (5, [])


def test_a_follower_cannot_pass_an_event_whose_commit_is_slow(url):
    with open_store(url) as store, raw(url) as slow, ThreadPoolExecutor() as pool:
        with slow.transaction():
            slow.execute(INSERT, ["slow"])
            quick = pool.submit(store.append, "quick", 0, [("number", 2)])
            wait_until_blocked(url)
            assert list(SUMS.rows(store).newest("sum")) == list(store.read_all()) == []
        assert quick.result(SECONDS)[0].position == 2
        assert list(SUMS.rows(store).newest("sum")) == [("quick", 2), ("slow", 1)]


def test_a_transaction_that_begins_first_and_commits_last_is_still_followed(store, location):
    with raw(location) as slow:
        slow.execute("BEGIN")
        store.append("quick", 0, [("number", 2)])
        assert list(SUMS.rows(store).newest("sum")) == [("quick", 2)]
        slow.execute(INSERT % "'slow'")
        slow.execute("COMMIT")
    assert list(SUMS.rows(store).newest("sum")) == [("slow", 1), ("quick", 2)]


@pytest.fixture
def cut_off(url, monkeypatch):
    """Break the connection of the next append, just before or after the server commits it."""
    from cardgolf.eventstore import postgres as module

    def arrange(committed, meanwhile=lambda: None):
        run = module._run

        def breaking(connection, sql, parameters):
            if sql.startswith("INSERT"):
                monkeypatch.setattr(module, "_run", run)
                if committed:
                    run(connection, sql, parameters)
                postgres().execute(
                    f"SELECT pg_terminate_backend({connection.info.backend_pid}, 60000)"
                )
                meanwhile()
            return run(connection, sql, parameters)

        monkeypatch.setattr(module, "_run", breaking)

    return arrange


@pytest.mark.parametrize("committed", [False, True])
def test_an_append_whose_answer_is_lost_is_stored_once_and_confirmed(url, cut_off, committed):
    with open_store(url) as store:
        cut_off(committed)
        appended = store.append("a", 0, [("number", 1), ("number", 2)])
        assert list(store.read_all()) == appended
        assert len(appended) == 2


@pytest.mark.parametrize("committed", [False, True])
def test_an_append_to_several_streams_outlives_a_lost_connection(url, cut_off, committed):
    with open_store(url) as store:
        cut_off(committed)
        appended = store.append_all([Append(stream, 0, [("number", 1)]) for stream in "ab"])
        assert list(store.read_all()) == appended
        assert [event.stream for event in appended] == ["a", "b"]


def test_an_append_that_is_cut_off_and_overtaken_is_a_conflict(url, cut_off):
    with open_store(url) as store, open_store(url) as rival:
        cut_off(False, lambda: rival.append("a", 0, [("number", 2)]))
        with pytest.raises(Conflict):
            store.append("a", 0, [("number", 1)])
        assert [event.data for event in store.read_all()] == ["2"]


@pytest.mark.parametrize("committed", [False, True])
def test_an_append_whose_outcome_cannot_be_learned_says_so(url, cut_off, committed, monkeypatch):
    with open_store(url) as store:
        cut_off(committed, lambda: (postgres().stop(), monkeypatch.setattr(PATIENCE, 0.2)))
        try:
            with pytest.raises(InDoubt, match="may or may not be there"):
                store.append("a", 0, [("number", 1)])
        finally:
            monkeypatch.undo()
            postgres().start()
        assert store.position() == committed
