from itertools import accumulate, product

import pytest
from openskill.models import BradleyTerryFull

from cardgolf.frontends.club.ratings import Skill, after_game


def table(*people, names="ABCDEF", **more):
    """A game in which each of these has a seat, with a token."""
    game = people[0].new(*[None] * len(people), **more)
    game.tokens = [person.join(game, name) for person, name in zip(people, names, strict=False)]
    return game


def beat(winner, loser, names="AB"):
    return winner.beat(loser, names)


def board(browser, *fields, **query):
    players = browser.get("leaderboard", **query)["players"]
    return [tuple(player[field] for field in fields) for player in players]


def test_the_first_game_between_two_visitors_is_rated_as_openskill_rates_it(ann, bob, stranger):
    game, model = beat(ann, bob), BradleyTerryFull()
    won, lost = (
        round(1000 + 20 * it.ordinal())
        for (it,) in model.rate([[model.rating()], [model.rating()]])
    )
    assert board(bob, "name", "rating", "games", "wins", "provisional", "mine") == [
        ("A", won, 1, 1, True, False),
        ("B", lost, 1, 0, True, True),
    ]
    assert [who.get(f"{game.path}/access")["rating"] for who in (ann, bob, stranger)] == [
        {"before": 1000, "after": won},
        {"before": 1000, "after": lost},
        None,
    ]
    assert board(ann, "name", variant="scat") == []
    ann.get("leaderboard", variant="snap", refused="unknown_variant")


def test_a_rating_is_provisional_for_ten_games_and_a_rebuild_reproduces_it(ann, bob, cli):
    for number in range(10):
        assert all(provisional for (provisional,) in board(ann, "provisional"))
        beat(*[ann, bob][:: 1 if number % 3 else -1])
    before = ann.get("leaderboard")
    cli("rebuild")
    assert ann.get("leaderboard") == before
    assert board(ann, "games", "wins", "provisional") == [(10, 6, False), (10, 4, False)]


def test_a_result_counts_for_who_sat_down_whatever_the_seat_is_called(ann, bob, stranger):
    for name in "A", "bot:easy":
        game = table(stranger, bob, names=["Cy", "Bob"], options={"rounds": 2})
        bob.finish(game, game.tokens, rounds=1)
        bob.post(f"{game.path}/substitute", game.tokens[1], name=name)
        bob.post(f"{game.path}/resign", game.tokens[1])
    beat(stranger, ann, names=["Cy", "Bob"])
    assert board(bob, "games", "wins", "mine") == [(3, 3, False), (1, 0, False), (2, 0, True)]
    (stats,) = stranger.get("profile/stats")["stats"]
    assert {name: it["won"] for name, it in stats["head_to_head"].items()} == {
        "Bob": 2,
        "Bob (2)": 1,
    }


def test_the_operators_figures_go_by_the_name_that_each_sat_down_under(ann, bob, cli, host):
    game = table(ann, bob, names=["Cy", "Bob"])
    bob.post(f"{game.path}/substitute", game.tokens[1], name="Ann")
    ann.finish(game, game.tokens)
    for command in "games", "rounds", "stats":
        for form in [], ["--csv"]:
            shown = cli(command, *form).stdout
            assert ("Bob" in shown, "Ann" in shown) == (True, False)
    assert cli("games", "--player", "Ann").stdout == "No games.\n"
    for view in "seats", "rounds":
        assert set(host.store.backend.query(f"SELECT player FROM {view}")) == {("Cy",), ("Bob",)}
    assert ann.get("games")["games"][0]["players"] == ["Cy", "Bob"]


def test_a_bot_as_partner_counts_as_a_newcomer(ann, bob, stranger):
    game = ann.new("Ann", None, None, "bot:random", options={"rounds": 1, "teams": 2})
    tokens = [game.tokens[0], bob.join(game, "Bob"), stranger.join(game, "Cy")]
    won, model = ann.finish(game, tokens)["winners"], BradleyTerryFull()
    pairs = [[model.rating(), model.rating()] for _ in range(2)]
    hers, his = model.rate(pairs, ranks=[int(seat not in won) for seat in (0, 1)])
    assert [who.get("leaderboard")["own"]["rating"] for who in (ann, bob, stranger)] == [
        round(1000 + 20 * team[0].ordinal()) for team in (hers, his, hers)
    ]


def test_a_game_that_was_arranged_or_helped_is_not_rated(ann, bob, cli, host):
    def hand_over(game):
        host.substitute(game.id, 1, "Bob")
        link = cli("link", game.id, "--seat", 1).stdout.strip().rpartition("/")[2]
        his = bob.post(f"{game.path}/links/use", link=link)["token"]
        ann.finish(game, [game.tokens[0], his])

    for arranged in {"seed": "1"}, {"stack": ["KS"]}:
        hand_over(seeded := ann.new("Ann", "bot:random", **arranged))
    hand_over(ann.table(ann.post(f"{seeded.path}/fork", version=1, seat=0)))
    hinted = ann.new("Ann", "bot:random")
    ann.post(f"{hinted.path}/hint", hinted.tokens[0], bot="random")
    hand_over(hinted)
    beat(ann, ann)
    assert board(ann, "games") == []
    hand_over(ann.new("Ann", "bot:random"))
    assert board(ann, "games") == [(1,), (1,)]


@pytest.mark.parametrize(("count", "teams"), [(3, 0), (6, 0), (4, 2), (6, 3)])
def test_players_are_rated_by_their_places_and_partners_alike(served, browser, count, teams):
    people = [browser(served) for _ in range(count)]
    game = table(*people, options={"rounds": 1} | ({"teams": teams} if teams else {}))
    totals = people[0].finish(game, game.tokens)["totals"]
    sides = [sum(totals[seat % teams :: teams]) for seat in range(count)] if teams else totals
    ratings = [person.get("leaderboard")["own"]["rating"] for person in people]
    for side, rating in zip(sides, ratings, strict=True):
        assert sum(other < side for other in sides) == sum(other > rating for other in ratings)


def test_a_better_place_always_earns_more_however_the_players_tie():
    for steps in product((0, 1), repeat=5):
        places = [0, *accumulate(steps)]
        ratings = [team[0].rating for team in after_game([[Skill()]] * 6, places)]
        for place, rating in zip(places, ratings, strict=True):
            assert sum(other < place for other in places) == sum(it > rating for it in ratings)


def test_a_player_can_stay_off_the_leaderboard_and_is_shown_by_their_profiles_name(ann, bob):
    beat(ann, bob)
    ann.post("profile", key="leaderboard", value=False)
    bob.post("profile", key="name", value="Bobby")
    assert board(ann, "name") == [("Bobby",)]
    assert ann.get("leaderboard")["own"]["wins"] == 1


def test_an_audit_finds_a_rating_that_the_log_does_not_give(ann, bob, cli, host):
    beat(ann, bob)
    assert len(board(ann, "name")) == 2
    cli("audit", "--jobs", 1)
    host.store.backend.query("UPDATE projections SET data = '{}' WHERE projection = 'ratings'")
    assert "ratings/" in cli("audit", "--jobs", 1, status=1).stdout
