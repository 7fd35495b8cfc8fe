import io
import pickle
from random import Random

import numpy as np
import pytest
from toys import CLASSICS, GAMES, toy_plugins

from cardgolf.engine import Match, Refusal
from cardgolf.frontends.bots.learning import network, weights
from cardgolf.frontends.bots.learning.features import features
from cardgolf.frontends.bots.learning.self_play import Pupil, lesson


def fresh(rules):
    return network.untrained(features(rules).sizes, np.random.default_rng(0))


def test_the_gradient_is_that_of_the_network(plugins):
    rules, rng = plugins.rules("euchre"), np.random.default_rng(1)
    sights = [(match := Match(rules, seed)).sight(match.table.turn) for seed in "ab"]
    seen = features(rules).of(sights, [sight.moves for sight in sights])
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
    assert network.forward(pupil.net, features(rules).of([sight], [sight.moves])).chances[1] > 0.8


@pytest.mark.parametrize("variant", GAMES)
def test_unseen_cards_change_nothing_that_the_network_is_shown(plugins, variant):
    rng, match = Random(variant), Match(plugins.rules(variant), "features")
    for _ in range(20):
        seat = match.table.turn
        sights = match.sight(seat), match.resample(rng, [seat]).sight(seat)
        one, other = (features(match.rules).of([it], [it.moves]) for it in sights)
        assert all(map(np.array_equal, one, other))
        match.play(rng.choice(match.moves))
        if not match.moves:
            break


def archive(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def test_weights_that_are_damaged_or_for_other_rules_are_refused_and_run_no_code(plugins):
    rules = plugins.rules("scat")
    good = weights.packed(fresh(rules), rules)
    assert weights.unpacked(good, rules).keys() == fresh(rules).keys()
    unsound = [b"", good[:-200], good[:99] + b"x" * 50 + good[149:], pickle.dumps(print)]
    unsound += [archive(about=np.array([print], object)), archive(sight=np.zeros(3))]
    unsound += [weights.packed(fresh(rules) | {"value": np.full(64, np.nan)}, rules)]
    for data in unsound:
        with pytest.raises(Refusal, match="not a sound file"):
            weights.unpacked(data, rules)
    with pytest.raises(Refusal, match=r"for scat \(rules \[1\], players: 2\), not scat .* 3"):
        weights.unpacked(good, plugins.rules("scat", 3))
    with pytest.raises(Refusal, match="other cards or zones"):
        weights.unpacked(weights.packed(fresh(plugins.rules("golf4")), rules), rules)


def test_every_file_that_the_classics_ship_fits_its_game_and_all_take_a_megabyte_at_most(plugins):
    files = {name: plugins.variant(name).weights for name in CLASSICS}
    assert all(weights.shipped(plugins.rules(name)) for name in files if files[name])
    assert 0 < sum(path.stat().st_size for paths in files.values() for path in paths) <= 10**6


def test_train_writes_weights_that_it_goes_on_from_and_that_the_arena_plays(
    cli, tmp_path, monkeypatch
):
    monkeypatch.setattr("cardgolf.frontends.bots.learning.training.EXAM_MOVES", 100)
    monkeypatch.setattr("cardgolf.frontends.bots.learning.self_play.DECISIONS", 100)
    out, short = tmp_path / "weights.npz", ("--jobs", 1, "--option", "turn_limit=2")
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
