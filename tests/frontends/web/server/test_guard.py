import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from unruly import until

from cardgolf.eventstore import StoreError
from cardgolf.frontends.club.routes import ROUTES

NEW = {"variant": "golf4", "seats": ["Ann", "Bob"]}


def status(browser, **headers):
    return browser.http.post("/api/games", json=NEW, headers=headers).status_code


def test_only_the_servers_own_names_are_answered(ann):
    for host in "localhost:1", "127.0.0.1", "[::1]:8000", "LOCALHOST":
        assert status(ann, host=host) == 200
    for host in "cards.example", "localhost.example", "192.0.2.1", "", "[":
        assert status(ann, host=host) == 403
    assert ann.http.get("/", headers={"host": "cards.example"}).status_code == 403


def test_on_a_network_any_number_is_answered_and_still_no_strange_name(serve, browser):
    ann = browser(serve(exposed=True))
    assert [status(ann, host=host) for host in ("192.0.2.1:80", "cards.example")] == [200, 403]


def test_another_page_gets_in_only_if_it_is_allowed(serve, browser, host):
    served = serve(origins=("https://friend.example",))
    ann = browser(served)
    for origin in "https://foe.example", "null", "http://127.0.0.1:1", "http://friend.example":
        assert status(ann, origin=origin) == 403
    assert host.store.position() == 0
    assert status(ann, origin=served.url) == status(ann, origin="https://friend.example") == 200
    asking = {"origin": "https://friend.example", "access-control-request-method": "POST"}
    asking["access-control-request-headers"] = "authorization, content-type"
    reply = ann.http.options("/api/games", headers=asking)
    assert reply.headers["access-control-allow-origin"] == "https://friend.example"
    assert reply.status_code == 200
    reply = ann.http.get("/api/variants", headers={"origin": "https://friend.example"})
    assert reply.headers["access-control-allow-origin"] == "https://friend.example"


def test_behind_a_proxy_the_name_is_known_and_each_client_has_its_own_limit(serve, browser):
    ann = browser(serve(address="https://cards.example", proxied=True, rate=1))
    public = {"host": "cards.example", "origin": "https://cards.example"}
    clients = ({"x-forwarded-for": f"192.0.2.{n}"} for n in (1, 1, 2))
    assert [status(ann, **public, **client) for client in clients] == [200, 429, 200]
    assert "; Secure" in ann.http.get("/").headers["set-cookie"]


def test_the_page_comes_with_a_strict_policy_and_a_cookie_that_scripts_cannot_read(ann):
    page = ann.http.get("/")
    assert (page.status_code, page.headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert "HttpOnly; SameSite=Lax" in page.headers["set-cookie"]
    assert "Secure" not in page.headers["set-cookie"]
    assert ann.http.get("/api/profile").headers["cache-control"] == "no-store"
    for path in "/%2e%2e/settings.py", "/api/nothing", "/%00":
        assert ann.http.get(path).status_code == 404


def test_a_guessable_cookie_is_replaced(ann):
    reply = ann.http.get("/api/profile", headers={"cookie": "cardgolf=abc"})
    assert len(reply.cookies["cardgolf"]) == 43


@pytest.mark.parametrize("body", [b"[]", b"{", b"\xff", b'{"a":1,"a":2}', b'{"text":"\\ud800"}'])
def test_a_body_that_is_no_json_object_is_refused(ann, body):
    ann.call("POST", "qr", content=body, refused="bad_request")


def test_a_request_past_the_limits_is_refused(ann):
    for body in b" " * 70_000, iter([b" " * 1000] * 70), b"[" * 40 + b"]" * 40:
        ann.call("POST", "games", content=body, refused="too_large")
    ann.post("qr", text="x" * 501, refused="too_large")


def test_a_qr_code_is_an_svg_with_no_style_for_the_policy_to_block(ann):
    reply = ann.http.post("/api/qr", json={"text": "🂡" * 500})
    assert reply.headers["content-type"] == "image/svg+xml"
    assert reply.text.startswith("<svg xmlns=")
    assert "style" not in reply.text


def test_every_route_refuses_a_missing_game_and_survives_odd_fields(ann, duel):
    fields = "variant seats name invite link move version seat bot key value back text entropy"
    fields += " person listed clock wait device visitor reaction options"
    for route in ROUTES:
        method, path = route.split(" /")
        for id in ["0" * 16, "settings:local", "%00"] * ("{id}" in path):
            ann.call(method, path.format(id=id), duel.tokens[0], refused="unknown_game")
        for field in fields.split() * (method == "POST"):
            headers = {"Authorization": f"Bearer {duel.tokens[0]}"}
            odd = {field: [{}]}
            reply = ann.http.post(f"/api/{path.format(id=duel.id)}", json=odd, headers=headers)
            assert reply.status_code < 500


def test_a_flood_of_new_games_is_refused_while_play_goes_on(serve, browser):
    ann = browser(serve(rate=3))
    game = ann.new("Ann", "Bob")
    assert [status(ann, **{"x-forwarded-for": f"192.0.2.{n}"}) for n in range(3)] == [200, 200, 429]
    assert "Try again in" in ann.post("games", refused="too_many", **NEW)["error"]["message"]
    assert ann.finish(game, game.tokens)["over"]


def test_one_address_has_only_so_many_streams(serve, browser):
    ann = browser(serve(rate=25))
    game = ann.new("Ann", "Bob")
    with ExitStack() as streams:
        for _ in range(50):
            streams.enter_context(ann.watch(game))
        ann.get(f"{game.path}/stream", refused="too_many")
        assert ann.finish(game, game.tokens)["over"]


def test_a_failing_store_is_named_to_the_operator_alone(served, ann, duel, monkeypatch, caplog):
    def full(*_):
        raise StoreError("The store /private/place is full.")

    monkeypatch.setattr(served.host.store, "append_all", full)
    reply = ann.post(f"{duel.path}/moves", duel.tokens[0], move="ready", refused="store_error")
    assert "private" not in reply["error"]["message"]
    assert "/private/place" in caplog.text


def test_health_says_whether_the_store_answers(served, ann, monkeypatch):
    def down():
        raise StoreError("The store is down.")

    assert ann.get("health") == {"ok": True}
    monkeypatch.setattr(served.host.store, "position", down)
    assert ann.http.get("/api/health").status_code == 503


def test_the_manual_lists_each_route_and_the_openapi_document_describes_it(ann):
    page = (Path(__file__).parents[4] / "docs/http.md").read_text("utf-8")
    listed = {
        f"{method} {path.replace('/ID', '/games/{id}')}"
        for row in re.findall(r"^\|[^|]*\| (`/.*) \| (`/.*) \|$", page, re.MULTILINE)
        for method, cell in zip(("GET", "POST"), row, strict=True)
        for path in re.findall("`(.*?)`", cell)
    }
    paths = ann.http.get("/api/openapi.json").json()["paths"]
    assert listed == set(ROUTES)
    assert all(route["summary"] for path in paths.values() for route in path.values())


def test_a_full_server_refuses_new_games_and_lets_running_ones_go_on(
    served, ann, duel, monkeypatch
):
    monkeypatch.setattr("cardgolf.frontends.web.server.load._LONGEST_WAIT", 0)
    body, load = {"variant": "golf4", "seats": ["Ann", "Bob"]}, served.api.load

    def new_game_after(moves, callers=50):
        with ExitStack() as others:
            for _ in range(callers):
                others.enter_context(load.serving())
            for number in range(moves):
                load.count_move(f"{number}")
            return ann.http.post("/api/games", json=body)

    until(lambda: new_game_after(50).status_code == 503)
    reply = new_game_after(50)
    assert (reply.json()["error"]["code"], reply.headers["Retry-After"]) == ("busy", "10")
    assert ann.post(f"{duel.path}/moves", duel.tokens[0], move="ready")["view"]["version"] == 4
    assert new_game_after(50, callers=4).status_code == 200
    until(lambda: new_game_after(0).status_code == 200)
