"""Who gets a game's result, its rating and its coin."""

import json
from collections import Counter
from random import Random

import pytest

from cardgolf.engine.games import RESULTS, audit_store, stats
from cardgolf.engine.results.queries import seating
from cardgolf.eventstore import integrity
from cardgolf.frontends.club.ratings import RATINGS
from cardgolf.frontends.club.rooms import ROOMS


@pytest.mark.parametrize("count", [3, 6])
def test_in_a_game_of_lives_who_lasts_longer_is_higher_and_the_last_never_gains(club, count):
    people = [club.person(f"P{n}") for n in range(count)]
    game = club.table(*people, variant="scat", lives=2)
    club.play(game)
    view = people[0].get(game.path)["view"]
    lasted = [
        sum(result["played"][seat] for result in view["results"]) + (seat in view["winners"])
        for seat in range(count)
    ]
    gains = [person.gain(game) for person in people]
    assert len(set(lasted)) > 2 and gains[lasted.index(min(lasted))] < 0
    for rounds, gain in zip(lasted, gains, strict=True):
        assert sum(other > rounds for other in lasted) == sum(other > gain for other in gains)


def test_five_who_come_last_together_all_lose(club):
    people = [club.person(f"P{n}") for n in range(6)]
    game = club.table(*people, rounds=1)
    club.play(game, moves=6)
    ended = {"kind": "ended", "winners": [0]}
    club.host.store.append(game.id, 13, [("played", {"seat": 0, "effects": [ended]})])
    ratings = [person.get("leaderboard")["own"]["rating"] for person in people]
    assert ratings[0] > 1000 > ratings[1] and len(set(ratings[1:])) == 1
    assert [it["place"] for it in people[0].get("leaderboard")["players"]] == [1, 2, 2, 2, 2, 2]


@pytest.mark.parametrize("bot", ["bot:expert", "bot:medium"])
@pytest.mark.parametrize("room", [{}, {"clock": 30}])
def test_nobody_gains_by_a_bots_play(club, ann, bob, room, bot):
    game = club.table(ann, bob, room=room, rounds=3)
    club.play(game, rounds=1)
    ann.do(game, "substitute", name=bot)
    club.play(game, moves=2)
    ann.do(game, "substitute", name="Ann")
    club.play(game, rounds=2)
    club.host.resign(game.id, 1)
    assert (ann.gain(game), ann.coins, bob.gain(game) < 0) == (0, 0, True)


@pytest.mark.parametrize(("turns", "gains"), [(3, True), (4, False)])
def test_a_few_turns_lost_to_the_clock_are_no_bots_play(club, ann, bob, turns, gains):
    game = club.table(ann, bob, room={"clock": 5}, rounds=30)
    for played in range(1, turns + 1):
        club.play(game, rounds=2 * played)
        assert club.host.load(game.id).turn == 0
        club.run_out(game)
    club.play(game, rounds=2 * turns + 1)
    bob.do(game, "resign")
    assert (ann.gain(game) > 0, ann.coins) == (gains, gains)


def test_a_timeout_on_the_last_move_leaves_the_win_and_the_coin_with_the_person(club, ann, bob):
    while True:
        game = club.table(ann, bob, room={"clock": 5}, rounds=1)
        club.play(game, moves=3)
        club.run_out(game)
        if (view := bob.get(game.path)["view"])["winners"] == [1]:
            break
    assert (view["prompt"], bob.coins, bob.gain(game) > 0) == ("Bob wins the game.", 1, True)


@pytest.mark.parametrize("moves", [0, 2])
def test_rivals_who_resign_before_a_round_is_over_give_nothing_and_lose(club, ann, moves):
    for _ in range(10):
        game = club.table(ann, fresh := club.person("Bob"))
        club.play(game, moves=moves)
        fresh.do(game, "resign")
        assert fresh.gain(game) < 0
    assert (ann.coins, ann.get("leaderboard")["own"]) == (0, None)


def test_whoever_walks_away_after_playing_loses_whatever_their_bot_does(club, ann, bob):
    game = club.table(ann, bob, rounds=9)
    club.play(game, rounds=1)
    bob.do(game, "substitute", name="bot:expert")
    assert club.play(game).winners == (1,)
    assert (bob.gain(game) < 0, bob.coins, ann.gain(game)) == (True, 0, None)
    assert [it.wins for it in stats(club.host.store)] == [0, 0]
    assert bob.get("profile/stats")["stats"][0]["wins"] == 0


def test_someone_who_never_moved_is_left_out(club, ann, bob, cy):
    game = club.table(ann, bob, cy, rounds=1)
    cy.do(game, "substitute", name="bot:random")
    club.play(game)
    assert [(it.gain(game) is not None, it.games_counted) for it in (ann, bob, cy)] == [
        (True, 1),
        (True, 1),
        (False, 0),
    ]
    assert [(it.player, [*it.head_to_head]) for it in stats(club.host.store)] == [
        ("Ann", ["Bob"]),
        ("Bob", ["Ann"]),
    ]


def test_a_link_lends_a_seat_and_its_result_and_coin_stay_with_who_sat_down(club, ann, bob, cy):
    game = club.table(ann, bob)
    ann.lend(game, cy)
    assert [it["mine"] for it in cy.get("games")["games"]] == [[0]]
    club.play(game, rounds=1)
    bob.do(game, "resign")
    assert [(it.coins, it.games_counted) for it in (cy, ann)] == [(0, 0), (1, 1)]
    assert (cy.get("games")["games"], cy.gain(game)) == ([], None)


@pytest.mark.parametrize("room", [{"seed": "1"}, {"stack": ["KS"]}, {}])
def test_an_arranged_win_earns_nothing(club, ann, room):
    def won(made):
        club.play(game := club.game(made), rounds=1)
        club.host.resign(game.id, 1)
        return game

    first = won(ann.post("games", variant="golf4", seats=["Ann", "bot:random"], **room))
    won(ann.post(f"{first.path}/fork", version=2, seat=0))
    won(ann.post("games", variant="golf4", seats=["Ann", "Ann too"]))
    assert ann.coins == (not room)


def test_visitors_who_share_a_name_are_told_apart_everywhere(club, ann):
    for name in "Kim", "Kim", "Kіm", "Kim (2)":
        game = club.table(ann, kim := club.person(name))
        club.play(game, rounds=1)
        kim.do(game, "resign")
    apart = {"Kim", "Kim (2)", "Kіm", "Kim (2) (2)"}
    assert {it.player: it.games for it in stats(club.host.store)} == dict.fromkeys(apart, 1) | {
        "Ann": 4
    }
    assert {*club.host.store.backend.query("SELECT player FROM seats WHERE seat = 1")} == {
        *zip(apart)
    }
    movers = club.host.store.backend.query("SELECT player FROM moves WHERE seat = 1")
    assert {*movers} == {*zip(apart)}
    assert ann.get("profile/stats")["stats"][0]["head_to_head"].keys() == apart
    assert ann.get("games")["games"][2]["players"] == ["Ann", "Kim"]
    names = {it["name"].replace("і", "i") for it in ann.get("leaderboard")["players"]}
    assert names == {"Ann", "Kim A", "Kim B", "Kim C", "Kim (2)"}
    kim.post("profile", key="name", value="Player")
    assert kim.get("leaderboard")["own"]["name"] == "Player"


def test_the_leaderboard_has_letters_for_any_number_of_namesakes(club, ann):
    for _ in range(30):
        (rival := club.person("Player")).do(club.table(ann, rival), "resign")
    assert len({it["name"] for it in ann.get("leaderboard")["players"]}) == 30


@pytest.mark.parametrize("seed", range(12))
def test_whatever_people_do_each_result_has_one_visitor_and_each_win_pays_once(club, host, seed):
    rng, store = Random(seed), host.store
    people, games = [club.person(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")], []

    def sit(one, other, _):
        games.append(game := club.table(one, open=1, room={"clock": 5}, rounds=2))
        other.attempt(f"{game.path}/seats", invite=game.invite, name=other.name)

    def link(one, other, game):
        if link := one.attempt(f"{game.path}/links", one.token(game)).get("link"):
            other.post(f"{game.path}/links/use", link=link)

    def act(action, **body):
        return lambda one, _, game: one.attempt(f"{game.path}/{action}", one.token(game), **body)

    def play(_, __, game):
        if club.host.load(game.id).waiting:
            club.play(game, moves=6)

    def merge(one, other, _):
        other.post("profile/links/use", link=one.post("profile/links")["link"])

    steps = [sit, link, play, play, play, act("resign"), act("substitute", name="bot:random")]
    steps += [act("substitute", name="Back"), lambda *_: club.run_out(games[-1])]
    steps = steps * 4 + [merge, lambda one, *_: one.forget()]
    sit(*people[:2], None)
    for _ in range(60):
        rng.choice(steps)(*rng.sample(people, 2), rng.choice(games[-2:]))
        rng.choice(people).get("profile")

    profiles = {person.get("profile")["visitor"]: person for person in people}
    events = [(it.stream, it.type, json.loads(it.data)) for it in store.read_all()]
    paid = Counter(data["game"] for _, type, data in events if type == "settled" and data["coins"])
    counted = Counter(
        (it["game"], it["won"])
        for person in profiles.values()
        for standing in person.get("profile/stats")["stats"]
        for it in standing["form"]
    )
    assert any(club.host.load(game.id).over for game in games)
    for game in games:
        keys = [
            data for stream, type, data in events if (stream, type) == (f"seats:{game.id}", "keyed")
        ]
        first = {key["seat"]: key["visitor"] for key in reversed(keys)}
        assert dict(enumerate(it.visitor for it in seating(store, game.id).sitters)) == first
        winners = len(club.host.load(game.id).winners)
        assert paid[game.id] <= winners and counted[game.id, True] <= winners
        assert counted[game.id, False] <= 2 - winners
    for projection in RESULTS, RATINGS, ROOMS:
        projection.rows(store)
        assert integrity.false_rows(store, projection) == []
    assert not any(report.fault for report in audit_store(store, club.host.plugins))
