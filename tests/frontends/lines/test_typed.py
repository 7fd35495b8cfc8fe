from random import Random

import pytest
from toys import GAMES, nearest, play_randomly

from cardgolf.engine.games import OfferView
from cardgolf.frontends.lines.typed import meanings

TURN = "draw, take 1, take 3, knock"
HAND = "discard 7H, discard 7S, discard TD, discard JK"
NUMBERS = "discard -2, discard 2, discard 12"


def offers(moves):
    return [OfferView(move, move, ()) for move in moves.split(", ")]


@pytest.mark.parametrize(
    ("moves", "typed", "meant"),
    [
        (TURN, "d", "draw"),
        (TURN, "3", "take 3"),
        (TURN, "take #3", "take 3"),
        (TURN, "t3", "take 3"),
        (TURN, " Knock! ", "knock"),
        (TURN, "take", "take 1, take 3"),
        (TURN, "take 2", ""),
        (TURN, "drop", ""),
        (TURN, "draw 3", ""),
        (TURN, "?!", ""),
        ("swap 1, swap 3, discard", "swap3", "swap 3"),
        ("take, take 1", "Take.", "take"),
        (HAND, "7♥", "discard 7H"),
        (HAND, "d7h", "discard 7H"),
        (HAND, "7", "discard 7H, discard 7S"),
        (HAND, "10", "discard TD"),
        (HAND, "1", ""),
        (HAND, "joker", "discard JK"),
        (NUMBERS, "2", "discard 2"),
        (NUMBERS, "-2", "discard -2"),
        (NUMBERS, "1", ""),
        ("exchange 1 2 3, exchange 1 2 4", "ex 1,2,4", "exchange 1 2 4"),
    ],
)
def test_what_is_typed_means_the_legal_moves_that_it_fits(moves, typed, meant):
    assert ", ".join(meanings(typed, offers(moves))) == meant


def test_a_label_means_its_move():
    assert meanings("piocher", [OfferView("draw", "Piocher", ())]) == ["draw"]


@pytest.mark.parametrize("variant", GAMES)
def test_a_whole_move_in_any_case_means_itself_alone(host, variant):
    names = "ABCD"[: nearest(host.plugins, variant, 4)]
    for game in play_randomly(host, host.start(variant, names, seed="1"), Random(0), 30):
        legal = host.view(game, game.turn).offers
        for offer in legal:
            assert meanings(f"{offer.move.swapcase()}!", legal) == [offer.move]
