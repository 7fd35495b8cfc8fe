from random import Random

import pytest

from cardgolf.engine import HAND, Match, Plugins, standard_pack
from cardgolf.engine.testing import Stacked


def test_all_get_their_new_cards_only_when_all_have_passed():
    game = Stacked("hearts", " ".join(standard_pack()), 4)
    for seat, suit in (3, "C"), (1, "H"), (0, "S"):
        game.play(f"pass A{suit}, pass K{suit}, pass Q{suit}", seat)
    assert game.view(0).waiting == (2,) and "AC" not in game.sees(0, HAND[0])
    assert [offer.choose for offer in game.play("pass AD").view(2).offers] == [2] * 12
    game.play("pass KD, pass QD")
    assert game.sees(0, HAND[0]).startswith("QC KC AC") and game.moves == ["play 2C"]


def test_it_plays_move_for_move_as_openspiel_does():
    """This runs in the benchmark's environment, which has OpenSpiel."""
    theirs = pytest.importorskip("pyspiel").load_game("hearts")
    rules = Plugins().rules("hearts", 4, {"target": 200})
    for seed in range(1000):
        play_both(Match(rules, str(seed)), theirs.new_initial_state(), seed)


def play_both(match, state, seed):
    rng, round = Random(seed), seed % 4 + 1
    while match.table.round < round:
        match.play(rng.choice(match.moves))
    faces = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
    state.apply_action((1, 3, 2, 0)[round - 1])  # how many places the cards are passed
    for cards in zip(*(match.table.cards(HAND[seat]) for seat in range(4)), strict=True):
        for card in cards:
            state.apply_action(faces.index(card))
    while not state.is_terminal():
        seat = state.current_player()
        ours = {move[5:]: move for move in match.moves_of(seat)}
        assert sorted(ours) == sorted(faces[action] for action in state.legal_actions())
        card = rng.choice(sorted(ours))
        match.play(ours[card], seat)
        state.apply_action(faces.index(card))
    assert match.results[round - 1] == tuple(26 - points for points in state.returns())
