"""`Idempotency-Key`, as a client uses it whose reply was lost."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from cardgolf.engine.games import stored_games

KEY = "5d1c0b7e-0a55-4f0e-9d53-2f6f0c1f8a11"
NEW = {"variant": "golf4", "seats": ["bot:random", "Ann"], "options": {"rounds": 1}}


@pytest.fixture
def send(served):
    def post(path, body, key=KEY, cookies=None, token=None):
        headers = {"Idempotency-Key": key} | ({"Authorization": f"Bearer {token}"} if token else {})
        with httpx.Client(cookies=cookies, trust_env=False, verify=False, timeout=30) as client:
            return client.post(f"{served.url}/api/{path}", json=body, headers=headers)

    return post


@pytest.mark.parametrize("seats", [2, 3])
def test_a_join_sent_again_with_no_cookie_gets_the_same_seat(ann, served, send, seats):
    game = ann.new("Ann", *[None] * (seats - 1))
    body = {"invite": game.invite, "name": "Bob", "entropy": "b"}
    first = send(f"{game.path}/seats", body)
    served.restart()
    again = send(f"{game.path}/seats", body)
    assert again.json() == first.json() and first.json()["seat"] == 1
    assert again.cookies["cardgolf"] == first.cookies["cardgolf"]
    view = ann.get(game.path, again.json()["token"])["view"]
    assert (view["seat"], view["version"]) == (1, 2)


def test_a_new_game_sent_again_gets_the_same_reply_even_after_a_move(ann, host, send):
    made = send("games", NEW).json()
    ann.post(f"games/{made['game']}/moves", made["tokens"][1], move="ready")
    assert send("games", NEW).json() == made
    assert list(stored_games(host.store)) == [made["game"]]


def test_sendings_that_overlap_make_one_game(host, send):
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda _: send("games", NEW).json(), range(8)))
    assert replies == replies[:1] * 8
    assert len(list(stored_games(host.store))) == 1


def test_each_route_that_makes_a_game_or_takes_a_seat_honours_the_key(ann, host, duel, send):
    token, link = duel.tokens[0], ann.post(f"{duel.path}/links", duel.tokens[0])["link"]
    ann.post(f"{duel.path}/resign", token)
    table = ann.new("Ann", None, None)
    for path, body in {
        f"{duel.path}/links/use": {"link": link},
        f"{duel.path}/fork": {"version": 3, "seat": 0},
        f"{duel.path}/rematch": {},
        f"{table.path}/seats": {"invite": table.invite, "name": "bot:random"},
        "tables": {"variant": "scat"},
    }.items():
        first, position = send(path, body, token=token).json(), host.store.position()
        assert first["ok"] and send(path, body, token=token).json() == first
        assert host.store.position() == position


def test_two_visitors_who_hit_on_one_key_get_a_game_each(ann, bob, send):
    for visitor in ann, bob:
        visitor.get("profile")
    one, other = (send("games", NEW, "1", it.http.cookies).json() for it in (ann, bob))
    assert one["game"] != other["game"]
    assert send("games", NEW, "1", bob.http.cookies).json() == other


def test_a_key_gives_away_no_cookie_that_its_sender_already_had(ann, host, send):
    ann.get("profile")
    secret, first = ann.http.cookies["cardgolf"], send("games", NEW, cookies=ann.http.cookies)
    again = send("games", NEW)
    assert again.json() == first.json() and again.cookies["cardgolf"] != secret
    stored = str(list(host.store.read_all()))
    assert secret not in stored and KEY not in stored and first.json()["tokens"][1] not in stored


def test_a_key_is_for_one_request_and_one_day(served, send):
    made = send("games", NEW).json()
    assert "another body" in send("games", NEW | {"variant": "scat"}).json()["error"]["message"]
    assert send("games", NEW, "x" * 256).status_code == 400
    served.advance(24 * 3600 + 1)
    assert send("games", NEW).json()["game"] != made["game"]
