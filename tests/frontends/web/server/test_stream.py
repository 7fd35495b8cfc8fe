import socket
from itertools import islice
from random import Random

import psutil
import pytest
from postgres_server import postgres
from toys import finished
from unruly import until

from cardgolf.engine.games import Host, to_json
from cardgolf.engine.state.game import Game


def test_a_stream_gives_every_version_in_order_and_ends_with_the_game(ann, host):
    game = ann.new("Ann", "bot:random", "bot:random", options={"rounds": 3})
    with ann.watch(game, game.tokens[0]) as views:
        versions = range(1, ann.finish(game, game.tokens)["version"] + 1)
        assert list(views) == [to_json(host.view(host.load(game.id, v), 0)) for v in versions]


def test_a_stream_resumes_after_any_version(ann, host):
    game = ann.new("Ann", "Bob", variant="golf6", options={"rounds": 2}, seed="1")
    last = finished(host, host.load(game.id), Random(1)).version
    assert last > 40
    for since in 0, 3:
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


def test_a_stream_with_nothing_more_to_come_is_204(ann, duel):
    last = ann.post(f"{duel.path}/resign", duel.tokens[0])["view"]["version"]
    with ann.watch(duel) as views:
        assert [view["version"] for view in views] == [last]
    for asked in {"headers": {"Last-Event-ID": str(last)}}, {"params": {"since": last}}:
        assert ann.http.get(f"/api/{duel.path}/stream", **asked).status_code == 204


def test_catching_up_folds_each_event_once(ann, host, monkeypatch):
    game = ann.new("Ann", "Bob", variant="golf6", options={"rounds": 4}, seed="1")
    last, folded, apply = finished(host, host.load(game.id), Random(1)).version, [], Game.apply
    monkeypatch.setattr(Game, "apply", lambda *given: folded.append(apply(*given)))
    with ann.watch(game, since=0, lean=1) as views:
        assert sum(1 for _ in views) == last > 80
    assert len(folded) <= 3 * last + 1  # twice to find the game and its start, and once to send it


def test_a_reader_that_reads_nothing_is_dropped_and_holds_up_nobody(served, ann, host, monkeypatch):
    game = ann.new("Ann", "Bob", variant="golf6", options={"rounds": 30}, seed="1")
    moved = host.load(game.id)
    while moved.round < 20:  # megabytes of views, more than the sockets hold
        moved = host.move(
            game.id, moved.turn, Random(moved.version).choice(moved.match(host.plugins).moves)
        )
    monkeypatch.setattr("cardgolf.frontends.web.server.connection.UNREAD_SECONDS", 0.2)
    with socket.socket() as idle:
        idle.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        idle.connect(("127.0.0.1", ann.http.base_url.port))
        idle.sendall(
            f"GET /api/{game.path}/stream?since=1 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        )
        assert idle.recv(12) == b"HTTP/1.1 200"
        ann.get(game.path)
        until(lambda: not served.api.limits.held("open stream", "127.0.0.1"))
        here = idle.getsockname()
        until(lambda: all(it.raddr != here for it in psutil.Process().net_connections()))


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


def test_a_quiet_stream_is_pinged_again_and_again(ann, duel, monkeypatch):
    monkeypatch.setattr("cardgolf.frontends.web.server.stream.PING_SECONDS", 0.01)
    with ann.http.stream("GET", f"/api/{duel.path}/stream", params={"since": 3}) as reply:
        assert list(islice(filter(None, reply.iter_lines()), 3)) == [": ping"] * 3


def test_a_stream_with_news_tells_of_seats_reactions_and_a_rematch(ann, bob):
    game = ann.new("Ann", None)
    with ann.watch(game, game.tokens[0], news=1) as sent:

        def news(wanted):
            return next(it for it in sent if "access" in it and wanted(it["access"], it["room"]))

        assert next(sent)["access"]["invite"] == game.invite
        his = bob.join(game, "Bob")
        assert news(lambda access, _: not access["invite"])["version"] == 2
        bob.post(f"{game.path}/resign", his)
        bob.post(f"{game.path}/reactions", his, reaction="oops")
        assert news(lambda _, room: room["reactions"])["room"]["reactions"][0]["seat"] == 1
        again = bob.post(f"{game.path}/rematch", his)["game"]
        assert news(lambda access, _: access["rematch"])["access"]["rematch"] == again
