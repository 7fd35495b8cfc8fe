"""Sampled hands respect what play has shown, and rest on nothing that the seat has not seen."""

import pickle
from random import Random

import pytest
from toys import cheat, toy_plugins

from cardgolf.engine import DISCARD, HAND, STOCK, Match, Plugins, kit, standard_pack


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


def test_cards_that_went_into_a_hand_in_the_open_stay_there_but_for_one_laid_in_secret():
    match = Match(Plugins(cheat()).rules("cheat"), "x", ["2S 2H 3S 3H  AS AH 4S 4H"])
    for move in "lay 2S", "lay 2H", "lay 3S", "doubt", "lay AS", "done", "decline", "decline":
        match.play(move)
    while match.table.turn != 0 or match.table.held_open:
        match.play(match.moves[-1])
    match.play("lay 2S")
    tables = [match.sight(2).resample(Random(seed)).table for seed in range(200)]
    assert all({"2S", "2H", "3S"} <= {*it.cards(HAND[0]), *it.cards("laid/0")} for it in tables)
    assert len({it.top("laid/0") for it in tables}) > 3


@pytest.mark.parametrize("players", [2, 4])
def test_a_sample_of_go_fish_explains_each_question_and_answer(plugins, players):
    """A careful player knows who holds a rank, who lacks it, and that nobody has four."""
    match, rng, checked = Match(plugins.rules("go-fish", players), "fish"), Random(0), 0
    holds, lacks = set(), set()
    while match.moves:
        table, (_, other, rank) = match.table, (move := rng.choice(match.moves)).split()
        seat = table.turn
        effects = match.effects_of(move)
        drew = {it["target"] for it in effects if it.get("source") == STOCK}
        holds = {
            (s, r) for s, r in holds | {(seat, rank)} if r in kit.by_rank(table.cards(HAND[s]))
        }
        lacks = {(s, r) for s, r in lacks | {(int(other), rank)} if HAND[s] not in drew}
        lacks -= {(seat, rank)}
        for _ in range(5 if match.moves else 0):
            sample = match.sight(0).resample(rng).table
            ranks = {(s, card[0]) for s in table.seats for card in sample.cards(HAND[s])}
            assert holds <= ranks and not lacks & ranks
            assert not any(kit.sets(sample.cards(HAND[s]), [4]) for s in table.seats)
            checked += len(holds) + len(lacks)
    assert checked > 300


def test_a_suit_that_the_deal_fixes_for_each_hand_stays_there():
    def deal(table):
        for seat, suit in enumerate("SH"):
            table.move(STOCK, HAND[seat], [card for card in table.cards(STOCK) if card[1] == suit])

    plugins = toy_plugins(pack=standard_pack, deal=deal, worth=None)
    sight = Match(plugins.rules("toy"), "x").sight(0)
    assert {card[1] for hand in samples(sight, HAND[1]) for card in hand} == {"H"}


def test_whoever_paid_their_highest_cards_has_none_higher(plugins):
    match, rng = Match(plugins.rules("president"), "paid"), Random(0)
    while not match.results:
        match.play(rng.choice(match.moves))
    places, order = match.table.earlier_notes["place"], [*match.rules.variant.faces]
    first, last = places.index(1), places.index(4)
    paid = [
        it
        for it, known in zip(
            match.table.cards(HAND[first]), match.table.knowledge.zones[HAND[first]], strict=True
        )
        if known[2] >> last & 1
    ]
    highest = max(order.index(c) for hand in samples(match.sight(first), HAND[last]) for c in hand)
    assert len(paid) == 2 and highest < order.index(paid[0])


def test_reading_on_from_the_last_move_gives_what_reading_afresh_does(plugins):
    match, rng = Match(plugins.rules("go-fish", 3), "again"), Random(0)
    for _ in range(25):
        match.play(rng.choice(match.moves))
        match.sight(0).resample(rng)
    fresh = match.copy()
    fresh.table.knowledge.inferred = {}
    assert samples(match.sight(0), HAND[1], 5) == samples(fresh.sight(0), HAND[1], 5)


def test_a_move_tells_of_a_hand_of_one_card_too():
    def legal(table):
        return ["wait", *["claim"] * all(int(card) <= 1 for card in table.cards(HAND[0]))]

    plugins = toy_plugins(
        deal=lambda table: table.deal(STOCK, HAND[0]), moves=legal, play=lambda table, move: None
    )
    match = Match(plugins.rules("toy"), "one card", ["0"])
    before = {int(card) for (card,) in samples(match.sight(1), HAND[0])}
    match.play("claim")
    after = {int(card) for (card,) in samples(match.sight(1), HAND[0])}
    assert all_low(after) and not all_low(before)
