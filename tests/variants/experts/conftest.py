import sys
from pathlib import Path

import pytest

from cardgolf.engine import Plugins
from cardgolf.variants.experts.games import GAMES

sys.path.append(str(Path(__file__).parents[3]))  # for scripts.training, which is not installed


@pytest.fixture(scope="session")
def plugins():
    return Plugins()


@pytest.fixture(params=list(GAMES))
def name(request):
    return request.param


@pytest.fixture
def rules_for(plugins, name):
    """The engine's rules for the named network, chosen as a player would choose them."""
    preset = {"preset": "classic"} if name == "classic" else {}
    return lambda players=2, **more: plugins.rules(GAMES[name].variant, players, preset | more)
