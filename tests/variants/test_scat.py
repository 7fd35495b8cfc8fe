import pytest

from cardgolf.engine import HAND
from cardgolf.engine.testing import Stacked

PACK = "2S 3S 4H  5D 6D 7C  9H  TC"


def test_each_player_sees_their_own_three_cards():
    game = Stacked("scat", PACK)
    assert (game.sees(0, HAND[0]), game.sees(1, HAND[0])) == ("2S 3S 4H", "? ? ?")
    assert game.moves == ["draw", "take", "knock"]


def test_a_drawn_card_can_go_straight_back_but_a_taken_one_cannot():
    held = ["discard 2S", "discard 3S", "discard 4H"]
    assert Stacked("scat", PACK).play("draw").moves == [*held, "discard TC"]
    assert Stacked("scat", PACK).play("take").moves == held


def test_a_taken_card_can_be_discarded_a_turn_later():
    game = Stacked("scat", PACK).play("take, discard 2S, draw, discard TC, draw")
    assert "discard 9H" in game.moves


def test_others_do_not_learn_whether_the_drawn_card_was_kept():
    kept = Stacked("scat", "2S 3S 4H  5D 6D 7C  9H  TC").play("draw, discard 2S")
    thrown = Stacked("scat", "TC 3S 4H  5D 6D 7C  9H  2S").play("draw, discard 2S")
    assert (kept.view(1).zones, kept.view(1).last) == (thrown.view(1).zones, thrown.view(1).last)


def test_after_a_knock_everyone_else_has_one_last_turn_and_cannot_knock():
    game = Stacked("scat", PACK).play("knock")
    assert game.moves == ["draw", "take"]
    assert len(game.play("draw, discard TC").scores) == 1


def test_31_as_dealt_ends_the_round_and_everyone_without_it_loses_one():
    game = Stacked("scat", "2S 3S 4H  AD KD QD  AH KH TH  9C 8C 7C", players=4)
    assert (game.scores[0], game.view(0).round, game.turn) == ([1, 0, 0, 1], 2, 1)


def test_31_after_a_discard_ends_the_round_at_once_even_after_a_knock():
    game = Stacked("scat", "2S 3S 4H  AD KD 2C  9C 8C 7C  QD", players=3).play("knock, take")
    assert game.scores == []
    assert game.play("discard 2C").scores == [[1, 0, 1]]


@pytest.mark.parametrize(
    ("hands", "lost"),
    [
        ("KS QS 2H  2D 3C 4H  9C 8C 3H", [0, 1, 0]),  # the lowest loses one
        ("2D 3C 4H  KS QS 2H  9C 8C 3H", [2, 0, 0]),  # a knocker who is lowest alone loses two
        ("2D 3C 4H  2S 3D 4C  9C 8C 3H", [0, 1, 0]),  # a knocker who ties for lowest is safe
        ("KS QS 3H  2S 3D 4C  2D 3C 4H", [0, 1, 1]),  # all in a tie lose one
        ("2H 3S 4D  2S 3D 4C  2D 3C 4H", [0, 1, 1]),  # all equal, after a knock
    ],
)
def test_who_loses_after_seat_0_knocks(hands, lost):
    game = Stacked("scat", f"{hands}  JD  7H 6H", players=3)
    assert game.play("knock, draw, discard 7H, draw, discard 6H").scores == [lost]


def test_if_nobody_knocked_and_all_are_equal_nobody_loses():
    game = Stacked("scat", "2S 3D 4C  2D 3C 4H  JD  7H 6H", turn_limit=1)
    assert game.play("draw, discard 7H, draw, discard 6H").scores == [[0, 0]]


def test_a_player_who_is_out_gets_no_cards_and_the_next_one_in_starts():
    game = Stacked("scat", "KS QS 2H  2D 3C 4H  9C 8C 3H  JD  7H 6H", players=3, lives=1)
    game.play("knock, draw, discard 7H, draw, discard 6H")
    assert (game.turn, game.sees(1, HAND[1]), game.view(0).players[1].out) == (2, "", True)
    assert game.play("knock").turn == 0
    game.play("draw").play(game.moves[0])
    result = game.view(0).results[1]
    assert (result.cards[1], result.scores[1]) == ((), 0)


def test_four_lives_lost_puts_a_player_out_and_the_last_one_in_wins():
    game = Stacked("scat")
    while game.turn is not None:
        assert max(game.view(0).totals) < 4
        game.play(game.moves[-1])
    view = game.view(0)
    (winner,) = view.winners
    assert view.totals[winner] < 4 <= view.totals[1 - winner]
