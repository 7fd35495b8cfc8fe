"""A record may come from anyone. Hashes stop no forger, so these are mostly made afresh."""

import json
import tempfile
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random
from unittest import mock

import forgery
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgolf.engine import Plugins
from cardgolf.engine.games import Host
from cardgolf.eventstore import open_store

INSTALLED, NONE = Plugins(), Plugins(installed=False)
GONE = ...
VALUES = [
    *[GONE, None, True, 0, 1, -1, 3, 0.5, 10**9, 2**53 - 1, 1e308],
    *["", "AS", "stock", "grid/0", "hand", "{x}", "{0.a}", "\x1b[2J", "bot:nobody", "9" * 5000],
    *[[], [None], [0, 0], [9], [[]], ["AS"], {}, {"kind": "ended", "winners": [0]}],
]

quick = settings(max_examples=40)


@cache
def record(variant):
    """A short game with every type of event."""
    with Host(":memory:", INSTALLED) as host:
        game = forgery.start(host, variant, ["Ann", None], rng := Random(1))
        game = host.join(game.id, "Bob", "entropy")
        for _, now in forgery.play(host, game, rng):
            if now.round == 2:
                host.resign(game.id, 0)
                break
        return forgery.events_of(host, game)


def places(value, path=()):
    """Every path into a JSON value, with a long list's first and last items only."""
    keys = sorted({0, len(value) - 1}) if isinstance(value, list) and value else ()
    if isinstance(value, dict) or (keys and isinstance(value[0], dict)):
        keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield (*path, key)
        yield from places(value[key], (*path, key))


@cache
def fields(variant):
    """One path to each kind of field, so that the rare ones are tried as often as the common."""
    found = {}
    for index, event in enumerate(record(variant)):
        for path in places(event["data"]):
            kind = path
            if path[0] == "effects" and path[1:]:
                kind = (event["data"]["effects"][path[1]]["kind"], *path[2:])
            found.setdefault(kind, (index, "data", *path))
    return list(found.values())


def with_value(events, path, value):
    holder = events = deepcopy(events)
    for key in path[:-1]:
        holder = holder[key]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return events


def try_everything(run, data, plugins):
    """Audit, replay and import a file, and use whatever came in. Gives the audit's exit status."""
    with tempfile.TemporaryDirectory() as folder:
        file, db = Path(folder, "game.jsonl"), f"--db={folder}/store.db"
        file.write_bytes(data)
        open_store(f"{folder}/store.db").close()  # a refused import makes no store
        with mock.patch("cardgolf.frontends.cli.parameters.Plugins", lambda: plugins):
            status = run("audit", file).exit_code
            assert "\x1b" not in run("replay", file, "--tables").output
            run("replay", file, "--seat=1", "--json")
            imported = run("import", file, db).exit_code
            assert imported or not status
            listed = json.loads(run("games", db, "--json").stdout)["games"]
            assert not (imported and listed)
            assert run("games", db).exit_code == run("stats", db).exit_code == 0
        for game in listed:  # with the plugin now, even if it came in without
            asked = [{"op": op, "game": game["game"], "seat": 0} for op in ("view", "log")]
            replies = run("pipe", db, input=forgery.text_of(asked)).stdout.splitlines()
            assert len(replies) == 2
    return status


@pytest.mark.parametrize("plugins", [INSTALLED, NONE], ids=["with the plugin", "without"])
@quick
@given(st.sampled_from(["golf4", "scat", "cambio"]), st.data())
def test_a_record_with_any_field_changed_is_read_or_refused(run, plugins, variant, data):
    path, value = data.draw(st.sampled_from(fields(variant))), data.draw(st.sampled_from(VALUES))
    forged = forgery.rehashed(with_value(record(variant), path, value))
    try_everything(run, forgery.text_of(forged).encode(), plugins)


@pytest.mark.parametrize(
    ("ending", "value"),
    [
        (("goal",), None),
        (("seats", 0), 0),
        (("seed",), "AS"),
        (("turn",), 0.5),
        (("parts",), []),
        (("parts", 0, 0, "slots"), [9]),
    ],
    ids=str,
)
def test_a_field_that_could_not_be_shown_is_a_fault_even_without_the_plugin(run, ending, value):
    path = next(path for path in fields("golf4") if path[-len(ending) :] == ending)
    forged = forgery.rehashed(with_value(record("golf4"), path, value))
    assert try_everything(run, forgery.text_of(forged).encode(), NONE) == 1


@pytest.mark.parametrize("plugins", [INSTALLED, NONE], ids=["with the plugin", "without"])
@settings(quick, max_examples=15)
@given(st.lists(st.integers(-3, 4), min_size=1, max_size=6), st.integers(0, 5))
def test_a_record_with_its_events_in_any_order_is_read_or_refused(run, plugins, order, kept):
    events = record("golf4")
    forged = forgery.rehashed(events[:kept] + [events[index] for index in order])
    try_everything(run, forgery.text_of(forged).encode(), plugins)


@quick
@given(st.integers(0, 4000), st.integers(0, 20), st.binary(max_size=6))
def test_a_record_with_any_bytes_changed_fails_unless_it_means_the_same(run, start, length, noise):
    events = record("scat")[:4]
    data = forgery.text_of(events).encode()
    start %= len(data)
    garbled = data[:start] + noise + data[start + length :]
    if try_everything(run, garbled, INSTALLED) == 0:
        lines = filter(None, (line.strip(b" \t\r\x1a") for line in garbled.splitlines()))
        assert list(map(json.loads, lines)) == events
