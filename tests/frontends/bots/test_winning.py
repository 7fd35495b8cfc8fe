from random import Random

import pytest

from cardgolf.engine import Language, Match
from cardgolf.frontends.bots.winning import best_move
from cardgolf.frontends.review.hints import advise
from cardgolf.frontends.review.review import review

LEVELS = ["easy", "medium", "expert", "search"]
ACE_SHOWING = "QH KH JH 5S 6S 7D AH"


def sight_after(plugins, variant, options, stack, moves=(), totals=None):
    match = Match(plugins.rules(variant, 2, options), "x", [stack])
    for move in moves:
        match.play(move)
    match.table.totals = totals or match.table.totals
    return match.sight(match.table.turn)


def choices(plugins, level, sight):
    return {sight.ask(plugins.bot(level, sight.variant), Random(seed)) for seed in range(3)}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("stack", "moves", "win"),
    [("AH KH 9H 5S 6S 7D 2C JH", ["draw"], "discard 9H"), (ACE_SHOWING, [], "take")],
)
def test_a_sure_win_is_always_taken(plugins, level, stack, moves, win):
    assert choices(plugins, level, sight_after(plugins, "scat", {"lives": 1}, stack, moves)) == {
        win
    }


def test_a_sure_win_is_the_hint_and_no_mistake(host):
    sight = sight_after(host.plugins, "scat", {"lives": 1}, ACE_SHOWING)
    advice = advise(sight, host.plugins.bot("expert", "scat"), Random(0), Language())
    assert (advice.move, advice.reason) == ("take", "It wins the game for certain.")
    game = host.start("scat", "AB", {"lives": 1}, "x", [ACE_SHOWING], ["take", "discard JH"])
    assert not review(list(host.store.read(game.id)), host.plugins).mistakes


def test_the_last_round_is_ended_from_far_ahead_and_not_from_far_behind(plugins):
    # Both have one card down, and the mover's grid is a little the better.
    stack = "2S 3S 4S 5S 6S 7S  2H 3H 4H 5H 6H 7H  9D  AD AC KD KC 4D 3D"
    moves = ["flip 1", "flip 2"] * 2 + [m for n in "334455" for m in ("draw", f"swap {n}")]

    def goes_out(totals):
        sight = sight_after(plugins, "golf6", {"rounds": 1}, stack, moves, totals)
        return choices(plugins, "expert", sight) == {"take 6"}

    assert goes_out((0, 40))
    assert not goes_out((40, 0))


def best_with(sight, values):
    return best_move(sight, dict.fromkeys(sight.moves, -9) | values, Random(0))


@pytest.mark.parametrize(
    ("options", "totals", "move"),
    [
        ({"rounds": 1}, (0, 15), "swap 2"),
        ({"rounds": 1}, (30, 0), "discard"),
        ({"rounds": 1}, (900, 0), "discard"),
        ({"rounds": 9}, (30, 0), "swap 2"),
    ],
)
def test_only_a_player_behind_near_the_end_gives_up_margin_for_spread(
    plugins, options, totals, move
):
    # Keeping the blind card in slot 2 is the wider bet.
    stack, moves = "AS AH 9S 5S  2D 3D 4D 6D  7C  6C", ["ready", "ready", "take 1", "knock", "draw"]
    sight = sight_after(plugins, "golf4", options, stack, moves, totals)
    assert best_with(sight, {"swap 2": 0, "discard": -0.1}) == move


def test_the_lead_is_that_of_the_team(plugins):
    def move(totals):
        match = Match(plugins.rules("golf4", 4, {"rounds": 1, "teams": 2}), "x")
        for made in [*["ready"] * 4, "draw", "discard", "knock", *["draw", "discard"] * 2, "draw"]:
            match.play(made)
        match.table.totals = totals
        return best_with(match.sight(0), {"swap 2": 0, "discard": -0.1})

    assert move((40, 30, 0, 30)) == "swap 2"
    assert move((0, 10, 60, 10)) == "discard"


@pytest.mark.parametrize(
    ("totals", "knock", "move"),
    [
        ((3, 0), -0.1, "knock"),
        ((0, 0), -0.1, "draw"),
        ((0, 0), 0.1, "knock"),
        ((0, 3), 0.1, "draw"),
    ],
)
def test_a_knock_is_bolder_when_behind_on_lives_and_warier_when_ahead(plugins, totals, knock, move):
    sight = sight_after(plugins, "scat", {}, "KS 6S 2H 5D 6D 7D 2C", totals=totals)
    assert best_with(sight, {"knock": knock, "draw": 0}) == move
