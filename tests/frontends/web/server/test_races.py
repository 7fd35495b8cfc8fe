"""Races between two servers on one PostgreSQL database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile

import pytest
from postgres_server import postgres
from unruly import until

from cardgolf.engine.games import log


@pytest.fixture
def servers(serve):
    db = postgres().schema()
    return serve(db), serve(db)


def at_once(people, path, **body):
    """The statuses, in order."""
    start = threading.Barrier(len(people))

    def post(person):
        start.wait()
        return person.http.post(f"/api/{path}", json=body).status_code

    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(post, people))


def test_of_two_people_for_the_last_seat_one_sits_and_has_the_token(servers, browser):
    ann, *guests = map(browser, (servers[0], *servers))
    for _ in range(10):
        game = ann.new("Ann", None, listed=True)
        statuses = at_once(guests, f"{game.path}/seats", invite=game.invite, name="Kim")
        assert sorted(statuses) == [200, 403]
        seated = [any(guest.get(f"{game.path}/access")["tokens"]) for guest in guests]
        assert seated == [status == 200 for status in statuses]


def test_a_profile_link_that_is_used_twice_works_once(servers, browser):
    ann = browser(servers[0])
    own = ann.get("profile")["visitor"]
    for _ in range(10):
        phones = list(map(browser, servers))
        statuses = at_once(phones, "profile/links/use", link=ann.post("profile/links")["link"])
        assert sorted(statuses) == [200, 403]
        linked = [phone.get("profile")["visitor"] == own for phone in phones]
        assert linked == [status == 200 for status in statuses]


def test_of_a_move_and_two_servers_clocks_just_one_makes_the_turn(servers, browser):
    ann, host = browser(servers[0]), servers[0].host
    games = [ann.new("Ann", "Bob", clock=5) for _ in range(9)]
    ann.post(f"{games[0].path}/moves", games[0].tokens[0], move="ready")
    for server in servers:
        server.advance(3)  # any more would be taken for an outage
    until(lambda: any(host.load(game.id).version > 1 for game in games[1:]))
    moved = {games[0].id: True}
    for game in games[1:-1]:  # while the clocks fire, one after another
        asked = {"json": {"move": "ready", "version": 1}}
        asked["headers"] = {"Authorization": f"Bearer {game.tokens[0]}"}
        moved[game.id] = ann.http.post(f"/api/{game.path}/moves", **asked).json()["ok"]
    for game in games:
        until(lambda id=game.id: host.load(id).version > 1)
    for game in games:
        hers = takewhile(lambda it: it.seat == 0, log(host.store.read(game.id), None, 1))
        turn = ["ready"] if moved.get(game.id) else ["bot:medium", "ready", "Ann"]
        assert [it.name or it.move for it in hers] == turn
