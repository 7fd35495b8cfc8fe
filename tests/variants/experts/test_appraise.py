from itertools import islice
from random import Random
from statistics import fmean

import pytest

from cardgolf.engine import DISCARD, GRID, HAND, STOCK, Match
from cardgolf.variants.experts import appraise, spread

HAND_GAMES = ("scat", "schwimmen")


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
    for number, players in enumerate([2, 3]):
        match = Match(rules_for(players), f"secret {number}")
        for sight in islice(decisions(match, lambda sight: rng.choice(sight.moves)), 0, 40, 2):
            values = appraise(sight)
            assert list(values) == list(sight.moves)
            assert appraise(sight.resample(rng).sight(sight.seat)) == values


@pytest.mark.parametrize("variant", ["golf4", "golf6", "golf9", "cambio", "scat"])
def test_a_draw_is_worth_the_mean_of_the_best_moves_after_it(plugins, variant):
    rules = plugins.rules(variant)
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
    rng = Random(1)
    for players in 2, 2, 3:
        match = Match(rules_for(players), f"stall {rng.random()}")
        assert all(max(sight.turns) < 40 for sight in decisions(match, best))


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
    rng, match = Random(1), Match(rules_for(4, turn_limit=24), "long")

    def dawdle(sight):
        return next((m for m in ("draw", "pass") if m in sight.moves), sight.moves[-1])

    stocks = []
    for sight in decisions(match, dawdle):
        stocks.append(len(sight.cards(STOCK)))
        if len(stocks) % 5 == 0:
            for memory in sight, sight.forgetting(0.5, rng):
                values = appraise(memory)
                assert list(values) == list(sight.moves)
                assert max(map(abs, values.values())) < (2.5 if sight.variant in HAND_GAMES else 90)
    assert min(stocks[:-2]) < 3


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


@pytest.mark.parametrize(("variant", "options"), [("cambio", {"snap": True}), ("golf8", {})])
def test_a_game_that_no_network_learned_gets_no_values(plugins, variant, options):
    sight = Match(plugins.rules(variant, 2, options), "other").sight(0)
    assert appraise(sight) is spread(sight) is None


def test_a_table_of_scat_that_is_down_to_two_is_played_as_a_duel(plugins):
    three = Match(plugins.rules("scat", 3, {"lives": 1}), "down to two")
    while len(three.table.seats) == 3:
        three.play(best(three.sight(three.table.turn)))
    sight = three.sight(three.table.turn)
    hands = [three.table.cards(HAND[seat]) for seat in (sight.seat, three.table.next_seat())]
    two = Match(plugins.rules("scat"), "x", [*hands[0], *hands[1], three.table.top(DISCARD)])
    assert appraise(sight) == appraise(two.sight(0))


def test_cambio_expert_trades_its_worst_card_for_one_that_it_saw_taken(plugins):
    moves = "ready, ready, draw, swap 1, take 2, draw, discard"
    sight = played(plugins.rules("cambio"), "KH 5S 3S QS  6D 7D 8D 9D  5C  2C JC", moves)
    assert best(sight) == "exchange 4 1 2"


def test_schwimmen_expert_takes_the_card_that_would_give_the_next_seat_thirty_one(plugins):
    moves = "keep, exchange KH 7C, exchange 7D KH, exchange QH 9S, exchange 8D QH"
    sight = played(plugins.rules("schwimmen"), "KH QH 8C  7D 8D TH  7C 9S AH", moves)
    assert "AH" in best(sight) or best(sight) == "exchange all"


def test_nine_card_expert_completes_a_column_of_high_cards(plugins):
    stack = "9S 2S 3S 9H 5S 6S 7S 8S TS  2H 3H 4H 5H 6H 7H 8H TH JH  9D"
    sight = played(plugins.rules("golf9"), stack, "flip 1, flip 4, flip 2, flip 1, flip 2, flip 3")
    assert best(sight) == "take 7"


def test_a_blind_card_spreads_the_margin_more_than_a_known_one(plugins):
    moves = "ready, ready, take 1, knock, draw"
    spreads = spread(played(plugins.rules("golf4"), "AS AH 9S 5S  2D 3D 4D 6D  7C  6C", moves))
    assert spreads["swap 2"] + 0.5 < spreads["discard"] < 12


def test_the_length_of_the_game_does_not_matter(rules_for, name):
    longer = {"lives" if name in HAND_GAMES else "rounds": 7, "turn_limit": 99}
    usual, other = (appraise(Match(r, "same").sight(0)) for r in (rules_for(), rules_for(**longer)))
    assert usual and usual == other


@pytest.mark.parametrize("variant", ["golf4", "golf6", "scat", "schwimmen"])
def test_every_move_is_valued_under_any_one_house_rule(plugins, variant):
    rng = Random(variant)
    for option in plugins.variant(variant).option_infos():
        changed = not option.default if option.type == "bool" else option.default + 1
        changed = {"teams": 2, "triple": 30.5, "flips": 0}.get(option.name, changed)
        match = Match(plugins.rules(variant, 4, {option.name: changed}), option.name)
        for sight in islice(decisions(match, lambda sight: rng.choice(sight.moves)), 0, 40, 7):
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


def test_an_exchange_that_is_repeated_in_schwimmen_is_marked_down(plugins, monkeypatch):
    there_and_back = ["exchange 7S 8C", "exchange 7D 9D", "exchange 8C 7S", "exchange 9D 7D"]
    moves = ", ".join(["keep", *there_and_back * 2])
    sight = played(plugins.rules("schwimmen"), "7S KH QC  7D TH JS  8C 9D 9H", moves)
    marked = appraise(sight)
    monkeypatch.setattr("cardgolf.variants.experts.REPEAT", 0)
    assert [move for move, value in appraise(sight).items() if value > marked[move]] == [
        "exchange 7S 8C"
    ]


def test_experts_who_both_fear_the_penalty_still_knock_in_the_end(plugins):
    match = Match(plugins.rules("golf4", 2, {"knock_penalty": 100}), "stand-off")
    assert 15 < max(max(sight.turns) for sight in decisions(match, best)) < 35
