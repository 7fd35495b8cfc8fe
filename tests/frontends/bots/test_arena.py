import json
import math
import os
import socket
import sys
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from itertools import chain, pairwise
from random import Random
from statistics import fmean, stdev
from types import SimpleNamespace

import pytest
from attrs import evolve

from cardgolf.engine import Bot, Plugins, Refusal, hookimpl
from cardgolf.engine.games import history, stored_games
from cardgolf.frontends.bots.arena import Contest, on_cluster, on_cores, play_contest
from cardgolf.frontends.bots.arena.executors import Venue
from cardgolf.frontends.bots.intervals import Ratio

CONTEST = Contest("scat", ("thumb", "random", "random"), "arena")


def held(contest, games, where=None, **more):
    with where or on_cores(1) as workers:
        return evolve(play_contest(contest, games, workers, **more), seconds=0)


def scribble(sight, rng):
    """Write to all that a sight hands out, and then play as `idle` does."""
    for name in "notes", "earlier_notes":
        with suppress(TypeError):
            getattr(sight, name)["taken"] = "AS"
    for handed in sight.turns, sight.history, sight.moves, *map(sight.cards, sight.zones):
        with suppress(AttributeError):
            handed.clear()
    return sight.moves[-1]


class OddBots:
    @hookimpl
    def bots(self):
        return [
            Bot("idle", lambda sight, rng: sight.moves[-1]),
            Bot("broken", lambda sight, rng: 1 / 0),
            Bot("cheat", lambda sight, rng: "win"),
            Bot("fatal", lambda sight, rng: os._exit(1)),
            Bot("quitter", lambda sight, rng: sys.exit(0)),
            Bot("scribbler", scribble),
        ]


ODD = partial(Plugins, OddBots())


def test_a_seed_gives_the_same_result_on_any_number_of_cores():
    assert held(CONTEST, 90) == held(CONTEST, 90, on_cores(3))
    assert held(CONTEST, 90) != held(evolve(CONTEST, seed="other"), 90)


def test_a_cluster_gives_the_same_result_as_one_core(cli):
    from distributed import LocalCluster

    arena = "arena", "scat", "thumb", "random", "--games", 40, "--seed", "x", "--json"
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=0, **local) as cluster:
        address = cluster.scheduler_address
        assert "no workers" in cli(*arena, "--cluster", address, status=2).stderr
        cluster.scale(2)
        cluster.wait_for_workers(2)
        there = json.loads(cli(*arena, "--cluster", address).stdout)
    here = json.loads(cli(*arena, "--jobs", 1).stdout)
    assert there | {"seconds": 0} == here | {"seconds": 0}


@pytest.mark.parametrize("listens", [False, True])
def test_a_cluster_that_does_not_answer_is_refused(monkeypatch, listens):
    monkeypatch.setattr("cardgolf.frontends.bots.arena.executors.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if listens:
            deaf.listen()
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(Refusal, match="No Dask scheduler"), on_cluster(address):
            pass


def test_every_deal_is_played_from_each_seat():
    games = []
    result = held(CONTEST, 4, record=games.append)
    assert (result.games, result.deals, len(games)) == (6, 2, 6)
    for seed in {game.seed for game in games}:
        assert sorted(g.bots.index("thumb") for g in games if g.seed == seed) == [0, 1, 2]


def test_the_cards_cancel_out_between_equal_players():
    for bot in held(Contest("golf4", ("thumb", "thumb"), "x"), 6).bots:
        assert (bot.win_rate, bot.margin, bot.margin_interval) == (0.5, 0, None)


def test_the_figures_are_those_of_the_games_that_it_records(cli, host):
    arena = "arena", "scat", "thumb", "random", "random", "--games", 9, "--jobs", 2, "--seed", "x"
    result = json.loads(cli(*arena, "--record", "--json").stdout)
    games = [host.load(id) for id in stored_games(host.store)]
    views = [host.view(game, None) for game in games]
    margins, wins = [], 0
    for game, view in zip(games, views, strict=True):
        seat = game.names.index("bot:thumb")
        wins += seat in game.winners
        for round in view.results:
            others = [round.scores[s] for s in range(3) if round.played[s] and s != seat]
            margins += [fmean(others) - round.scores[seat]] * round.played[seat]
    assert result["games"] == len(games) == 9
    assert result["rounds"] == sum(len(view.results) for view in views)
    assert result["moves"] == sum(game.version - 1 for game in games)
    assert result["bots"][0]["wins"] == wins
    assert result["bots"][0]["margin"] == pytest.approx(fmean(margins))
    cli("audit")


def test_it_stores_nothing_unless_asked(cli):
    report = cli("arena", "golf6", "bot:thumb", "random", "--games", 4, "--jobs", 1).stdout
    assert "4 games, 36 rounds" in report
    assert "95% interval" in report
    assert not os.path.exists(os.environ["CARDGOLF_DB"])  # noqa: PTH110


def test_rounds_that_run_to_the_turn_limit_are_counted():
    passing = Contest("golf6", ("idle", "idle"), "x", {"rounds": 3}, ODD)
    assert held(passing, 2).stalls == 6
    assert held(evolve(passing, bots=("thumb", "idle")), 2).stalls == 0


def test_progress_runs_to_the_last_game():
    steps = []
    held(CONTEST, 7, progress=lambda *step: steps.append(step))
    assert steps == [(3, 9), (6, 9), (9, 9)]


def test_an_interval_counts_deals_and_not_rounds():
    ratio, totals = Ratio(), [3.0, -1.0, 4.0, 1.0, 5.0, 9.0]
    for total in totals:
        ratio.add(total, 10)
    reach = 2.571 * stdev(totals) / math.sqrt(6) / 10
    assert ratio.interval() == pytest.approx((0.35 - reach, 0.35 + reach), abs=1e-3)


@pytest.mark.parametrize("each", [0, 1, 0.1, -7 / 3])
def test_deals_that_happen_to_agree_give_no_interval(each):
    ratio = Ratio()
    for rounds in 3, 7, 9:
        ratio.add(each * rounds, rounds)
    assert ratio.interval() is None


def test_ctrl_c_keeps_the_finished_games_of_a_deal_that_is_not_finished():
    def interrupt_in_the_third_game(sight, rng):
        if len(kept) == 2:
            raise KeyboardInterrupt
        return sight.moves[0]

    plugin = SimpleNamespace(bots=hookimpl(lambda: [Bot("tired", interrupt_in_the_third_game)]))
    contest, kept = (
        Contest("scat", ("tired", "thumb", "random"), "x", {}, lambda: Plugins(plugin)),
        [],
    )
    with pytest.raises(KeyboardInterrupt):
        held(contest, 3, record=kept.append)
    assert [game.bots[0] for game in kept] == ["tired", "thumb"]


def test_ctrl_c_keeps_the_games_that_finished_ahead_of_their_turn():
    class SlowFirstGame(Executor):
        def submit(self, work, numbers):
            done = Future()
            if numbers.start:
                done.set_result(work(numbers))
            else:
                done.set_exception(KeyboardInterrupt())
            return done

    kept = []
    with pytest.raises(KeyboardInterrupt):
        play_contest(CONTEST, 30, Venue(SlowFirstGame(), 2), record=kept.append)
    assert [game.seed for game in kept] == ["arena/0"] * 2 + ["arena/1"] * 2


def test_intervals_hold_the_truth_nineteen_times_in_twenty():
    rng, margins, shares = Random(0), 0, 0
    for _ in range(1000):
        margin, share = Ratio(), Ratio()
        for _ in range(20):
            rounds, cards = rng.randint(4, 7), rng.gauss(0, 1)
            margin.add(rounds * (0.3 + cards), rounds)
            share.add(sum(rng.gauss(cards, 1) > 0 for _ in range(2)), 2)
        margins += margin.interval()[0] < 0.3 < margin.interval()[1]
        shares += share.share_interval()[0] < 0.5 < share.share_interval()[1]
    assert 930 <= margins <= 970
    assert 930 <= shares <= 980


def test_a_clean_sweep_is_not_called_certain_and_one_deal_gives_no_interval():
    sweep = Contest("golf6", ("thumb", "random"), "x")
    best = held(sweep, 10).bots[0]
    assert best.win_rate == 1
    assert 0.3 < best.win_rate_interval[0] < 0.7
    assert held(sweep, 2).bots[0].margin_interval is None


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("bot", ["broken", "cheat", "quitter"])
def test_a_bot_that_fails_is_named_with_the_games_seed(bot, jobs):
    with pytest.raises(Refusal, match=f"The bot {bot} failed.*seed 'x/0'"):
        held(Contest("golf4", ("random", bot), "x", {}, ODD), 40, on_cores(jobs))


@pytest.mark.parametrize("variant", ["golf4", "scat"])
def test_a_bot_that_writes_to_its_sight_changes_nothing(variant):
    def games(bot):
        played = []
        held(Contest(variant, ("thumb", bot), "x", {}, ODD), 2, record=played.append)
        return [game.moves for game in played]

    assert games("scribbler") == games("idle")


def test_a_worker_that_dies_is_reported():
    with pytest.raises(Refusal, match="died"):
        held(Contest("golf4", ("random", "fatal"), "x", {}, ODD), 4, on_cores(2))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess random random", "no game 'chess'"),
        ("golf4 random nobody", "no bot 'nobody'"),
        ("golf4 random", "for 2 to 8 players"),
        ("golf4 random random --games 0", "--games"),
        ("golf4 random random --jobs 0", "--jobs"),
        ("golf4 random random --option colour=red", "no option 'colour'"),
        ("golf4 random random --jobs 2 --cluster here", "not both"),
        ("golf4 random random --cluster tcp://127.0.0.1:port", "tcp://HOST:PORT"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, arguments, cause):
    assert cause in cli("arena", *arguments.split(), status=2).stderr


def test_moves_out_of_turn_are_played_and_recorded(cli, host):
    snap = "--option", "snap=true", "--option", "rounds=2"
    cli(
        "arena",
        "cambio",
        "easy",
        "random",
        "--games",
        6,
        "--jobs",
        1,
        "--seed",
        1,
        *snap,
        "--record",
    )
    moves = [pairwise(history(host.store.read(id))) for id in stored_games(host.store)]
    assert any(before.turn != now.last_seat for before, now in chain(*moves))
    cli("audit")


def test_each_member_of_a_winning_team_has_the_whole_win():
    result = held(Contest("golf6", ("thumb", "random") * 2, "x", {"teams": 2}), 4)
    assert [bot.win_rate for bot in result.bots] == [1, 0, 1, 0]
