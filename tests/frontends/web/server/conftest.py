import json
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx
import pytest
import unruly
from serving import Served

from cardgolf.engine import Plugins


class Browser:
    """One visitor. A call expects a status, or an error's code, and returns the JSON."""

    def __init__(self, served):
        self.served = served
        self.http = httpx.Client(base_url=served.url, trust_env=False, verify=False, timeout=30)

    def call(self, method, path, token=None, refused=None, **more):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = self.http.request(method, f"/api/{path}", headers=headers, **more)
        found = reply.json()
        assert found.get("error", {}).get("code") == refused, found
        assert found["ok"] == (refused is None) == (reply.status_code == 200)
        return found

    def get(self, path, token=None, refused=None, **query):
        return self.call("GET", path, token, refused, params=query)

    def post(self, path, token=None, refused=None, **fields):
        return self.call("POST", path, token, refused, json=fields)

    def new(self, *seats, variant="golf4", options=None, **more):
        options = options or {"lives" if variant == "scat" else "rounds": 1}
        return self.table(self.post("games", variant=variant, seats=seats, options=options, **more))

    def table(self, reply):
        return SimpleNamespace(id=reply["game"], path=f"games/{reply['game']}", **reply)

    def join(self, game, name, **more):
        return self.post(f"{game.path}/seats", invite=game.invite, name=name, **more).get("token")

    def beat(self, loser, names=("Ann", "Bob")):
        """A game in which the loser resigns after a round."""
        game = self.new(names[0], None, options={"rounds": 2})
        game.tokens[1] = loser.join(game, names[1])
        self.finish(game, game.tokens, rounds=1)
        loser.post(f"{game.path}/resign", game.tokens[1])
        return game

    def finish(self, game, tokens, rounds=None):
        """Play to the end, or for so many rounds, knocking at the first chance."""
        while not (view := self.get(game.path)["view"])["over"] and len(view["results"]) != rounds:
            token = tokens[view["turn"]]
            moves = self.get(game.path, token)["view"]["moves"]
            self.post(f"{game.path}/moves", token, move="knock" if "knock" in moves else moves[0])
        return view

    @contextmanager
    def watch(self, game, token=None, headers=None, **query):
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        path = f"/api/{game.path}/stream"
        with self.http.stream("GET", path, headers=headers, params=query) as reply:
            assert reply.headers["content-type"].startswith("text/event-stream")
            yield (json.loads(line[6:]) for line in reply.iter_lines() if line.startswith("data: "))


@pytest.fixture
def unruly_plugins(tmp_path, monkeypatch):
    monkeypatch.setenv("UNRULY_SIGNALS", str(tmp_path))
    yield Plugins(unruly)
    (tmp_path / "go").touch()


@pytest.fixture
def serve(tmp_path, plugins):
    """Start a server, by default on the store of the fixtures `host` and `cli`."""
    with ExitStack() as running:
        yield lambda db=tmp_path / "cardgolf.db", plugins=plugins, **policy: running.enter_context(
            Served(db, plugins, **policy)
        )


@pytest.fixture
def served(serve):
    return serve()


@pytest.fixture
def browser():
    with ExitStack() as opened:

        def open_at(served, like=None):
            new = Browser(served)
            opened.callback(new.http.close)
            if like:
                new.http.cookies = like.http.cookies
            return new

        yield open_at


@pytest.fixture
def ann(served, browser):
    return browser(served)


@pytest.fixture
def bob(served, browser):
    return browser(served)


@pytest.fixture
def stranger(served, browser):
    return browser(served)


@pytest.fixture
def duel(ann, bob):
    """Ann against Bob, on two devices, just dealt."""
    game = ann.new(None, None)
    game.tokens = [ann.join(game, "Ann", entropy="a"), bob.join(game, "Bob", entropy="b")]
    return game
