from pathlib import Path

from cardgolf.engine import HAND, Plugins
from cardgolf.engine.games import audit, read_records
from cardgolf.engine.testing import Stacked

MINE, THEIRS = "2S 3S 4S 5S 6S 7S 8D", "2C 3C 4C 5C 6C 7C JC"


def test_a_game_stored_under_rules_1_still_audits(plugins):
    with Path(__file__).with_name("crazy-eights.jsonl").open("rb") as file:
        (report,) = audit(read_records(file, "game"), plugins)
    assert "every move and outcome against the rules" in report.verified


def test_two_players_get_seven_cards_and_more_get_five():
    assert Stacked("crazy-eights").sees(0, HAND[1]).count("?") == 7
    assert Stacked("crazy-eights", players=3).sees(0, HAND[1]).count("?") == 5


def test_a_card_matches_rank_or_suit_and_an_eight_goes_on_anything():
    eights = ["play 8D S", "play 8D H", "play 8D D", "play 8D C"]
    assert Stacked("crazy-eights", f"{MINE} {THEIRS} 2H").moves == ["play 2S", *eights]
    assert Stacked("crazy-eights", f"{MINE} {THEIRS} KS").moves[:2] == ["play 2S", "play 3S"]


def test_an_eight_names_the_suit():
    game = Stacked("crazy-eights", f"{MINE} {THEIRS} KH").play("play 8D C")
    assert len(game.moves) == 7
    assert game.view(1).status == "The suit to follow is clubs."


def test_an_eight_turned_up_first_counts_as_its_suit():
    assert Stacked("crazy-eights", f"{THEIRS} {MINE} 8H").moves == ["draw"]
    assert len(Stacked("crazy-eights", f"{THEIRS} {MINE} 8C").moves) == 7


def test_one_draws_until_one_can_play():
    game = Stacked("crazy-eights", f"{THEIRS} {MINE} KH QD 9H").play("draw")
    assert game.moves == ["draw"]
    assert game.play("draw").moves == ["play 9H"]


def test_after_three_draws_one_passes():
    game = Stacked("crazy-eights", f"{THEIRS} {MINE} KH QD JD TD").play("draw, draw, draw")
    assert game.moves == ["pass"]
    assert game.play("pass").turn == 1


def test_the_first_empty_hand_ends_the_round_and_the_others_score_what_they_hold():
    game = Stacked("crazy-eights", "2S 3S 4S 5S 6S 7S 9S  TS JS QS KS AS 8H KD  8S AH", rounds=1)
    for mine, theirs in zip("23456", "TJQKA", strict=True):
        game.play(f"play {mine}S, play {theirs}S")
    game.play("play 7S, play 8H S, play 9S")
    assert game.scores == [[0, 10]]
    assert game.view(None).winners == (0,)


def test_eights_count_50_court_cards_10_and_aces_1():
    _, parts = Plugins().rules("crazy-eights").worth(["8H KD AC 7S"])
    assert [part.points for _, part in parts] == [50, 10, 1, 7]
