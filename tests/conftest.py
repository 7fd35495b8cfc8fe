import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from cardgolf.engine import Plugins
from cardgolf.engine.games import Host
from cardgolf.frontends.cli import cardgolf

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in ("page", "app"):
            item.add_marker("browser")
        if item.path.parent.name in ("page", "app", "faults", "experts"):
            item.add_marker("slow")
