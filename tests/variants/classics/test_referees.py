"""Move for move against other people's programs. `CARDGOLF_DEALS=5000` makes a long run."""

import os
import warnings
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from cardgolf.engine import HAND, STOCK, Match, standard_pack
from cardgolf_classics.cribbage_counting import counted, points

DEALS = range(int(os.environ.get("CARDGOLF_DEALS", "150")))
SUITS = {"Clubs": "C", "Diamonds": "D", "Hearts": "H", "Spades": "S"}


@pytest.fixture
def pyspiel():
    import pyspiel

    return pyspiel


def actions(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


def deal_round_the_table(state, match, seats, spelled):
    for cards in zip(*(match.table.cards(HAND[seat]) for seat in seats), strict=True):
        for card in cards:
            state.apply_action(actions(state)[spelled(card)])


def test_hearts_plays_as_in_openspiel(plugins, pyspiel):
    rules = plugins.rules("hearts", 4, {"target": 200})
    for seed in DEALS:
        match, state = Match(rules, str(seed)), pyspiel.load_game("hearts").new_initial_state()
        rng, round = Random(seed), seed % 4 + 1
        while match.table.round < round:
            match.play(rng.choice(match.moves))
        state.apply_action((1, 3, 2, 0)[round - 1])  # how many places the cards are passed
        deal_round_the_table(state, match, range(4), str)
        while not state.is_terminal():
            seat, theirs = state.current_player(), actions(state)
            ours = {move[5:]: move for move in match.moves_of(seat)}
            assert ours.keys() == theirs.keys()
            match.play(ours[card := rng.choice(sorted(ours))], seat)
            state.apply_action(theirs[card])
        assert match.results[round - 1] == tuple(26 - points for points in state.returns())


def test_spades_plays_as_in_openspiel(plugins, pyspiel):
    """OpenSpiel plays one round, and never counts spades as broken."""

    def as_ours(name):
        return f"play {name[::-1]}" if name[0] in "CDHS" else f"bid {name.replace('Nil', '0')}"

    for seed in DEALS:
        match, rng = Match(plugins.rules("spades"), str(seed)), Random(seed)
        state = pyspiel.load_game("spades").new_initial_state()
        deal_round_the_table(state, match, range(4), lambda card: card[::-1])
        while not state.is_terminal():
            theirs = {as_ours(name): action for name, action in actions(state).items()}
            broken = any(move.endswith("S") for _, move in match.table.history)
            assert match.table.turn == state.current_player() and {*match.moves} >= theirs.keys()
            if broken and not match.table.notes["led"]:
                assert len(match.moves) == match.table.count(HAND[match.table.turn])
            else:
                assert {*match.moves} == theirs.keys()
            likely = [*theirs][:6] if "bid 0" in theirs else [*theirs]
            match.play(move := rng.choice(likely))
            state.apply_action(theirs[move])
        assert match.results[0] == tuple(state.returns())


def test_euchre_plays_as_in_openspiel(plugins, pyspiel):
    def as_ours(name, phase):
        if name in SUITS:
            return "order" if phase == "order" else f"call {SUITS[name]}"
        return f"{phase} {name[::-1]}" if len(name) == 2 else name.lower()

    for seed in DEALS:
        match, rng = Match(plugins.rules("euchre"), str(seed)), Random(seed)
        state = pyspiel.load_game("euchre").new_initial_state()
        state.apply_action(dealer := match.table.dealer)
        deal_round_the_table(state, match, [dealer, 0, 1, 2], lambda card: card[::-1])
        state.apply_action(actions(state)[match.table.top("upcard")[::-1]])
        while not state.is_terminal():
            phase = match.table.notes["phase"]
            theirs = {as_ours(name, phase): action for name, action in actions(state).items()}
            assert (match.table.turn, {*match.moves}) == (state.current_player(), theirs.keys())
            move = "pass" if "pass" in theirs and rng.random() < 0.6 else rng.choice([*theirs])
            match.play(move)
            state.apply_action(theirs[move])
        ours = match.results[0]
        assert [ours[seat] - ours[seat - 1] for seat in range(4)] == state.returns()


def test_cribbage_plays_as_in_openspiel(plugins, pyspiel):
    """There seat 0 deals first, and a player who cannot play must pass. It also gives 4 for a crib
    of one suit with a starter of another, which our rules do not, so such a crib is avoided."""

    def scores(state):
        line = next(line for line in str(state).splitlines() if line.startswith("Scores"))
        return tuple(map(int, line.split()[:0:-1]))

    for seed in DEALS[::5]:
        match, rng = Match(plugins.rules("cribbage"), str(seed)), Random(seed)
        state, table = pyspiel.load_game("cribbage").new_initial_state(), match.table
        while match.moves:
            round, starter = table.round, table.top(STOCK)
            assert table.totals == scores(state)
            for card in table.cards(HAND[1]) + table.cards(HAND[0]):
                state.apply_action(actions(state)[f"Deal {card}"])
            while match.moves and table.round == round:
                seat, theirs = 1 - state.current_player(), actions(state)
                theirs = {frozenset(name.split()[1:]): action for name, action in theirs.items()}
                ours = {frozenset(move.split()[1:]): move for move in match.moves_of(seat)}
                assert ours.keys() == theirs.keys()
                suits = {card[1] for card in table.cards("crib")}
                cards = rng.choice(
                    [it for it in ours if len(suits | {c[1] for c in it}) > 1] or [*ours]
                )
                match.play(ours[cards], seat)
                state.apply_action(theirs[cards])
                if len(cards) == 2 and state.is_chance_node():
                    state.apply_action(actions(state)[f"Deal {starter}"])
                while not state.is_terminal() and [*actions(state)] == ["Pass"]:
                    state.apply_action(*actions(state).values())
        assert state.is_terminal() and scores(state)[match.winners[0]] >= 121


HANDS_BY_SCORE = {
    0: 1_009_008,
    1: 99_792,
    2: 2_813_796,
    3: 505_008,
    4: 2_855_676,
    5: 697_508,
    6: 1_800_268,
    7: 751_324,
    8: 1_137_236,
    9: 361_224,
    10: 388_740,
    11: 51_680,
    12: 317_340,
    13: 19_656,
    14: 90_100,
    15: 9_168,
    16: 58_248,
    17: 11_196,
    18: 2_708,
    20: 8_068,
    21: 2_496,
    22: 444,
    23: 356,
    24: 3_680,
    28: 76,
    29: 4,
}
"""The published table of all 12,994,800 hands with their starters, as in Wikipedia's "Cribbage
statistics"."""


def test_cribbage_counts_every_hand_as_the_published_table_does():
    """Hands that differ only in suits which cannot matter are counted once."""
    pack, examples = sorted(standard_pack()), {}
    for hand in combinations(pack, 4):
        suits = {card[1] for card in hand}
        key = (*(card[0] for card in hand), len(suits) == 1)
        examples.setdefault(key, []).append(hand)
    found = Counter()
    for hands in examples.values():
        known = {}
        for hand in hands:
            jacks = {card[1] for card in hand if card[0] == "J"}
            for starter in pack:
                if starter not in hand:
                    key = starter[0], starter[1] in jacks, starter[1] == hand[0][1]
                    if key not in known:
                        known[key] = points(counted(hand, starter))
                    found[known[key]] += 1
    assert found == HANDS_BY_SCORE


def test_holdem_plays_as_in_pokerkit_with_side_pots(plugins):
    side_pots = 0
    for seed in DEALS[::3]:
        rules = plugins.rules("holdem", 2 + seed % 5, {"chips": 30})
        match, rng = Match(rules, str(seed)), Random(seed)
        while match.moves:
            with warnings.catch_warnings(action="ignore"):  # that the cards are chosen for it
                side_pots += one_hand_of_holdem(match, rng)
    assert side_pots > 10


def one_hand_of_holdem(match, rng):
    """Gives whether there was a side pot. A hand that the blinds alone decide is not compared."""
    from pokerkit import Automation, NoLimitTexasHoldem

    table, round, side_pot = match.table, match.table.round, False
    seats = sorted(table.seats, key=lambda seat: (seat - table.first) % table.players)
    dealing = Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING
    automatic = tuple(it for it in Automation if it not in dealing)
    chips = [table.carried[seat] for seat in seats]
    state = NoLimitTexasHoldem.create_state(automatic, True, 0, (1, 2), 2, chips, len(seats))
    board = (card[0] + card[1].lower() for card in table.cards(STOCK)[::-1])
    for index, seat in enumerate(seats):
        state.deal_hole("".join(c[0] + c[1].lower() for c in table.cards(HAND[seat])), index)
    while state.status:
        side_pot |= len([*state.pots]) > 1
        if state.can_burn_card("??"):
            state.burn_card("??")
            state.deal_board("".join(next(board) for _ in range(1 if state.board_cards else 3)))
            continue
        least, most = (
            state.min_completion_betting_or_raising_to_amount,
            state.max_completion_betting_or_raising_to_amount,
        )
        plain = ["fold", "call"] if state.checking_or_calling_amount else ["check"]
        raises = [f"raise {n}" for n in range(least, most + 1)] if least else []
        assert (table.round, table.turn, match.moves) == (
            round,
            seats[state.actor_index],
            plain + raises,
        )
        move = rng.choice([*plain, *plain[-1:] * 4, *raises[:2], *raises[-1:]])
        match.play(move)
        if move in raises:
            state.complete_bet_or_raise_to(int(move.split()[1]))
        else:
            state.fold() if move == "fold" else state.check_or_call()
    assert [match.results[round - 1][seat] for seat in seats] == state.payoffs
    return side_pot
