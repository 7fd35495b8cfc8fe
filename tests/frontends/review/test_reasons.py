from random import Random

from toys import toy_plugins

from cardgolf.engine import HAND, STOCK, Language, Match
from cardgolf.engine.testing import Stacked
from cardgolf.frontends.review.reasons import Comparison, why

FLIPS = "flip 1, flip 2, flip 1, flip 2"


def reason(sight, move, other, reviewed=False):
    return why(Comparison(sight, move, other, 5, f"`{other}`", reviewed), Language())


def test_a_knock_that_is_too_early_is_said_to_lose():
    sight = Stacked("scat", "2S 3H 4D 5H 6D 7C 2C").sight(0)
    assert "now wins it almost never: expect a hand of 4" in reason(sight, "draw", "knock")


def test_a_discard_is_said_to_help_the_next_player_only_if_it_does():
    def against_discarding(card):
        game = Stacked("golf6", f"4S 5S 6S 7S 8S 9S QH 2H 3H 4H 5H 6H 9D {card}")
        return reason(game.play(f"{FLIPS}, draw").sight(0), "swap 3", "discard")

    assert "QD would help the next player almost always" in against_discarding("QD")
    assert "next player" not in against_discarding("JD")


def test_only_a_review_names_a_card_that_the_seat_must_remember():
    sight = Stacked("golf4", "9S 8S QH KS 2H 3H 4H 5H QD").play("ready, ready").sight(0)
    assert "QD goes with your QH (pair)" in reason(sight, "take 4", "draw", reviewed=True)
    hinted = reason(sight, "take 4", "draw")
    assert "QD suits your hand" in hinted and "QH" not in hinted and "pair" not in hinted


def test_of_two_hands_that_count_alike_the_one_with_more_to_draw_to_is_preferred():
    sight = Stacked("scat", "AC 9S 2H 2D 3D 4C 9D 4D").play("draw").sight(0)
    assert "more to hope for" in reason(sight, "discard 2H", "discard 9S")
    assert "more to hope for" not in reason(sight, "discard 9S", "discard 2H")


def test_an_exchange_is_said_to_burden_the_other_player():
    game = Stacked("cambio", "2S 3S KS AS 2H 3H 4H 5H 9D QD").play("ready, ready, draw, discard")
    said = reason(game.sight(0), "exchange 3 1 1", "skip", reviewed=True)
    assert "Getting rid of KS" in said and "leaves the others' cards about" in said


def test_a_trick_game_is_explained_by_who_takes_the_tricks(plugins):
    match = Match(plugins.rules("hearts"), "x")
    while not (
        match.table.notes.get("led")
        and match.table.count("trick") == 3
        and len({ends_turn(match, move) for move in match.moves}) > 1
    ):
        match.play(match.moves[0])
    seat = match.table.turn
    duck, *_, win = sorted(match.moves, key=lambda move: ends_turn(match, move) == seat)
    said = reason(match.sight(seat), duck, win)
    assert f"With {duck[5:]} you take this trick almost never; with {win[5:]}, almost al" in said


def ends_turn(match, move):
    twin = match.copy()
    twin.play(move)
    return twin.table.turn


def test_a_shedding_game_is_explained_by_the_cards_left_to_play():
    hands = "4H 4S 6H 9H TH JH 2C 2D 3D 5D 6D 7D 9D TD 4D"
    said = reason(Stacked("crazy-eights", hands).sight(0), "play 4H", "play 4S")
    assert "At your next turn you have a card to play" in said


def test_a_card_that_is_picked_to_keep_is_explained_by_the_hand_that_it_leaves():
    def play(table, move):
        mine = HAND[table.turn]
        for card in table.cards(mine):
            if card != move.split()[1]:
                table.move(mine, STOCK, card)
        table.end_round() if table.turn else table.end_turn()

    def moves(table):
        return [f"keep {card}" for card in dict.fromkeys(table.cards(HAND[table.turn]))]

    match = Match(toy_plugins(moves=moves, play=play).rules("toy"), "x", ["5 -2 0 0 4"])
    assert reason(match.sight(0), "keep 5", "keep -2").startswith(
        "If the round ends soon, your hand counts 5; after `keep -2`, -2."
    )


def test_a_bet_is_not_explained_by_cards_to_play(plugins):
    sight = (match := Match(plugins.rules("holdem"), "x")).sight(match.table.turn)
    assert "card to play" not in reason(sight, "call", "fold") + reason(sight, "fold", "call")


def test_a_game_with_no_tricks_is_not_explained_by_them(plugins):
    match, said = Match(plugins.rules("scopa"), "x"), ""
    for _ in range(8):
        said += reason(match.sight(match.table.turn), match.moves[0], match.moves[-1])
        match.play(match.moves[0])
    assert "trick" not in said


def test_points_that_a_move_scores_at_once_are_told():
    game = Stacked("cribbage")
    while not (pair := [m for m in game.moves if pegs(game, m)]) or len(pair) == len(game.moves):
        game.play(game.moves[0])
    other = next(move for move in game.moves if move not in pair)
    assert f"on `{other}` at once" in reason(game.sight(game.turn), pair[0], other)


def pegs(game, move):
    sample = game.sight(game.turn).resample(Random(0))
    before = sample.table.scores[game.turn]
    sample.play(move)
    return sample.table.scores[game.turn] > before
