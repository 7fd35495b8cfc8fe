from concurrent.futures import ThreadPoolExecutor


def names(reply):
    return [player["name"] for player in reply["view"]["players"]]


def test_a_seat_needs_this_games_invitation(ann, bob):
    game, other = ann.new("Ann", None), ann.new("Ann", None)
    for invite in {}, {"invite": other.invite}, {"invite": game.tokens[0]}, {"invite": 7}:
        bob.post(f"{game.path}/seats", name="Bob", refused="forbidden", **invite)
    bob.join(game, "x" * 41, refused="bad_request")
    assert bob.get(game.path, bob.join(game, "Bob"))["view"]["seat"] == 1


def test_a_seat_is_claimed_once_however_many_try(ann, served, serve, browser):
    game, servers = ann.new("Ann", None), [served, serve()]
    guests = [browser(servers[n % 2]) for n in range(8)]

    def claim(n):
        fields = {"invite": game.invite, "name": f"Guest {n}"}
        return guests[n].http.post(f"/api/{game.path}/seats", json=fields).status_code

    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(claim, range(8)))
    assert sorted(statuses) == [200] + [403] * 7
    assert names(ann.get(game.path)) == ["Ann", f"Guest {statuses.index(200)}"]


def test_a_bot_can_fill_an_open_seat_and_nobody_gets_its_token(ann):
    game = ann.new("Ann", None)
    assert ann.join(game, "bot:random") is None
    assert ann.get(f"{game.path}/access")["tokens"] == [game.tokens[0], None]


def test_the_cookie_alone_brings_back_ones_own_tokens_after_a_restart(served, ann, bob, stranger):
    game = ann.new("Ann", None, None)
    token = bob.join(game, "Bob")
    served.restart()
    mine, his, nobodys = (who.get(f"{game.path}/access") for who in (ann, bob, stranger))
    assert (mine["tokens"], mine["invite"]) == ([game.tokens[0], None, None], game.invite)
    assert (his["tokens"], his["invite"]) == ([None, token, None], None)
    assert his["names"] == [None, "Bob", None]
    assert (nobodys["tokens"], nobodys["invite"]) == ([None] * 3, None)


def test_no_secret_is_stored_and_no_hash_of_one_enters_the_game(ann, bob, duel, host):
    link = ann.post(f"{duel.path}/links", duel.tokens[0])["link"]
    secrets = [*duel.tokens, duel.invite, link, ann.http.cookies["cardgolf"]]
    everything = repr(list(host.store.read_all()))
    assert [secret for secret in secrets if secret in everything] == []
    assert [event.type for event in host.store.read(duel.id)] == ["started", "seated", "seated"]


def test_a_private_link_carries_a_seat_to_one_more_device(ann, duel, stranger, browser, served):
    link, phone = ann.post(f"{duel.path}/links", duel.tokens[0])["link"], browser(served)
    for wrong in "", duel.invite:
        phone.post(f"{duel.path}/links/use", link=wrong, refused="forbidden")
    token = phone.post(f"{duel.path}/links/use", link=link)["token"]
    stranger.post(f"{duel.path}/links/use", link=link, refused="forbidden")
    assert phone.get(duel.path, token) == ann.get(duel.path, duel.tokens[0])
    assert [game["mine"] for game in phone.get("games")["games"]] == [[0]]
    assert stranger.get("games")["games"] == []


def test_a_player_hands_their_seat_to_a_bot_and_takes_it_back(ann, duel):
    route, token = f"{duel.path}/substitute", duel.tokens[0]
    away = ann.post(route, token, name="bot:random")
    assert (names(away), away["view"]["turn"]) == (["bot:random", "Bob"], 1)
    assert names(ann.post(route, token, name="Ann")) == ["Ann", "Bob"]
    ann.post(route, token, name="bot:random", seat=1, refused="forbidden")


def test_the_others_can_call_in_a_bot_only_after_the_stated_time(served, ann, bob, duel):
    route, (hers, his) = f"{duel.path}/stand-in", duel.tokens
    served.advance(60)
    bob.post(route, his, refused="forbidden")
    served.advance(61)
    access = bob.get(f"{duel.path}/access")
    assert access["idle"] > access["patience"] == 120
    ann.post(route, hers, refused="forbidden")
    reply = bob.post(route, his)
    assert (names(reply), reply["view"]["turn"]) == (["bot:medium", "Bob"], 1)
    assert ann.get(f"{duel.path}/access")["names"] == ["Ann", None]
    assert names(ann.post(f"{duel.path}/substitute", hers, name="Ann")) == ["Ann", "Bob"]


def test_changing_ones_name_buys_no_time(ann, bob, monkeypatch):
    with monkeypatch.context() as past:
        past.setattr("cardgolf.engine.loop.decisions.now", lambda: "2020-01-01T00:00:00Z")
        game = ann.new("Ann", None)
        token = bob.join(game, "Bob")
    ann.post(f"{game.path}/substitute", game.tokens[0], name="Annie")
    assert names(bob.post(f"{game.path}/stand-in", token))[0] == "bot:medium"


def test_both_players_reach_the_same_rematch_with_the_same_rules(ann, bob, stranger):
    game = ann.new("Ann", None, "bot:random", options={"rounds": 1, "court": 15})
    tokens = [game.tokens[0], bob.join(game, "Bob")]
    ann.post(f"{game.path}/rematch", tokens[0], refused="forbidden")
    bob.post(f"{game.path}/substitute", tokens[1], name="bot:easy")
    ann.finish(game, tokens)
    again = ann.table(ann.post(f"{game.path}/rematch", tokens[0]))
    token = ann.join(again, "Ann")
    assert ann.post(f"{game.path}/rematch", tokens[0])["tokens"] == [token, None, None]
    assert bob.get(f"{game.path}/access")["rematch"] == again.id
    assert stranger.get(f"{game.path}/access")["rematch"] is None
    bob.join(bob.table(bob.post(f"{game.path}/rematch", tokens[1])), "Bob")
    reply = ann.get(again.path)
    assert (names(reply), reply["view"]["options"]["court"]) == (["Ann", "Bob", "bot:random"], 15)
    assert reply["view"]["commitment"] == again.commitment != game.commitment
    assert ann.post(f"{game.path}/rematch", tokens[0])["game"] != again.id
