import pytest
import writers
from attrs import evolve
from stores import at_once, raw
from writers import SUMS

from cardgolf.eventstore import Projection, StoreError


def add(store, stream, *values):
    store.append(stream, len(list(store.read(stream))), [("number", value) for value in values])


def sums(store, projection=SUMS):
    return list(projection.rows(store).newest("sum"))


def test_a_projection_applies_each_event_once(store):
    applied = []
    counted = Projection("counted", lambda rows, event: applied.append(event.position))
    for _ in range(2):
        add(store, "a", 1, 2)
        counted.rows(store)
        counted.rows(store)
    assert applied == [1, 2, 3, 4]


def test_rows_come_newest_first_and_a_rebuild_gives_the_same(store):
    for stream, value in ("a", 1), ("b", 2), ("c", 3), ("a", 4):
        add(store, stream, value)
        live = sums(store)
    assert live == [("a", 5), ("c", 3), ("b", 2)]
    assert list(SUMS.rebuild(store).newest("sum")) == live
    store.drop_projections()
    assert sums(store) == live


def test_many_rows_from_one_event_are_all_listed(store):
    keys = [f"{letter}{n}" for letter in "aBé_" for n in range(60)]
    add(store, "a", 1)
    spread = Projection("spread", lambda rows, _: [rows.put("sum", key, 0) for key in keys])
    assert [key for key, _ in sums(store, spread)] == sorted(keys, reverse=True)


def test_none_deletes_a_row(store):
    odd = Projection("odd", lambda rows, event: rows.put("sum", "a", event.version % 2 or None))
    add(store, "a", 0)
    assert odd.rows(store).get("sum", "a") == 1
    add(store, "a", 0)
    assert sums(store, odd) == []


def test_a_new_version_starts_afresh_and_leaves_other_projections(store):
    add(store, "a", 3)
    other = evolve(SUMS, name="other")
    assert sums(store) == sums(store, other) == [("a", 3)]
    newer = evolve(SUMS, version=2, apply=lambda rows, _: rows.put("sum", "new", 1))
    assert sums(store, newer) == [("new", 1)]
    assert sums(store, other) == [("a", 3)]


def test_a_failing_apply_leaves_the_rows_and_the_checkpoint(store):
    def failing(rows, event):
        writers.tally(rows, event)
        assert event.version < 3

    add(store, "a", 1)
    sums(store)
    add(store, "a", 10, 100)
    with pytest.raises(AssertionError):
        sums(store, evolve(SUMS, apply=failing))
    assert sums(store) == [("a", 111)]


def test_only_apply_may_change_rows(store):
    with pytest.raises(RuntimeError):
        SUMS.rows(store).put("sum", "a", 1)


def test_progress_is_told_up_to_the_end(store):
    add(store, "a", *[1] * 4500)
    told = []
    SUMS.rows(store, lambda *done: told.append(done))
    assert told == [(2000, 4500), (4000, 4500), (4500, 4500)]


def test_processes_that_catch_up_at_once_count_nothing_twice(store, location):
    add(store, "a", *[1] * 7000)
    add(store, "b", 2)
    assert at_once(writers.catch_up, *[(location,)] * 3) == [{"a": 7000, "b": 2}] * 3


def test_a_damaged_row_asks_for_the_rebuild_that_mends_it(store, location):
    add(store, "a", 1)
    sums(store)
    with raw(location) as connection:
        connection.execute("UPDATE projections SET data = '{'")
    with pytest.raises(StoreError, match="is damaged; rebuild it"):
        sums(store)
    assert SUMS.rebuild(store).get("sum", "a") == 1
