from cardgolf.engine import DISCARD, GRID
from cardgolf.engine.testing import Stacked

PACK = "AS 2S 3S 4S 5S 6S  AH 2H 3H 4H 5H 6H  9D  TD"
ALL_UP = "take 3, pass, take 4, pass, take 5, pass, take 6"


def begun(**options):
    return Stacked("golf6", PACK, **options).play("flip 1, flip 2, flip 1, flip 2")


def test_nobody_sees_a_card_until_each_in_turn_flips_two():
    game = Stacked("golf6", PACK)
    assert game.sees(0, GRID[0]) == "? ? ? ? ? ?"
    assert game.play("flip 5").moves == ["flip 1", "flip 2", "flip 3", "flip 4", "flip 6"]
    assert (game.turn, game.play("flip 1").turn) == (0, 1)
    assert game.sees(1, GRID[0]) == "AS ? ? ? 5S ?"
    assert game.play("flip 1, flip 2").moves == [
        "draw",
        *(f"take {n}" for n in range(1, 7)),
        "pass",
    ]


def test_a_card_swapped_or_taken_in_lies_face_up():
    game = begun().play("draw, swap 3, take 6")
    assert game.sees(None, GRID[0]) == "AS 2S TD ? ? ?"
    assert game.sees(None, GRID[1]) == "AH 2H ? ? ? 3S"
    assert game.sees(None, DISCARD) == "9D 6H"


def test_discarding_turns_no_card_up():
    game = begun().play("draw, discard")
    assert (game.sees(None, GRID[0]), game.turn) == ("AS 2S ? ? ? ?", 1)


def test_a_pass_changes_nothing_but_the_turn():
    game = begun()
    before = game.view(None).zones
    assert (game.play("pass").view(None).zones, game.turn) == (before, 1)


def test_passing_can_be_forbidden():
    assert "pass" not in begun(allow_pass=False).moves
    assert "pass" not in begun(preset="classic").moves
    assert "pass" in begun(preset="classic", allow_pass=True).moves


def test_the_round_ends_at_once_when_a_grid_is_all_up():
    assert begun().play(ALL_UP).scores == [[1 + 2 + 9 + 3 + 4 + 5, 21]]


def test_with_last_turn_the_others_get_one_more():
    game = begun(last_turn=True).play(ALL_UP)
    assert (game.scores, game.turn) == ([], 1)
    assert len(game.play("draw, discard").scores) == 1


def test_with_flip_on_discard_a_flip_ends_the_turn_and_may_end_the_round():
    game = begun(flip_on_discard=True).play("draw, discard")
    assert game.moves == ["flip 3", "flip 4", "flip 5", "flip 6"]
    game.play("flip 3, pass, draw, discard, flip 4, pass, draw, discard, flip 5, pass")
    assert game.play("draw, discard, flip 6").scores == [[21, 21]]
