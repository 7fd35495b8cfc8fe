"""A club with no server: each person is a cookie, and time is wound on by hand."""

import json
from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import pytest

from cardgolf.engine.games import Host
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.club.forgetting import AnonymousStore
from cardgolf.frontends.club.routing import Request, respond
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.protocol.waiting import finish


class Person:
    def __init__(self, club, name):
        self.club, self.name, self.cookie = club, name, Cookie(f"{name} {len(club.people)}")

    def send(self, method, path, token=None, body=None):
        headers = {"authorization": f"Bearer {token}"} if token else {}
        path, _, query = path.partition("?")
        query = dict(pair.split("=") for pair in query.split("&") if pair)
        text = json.dumps(body).encode() if body else b""
        request = Request(method, f"/{path}", query, headers, text, self.cookie)
        return finish(respond(self.club.service, request)).content.content.decode()

    def get(self, path):
        return json.loads(self.send("GET", path))

    def attempt(self, path, token=None, **body):
        return json.loads(self.send("POST", path, token, body))

    def post(self, path, token=None, **body):
        reply = self.attempt(path, token, **body)
        assert reply["ok"], reply
        return reply

    def token(self, game):
        return next(filter(None, self.get(f"{game.path}/access")["tokens"]), None)

    def do(self, game, action, **body):
        return self.post(f"{game.path}/{action}", self.token(game), **body)

    def join(self, game, **more):
        return self.post(f"{game.path}/seats", invite=game.invite, name=self.name, **more)["seat"]

    def lend(self, game, friend, token=None):
        link = self.post(f"{game.path}/links", token or self.token(game))["link"]
        friend.post(f"{game.path}/links/use", link=link)

    def forget(self):
        self.post("profile/forget", visitor=self.get("profile")["visitor"])

    def gain(self, game):
        change = self.get(f"{game.path}/access")["rating"]
        return change and change["after"] - change["before"]

    coins = property(lambda self: self.get("profile")["coins"])
    games_counted = property(
        lambda self: sum(it["games"] for it in self.get("profile/stats")["stats"])
    )


class Club:
    def __init__(self, host):
        self.host, self.now, self.people, self.rng = host, 2_000_000_000, [], Random(0)
        self.service = Service(host, clock=lambda: self.now)

    def time(self):
        return f"{datetime.fromtimestamp(self.now, UTC):%Y-%m-%dT%H:%M:%SZ}"

    def person(self, name):
        self.people.append(Person(self, name))
        return self.people[-1]

    def table(self, *people, variant="golf4", open=0, bots=(), room=(), **options):
        seats = [None] * (len(people) + open) + [f"bot:{bot}" for bot in bots]
        options = options or {"rounds": 2}
        made = people[0].post("games", variant=variant, seats=seats, options=options, **dict(room))
        game = self.game(made)
        for person in people:
            person.join(game)
        return game

    def game(self, made):
        return SimpleNamespace(
            id=made["game"], path=f"games/{made['game']}", invite=made.get("invite")
        )

    def play(self, game, rounds=None, moves=None):
        """At random, but knocking when it can. Returns the game as it then stands."""
        while not (now := self.host.play_bots(game.id)).over and moves != 0:
            if len(now.showdowns) == rounds:
                break
            legal = now.match(self.host.plugins).moves
            self.host.move(
                game.id, now.turn, "knock" if "knock" in legal else self.rng.choice(legal)
            )
            moves = moves and moves - 1
        return now

    def run_out(self, game):
        """Let the time pass until the clock has acted, or for a minute."""
        version = self.host.load(game.id).version
        for _ in range(60):
            self.now += 1
            for id in self.service.clocks.due():
                finish(self.service.clocks.run(id))
            if self.host.load(game.id).version > version:
                break


@pytest.fixture
def club(host, monkeypatch):
    """Its seeds, and so its deals, are always the same."""
    club, chance = Club(Host(AnonymousStore(host.store.backend), host.plugins)), Random(0)
    monkeypatch.setattr("cardgolf.engine.loop.decisions.now", club.time)
    monkeypatch.setattr("secrets.token_hex", lambda size: chance.randbytes(size).hex())
    return club


@pytest.fixture
def ann(club):
    return club.person("Ann")


@pytest.fixture
def bob(club):
    return club.person("Bob")


@pytest.fixture
def cy(club):
    return club.person("Cy")
