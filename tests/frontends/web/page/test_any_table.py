"""Games that the page has no code for: whole games on each screen, and each way of choosing."""

from random import Random

import pytest
from measuring import faults
from toys import CLASSICS, brief

SCREENS = {"upright": (360, 640), "sideways": (640, 360), "desktop": (1280, 720)}


def sit_at(ann, plugins, variant, players=None, **more):
    """Ann holds the first seat, and the test moves for the others."""
    count = players or max(plugins.variant(variant).players)
    seats = ["Anne-Marguerite", "Christopher", "Christina", "Bob", "Eve", "Fay", "Gus"][:count]
    return ann.deal_apart(None, variant, seats, **more)


def play_until(host, game_id, wanted):
    game, rng = host.load(game_id), Random(0)
    naive = host.plugins.bot("naive", game.start.variant)
    while not (game.over or wanted(game)):
        game = host.move(game.id, game.turn, host.sight(game, game.turn).ask(naive, rng))
    return game


def look(ann, game):
    ann.page.evaluate("localStorage.removeItem('shown')")
    ann.visit(f"game/{game.id}", f".stage[data-version='{game.version}']")
    ann.await_turn()


@pytest.mark.parametrize("variant", CLASSICS)
def test_a_whole_round_can_be_read_and_tapped_on_each_screen(person, plugins, server, variant):
    ann = person()
    game = server.host.load(sit_at(ann, plugins, variant, **brief(plugins, variant)))
    ann.visit()
    for gap in 0, 5, 9, 14, 25, 60, 1000:
        due = game.version + gap
        game = play_until(
            server.host,
            game.id,
            lambda now, due=due: now.showdowns or (now.turn == 0 and now.version >= due),
        )
        look(ann, game)
        if ann.page.locator(".verdict").count():
            ann.press("Close")
        for name, (width, height) in SCREENS.items():
            ann.page.set_viewport_size({"width": width, "height": height})
            assert faults(ann) == [], (name, game.version)
        ann.page.set_viewport_size({"width": 360, "height": 640})
        if ann.control("Got it").count():
            ann.press("Got it")
        if game.showdowns:
            break
