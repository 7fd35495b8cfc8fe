from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

DAY = 24 * 3600


def to_midnight(served, visitor):
    return datetime.fromisoformat(visitor.get("profile")["next_reward"]).timestamp() - served.now()


@pytest.fixture
def tabs(served, serve, ann, browser):
    """Post at once from eight of Ann's tabs, on two servers."""
    served.advance(ahead := to_midnight(served, ann) + DAY / 2)
    (other := serve()).advance(ahead)
    opened = [browser(server, like=ann) for server in [served, other] * 4]

    def post(path, bodies):
        with ThreadPoolExecutor(8) as pool:
            return list(pool.map(lambda t, b: t.http.post(path, json=b).json(), opened, bodies))

    return post


def test_settings_are_the_visitors_own_and_outlast_the_server(served, ann, bob, cli):
    chosen = {"name": "Оля", "game": "scat", "bot": "easy", "pace": "fast", "language": "uk"}
    chosen |= {"theme": "dark", "sound": False, "confirm": True}
    usual = bob.get("profile")
    for key, value in {**chosen, "golf6.last_turn": True, "scat.triple": 30.5}.items():
        ann.post("profile", key=key, value=value)
    served.restart()
    profile = ann.get("profile")
    assert {key: profile[key] for key in chosen} == chosen
    assert profile["rules"] == {"golf6": {"last_turn": True}, "scat": {"triple": 30.5}}
    assert bob.get("profile") == usual
    assert "Оля" not in cli("settings").stdout


def test_a_bad_setting_changes_nothing(ann, host):
    bad = [("coins", 9), ("subscriber", True), ("back", "tree"), ("sound", 1), ("theme", "red")]
    bad += [("name", "bot:easy"), ("golf4.rounds", 101), ("rules", "x"), ("name", None)]
    for key, value in bad:
        ann.post("profile", key=key, value=value, refused="bad_request")
    assert host.store.position() == 0


def test_the_reward_comes_once_a_day_and_again_at_midnight(served, ann):
    served.advance(to_midnight(served, ann) + DAY - 60)
    assert [ann.post("profile/reward")["granted"] for _ in range(2)] == [1, 0]
    assert ann.get("profile")["reward"] == 0
    served.advance(61)
    assert ann.get("profile")["reward"] == 1
    assert [ann.post("profile/reward")["coins"] for _ in range(2)] == [2, 2]
    served.advance(-DAY)
    assert ann.post("profile/reward")["granted"] == 0


def test_a_subscriber_gets_one_more(served, ann, cli):
    cli("subscriber", visitor := ann.get("profile")["visitor"])
    assert ann.post("profile/reward")["granted"] == 2
    cli("subscriber", visitor, "--off")
    served.advance(DAY)
    assert ann.post("profile/reward")["granted"] == 1
    assert "24" in cli("subscriber", "Ann", status=2).stderr


def test_a_reward_and_a_win_count_once_from_many_tabs(ann, bob, tabs):
    ann.beat(bob)
    assert sum(reply["granted"] for reply in tabs("/api/profile/reward", [{}] * 8)) == 1
    assert ann.get("profile")["coins"] == 2


def test_coins_cannot_be_spent_twice(ann, bob, tabs):
    for _ in range(6):
        ann.beat(bob)
    replies = tabs(
        "/api/profile/backs", [{"back": b} for b in ["kalyna", "stars"] for _ in range(4)]
    )
    profile = ann.get("profile")
    assert sum(reply["ok"] for reply in replies) == 4
    assert profile["backs"] == ["rushnyk", profile["back"]]
    assert profile["coins"] == 6 - profile["prices"][profile["back"]]
    assert ann.post("profile", key="back", value="rushnyk")["back"] == "rushnyk"
    ann.post("profile/backs", back="tree", refused="forbidden")
    ann.post("profile/backs", back="gold", refused="bad_request")


def test_a_win_earns_the_winner_one_coin(ann, bob):
    game = ann.beat(bob)
    assert [who.get(f"{game.path}/access")["coin"] for who in (ann, bob)] == [True, False]
    assert [who.get("profile")["coins"] for who in (ann, bob, ann)] == [1, 0, 1]


def test_a_visitor_lists_only_their_own_games(ann, bob, duel, stranger, host):
    host.start("golf4", ["Ann", "Bob"])
    solo = ann.new("Ann", "bot:random")
    assert [(g["game"], g["mine"]) for g in ann.get("games")["games"]] == [
        (solo.id, [0]),
        (duel.id, [0]),
    ]
    assert [(g["game"], g["mine"]) for g in bob.get("games")["games"]] == [(duel.id, [1])]
    assert stranger.get("games")["games"] == []
    assert [ann.get("games", limit=limit)["more"] for limit in (0, 1, 2)] == [False, True, False]


def test_statistics_go_by_the_visitors_seat_and_not_by_name(ann, bob, duel, stranger):
    end = ann.finish(duel, duel.tokens)
    later = [ann.beat(bob), bob.beat(ann)]
    stranger.beat(bob), ann.new("Ann", "bot:random")
    scores = [
        end["totals"][0],
        *(ann.get(it.path)["view"]["totals"][n] for n, it in enumerate(later)),
    ]
    ann.finish(both := ann.new("Ann", "Bob"), both.tokens)
    (stats,) = ann.get("profile/stats")["stats"]
    won = 0 in end["winners"]
    assert (stats["games"], stats["wins"], stats["best_round"]) == (3, 1 + won, min(scores))
    form = [(game["won"], game["average_round"]) for game in stats["form"]]
    assert form == [*zip([won, True, False], scores, strict=True)]
