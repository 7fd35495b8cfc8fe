from itertools import islice
from random import Random
from statistics import fmean

import pytest

from cardgolf.engine import DISCARD, GRID, HAND, STOCK, Match
from cardgolf.variants.experts import appraise


def best(sight):
    values = appraise(sight)
    return max(values, key=values.get)


def decisions(match, choose):
    """The mover's sight at each decision of the first round."""
    while not match.results:
        sight = match.sight(match.table.turn)
        yield sight
        match.play(choose(sight))


def played(rules, stack, moves):
    match = Match(rules, "stacked", stack.split())
    for move in moves.split(", "):
        match.play(move)
    return match.sight(match.table.turn)


def test_unseen_cards_never_change_the_values(rules_for, name):
    rng = Random(1)
    for number, players in enumerate([2, 2, 2, 2, 3]):
        match = Match(rules_for(players), f"secret {number}")
        for sight in decisions(match, lambda sight: rng.choice(sight.moves)):
            values = appraise(sight)
            assert list(values) == list(sight.moves)
            assert appraise(sight.resample(rng).sight(sight.seat)) == values


def test_a_draw_is_worth_the_mean_of_the_best_moves_after_it(rules_for):
    rules = rules_for()
    match, rng = Match(rules, "luck"), Random(1)
    sight = next(s for s in decisions(match, best) if sum(s.turns) == 1 and "draw" in s.moves)
    after = {}
    while len(after) < len(set(sight.unknown(STOCK))):
        other = sight.resample(rng)
        if (card := other.table.top(STOCK)) not in after:
            other.play("draw")
            after[card] = max(appraise(other.sight(sight.seat)).values())
    mean = fmean(after[card] for card in sight.unknown(STOCK))
    assert appraise(sight)["draw"] == pytest.approx(mean, abs=0.001)


def test_experts_finish_their_rounds_long_before_the_turn_limit(rules_for):
    for number in range(25):
        match = Match(rules_for(), f"stall {number}")
        assert all(max(sight.turns) < 25 for sight in decisions(match, best))


def test_a_pass_is_never_the_best_answer_to_a_pass(plugins):
    rules, passes = plugins.rules("golf6", 2, {}), 0
    for number in range(10):
        match = Match(rules, f"pass {number}")
        for sight in decisions(
            match, lambda s: "pass" if s.seat and "pass" in s.moves else best(s)
        ):
            if sight.history and sight.history[-1][1] == "pass":
                assert best(sight) != "pass"
                passes += 1
    assert passes > 20


def test_every_move_has_a_sane_value_across_a_reshuffle_and_with_a_poor_memory(rules_for):
    rng, match = Random(1), Match(rules_for(turn_limit=30), "long")

    def dawdle(sight):
        return "draw" if "draw" in sight.moves else sight.moves[-1]

    stocks = []
    for sight in decisions(match, dawdle):
        stocks.append(len(sight.cards(STOCK)))
        if max(sight.turns) > 18:
            for memory in sight, sight.forgetting(0.5, rng):
                values = appraise(memory)
                assert list(values) == list(sight.moves)
                assert max(map(abs, values.values())) < (2.5 if sight.variant == "scat" else 60)
    assert 0 in stocks[:-2]


def test_the_move_that_ends_six_card_golf_is_worth_its_exact_mean(plugins):
    sight = played(
        plugins.rules("golf6", 2, {}),
        "KS 2S 3S 4S 5S 6S  7H 8H 9H TH JH QH  4D  KH 5D 2H 6D 3H 7D",
        "flip 1, flip 2, flip 1, flip 2, draw, swap 4, draw, swap 3, draw, swap 5, draw, swap 4,"
        " draw, swap 3, draw, swap 5",
    )
    assert sight.cards(GRID[0]).count(None) == 1
    ends, rng = {}, Random(1)
    while len(ends) < len(set(sight.unknown())):
        other = sight.resample(rng)
        card = other.table.cards(GRID[1])[5]
        other.play("take 6")
        ends[card] = other.margin(0)
    assert appraise(sight)["take 6"] == pytest.approx(
        fmean(ends[card] for card in sight.unknown()), abs=0.001
    )


def test_last_moves_of_four_card_golf_differ_by_their_points(plugins):
    rules = plugins.rules("golf4", 2, {})
    moves = "ready, ready, take 1, draw, discard, draw, swap 2, knock, draw"
    values = appraise(played(rules, "AS AH 9S 5S  2D 3D 4D 6D  7C  QD 3C 9H", moves))
    # The grid is 7 3 / 9 5, and a nine is in hand.
    gains = [values[f"swap {slot}"] - values["discard"] for slot in (1, 2, 3, 4)]
    assert gains == pytest.approx([16, -6, 0, 14], abs=0.001)


def test_making_thirty_one_is_worth_a_whole_life(plugins):
    sight = played(plugins.rules("scat", 2, {}), "AS KS 2H  3D 4C 5H  TS", "take")
    assert sight.cards(HAND[1]) == [None] * 3
    assert appraise(sight)["discard 2H"] == 1


def test_scat_expert_does_not_feed_the_suit_that_its_rival_collects(plugins):
    rules = plugins.rules("scat", 2, {})
    for hearts, diamonds in ("HD", "DH"):
        stack = f"AS 9S T{hearts}  A{hearts} 2C 3C  2S  K{hearts} T{diamonds}"
        sight = played(rules, stack, f"draw, discard K{hearts}, take, discard 2C, draw")
        assert sight.cards(DISCARD)[-1] == "2C"
        assert best(sight) == f"discard T{diamonds}"


@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("golf4", {"court": 50}),
        ("scat", {"triple": 0}),
        ("golf9", {}),
    ],
)
def test_rules_far_from_those_learned_get_no_values(plugins, variant, options):
    assert appraise(Match(plugins.rules(variant, 2, options), "other").sight(0)) is None


def test_the_length_of_the_game_does_not_matter(rules_for, name):
    longer = {"lives" if name == "scat" else "rounds": 7, "turn_limit": 99}
    usual, other = (appraise(Match(r, "same").sight(0)) for r in (rules_for(), rules_for(**longer)))
    assert usual and usual == other


@pytest.mark.parametrize("variant", ["golf4", "golf6", "scat"])
def test_every_move_is_valued_under_any_one_house_rule(plugins, variant):
    rng = Random(variant)
    for option in plugins.variant(variant).option_infos():
        changed = not option.default if option.type == "bool" else option.default + 1
        changed = {"teams": 2, "triple": 30.5, "flips": 0}.get(option.name, changed)
        match = Match(plugins.rules(variant, 4, {option.name: changed}), option.name)
        for sight in islice(decisions(match, lambda sight: rng.choice(sight.moves)), 0, 40, 3):
            assert list(appraise(sight)) == list(sight.moves), option.name


def test_a_card_is_valued_by_the_points_that_the_table_gives_it(plugins):
    def move(**options):
        rules = plugins.rules("golf4", 2, options)
        return best(played(rules, "9S 8S 7H 6D  2D 3D 4D 6C  TC", "ready, ready"))

    assert move() == "draw"
    assert move(ten=-1).startswith("take")


def test_a_penalty_makes_a_doubtful_knock_worse_and_hardly_touches_a_sure_one(plugins):
    def cost(stack):
        rules = (plugins.rules("golf4", 2, {"knock_penalty": points}) for points in (0, 10))
        plain, penalised = (appraise(played(r, stack, "ready, ready"))["knock"] for r in rules)
        return plain - penalised

    assert cost("AS AH QD 9C") > 7 > 3 > cost("AS AH JK KC")
