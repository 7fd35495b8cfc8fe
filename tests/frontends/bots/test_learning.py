import io
import pickle
import subprocess
import sys
from random import Random
from textwrap import dedent

import numpy as np
import pytest
from toys import CLASSICS, GAMES, toy_plugins

from cardgolf.engine import Match, Refusal
from cardgolf.frontends.bots.learning import network, plain, weights
from cardgolf.frontends.bots.learning.batches import batch
from cardgolf.frontends.bots.learning.self_play import Pupil, lesson


def fresh(rules):
    return network.untrained(rules, np.random.default_rng(0))


def test_the_gradient_is_that_of_the_network(plugins):
    rules, rng = plugins.rules("euchre"), np.random.default_rng(1)
    sights = [(match := Match(rules, seed)).sight(match.table.turn) for seed in "ab"]
    seen = batch(sights, [sight.moves for sight in sights])
    net = {name: it + rng.normal(0, 0.05, it.shape) for name, it in fresh(rules).items()}

    def loss(net):
        out = network.forward(net, seen)
        return np.log(out.chances[0]) + out.values[1]

    out = network.forward(net, seen)
    by_merit = (np.eye(len(out.chances))[0] - out.chances) * (
        np.arange(len(out.chances)) < seen.counts[0]
    )
    for name, slope in network.gradient(net, seen, out, by_merit, np.array([0, 1.0])).items():
        nudge = rng.normal(0, 1e-7, slope.shape)
        assert loss(net | {name: net[name] + nudge}) - loss(net) == pytest.approx(
            (slope * nudge).sum(), rel=0.01, abs=1e-12
        )


def test_a_few_lessons_learn_which_move_scores():
    def play(table, move):
        table.award(table.turn, -50 * (move == "lose"), "A loss")
        table.end_turn()

    plugins = toy_plugins(moves=lambda table: ["lose", "idle"], play=play)
    rules = plugins.rules("toy", 2, {"turn_limit": 2})
    net = fresh(rules)
    pupil = Pupil(
        net, *({name: np.full_like(it, n) for name, it in net.items()} for n in (0, 1e-5))
    )
    for seed in range(3):
        pupil, _ = lesson(rules, pupil, 50, 1, seed)
    sight = Match(rules, "new").sight(0)
    assert network.forward(pupil.net, batch([sight], [sight.moves])).chances[1] > 0.8


@pytest.mark.parametrize("variant", GAMES)
def test_unseen_cards_change_nothing_that_the_network_is_shown(plugins, variant):
    rng, match = Random(variant), Match(plugins.rules(variant), "features")
    for _ in range(20):
        seat = match.table.turn
        sights = match.sight(seat), match.resample(rng, [seat]).sight(seat)
        one, other = (batch([it], [it.moves]) for it in sights)
        assert all(map(np.array_equal, one, other))
        match.play(rng.choice(match.moves))
        if not match.moves:
            break


@pytest.mark.parametrize("variant", ["euchre", "golf4", "scat", "klondike", "holdem", "golf8"])
def test_plain_python_gives_the_chances_that_numpy_does(plugins, variant):
    rng, match = np.random.default_rng(1), Match(rules := plugins.rules(variant), "plain")
    net = {k: it + rng.normal(0, 0.05, it.shape).astype("f") for k, it in fresh(rules).items()}
    for _ in range(12):
        sight = match.sight(match.table.turn)
        moves = [it for it in sight.moves if it not in ("stop", "knock", "fold")][:5]
        odds = np.exp(plain.merits(network.weights_of(net), sight, moves))
        chances = network.forward(net, batch([sight], [moves])).chances
        assert odds / odds.sum() == pytest.approx(chances, abs=1e-4)
        match.play(moves[0])


def test_the_expert_plays_by_its_weights_where_there_is_no_numpy():
    script = """
        import sys
        from random import Random
        sys.modules["numpy"] = None
        from cardgolf.engine import Match, Plugins
        match = Match((plugins := Plugins()).rules("euchre"), "1")
        match.sight(match.table.turn).ask(plugins.bot("medium", "euchre"), Random(0))
        assert "cardgolf.frontends.bots.learning.plain" in sys.modules
    """
    subprocess.run([sys.executable, "-c", dedent(script)], check=True)


def packed(rules, fit=None, **layers):
    return weights.packed(network.weights_of(fresh(fit or rules) | layers), rules)


def test_weights_that_are_damaged_or_for_other_rules_are_refused_and_run_no_code(plugins):
    good = packed(rules := plugins.rules("scat"))
    assert weights.unpacked(good, rules).keys() == fresh(rules).keys()
    np.savez(numpys := io.BytesIO(), about=np.array([print], object))
    unsound = [b"", good[:-200], good[:199] + b"x" * 50 + good[249:], pickle.dumps(print)]
    for data in *unsound, numpys.getvalue(), packed(rules, value=np.full(64, np.nan)):
        with pytest.raises(Refusal, match="not a sound file"):
            weights.unpacked(data, rules)
    with pytest.raises(Refusal, match=r"for scat \(rules \[1\], players: 2\), not scat .* 3"):
        weights.unpacked(good, plugins.rules("scat", 3))
    with pytest.raises(Refusal, match="other cards or zones"):
        weights.unpacked(packed(rules, plugins.rules("golf4")), rules)


def test_every_file_that_the_classics_ship_fits_its_game_and_all_take_a_megabyte_at_most(plugins):
    files = {name: plugins.variant(name).weights for name in CLASSICS}
    assert all(weights.shipped(plugins.rules(name)) for name in files if files[name])
    assert 0 < sum(path.stat().st_size for paths in files.values() for path in paths) <= 10**6


def test_train_writes_weights_that_it_goes_on_from_and_that_the_arena_plays(
    cli, tmp_path, monkeypatch
):
    monkeypatch.setattr("cardgolf.frontends.bots.learning.training.EXAM_MOVES", 100)
    monkeypatch.setattr("cardgolf.frontends.bots.learning.self_play.DECISIONS", 100)
    out, short = tmp_path / "weights.zip", ("--jobs", 1, "--option", "turn_limit=2")
    for _ in range(2):
        assert (
            "a round over thumb"
            in cli("train", "golf4", "--minutes", 1e-6, "--out", out, *short).stderr
        )
    played = cli(
        "arena",
        "golf4",
        "trained",
        "expert",
        "--weights",
        out,
        "--games",
        1,
        *short,
        "--option",
        "rounds=1",
    )
    assert "trained" in played.output
    kept = out.read_bytes()
    assert "are for golf4" in cli("train", "scat", "--out", out, status=2).stderr
    assert out.read_bytes() == kept
