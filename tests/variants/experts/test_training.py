"""The compiled half of training. Compiling takes some seconds, so one test covers one path."""

from importlib.resources import files

import numpy as np
import pytest
from click.testing import CliRunner
from scripts.training import measure, simulator
from scripts.training.train import train

from cardgolf.variants import experts
from cardgolf.variants.experts.games import GAMES, describe
from cardgolf.variants.experts.network import margins
from cardgolf.variants.experts.position import DRAW, after


def test_compiled_features_and_network_agree_with_the_shipped_ones(name):
    net = measure.load(files(experts) / f"{name}.npz")
    blank, rng = GAMES[name].blank(), np.random.default_rng(1)
    for _ in range(10):
        stock = rng.permutation(simulator.whole_pack(blank)).tolist()
        table = simulator.deal(blank, stock)
        while not simulator.is_over(table, stock):
            seen = simulator.view(table)
            moves = [move for move in simulator.moves(seen) if move != DRAW]
            plain = margins(name, [describe(after(seen, move)) for move in moves])
            compiled = [measure.worth(net, np.array(seen), move) for move in moves]
            assert compiled == pytest.approx(plain, abs=0.001)
            table = simulator.play(table, stock, int(rng.choice(simulator.moves(seen))))


def test_the_seed_decides_the_weights(tmp_path):
    def trained(seed):
        out = tmp_path / "weights.npz"
        result = CliRunner().invoke(train, ["golf4", str(out), "--rounds=320", f"--seed={seed}"])
        assert result.exit_code == 0, result.output
        return measure.load(out).first

    assert np.array_equal(trained(1), trained(1))
    assert not np.array_equal(trained(1), trained(2))
