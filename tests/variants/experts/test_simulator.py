"""The training simulator, played move for move beside the engine."""

from random import Random

import pytest
from scripts.training import simulator

from cardgolf.engine import DISCARD, GRID, HAND, STOCK, Match
from cardgolf.variants.experts import moves as do
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import describe, game_of
from cardgolf.variants.experts.recall import PLAIN, position_moves, recall

ENDINGS = {"blackjack": True, "out_penalty": 10, "out_bonus": 5, "lowest_bonus": 3}
MAIN_GAMES = [("golf4", 2, {}), ("golf6", 2, {}), ("golf6", 2, {"preset": "classic"})]
MAIN_GAMES += [
    ("scat", 2, {}),
    ("golf4", 3, {"knock_penalty": 7}),
    ("golf4", 4, {"teams": 2, "two": -2, "negative_pairs": True, **ENDINGS}),
    ("golf6", 3, {"flips": 0, "flip_late": True, "knock": True, "last_turn": True, **ENDINGS}),
    ("golf6", 2, {"flip_on_discard": True, "flip_as_turn": True, "turn_limit": 3}),
    ("golf6", 2, {"packs": 4, "jokers": 3, "two_columns": -20, "jack_columns": -9}),
    ("scat", 4, {"triple": 30.5, "tied_knocker_loses": True}),
]
TABLES = [
    *MAIN_GAMES,
    ("golf9", 2, {}),
    ("golf9", 3, {"rows": True, "king": -2}),
    ("cambio", 2, {}),
    ("cambio", 4, {"black_king": 13}),
    ("schwimmen", 2, {}),
    ("schwimmen", 9, {"tied_knocker_loses": True}),
]


def set_out(game, match):
    table, zones = match.table, HAND if game.blank[at.GAME] >= at.SCAT else GRID
    dealt = [face for seat in table.seats for face in table.cards(zones[seat])]
    dealt += table.cards("spare" if game.blank[at.GAME] == at.SCHWIMMEN else DISCARD)
    stock = [game.cards[face] for face in [*table.cards(STOCK), *reversed(dealt)]]
    assert sorted(stock) == simulator.whole_pack(game.blank)
    return simulator.deal(game.blank, stock), stock


def spelled(game, table, move):
    """The engine's moves for one of the simulator's."""
    faces = {card: face for face, card in game.cards.items()}

    def target(number):
        return f"{(table[at.ORDER] + number // 4) % table[at.PLAYERS]} {number % 4 + 1}"

    if table[at.GAME] == at.SCAT and move not in (do.DRAW, do.KNOCK):
        card = table[at.HELD if move == do.DISCARD else at.CARDS + move % 16]
        return ["take"] * (do.TAKE <= move < do.SWAP) + [f"discard {faces[card]}"]
    if move >= do.EXCHANGE:
        other, mine = divmod(move - do.EXCHANGE, 4)
        if table[at.GAME] == at.CAMBIO:
            return [f"exchange {mine + 1} {target(other)}"]
        return [f"exchange {faces[table[at.CARDS + mine]]} {faces[table[at.POOL + other]]}"]
    if move >= do.LOOK:
        return [f"look {target(move - do.LOOK)}"] + ["ready"] * (table[at.PHASE] != at.KING)
    if move >= do.TAKE:
        return [f"{['take', 'swap', 'flip'][move // 16 - 1]} {move % 16 + 1}"]
    return [text for text in PLAIN if PLAIN[text] == move]


def side_by_side(rules, decisions):
    """So many decisions, at random. Each round must end in both at once, with the same margins."""
    game, rng, ended = game_of(rules, rules.players), Random(1), 0
    while decisions > 0:
        match = Match(rules, f"simulator {rng.random()}")
        if match.results:  # a 31 was dealt
            continue
        table, stock = set_out(game, match)
        while table[at.PHASE] != at.OVER and table[at.STOCK]:
            assert not match.results
            assert match.table.turn == table[at.ORDER]
            yield game, match, table
            decisions -= 1
            legal = simulator.moves(table)
            move = rng.choices(legal, [5 if m in (do.DRAW, do.DISCARD) else 1 for m in legal])[0]
            move = do.PASS if do.PASS in legal and rng.random() < 0.3 else move
            for text in spelled(game, table, move):
                match.play(text)
            table = simulator.play(table, stock, move)
        if match.results or table[at.PHASE] == at.OVER:
            margins = [match.margin(seat, 0) for seat in range(rules.players)]
            assert simulator.margins(table, simulator.scores(table)) == pytest.approx(margins)
            ended += 1
    assert ended


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_simulator_has_the_engines_moves_endings_and_scores(plugins, table):
    for game, match, p in side_by_side(plugins.rules(*table), 1500):
        legal = set(match.moves)
        if (
            p[at.GAME] == at.GOLF6
            and match.table.history[-1:]
            and "pass" in match.table.history[-1]
        ):
            legal -= {"pass"}
        assert {spelled(game, p, move)[0] for move in simulator.moves(p)} == legal


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_sight_gives_the_features_that_training_saw(plugins, table):
    for game, match, p in side_by_side(plugins.rules(*table), 200):
        for move in simulator.moves(p)[::2]:
            texts, ahead = spelled(game, p, move), match.copy()
            if texts[0] == "take":
                ahead.play(texts.pop(0))
            sight = ahead.sight(ahead.table.turn)
            recalled = recall(game, sight)
            [same] = position_moves(game, sight, recalled)[texts[0]]
            for duel in {False, bool(game.duel)}:
                settled, rows, amounts = describe(do.after(simulator.view(p), move), duel)
                theirs = describe(do.after(recalled, same), duel)
                assert sorted(rows) == sorted(theirs[1])
                assert (settled, *amounts) == pytest.approx((theirs[0], *theirs[2]))


@pytest.mark.parametrize("table", MAIN_GAMES, ids=str)
def test_the_simulators_thumb_is_the_products(plugins, table):
    thumb = plugins.bot("thumb", table[0])
    for game, match, p in side_by_side(plugins.rules(*table), 400):
        ahead = match.copy()
        for text in spelled(game, p, simulator.thumb(simulator.view(p))):
            theirs = ahead.sight(ahead.table.turn).ask(thumb, Random(0))
            if text != theirs:  # only between two cards of equal worth, which no rule orders
                assert p[at.GAME] == at.SCAT
                ranks = [game.cards[move.split()[1]] % 16 for move in (text, theirs)]
                assert p[at.POINTS + ranks[0]] == p[at.POINTS + ranks[1]]
            ahead.play(text)
