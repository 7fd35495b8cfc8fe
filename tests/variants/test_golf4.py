import pytest

from cardgolf.engine import DISCARD, GRID
from cardgolf.engine.testing import Stacked

PACK = "AS 2S 3S 4S  5H 6H 7H 8H  9D  TD JD"


def begun(cards=PACK, **options):
    return Stacked("golf4", cards, **options).play("ready, ready")


def test_a_seat_sees_its_near_row_until_it_is_ready_in_its_turn():
    game = Stacked("golf4", PACK)
    assert [game.sees(seat, GRID[seat]) for seat in (0, 1)] == ["? ? 3S 4S", "? ? 7H 8H"]
    assert game.sees(1, GRID[0]) == "? ? ? ?"
    assert game.moves == ["ready"]
    game.play("ready")
    assert [game.sees(seat, GRID[seat]) for seat in (0, 1)] == ["? ? ? ?", "? ? 7H 8H"]
    assert game.sight(0).cards(GRID[0]) == [None, None, "3S", "4S"]


def test_a_turn_is_a_draw_a_take_or_a_knock():
    game = begun()
    assert game.moves == ["draw", "take 1", "take 2", "take 3", "take 4", "knock"]
    assert game.play("draw").moves == ["swap 1", "swap 2", "swap 3", "swap 4", "discard"]


def test_a_swapped_card_goes_in_unseen_and_the_old_one_face_up_on_the_discards():
    game = begun().play("draw, swap 2")
    assert (game.sees(0, GRID[0]), game.sees(1, DISCARD)) == ("? ? ? ?", "9D 2S")
    assert [game.sight(seat).cards(GRID[0])[1] for seat in (0, 1)] == ["TD", None]


def test_a_drawn_card_may_be_discarded():
    game = begun().play("draw, discard")
    assert (game.sees(1, DISCARD), game.turn) == ("9D TD", 1)


def test_a_taken_card_replaces_a_slot_and_everyone_can_follow_it():
    game = begun().play("take 1")
    assert (game.sees(0, GRID[0]), game.sees(0, DISCARD), game.turn) == ("? ? ? ?", "AS", 1)
    assert game.sight(1).cards(GRID[0]) == ["9D", None, None, None]


def test_after_a_knock_everyone_else_has_one_last_turn_and_cannot_knock():
    game = Stacked("golf4", players=3).play("ready, ready, ready, take 1, knock")
    for seat in 2, 0:
        assert (game.turn, "knock" in game.moves, game.scores) == (seat, False, [])
        game.play("draw, discard")
    assert len(game.scores) == 1


@pytest.mark.parametrize(
    ("cards", "penalty", "scores"),
    [
        ("5H 6H 7H 8H AS 2S 3S 4S", 0, [26, 10]),
        ("5H 6H 7H 8H AS 2S 3S 4S", 7, [33, 10]),
        ("AH 2H 3H 4H AS 2S 3S 4S", 7, [17, 10]),
        ("AS 2S 3S 4S 5H 6H 7H 8H", 7, [10, 26]),
    ],
)
def test_only_a_knocker_who_is_not_lowest_alone_pays_any_penalty(cards, penalty, scores):
    options = {"knock_penalty": penalty} if penalty else {}
    assert begun(cards, **options).play("knock, draw, discard").scores == [scores]
