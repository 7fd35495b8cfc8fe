from typing import Literal

import pytest
from attrs import frozen
from toys import toy_plugins

from cardgolf.engine import Options, Refusal, option


def test_options_are_read_from_text_and_from_json_alike(plugins):
    typed = plugins.rules("golf6", 2, {"Last-Turn": "Yes", "two": "−2", "rounds": "3"})
    assert (
        typed.options
        == plugins.rules("golf6", 2, {"last_turn": True, "two": -2, "rounds": 3}).options
    )
    assert (typed.options.last_turn, typed.options.two) == (True, -2)


def test_a_whole_number_stays_whole(plugins):
    values = [
        plugins.rules("scat", 2, {"triple": text}).options.triple for text in ("30.0", "30.5")
    ]
    assert list(map(repr, values)) == ["30", "30.5"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colour": "red"}, "no option 'colour'.*rounds"),
        ({"rounds": 101}, "from 1 to 100, not 101"),
        ({"rounds": "1.5"}, "a whole number"),
        ({"rounds": True}, "a whole number"),
        ({"court": "nan"}, "not 'nan'"),
        ({"last_turn": "maybe"}, "true or false"),
        ({"preset": "modern"}, "presets are: classic"),
    ],
)
def test_a_bad_option_is_named_with_what_would_do(plugins, options, message):
    with pytest.raises(Refusal, match=message):
        plugins.rules("golf6", 2, options)


def test_an_option_may_be_a_choice():
    @frozen
    class Choosy(Options):
        rounds: int = 1
        aces: Literal["high", "low"] = option("low", "Aces")

    plugins = toy_plugins({"options": Choosy})
    assert plugins.rules("toy", 2, {"aces": "HIGH"}).options.aces == "high"
    with pytest.raises(Refusal, match="high or low"):
        plugins.rules("toy", 2, {"aces": "wild"})
    with pytest.raises(Refusal, match="1 to 100"):
        plugins.rules("toy", 2, {"rounds": 500})
