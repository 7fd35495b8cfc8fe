import copy
import pickle
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from toys import CLASSICS, nearest, toy_plugins

from cardgolf.engine import Match, Plugins, Refusal
from cardgolf.frontends import rl
from cardgolf.frontends.rl.actions import actions_of

INSTALLED = Plugins()


def allowed(variant, players):
    return nearest(INSTALLED, variant, players)


def short(variant):
    names = {info.name for info in INSTALLED.variant(variant).option_infos()}
    return {"turn_limit": 4} | dict.fromkeys(names & {"rounds", "lives", "target"}, 2)


# PettingZoo warns of any observation with a mask, unless the environment is one of its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.parametrize(
    ("variant", "players"), sorted({(v, allowed(v, n)) for v in INSTALLED.variants for n in (2, 4)})
)
def test_pettingzoos_own_checks_pass(variant, players):
    def make():
        return rl.env(variant, players, plugins=INSTALLED, render_mode="ansi", **short(variant))

    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=100)


@pytest.mark.parametrize("action", [1, -1, 999, None, "ready", 0.0])
def test_an_illegal_action_names_the_legal_ones_and_changes_nothing(action):
    env = rl.env("golf4")
    env.reset()
    with pytest.raises(ValueError, match=r"Legal actions: 0 \(ready\)\."):
        env.step(action)
    env.step(np.int64(0))
    assert env.agent_selection == "player_1"


@pytest.mark.parametrize(
    ("variant", "players", "options", "cause"),
    [("poker", 2, {}, "no game"), ("scat", 12, {}, "2 to 9"), ("scat", 2, {"holes": 9}, "holes")],
)
def test_a_game_that_cannot_be_played_is_refused(variant, players, options, cause):
    with pytest.raises(Refusal, match=cause):
        rl.env(variant, players, **options)


def playing(env, seed):
    """Yield the mover's sight and observation, and play at random."""
    env.reset(seed=seed)
    rng = Random(seed)
    while not env.terminations[env.agent_selection]:
        sight = env.sight(env.agent_selection)
        yield sight, env.last()[0]
        env.step(rl.to_action(sight, rng.choice(sight.moves)))


@pytest.mark.parametrize("variant", INSTALLED.variants)
def test_the_mask_is_the_legal_moves_and_unknown_cards_change_no_observation(variant):
    env = rl.env(variant, allowed(variant, 3), plugins=INSTALLED, **short(variant))
    meanings = {}
    for sight, seen in playing(env, 1):
        legal = {action: rl.to_move(sight, action) for action in seen["action_mask"].nonzero()[0]}
        assert sorted(legal.values()) == sorted(sight.moves)
        assert all(meanings.setdefault(action, move) == move for action, move in legal.items())
        redealt = sight.resample(Random(2)).sight(sight.seat)
        assert np.array_equal(rl.observe(redealt)["observation"], seen["observation"])


def test_an_observation_tells_which_known_card_lies_in_which_slot():
    def seen(*stack):
        match = Match(INSTALLED.rules("golf4"), "1", [*stack, "2D", "3D", "4D", "5D", "6D"])
        match.play("ready")
        return rl.observe(match.sight(0))["observation"].tolist()

    assert seen("AS", "2S", "3S", "4S") == seen("2S", "KH", "3S", "4S")
    assert seen("AS", "2S", "3S", "4S") != seen("AS", "2S", "4S", "3S")


def test_a_bot_in_a_stored_game_observes_what_the_environment_would(host):
    game = host.start("scat", ["Ann", "Bob"], seed="1", moves=["draw"])
    match = Match(INSTALLED.rules("scat"), "1")
    match.play("draw")
    stored, live = rl.observe(host.sight(game, 0)), rl.observe(match.sight(0))
    assert all(np.array_equal(stored[key], live[key]) for key in live)


def test_rewards_add_up_to_the_lead_in_points():
    env, earned = rl.env("golf4", rounds=3), 0
    for sight, _ in playing(env, 1):  # noqa: B007
        earned += env.rewards["player_0"]
    earned += env.rewards["player_0"]
    assert earned == sight.totals[1] - sight.totals[0] != 0
    assert env.infos["player_0"]["won"] == (earned > 0)


def test_a_seat_that_is_out_earns_nothing():
    env, out = rl.env("scat", 4, lives=1), set()
    for sight, _ in playing(env, 1):
        assert not any(env.rewards[agent] for agent in out)
        out = {agent for seat, agent in enumerate(env.agents) if seat not in sight.seats}
    assert out and not any(env.rewards[agent] for agent in out)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("variant", INSTALLED.variants)
def test_a_copy_goes_on_as_the_original_would_and_apart_from_it(variant, clone):
    env = rl.env(variant, plugins=INSTALLED, render_mode="ansi", **short(variant))
    env.reset(seed=1)
    twin, tables = clone(env), []
    for each in env, twin:
        for _ in each.agent_iter():
            seen, _, over, _, _ = each.last()
            each.step(None if over else seen["action_mask"].argmax())
        each.reset()
        tables.append(each.render())
    assert tables[0] == tables[1]


def test_copies_of_a_new_environment_deal_different_games():
    env, hands = rl.env("scat", plugins=INSTALLED, render_mode="ansi"), set()
    for _ in range(4):
        (twin := copy.deepcopy(env)).reset()
        hands.add(twin.render())
    assert len(hands) > 1


def test_the_human_render_mode_prints_the_table_after_each_step(capsys):
    env = rl.env("golf4", plugins=INSTALLED, render_mode="human")
    env.reset()
    env.step(0)
    assert [line[-8:] for line in capsys.readouterr().out.splitlines() if "Round" in line] == [
        "player_0",
        "player_1",
    ]


def test_info_can_be_kept_to_values_of_one_shape():
    env = rl.env("golf4", plugins=INSTALLED)
    env.unwrapped.moves_in_info = False
    env.reset()
    assert env.last()[4] == {"won": False}


SNAP = {"snap": True, "rounds": 1, "turn_limit": 6}


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
def test_pettingzoos_own_checks_pass_with_moves_out_of_turn():
    api_test(rl.env("cambio", 3, plugins=INSTALLED, render_mode="ansi", **SNAP), num_cycles=200)
    seed_test(lambda: rl.env("cambio", 3, plugins=INSTALLED, **SNAP), num_cycles=200)


def test_each_seat_that_may_move_out_of_turn_is_asked_once_and_may_decline():
    env = rl.env("cambio", 3, plugins=INSTALLED, **SNAP)
    decline = env.action_space("player_0").n - 1
    sight = next(sight for sight, _ in playing(env, 1) if sight.seat not in sight.waiting)
    history, asked = sight.history, []
    while env.last()[0]["action_mask"][decline]:
        asked.append(env.sight(env.agent_selection).seat)
        assert rl.to_action(env.sight(env.agent_selection), "") == decline
        env.step(decline)
    assert sorted([*asked, sight.turn]) == [0, 1, 2]
    assert (env.agent_selection, sight.history) == (f"player_{sight.turn}", history)


def test_a_gap_is_observed_and_drawn():
    env = rl.env("cambio", 3, plugins=INSTALLED, render_mode="ansi", **SNAP)
    sights = (pair for seed in range(20) for pair in playing(env, seed))
    sight, seen = next(p for p in sights if "" in p[0].cards(f"grid/{p[0].seat}"))
    assert env.observation_space(f"player_{sight.seat}").contains(seen)
    assert "--" in env.render()


def test_no_agent_observes_which_cards_another_passes():
    def seen_after(pick):
        env = rl.env("hearts", 4, plugins=INSTALLED)
        env.reset(seed=1)
        env.step(env.last()[0]["action_mask"].nonzero()[0][pick])
        return env.observe("player_1")["observation"].tolist(), env.sight("player_1").history

    assert seen_after(0) == seen_after(-1)


def test_partners_earn_the_same_and_the_other_team_the_opposite():
    env = rl.env("golf4", 4, plugins=INSTALLED, rounds=1, teams=2)
    list(playing(env, 1))
    ours, theirs, partners, _ = env.rewards.values()
    assert ours == partners == -theirs != 0


@pytest.mark.parametrize("variant", CLASSICS)
def test_no_move_of_a_classic_needs_a_spare_action(variant):
    rules, rng = INSTALLED.rules(variant, allowed(variant, 4)), Random(0)
    spare, match = actions_of(rules)._spare, Match(rules, "0")
    for number in range(3000):
        assert not actions_of(rules).legal(match.sight(match.table.turn)).keys() & spare
        match.play(rng.choice(match.moves))
        match = match if match.moves else Match(rules, str(number))


def test_a_move_that_random_play_never_met_gets_a_spare_action_while_there_are_any():
    moves = ["bid 11", "bid 13"]
    env = rl.env(
        "toy", plugins=toy_plugins(moves=lambda: moves[:], play=lambda table: table.end_turn())
    )
    moves[:] = "fold", "bid 12"
    env.reset()
    assert [rl.to_action(env.sight("player_0"), move) for move in moves] == [3, 1]
    moves[:] = [f"raise {n}" for n in range(300)]
    env.reset()
    with pytest.raises(ValueError, match="possible_moves"):
        env.last()


def test_a_step_before_a_reset_says_what_to_do():
    with pytest.raises(AttributeError, match="Call `reset` first"):
        rl.env("golf4", plugins=INSTALLED).step(0)
