"""Processes that die, and disks that fill up or rot."""

import re
from random import Random

import pytest
import writers
from postgres_server import postgres
from stores import at_once, audit_faults, moves_in, raw
from writers import PLUGINS, any_move

from cardgolf.engine.games import RESULTS, Host, games, stats
from cardgolf.eventstore import StoreError, open_store


def test_every_confirmed_move_outlives_a_hundred_kills(location):
    (confirmed,) = at_once(writers.play_and_be_killed, (location, 100))
    with open_store(location) as store:
        assert len(confirmed) >= 90
        stored = {(id, *move) for id in store.streams() for move in moves_in(store, id)}
        assert set(map(tuple, confirmed)) <= stored
        assert audit_faults(store) == []
        assert all(
            moves_in(store, id)[:2] == [(2, "ready"), (3, "ready")] for id in store.streams()
        )
        kept = list(games(store)), stats(store)
        RESULTS.rebuild(store)
        assert (list(games(store)), stats(store)) == kept


@pytest.mark.parametrize("room", [100_000, 333_333])
def test_a_file_that_cannot_grow_refuses_the_move_and_keeps_the_game(tmp_path, room):
    path = str(tmp_path / "store.db")
    ((message, confirmed, seen, later),) = at_once(writers.fill_the_disk, (path, room))
    assert re.fullmatch(rf"The store {re.escape(path)} .*disk may be full.*\.", message)
    assert (seen, later) == (confirmed, confirmed + 1)
    with open_store(path) as store:
        assert (store.position(), audit_faults(store)) == (later, [])


def test_a_full_disk_refuses_the_move_and_keeps_the_game(store, location):
    """Each database is made to give the very error that it gives on a full disk."""

    def set_full(full):
        if not location.startswith("postgresql://"):
            return store.backend.query(f"PRAGMA max_page_count = {1 if full else 10**9}")
        with raw(location) as connection:
            return connection.execute(
                "CREATE OR REPLACE FUNCTION disk() RETURNS trigger LANGUAGE plpgsql"
                f" AS 'BEGIN {'RAISE disk_full' if full else 'RETURN NULL'}; END';"
                "CREATE OR REPLACE TRIGGER disk AFTER INSERT ON events EXECUTE FUNCTION disk()"
            )

    host, rng = Host(store, PLUGINS), Random(0)
    game = host.start("golf6", ["Ann", "Bob"])
    set_full(True)
    with pytest.raises(StoreError, match="cannot grow, because the disk is full"):
        while True:
            game = any_move(host, game, rng)
    assert host.load(game.id).version == store.position() == game.version
    set_full(False)
    assert any_move(host, game, rng).version == game.version + 1
    assert audit_faults(store) == []


@pytest.fixture(scope="module")
def sound(run, tmp_path_factory):
    """A store's bytes, its export, and the id of its unfinished game."""
    path = tmp_path_factory.mktemp("sound") / "store.db"
    with Host(path, PLUGINS) as host, pytest.MonkeyPatch.context() as patch:
        for seed in "abc":
            patch.setattr("secrets.token_hex", lambda size, seed=seed: seed * 2 * size)
            id = host.start("golf4", ["bot:thumb"] * 2, {"rounds": 2}, seed).id
            host.play_bots(id, limit=9 if seed == "c" else None)
        list(games(host.store))
    return path.read_bytes(), run("export", "--db", path).stdout, id


def damaged(data, rng):
    at = rng.randrange(len(data))
    page = at // 4096 * 4096
    match rng.choice(["cut", "zeroed", "noise", "header", "bits", "bits"]):
        case "cut":
            return data[: max(at, 2)]
        case "zeroed":
            return data[:page] + bytes(4096) + data[page + 4096 :]
        case "noise":
            return (data[:at] + rng.randbytes(200) + data[at + 200 :])[: len(data)]
        case "header":
            places = [page + rng.randrange(40)]
        case _:
            places = rng.sample(range(len(data)), 8)
    flipped = bytearray(data)
    for place in places:
        flipped[place] ^= 1 << rng.randrange(8)
    return bytes(flipped)


@pytest.mark.parametrize("seed", range(25))
def test_a_damaged_file_gives_a_sentence_or_the_truth(run, sound, tmp_path, monkeypatch, seed):
    data, record, id = sound
    (tmp_path / "store.db").write_bytes(damaged(data, Random(seed)))
    monkeypatch.setenv("CARDGOLF_DB", str(tmp_path / "store.db"))
    audited, exported = run("audit"), run("export")
    if audited.exit_code == 0:
        assert exported.stdout == record
    if run("copy-store", tmp_path / "copy.db").exit_code == 0:
        assert run("export", "--db", tmp_path / "copy.db").stdout == record
    run("pipe", input=f'{{"op": "view", "game": "{id}", "seat": 0}}')
    run("replay", id)
    if run("rebuild").exit_code == 0:
        run("games")
        run("stats")


def test_an_event_altered_in_postgres_is_named_by_the_audit(run):
    url = postgres().schema()
    with Host(url, PLUGINS) as host, raw(url) as connection:
        id = host.start("golf4", ["Ann", "Bob"], moves=["ready", "ready", "draw"]).id
        connection.execute("ALTER TABLE events DISABLE TRIGGER events_append_only")
        connection.execute("UPDATE events SET data = left(data, 20) WHERE version = 3")
    assert f"{id}: FAULT at version 3" in run("audit", "--db", url).stdout
    assert "is damaged at version 3" in run("replay", id, "--db", url).stderr


@pytest.mark.parametrize("command", ["games", "audit", "export", "rebuild", "pipe", "play"])
def test_no_command_touches_a_store_from_a_newer_version(run, store, location, command):
    with raw(location) as connection:
        connection.execute("UPDATE eventstore SET format = 7")
    result = run(command, "--db", location, input="")
    assert (result.exit_code, result.stdout, store.position()) == (2, "", 0)
    assert re.fullmatch("The store .* has format 7, from a newer Cardgolf .*\n", result.stderr)
