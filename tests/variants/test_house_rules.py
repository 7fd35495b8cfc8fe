import pytest

from cardgolf.engine import GRID, Match, Refusal
from cardgolf.engine.testing import Stacked

CLASSIC = {"preset": "classic", "jokers": 2}


@pytest.mark.parametrize(
    ("cards", "options", "points"),
    [
        ("KS 5S 7S 3S 5H 7H", {"king": -2}, 1),
        ("AS TS JK 3S 4H 5H", {"ace": 0, "ten": 1, "joker": -5}, 8),
        ("JH 5S 7S 3S 5H 7H", {"one_eyed_jacks": True}, 3),
        ("JH 5S 7S JD 5H 7H", {"one_eyed_jacks": True}, 0),
        ("2S 5S 7S 2H 5H 7H", {"negative_pairs": True}, -4),
        ("JK 5S 7S JK 5H 7H", {"negative_pairs": True}, -4),
        ("JK 5S 7S JK 5H 7H", {"negative_pairs": True, "joker_pair": -1}, -1),
        ("5S 5H 3S 5D 5C 4S", {"two_columns": -20}, -13),
        ("5S 6H 3S 5D 6C 4S", {"two_columns": -20}, 7),
        ("JS JH 3S JD JC 4S", {"jack_columns": -20}, -13),
        ("JS JH 3S JD JC 4S", {"jack_columns": -20, "two_columns": -5}, -18),
        ("5S 5H 3S 5D 5C 4S", {"jack_columns": -20}, 7),
        ("QS QH QD 2S 3S 4S", {"rows": True}, 5),
    ],
)
def test_a_grid_counts_by_the_house_rules(plugins, cards, options, points):
    assert plugins.rules("golf6", 2, CLASSIC | options).worth([cards])[0] == points


def test_four_of_a_kind_stays_minus_six(plugins):
    rules = plugins.rules("golf4", 2, {"negative_pairs": True, "two": -2})
    assert rules.worth(["2S 2H 2D 2C"])[0] == -6


def test_four_card_golf_is_scored_as_its_house_rules_count_the_cards(plugins):
    rules = plugins.rules("golf4", 2, {"negative_pairs": True, "two": -2})
    match = Match(rules, "x", ["2S 2H 5D 6D  3S 4H 5C 6C"])
    match.stop()
    assert match.results == [(7, 18)]


GRIDS = {4: "KS AS 3S JK", 7: "KH AH 2H 4H", 21: "KD AD TD JD"}
ALSO = {4: "KC AC 3C JK", 7: "KC AC 2C 4C"}


@pytest.mark.parametrize(
    ("hands", "options", "scores"),
    [
        ((21, 7), {"blackjack": True}, [0, 7]),
        ((7, 4), {"out_penalty": 10}, [17, 4]),
        ((7, 7), {"out_penalty": 10}, [7, 7]),
        ((7, 4), {"out_bonus": 5}, [2, 4]),
        ((7, 4), {"lowest_bonus": 3}, [7, 1]),
        ((7, 7, 4), {"tie_penalty": 5}, [12, 12, 4]),
        ((21, 4), {"blackjack": True, "out_penalty": 10, "lowest_bonus": 3}, [-3, 4]),
        ((7, 4), {"out_bonus": 3, "tie_penalty": 5}, [9, 9]),
    ],
)
def test_a_round_ends_by_the_house_rules_in_order(hands, options, scores):
    grids = [(ALSO if held in hands[:seat] else GRIDS)[held] for seat, held in enumerate(hands)]
    game = Stacked("golf4", " ".join(grids), len(hands), joker=0, **options)
    game.play("ready," * len(hands) + "knock" + ", draw, discard" * (len(hands) - 1))
    assert game.scores == [scores]


SIXES = "AS 2S 3S 4S 5S 6S  AH 2H 3H 4H 5H 7H"


def test_going_out_is_turning_the_last_card_up_and_the_turn_limit_is_not():
    out = Stacked("golf6", SIXES, flips=5, flip_as_turn=True, out_bonus=5)
    assert out.play("flip 1, flip 2, flip 3, flip 4, flip 5," * 2 + "flip 6").scores == [[16, 22]]
    idle = Stacked("golf6", SIXES, flips=0, turn_limit=1, out_bonus=5)
    assert idle.play("pass, pass").scores == [[21, 22]]


def test_late_in_a_round_a_discard_may_be_followed_by_a_flip():
    game = Stacked("golf6", SIXES, flips=4, flip_late=True).play(
        "flip 1, flip 2, flip 3, flip 4," * 2
    )
    assert game.play("draw, discard").turn == 1
    assert game.play("take 5, draw, discard").moves == ["flip 5", "flip 6", "skip"]
    assert game.play("skip").turn == 1


def test_a_knock_turns_up_the_last_one_or_two_cards():
    game = Stacked("golf6", SIXES, flips=3, knock=True).play("flip 1, flip 2, flip 3," * 2)
    assert "knock" not in game.moves
    assert len(game.play("take 4, pass, knock").scores) == 1


def test_the_team_with_the_lowest_sum_wins_together(plugins):
    grids = " ".join([GRIDS[4], GRIDS[7], GRIDS[21], ALSO[7]])
    game = Stacked("golf4", grids, 4, joker=0, teams=2, rounds=1)
    view = game.play("ready," * 4 + "knock" + ", draw, discard" * 3).view(0)
    assert (view.winners, [player.team for player in view.players]) == ((1, 3), [0, 1, 0, 1])
    match = Match(plugins.rules("golf4", 4, {"joker": 0, "teams": 2}), "1", [grids])
    match.stop()
    assert [match.margin(seat) for seat in range(4)] == [-11, 11, -11, 11]
    with pytest.raises(Refusal, match="3 players cannot make 2 teams") as refused:
        plugins.rules("golf4", 3, {"teams": 2})
    assert refused.value.code == "bad_request"


def test_a_tied_knocker_may_be_the_one_to_lose():
    scat = Stacked("scat", "2S 3S 9H 2D 3D 9C 4C 5H", tied_knocker_loses=True)
    assert scat.play("knock, draw, discard 5H").scores == [[1, 0]]
    swim = Stacked("schwimmen", "7S 8H 9D 7H 8D 9C TS TH JD", tied_knocker_loses=True)
    assert swim.play("keep, pass, pass, knock, pass").scores == [[1, 0]]


def test_cambio_has_values_of_its_own(plugins):
    rules = plugins.rules("cambio", 2, {"joker": -3, "red_king": -2, "black_king": 13})
    assert rules.worth(["JK KH KS QS"])[0] == 18


def test_the_rules_text_follows_the_options(plugins):
    def text(name, **options):
        return " ".join(plugins.variant(name).paragraphs(options=options))

    assert "a jack or a queen 5." in text("golf4", court=5)
    assert "may also pass" in text("golf6") and "may also pass" not in text(
        "golf6", allow_pass=False
    )
    assert "21" not in text("golf9") and text("golf9", blackjack=True).endswith("21 becomes 0.")
    assert not any("{" in " ".join(variant.paragraphs()) for variant in plugins.variants.values())


@pytest.mark.parametrize(
    ("name", "cards", "moves", "rule"),
    [
        ("scat", "2S 3S 9H 2D 3D 9C TC", "take, Discard 10♣", "cannot go straight back"),
        ("schwimmen", "7S 8H 9D 7H 8D 9C TS TH JD", "keep, knock", "on your first turn"),
        ("golf4", "", "ready, ready, knock, knock", "once the last turns have begun"),
    ],
)
def test_a_refusal_gives_the_rule(name, cards, moves, rule):
    with pytest.raises(Refusal, match=f"{rule}.*Legal moves"):
        Stacked(name, cards).play(moves)


def test_cambios_discard_is_labelled_with_its_power():
    def label(card):
        game = Stacked("cambio", f"AS 2S 3S 4S AH 2H 3H 4H AD {card}").play("ready, ready, draw")
        return game.view(0).offers[-1].label

    assert (label("5C"), label("7C")) == ("Discard it", "Discard it, and look at one of your cards")


def snapping(cards, players=2):
    return Stacked("cambio", cards, players, snap=True).play("ready," * players)


def test_a_right_snap_leaves_a_gap_and_cannot_be_snapped_again():
    game = snapping("AS 2S 3S 4S  2H AH 3H 4H  AD 9C").play("snap 2", seat=1)
    assert (game.sees(0, GRID[1]), game.turn) == ("? _ ? ?", 0)
    assert "snap 1" not in game.moves
    assert game.play("draw, swap 1").moves[:5] == ["draw", "take 1", "take 3", "take 4", "knock"]
    game.play("snap 1")
    assert game.sees(0, GRID[1]) == "? ? ? ?"  # the card for a wrong snap fills the gap


def test_a_wrong_snap_is_seen_by_all_and_costs_a_card():
    game = snapping("AS 2S 3S 4S  2H AH 3H 4H  AD 9C").play("snap 1", seat=1)
    assert game.view(0).last.told == ("Player 2 snaps 2H from slot 1 wrongly, and gets a card.",)
    assert game.sees(1, GRID[1]) == "? ? ? ? ?" and game.sight(0).cards(GRID[1])[0] == "2H"
    assert not game.view(1).moves and "snap 1" in game.moves


def test_a_player_with_eight_cards_cannot_snap():
    game = snapping("AS 2S 3S 4S  KH AH 3H 4H  5D 9C 2C 9D 3C 9S 4C 9H 5C")
    for _ in range(4):
        game.play("snap 1", seat=1).play("draw, discard")
    assert game.sees(0, GRID[1]).count("?") == 8 and not game.view(1).moves


def test_a_player_who_snaps_their_last_card_has_knocked_and_all_others_get_one_turn():
    game = snapping("KS KH KD KC  2S 3S 4S 5S  QS QH QD QC  2H 3H 4H 5H", 3).play("snap 1", seat=1)
    for slot in 2, 3, 4:
        game.play("draw, discard").play(f"snap {slot}", seat=1)
    assert (game.turn, game.view(0).closer) == (0, 1)
    assert game.play("take 1").turn == 2
    assert game.play("take 1").scores[0][1] == 0
