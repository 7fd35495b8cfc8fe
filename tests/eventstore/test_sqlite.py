"""What only a file can be: read-only, locked, or somebody else's."""

import shutil
import sqlite3
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from stores import SECONDS, raw

from cardgolf.eventstore import Append, StoreError, open_store, sqlite


@pytest.fixture
def path(tmp_path):
    with open_store(tmp_path / "store.db") as store:
        store.append("a", 0, [("number", 1)])
    return tmp_path / "store.db"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def refusal(path):
    """The sentence that an attempt to append gets. It must change and leave no file."""
    before = contents(path.parent)
    with pytest.raises(StoreError) as raised, open_store(path) as store:
        store.append("b", 0, [("number", 1)])
    assert contents(path.parent) == before
    return str(raised.value).replace(str(path), "PATH")


def test_commits_are_durable(path):
    with open_store(path) as store:
        assert store.backend.query("PRAGMA journal_mode") == [("wal",)]
        assert store.backend.query("PRAGMA synchronous") == [(2,)]  # FULL
        assert store.backend.query("PRAGMA fullfsync") == [(1,)]


def test_a_store_needs_no_thread_and_no_orjson_and_writes_the_same_without(tmp_path):
    data = {"z": [30.0, 30.5, None, True], "a": "Їжак 🂡"}
    script = f"""if True:
        import sys, threading
        sys.modules["orjson"] = sys.modules["numpy"] = threading.Thread.start = None
        from cardgolf.eventstore import Projection, open_store
        with open_store(sys.argv[1]) as store:
            store.append("a", 0, [("x", {data!a})])
            rows = Projection("p", lambda rows, event: rows.put("k", "k", event.hash)).rows(store)
            print(rows.get("k", "k"))
    """
    said = subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.db"], text=True)
    with open_store(":memory:") as store:
        assert said.strip() == store.append("a", 0, [("x", data)])[0].hash


def test_a_store_of_the_first_release_joins_the_list_of_migrations(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "records/store-1.db", tmp_path)
    with raw(path) as connection:
        events = connection.execute("SELECT * FROM events").fetchall()
        open_store(path).close()
        assert connection.execute("SELECT name FROM _sqlite_migrations").fetchall() == [
            ("format 1",)
        ]
        assert connection.execute("SELECT * FROM events").fetchall() == events


def together(store, path, *appends):
    """The outcomes of appends that all arrive while the file is locked, and the commits made."""
    statements = []
    store.backend._connection.set_trace_callback(statements.append)
    with raw(path) as other, ThreadPoolExecutor(len(appends)) as pool:
        other.execute("BEGIN IMMEDIATE")
        futures, deadline = [], time.monotonic() + SECONDS
        for append in appends:
            futures.append(pool.submit(store.append_all, append))
            while len(store.backend._waiting) < len(futures):
                assert time.monotonic() < deadline
                time.sleep(0.001)
        other.execute("ROLLBACK")
    return [future.exception() or future.result() for future in futures], statements.count("COMMIT")


def test_appends_that_wait_share_a_commit_and_one_that_conflicts_fails_alone(path, monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_SECONDS", SECONDS)
    appends = [[Append(stream, 0, [("x", 1)]) for stream in pair] for pair in ("bc", "dc", "ef")]
    with open_store(path) as store:
        (first, second, third), commits = together(store, path, *appends)
        assert (commits, str(second)) == (1, "c is at version 1, not 0")
        assert list(store.read_all(after=1)) == first + third


def test_a_shared_commit_that_fails_fails_for_all_and_stores_nothing(path, monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_SECONDS", SECONDS)
    appends = [[Append(stream, 0, [("x", stream)] * 2)] for stream in ("b", "c")]
    appends.append([Append("d", 0, [("x", "too much" * 9999)] * 2)])
    with open_store(path) as store:
        store.backend.query("PRAGMA max_page_count = 1")
        outcomes, _ = together(store, path, *appends)
        assert ["the disk is full" in str(outcome) for outcome in outcomes] == [True] * 3
        assert store.position() == 1


def test_a_windows_path_becomes_a_uri_with_no_host():
    assert sqlite.file_uri(PureWindowsPath(r"C:\a b\c#.db")) == "file:///C:/a%20b/c%23.db"
    assert sqlite.file_uri(PureWindowsPath(r"\\nas\games\c.db")) == "file:////nas/games/c.db"


def test_a_new_store_and_its_folders_are_made_for_their_owner_alone(tmp_path):
    path = tmp_path / "new folder" / "odd ?#%20 é.db"
    open_store(path).close()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("made_by", ["", "VACUUM", "PRAGMA journal_mode = WAL"])
def test_a_store_made_in_an_empty_file_is_for_its_owner_alone(tmp_path, made_by):
    (file := tmp_path / "touched.db").touch()
    file.chmod(0o666)
    with closing(sqlite3.connect(file)) as tool:
        tool.execute(made_by)
    with open_store(file) as store:
        store.append("a", 0, [("n", 1)])
        modes = {it.name: it.stat().st_mode & 0o777 for it in tmp_path.glob("touched.db*")}
    assert modes == {f"touched.db{suffix}": 0o600 for suffix in ("", "-wal", "-shm")}


def test_the_environment_names_the_store_unless_the_caller_does(path, monkeypatch):
    monkeypatch.setenv("CARDGOLF_DB", str(path))
    with open_store() as default, open_store(":memory:") as named:
        assert (default.position(), named.position()) == (1, 0)


def test_a_read_only_store_is_read_but_not_written(path):
    path.chmod(0o444)
    assert refusal(path) == "The store PATH is read-only, so nothing can be saved in it."
    with open_store(path) as store:
        assert store.position() == 1


def test_a_read_only_copy_includes_what_was_still_in_its_write_ahead_log(path, tmp_path):
    with open_store(path) as store:
        store.append("a", 1, [("number", 2)])
        for suffix in "", "-wal":
            shutil.copy(f"{path}{suffix}", tmp_path / f"copy.db{suffix}")
    (tmp_path / "copy.db").chmod(0o444)
    with open_store(tmp_path / "copy.db") as store:
        assert store.position() == 2


def test_a_locked_store_says_so_and_works_once_it_is_free(path, monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_SECONDS", 0.05)
    with open_store(path) as store, raw(path) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="is locked by another program; close that and"):
            store.append("a", 1, [("number", 2)])
        assert store.position() == 1
        other.execute("ROLLBACK")
        assert store.append("a", 1, [("number", 2)])[0].position == 2


@pytest.mark.parametrize(
    "schema",
    ["TABLE events (x)", "VIEW v AS SELECT 1", "TABLE eventstore (x)", "TABLE eventstore (format)"],
)
def test_another_programs_database_is_left_alone(tmp_path, schema):
    with raw(tmp_path / "other.db") as connection:
        connection.execute(f"CREATE {schema}")
    assert refusal(tmp_path / "other.db") == "PATH is a SQLite database, but not a Cardgolf store."


@pytest.mark.parametrize("text", ["x", "Dear diary\n", "Dear diary\n" * 1000], ids=len)
def test_a_file_of_another_kind_is_left_alone(tmp_path, text):
    (tmp_path / "notes").write_text(text)
    assert refusal(tmp_path / "notes") == "The store PATH is not a Cardgolf store."


def test_a_store_from_a_newer_version_is_left_alone(path):
    with raw(path) as connection:
        connection.execute("UPDATE eventstore SET format = 2")
        connection.execute("ALTER TABLE events RENAME TO log")
    assert refusal(path) == (
        "The store PATH has format 2, from a newer Cardgolf than this one (format 1);"
        " upgrade to open it."
    )


@pytest.mark.parametrize("stream", ["x'00'", "CAST(x'ff' AS text)"])
def test_a_row_that_is_no_event_is_called_damage_and_not_quoted(path, stream):
    with raw(path) as connection:
        connection.execute(f"INSERT INTO events VALUES (2, {stream}, 1, 'x', '1', '')")
    with open_store(path) as store, pytest.raises(StoreError, match="is damaged"):
        list(store.read_all())


@pytest.mark.parametrize("where", ["{}", "{}/store.db/inner.db", "{}/a\0b", "~no-such-user/x"])
def test_a_path_where_no_file_can_be_is_named(path, where):
    with pytest.raises(StoreError, match=r"^The store .* cannot be (opened|used)"):
        open_store(where.format(path.parent))


def test_a_store_that_must_exist_is_not_made(tmp_path):
    with pytest.raises(StoreError, match="does not exist"):
        open_store(tmp_path / "typo.db", create=False)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    "where",
    [
        "mysql://ann:secret@db/games",
        "postgresql:/ann:secret@db/games",
        " postgresql://ann:secret@db/games",
        "host=db user=ann password=secret",
    ],
)
def test_a_mistaken_address_is_neither_repeated_nor_taken_for_a_file(where, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StoreError, match="a file's path or a postgresql:// URL") as raised:
        open_store(where)
    assert "secret" not in str(raised.value)
    assert contents(tmp_path) == {}
