"""The code in the tutorial and the README runs as it is printed."""

import ast
import re
import runpy
from pathlib import Path
from random import Random
from types import ModuleType, SimpleNamespace

import pytest

from cardgolf.engine import Match, Plugins
from cardgolf.engine.games import games
from cardgolf.engine.testing import check

ROOT = Path(__file__).parents[2]


def blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def definitions(source):
    """Each top-level name, as it was last defined."""
    named = [
        node for node in ast.parse(source).body if hasattr(node, "name") or hasattr(node, "targets")
    ]
    return {getattr(node, "name", None) or node.targets[0].id: ast.dump(node) for node in named}


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_the_first_example_is_six_card_golf_with_its_rule_changed(page):
    module = ModuleType("royal")
    exec(blocks(page)[0], vars(module))
    plugins, scores = Plugins(module), []
    for name in "golf6", "royal-golf":
        match = Match(plugins.rules(name), "1", ["KH 2S 3S 4S 5S 6S  AH 2H 3H 4H 5H 6H"])
        match.stop()
        scores += match.results
    assert scores == [(20, 21), (14, 21)]


def test_each_step_of_the_tutorial_is_a_sound_game():
    module = ModuleType("tutorial")
    for step in blocks("docs/tutorial.md")[1:3]:  # the last is the example, which has its own tests
        exec(step, vars(module))
        assert check("crazy-eights", Plugins(module, installed=False))


def test_the_tutorial_ends_with_the_example_and_its_test_passes():
    _, *steps, tests = blocks("docs/tutorial.md")
    example = (ROOT / "examples/crazy-eights/cardgolf_crazy_eights.py").read_text(encoding="utf-8")
    assert definitions("".join(steps)) == definitions(example)
    exec("".join(steps), {})
    exec(f"{tests}\ntest_an_eight_names_the_suit()", {})


def test_the_readmes_game_is_played_to_the_end(host, capsys):
    _, game = blocks("README.md")
    exec(game, {})
    assert next(games(host.store)).over
    assert "win" in capsys.readouterr().out


def test_the_example_bot_beats_random():
    example = runpy.run_path(ROOT / "examples/bot-plugin/cardgolf_patient_bot.py")
    plugins, rng, wins = Plugins(SimpleNamespace(bots=example["bots"])), Random(0), 0
    bots = [plugins.bot(name, "scat") for name in ("patient", "random")]
    for seed in range(20):
        match = Match(plugins.rules("scat"), str(seed))
        while match.moves:
            match.play(match.sight(match.table.turn).ask(bots[match.table.turn], rng))
        wins += match.winners == (0,)
    assert wins >= 17
