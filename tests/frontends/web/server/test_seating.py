import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from cardgolf.engine.games import games, summary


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


def test_of_a_move_and_a_stand_in_that_race_only_one_stands(served, ann, bob, duel, monkeypatch):
    route, his, store = f"{duel.path}/stand-in", duel.tokens[1], served.host.store
    served.advance(121)

    def first(rival):
        """The rival's change lands just before the next one is stored."""

        def append(*given):
            monkeypatch.undo()
            rival()
            return store.append_all(*given)

        monkeypatch.setattr(store, "append_all", append)

    first(lambda: served.host.move(duel.id, 0, "ready"))
    bob.post(route, his, refused="forbidden")
    assert names(ann.get(duel.path)) == ["Ann", "Bob"]
    served.host.substitute(duel.id, 1, "bot:medium")
    bob.post(f"{duel.path}/moves", his, move="ready", refused="not_your_turn")
    assert served.host.load(duel.id).last_move is None


@pytest.mark.parametrize("stream", ["seats:", "visitor:"])
def test_a_store_that_fails_part_way_leaves_nothing_done(served, ann, bob, duel, host, stream):
    game, link = ann.new("Ann", None), ann.post(f"{duel.path}/links", duel.tokens[0])["link"]
    ann.finish(duel, duel.tokens)
    asked = {
        f"{game.path}/seats": {"invite": game.invite, "name": "Bob"},
        f"{duel.path}/links/use": {"link": link},
        f"{duel.path}/fork": {"version": 3, "seat": 0},
        "games": {"variant": "golf4", "seats": ["Bob", None]},
    } | ({f"{duel.path}/rematch": {}} if stream == "seats:" else {})
    before = host.store.position()
    with closing(sqlite3.connect(host.store.name)) as db:
        db.execute(
            f"CREATE TRIGGER full BEFORE INSERT ON events WHEN NEW.stream LIKE '{stream}%'"
            " BEGIN SELECT abs(-9223372036854775808); END"  # an error, as from a full disk
        )
        for path, fields in asked.items():
            bob.post(path, duel.tokens[1], refused="store_error", **fields)
        assert host.store.position() == before
        db.execute("DROP TRIGGER full")
    for path, fields in asked.items():
        bob.post(path, duel.tokens[1], **fields)


def test_two_players_who_ask_for_a_rematch_at_once_make_one_game(
    served, ann, bob, duel, host, monkeypatch
):
    ann.finish(duel, duel.tokens)
    route, store, his = f"{duel.path}/rematch", served.host.store, []

    def append_all(appends):
        monkeypatch.undo()
        his.append(bob.post(route, duel.tokens[1])["game"])
        return store.append_all(appends)

    monkeypatch.setattr(store, "append_all", append_all)
    assert [ann.post(route, duel.tokens[0])["game"]] == his
    assert {game.game for game in games(host.store)} == {duel.id, *his}


@pytest.mark.parametrize("by", ["pipe", "python"])
def test_the_operators_substitute_ends_a_seats_tokens(ann, bob, duel, stranger, cli, host, by):
    def substitute(name):
        if by == "python":
            return host.substitute(duel.id, 1, name)
        asked = {"op": "substitute", "game": duel.id, "seat": 1, "name": name}
        assert json.loads(cli("pipe", input=json.dumps(asked)).stdout)["ok"]
        return None

    his = duel.tokens[1]
    spare = bob.post(f"{duel.path}/links", his)["link"]
    bob.post(f"{duel.path}/substitute", his, name="Bobby")
    for name in "bot:random", "Bobby":
        substitute(name)
    with bob.watch(duel, his) as views:
        assert next(views)["seat"] == 1
        substitute("Carl")
        assert list(views) == []
    link = cli("link", duel.id, "--seat", 1).stdout.strip().rpartition("/")[2]
    token = stranger.post(f"{duel.path}/links/use", link=link)["token"]
    assert stranger.get(duel.path, token)["view"]["seat"] == 1
    bob.get(duel.path, his, refused="forbidden")
    bob.post(f"{duel.path}/resign", his, refused="forbidden")
    bob.post(f"{duel.path}/links/use", link=spare, refused="forbidden")
    assert bob.get(f"{duel.path}/access")["tokens"] == [None, None]
    assert bob.get("games")["games"] == []
    ann.post(f"{duel.path}/resign", duel.tokens[0])
    assert summary(host.store, duel.id).players == ["Ann", "Carl"]


@pytest.mark.parametrize("seats", [2, 3])
def test_asking_twice_gives_the_same_seat(ann, served, serve, browser, seats):
    game, bob = ann.new("Ann", *[None] * (seats - 1)), browser(served)
    bob.get("profile")
    tabs = [browser(server, like=bob) for server in (served, serve()) * 3]
    with ThreadPoolExecutor(6) as pool:
        tokens = set(pool.map(lambda tab, name: tab.join(game, name), tabs, ["Bob", " bob"] * 3))
    assert tokens == {bob.join(game, "Robert", person=0)}
    assert ann.join(game, "Ann") == game.tokens[0]
    assert names(ann.get(game.path))[2:] == [None] * (seats - 2)


def test_several_people_can_share_a_device_on_purpose(ann):
    game = ann.new(None, None, None)
    people = [("Kim", {}), ("Kim", {"person": 1}), ("Lee", {})]
    tokens = [ann.join(game, name, **more) for name, more in people]
    assert [ann.get(game.path, token)["view"]["seat"] for token in tokens] == [0, 1, 2]
    assert [ann.join(game, name, **more) for name, more in people] == tokens


def test_an_invitation_and_a_seat_come_with_the_house_rules_in_force(ann, bob):
    game = ann.new("Ann", None, options={"rounds": 3})
    seat = bob.post(f"{game.path}/seats", invite=game.invite, name="Bob")
    ann.post(f"{game.path}/resign", game.tokens[0])
    again = ann.post(f"{game.path}/rematch", game.tokens[0])
    in_force = ann.get(game.path)["view"]["options"]
    assert game.options == seat["options"] == again["options"] == in_force
    assert in_force["rounds"] == 3


@pytest.mark.parametrize("time", ["2026-13-45T99:99:99Z", "", "0001-01-01T00:00:00"])
def test_a_game_with_an_impossible_time_can_still_be_opened(ann, monkeypatch, time):
    monkeypatch.setattr("cardgolf.engine.loop.decisions.now", lambda: time)
    assert ann.get(f"{ann.new('Ann', 'Bob').path}/access")["idle"] == 0
