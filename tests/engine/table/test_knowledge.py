"""What a seat knows, on throwaway games whose deal is the whole test."""

import gc
from random import Random

import pytest
from toys import toy_plugins

from cardgolf.engine import DISCARD, HAND, STOCK, Match, Refusal


def dealt(deal, stack):
    rules = toy_plugins(deal=deal, moves=lambda: ["draw"]).rules("toy", 3)
    return Match(rules, "seed", [stack])


def test_a_card_taken_in_sight_of_all_is_known_but_not_seen():
    def deal(table):
        table.deal(STOCK, HAND[0], 2)
        table.deal(STOCK, DISCARD)
        table.move(DISCARD, HAND[0])

    sight = dealt(deal, "1 5 3").sight(1)
    assert (sight.cards(HAND[0]), sight.visible(HAND[0])) == (["3", None, None], [None] * 3)
    assert sight.known_to(HAND[0], 2) == [True, False, False]


@pytest.mark.parametrize("hidden", ["3", "4"])
def test_a_discard_does_not_tell_whether_its_twin_is_still_in_the_hand(hidden):
    def deal(table):
        table.deal(STOCK, HAND[0])
        table.deal(STOCK, DISCARD)
        table.move(DISCARD, HAND[0])
        table.move(HAND[0], DISCARD, "3")

    assert dealt(deal, f"{hidden} 3").sight(1).cards(HAND[0]) == [None]


@pytest.mark.parametrize("passed", ["1", "3"])
def test_a_card_passed_face_down_from_a_hand_cannot_be_followed(passed):
    def deal(table):
        table.deal(STOCK, HAND[0])
        table.deal(STOCK, DISCARD)
        table.move(DISCARD, HAND[0])
        table.move(HAND[0], HAND[1], passed)

    match = dealt(deal, "1 3")
    assert match.sight(2).cards(HAND[0]) == match.sight(2).cards(HAND[1]) == [None]
    assert match.sight(0).cards(HAND[1]) == [passed]


def test_shuffling_unknown_cards_does_not_tell_which_went_in():
    def deal(table):
        table.deal(STOCK, HAND[0], 2)
        table.shuffle(STOCK)

    sight = dealt(deal, "5 5").sight(1)
    assert sight.unknown(HAND[0]) == sight.unknown(STOCK) == sight.unknown()


def test_a_hand_has_no_slots():
    def deal(table):
        table.deal(STOCK, HAND[0], 2)
        table.move(HAND[0], DISCARD, 1)

    with pytest.raises(Refusal, match="name the card by its face"):
        dealt(deal, "")


def test_resampling_keeps_what_is_known_and_deals_the_rest_afresh(plugins):
    match = Match(plugins.rules("scat"), "seed", ["2S 3S 4H 5D 6D 7C 9H"])
    for move in "draw", "discard 2S", "take", "discard 5D":
        match.play(move)
    twins = [match.sight(0).resample(Random(seed)).table for seed in range(20)]
    assert all(twin.cards(HAND[0]) == match.table.cards(HAND[0]) for twin in twins)
    assert all("2S" in twin.cards(HAND[1]) for twin in twins)
    assert len({tuple(twin.cards(HAND[1])) for twin in twins}) > 15


def test_a_bots_sight_holds_no_seed_and_no_unknown_card(host):
    games = [
        host.start("scat", ["A", "B"], stack=[f"2S 3S 4H {rest} 9H"])
        for rest in ("5D 6D 7C", "AS 6H KC")
    ]
    one, other = (host.sight(game, 0)._match.table for game in games)
    assert one.knowledge.zones == other.knowledge.zones
    assert gc.get_referents(one.shuffler) == gc.get_referents(other.shuffler)


def test_only_its_holder_is_told_which_card_of_a_hand_was_just_drawn(plugins):
    match = Match(plugins.rules("scat", 2), "seed", ["2S 9H 3C 5S 6S 7D 2C JH"])
    match.play("draw")
    assert [match.sight(seat).newest(HAND[0]) for seat in (0, 1)] == ["JH", None]
    match.play("discard 2S")
    assert match.sight(0).newest(HAND[0]) is None
