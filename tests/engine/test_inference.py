"""Sampled hands respect what play has shown, and rest on nothing that the seat has not seen."""

import pickle
from random import Random

import pytest
from toys import toy_plugins

from cardgolf.engine import DISCARD, HAND, STOCK, Match


def samples(sight, zone, count=40):
    return [sight.resample(Random(seed)).table.cards(zone) for seed in range(count)]


def test_a_player_who_did_not_follow_suit_has_none(plugins):
    match, rng, voids = Match(plugins.rules("hearts", 4), "voids"), Random(0), set()
    while not match.results:
        seat, led, move = match.table.turn, match.table.notes.get("led"), rng.choice(match.moves)
        for _ in range(5):
            table = match.sight(seat).resample(rng).table
            assert not voids & {(s, card[1]) for s in range(4) for card in table.cards(HAND[s])}
        voids |= {(seat, led)} if led and move[-1] != led else set()
        match.play(move)
    assert len(voids) > 4


def game(allowed, stack, *moves):
    """Seat 0 holds three cards, and may `claim` if `allowed` says so of them."""

    def play(table, move):
        if move == "draw":
            table.draw(HAND[0])
        elif move != "claim":
            table.move(HAND[0], DISCARD, move.split()[1])

    def legal(table):
        held = table.cards(HAND[0])
        return [
            "draw",
            *(f"discard {c}" for c in set(held)),
            *["claim"] * allowed([*map(int, held)]),
        ]

    plugins = toy_plugins(deal=lambda table: table.deal(STOCK, HAND[0], 3), moves=legal, play=play)
    match = Match(plugins.rules("toy"), "x", [stack])
    for move in moves:
        match.play(move)
    return match


def highs(sight):
    return {sum(int(card) > 1 for card in hand) for hand in samples(sight, HAND[0])}


def all_low(held):
    return max(held) <= 1


@pytest.mark.parametrize(
    ("moves", "possible"),
    [
        (["discard 1"], {0, 1, 2}),
        (["claim"], {0}),
        (["claim", "draw"], {0, 1}),
        (["claim", "draw", "discard 0"], {0, 1}),
        (["claim", "draw", "discard 5"], {0}),
    ],
)
def test_a_card_drawn_since_may_be_any_until_it_is_seen_to_go(moves, possible):
    assert highs(game(all_low, "1 0 -1 5", *moves).sight(1)) == possible


def test_a_move_that_needs_a_card_shows_that_one_is_held():
    sight = game(lambda held: 5 in held, "5 0 -1", "claim").sight(1)
    assert all("5" in hand for hand in samples(sight, HAND[0]))


def test_a_rule_on_how_cards_go_together_bars_no_hand_that_it_allows():
    def no_high_pair(held):
        return not any(held.count(card) > 1 for card in held if card > 1)

    assert 3 in highs(game(no_high_pair, "1 0 -1", "claim").sight(1))


def test_the_cards_that_are_really_held_make_no_difference():
    one, other = (game(all_low, s, "claim", "draw").sight(1) for s in ("1 0 -1 5", "-2 1 1 0"))
    assert samples(one, HAND[0]) == samples(other, HAND[0])


def test_a_sample_keeps_what_was_shown_when_it_is_sent_to_another_process(plugins):
    match, rng = Match(plugins.rules("hearts", 4), "sent"), Random(0)
    for _ in range(50):
        match.play(rng.choice(match.moves))
    sight = match.sight(0)
    sent = pickle.loads(pickle.dumps(sight.resample(Random(0)).sight(0)))
    blind = match.resample(Random(0), [0, 4]).sight(0)  # for two seats nothing is inferred
    found = [[samples(s, HAND[seat], 5) for seat in range(4)] for s in (sight, sent, blind)]
    assert found[0] == found[1] != found[2]


def test_a_hook_that_trips_on_a_hand_that_is_tried_only_loses_the_inference():
    def allowed(held):
        assert len(set(held)) > 1
        return all_low(held)

    assert highs(game(allowed, "1 0 -1", "claim").sight(1)) > {0}
