"""Input far past each limit, given to a real process with little memory and processor time."""

import json
import subprocess
import sys
from itertools import chain, repeat

import forgery
import pytest

from cardgolf.engine.games import Host

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")

MIB = 1 << 20
CAPPED = f"""
import resource, sys
sys.modules["numpy"] = sys.modules["pandas"] = None  # sqlite-utils would load them, with threads
resource.setrlimit(resource.RLIMIT_DATA, ({150 * MIB},) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from cardgolf.frontends.cli import main
main()
"""


@pytest.fixture
def capped(tmp_path):
    def capped(*arguments, chunks=()):
        with (tmp_path / "out").open("w+") as out, (tmp_path / "err").open("w+") as err:
            command = [sys.executable, "-c", CAPPED, *arguments, "--db", tmp_path / "store.db"]
            process = subprocess.Popen(command, 0, None, subprocess.PIPE, out, err)
            try:
                process.stdin.writelines(chunks)
            except BrokenPipeError:
                pass  # it has seen enough to refuse
            finally:
                process.stdin.close()
                process.wait()
        told = (tmp_path / "err").read_text()
        assert "Error" not in told
        return process.returncode, (tmp_path / "out").read_text(), told

    return capped


def endless(start=b""):
    """A line twice as long as the process has memory."""
    return chain([start], repeat(b"x" * MIB, 300), [b"\n"])


def padded(text, size):
    return text[:-1].encode() + b" " * (size - len(text)) + b"}\n"


def test_the_pipe_takes_each_limit_and_refuses_what_is_past_it(capped):
    def new(name="Ann", **more):
        return json.dumps({"op": "new", "variant": "golf4", "seats": [name, "Bob"], **more})

    def nested(depth):
        return f'{{"op": "games", "id": {"[" * (depth - 1)}{"]" * (depth - 1)}}}'

    cases = [
        (padded(new(), 64 * 1024).decode()[:-1], None),
        (padded(new(), 64 * 1024 + 1).decode()[:-1], "64 KiB"),
        (nested(32), None),
        (nested(33), "32 deep"),
        (nested(30_000), "32 deep"),
        ('"\\' * 30_000 + "[" * 40, "cannot be read"),
        (new("é" * 40), None),
        (new("é" * 41), "40 characters"),
        (new(options={"rounds": 100}), None),
        (new(options={"rounds": 101}), "1 to 100"),
        (new(options={"packs": 10**15}), "packs must be"),
        (new(options={"turn_limit": 10**15}), "turn_limit must be"),
        (new(seats=["A"] * 10_000), "not 10000"),
        (new(stack=["AS"] * 10_000), "10000 times"),
        ('{"op": "games", "limit": ' + "9" * 60_000 + "}", "digits"),
    ]
    lines = (f"{line}\n".encode() for line, _ in cases)
    status, out, _ = capped("pipe", chunks=chain(endless(b'{"op": "'), lines))
    first, *replies = map(json.loads, out.splitlines())
    assert (status, first["error"]["code"]) == (0, "too_large")
    for reply, (_, cause) in zip(replies, cases, strict=True):
        assert cause in reply["error"]["message"] if cause else reply["ok"]


@pytest.fixture(scope="module")
def events():
    with Host(":memory:") as host:
        return forgery.events_of(host, host.start("golf4", ["Ann", "Bob"], moves=["ready"]))


@pytest.mark.parametrize("command", ["audit", "import", "replay"])
def test_a_record_with_an_endless_line_is_refused(capped, events, command):
    status, _, told = capped(command, "-", chunks=endless(forgery.text_of(events).encode()))
    assert (status, told) == (2, "standard input, line 3: a line may be 1 MiB long at most.\n")


@pytest.mark.parametrize(("size", "expected"), [(MIB, 0), (MIB + 1, 2)])
def test_a_line_of_a_record_may_be_one_mebibyte(run, events, size, expected):
    assert run("audit", "-", input=padded(json.dumps(events[0]), size)).exit_code == expected


def test_a_record_that_is_nested_too_deep_is_refused(capped):
    status, _, told = capped("import", "-", chunks=[b'{"a":' + b"[" * (MIB - 5)])
    assert (status, told) == (2, "standard input, line 1: JSON may be nested 32 deep at most.\n")


@pytest.mark.parametrize("command", ["audit", "import", "replay"])
def test_a_record_larger_than_memory_is_read_as_a_stream(capped, events, command):
    line = forgery.text_of([events[1] | {"hash": "x" * 1_000_000}]).encode()
    chunks = chain([forgery.text_of(events[:1]).encode()], repeat(line, 170))
    status, out, told = capped(command, "-", chunks=chunks)
    assert ("at version 2" if command == "audit" else "64 MiB at most") in out + told
    assert status in (1, 2)


@pytest.mark.parametrize("command", ["audit", "replay"])
@pytest.mark.parametrize(
    "change",
    [
        lambda start: start["zones"][-1].update(columns=10**9),
        lambda start: start.update(seats=["A"] * 100_000),
        lambda start: start.update(pack=["AS"] * 100_000, stack=["AS"] * 50_000),
        lambda start: start["options"].update(rounds=10**9),
        lambda start: start.update(
            zones=[start["zones"][-1] | {"name": f"z{n}"} for n in range(4000)] + start["zones"]
        ),
    ],
    ids=["grid", "seats", "pack", "rounds", "zones"],
)
def test_a_short_record_cannot_ask_for_a_huge_game(capped, events, command, change):
    forged = forgery.changed(events, 1, variant="unheard-of")
    change(forged[0]["data"])
    status, _, _ = capped(command, "-", chunks=[forgery.text_of(forgery.rehashed(forged)).encode()])
    assert status in (0, 1, 2)


def test_line_mode_outlasts_an_endless_line(capped):
    status, out, _ = capped("play", "golf4", "--seat=Ann", "--seat=bot:random", chunks=endless())
    assert (status, "cardgolf resume" in out) == (0, True)
