from random import Random
from types import SimpleNamespace

import pytest

from cardgolf.engine import Match, Part, Plugins, Variant, hookimpl
from cardgolf.frontends.bots.advice import _is_alike, favouring
from cardgolf.frontends.bots.hand_model import hand_model
from cardgolf.variants import golf4


def extended(base, hooks=None, **changes):
    described = Variant(name="mine", title="Mine", extends=base, rules="{base}", **changes)
    hooks = {"variant": lambda: described} | (hooks or {})
    return Plugins(SimpleNamespace(**{name: hookimpl(it) for name, it in hooks.items()}))


def values(plugins, bot, match):
    return plugins.bot(bot, "mine").appraise(match.sight(match.table.turn), Random(0))


@pytest.mark.parametrize("base", ["golf4", "golf6", "golf9", "cambio", "scat", "schwimmen"])
def test_a_game_that_extends_a_built_in_one_is_guided_by_its_expert(base):
    plugins = extended(base)
    match = Match(plugins.rules("mine"), "1")
    while len(match.moves) < 3 or match.moves[0].startswith("flip"):
        match.play(match.moves[0])
    assert match.sight(match.table.turn).appraisal() is None
    assert values(plugins, "expert", match) != values(plugins, "search", match)


def test_a_fourth_column_keeps_the_expert(plugins):
    assert _is_alike(plugins.rules("golf8"))


def test_an_expert_that_the_new_rules_have_made_wrong_is_not_heard():
    plugins = extended("golf6", goal="high")
    match = Match(plugins.rules("mine"), "1")
    for _ in range(4):
        match.play(match.moves[0])
    assert values(plugins, "expert", match) == values(plugins, "search", match)


def test_the_search_overrules_the_expert_where_a_new_rule_matters():
    def worth(cards, options):
        return [*golf4.worth(cards, options), Part((), 16 * ("KH" in cards))]

    plugins = extended("golf4", {"worth": worth})
    match = Match(plugins.rules("mine"), "1", ["2S 3S 9H 8D 2H 3H 4H 5H KH"])
    for _ in range(2):
        match.play("ready")
    assert _is_alike(match.rules)
    assert not match.sight(0).ask(plugins.bot("expert", "mine"), Random(0)).startswith("take")


def test_the_move_of_the_weights_stands_unless_it_is_plainly_worse(plugins):
    model, found = hand_model(plugins.rules("golf4")), {"draw": 1, "take 1": 0.5, "knock": -9}
    for move, chosen in ("take 1", "take 1"), ("knock", "draw"):
        favoured = favouring(move, found, model)
        assert max(favoured, key=favoured.get) == chosen
