import re
import sys
from random import Random

import pytest
from toys import CLASSICS, GAMES, nearest, toy_plugins

from cardgolf.engine import Bot, Language, Match, Refusal
from cardgolf.engine.testing import Stacked
from cardgolf.frontends.languages import language
from cardgolf.frontends.review.hints import advise

GOLF4 = "9S 8S 7H KS 2H 3H 4H 5H"
GOLF6 = "9S 5S 6S 7S 8S 4S AH 2H 3H 4H 5H 6H"
FLIPS = "flip 1, flip 2, flip 1, flip 2"


def preferring(move):
    def appraise(sight, rng):
        return {other: float(other == move) for other in sight.moves}

    return Bot("keen", lambda sight, rng: move if move in sight.moves else sight.moves[0], appraise)


@pytest.mark.parametrize(
    ("variant", "cards", "opening", "move", "reason"),
    [
        ("golf4", GOLF4, "", "ready", "There is no other move."),
        ("golf4", f"{GOLF4} QD", "ready, ready", "draw", "QD would not improve your hand; "),
        ("golf4", f"{GOLF4} 2D", "ready, ready", "take 1", "2D beats the unknown card that it"),
        ("golf6", f"{GOLF6} 9D", FLIPS, "take 4", "9D goes with your 9S (pair), and gains"),
        ("golf6", f"{GOLF6} KD", FLIPS, "take 1", "KD in place of 9S makes your hand about 8"),
        ("golf6", GOLF6, "", "flip 1", "Once you know a card"),
        ("scat", "KS QS JS 2H 3D 4C 5D", "", "knock", "wins it almost always: expect a hand of 30"),
        ("scat", "KS 9S 2D 2H 3D 4C 8S", "", "take", "8S goes with your 9S KS (spades)"),
        ("scat", "KS 9S 2D 2H 3D 4C 8S", "take", "discard 2D", "better without 2D than without"),
        # They are the spades above the five, less the two in hand.
        ("scat", "KS 9S 2D 2H 3D 4C 5S", "", "draw", "Of the 48 unseen cards, 7 would do more"),
    ],
)
def test_the_reason_says_what_the_move_does(variant, cards, opening, move, reason):
    sight = Stacked(variant, cards).play(opening).sight(0)
    assert reason in advise(sight, preferring(move), Random(0), Language()).reason


@pytest.mark.parametrize("variant", GAMES)
def test_a_reason_names_only_cards_in_view_and_owes_nothing_to_unseen_ones(plugins, variant):
    rules = plugins.rules(variant, nearest(plugins, variant, 4))
    rng, match, named = Random(variant), Match(rules, "hints"), set()
    for _ in range(12 if variant in CLASSICS else 60):
        seat, move = match.table.turn, rng.choice(match.moves)
        sight, twin = match.sight(seat), match.resample(rng, [seat]).sight(seat)
        advice = advise(sight, preferring(move), Random(0), Language())
        assert advice == advise(twin, preferring(move), Random(0), Language())
        cards = set(re.findall(r"\b(?:[2-9TJQKA][SHDC]|JK)\b", advice.reason))
        assert cards <= {card for zone in sight.zones for card in sight.visible(zone)}
        named |= cards
        match.play(move)
        if not match.moves:
            break
    assert named or variant in CLASSICS


@pytest.mark.parametrize("level", ["easy", "medium", "expert", "search"])
def test_the_hint_is_the_bots_own_move_and_heads_the_values(plugins, level):
    sight, bot = Stacked("golf6").play(FLIPS).sight(0), plugins.bot(level, "golf6")
    for seed in range(3):
        advice = advise(sight, bot, Random(seed), Language())
        assert advice.move == sight.ask(bot, Random(seed))
        assert set(advice.values) == set(sight.moves)
        assert list(advice.values.values()) == sorted(advice.values.values(), reverse=True)
        assert advice.values[advice.move] == max(advice.values.values())


def test_a_bot_that_does_not_appraise_gives_no_values_and_no_false_praise():
    sight = Stacked("golf6", f"{GOLF6} QD").play(FLIPS).sight(0)
    advice = advise(sight, Bot("rash", lambda sight, rng: "take 1"), Random(0), Language())
    assert (advice.values, advice.reason) == ({}, "It is what this bot would play.")


def test_the_reason_is_in_the_players_language():
    sight = Stacked("scat", "KS 9S 2D 2H 3D 4C TS").sight(0)
    reason = advise(sight, preferring("take"), Random(0), language("fr")).reason
    assert reason.startswith("10♠ va avec 9♠ K♠")


def test_a_plugin_gets_hints_with_no_code_of_its_own():
    plugins = toy_plugins()
    match = Match(plugins.rules("toy"), "x", ["5 -2 0 0 4"])
    match.play("draw")
    advice = advise(match.sight(0), plugins.bot("expert", "toy"), Random(0), Language())
    assert advice.move == "discard -2"
    assert "better without -2 than without" in advice.reason


@pytest.mark.parametrize(
    "appraise",
    [
        lambda s, rng: 1 / 0,
        lambda s, rng: {},
        lambda s, rng: dict.fromkeys(s.moves, float("nan")),
        lambda s, rng: sys.exit(),
    ],
)
def test_a_bot_whose_values_fail_is_named(appraise):
    bot = Bot("shaky", lambda sight, rng: "draw", appraise)
    with pytest.raises(Refusal, match="The bot shaky failed"):
        advise(Stacked("scat").sight(0), bot, Random(0), Language())


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(Refusal, match="another player's turn"):
        advise(Stacked("scat").sight(1), preferring("draw"), Random(0), Language())
