import os
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pytest
from toys import CLASSICS, GAMES, nearest, random_setup

from cardgolf.engine import Bot, Match, Plugins, Refusal, hookimpl
from cardgolf.engine.games import Host
from cardgolf.engine.testing import Stacked
from cardgolf.frontends.bots.arena import Contest, on_cores, play_contest
from cardgolf.frontends.bots.levels import _slipped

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
    for players in [nearest(plugins, variant, 3)] if variant in CLASSICS else [2, 2, 2, 3]:
        match = some_position(plugins.rules(variant, players), rng)
        seat = match.table.turn
        twin = match.resample(rng, [seat])
        assert any(twin.table.cards(z) != match.table.cards(z) for z in match.sight(seat).zones)
        for bot in plugins.bots(variant).values():
            here, there = match.sight(seat), twin.sight(seat)
            assert here.ask(bot, Random(1)) == there.ask(bot, Random(1))
            if bot.appraise:
                assert bot.appraise(here, Random(1)) == bot.appraise(there, Random(1))


def test_every_level_values_every_move_and_plays_the_best_in_an_early_round_under_any_options(
    plugins,
):
    rng = Random(0)
    for number in range(24):
        variant, seats, options = random_setup(plugins, rng)
        match = some_position(plugins.rules(variant, len(seats), options), rng)
        sight, bot = match.sight(match.table.turn), plugins.bot(THINKERS[number % 4], variant)
        values = bot.appraise(sight, Random(number))
        assert set(values) == set(match.moves)
        if sight.round < getattr(sight.options, "rounds", 0):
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
    # The near cards are a joker and a queen. To one who has forgotten it, a card is as any other.
    sight = Stacked("golf4", "9S 8S JK QD 2H 3H 4H 5H TD AC").play("ready, ready, draw").sight(0)

    def gains(level):
        values = [plugins.bot(level, "golf4").appraise(sight, Random(n)) for n in range(20)]
        return [value["swap 4"] - value["swap 3"] for value in values]

    assert min(gains("easy")) < 0.7 * max(gains("easy"))
    assert len(set(gains("expert"))) == 1


@pytest.mark.parametrize("variant", ["golf4", "golf6", "scat"])
def test_easy_beats_random(variant):
    assert arena(variant, ("easy", "random"), 30, **short(variant)).bots[0].margin_interval[0] > 0


@pytest.mark.parametrize("variant", [it for it in GAMES if it not in CLASSICS] + ["crazy-eights"])
@pytest.mark.parametrize("level", ["easy", "expert"])
def test_no_level_stalls_against_itself(variant, level):
    assert arena(variant, (level, level), 2, **short(variant)).stalls == 0


def test_a_game_with_weights_is_played_where_there_is_no_numpy():
    code = (
        "import sys; sys.modules['numpy'] = None; from cardgolf.frontends.cli import main;"
        "sys.argv[1:] = 'arena euchre medium naive naive naive --games 1 --jobs 1'.split();"
        "sys.argv += ['--option', 'target=1']; main()"
    )
    assert "medium" in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_loading_the_bots_loads_no_search():
    code = "import sys, cardgolf.frontends.bots; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not [name for name in loaded if name.startswith(("cardgolf.frontends.bots.", "numpy"))]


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


@pytest.mark.parametrize("level", THINKERS)
def test_out_of_turn_it_snaps_a_card_that_it_knows_and_never_guesses(plugins, level):
    def snaps(top):
        game = Stacked("cambio", f"2S 3S 4S 5S 6H 7H 9H 8H {top}", snap=True).play("ready, ready")
        return {game.sight(1).ask(plugins.bot(level, "cambio"), Random(n)) for n in range(6)}

    assert snaps("9D") - {""} == {"snap 3"}
    assert snaps("6D") == {""}


def test_a_partners_cards_count_for_the_bot_and_not_against_it(plugins):
    def value(**options):
        stack = "5S 6S 7S 8S 9S 4S 5H 6H 7H 8H 9H 4H JK JK 2C 3C 4C 5C 5D 6D 7D 8D 9D 4D"
        match = Match(plugins.rules("golf6", 4, options), "x", [stack])
        for move in ["flip 1", "flip 2"] * 4:
            match.play(move)
        return plugins.bot("search", "golf6").appraise(match.sight(0), Random(0))["draw"]

    assert value(teams=2) > 5 > 0 > value()


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_weak_level_never_breaks_a_pair_for_a_queen_or_throws_away_a_joker(plugins, level):
    def choices(cards, moves):
        game = Stacked("golf6", f"5S 9S 8S 5H 2S 3S 2H 3H 4H 6H 7H 8H {cards}")
        sight = game.play(f"flip 1, flip 4, flip 1, flip 2{moves}").sight(0)
        return {sight.ask(plugins.bot(level, "golf6"), Random(seed)) for seed in range(20)}

    assert not choices("QD", "") & {"take 1", "take 4"}
    assert not choices("QD JK", ", draw") & {"discard", "swap 1", "swap 4"}


def test_a_slip_is_to_the_second_best_move_but_never_to_giving_up(plugins):
    sight = Match(plugins.rules("klondike"), "on").sight(0)
    other, rest = sight.moves[0], dict.fromkeys(sight.moves, 0)
    slipped = _slipped(sight, rest | {"turn": 3, other: 2}, Random(0))
    assert max(slipped, key=slipped.get) == other != "turn"
    kept = _slipped(sight, rest | {"turn": 3, "stop": 2}, Random(0))
    assert max(kept, key=kept.get) == "turn"


@pytest.mark.parametrize("suits", ["CD", "DC"])
def test_the_expert_passes_a_short_suit_whole_whatever_its_name(plugins, suits):
    names = str.maketrans("CD", suits)
    held = "JS 6S 4S 2S 7H 4H 2H AD KD TD 8C 5C 3C".translate(names)
    match = Match(plugins.rules("hearts"), "1", [held])
    assert sorted(match.table.cards("hand/0")) == sorted(held.split())
    for seed in range(3):
        match.play(match.sight(0).ask(plugins.bot("expert", "hearts"), Random(seed)), 0)
    assert set(match.table.cards("passed/0")) == set("AD KD TD".translate(names).split())
