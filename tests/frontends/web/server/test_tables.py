"""Open tables and reactions."""

from concurrent.futures import ThreadPoolExecutor

from unruly import until


def listed(browser):
    return [table["game"] for table in browser.get("tables")["tables"]]


def test_a_listed_table_shows_until_it_is_full(ann, bob, stranger):
    ann.new("Ann", None)
    game = ann.new("Ann", None, None, listed=True, clock=30)
    (table,) = bob.get("tables")["tables"]
    assert (table["game"], table["variant"], table["clock"]) == (game.id, "golf4", 30)
    assert (table["seats"], table["options"]["rounds"]) == (["Ann", None, None], 1)
    token = bob.post(f"{game.path}/seats", invite=table["invite"], name="Bob")["token"]
    assert bob.join(game, "Bob's other hat") == token
    bob.join(game, "bot:easy", refused="forbidden")
    assert [who.get("tables")["tables"][0]["mine"] for who in (bob, stranger)] == [True, False]
    stranger.join(game, "Cy")
    assert listed(bob) == []


def test_the_list_tells_namesakes_apart(ann):
    ann.new("Kim", "Kim", "Medium bot", "bot:medium", None, listed=True)
    (table,) = ann.get("tables")["tables"]
    assert table["labels"] == ["Kim A", "Kim B", "Medium bot A", "Medium bot B", "Open seat"]


def test_a_table_drops_off_the_list_once_its_host_has_gone(served, ann, bob):
    kept, left = (ann.new("Ann", None, None, listed=True) for _ in range(2))
    bob.join(left, "Bob")
    for _ in range(2):
        served.advance(30)
        ann.get(f"{kept.path}/room")
        bob.get(f"{left.path}/room")
    assert listed(bob) == [kept.id]
    assert [bob.get(f"{it.path}/room")["host_gone"] for it in (kept, left)] == [False, True]
    ann.get(f"{left.path}/access")
    assert listed(bob) == [kept.id, left.id]


def test_an_open_stream_keeps_a_table_listed(served, ann, bob, monkeypatch):
    monkeypatch.setattr("cardgolf.frontends.web.server.stream.PING_SECONDS", 0.05)
    game = ann.new("Ann", None, listed=True)
    served.advance(100)
    assert listed(bob) == []
    with ann.watch(game, game.tokens[0]):
        assert until(lambda: listed(bob)) == [game.id]


def test_the_host_can_start_early_with_bots(ann, bob):
    game = ann.new(None, None, None, None, listed=True)
    ann.post(f"{game.path}/start", refused="bad_request")
    token = ann.join(game, "Ann")
    bob.post(f"{game.path}/start", bob.join(game, "Bob"), refused="forbidden")
    ann.post(f"{game.path}/start", bot="nobody", refused="unknown_bot")
    view = ann.post(f"{game.path}/start", token, bot="random")["view"]
    assert [it["name"] for it in view["players"]] == ["Ann", "Bob", "bot:random", "bot:random"]
    assert view["moves"] == ["ready"]
    ann.post(f"{game.path}/cancel", refused="forbidden")


def test_the_host_can_cancel(ann, bob, stranger):
    game = ann.new("Ann", None, None, listed=True)
    bob.post(f"{game.path}/cancel", bob.join(game, "Bob"), refused="forbidden")
    ann.post(f"{game.path}/cancel")
    assert bob.get(f"{game.path}/room")["cancelled"]
    assert listed(bob) == ann.get("games")["games"] == bob.get("games")["games"] == []
    reply = stranger.post(f"{game.path}/seats", invite=game.invite, name="Cy", refused="forbidden")
    assert "cancelled" in reply["error"]["message"]
    ann.post(f"{game.path}/start", refused="forbidden")


def test_all_who_look_for_a_table_at_once_find_the_same_one(served, serve, browser, ann):
    ann.new("Ann", None, variant="scat", listed=True)
    seekers = [browser(server) for server in (served, serve()) * 3]
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda who: who.post("tables", variant="golf4"), seekers))
    table = ann.table(found[0])
    assert {it["game"] for it in found} == {table.id}
    assert (table.variant, table.seats, table.clock) == ("golf4", [None, None], 60)
    for seeker in seekers[:2]:
        seeker.join(table, "Kim")
    assert seekers[2].post("tables", variant="golf4")["game"] != table.id


def test_a_player_can_send_a_fixed_reaction_now_and_then(served, ann, bob, duel):
    route, token = f"{duel.path}/reactions", duel.tokens[1]
    bob.post(route, reaction="nice", refused="forbidden")
    bob.post(route, token, reaction="you stink", refused="bad_request")
    bob.post(route, token, reaction="nice")
    bob.post(route, token, reaction="oops", refused="too_many")
    assert ann.get(f"{duel.path}/room")["reactions"] == [
        {"number": 1, "seat": 1, "reaction": "nice"}
    ]
    served.advance(11)
    assert [it["number"] for it in bob.post(route, token, reaction="oops")["reactions"]] == [2]


def test_a_server_runs_a_clock_with_nobody_connected(served, ann, host):
    ann.post("games", variant="golf4", seats=["Ann", "Bob"], clock=4, refused="bad_request")
    game = ann.new("Ann", "Bob", clock=5)
    left, waiting = ann.get(f"{game.path}/room")["left"]
    assert (0 < left <= 6, waiting) == (True, None)
    served.advance(3)  # any more would be taken for an outage
    until(lambda: host.load(game.id).version > 1)
    assert host.load(game.id, 3).last_move == "ready"


def test_a_rematch_keeps_the_clock(ann):
    game = ann.new("Ann", "Bob", clock=90)
    ann.post(f"{game.path}/resign", game.tokens[0])
    again = ann.table(ann.post(f"{game.path}/rematch", game.tokens[0]))
    assert ann.get(f"{again.path}/room")["clock"] == 90


def test_a_host_who_stops_following_their_table_is_matched_with_nobody(ann, bob):
    game = ann.new("Ann", None, listed=True)
    with ann.watch(game, game.tokens[0]) as views:
        next(views)
    until(lambda: listed(bob) == [])
    with ann.watch(game, game.tokens[0]) as views:
        next(views)
        assert listed(bob) == [game.id]
