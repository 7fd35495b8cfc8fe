from random import Random

import pytest

from cardgolf.engine import Plugins
from cardgolf.engine.events import decode_effect, to_json
from cardgolf.engine.match import MatchState
from cardgolf.engine.table.shuffle import Dealer
from cardgolf.engine.table.state import TableState
from cardgolf.engine.testing.probes import any_move

PLUGINS = Plugins()


@pytest.mark.parametrize("variant", PLUGINS.variants)
def test_an_effect_is_written_just_as_its_class_would_write_it(variant):
    rules, rng = PLUGINS.rules(variant), Random(0)
    match = MatchState(rules, TableState(rules.layout), Dealer("00"))
    effects = match.effects_of(None)
    while match.moves and len(effects) < 3000:
        seat, move = any_move(match, rng)
        effects += match.effects_of(move, seat)
    assert [to_json(decode_effect(effect)) for effect in effects] == effects
    assert {"dealt", "moved", "turned", "scored"} <= {effect["kind"] for effect in effects}
