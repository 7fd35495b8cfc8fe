"""The rules that the games have in common."""

from random import Random

import pytest
from toys import GAMES

from cardgolf.engine import DISCARD, DRAWN, GRID, STOCK, Match, Refusal
from cardgolf.engine.testing import Stacked, check


@pytest.mark.parametrize("variant", GAMES)
def test_it_keeps_the_engines_contract(plugins, variant):
    assert check(variant, plugins) > len(plugins.variant(variant).players)


@pytest.mark.parametrize(
    ("variant", "options", "most", "cards", "jokers", "length"),
    [
        ("golf4", {}, 8, 54, 2, 9),
        ("golf6", {}, 4, 54, 2, 9),
        ("golf6", {"packs": 2}, 8, 108, 4, 9),
        ("golf6", {"preset": "classic"}, 4, 52, 0, 9),
        ("scat", {}, 9, 52, 0, None),
        ("golf9", {}, 6, 108, 4, 9),
        ("cambio", {}, 6, 54, 2, 5),
        ("schwimmen", {}, 9, 32, 0, None),
        ("crazy-eights", {}, 5, 52, 0, 5),
    ],
)
def test_its_players_pack_and_rounds(plugins, variant, options, most, cards, jokers, length):
    rules = plugins.rules(variant, most, options)
    assert (len(rules.pack), rules.pack.count("JK")) == (cards, jokers)
    assert getattr(rules.options, "rounds", None) == length
    assert rules.options.turn_limit == 60
    assert plugins.rules(variant, None, options).players == 2
    for players in 1, most + 1:
        with pytest.raises(Refusal, match=f"2 to {most} players"):
            plugins.rules(variant, players, options)


def test_the_deal_goes_seat_by_seat_in_slot_order_then_the_discard_then_the_stock():
    game = Stacked("golf4", "AS 2S 3S 4S 5S 6S 7S 8S 9S TS").play("ready, ready")
    assert game.sees(None, DISCARD) == "9S"
    assert game.play("draw").sees(0, DRAWN[0]) == "TS"
    cards = game.play("discard, knock, draw, discard").view(0).results[0].cards
    assert cards == (("AS", "2S", "3S", "4S"), ("5S", "6S", "7S", "8S"))


def test_each_round_starts_one_seat_on_and_play_passes_up():
    game, order = Stacked("golf4", players=3), []
    for _ in range(4):
        game.play("ready, ready, ready")
        for move in "knock", "take 1", "take 1":
            order.append(game.turn)
            game.play(move)
    assert order == [0, 1, 2, 1, 2, 0, 2, 0, 1, 0, 1, 2]


def test_a_drawn_card_is_seen_by_its_drawer_alone():
    game = Stacked("golf4").play("ready, ready, draw")
    assert [game.sees(seat, DRAWN[0]) == "?" for seat in (0, 1, None)] == [False, True, True]


def test_a_draw_from_an_empty_stock_shuffles_in_all_discards_but_the_top():
    game = Stacked("golf4").play("ready, ready" + ", draw, discard" * 45)
    *under, top = game.sees(None, DISCARD).split()
    assert game.sees(None, STOCK) == ""
    game.play("draw")
    assert game.sees(None, DISCARD) == top
    assert game.sees(1, DRAWN[1]) in under
    assert game.sight(0).unknown(STOCK) == sorted(under)
    assert not set(game.sight(0).unknown(GRID[1])) & set(under)


def test_the_round_is_scored_as_it_lies_at_the_turn_limit_and_opening_moves_are_no_turns():
    game = Stacked("golf6").play("flip 1, flip 2, flip 1, flip 2" + ", pass" * 119)
    assert game.scores == []
    assert len(game.play("pass").scores) == 1


def test_last_turns_run_past_the_turn_limit():
    game = Stacked("golf4", turn_limit=1).play("ready, ready, take 1, knock")
    assert game.scores == []
    assert len(game.play("take 1").scores) == 1


def test_the_lowest_total_wins_and_equal_totals_share():
    moves = "ready, ready, knock, draw, discard"
    assert Stacked("golf4", "AS 2S 3S 5S AH 2H 3H 4H", rounds=1).play(moves).view(0).winners == (1,)
    shared = Stacked("golf4", "AS 2S 3S 4S AH 2H 3H 4H", rounds=1).play(moves)
    assert shared.view(0).winners == (0, 1)


@pytest.mark.parametrize(
    ("variant", "score", "within", "turns"),
    [("golf4", 10.5, 0.25, 5.4), ("golf6", 12.5, 0.4, 11.7), ("scat", 0.555, 0.015, 8.9)],
)
def test_thumb_against_itself_has_its_known_averages(plugins, variant, score, within, turns):
    """The figures come from 100,000 rounds of a separate simulator."""
    rules, thumb, rng = plugins.rules(variant), plugins.bot("thumb", variant), Random(0)
    scores, moves, games = [], [], 0
    while len(scores) < 2 * 3000:
        match = Match(rules, f"thumb {(games := games + 1)}")
        while match.moves:
            moves.append(match.sight(match.table.turn).ask(thumb, rng))
            match.play(moves[-1])
        scores += [score for result in match.results for score in result]
    taken = sum(move.startswith(("swap", "discard", "knock", "take ")) for move in moves)
    assert sum(scores) / len(scores) == pytest.approx(score, abs=within)
    assert taken / (len(scores) / 2) == pytest.approx(turns, abs=0.35)
