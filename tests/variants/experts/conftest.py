import pytest

from cardgolf.variants.experts.games import DUELS, KINDS


@pytest.fixture(params=[*KINDS, "classic"])
def name(request):
    return request.param


@pytest.fixture
def rules_for(plugins, name):
    """The engine's rules for the named game."""
    variant, options = DUELS.get(name, (name, {}))
    return lambda players=2, **more: plugins.rules(variant, players, options | more)
