import pytest

from cardgolf.engine import GRID
from cardgolf.engine.testing import Stacked


def power(card, before=""):
    """Seat 0 has drawn `card` and discarded it."""
    game = Stacked("cambio", f"AS 2S 3S 4S  AH 2H 3H 5H  6D  {before and '6C'} {card}")
    return game.play(f"ready, ready, {before}, draw, discard")


def test_it_is_dealt_and_played_like_four_card_golf():
    game = Stacked("cambio", "AS 2S 3S 4S")
    assert game.sees(0, GRID[0]) == "? ? 3S 4S"
    assert game.play("ready, ready").moves == Stacked("golf4").play("ready, ready").moves


@pytest.mark.parametrize("card", ["AD", "6H", "KH", "KD", "JK"])
def test_low_cards_red_kings_and_jokers_have_no_power(card):
    assert power(card).turn == 1


def test_only_a_card_straight_from_the_stock_has_power():
    assert Stacked("cambio", "7S 2S 3S 4S").play("ready, ready, draw, swap 1").turn == 1
    assert Stacked("cambio", "7S 2S 3S 4S").play("ready, ready, take 1").turn == 1


@pytest.mark.parametrize("card", ["7C", "9C", "JC", "KC"])
def test_a_power_may_be_declined(card):
    assert power(card).play("skip").turn == 1


@pytest.mark.parametrize(
    ("card", "seat", "face"), [("7C", 0, "2S"), ("8C", 0, "2S"), ("9C", 1, "2H"), ("TC", 1, "2H")]
)
def test_a_card_looked_at_stays_in_view_until_ready(card, seat, face):
    game = power(card)
    assert game.moves == [*(f"look {seat} {slot}" for slot in (1, 2, 3, 4)), "skip"]
    game.play(f"look {seat} 2")
    assert (game.sees(0, GRID[seat]), game.sees(1, GRID[seat])) == (f"? {face} ? ?", "? ? ? ?")
    assert game.moves == ["ready"]
    assert (game.play("ready").sees(0, GRID[seat]), game.turn) == ("? ? ? ?", 1)


@pytest.mark.parametrize("card", ["JC", "QH"])
def test_an_exchange_is_unseen_and_a_card_once_seen_stays_known(card):
    game = power(card).play("exchange 3 1 4")
    assert game.sees(0, GRID[0]) == game.sees(0, GRID[1]) == "? ? ? ?"
    assert game.sight(0).cards(GRID[1]) == [None, None, None, "3S"]
    assert game.sight(0).cards(GRID[0]) == [None, None, None, "4S"]
    assert game.sight(1).cards(GRID[0]) == [None, None, "5H", None]


@pytest.mark.parametrize("card", ["KS", "KC"])
def test_a_black_king_looks_and_then_exchanges_or_not(card):
    game = power(card).play("look 1 2")
    assert game.sees(0, GRID[1]) == "? 2H ? ?"
    assert game.moves == [*(f"exchange {mine} 1 2" for mine in (1, 2, 3, 4)), "skip"]
    game.play("exchange 1 1 2")
    assert (game.sees(0, GRID[0]), game.sight(0).cards(GRID[0])[0]) == ("? ? ? ?", "2H")
    assert power(card).play("look 1 2, skip").sees(0, GRID[1]) == "? ? ? ?"


def test_a_knockers_cards_can_be_looked_at_but_not_exchanged():
    assert power("JC", before="draw, discard, knock").moves == ["skip"]
    assert power("KC", before="draw, discard, knock").play("look 1 1").moves == ["skip"]


def test_a_knocker_who_is_not_lowest_alone_adds_ten():
    assert power("AD", before="draw, discard, knock").scores == [[10, 21]]
    assert power("AD", before="knock").scores == [[10, 11]]
