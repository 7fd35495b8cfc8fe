"""The example frontends and bots, run as their readers would run them."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from cardgolf.engine import Match, Plugins
from cardgolf.engine.games import games

EXAMPLES = Path(__file__).parents[2] / "examples"
CARDGOLF = [sys.executable, "-m", "cardgolf.frontends.cli"]
FIRST_MOVES = "nonsense\n99\n" + "1\n" * 5000


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Let other processes find an example by the entry points that its pyproject.toml declares."""

    def install(name):
        project = tomllib.loads((EXAMPLES / name / "pyproject.toml").read_text())["project"]
        points = [f"{key} = {to}" for key, to in project["entry-points"]["cardgolf"].items()]
        info = tmp_path / "example-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Name: example\nVersion: 1\n")
        (info / "entry_points.txt").write_text("\n".join(["[cardgolf]", *points]))
        monkeypatch.setenv(
            "PYTHONPATH", f"{tmp_path}{os.pathsep}{EXAMPLES / name}", prepend=os.pathsep
        )

    return install


def run(*command, status=0, **more):
    done = subprocess.run(command, capture_output=True, text=True, **more)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr * bool(status)


def test_the_python_frontend_adds_a_command_that_plays_a_whole_game(install, host):
    install("frontend-python")
    said = run(*CARDGOLF, "numbered", "scat", input=FIRST_MOVES)
    (game,) = games(host.store, over=True)
    assert host.view(game.game, 0).receipt in said


@pytest.fixture
def play_js(monkeypatch):
    if not shutil.which("node"):
        pytest.skip("no Node")
    monkeypatch.setenv("CARDGOLF", shutil.which("cardgolf", path=Path(sys.executable).parent))
    return "node", EXAMPLES / "frontend-js" / "play.mjs"


def test_the_javascript_frontend_plays_a_whole_game_over_the_pipe(play_js, host):
    said = run(*play_js, "scat", input=FIRST_MOVES)
    (game,) = games(host.store, over=True)
    assert host.view(game.game, 0).receipt in said


def test_the_javascript_frontend_passes_on_a_refusal(play_js):
    assert "There is no game 'poker'" in run(*play_js, "poker", input="", status=2)


def test_the_trained_agent_beats_random_in_the_arena(install, tmp_path, monkeypatch):
    install("rl-agent")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    run(sys.executable, EXAMPLES / "rl-agent" / "train.py", "2000", cwd=tmp_path)
    arena = ["arena", "golf4", "learner", "random", "--games", "60", "--jobs", "1", "--seed", "a"]
    learner = json.loads(run(*CARDGOLF, *arena, "--json", cwd=tmp_path))["bots"][0]
    assert learner["name"] == "learner" and learner["margin_interval"][0] > 0


def test_the_example_bot_beats_random():
    example = runpy.run_path(EXAMPLES / "bot-plugin/cardgolf_patient_bot.py")
    plugins, rng, wins = Plugins(SimpleNamespace(bots=example["bots"])), Random(0), 0
    bots = [plugins.bot(name, "scat") for name in ("patient", "random")]
    for seed in range(20):
        match = Match(plugins.rules("scat"), str(seed))
        while match.moves:
            match.play(match.sight(match.table.turn).ask(bots[match.table.turn], rng))
        wins += match.winners == (0,)
    assert wins >= 17
