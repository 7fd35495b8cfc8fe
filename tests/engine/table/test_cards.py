import pytest

from cardgolf.engine import Refusal, rank, standard_pack, suit
from cardgolf.engine.table.cards import read_cards

PACK = standard_pack(jokers=2)


@pytest.mark.parametrize(
    "typed",
    ["TH AS JK", "th as jk", "10H,aS;Joker", " 10♥   a♠ , joker ", "10♥\ufe0f A♤\ufe0e JOKER"],
)
def test_cards_are_read_as_people_type_them(typed):
    assert read_cards([typed], PACK) == ["TH", "AS", "JK"]


@pytest.mark.parametrize(
    ("typed", "named"),
    [("1H", "'1H' is not a card.*AS 2S"), ("AS as", "AS is there 2 times"), ("JK JK JK", "has 2")],
)
def test_an_unknown_or_repeated_card_is_named(typed, named):
    with pytest.raises(Refusal, match=named):
        read_cards([typed], PACK)


def test_a_joker_and_a_face_of_ones_own_have_no_suit():
    assert [(rank(c), suit(c)) for c in ("JS", "JK", "12")] == [("J", "S"), ("JK", ""), ("12", "")]
