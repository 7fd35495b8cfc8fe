import pickle
import struct
from random import Random
from types import ModuleType, SimpleNamespace

import pytest
import toys
from attrs import frozen

from cardgolf import engine
from cardgolf.engine import Language, Match, Part, Plugins, Refusal, Variant, hookimpl
from cardgolf.engine.games import Host, audit
from cardgolf.engine.testing import Stacked, check


def derived(about=None, **hooks):
    about = {"name": "mine", "title": "Mine", "extends": "toy"} | (about or {})
    variant = hookimpl(lambda: Variant(**about))
    return SimpleNamespace(__name__=about["name"], variant=variant, **hooks)


@hookimpl(wrapper=True)
def doubled():
    return [2 * score for score in (yield)]


def test_a_game_inherits_all_that_it_leaves_out_even_if_it_loads_first():
    plugins = Plugins(derived(), toys.toy(), installed=False)
    mine, toy = plugins.variant("mine"), plugins.variant("toy")
    assert not plugins.problems
    assert (mine.goal, mine.players, mine.paragraphs()) == ("high", toy.players, toy.paragraphs())
    assert Plugins(derived({"goal": "low"}), toys.toy()).variant("mine").goal == "low"
    assert check("mine", plugins)


def test_wrappers_stack_and_reach_a_hook_that_the_base_left_to_the_engine():
    more = derived({"name": "more", "extends": "mine"}, score=doubled)
    plugins, scores = Plugins(toys.toy(), derived(score=doubled), more), []
    for name in "toy", "mine", "more":
        game = Stacked(name, "1 2 3 4 5 0", plugins=plugins, turn_limit=1)
        scores += game.play("draw, discard 1, draw, discard 0").scores
    assert scores == [[7, 7], [14, 14], [28, 28]]


def test_a_wrapper_that_does_not_yield_adds_a_move():
    @hookimpl(wrapper=True)
    def moves():
        return [*(yield), "stop"]

    @hookimpl(wrapper=True)
    def play(table, move):
        return table.end_round() if move == "stop" else (yield)

    plugins = Plugins(toys.toy(), derived(moves=moves, play=play))
    assert Stacked("mine", "1 2 3 4", plugins=plugins).play("stop").scores == [[3, 7]]


def test_options_words_translations_and_bots_are_inherited(tmp_path):
    @frozen
    class Options(engine.Options):
        bonus: int = engine.option(3, "Bonus", 0, 9)

    (tmp_path / "fr.json").write_text('{"A bonus of {bonus}.": "Un bonus de {bonus}."}')
    about = {"extends": "golf4", "options": Options, "catalogues": tmp_path}
    plugins = Plugins(
        derived(about | {"rules": "A bonus of {bonus}.{base}", "defaults": {"court": 5}})
    )
    options = plugins.rules("mine", 2, {"rounds": 2}).options
    assert (options.bonus, options.court, options.rounds) == (3, 5, 2)
    french = plugins.variant("mine").paragraphs(Language("fr"), {"bonus": 4})
    assert french[0] == "Un bonus de 4." and french[1].startswith("Regardez")
    assert "a jack or a queen 5." in " ".join(plugins.variant("mine").paragraphs())
    assert "thumb" in plugins.bots("mine")


def test_a_derived_game_can_go_to_another_process(plugins):
    match = Match(plugins.rules("golf8"), "1")
    twin = pickle.loads(pickle.dumps(match))
    assert twin.table.options.joker == -5 and twin.moves == match.moves


class AsItWas:
    worth = staticmethod(toys.toy().worth)


REVISED = {"worth": lambda cards: [Part((1,), 99)], "earlier_versions": lambda: {1: AsItWas}}


@pytest.mark.parametrize("name", ["toy", "mine"])
def test_a_game_begun_under_older_rules_is_finished_and_audited_by_them(name):
    with Host(plugins=Plugins(toys.toy(), derived())) as host:
        old = host.start(name, ["Ann", "Bob"], moves=["draw"])
    with Host(plugins=Plugins(toys.toy({"version": 2}, **REVISED), derived())) as host:
        new = host.start(name, ["Ann", "Bob"])
        totals = [host.view(toys.finished(host, g, Random(0)), 0).totals for g in (old, new)]
        assert totals[0] != totals[1] == (198, 198)
        reports = audit([(g.id, host.store.read(g.id)) for g in (old, new)], host.plugins)
        assert [report.status for report in reports] == ["verified"] * 2
    with pytest.raises(Refusal, match="version 1 of the rules of toy, and version 2 is installed"):
        old.match(Plugins(toys.toy({"version": 2}), derived()))


def test_an_earlier_versions_wrapper_takes_the_place_of_todays():
    @hookimpl(wrapper=True)
    def tripled():
        return [3 * score for score in (yield)]

    earlier = hookimpl(lambda: {1: SimpleNamespace(score=doubled)})
    plugins = Plugins(toys.toy(), derived({"version": 2}, score=tripled, earlier_versions=earlier))
    for version, scores in (1, (6, 14)), (2, (9, 21)):
        match = Match(plugins.rules("mine", versions=[version]), "1", ["1 2 3 4"])
        match.stop()
        assert match.results == [scores]


def unmarked():
    return [2 * score for score in (yield)]


@pytest.mark.parametrize(
    ("plugin", "cause"),
    [
        (derived(score=hookimpl(unmarked)), "`score` yields, so mark it `@hookimpl(wrapper=True)`"),
        (derived({"players": 4}), "such as range(4, 5)"),
        (derived({"rules": "Mine. {bse}"}), "the blank {bse}"),
        (derived({"extends": "golf-6"}), "extends golf-6, which is not loaded; the games are"),
    ],
)
def test_an_authors_slip_is_named(plugin, cause):
    assert cause in Plugins(toys.toy(), plugin).problems["mine"]


def test_a_hook_may_still_yield_its_answers_one_by_one():
    def score(table):
        yield from table.seats

    game = Stacked("toy", "1 2 3 4 5 0", plugins=toys.toy_plugins(score=score), turn_limit=1)
    assert game.play("draw, discard 1, draw, discard 0").scores == [[0, 1]]


def test_a_wrapper_that_returns_nothing_is_named():
    @hookimpl(wrapper=True)
    def moves():
        yield

    with pytest.raises(Refusal, match="the wrapper of `moves` yields, but returns nothing"):
        Match(Plugins(toys.toy(), derived(moves=moves)).rules("mine"))


def test_a_switch_that_is_on_by_default_is_in_force():
    @frozen
    class Options(engine.Options):
        double: bool = engine.house_rule(True, "Double", score=unmarked)

    plugins = Plugins(toys.toy(), derived({"options": Options}))
    for double, scores in (True, [14, 14]), (False, [7, 7]):
        game = Stacked("mine", "1 2 3 4 5 0", plugins=plugins, turn_limit=1, double=double)
        assert game.play("draw, discard 1, draw, discard 0").scores == [scores]


@pytest.mark.parametrize(
    ("base", "moves"),
    [("scat", "knock, draw, discard 9C"), ("schwimmen", "keep, pass, pass, knock, pass")],
)
def test_a_game_that_replaces_worth_is_scored_and_ended_by_it(base, moves):
    @hookimpl
    def worth(cards):
        return [Part((1, 2, 3), 31 if "JD" in cards else 10 * sum("7" in card for card in cards))]

    plugins = Plugins(derived({"extends": base}, worth=worth))
    rest = "8C 8D 8H 9C 9D 9H" if base == "schwimmen" else "8C 9C"
    sevens_win = Stacked("mine", f"7S 7H 8S  AS KS QS  {rest}", plugins=plugins)
    assert sevens_win.play(moves).scores == [[0, 1]]
    assert Stacked("mine", "7S 7H 8S  JD 9S 8H", plugins=plugins).scores[0] == [1, 0]


def test_check_names_a_hook_that_lacks_its_mark_in_a_game_or_its_base():
    more = derived({"name": "more", "extends": "mine"})
    plugins = Plugins(toys.toy(), derived(score=lambda table: [0, 0]), more)
    for name in "mine", "more":
        with pytest.raises(AssertionError, match=r"score` has a hook's name and no `@hookimpl`"):
            check(name, plugins)


def test_a_house_rules_function_or_a_librarys_may_have_a_hooks_name():
    def score():
        return [2 * points for points in (yield)]

    @frozen
    class Options(engine.Options):
        double: bool = engine.house_rule(False, "Double", score=score)

    score.__module__ = "mine"
    module = ModuleType("mine")
    vars(module).update(vars(derived({"options": Options})), score=score, pack=struct.pack)
    assert check("mine", Plugins(toys.toy(), module))
