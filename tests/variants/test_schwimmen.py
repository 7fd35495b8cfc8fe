import pytest

from cardgolf.engine import HAND
from cardgolf.engine.testing import Stacked

PACK = "7S 8S 9H  7D 8D 9C  TH JC QD  KS KH KD"


def kept(cards=PACK, **more):
    return Stacked("schwimmen", cards, **more).play("keep")


def test_the_first_player_keeps_or_takes_the_spare_unseen_and_the_other_is_the_pool():
    game = Stacked("schwimmen", PACK)
    assert (game.moves, game.sees(0, "spare")) == (["keep", "spare"], "? ? ?")
    assert kept().sees(None, "pool") == "QD JC TH"
    game.play("spare")
    assert sorted(game.sees(None, "pool").split()) == ["7S", "8S", "9H"]
    assert (game.sees(0, HAND[0]), game.sees(1, HAND[0]), game.turn) == ("TH QD JC", "? ? ?", 0)


def test_a_turn_exchanges_one_card_yours_first_or_all_three():
    game = kept().play("exchange 9H JC")
    assert (game.sees(0, HAND[0]), game.sees(0, "pool")) == ("7S 8S JC", "QD 9H TH")
    game.play("exchange all")
    assert (game.sees(1, HAND[1]), game.sees(0, "pool")) == ("9H TH QD", "7D 8D 9C")


def test_nobody_knocks_on_their_first_turn_and_a_knock_gives_last_turns():
    game = kept()
    assert "knock" not in game.moves
    assert "knock" not in game.play("pass").moves
    assert "knock" not in game.play("exchange 9C QD, knock").moves
    assert game.play("pass").scores == [[1, 0]]


def test_when_all_pass_in_a_row_the_pool_is_replaced():
    assert kept().play("pass, exchange 9C QD, pass").sees(0, "pool") == "9C JC TH"
    assert kept().play("pass, pass").sees(0, "pool") == "KS KH KD"


def test_the_round_is_scored_when_the_stock_cannot_replace_the_pool():
    game = kept().play("pass, pass," * 7)
    assert game.scores == []
    assert game.play("pass, pass").scores == [[0, 0]]  # and as all are equal, nobody loses


@pytest.mark.parametrize(
    ("cards", "move", "lost"),
    [
        ("AS KS 9H  7D 8D 9C  TD JD 7H  QS", "exchange 9H QS", [0, 1, 0]),
        ("AS AH 9H  7D 8D 9C  TD JD 7H  AC", "exchange 9H AC", [0, 1, 1]),
        ("AS KS 9H  7D 8D 9C  7C 8C 7H  QS", "exchange 9H QS", [0, 1, 1]),
    ],
)
def test_31_costs_the_lowest_a_life_at_once_and_three_aces_everyone_else(cards, move, lost):
    assert kept(cards, players=3).play(move).scores == [lost]


def test_31_as_dealt_ends_the_round():
    assert Stacked("schwimmen", "7D 8D 9C  AS KS QS").scores[0] == [1, 0]


def test_the_fourth_loss_puts_a_player_out():
    game = Stacked("schwimmen")
    while game.turn is not None:
        game.play(game.moves[-1])
    view = game.view(0)
    assert view.totals[view.winners[0]] < view.totals[1 - view.winners[0]] == 4
