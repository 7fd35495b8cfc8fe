import os
from fnmatch import fnmatchcase
from pathlib import Path

import deals
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from toys import GAMES

from cardgolf.engine import Plugins
from cardgolf.engine.games import Host
from cardgolf.frontends.cli import cardgolf

BROWSER = ["frontends/web/page", "frontends/web/app/test_shell.py"]
SLOW = [
    *BROWSER,
    # What needs a large library or a download.
    "frontends/web/app/test_building.py",
    "frontends/web/server/test_openapi.py::test_a_generated_client",
    "frontends/web/server/test_openapi.py::test_schemathesis",
    "frontends/bots/test_arena.py::*cluster",
    "variants/classics/test_referees.py",
    "variants/experts/test_training.py",
    # Kills, outages and fuzzing.
    "faults",
    # Training, and what only many games can show.
    "examples/test_frontends.py::test_the_trained_agent",
    "frontends/bots/test_learning.py::test_train_writes",
    "frontends/bots/test_levels.py::test_easy_beats_random",
    "frontends/bots/test_levels.py::test_no_level_stalls",
    "frontends/bots/test_search.py::test_it_beats_random",
    "frontends/review/test_review.py::test_luck_averages_zero",
    "frontends/review/test_review.py::test_points_lost_rank",
    "variants/test_every_game.py::test_thumb_against_itself",
    # The manual's longer examples.
    "examples/test_manual.py::test_a_pages_commands",
    "examples/test_manual.py::test_the_second_tutorial",
    # The costly games of a test that the quick ones run on other games.
    "frontends/review/test_review.py::test_games_with_several_movers*(hearts",
    *(
        f"{test}*({game})"
        for test in (
            "frontends/bots/test_levels.py::test_cards_that_a_seat_has_not_seen",
            "frontends/review/test_hints.py::test_a_reason_names_only_cards_in_view",
            "variants/test_every_game.py::test_it_keeps_the_engines_contract",
        )
        for game in set(GAMES) - {"golf4", "golf6", "cambio", "spades", "crazy-eights"}
    ),
]
"""What only `scripts/test --all` runs. Each is the start of a test's id, where `*` is any text."""

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    deals.fix("collection")
    paths = [deals.FOLDER, os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    deals.restart("test")


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef):
    """A fixture that tests share has deals of its own, whichever of them is the first to ask."""
    if fixturedef.scope == "function":
        return (yield)
    with deals.apart(fixturedef.argname):
        return (yield)


@pytest.fixture(autouse=True)
def _no_test_touches_the_users_store(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDGOLF_DB", str(tmp_path / "cardgolf.db"))


@pytest.fixture(scope="session")
def plugins():
    return Plugins()


@pytest.fixture
def host(plugins):
    """On the store that `cli` uses too."""
    with Host(plugins=plugins) as host:
        yield host


@pytest.fixture
def cli(monkeypatch):
    """Run a command in this process, and expect an exit status."""
    monkeypatch.setenv("CARDGOLF_DEBUG", "")

    def run(*arguments, input=None, status=0):
        result = CliRunner().invoke(
            cardgolf, list(map(str, arguments)), input, catch_exceptions=False
        )
        assert "CARDGOLF_DEBUG" not in result.stderr, result.stderr
        assert result.exit_code == status, result.output
        return result

    return run


def is_among(patterns, path, test=""):
    name = os.path.relpath(path, Path(__file__).parent).replace(os.sep, "/") + test
    return any(fnmatchcase(name, f"{pattern}*") for pattern in patterns)


def pytest_ignore_collect(collection_path, config):
    """The quick tests' environment lacks the libraries that the slow files import."""
    return (config.option.markexpr == "not slow" and is_among(SLOW, collection_path)) or None


def pytest_collection_modifyitems(items):
    for item in items:
        # Brackets mean something else in a pattern.
        test = f"::{item.name}".replace("[", "(").replace("]", ")")
        for marker, patterns in ("browser", BROWSER), ("slow", SLOW):
            if is_among(patterns, item.path, test):
                item.add_marker(marker)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CARDGOLF_REQUIRE_ALL") == "1":
        report.outcome, report.longrepr = "failed", f"No test may skip here. {report.longrepr}"
    return report
