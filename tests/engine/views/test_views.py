import json
import re
from random import Random

import pytest
from toys import finished, toy_plugins

from cardgolf.engine import GRID, STOCK, Language, Refusal, grid, pile
from cardgolf.engine.games import Host, log, replay, to_json
from cardgolf.engine.testing import Stacked

PACK = ["AS 2S 3S 4S  5H 6H 7H 8H  9D  TD JD"]
MOVES = ["ready", "ready", "draw", "swap 1", "take 2"]


def taps(view):
    return {offer.move: [(tap.zone, tap.slot) for tap in offer.taps] for offer in view.offers}


def test_each_move_has_its_taps_and_a_move_with_no_card_is_a_button():
    game = Stacked("golf4").play("ready, ready")
    first, second = taps(game.view(0)), taps(game.play("draw").view(0))
    assert (first["draw"], first["take 2"], first["knock"]) == (
        [("stock", None)],
        [("grid/0", 2)],
        [],
    )
    assert (second["discard"], second["swap 4"]) == ([("discard", None)], [("grid/0", 4)])
    scat = Stacked("scat", "KC 2S 9H  2D 3D 4D 5D  7S").play("draw").view(0)
    assert taps(scat)["discard 9H"] == [("hand/0", 3)]


def test_a_shared_screen_needs_a_curtain_only_before_another_persons_secrets(host):
    game = host.start("golf4", ["A", "B"], moves=["ready"])
    mine, theirs = host.view(game, 0), host.view(game, 1)
    assert [theirs.needs_curtain(before) for before in (None, mine, theirs)] == [True, True, False]
    assert not mine.needs_curtain(theirs)
    assert not host.view(host.start("scat", ["A", "bot:random"]), 0).needs_curtain(None)


def test_a_view_never_shows_a_card_a_second_time_but_the_log_recalls_it(host):
    game = host.start("golf4", ["A", "B"], stack=PACK, moves=MOVES[:4])
    assert '"TD"' not in json.dumps(to_json(host.view(game, 0)))
    assert host.view(game, 0).last.told == ("A puts a card in slot 1 and discards AS.",)
    assert [entry.told for entry in log(host.store.read(game.id), 0, since=3)] == [
        ("A draws TD.",),
        ("A puts TD in slot 1 and discards AS.",),
    ]


def test_a_replay_shows_a_running_round_only_as_it_can_be_seen_now(host):
    game = host.start("golf4", ["A", "B"], stack=PACK, moves=MOVES)
    shown = json.dumps(to_json(list(replay(list(host.store.read(game.id)), 0))))
    assert [card in shown for card in ("3S", "TD", "AS", "9D", "6H")] == [False] * 3 + [True] * 2
    with pytest.raises(Refusal, match="only once the game is over"):
        list(replay(list(host.store.read(game.id)), face_up=True))


def test_a_replay_does_not_hint_that_a_remembered_card_is_a_twin_of_one_on_show(host):
    games = [
        host.start("golf4", "AB", stack=[f"2S 3S {near} 4S 5S 6S 7S 8S JK"], moves=MOVES[:3])
        for near in ("JK", "9H")
    ]
    one, other = (list(replay(list(host.store.read(game.id)), 0))[1].zones for game in games)
    assert one == other


def test_a_grid_with_rows_loses_whole_columns():
    def deal(table):
        table.deal(STOCK, GRID[0], 6)
        table.deal(STOCK, GRID[1], 4)

    plugins = toy_plugins(
        {"zones": [pile(STOCK), grid(GRID, rows=2)]}, deal=deal, moves=lambda: ["wait"]
    )
    assert [zone.columns for zone in Stacked("toy", plugins=plugins).view(0).zones] == [0, 3, 2]


def test_a_replay_hides_a_moves_card_once_that_has_gone_out_of_sight(host):
    moves = ["draw", "discard 2S", "take"]
    game = host.start("scat", ["A", "B"], stack=["2S 3S 4H 5D 6D 7C 9H"], moves=moves)
    assert list(replay(list(host.store.read(game.id))))[2].last.move == "discard ?"


def test_a_finished_round_is_replayed_as_the_seat_saw_it_and_a_finished_game_face_up(host):
    moves = [*MOVES, "knock", "take 1"]
    game = host.start("golf4", ["A", "B"], stack=PACK, moves=moves)
    views = list(replay(list(host.store.read(game.id)), 0))
    assert views[0].zones == host.view(host.load(game.id, 1), 0).zones
    assert not any(card for zone in views[-1].zones if zone.seat == 1 for card in zone.cards)
    host.resign(game.id, 0)
    first = next(replay(list(host.store.read(game.id)), face_up=True))
    assert all(card for zone in first.zones for card in zone.cards)


def test_a_result_says_how_each_score_came_about():
    game = Stacked("golf4", "9S 9H KD 5C  AS 2H 3D JK", knock_penalty=10)
    (result,) = game.play("ready, ready, knock, draw, discard").view(None).results
    assert result.reasons == (
        "9S 9H (pair) = 0, KD = 0, 5C = 5. Total 15, with 10 added.",
        "AS = 1, 2H = 2, 3D = 3, JK = -2. Total 4.",
    )
    assert [zone.cards for zone in result.zones if zone.name == "grid"] == list(result.cards)


def test_a_move_of_a_variants_own_is_told_in_its_own_words():
    plugins = toy_plugins(moves=lambda table: ["wager 8S H"], play=lambda table: table.end_turn())
    with Host(":memory:", plugins) as host:
        game = host.start("toy", "AB", moves=["wager 8S H"])
        assert host.view(game, 1, Language(symbols=True)).last.told == ("A: wager 8♠ H.",)


def test_players_of_one_name_are_told_apart(host):
    view = host.view(host.start("scat", ["bot:thumb", "Ann", "bot:thumb"]), None)
    assert [player.label for player in view.players] == ["Thumb bot A", "Ann", "Thumb bot B"]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Kim", "Kim "], ["Kim A", "Kim B"]),
        (["Ren\u00e9e", "Rene\u0301e"], ["Ren\u00e9e A", "Rene\u0301e B"]),
        (["Medium bot", "bot:medium"], ["Medium bot A", "Medium bot B"]),
        (["Kim", "Kim", "Kim A"], ["Kim B", "Kim C", "Kim A"]),
        (["Kim", "\u041aim", "Ki\u200bm"], ["Kim A", "\u041aim B", "Ki\u200bm C"]),
        (["Kim", "Kam"], ["Kim", "Kam"]),
    ],
)
def test_labels_at_one_table_differ_to_the_eye(host, names, labels):
    assert [player.label for player in host.view(host.start("scat", names), 0).players] == labels


@pytest.mark.parametrize("variant", ["golf4", "golf6", "golf9"])
def test_every_working_adds_up_whatever_the_house_rules_add_or_take_off(host, variant):
    house = {"out_bonus": 3, "lowest_bonus": 5, "out_penalty": 20, "blackjack": True, "rounds": 6}
    game, words = finished(host, host.start(variant, "ABC", house, "1"), Random(0)), set()
    for result in host.view(game, None).results:
        for reason, score in zip(result.reasons, result.scores, strict=True):
            total, change, how = re.search(r"Total (-?\d+)(?:, with (\d+) (\w+))?", reason).groups()
            counted = sum(map(int, re.findall(r"= (-?\d+)", reason)))
            assert counted + int(change or 0) * (1 if how == "added" else -1) == int(total) == score
            words.add(how)
    assert {None, "taken"} <= words
