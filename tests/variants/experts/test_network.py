import json
import subprocess
import sys
from functools import cache
from random import Random

import pytest

from cardgolf.engine import Match
from cardgolf.variants import experts
from cardgolf.variants.experts import appraise, network


def test_plain_python_values_each_move_as_numpy_does(rules_for, monkeypatch):
    match, rng = Match(rules_for(), "plain"), Random(0)
    plain = cache(lambda name: network.in_plain_python(network.read_weights(name)))
    for _ in range(8):
        sight = match.sight(match.table.turn)
        expected = appraise(sight)
        with monkeypatch.context() as patch:
            patch.setattr(network, "_network", plain)
            patch.setattr(experts, "_look_ahead", experts._look_ahead.__wrapped__)
            assert appraise(sight) == pytest.approx(expected, abs=0.001)
        match.play(rng.choice(match.moves))


def test_the_experts_work_where_numpy_is_not_installed(plugins):
    code = """
import json, sys
sys.modules["numpy"] = None
from cardgolf.engine import Match, Plugins
print(json.dumps(Match(Plugins().rules("scat"), "x").sight(0).appraisal()))
"""
    values = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    expected = Match(plugins.rules("scat"), "x").sight(0).appraisal()
    assert values == pytest.approx(expected, abs=0.001)
