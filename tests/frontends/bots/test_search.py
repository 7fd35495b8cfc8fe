from functools import partial
from random import Random

import pytest
import toys
from toys import toy, toy_plugins

from cardgolf.engine import (
    HAND,
    RANKS,
    STOCK,
    Match,
    Part,
    Plugins,
    hand,
    pile,
    row,
    standard_pack,
)
from cardgolf.engine.testing import Stacked
from cardgolf.frontends.bots.arena import Contest, on_cores, play_contest
from cardgolf.frontends.bots.forecast import forecast
from cardgolf.frontends.bots.hand_model import hand_model


@pytest.fixture
def search(plugins):
    return plugins.bot("search", "golf4")


@pytest.fixture
def choices(search):
    return lambda game: {game.sight(game.turn).ask(search, Random(seed)) for seed in range(4)}


def against_random(variant, games, plugins=Plugins, **options):
    with on_cores(1) as workers:
        contest = Contest(variant, ("search", "random"), "search", options, plugins)
        return play_contest(contest, games, workers).bots[0]


@pytest.mark.parametrize(
    ("variant", "games", "options"),
    [
        ("golf4", 14, {"rounds": 1}),
        ("golf6", 8, {"rounds": 1}),
        ("golf9", 6, {"rounds": 1}),
        ("cambio", 12, {"rounds": 1}),
        ("scat", 16, {"lives": 1}),
        ("schwimmen", 12, {"lives": 1}),
    ],
)
def test_it_beats_random(variant, games, options):
    bot = against_random(variant, games, **options)
    # A clean sweep of one life shows no spread in the margin.
    assert bot.margin_interval[0] > 0 if bot.margin_interval else bot.win_rate == 1


def only_scored(table):
    return [sum(map(int, table.cards(HAND[seat]))) for seat in table.seats]


@pytest.mark.parametrize("hooks", [{}, {"worth": None, "score": only_scored}])
def test_it_beats_random_in_a_plugin_that_it_has_never_met(hooks):
    plugins = partial(Plugins, toy(**hooks))
    assert against_random("toy", 16, plugins, rounds=1, turn_limit=2).margin_interval[0] > 0


def test_it_sheds_an_eight_before_it_is_caught_with_it(plugins, search):
    # The other hand is down to an eight, and so will go out next turn.
    cards = "2S 3S 4S 5S 6S 7S 8D 2H 3H 4H 5H 6H 7H 8C AS"
    match = Match(plugins.rules("crazy-eights"), "x", [cards])
    for card in "3H", "4H", "5H", "6H", "7H", "2H":
        match.table.move(HAND[1], STOCK, card)
    match.table.show(HAND[1])
    assert match.sight(0).ask(search, Random(0)).startswith("play 8D")


def test_it_does_not_count_on_guessing_a_card_that_it_only_sampled():
    def play(table, move):
        table.notes[move] = True
        if move != "gamble":
            table.end_round()

    def score(table):
        if "safe" in table.notes:
            return [1, 0]
        return [5 if ("odd" in table.notes) == bool(int(table.top(STOCK)) % 2) else -5, 0]

    plugins = toy_plugins(
        moves=lambda table: ["odd", "even"] if table.notes else ["gamble", "safe"],
        play=play,
        score=score,
        worth=None,
    )
    sight = Match(plugins.rules("toy"), "x").sight(0)
    values = plugins.bot("search", "toy").appraise(sight, Random(0))
    assert values["safe"] == 1
    assert abs(values["gamble"]) < 1  # with a sight of the sample it would be 5


def test_face_down_cards_are_alike_to_it_whatever_it_sampled(search):
    for variant in "golf6", "golf9":
        values = search.appraise(Stacked(variant).sight(0), Random(0))
        assert max(values.values()) - min(values.values()) < 1e-9


def test_a_blind_exchange_of_unknown_cards_gains_it_nothing(search):
    game = Stacked("cambio", "9S 8S AS 2S 2H 3H 4H 5H TD JC").play("ready, ready, draw, discard")
    values = search.appraise(game.sight(0), Random(0))
    assert values["exchange 1 1 1"] == pytest.approx(values["skip"])
    assert values["exchange 3 1 1"] < values["skip"]


@pytest.mark.parametrize(
    ("variant", "cards", "opening"),
    [
        ("golf4", "2S 3S JH 9D", "ready, ready"),
        ("cambio", "2S 3S 6H 7D", "ready, ready"),
        ("scat", "TS 8H 4D", ""),
        ("schwimmen", "7S 8H 9D 7C 8D 9H 7H 8C TS", "keep, pass, exchange 7C 7H"),
    ],
)
def test_it_does_not_knock_on_a_bad_hand(choices, variant, cards, opening):
    game = Stacked(variant, cards).play(opening)
    assert "knock" in game.moves
    assert "knock" not in choices(game)


def test_it_knocks_on_a_hand_that_can_hardly_be_bettered(choices):
    assert choices(Stacked("scat", "KS QS JS 2H 3D 4C 5D")) == {"knock"}
    game = Stacked("golf4", "9S 8S KS KH 2H 3H 4H 5H AS AH 9D TD")
    game.play("ready, ready, take 1, draw, swap 1, take 2, draw, discard")
    assert choices(game) == {"knock"}


def test_it_takes_the_card_that_makes_thirty_one(choices):
    game = Stacked("scat", "KS QS JS 2H 3D 4C AS")
    assert choices(game) == {"take"}
    assert choices(game.play("take")) <= {"discard KS", "discard QS", "discard JS"}


def test_it_does_not_hand_over_a_card_that_pairs_a_queen(choices):
    game = Stacked("golf6", "4S 5S 6S 7S 8S 9S QH 2H 3H 4H 5H 6H 9D QD")
    game.play("flip 1, flip 2, flip 1, flip 2, draw")
    assert "discard" not in choices(game)


def test_it_looks_at_a_card_that_it_does_not_know(choices):
    game = Stacked("cambio", "9S 8S AS 2S 2H 3H 4H 5H TD 7C").play("ready, ready, draw, discard")
    assert choices(game) <= {"look 0 1", "look 0 2"}


def test_suits_are_told_apart_where_they_matter_only_to_a_run():
    def worth(cards):
        run = len(set(cards)) == 3 and len({card[1] for card in cards}) == 1
        return [Part((1, 2, 3), sum(RANKS.index(card[0]) for card in cards) + 9 * run)]

    plugins = toy_plugins(
        pack=lambda: standard_pack(),
        deal=lambda table: [table.deal(STOCK, HAND[seat], 3) for seat in table.seats],
        moves=lambda table: ["pass"],
        play=lambda table, move: table.end_turn(),
        worth=worth,
    )
    estimate = hand_model(plugins.rules("toy")).estimate
    assert estimate(["2S", "3S", "4S"]) == estimate(["2S", "3S", "4H"]) + 9


def test_a_round_is_judged_on_the_way_only_where_its_score_builds_up(plugins):
    assert forecast(plugins.rules("hearts", 4)) is not None
    assert forecast(plugins.rules("crazy-eights")) is None


def test_with_no_rule_of_thumb_it_learns_not_to_give_up_while_it_can_score(search):
    rules = Plugins().rules("klondike")
    del rules.hooks.by_name["rule_of_thumb"]
    match = Match(rules, "on")
    for _ in range(4):
        match.play(match.sight(0).ask(search, Random(0)))
    assert match.moves


def test_it_ducks_under_a_trick_that_holds_the_queen_of_spades(plugins, search):
    match, rng, found = Match(plugins.rules("hearts", 4, {"target": 200}), "duck"), Random(0), 0
    while found < 3:
        sight = match.sight(match.table.turn)
        trick = sight.cards("trick")
        over = {"play KS", "play AS"} & set(match.moves)
        led = sight.notes.get("led") == "S" and "QS" in trick and not {"KS", "AS"} & set(trick)
        if led and over and set(match.moves) - over:
            assert sight.ask(search, rng) not in over
            found += 1
        match.play(rng.choice(match.moves))
        match = match if match.moves else Match(match.rules, str(rng.random()))


def test_worth_guides_the_search_where_hands_grow_and_only_the_end_scores():
    def play(table, move):
        table.move("market", HAND[table.turn], move.split()[1])
        table.end_turn()

    def score(table):
        totals = only_scored(table)
        return [int(total == max(totals) and min(table.turns) == 4) for total in totals]

    plugins = toy_plugins(
        {"zones": [pile(STOCK), row("market", "all"), hand()]},
        deal=lambda table: table.deal(STOCK, "market", 12),
        moves=lambda table: [f"take {card}" for card in dict.fromkeys(table.cards("market"))],
        play=play,
        score=score,
    )
    rules = plugins.rules("toy", options={"turn_limit": 4})
    assert hand_model(rules) is None and forecast(rules) is not None
    sight = Match(rules, "x", ["5 1 1 0 0 -1 -1 -2 -2 2 2 3"]).sight(0)
    assert sight.ask(plugins.bot("search", "toy"), Random(0)) == "take 5"


def test_it_turns_down_a_slight_gain_where_that_costs_it_no_turn():
    def play(table, move):
        if move == "decline":
            table.turn = table.next_seat()
        elif move == "accept":
            table.exchange(HAND[table.turn], table.cards(HAND[table.turn])[0], "offer")
            table.end_turn()
        else:
            toys.play(table, move)
        table.notes["offered"] = True

    plugins = toy_plugins(
        {"zones": [*toys.TOY.zones, pile("offer", "all")]},
        pack=lambda: [str(number) for number in range(40)],
        deal=lambda table: [toys.deal(table), table.deal(STOCK, "offer")],
        moves=lambda table: toys.moves(table) if table.notes else ["accept", "decline"],
        play=play,
    )

    def choice(offer):
        sight = Match(plugins.rules("toy"), "x", [f"5 20 30 31 {offer}"]).sight(0)
        return sight.ask(plugins.bot("search", "toy"), Random(0))

    assert (choice(6), choice(39)) == ("decline", "accept")


def test_a_pair_is_worth_less_once_its_other_cards_are_gone(plugins):
    model, held = hand_model(plugins.rules("golf6")), ["QS", "5S", "6S", "2H", "5H", "6H"]
    assert model.combinations(held, ["QH", "3D"]) > model.combinations(held, ["4H", "3D"]) == 0


def test_a_game_that_cannot_be_scored_as_dealt_is_played_out():
    def score(table):
        return [points / min(table.turns) for points in only_scored(table)]

    plugins = toy_plugins(score=score)
    match = Match(plugins.rules("toy", options={"turn_limit": 1}), "x", ["5 4 0 0 -2"])
    match.play("draw")
    assert match.sight(0).ask(plugins.bot("search", "toy"), Random(0)) == "discard -2"
