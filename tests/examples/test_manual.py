"""The manual's examples run as they are printed, and its links lead somewhere."""

import ast
import inspect
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from types import ModuleType

import click
import pytest
from scripts.command_reference import PAGE, commands_md
from toys import finished

from cardgolf.engine import Match, Plugins
from cardgolf.engine.testing import Stacked, check
from cardgolf.frontends.cli import BUILT_IN, cardgolf
from cardgolf_classics import crazy_eights

ROOT = Path(__file__).parents[2]
PAGES = {
    file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
    for pattern in ("*.md", "docs/*.md", "examples/*.md", "variants/*/*.md")
    for file in sorted(ROOT.glob(pattern))
}
# The tutorial builds one file in steps, and tests/eventstore tries the store's page on each store.
TRIED_APART = "docs/tutorial.md", "docs/tricks.md", "docs/store.md"
OURS = re.compile(r"((echo|printf) .*\| )?cardgolf ")
NEEDS_MORE = re.compile(r"cardgolf (serve|build-app|new-variant)|://|\b(VISITOR|FILE|VARIANT)\b")


def blocks(page, language="python"):
    return re.findall(rf"```(?:{language})\n(.*?)```", PAGES[page], re.DOTALL)


def unattended(page):
    """Each shell command and the output shown for it, up to the first in its block that needs a
    server, another program or something of the reader's."""
    for block in blocks(page, "sh|console"):
        start = r"^\$ " if block.startswith("$ ") else r"^(?=[^#\s])"
        for step in re.split(start, block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            if not OURS.match(command) or NEEDS_MORE.search(command):
                break
            yield command, shown if block.startswith("$ ") else ""


@pytest.mark.parametrize("page", [page for page in PAGES if any(unattended(page))])
def test_a_pages_commands_print_what_it_shows(page, host, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    game = finished(host, host.start("golf4", ["Ann", "Bob"], {"rounds": 1}, "1"), Random(0))
    for command, shown in unattended(page):
        typed = command.replace("GAME", game.id).replace("RECEIPT", host.view(game, 0).receipt)
        done = subprocess.run(
            typed, shell=True, cwd=tmp_path, input="", capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, (command, done.stderr)
        # Dots stand for what is left out, and no two runs take the same time.
        pieces = re.split(r"\.\.\.|…|in [\d.]+ s", shown or "...")
        pattern = ".*".join(re.escape(piece.strip()) for piece in pieces)
        assert re.fullmatch(pattern, done.stdout.strip(), re.DOTALL), (command, done.stdout)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p) and p not in TRIED_APART])
def test_a_pages_python_runs_and_its_plugins_play(page, plugins, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page):
        code, module, rng = compile(block, page, "exec"), ModuleType("example"), Random(0)
        if "tianshou" not in block:  # it needs PyTorch, which the tests do not install
            exec(code, vars(module))
        if "hookimpl" in block:
            loaded = Plugins(module)
            assert not loaded.problems
            for name in loaded.variants.keys() - plugins.variants.keys():
                match = Match(loaded.rules(name), "1")
                while match.moves:
                    match.play(rng.choice(match.moves))


@pytest.mark.parametrize("page", PAGES)
def test_every_flag_that_a_page_gives_a_command_exists(page):
    for name, rest in re.findall(rf"cardgolf ({'|'.join(BUILT_IN)}) ([^`#|\n]*)", PAGES[page]):
        command = cardgolf.get_command(click.Context(cardgolf), name)
        flags = {flag for it in command.params for flag in (*it.opts, *it.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= flags | {"--help"}, name


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        file = (ROOT / page).parent / path if path else ROOT / page
        assert file.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", file.read_text("utf-8").lower(), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
            assert anchor in slugs, path


def test_the_readme_leads_to_every_page():
    assert [p for p in PAGES if p.startswith("docs/") and f"({p})" not in PAGES["README.md"]] == []


def test_the_reference_of_the_commands_is_their_own_help():
    assert PAGE.read_text("utf-8") == commands_md(), "run: python scripts/command_reference.py"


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


def test_the_tutorials_first_step_is_a_sound_game():
    module = ModuleType("tutorial")
    exec(blocks("docs/tutorial.md")[1], vars(module))
    assert check("crazy-eights", Plugins(module, installed=False))


def test_the_tutorial_ends_with_the_example_and_its_test_passes():
    _, *steps, tests = blocks("docs/tutorial.md")
    ours, classic = definitions("".join(steps)), definitions(inspect.getsource(crazy_eights))
    assert {name for name in ours if ours[name] != classic[name]} == {"variant"}
    exec("".join(steps), {})
    exec(f"{tests}\ntest_an_eight_names_the_suit()", {})


def test_the_second_tutorial_is_a_sound_game_at_each_step_and_its_test_passes():
    module, (*steps, tests) = ModuleType("tutorial"), blocks("docs/tricks.md")
    for step in steps:
        exec(step, vars(module))
        plugins = Plugins(module, installed=False)
        assert check("five-exactly", plugins)
    exec(tests, found := {})
    found["Stacked"] = partial(Stacked, plugins=plugins)
    found["test_a_low_trump_beats_an_ace"]()
