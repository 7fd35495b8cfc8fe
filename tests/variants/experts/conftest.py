import pytest

from cardgolf.variants.experts.games import GAMES


@pytest.fixture(params=list(GAMES))
def name(request):
    return request.param


@pytest.fixture
def rules_for(plugins, name):
    """The engine's rules for the named network, chosen as a player would choose them."""
    preset = {"preset": "classic"} if name == "classic" else {}
    return lambda players=2, **more: plugins.rules(GAMES[name].variant, players, preset | more)
