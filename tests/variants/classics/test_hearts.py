from itertools import islice
from pathlib import Path
from random import Random

import pytest

from cardgolf.engine import HAND, Refusal, standard_pack
from cardgolf.engine.games import audit, import_game, read_records
from cardgolf.engine.testing import Stacked


def test_all_get_their_new_cards_only_when_all_have_passed():
    game = Stacked("hearts", " ".join(standard_pack()), 4)
    for seat, suit in (3, "C"), (1, "H"), (0, "S"):
        game.play(f"pass A{suit}, pass K{suit}, pass Q{suit}", seat)
    assert game.view(0).waiting == (2,) and "AC" not in game.sees(0, HAND[0])
    assert [offer.choose for offer in game.play("pass AD").view(2).offers] == [2] * 12
    game.play("pass KD, pass QD")
    assert game.sees(0, HAND[0]).startswith("QC KC AC") and game.moves == ["play 2C"]


def test_three_cards_can_be_passed_in_one_request_and_in_any_order():
    game = Stacked("hearts", " ".join(standard_pack())).play("pass ks qs AS")
    assert game.view(0).waiting == (1, 2, 3) and game.sees(0, "passed/0") == "QS KS AS"
    for text in "pass AH KH", "pass AH KH KH", "pass AH KH AS":
        with pytest.raises(Refusal, match="not a legal move"):
            game.play(text, 1)
    assert game.sees(1, "passed/1") == ""


def test_the_cards_received_are_named_to_those_who_pass_and_get_them():
    game = Stacked("hearts", " ".join(standard_pack()))
    for suit in "SHDC":
        game.play(f"pass A{suit} K{suit} Q{suit}")
    assert "Player 2 gets AS KS QS from Player 1." in game.view(1).last.told
    assert not any("AS" in line for line in game.view(2).last.told)


def test_whoever_takes_all_26_gives_them_to_the_others():
    game = Stacked("hearts", " ".join(standard_pack()))
    for suit in "SHDC":
        game.play(f"pass A{suit} K{suit} Q{suit}")
    match = game.sight(0).resample(Random(0))
    match.table.award(2, 26, "Taken")
    match.stop()
    assert match.results == [(26, 26, 0, 26)]


def test_a_game_that_began_under_rules_1_goes_on_by_them(host):
    with (Path(__file__).parents[2] / "records/release-2/hearts.jsonl").open("rb") as file:
        for id, events in read_records(file, "hearts"):
            import_game(host.store, host.plugins, id, [*islice(events, 30)])
    game = host.load(id)
    while not game.over:
        game = host.move(id, game.turn, host.view(game, game.turn).moves[0])
    (report,) = audit([(id, host.store.read(id))], host.plugins)
    assert game.start.rules == 1 and "every move and outcome against the rules" in report.verified
    assert not any('"format":3' in event.data for event in host.store.read(id))
