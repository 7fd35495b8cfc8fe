"""What only a database server can be. Restarts and lost commits are in tests/faults."""

import threading
import traceback

import pytest
from postgres_server import PASSWORD, postgres
from stores import SECONDS, raw
from writers import SUMS

from cardgolf.eventstore import Projection, StoreError, open_store

ONE = [("number", 1)]


@pytest.fixture
def url():
    return postgres().schema()


def refusal(url, **how):
    with pytest.raises(StoreError) as raised, open_store(url, **how) as store:
        store.append("b", 0, ONE)
    assert "s3cret" not in "".join(traceback.format_exception(raised.value))
    assert "\n" not in str(raised.value)
    return str(raised.value)


def tables(url):
    with raw(url) as connection:
        sql = "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()"
        return [name for (name,) in connection.execute(sql)]


def test_order_is_bytewise_in_a_database_that_sorts_like_a_dictionary():
    with open_store(postgres().database("LOCALE_PROVIDER icu ICU_LOCALE 'en'")) as store:
        assert store.backend.query("SELECT 'a' < 'B'") == [(True,)]
        for name in "a", "B", "a_b", "a-c":
            store.append(name, 0, ONE)
        assert list(store.streams()) == ["B", "a", "a-c", "a_b"]
        both = Projection("both", lambda rows, _: [rows.put("k", key, 1) for key in "aB"])
        assert [key for key, _ in both.rows(store).newest("k")] == ["a", "B"]


def test_a_notification_wakes_a_listener_without_waiting_for_the_next_poll(url, monkeypatch):
    monkeypatch.setattr("cardgolf.eventstore.postgres._LISTEN_SECONDS", 2 * SECONDS)
    woken = threading.Event()
    with open_store(url) as writer, open_store(url) as store:
        store.listen("a", woken.set)
        for version in range(3):
            woken.clear()
            writer.append("a", version, ONE)
            assert woken.wait(SECONDS)
        store._feed._closed.set()
        writer.append("a", 3, ONE)  # or closing would wait for that poll


def test_commits_are_durable_and_ordered_whatever_the_servers_defaults(url):
    lax = "%20-csynchronous_commit%3Doff%20-cdefault_transaction_isolation%3Dserializable"
    with open_store(url + lax) as store:
        assert store.backend.query("SHOW synchronous_commit") == [("on",)]
        assert store.backend.query("SHOW transaction_isolation") == [("read committed",)]


def test_a_projection_that_is_catching_up_holds_up_no_append(url):
    with open_store(url) as store, open_store(url) as other:
        store.append("a", 0, ONE)
        Projection("slow", lambda *_: other.append("b", 0, ONE)).rows(store)
        assert SUMS.rows(store).get("sum", "b") == 1


@pytest.mark.parametrize("table", ["events (x int)", "eventstore (x int)"])
def test_another_programs_database_is_left_alone(url, table):
    with raw(url) as connection:
        connection.execute(f"CREATE TABLE {table}")
    assert refusal(url).endswith("/postgres is a PostgreSQL database, but not a Cardgolf store.")
    assert tables(url) == table.split()[:1]


def test_a_store_that_must_exist_is_not_made(url):
    assert "no such store" in refusal(url, create=False)
    assert tables(url) == []


def test_a_store_from_a_newer_version_is_left_alone(url):
    open_store(url).close()
    with raw(url) as connection:
        connection.execute("UPDATE eventstore SET format = 2")
        assert "has format 2, from a newer Cardgolf" in refusal(url)
        assert connection.execute("SELECT * FROM events").fetchall() == []


def test_a_read_only_store_is_read_but_not_written(url):
    with open_store(url) as store:
        store.append("a", 0, ONE)
    url += "%20-cdefault_transaction_read_only%3Don"
    assert refusal(url).endswith("is read-only, so nothing can be saved in it.")
    with open_store(url) as store:
        assert store.position() == 1


def test_a_locked_store_says_so_and_works_once_it_is_free(url, monkeypatch):
    monkeypatch.setattr("cardgolf.eventstore.postgres._PATIENCE_SECONDS", 0.5)
    open_store(url).close()
    with raw(url) as connection, connection.transaction():
        connection.execute("LOCK events IN SHARE MODE")
        assert refusal(url).endswith("is locked by another program; close that and try again.")
    with open_store(url) as store:
        assert store.append("b", 0, ONE)[0].position == 1


def test_a_database_that_cannot_hold_every_name_is_refused():
    assert "is in LATIN1; a store needs UTF8" in refusal(postgres().database("ENCODING LATIN1"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (PASSWORD, "wrong-s3cret", "password authentication failed"),
        ("/postgres?", "/missing?", 'database "missing" does not exist'),
        ("cardgolf-pg-", "cardgolf-gone-", "No such file or directory"),
        (PASSWORD, "%zz-s3cret", "percent-encoded"),
        (PASSWORD, "at@s3cret", "percent-encoded"),
        (PASSWORD, "s3cret/s3cret", "percent-encoded"),
        ("?options", f"?password={PASSWORD}&nonsense", "should read postgresql://"),
    ],
    ids=range(7),
)
def test_a_failure_to_connect_names_the_cause_and_never_the_password(url, old, new, cause):
    assert cause in refusal(url.replace(old, new))


def test_the_stores_name_holds_no_password(url):
    with open_store(f"{url}&password={PASSWORD}") as store:
        assert store.name == url.replace(f":{PASSWORD}", "").partition("?")[0]
