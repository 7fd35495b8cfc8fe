from random import Random

import pytest
from toys import play_randomly, random_setup

from cardgolf.engine.games import RESULTS, Standing, games, stats, to_json

LOW, HIGH = "AS 2S 3S 4S", "5H 6H 7H 8H"
MOVES = ["ready", "ready", "knock", "draw", "discard"]


def test_rebuilding_gives_the_very_projections_that_were_kept_up_live(host):
    rng = Random(0)
    for seed in range(12):
        game = host.start(*random_setup(host.plugins, rng), seed=str(seed))
        for _ in play_randomly(host, game, rng, limit=rng.choice([5, 60, 200])):
            if rng.random() < 0.2:
                RESULTS.rows(host.store)
    live = list(games(host.store)), list(games(host.store, over=False)), stats(host.store)
    assert all(live)
    host.store.drop_projections()
    assert live == (list(games(host.store)), list(games(host.store, over=False)), stats(host.store))
    for found in live[0]:
        view = host.view(found.game, None)
        assert (found.totals, found.winners, found.version) == (
            [*view.totals],
            [*view.winners],
            view.version,
        )


def test_statistics_count_wins_rounds_streaks_and_rivals(host):
    for first, second in (LOW, HIGH), (LOW, "AH 2H 3H 4H"), (HIGH, LOW), (LOW, HIGH):
        host.start("golf4", ["Ann", "Bob"], {"rounds": 1}, stack=[first, second], moves=MOVES)
    host.start("golf4", ["Ann", "Bob"])
    ann, bob = stats(host.store)
    assert (ann.games, ann.wins, ann.average_round, ann.best_round) == (4, 3, 14, 10)
    assert (ann.streak, ann.best_streak, bob.streak, bob.best_streak) == (1, 2, 0, 2)
    tally = ann.head_to_head["Bob"]
    assert (tally.won, tally.lost, tally.shared) == (2, 1, 1)


def test_games_are_filtered_and_come_newest_first(host):
    old, new = host.start("scat", ["Ann", "bot:thumb"]).id, host.start("golf4", "AB").id

    def listed(**filters):
        return [found.game for found in games(host.store, **filters)]

    assert listed() == [new, old]
    host.resign(old, 0)
    assert listed() == [old, new]
    assert listed(variant="scat") == listed(player="ann") == listed(player="thumb") == [old]
    assert (listed(over=True), listed(over=False)) == ([old], [new])


def test_a_game_counts_once_against_a_name_that_holds_several_seats(host):
    moves = ["ready"] * 4 + ["knock"] + ["draw", "discard"] * 3
    hands = ["5H 6H 7H 8H", "5D 6D 7D 8D", "5C 6C 7C 8C"]
    for place in 0, 0, 2:
        stack = [*hands[:place], LOW, *hands[place:]]
        host.start("golf4", ["Ann", *["bot:medium"] * 3], {"rounds": 1}, None, stack, moves)
    ann, bot = stats(host.store)
    assert to_json(ann.head_to_head) == {"bot:medium": {"won": 2, "lost": 1, "shared": 0}}
    assert to_json(bot.head_to_head) == {"Ann": {"won": 1, "lost": 2, "shared": 0}}
    alone = Standing("Ann", "golf4")
    for game in games(host.store):
        alone.add(game, 0)
    assert alone.head_to_head == ann.head_to_head


def test_partners_are_not_rivals_even_under_a_rivals_name(host):
    moves = ["ready"] * 4 + ["knock"] + ["draw", "discard"] * 3
    stack = [LOW, "5H 6H 7H 8H", "AH 2H 3H 4H", "5C 6C 7C 8C"]
    for seats in ["Ann", "Bob", "Cy", "Di"], ["Ann", *["bot:medium"] * 3]:
        host.start("golf4", seats, {"rounds": 1, "teams": 2}, None, stack, moves)
    rivals = {
        s.player: {k: (t.won, t.lost) for k, t in s.head_to_head.items()} for s in stats(host.store)
    }
    assert rivals["Ann"] == dict.fromkeys(["Bob", "Di", "bot:medium"], (1, 0))
    assert rivals["Bob"] == dict.fromkeys(["Ann", "Cy"], (0, 1))
    assert rivals["bot:medium"] == {"Ann": (0, 1)}


def test_a_finished_game_writes_no_more_for_all_the_names_that_came_before(host):
    def written_by_a_game_of(name):
        host.resign(host.start("golf4", [name, "bot:medium"], seed="1").id, 0)
        RESULTS.rows(host.store)
        sql = "SELECT sum(length(data)) FROM projections WHERE position = ?"
        return host.store.backend.query(sql, [host.store.position()])[0][0]

    assert len({written_by_a_game_of(f"Player {n}") for n in range(9)}) == 1


@pytest.mark.parametrize(
    ("seats", "players"),
    [
        (["Kim", "Kim "], ["Kim A", "Kim B"]),
        (["Ren\u00e9e", "Rene\u0301e"], ["Ren\u00e9e A", "Rene\u0301e B"]),
        (["Medium bot", "bot:medium"], ["Medium bot A", "bot:medium"]),
    ],
)
def test_namesakes_at_one_table_are_two_players_with_one_game_each(host, seats, players):
    host.start("golf4", seats, {"rounds": 1}, stack=[LOW, HIGH], moves=MOVES)
    assert {s.player: (s.games, s.wins) for s in stats(host.store)} == {
        players[0]: (1, 1),
        players[1]: (1, 0),
    }
    assert [game.players for game in games(host.store, player=seats[0])] == [players]


def test_away_from_a_server_a_game_counts_for_whoever_has_the_seat_last(host):
    game = host.start("golf4", ["Ann", "Bob"]).id
    host.substitute(game, 0, "Cy")
    host.resign(game, 0)
    assert [standing.player for standing in stats(host.store)] == ["Bob", "Cy"]
