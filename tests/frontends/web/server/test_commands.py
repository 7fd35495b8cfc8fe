import json
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from browsers import program
from stores import SECONDS, raw
from unruly import until

from cardgolf.engine.games import Host
from cardgolf.frontends.web.server import network

HOSTING = (Path(__file__).parents[4] / "docs/hosting.md").read_text("utf-8")


@contextmanager
def process(*flags):
    command = [sys.executable, "-m", "cardgolf.frontends.cli", "serve", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as server:
        try:
            server.url = server.stdout.readline().split()[-1]
            yield server
        finally:
            server.kill()


def test_a_killed_server_loses_nothing_and_ctrl_c_is_clean_with_a_stream_open(browser):
    with process() as first:
        assert first.url.startswith("http://127.0.0.1:")
        ann = browser(first)
        game = ann.new("Ann", "Bob")
        view = ann.post(f"{game.path}/moves", game.tokens[0], move="ready")["view"]
    with process() as second, browser(second).watch(game, game.tokens[0]) as views:
        assert next(views) == view
        second.send_signal(signal.SIGINT)
        assert list(views) == []
        assert second.communicate(timeout=30)[1] == ""
        assert second.returncode == 0


def has_ended(worker):
    try:
        return worker.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_after_sigterm_the_one_file_holds_every_game(browser, tmp_path):
    with process() as server:
        game = browser(server).new("bot:random", "Ann")
        workers = psutil.Process(server.pid).children()
        server.terminate()
        assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)
    assert workers and until(lambda: all(map(has_ended, workers)))
    with Host(shutil.copy(tmp_path / "cardgolf.db", tmp_path / "copy.db")) as copy:
        assert copy.load(game.id).version == 2


def test_each_refused_request_is_logged_with_no_secret(browser):
    with process() as server:
        ann = browser(server)
        game = ann.new("Ann", None)
        ann.post(f"{game.path}/moves", game.tokens[0], move=game.invite, refused="not_your_turn")
        ann.get(game.invite, refused="bad_request", token=game.tokens[0], secret=game.invite)
        lines = [server.stderr.readline().split(maxsplit=1)[1] for _ in range(2)]
    assert lines == ["127.0.0.1 POST /api/games/ID/moves 409\n", "127.0.0.1 GET (no route) 404\n"]


def test_a_port_in_use_is_named(served, cli):
    error = cli("serve", "--port", served.url.rpartition(":")[2], status=2).stderr
    assert f"{served.url}: the port is in use" in error


@pytest.fixture
def started(monkeypatch):
    """What `serve` would have run. Whatever it asks for, it listens on loopback."""
    seen, listen = SimpleNamespace(), network.listen

    def on_loopback(host, port):
        seen.host = host
        return listen("127.0.0.1", 0)

    def serve(location, plugins, policy, listener, greet):
        seen.policy = policy
        greet()

    monkeypatch.setattr(network, "listen", on_loopback)
    monkeypatch.setattr("cardgolf.frontends.web.server.running.serve", serve)
    return seen


def interfaces(monkeypatch, **addresses):
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    states = {name: SimpleNamespace(isup=name != "down") for name in addresses}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)


def test_lan_prints_the_home_networks_address_first(cli, started, monkeypatch):
    others = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "down": "192.168.0.2"}
    interfaces(monkeypatch, **others, eth0="169.254.3.4", wlan0="192.168.1.20")
    shown = [line for line in cli("serve", "--lan").stdout.splitlines() if "network" in line]
    assert [line.split("//")[1].split(":")[0] for line in shown] == ["192.168.1.20", "172.17.0.1"]
    assert started.host == "0.0.0.0"
    assert shown[0].endswith(started.policy.address)


def test_lan_with_no_network_says_so(cli, started, monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1")
    assert "no network" in cli("serve", "--lan", status=2).stderr


def test_sites_are_read_as_a_browser_writes_them(cli, started):
    cli("serve", "--public-url", "HTTPS://Cards.example:443/", "--allow-origin", "http://a.test:81")
    assert (started.host, started.policy.address) == ("127.0.0.1", "https://cards.example")
    assert started.policy.origins == ("http://a.test:81",)
    for bad in "*", "cards.example", "https://cards.example/golf":
        assert "https://NAME" in cli("serve", "--allow-origin", bad, status=2).stderr


def test_a_link_takes_a_terminals_game_to_the_browser_once(cli, host, served, ann, bob):
    game = host.start("golf4", ["bot:random", "Ann"])
    url = cli("link", "--url", served.url).stdout.strip()
    assert url.startswith(f"{served.url}/#/seat/{game.id}/")
    route, link = f"games/{game.id}/links/use", url.rpartition("/")[2]
    token = ann.post(route, link=link)["token"]
    assert ann.get(f"games/{game.id}", token)["view"]["moves"] == ["ready"]
    bob.post(route, link=link, refused="forbidden")


def test_link_gives_one_for_each_person_and_none_for_a_bot(cli, host):
    assert "no unfinished game" in cli("link", status=2).stderr
    game = host.start("golf4", ["Ann", "bot:random", "Bob"])
    links = json.loads(cli("link", game.id[:6], "--json").stdout)["links"]
    assert [link["name"] for link in links] == ["Ann", "Bob"]
    for seat in 1, 3:
        assert "0 Ann, 1 bot:random" in cli("link", "--seat", seat, status=2).stderr


def test_the_manuals_systemd_unit_is_sound(tmp_path):
    verify = [program("systemd-analyze"), "verify"]
    unit = HOSTING.partition("```ini\n")[2].partition("```")[0]
    file = tmp_path / "cardgolf.service"
    file.write_text(unit.replace("/opt/cardgolf/bin/cardgolf", sys.executable))
    checked = subprocess.run([*verify, file], capture_output=True, text=True)
    assert (checked.returncode, "cardgolf.service" in checked.stderr) == (0, False), checked.stderr


def test_the_manuals_query_finds_a_visitor_by_name(ann, duel, host):
    query = HOSTING.partition("```sql\n")[2].partition(";")[0]
    assert host.store.backend.query(query) == [(ann.get("profile")["visitor"],)]


def test_with_no_id_a_command_never_picks_a_game_that_visitors_began(cli, host, ann, bob):
    own = host.start("golf4", ["Ann", "Bob"])
    link = cli("link", "--seat", 1).stdout.strip().rpartition("/")[2]
    bob.post(f"games/{own.id}/links/use", link=link)
    theirs = ann.new(None, None)
    ann.join(theirs, "Kim"), bob.join(theirs, "Lou"), ann.new("Kim", "bot:random")
    assert json.loads(cli("link", "--json").stdout)["game"] == own.id
    assert own.id in cli("resume", input="ready\n").stdout
    host.resign(own.id, 0)
    for command in "resume", "link":
        assert "begun here" in cli(command, status=2).stderr
    assert host.load(theirs.id).version == 3


def test_serve_says_which_store_it_opened_and_whether_it_is_new(cli, started, tmp_path):
    assert f"{tmp_path / 'cardgolf.db'}, which is new" in cli("serve").stdout
    cli("settings", "name", "Ann")
    assert f"{tmp_path / 'cardgolf.db'}, which is not new" in cli("serve").stdout


def test_the_sql_views_are_there_from_the_start_and_follow_a_running_server(browser, tmp_path):
    with process() as server, raw(tmp_path / "cardgolf.db") as sql:
        assert sql.execute("SELECT * FROM games").fetchall() == []
        game, deadline = browser(server).new("Ann", "Bob"), time.monotonic() + SECONDS
        while sql.execute("SELECT game FROM games").fetchall() != [(game.id,)]:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_the_sql_views_follow_a_busy_store_too(host, tmp_path):
    with process(), raw(tmp_path / "cardgolf.db") as sql:
        ids = {(host.start("golf4", ["Ann", "Bob"]).id,) for _ in range(500)}
        until(lambda: {*sql.execute("SELECT game FROM games")} == ids)


def test_workers_share_their_limits_and_move_each_bot_and_clock_once(browser, host):
    def alone(server):
        """Each request has a connection of its own, which any worker may take."""
        visitor = browser(server)
        visitor.http.headers["Connection"] = "close"
        return visitor

    with process("--workers", "2", "--rate", "6") as server:
        workers = psutil.Process(server.pid).children
        until(lambda: sum(bool(worker.children()) for worker in workers()) == 2)
        ann = alone(server)
        timed, game = ann.new("Ann", "Bob", clock=5), ann.new("Ann", "bot:random")
        body = {"variant": "golf4", "seats": ["Ann", "Bob"]}
        made = [ann.http.post("/api/games", json=body).status_code for _ in range(8)]
        assert made == [200] * 4 + [429] * 4
        with ExitStack() as streams:
            followers = [streams.enter_context(alone(server).watch(game)) for _ in range(6)]
            last = ann.finish(game, game.tokens)["version"]
            for views in followers:
                assert [view["version"] for view in views] == [*range(1, last + 1)]
        until(lambda: host.load(timed.id).version > 1)
        assert [it.type for it in host.store.read(f"room:{timed.id}")] == ["opened", "timedout"]
        everyone = psutil.Process(server.pid).children(recursive=True)
    until(lambda: all(map(has_ended, everyone)))
