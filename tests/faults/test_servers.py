"""Several `serve` processes on one store, as behind a load balancer."""

import json
import queue
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import httpx
import pytest
from postgres_server import postgres
from stores import SECONDS, audit_faults, moves_in

from cardgolf.engine.games import Host

GAME = {"variant": "golf4", "seats": ["Ann", "bot:thumb", "bot:thumb"], "options": {"rounds": 3}}


class Server:
    def __init__(self, location):
        command = [sys.executable, "-m", "cardgolf.frontends.cli", "serve", "--port=0"]
        self.process = subprocess.Popen([*command, "--db", location], stdout=subprocess.PIPE)
        self.versions = queue.SimpleQueue()

    def connect(self):
        url = self.process.stdout.readline().decode().split()[-1]
        self.http = httpx.Client(base_url=f"{url}/api/games", timeout=SECONDS, trust_env=False)

    def watch(self, id):
        """Watching also has this server try to play the game's bots."""

        def follow():
            with suppress(httpx.HTTPError), self.http.stream("GET", f"{id}/stream?since=1") as sent:
                for line in sent.iter_lines():
                    if line.startswith("data:"):
                        self.versions.put(json.loads(line[5:])["version"])

        threading.Thread(target=follow, daemon=True).start()

    def start(self, **more):
        made = self.http.post(str(self.http.base_url).rstrip("/"), json=GAME | more).json()
        return made["game"], {"Authorization": f"Bearer {made['tokens'][0]}"}

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def serve():
    def serve(location, count):
        servers = [Server(location) for _ in range(count)]
        for server in servers:
            stack.callback(server.kill)
        for server in servers:
            server.connect()
            stack.callback(server.http.close)
        return servers

    with ExitStack() as stack:
        yield serve


def test_servers_share_a_game_and_its_bots_and_any_of_them_may_be_killed(serve, store, location):
    servers = serve(location, 3)
    id, token = servers[0].start(seed="shared")
    for server in servers:
        server.watch(id)
    view, mine = servers[1].http.get(id, headers=token).json()["view"], []
    while not view["over"]:
        mine.append(view["moves"][0])
        if len(mine) == 4:
            servers.pop(0).kill()
        asked = {"move": mine[-1], "version": view["version"]}
        reply = servers[len(mine) % len(servers)].http.post(
            f"{id}/moves", json=asked, headers=token
        )
        view = reply.json()["view"]
    assert len(servers) == 2
    for server in servers:
        later = range(2, view["version"] + 1)
        assert [server.versions.get(timeout=SECONDS) for _ in later] == list(later)

    with Host(":memory:") as host:  # the same game, with nobody to race
        alone = host.start(**GAME, seed="shared").id
        for move in mine:
            host.play_bots(host.move(alone, 0, move).id)
        assert moves_in(store, id) == moves_in(host.store, alone)
    assert audit_faults(store) == []


def test_a_server_plays_the_bots_that_a_dead_one_left(serve, store, location):
    (server,) = serve(location, 1)
    id, _ = server.start()
    server.watch(id)
    Host(store).move(id, 0, "ready")  # all that a server killed before its bots' turn has done
    assert [server.versions.get(timeout=SECONDS) for _ in range(3)] == [2, 3, 4]


def test_a_server_refuses_while_postgres_is_down_and_then_goes_on(serve):
    (server,) = serve(postgres().schema(), 1)
    id, token = server.start()
    postgres().stop()
    try:
        refused = server.http.post(f"{id}/moves", json={"move": "ready"}, headers=token)
    finally:
        postgres().start()
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "store_error")
    assert "postgres" not in refused.text
    played = server.http.post(f"{id}/moves", json={"move": "ready", "version": 1}, headers=token)
    assert played.json()["view"]["version"] == 4
