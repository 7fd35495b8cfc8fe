import os
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pytest
from toys import GAMES, random_setup

from cardgolf.engine import Bot, Match, Plugins, Refusal, hookimpl
from cardgolf.engine.games import Host
from cardgolf.engine.testing import Stacked
from cardgolf.frontends.analysis.arena import Contest, on_cores, play_contest

THINKERS = ("easy", "medium", "expert", "search")


def some_position(rules, rng):
    match = Match(rules, str(rng.random()))
    for _ in range(rng.randrange(14)):
        before = match.copy()
        match.play(rng.choice(match.moves))
        if not match.moves:
            return before
    return match


def arena(variant, bots, games, **options):
    with on_cores(1) as workers:
        return play_contest(Contest(variant, bots, "levels", options), games, workers)


def short(variant):
    return {"lives" if variant in ("scat", "schwimmen") else "rounds": 1}


@pytest.mark.parametrize("variant", GAMES)
def test_cards_that_a_seat_has_not_seen_never_change_a_bots_move(plugins, variant):
    rng = Random(variant)
    for players in 2, 2, 2, 3:
        match = some_position(plugins.rules(variant, players), rng)
        seat = match.table.turn
        twin = match.resample(rng, [seat])
        assert twin.table.cards("stock") != match.table.cards("stock")
        for bot in plugins.bots(variant).values():
            here, there = match.sight(seat), twin.sight(seat)
            assert here.ask(bot, Random(1)) == there.ask(bot, Random(1))
            if bot.appraise:
                assert bot.appraise(here, Random(1)) == bot.appraise(there, Random(1))


def test_every_level_values_every_move_and_plays_the_best_under_any_options(plugins):
    rng = Random(0)
    for number in range(24):
        variant, seats, options = random_setup(plugins, rng)
        match = some_position(plugins.rules(variant, len(seats), options), rng)
        sight, bot = match.sight(match.table.turn), plugins.bot(THINKERS[number % 4], variant)
        values = bot.appraise(sight, Random(number))
        assert set(values) == set(match.moves)
        assert values[sight.ask(bot, Random(number))] == max(values.values())


def test_a_seed_gives_the_same_game_in_any_process():
    def played(hash_seed):
        command = "arena cambio easy search --games 2 --jobs 1 --seed x --option rounds=1"
        return subprocess.run(
            [sys.executable, "-m", "cardgolf.frontends.cli", *command.split()],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            text=True,
            check=True,
        ).stdout

    one, other = played("1"), played("2")
    assert one.split(" in ")[0] == other.split(" in ")[0]
    assert one.splitlines()[1:] == other.splitlines()[1:]


def test_easy_sometimes_forgets_a_card_and_expert_never(plugins):
    # The near cards are a joker and a king: only someone who has forgotten them gives one up.
    game = Stacked("golf4", "9S 8S JK KS 2H 3H 4H 5H TD AC").play("ready, ready, draw")

    def slots(level):
        bot = plugins.bot(level, "golf4")
        return {game.sight(0).ask(bot, Random(seed)) for seed in range(60)}

    assert slots("easy") & {"swap 3", "swap 4"}
    assert slots("expert") <= {"swap 1", "swap 2"}


@pytest.mark.parametrize("variant", ["golf4", "golf6", "scat"])
def test_easy_beats_random(variant):
    assert arena(variant, ("easy", "random"), 30, **short(variant)).bots[0].margin_interval[0] > 0


@pytest.mark.parametrize("variant", GAMES)
@pytest.mark.parametrize("level", ["easy", "expert"])
def test_no_level_stalls_against_itself(variant, level):
    assert arena(variant, (level, level), 2, **short(variant)).stalls == 0


def test_loading_the_bots_loads_no_search():
    code = "import sys, cardgolf.frontends.analysis.bots; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not [
        name for name in loaded if name.startswith(("cardgolf.frontends.analysis.bots.", "numpy"))
    ]


@pytest.mark.parametrize("fault", [lambda sight, rng: 1 / 0, lambda sight, rng: "fly"])
def test_a_bot_that_fails_is_named_and_its_game_can_be_resumed(fault):
    def with_bot(choose):
        bots = hookimpl(lambda: [Bot("shaky", choose)])
        return Plugins(SimpleNamespace(__name__="shaky", bots=bots))

    with Host(plugins=with_bot(fault)) as host:
        game = host.start("golf4", ["Ann", "bot:shaky"])
        game = host.move(game.id, 0, "ready")
        with pytest.raises(Refusal, match="The bot shaky failed"):
            host.play_bots(game.id)
    with Host(plugins=with_bot(lambda sight, rng: sight.moves[0])) as host:
        assert host.load(game.id).version == game.version
        assert host.play_bots(game.id).turn == 0
