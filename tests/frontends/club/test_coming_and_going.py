"""Leaving a table, rematches, the daily coin, and what a profile's owner is told."""

import json
import shutil
import subprocess
import sys
from datetime import datetime
from itertools import permutations
from pathlib import Path
from unittest.mock import Mock

import pytest

from cardgolf.engine.games import Host, audit
from cardgolf.frontends.club.cookies import digest
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.club.visitors import visitor_of

ROOT = Path(__file__).parents[3]
HOUR = 3600


def names(club, game):
    return list(club.host.load(game.id).names)


def verified(club, game, player, tmp_path):
    (report,) = audit([(game.id, club.host.store.read(game.id))], club.host.plugins)
    (record := tmp_path / "game.jsonl").write_text(player.send("GET", f"{game.path}/record"))
    outside = subprocess.run([sys.executable, ROOT / "examples/verify.py", record])
    return (report.status, outside.returncode) == ("verified", 0)


def test_a_guest_can_leave_before_the_deal_and_the_game_is_the_next_sitters(
    club, ann, bob, cy, tmp_path
):
    game = club.table(ann, bob, open=1, room={"listed": True}, rounds=1)
    token = bob.token(game)
    bob.do(game, "leave")
    assert names(club, game) == ["Ann", None, None]
    assert (bob.get("games")["games"], bob.get("tables")["tables"][0]["mine"]) == ([], False)
    assert (cy.join(game, entropy="c"), club.person("Di").join(game)) == (1, 2)
    for holder in token, cy.token(game):
        assert cy.attempt(f"{game.path}/leave", holder)["error"]["code"] == "forbidden"
    club.play(game)
    assert (bob.games_counted, cy.games_counted) == (0, 1)
    assert verified(club, game, ann, tmp_path)
    bob.forget()
    assert "Bob" not in ann.send("GET", f"{game.path}/log")
    assert ann.get(game.path)["view"]["players"][1]["name"] == "Cy"


def test_nobody_starts_the_clock_of_a_host_who_has_gone(club, ann, bob):
    game = club.table(ann, open=1, room={"listed": True, "clock": 60})
    club.now += 600
    for route, more in {"invitation": {}, "seats": {"name": "Bob"}}.items():
        refusal = bob.attempt(f"{game.path}/{route}", invite=game.invite, **more)["error"]
        assert refusal["message"].startswith("The host has left")
    ann.get(f"{game.path}/room")
    assert bob.join(game) == 1


@pytest.mark.parametrize("clock", [24 * HOUR, None])
def test_a_search_finds_only_quick_tables(club, ann, bob, clock):
    slow = club.table(ann, open=1, room={"listed": True, "clock": clock})
    assert bob.post("tables", variant="golf4")["game"] != slow.id


@pytest.mark.parametrize("order", [*permutations(range(4))][::5])
def test_a_rematch_keeps_the_teams_whoever_taps_first(club, order, tmp_path):
    people = [club.person(name) for name in ("Ann", "Bob", "Cy", "Di")]
    club.play(game := club.table(*people, rounds=1, teams=2))
    for person in (people[seat] for seat in order):
        person.join(again := club.game(person.do(game, "rematch")))
    assert [{*names(club, again)[team::2]} for team in (0, 1)] == [{"Ann", "Cy"}, {"Bob", "Di"}]
    club.play(again)
    assert verified(club, again, people[0], tmp_path)


def test_neither_a_second_device_nor_a_stranger_fills_a_rematch(club, ann, bob, cy):
    club.play(game := club.table(ann, bob))
    ann.lend(game, laptop := club.person("Ann"))
    ann.join(again := club.game(ann.do(game, "rematch")))
    assert laptop.join(club.game(laptop.do(game, "rematch"))) == 0
    refusal = cy.attempt(f"{again.path}/seats", invite=again.invite, name="Cy")["error"]
    assert "kept for the players" in refusal["message"]
    assert cy.attempt(f"{again.path}/invitation", invite=again.invite)["error"] == refusal
    assert names(club, again) == ["Ann", None]
    assert [it.get("tables")["rematches"] for it in (ann, laptop, bob)] == [
        [],
        [],
        [{"of": game.id, "title": "Four-card Golf", "waiting": ["Ann"]}],
    ]


def test_a_client_with_a_token_and_no_cookie_can_join_a_rematch(club, ann, bob):
    club.play(game := club.table(ann, bob))
    for player in bob, ann:
        made = club.person("").post(f"{game.path}/rematch", player.token(game))
        club.person(player.name).join(again := club.game(made))
    assert names(club, again) == ["Bob", "Ann"]


def test_an_invitation_that_gives_no_seat_says_why_at_once(club, ann, bob, cy):
    def told(game, invite=None):
        reply = cy.attempt(f"{game.path}/invitation", invite=invite or game.invite)
        return reply["ok"] or reply["error"]["message"]

    used, cancelled = club.table(ann, open=1), club.table(ann, open=1)
    assert (told(used), told(used, "x")) == (
        True,
        "This invitation is not for this table, or was cut short.",
    )
    bob.join(used)
    ann.do(cancelled, "cancel")
    assert told(used) == "Every seat in this game is taken."
    assert told(cancelled) == "The host has cancelled this table."


@pytest.mark.parametrize("action", ["start", "cancel"])
def test_a_table_with_no_room_as_the_first_release_left_it_is_still_its_hosts(
    club, ann, bob, action
):
    game = club.game({"game": club.host.start("golf4", [None] * 3).id})
    game.invite = ann.cookie.invite(game.id)
    club.host.store.append(f"seats:{game.id}", 0, [("invited", {"invite": digest(game.invite)})])
    ann.join(game), bob.join(game)
    assert bob.attempt(f"{game.path}/{action}")["error"]["code"] == "forbidden"
    ann.do(game, action)
    assert ann.get(f"{game.path}/room")["cancelled"] or None not in names(club, game)


@pytest.mark.parametrize("offset", [-8 * 60, 0, 330, 13 * 60])
def test_the_daily_coin_turns_over_at_the_players_own_midnight(club, ann, offset):
    for _ in range(3):
        profile = ann.post("profile/reward", offset=offset)
        opens = datetime.fromisoformat(profile["next_reward"]).timestamp()
        assert (profile["granted"], (opens + 60 * offset) % (24 * HOUR)) == (1, 0)
        assert 0 < opens - club.now <= 24 * HOUR
        club.now = opens - 1
        assert ann.get("profile")["reward"] == 0
        club.now = opens


def test_changing_time_zone_earns_no_more(club, ann, bob):
    for _ in range(10 * 24):
        club.now += HOUR
        ann.post("profile/reward", offset=0)
        for hours in 14, -12, 0, 7:
            bob.post("profile/reward", offset=60 * hours)
    assert ann.coins == 11 >= bob.coins
    assert "minutes" in ann.attempt("profile/reward", offset=15 * 60)["error"]["message"]


def test_a_link_names_both_profiles_before_it_merges_them_or_says_what_is_wrong(club, ann, bob):
    def told(link):
        reply = bob.attempt("profile/links/check", link=link)
        return reply if reply["ok"] else reply["error"]["message"]

    ann.post("profile", key="name", value="Ann")
    bob.post("profile/reward")
    bob.do(club.table(bob, open=1), "cancel")
    club.play(game := club.table(ann, bob), rounds=1)
    club.host.resign(game.id, 1)
    link, late = (ann.post("profile/links")["link"] for _ in range(2))
    assert told(link) == {
        "ok": True,
        "theirs": {"name": "Ann", "games": 1, "coins": 1},
        "own": {"name": "Bob", "games": 1, "coins": 1},
    }
    bob.post("profile/links/use", link=link)
    club.now += HOUR
    assert [told(it).split()[-1] for it in (link, late, "x")] == ["cancelled.", "old.", "whole."]


def test_a_device_says_whether_it_made_the_recovery_code(ann, bob):
    ann.post("profile/recovery")
    bob.post("profile/links/use", link=ann.post("profile/links")["link"])
    devices = bob.get("profile/devices")["devices"]
    assert {it["current"]: it["recovery"] for it in devices} == {True: False, False: True}


@pytest.mark.parametrize("seats", [["Kim", "Lou"], ["Lou", "Kim"]])
def test_forgetting_leaves_a_seat_that_a_friend_moved_to_their_own_phone(club, seats):
    kim, lou = club.person("Kim"), club.person("Lou")
    game = club.game(made := kim.post("games", variant="golf4", seats=seats))
    kim.lend(game, lou, made["tokens"][seats.index("Lou")])
    kim.forget()
    assert {*names(club, game)} == {"bot:medium", "Lou"}
    assert "Lou" in lou.send("GET", f"{game.path}/log")
    lou.forget()
    assert "Lou" not in kim.send("GET", f"{game.path}/log")


def test_forgetting_finds_the_owner_of_a_shared_device_by_their_profiles_name(club, cy):
    (kim := club.person("Kim")).post("profile", key="name", value="Kim")
    game = club.game(made := kim.post("games", variant="golf4", seats=["Lou", "Kim"]))
    kim.lend(game, cy, made["tokens"][1])
    cy.forget()
    assert names(club, game) == ["Lou", "Kim"]
    kim.forget()
    assert "Kim" not in cy.send("GET", f"{game.path}/log")


def test_a_forgotten_player_is_in_no_rematch_and_in_no_strangers_fork(club, ann, bob, cy):
    club.play(game := club.table(ann, bob))
    club.play(fork := club.game(cy.post(f"{game.path}/fork", version=4, seat=0, bot="random")))
    bob.forget()
    assert names(club, club.game(ann.do(game, "rematch"))) == [None, "bot:medium"]
    assert cy.get(f"{fork.path}/record")["error"]["code"] == "forbidden"


def test_forgetting_leaves_a_seat_that_was_only_borrowed(club, ann, bob, cy):
    ann.lend(game := club.table(ann, bob), cy)
    cy.forget()
    assert (names(club, game), cy.token(game)) == (["Ann", "Bob"], None)
    ann.do(game, "moves", move="ready")


@pytest.mark.parametrize("over", [False, True])
def test_a_forgotten_name_comes_back_by_no_link_and_only_players_get_the_record(
    club, bob, cy, over
):
    game = club.table(zelda := club.person("Zelda"), bob)
    zelda.lend(game, laptop := club.person("Laptop"))
    club.play(game, rounds=1 + over)
    zelda.forget()
    laptop.lend(game, phone := club.person("Phone"))
    paths = ["games", "profile", "profile/stats", "leaderboard", game.path]
    paths += [f"{game.path}/{it}" for it in ("access", "log", "replay", "room")]
    for _ in range(2):
        assert not [it for it in paths for who in (phone, bob) if "Zelda" in who.send("GET", it)]
        club.play(game)
    assert "Zelda" in bob.send("GET", f"{game.path}/record")
    assert cy.get(f"{game.path}/record")["error"]["code"] == "forbidden"


@pytest.mark.parametrize("name", ["store-1.db", "release-2/store.db"])
def test_in_a_store_of_an_earlier_release_nobody_loses_a_coin(
    club, ann, name, tmp_path, monkeypatch
):
    with Host(shutil.copy(ROOT / "tests/records" / name, tmp_path / "old.db")) as host:
        club.service, balances = Service(host), {}
        for stream in host.store.streams("visitor:"):
            events = [(it.type, json.loads(it.data)) for it in host.store.read(stream)]
            coins = (
                data.get("coins", 0) * (-1 if type == "bought" else 1) for type, data in events
            )
            balances[stream.partition(":")[2]] = sum(coins)
        assert balances
        for id, coins in balances.items():
            identity = ann.cookie, visitor_of(host.store, id)
            monkeypatch.setattr(
                "cardgolf.frontends.club.calls.identify", Mock(return_value=identity)
            )
            assert ann.coins >= coins
            assert all(
                ann.get(it)["ok"] for it in ("games", "profile/stats", "leaderboard", "tables")
            )


def test_a_link_to_a_profile_lasts_a_quarter_of_an_hour(club, ann, bob):
    link = ann.post("profile/links")["link"]
    club.now += 15 * 60 - 1
    assert bob.attempt("profile/links/check", link=link)["ok"]
    club.now += 2
    assert bob.attempt("profile/links/check", link=link)["error"]["code"] == "forbidden"


@pytest.mark.parametrize(("clock", "is_quick"), [(300, True), (301, False), (None, False)])
def test_a_seeker_is_sent_to_a_table_whose_clock_is_five_minutes_at_most(
    club, ann, bob, clock, is_quick
):
    game = club.table(ann, open=1, room={"listed": True, "clock": clock})
    assert (bob.post("tables", variant="golf4")["game"] == game.id) == is_quick


def test_a_fork_keeps_the_games_bots_unless_another_is_asked_for(club, ann, bob):
    club.play(game := club.table(ann, bob, bots=["random"], rounds=1))
    forks = [
        club.game(ann.post(f"{game.path}/fork", version=4, seat=0, **more))
        for more in ({}, {"bot": "thumb"})
    ]
    assert [names(club, fork)[1:] for fork in forks] == [
        ["bot:medium", "bot:random"],
        ["bot:thumb", "bot:thumb"],
    ]
