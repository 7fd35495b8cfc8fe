"""The training simulator, played move for move beside the engine."""

from random import Random

import pytest
from scripts.training import simulator

from cardgolf.engine import DISCARD, GRID, HAND, STOCK, Match
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import GAMES, describe
from cardgolf.variants.experts.recall import position_moves, recall


def hands(game, match):
    zones = HAND if game.variant == "scat" else GRID
    return [match.table.cards(zones[seat]) for seat in (0, 1)]


def set_out(game, match):
    first, second = hands(game, match)
    pack = [*first, *second, match.table.top(DISCARD), *reversed(match.table.cards(STOCK))]
    stock = [game.card(face) for face in reversed(pack)]
    assert sorted(stock) == simulator.whole_pack(game.blank())
    return simulator.deal(game.blank(), stock), stock


def spelled(game, match, table, move):
    """The engine's moves for one of the simulator's."""
    plain = {at.DRAW: "draw", at.DISCARD: "discard", at.KNOCK: "knock", at.PASS: "pass"}
    verb = {at.TAKE: "take", at.SWAP: "swap", at.FLIP: "flip"}.get(move // 8 * 8)
    if game.variant != "scat" or move in (at.DRAW, at.KNOCK):
        return [f"{verb} {move % 8 + 1}" if verb else plain.get(move, "ready")]
    card = table[at.CARDS + move % 8] if verb else table[at.HELD]
    face = next(face for face in match.rules.pack if game.card(face) == card)
    return ["take"] * (verb == "take") + [f"discard {face}"]


def side_by_side(game, rules, rounds):
    """Every decision of some rounds, mostly random. Both must end together, with one margin."""
    rng = Random(1)
    for number in range(rounds):
        match = Match(rules, f"simulator {number}")
        if match.results:  # a 31 was dealt
            continue
        table, stock = set_out(game, match)
        while not simulator.is_over(table, stock):
            assert not match.results
            assert match.table.turn == 1 - table[at.LEADS]
            yield match, table
            legal = simulator.moves(table)
            move = rng.choices(legal, [0.3 if move == at.KNOCK else 1 for move in legal])[0]
            if number % 2 and rng.random() < 0.8:
                move = simulator.thumb(simulator.view(table))
            for text in spelled(game, match, table, move):
                match.play(text)
            table = simulator.play(table, stock, move)
        if match.results or (stock and table[at.TURNS] < simulator.TURN_LIMIT):
            assert simulator.margin(table) == match.margin(0, 0)


def test_simulator_has_the_engines_moves_endings_and_scores(name, rules_for):
    game, decisions = GAMES[name], 0
    for match, table in side_by_side(game, rules_for(), 250):
        legal = set(match.moves)
        if table[at.THEIRS + at.LAST_MOVE] == at.PASS:
            legal -= {"pass"}
        assert {spelled(game, match, table, move)[0] for move in simulator.moves(table)} == legal
        decisions += 1
    assert decisions > 2000


def test_a_sight_gives_the_features_that_training_saw(name, rules_for):
    game = GAMES[name]

    def features(p, move):
        settled, rows, amounts = describe(at.after(p, move))
        return pytest.approx(settled), sorted(rows), pytest.approx(amounts)

    for match, table in side_by_side(game, rules_for(), 40):
        for move in simulator.moves(table):
            *before, text = spelled(game, match, table, move)
            ahead = match.copy()
            for earlier in before:
                ahead.play(earlier)
            sight = ahead.sight(ahead.table.turn)
            p = recall(game, sight, 1 - sight.seat)
            [same] = position_moves(game, sight, p)[text]
            settled, rows, amounts = describe(at.after(simulator.view(table), move))
            assert (settled, sorted(rows), amounts) == features(p, same)


def test_the_simulators_thumb_is_the_products(name, rules_for, plugins):
    game = GAMES[name]
    thumb = plugins.bot("thumb", game.variant)
    for match, table in side_by_side(game, rules_for(), 60):
        ahead = match.copy()
        for text in spelled(game, match, table, simulator.thumb(simulator.view(table))):
            theirs = ahead.sight(ahead.table.turn).ask(thumb, Random(0))
            if text != theirs:  # only between two cards of equal worth, which no rule orders
                assert game.variant == "scat"
                ranks = [game.card(move.split()[1]) % 16 for move in (text, theirs)]
                assert table[at.POINTS + ranks[0]] == table[at.POINTS + ranks[1]]
            ahead.play(text)
