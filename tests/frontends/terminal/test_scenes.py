from itertools import islice
from random import Random

import pytest
from attrs import evolve
from toys import CLASSICS, GAMES, brief, play_randomly, toy_plugins

from cardgolf.engine.games import Host
from cardgolf.frontends.terminal import scenes
from cardgolf.frontends.terminal.cards import BLACK, RED, SYMBOLS, printed
from cardgolf.frontends.terminal.picture import Picture, caption
from cardgolf.frontends.terminal.tapping import Tapping, path

CANVAS = (80, 23)  # a terminal of 80 by 24, less the row of keys


@pytest.fixture
def host(plugins):
    with Host(":memory:", plugins) as host:
        yield host


def drawn(scene):
    frame = scene.drawn(*CANVAS, True, caption("a row of buttons"))
    assert frame, "it does not fit"
    return frame, [strip.text for strip in frame.strips(*CANVAS)]


def assert_every_face_shows(scene):
    frame, rows = drawn(scene)
    for zone in scene.layout.zones:
        cards = {None: zone.cards[-1]} if zone.kind == "pile" and zone.cards else {}
        for slot, card in (cards or dict(enumerate(zone.cards, 1))).items():
            if card is None:
                continue
            at = frame.spots[zone.zone, slot]
            inside = " ".join(row[at.x : at.right] for row in rows[at.y : at.bottom])
            assert printed(card) in inside


@pytest.mark.parametrize("variant", GAMES)
def test_every_table_fits_80_by_24_and_every_move_can_be_tapped(host, variant):
    rng, about = Random(variant), host.plugins.variant(variant)
    names = {info.name for info in about.option_infos()}
    short = {k: v for k, v in {"packs": 2}.items() if k in names} | brief(host.plugins, variant)
    for players in about.players:
        seats = [f"A player with a long name, number {seat}" for seat in range(players)]
        limit = {"turn_limit": 2} if variant not in CLASSICS else {}
        game = host.start(variant, seats, short | limit, seed=str(players))
        for step, now in enumerate(islice(play_randomly(host, game, rng), 160)):
            view = host.view(now, now.turn, SYMBOLS)
            for closing in (it for it in view.steps if it.result):
                assert_every_face_shows(scenes.showdown(view, closing, 0, SYMBOLS))
            if step % 4 == 0 and not view.over:
                assert_every_face_shows(
                    scenes.playing(view, view.steps[-1], view.seat, {}, SYMBOLS)
                )
            typed = {offer for alike in Tapping(view).numbers.values() for offer in alike}
            for offer in set(view.offers) - typed:
                state = Tapping(view)
                for spot in *path(offer), offer.move:
                    state = state if isinstance(state, str) else state.tap(spot)
                assert state == offer.move
            keys = list(Tapping(view).keys.values())
            assert len(set(keys)) == len(keys)


@pytest.mark.parametrize("count", [12, 19, 30, 44])
def test_a_large_hand_shows_every_card(host, count):
    view = host.view(host.start("crazy-eights", ["Ann", "Bob"]), 0)
    cards = host.plugins.rules("crazy-eights").pack[:count]
    zones = [evolve(zone, cards=cards) if zone.seat == 0 else zone for zone in view.zones]
    assert_every_face_shows(
        scenes.playing(view, evolve(view.steps[0], zones=zones), 0, {}, SYMBOLS)
    )


def test_a_long_face_widens_the_cards():
    plugins = toy_plugins(pack=lambda: ["Twelve-chars", "x"] * 4)
    with Host(":memory:", plugins) as host:
        game = host.start("toy", ["Ann", "Bob"], stack=["Twelve-chars"] * 2)
        view = host.view(game, 0)
        assert_every_face_shows(scenes.playing(view, view.steps[0], 0, {}, SYMBOLS))


def test_the_showdown_shows_a_pair_cancelling(host):
    stack = ["9S", "9H", "KD", "JK", "2S", "3S", "4S", "5S", "6S"]
    moves = ["ready", "ready", "knock", "draw", "discard"]
    view = host.view(host.start("golf4", ["Ann", "Bob"], stack=stack, moves=moves), 0, SYMBOLS)
    screen = "\n".join(drawn(scenes.showdown(view, view.steps[1], 0, SYMBOLS))[1])
    assert "Ann: -2 = -2" in screen and "Bob: +14 = 14" in screen
    assert screen.count("pair") == 3  # on both cards, and in the sentence


def test_control_characters_are_spelled_out_and_wide_ones_take_two_cells():
    (strip,) = Picture().write(0, 0, "\x1b[2J漢\n").write(10, 0, "|").strips(12, 1)
    assert (strip.text, strip.cell_length) == ("\\x1b[2J漢 | ", 12)


def test_a_face_is_printed_in_the_colour_that_its_game_gives_it():
    with Host(":memory:", toy_plugins({"faces": {"-2": "blue", "5": "red"}})) as host:
        view = host.view(host.start("toy", ["Ann", "Bob"], stack=["-2 5"]), 0)
    frame, _ = drawn(scenes.playing(view, view.steps[0], 0, {}, SYMBOLS))
    inks = {text: style for _, _, text, style in frame.strokes}
    assert RED in inks["5"] and not {RED, BLACK} & set(inks["-2"].split())
