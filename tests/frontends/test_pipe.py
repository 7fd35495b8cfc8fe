import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from cardgolf.engine import Bot, Plugins, hookimpl
from cardgolf.engine.games import Host
from cardgolf.frontends.protocol.operations import Operations
from cardgolf.frontends.protocol.requests import Move
from cardgolf.frontends.protocol.waiting import finish


@pytest.fixture
def ask(cli):
    def ask(op, **fields):
        return json.loads(cli("pipe", input=json.dumps({"op": op, **fields})).stdout)

    return ask


def test_a_whole_game_against_a_bot(ask):
    new = ask("new", variant="golf4", seats=["Ann", "bot:thumb"], options={"rounds": 1}, id=[1])
    assert (new["id"], new["version"], len(new["commitment"])) == ([1], 1, 64)
    game = new["game"]
    view = ask("view", game=game, seat=0)["view"]
    first = view
    while not view["over"]:
        assert "seed" not in view
        move = ask("hint", game=game, seat=0, bot="thumb")["move"]
        view = ask("move", game=game, seat=0, move=move, version=view["version"])["view"]
    (result,) = view["results"]
    assert ask("score", variant="golf4", cards=result["cards"][0])["value"] == result["scores"][0]
    assert (view["totals"], view["turn"], len(view["seed"])) == (result["scores"], None, 64)
    assert ask("view", game=game, seat=0, version=1)["view"] == first
    events = ask("log", game=game, seat=None, since=1)["events"]
    assert [event["version"] for event in events] == list(range(2, view["version"] + 1))
    assert (events[0]["seat"], events[0]["move"]) == (0, "ready")
    assert [found["game"] for found in ask("games")["games"]] == [game]


def test_seats_are_joined_handed_over_and_resigned(ask):
    game = ask("new", variant="scat", seats=["Ann", None])["game"]
    assert ask("join", game=game, name="Bob", entropy="dice")["seat"] == 1
    assert ask("substitute", game=game, seat=0, name="bot:thumb")["view"]["turn"] == 1
    assert ask("resign", game=game, seat=1)["view"]["winners"] == [0]


def test_the_log_says_that_a_game_was_seeded_or_stacked_but_not_how(ask):
    game = ask("new", variant="golf6", seats=["A", "B"], seed="s", stack=["KH"])["game"]
    (event,) = ask("log", game=game, seat=0)["events"]
    assert (event["seeded"], event["stacked"], "KH" in json.dumps(event)) == (True, True, False)


def test_variants_come_with_the_protocols_version(ask):
    reply = ask("variants")
    assert reply["protocol"] == 1
    assert {"golf4", "golf6", "scat"} < {variant["name"] for variant in reply["variants"]}


@pytest.mark.parametrize(
    ("line", "code", "named"),
    [
        (b"{", "bad_request", "not JSON"),
        (b"[]", "bad_request", "object"),
        (b"\xff", "bad_request", "UTF-8"),
        (b'{"op":"dance"}', "bad_request", "new, join"),
        (b'{"op":"view","seat":0}', "bad_request", "`game` is missing"),
        (b'{"op":"view","game":"x","seat":true}', "bad_request", "`seat` must be"),
        (b'{"op":"games","colour":1}', "bad_request", "colour"),
        (b'{"op":"view","game":"x","seat":0}', "unknown_game", "'x'"),
        (b'{"op":"new","variant":"snap","seats":[]}', "unknown_variant", "golf4"),
        (b'{"op":"new","variant":"scat","seats":["A","bot:x"]}', "unknown_bot", "thumb"),
        (b'{"op":"score","variant":"scat","cards":["AS"]}', "bad_request", "has 3 cards"),
        (b" " * 70_000 + b"1", "too_large", "64 KiB"),
        (b"[" * 33 + b"]" * 33, "too_large", "32"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_line_gets_an_error_and_the_pipe_goes_on(cli, line, code, named):
    lines = cli("pipe", input=line + b'\n\r\n{"op":"games"}\r\n').stdout.splitlines()
    refused, then = map(json.loads, lines)
    assert (refused["ok"], refused["error"]["code"], then["ok"]) == (False, code, True)
    assert named in refused["error"]["message"]


def test_an_id_comes_back_even_from_a_request_that_cannot_be_read(ask):
    assert ask("join", game="x", name="\x00", id=7)["id"] == 7


def test_a_game_cut_off_on_a_bots_turn_goes_on_when_it_is_opened(host, ask):
    game = host.start("golf4", ["bot:thumb", "Bob"])
    assert ask("log", game=game.id, seat=1)["events"][-1]["version"] == 1
    assert ask("view", game=game.id, seat=1)["view"]["moves"] == ["ready"]


def test_a_bot_that_fails_after_the_move_was_stored_is_a_warning():
    bad = SimpleNamespace(bots=hookimpl(lambda: [Bot("bad", lambda sight, rng: "cheat")]))
    host = Host(":memory:", Plugins(bad))
    game = host.start("golf4", ["Ann", "bot:bad"])
    reply = finish(Operations(host, trusted=True).move(Move(game.id, 0, "ready")))
    assert (reply.view.version, "The bot bad" in reply.warning) == (2, True)


def test_a_watch_gets_each_change_that_another_process_makes(host):
    game = host.start("golf4", ["Ann", "Bob"]).id
    command = [sys.executable, "-m", "cardgolf.frontends.cli", "pipe"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as pipe:
        print(json.dumps({"op": "watch", "game": game, "seat": 1}), file=pipe.stdin, flush=True)
        assert json.loads(pipe.stdout.readline())["view"]["version"] == 1
        host.move(game, 0, "ready")
        host.move(game, 1, "ready")
        lines = [json.loads(pipe.stdout.readline()) for _ in range(2)]
    assert [(line["watch"], line["view"]["version"]) for line in lines] == [(game, 2), (game, 3)]
    assert pipe.returncode == 0


def test_what_a_plugin_prints_goes_to_standard_error(tmp_path):
    (about := tmp_path / "loud-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: loud\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[cardgolf]\nloud = loud\n")
    (tmp_path / "loud.py").write_text("from unruly import bots\nprint('on loading')\n")
    done = subprocess.run(
        [sys.executable, "-m", "cardgolf.frontends.cli", "pipe"],
        input=json.dumps({"op": "new", "variant": "golf4", "seats": ["bot:noisy", "Ann"]}),
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        capture_output=True,
        text=True,
    )
    assert json.loads(done.stdout)["version"] == 2
    assert done.stderr.splitlines() == ["on loading", "from Python", "from below"]


def test_the_whole_store_can_be_followed_from_now_or_from_a_position(host, cli):
    old = host.start("golf4", ["Ann", "Bob"]).id
    command = [sys.executable, "-m", "cardgolf.frontends.cli", "pipe"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as pipe:
        print(json.dumps({"op": "follow"}), file=pipe.stdin, flush=True)
        assert json.loads(pipe.stdout.readline()) == {"ok": True, "position": 1}
        new = host.start("scat", ["Ann", "Bob"]).id
        host.move(old, 0, "ready")
        changes = [json.loads(pipe.stdout.readline())["change"] for _ in range(2)]
    assert changes == [
        {"position": 2, "game": new, "version": 1, "type": "started"},
        {"position": 3, "game": old, "version": 2, "type": "played"},
    ]
    _, again = cli("pipe", input='{"op": "follow", "after": 2}').stdout.splitlines()
    assert json.loads(again) == {"change": changes[1]}
    assert "newest position is 3" in cli("pipe", input='{"op": "follow", "after": 4}').stdout
