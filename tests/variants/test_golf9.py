from cardgolf.engine import GRID
from cardgolf.engine.testing import Stacked

OPENING = "flip 1, flip 2, flip 3, flip 1, flip 2, flip 3"


def test_each_player_flips_three_of_nine_cards_in_rows_of_three():
    game = Stacked("golf9", "AS 2S 3S").play("flip 1, flip 2")
    assert (game.turn, game.play("flip 3").turn) == (0, 1)
    assert game.sees(1, GRID[0]) == "AS 2S 3S ? ? ? ? ? ?"
    assert {zone.columns for zone in game.view(0).zones if zone.name == "grid"} == {3}


def test_there_is_no_pass():
    assert Stacked("golf9").play(OPENING).moves == ["draw", *(f"take {n}" for n in range(1, 10))]


def test_the_others_get_a_last_turn():
    game = Stacked("golf9").play(OPENING)
    game.play(", draw, discard, ".join(f"take {slot}" for slot in range(4, 10)))
    assert (game.scores, game.turn) == ([], 1)
    assert len(game.play("take 1").scores) == 1
