import socket
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest
from postgres_server import postgres
from toys import finished

from cardgolf.engine.games import Host, to_json


def test_a_stream_gives_every_version_in_order_and_ends_with_the_game(ann, host):
    game = ann.new("Ann", "bot:random", "bot:random", options={"rounds": 3})
    with ann.watch(game, game.tokens[0]) as views:
        versions = range(1, ann.finish(game, game.tokens)["version"] + 1)
        assert list(views) == [to_json(host.view(host.load(game.id, v), 0)) for v in versions]


def test_a_stream_resumes_after_any_version(ann, host):
    game = ann.new("Ann", "Bob", variant="golf6", options={"rounds": 2}, seed="1")
    last = finished(host, host.load(game.id), Random(1)).version
    assert last > 40
    for since in 0, 3, last:
        with ann.watch(game, since=since) as views:
            assert [view["version"] for view in views] == [*range(since + 1, last + 1)]
    with ann.watch(game, headers={"Last-Event-ID": str(last - 1)}, since=1) as views:
        assert [view["version"] for view in views] == [last]
    ann.get(f"{game.path}/stream", since=last + 1, refused="bad_request")
    ann.get(f"{game.path}/stream", "nonsense", since=1, refused="forbidden")


def test_watching_a_stranded_game_plays_its_bots(ann, host):
    game = ann.table({"game": host.start("golf4", ["bot:random", "bot:random", "Ann"]).id})
    with ann.watch(game) as views:
        assert [view["turn"] for view in islice(views, 3)] == [0, 1, 2]


def test_a_stopping_server_ends_its_streams_and_the_next_goes_on(served, ann, duel, caplog):
    with ann.watch(duel, duel.tokens[1]) as views:
        served.restart()
        assert [view["version"] for view in views] == [3]
    ann.post(f"{duel.path}/moves", duel.tokens[0], move="ready")
    with ann.watch(duel, duel.tokens[1], since=3) as views:
        assert next(views)["moves"] == ["ready"]
    assert not caplog.records


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_two_servers_serve_one_game_and_either_can_go(kind, serve, browser, tmp_path, plugins):
    db = postgres().schema() if kind == "postgres" else tmp_path / "two.db"
    first, second = serve(db), serve(db)
    ann, bob = browser(first), browser(second)
    game = ann.new("Ann", "bot:random", None, options={"rounds": 2})
    tokens = [game.tokens[0], None, bob.join(game, "Bob")]
    with ann.watch(game) as here, bob.watch(game) as there:
        ann.post(f"{game.path}/moves", tokens[0], move="ready")
        for views in here, there:
            assert [view["turn"] for view in islice(views, 3)] == [0, 1, 2]
        first.stop()
        last = bob.finish(game, tokens)["version"]
        assert [view["version"] for view in there] == [*range(5, last + 1)]
    with Host(db, plugins) as host:
        assert host.load(game.id).version == last
    assert browser(second, like=ann).get(f"{game.path}/access")["tokens"][0] == tokens[0]


def test_thinking_bots_hold_up_nobody_else(serve, bots, browser):
    ann = browser(serve(plugins=bots.plugins))
    slow = [ann.new("Ann", "bot:slow") for _ in range(45)]
    with ThreadPoolExecutor(len(slow)) as pool:
        waiting = [
            pool.submit(ann.post, f"{g.path}/moves", g.tokens[0], move="ready") for g in slow
        ]
        assert bots.thinking.acquire(timeout=30)
        quick = ann.new("Ann", "bot:random")
        assert ann.finish(quick, quick.tokens)["over"]
        assert not any(move.done() for move in waiting)
        bots.go.set()
        assert {move.result()["view"]["version"] for move in waiting} == {3}


def test_a_failing_bot_is_a_warning_that_keeps_its_words_from_players(serve, bots, browser):
    ann = browser(serve(plugins=bots.plugins))
    game = ann.new("Ann", "bot:broken")
    reply = ann.post(f"{game.path}/moves", game.tokens[0], move="ready")
    assert "broken" in reply["warning"]
    assert "secret" not in reply["warning"]
    assert (
        "broken"
        in ann.post(
            f"{(late := ann.new('bot:broken', None)).path}/seats", invite=late.invite, name="Ann"
        )["warning"]
    )
    with ann.watch(game) as views:
        assert next(views)["turn"] == 1
        bots.go.set()
        ann.get(game.path)
        assert next(views)["turn"] == 0


def test_a_reader_that_reads_nothing_holds_up_nobody_and_leaves_nothing(served, ann, host):
    game = ann.new("Ann", "Bob", variant="golf6", options={"rounds": 30}, seed="1")
    moved = host.load(game.id)
    while moved.round < 20:  # megabytes of views, more than the sockets hold
        moved = host.move(
            game.id, moved.turn, Random(moved.version).choice(moved.match(host.plugins).moves)
        )
    with socket.socket() as idle:
        idle.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        idle.connect(("127.0.0.1", ann.http.base_url.port))
        idle.sendall(
            f"GET /api/{game.path}/stream?since=1 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        )
        assert idle.recv(12) == b"HTTP/1.1 200"
        with ann.watch(game, since=1) as views:
            ann.post(f"{game.path}/resign", game.tokens[0])
            assert sum(1 for _ in views) == moved.version
        assert served.club.watchers
    for _ in range(1000):
        time.sleep(0.01 * len(served.club.watchers))
    assert not served.club.watchers


def test_a_lean_stream_gives_each_result_once(ann, host):
    game = ann.new("Ann", "Bob", options={"rounds": 3}, seed="1")
    finished(host, host.load(game.id), Random(1))
    with ann.watch(game, since=0) as whole, ann.watch(game, since=0, lean=1) as lean:
        results = []
        for view, thin in zip(whole, lean, strict=True):
            results += [step["result"] for step in thin["steps"] if "result" in step]
            assert "results" not in thin
            assert view == thin | {"results": results}
    assert len(results) == 3
