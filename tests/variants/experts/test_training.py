"""The compiled half of training. Compiling is slow, so one test covers one path."""

from importlib.resources import files

import numpy as np
import pytest
from click.testing import CliRunner
from scripts.training import compiled, simulator
from scripts.training.measure import measure
from scripts.training.train import train
from scripts.training.weights import load

from cardgolf.variants import experts
from cardgolf.variants.experts.games import describe, game_of
from cardgolf.variants.experts.moves import DRAW, after
from cardgolf.variants.experts.network import forecasts
from cardgolf.variants.experts.position import OVER, PHASE


@pytest.mark.parametrize("players", [2, 3])
def test_compiled_features_and_network_agree_with_the_shipped_ones(rules_for, players):
    game, rng = game_of(rules_for(players), players), np.random.default_rng(1)
    name = game.duel or game.table
    net = load(files(experts) / f"{name}.npz", game.blank)
    for _ in range(3):
        stock = rng.permutation(simulator.whole_pack(game.blank)).tolist()
        table = simulator.deal(game.blank, stock)
        while table[PHASE] != OVER:
            seen = simulator.view(table)
            moves = [move for move in simulator.moves(seen) if move != DRAW]
            plain = forecasts(name, [describe(after(seen, m), bool(game.duel)) for m in moves])
            fast = [compiled.worth(net, np.array(seen), move) for move in moves]
            np.testing.assert_allclose(fast, plain, rtol=0.001, atol=0.001)
            table = simulator.play(table, stock, int(rng.choice(simulator.moves(seen))))


def run(command, *arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        (measure, "golf6 golf4.npz", "duel network in golf4.npz does not fit"),
        (measure, "golf4 golf4.npz --players 3", "does not fit"),
        (measure, "golf9 golf9_table.npz golf6.npz", "golf6.npz does not fit"),
        (measure, "scat golf4_table.npz", "table network in golf4_table.npz does not fit"),
        (measure, "scat scat.py", "does not hold a network's weights"),
        (train, "scat OUT --rounds 160 --start golf4.npz", "does not fit"),
        (train, "scat OUT --rounds 160 --start scat_table.npz", "does not fit"),
        (train, "scat_table OUT --rounds 160 --against scat.npz", "does not fit"),
        (train, "scat nowhere/out.npz --rounds 160", "no folder nowhere"),
    ],
)
def test_files_that_cannot_serve_are_refused_before_any_play(
    tmp_path, monkeypatch, command, arguments, cause
):
    monkeypatch.chdir(files(experts))
    words = [str(tmp_path / "out.npz") if word == "OUT" else word for word in arguments.split()]
    result = CliRunner().invoke(command, words)
    assert result.exit_code == 2 and cause in result.stderr


def test_the_seed_decides_the_weights(tmp_path):
    def trained(seed):
        run(train, "golf4", tmp_path / "weights.npz", "--rounds=320", f"--seed={seed}")
        return np.load(tmp_path / "weights.npz")["first"]

    assert np.array_equal(trained(1), trained(1))
    assert not np.array_equal(trained(1), trained(2))


def test_a_player_trained_against_a_weak_one_learns_to_beat_it(tmp_path):
    weak, better = tmp_path / "weak.npz", tmp_path / "better.npz"
    run(train, "golf4", weak, "--rounds=160")
    run(train, "golf4", better, "--rounds=4000", "--start", weak, "--against", weak)
    margin = run(measure, "golf4", better, weak, "--deals=100").split(": ")[1].split()[0]
    assert float(margin) > 3
