"""What every store promises. Each test runs on SQLite and on PostgreSQL."""

import hashlib
import json
import queue
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress

import pytest
import rfc8785
import writers
from stores import SECONDS, at_once, raw

from cardgolf.eventstore import Append, BadJson, Conflict, StoreError, open_store


def numbers(*values):
    return [("number", value) for value in values]


def assert_chained(events):
    previous = ""
    for version, event in enumerate(events, 1):
        assert (event.version, event.hash) == (version, event.digest(previous))
        previous = event.hash


def test_a_new_store_is_empty(store):
    assert store.position() == 0
    assert [*store.read("a"), *store.read_all(), *store.streams()] == []


def test_what_is_appended_is_read_back_after_reopening(location):
    with open_store(location) as store:
        appended = store.append("a", 0, numbers(5)) + store.append("a", 1, numbers(6, 7))
    with open_store(location) as store:
        assert list(store.read("a")) == appended
        assert list(store.read("a", after=2)) == appended[2:]
    assert [(e.version, e.data, e.position) for e in appended] == [
        (1, "5", 1),
        (2, "6", 2),
        (3, "7", 3),
    ]


@pytest.mark.parametrize("copies", [1, 2])
def test_data_is_kept_as_canonical_text(store, copies):
    data = {"z": [30.0, 30.5, None], "a": "Їжак 🂡 \\ \"'?%s {,}\n"}
    store.append("a", 0, [("x", data)] * copies + [("x", None)] * (copies - 1))
    assert next(store.read("a")).data == rfc8785.dumps(data).decode()


def test_each_hash_covers_the_event_and_the_hash_before(store):
    previous = ""
    for event in store.append("a", 0, numbers(1, 2)) + store.append("a", 2, [("x", {"é": 1})]):
        envelope = {"stream": "a", "version": event.version, "type": event.type}
        envelope |= {"data": json.loads(event.data), "previous": previous}
        previous = hashlib.sha256(rfc8785.dumps(envelope)).hexdigest()
        assert event.hash == previous


@pytest.mark.parametrize("expected", [-1, 0, 1, 3, 2**70])
def test_an_append_at_any_other_version_conflicts(store, expected):
    store.append("a", 0, numbers(1, 2))
    with pytest.raises(Conflict, match="a is at version 2"):
        store.append("a", expected, numbers(3))
    assert store.position() == 2


def test_a_writer_that_another_has_overtaken_conflicts_and_can_go_on(store, location):
    store.append("a", 0, numbers(1))
    with open_store(location) as other:
        other.append("a", 1, numbers(2))
    for events in [], numbers(3), numbers(3, 4):
        with pytest.raises(Conflict, match="a is at version 2, not 1"):
            store.append("a", 1, events)
    store.append("a", 2, numbers(3))
    assert_chained(store.read("a"))


def test_an_append_to_several_streams_takes_positions_in_a_row(store):
    store.append("b", 0, numbers(1))
    stored = store.append_all([Append("a", 0, numbers(2, 3)), Append("b", 1, numbers(4))])
    assert stored == list(store.read_all(after=1))
    assert [(e.stream, e.version) for e in stored] == [("a", 1), ("a", 2), ("b", 2)]
    assert_chained(store.read("b"))


@pytest.mark.parametrize("events", [[], numbers(9)])
@pytest.mark.parametrize("moved", "abc")
def test_a_conflict_on_any_stream_stops_the_appends_to_all(store, location, moved, events):
    store.append(moved, 0, numbers(1))
    with open_store(location) as other:
        other.append(moved, 1, numbers(2))
    appends = [Append(s, 1, events) if s == moved else Append(s, 0, numbers(3)) for s in "abc"]
    with pytest.raises(Conflict, match=f"{moved} is at version 2, not 1"):
        store.append_all(appends)
    assert list(store.streams()) == [moved]


@pytest.mark.parametrize("events", [[], numbers(9)])
def test_a_stream_that_moves_just_before_the_commit_stops_the_appends_to_all(store, events):
    def overtaken():
        store.append("b", 0, numbers(1))
        yield from numbers(2)

    with pytest.raises(Conflict, match="b is at version 1, not 0"):
        store.append_all([Append("b", 0, events), Append("c", 0, overtaken())])
    assert list(store.streams()) == ["b"]


def test_an_append_with_no_events_lets_the_others_through_if_its_stream_is_unchanged(store):
    store.append("a", 0, numbers(1))
    (stored,) = store.append_all([Append("a", 1, []), Append("b", 0, numbers(2))])
    assert list(store.read_all(after=1)) == [stored]


def test_one_transaction_takes_one_append_for_each_stream(store):
    with pytest.raises(ValueError, match="one append for each stream"):
        store.append_all([Append("a", 0, numbers(1)), Append("a", 1, numbers(2))])
    assert store.position() == 0


@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_append_to_several_streams_wakes_the_listeners_of_each(store, location, elsewhere):
    woken = queue.SimpleQueue()
    for stream in "ab":
        store.listen(stream, lambda stream=stream: woken.put(stream))
    with open_store(location) as other:
        (other if elsewhere else store).append_all([Append(s, 0, numbers(1)) for s in "ab"])
    assert {woken.get(timeout=SECONDS) for _ in "ab"} == {"a", "b"}


def test_appending_nothing_only_checks_the_version(store):
    assert store.append("a", 0, []) == []
    with pytest.raises(Conflict):
        store.append("a", 1, [])


@pytest.mark.parametrize("bad", [float("nan"), "\0", "\ud800", 2**53, {1: 2}, object()])
def test_one_event_that_is_not_json_stops_them_all(store, bad):
    with pytest.raises(BadJson):
        store.append("a", 0, numbers(1, bad))
    assert store.position() == 0


def test_one_event_that_the_database_refuses_stops_them_all(store, location):
    with raw(location) as connection:
        connection.execute("CREATE UNIQUE INDEX no_repeats ON events (data)")
    with pytest.raises(StoreError, match="refuses the next event of a"):
        store.append("a", 0, numbers(1, 2, 1))
    assert store.position() == 0
    assert [event.position for event in store.append("a", 0, numbers(1, 2))] == [1, 2]


@pytest.mark.parametrize("name", ["", "a b", 'a"b', "é", "a\n", "\0", "\ud800", "x" * 201])
def test_a_name_that_would_need_escaping_names_nothing(store, name):
    for stream, kind in (name, "x"), ("a", name):
        with pytest.raises(ValueError, match="A stream or type is"):
            store.append(stream, 0, [(kind, 1)])
    assert [*store.read(name), *store.streams(name)] == []


def test_all_events_come_in_the_order_of_their_commits(store):
    for stream, version in ("b", 0), ("a", 0), ("b", 1):
        store.append(stream, version, numbers(0))
    assert [(e.stream, e.version, e.position) for e in store.read_all(after=1)] == [
        ("a", 1, 2),
        ("b", 2, 3),
    ]


@pytest.mark.parametrize("length", [1000, 14_001])
def test_a_long_stream_is_appended_and_read_whole(store, length):
    appended = store.append("a", 0, numbers(*range(length)))
    assert list(store.read("a")) == list(store.read_all()) == appended
    assert len(appended) == length


def test_streams_are_listed_bytewise_and_by_prefix(store):
    names = ["a_b", "B", "ab", "a-z", "a:1", "A", "a.", "b"]
    for name in names:
        store.append(name, 0, numbers(1, 2))
    assert list(store.streams()) == sorted(names)
    assert list(store.streams("a")) == ["a-z", "a.", "a:1", "a_b", "ab"]
    assert list(store.streams("a_")) == ["a_b"]


def test_sql_cannot_change_or_remove_an_event(store, location):
    before = store.append("a", 0, numbers(1, 2))
    attempts = ["UPDATE events SET data = '9'", "DELETE FROM events WHERE version = 2"]
    into = "INTO events (position, stream, version, type, data, hash) VALUES"
    attempts.append(
        f"INSERT {into} (3, 'a', 1, 'x', '9', '')"
        " ON CONFLICT (stream, version) DO UPDATE SET data = '9'"
    )
    if location.startswith("postgresql://"):
        attempts.append("TRUNCATE events")
    else:
        attempts.append("DELETE FROM events")
        attempts.append(f"INSERT OR REPLACE {into} (NULL, 'a', 1, 'x', '9', '')")
        attempts.append(f"INSERT OR REPLACE {into} (1, 'b', 1, 'x', '9', '')")
    with raw(location) as connection:
        for sql in attempts:
            with pytest.raises(Exception, match="events are append-only"):
                connection.execute(sql)
    assert list(store.read_all()) == before


def test_several_processes_may_create_one_store_at_once(location):
    at_once(writers.create, *[(location, f"s{n}") for n in range(6)])
    with open_store(location) as store, raw(location) as connection:
        assert list(store.streams()) == [f"s{n}" for n in range(6)]
        assert connection.execute("SELECT format FROM eventstore").fetchall() == [(1,)]


def test_racing_processes_lose_and_split_no_append(store, location):
    at_once(writers.count_up, *[(location, "a", 10)] * 4)
    events = list(store.read("a"))
    assert [event.position for event in events] == list(range(1, 81))
    assert [event.data for event in events[::2]] == [event.data for event in events[1::2]]
    assert_chained(events)


def test_of_threads_that_append_at_one_version_one_wins(store):
    line = threading.Barrier(12, timeout=SECONDS)

    def race(me):
        wins = 0
        for version in range(10):
            line.wait()
            with suppress(Conflict):
                wins += len(store.append("a", version, numbers(me)))
        return wins

    with ThreadPoolExecutor(12) as pool:
        assert sum(pool.map(race, range(12))) == store.position() == 10
    assert_chained(store.read("a"))


def test_a_listener_is_woken_by_another_process_and_for_its_own_stream_only(store, location):
    woken = queue.SimpleQueue()
    for stream in "a", "quiet":
        store.listen(stream, lambda stream=stream: woken.put(stream))
    at_once(writers.create, (location, "a"))
    assert woken.get(timeout=SECONDS) == "a"
    store.close()
    assert woken.empty()


def test_an_append_of_this_process_wakes_a_listener_once(store, location):
    woken = queue.SimpleQueue()
    for stream in "a", "b":
        store.listen(stream, lambda stream=stream: woken.put(stream))
    store.append("a", 0, numbers(1, 2))
    with open_store(location) as other:
        other.append("b", 0, numbers(1))
        assert {woken.get(timeout=SECONDS) for _ in range(2)} == {"a", "b"}
    store.close()
    assert woken.empty()


def test_a_listener_that_has_stopped_is_not_woken(store):
    woken = []
    store.listen("a", lambda: woken.append("stopped"))()
    store.listen("a", lambda: woken.append("listening"))
    store.append("a", 0, numbers(1))
    store.close()
    assert woken == ["listening"]


def test_a_failing_listener_harms_neither_the_append_nor_other_listeners(store, caplog):
    woken = threading.Event()
    store.listen("a", lambda: 1 / 0)
    store.listen("a", woken.set)
    assert len(store.append("a", 0, numbers(1))) == 1
    assert woken.wait(SECONDS)
    assert "A listener to a failed" in caplog.text


@contextmanager
def locked(location):
    with raw(location) as other:
        if location.startswith("postgresql://"):
            other.execute("BEGIN; LOCK events, projections, checkpoints IN SHARE MODE")
        else:
            other.execute("BEGIN IMMEDIATE")
        yield
        other.execute("ROLLBACK")


def set_patience(monkeypatch, seconds):
    monkeypatch.setattr("cardgolf.eventstore.sqlite._BUSY_SECONDS", seconds)
    monkeypatch.setattr("cardgolf.eventstore.postgres._PATIENCE_SECONDS", seconds)


def test_reads_are_answered_while_appends_wait_for_another_programs_lock(location, monkeypatch):
    set_patience(monkeypatch, SECONDS)
    line = threading.Barrier(13, timeout=SECONDS)

    def append(stream):
        line.wait()
        return store.append(stream, 0, numbers(1))

    with open_store(location) as store, ThreadPoolExecutor(12) as pool:
        store.append("a", 0, numbers(1, 2))
        writers.SUMS.rows(store)
        store.append_all([Append("a", 2, numbers(3)), Append("b", 0, numbers(4))])
        with locked(location):
            waiting = [pool.submit(append, f"s{n}") for n in range(12)]
            line.wait()
            for _ in range(10):
                with open_store(location) as newcomer:
                    assert len(list(store.read("a"))) + 1 == newcomer.position() == 4
                assert list(writers.SUMS.rows(store).newest("sum")) == [("b", 4), ("a", 6)]
            assert not any(append.done() for append in waiting)
        assert sorted(w.result(SECONDS)[0].position for w in waiting) == list(range(5, 17))


def test_appends_that_wait_share_one_deadline_and_do_not_queue_for_theirs(location, monkeypatch):
    """In turn, at half a second each, the last would outlast the wait for them all."""
    set_patience(monkeypatch, 0.5)
    with open_store(location) as store, ThreadPoolExecutor(200) as pool, locked(location):
        waiting = [pool.submit(store.append, "a", 0, numbers(n)) for n in range(200)]
        assert {type(w.exception()) for w in as_completed(waiting, SECONDS / 6)} == {StoreError}


def test_a_closed_store_says_that_it_cannot_be_used(store):
    store.close()
    with pytest.raises(StoreError, match="closed"):
        store.position()


def test_another_writers_events_are_told_before_and_after_our_own(store, location):
    with open_store(location) as theirs:
        woken = threading.Semaphore(0)
        store.listen("theirs", woken.release)
        for version in range(3):
            store.append("ours", 2 * version, [("made", {})])
            theirs.append("theirs", version, [("made", {})])
            store.append("ours", 2 * version + 1, [("made", {})])
            assert woken.acquire(timeout=SECONDS)
