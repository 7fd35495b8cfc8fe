"""Games that the page has no code for: whole games on each screen, and each way of choosing."""

import re
from random import Random

import pytest
from measuring import faults
from playwright.sync_api import expect
from toys import CLASSICS, toy_plugins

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
    ann.visit()
    ann.page.evaluate("localStorage.removeItem('shown')")  # or it would go over the missed cards
    ann.visit(f"game/{game.id}", f".stage[data-version='{game.version}']")
    ann.await_turn()


@pytest.mark.parametrize("variant", CLASSICS)
def test_a_whole_round_can_be_read_and_tapped_on_each_screen(person, plugins, server, variant):
    ann = person()
    game = server.host.load(sit_at(ann, plugins, variant))
    for gap in 0, 4, 4, 9, 14, 40, 1000:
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


def last_move(server, game):
    return server.host.view(game, 0).last.move


def card(ann, name):
    return ann.page.locator(f".spot[aria-label*='{name}']")


def drag(ann, source, target):
    start, end = source.bounding_box(), target.bounding_box()
    ann.page.mouse.move(start["x"] + 12, start["y"] + 12)
    ann.page.mouse.down()
    ann.page.mouse.move(end["x"] + 12, end["y"] + 12, steps=4)
    ann.page.mouse.up()


# The columns end in 9H, TS, TC, AS, 3D, 4H and KD.
COLUMNS = "9H 2S TS 3S 4S TC 5S 6S 7S AS 8S 9S JS QS 3D KS 2C 3C 4C 5C 4H 6C 7C 8C 9C JC QC KD"


def test_a_card_with_one_place_takes_one_tap_and_one_with_two_is_dragged(person, server):
    ann = person()
    game = ann.start("klondike", ["Ann"], stack=COLUMNS)
    ann.press("Got it")
    card(ann, "ace of spades").click()
    ann.sees("A♠ goes home.")
    expect(card(ann, "9 of hearts")).to_have_class(re.compile("live"))
    drag(ann, card(ann, "9 of hearts"), card(ann, "king of diamonds"))
    expect(ann.control("Give up")).to_be_visible()
    assert last_move(server, game) == "home AS"
    drag(ann, card(ann, "9 of hearts"), card(ann, "10 of clubs"))
    ann.sees("9♥ goes to column 3.")


def test_giving_up_takes_a_second_tap(person, server):
    ann = person()
    game = ann.start("klondike", ["Ann"], stack=COLUMNS)
    ann.press("Got it")
    ann.press("Give up")
    ann.sees("tap again to confirm")
    assert not server.host.load(game).over
    ann.press("Give up")
    ann.sees("Ann stops.")


def test_a_card_that_is_dragged_and_put_back_is_not_played(person, server):
    ann = person()
    game = ann.start("klondike", ["Ann"], stack=COLUMNS)
    ann.press("Got it")
    assert faults(ann) == []
    box = card(ann, "ace of spades").bounding_box()
    ann.page.mouse.move(box["x"] + 20, box["y"] + 20)
    ann.page.mouse.down()
    for down in 120, 20:
        ann.page.mouse.move(box["x"] + 20, box["y"] + down)
    ann.page.mouse.up()
    ann.tap("stock")
    ann.sees("is turned up")
    assert server.host.view(game, 0).totals == (0,)


def test_a_set_is_picked_in_any_order_with_only_what_completes_it_lit(person, plugins, server):
    ann = person()
    game = sit_at(ann, plugins, "president", 4, stack="5S 5C 5D")
    held = server.host.sight(game, 0).cards("hand/0")
    ann.visit(f"game/{game}", ".spot.live")
    ann.press("Got it")
    card(ann, "5 of spades").click()
    expect(ann.page.locator(".spot.live")).to_have_count(sum(it[0] == "5" for it in held) - 1)
    card(ann, "5 of clubs").click()
    ann.page.click(".actions [data-move]")
    ann.sees("plays 5♣ 5♠.")


def test_a_number_is_one_control_between_its_least_and_its_most(person, plugins, server):
    ann = person()
    game = sit_at(ann, plugins, "spades")
    ann.visit(f"game/{game}", ".number")
    expect(ann.page.locator(".number small")).to_have_text(["0", "13"])
    ann.press("Less", "More", "More", "More", "Bid 3")
    expect(ann.page.locator(".plate[data-seat='0'] .counter").first).to_have_text("Bid 3")


def test_a_tricks_winner_is_marked_and_the_last_trick_can_be_seen_again(person, plugins, server):
    ann, host = person(), server.host
    game = play_until(host, sit_at(ann, plugins, "hearts"), lambda now: now.table.last_trick)
    winner = host.view(game, 0).players[game.table.last_trick.winner].label
    ann.visit(f"game/{game.id}", ".ring")
    expect(card(ann, "takes the trick")).to_have_attribute("aria-label", re.compile(winner))
    play_until(host, game.id, lambda now: now.version > game.version)
    expect(ann.page.locator(".ring")).to_have_count(0)
    ann.press("Last trick")
    expect(ann.page.locator(".trick .card")).to_have_count(4)
    expect(ann.page.locator(".trick .won")).to_have_text(winner)


def test_cards_received_are_marked_until_one_is_played(person, plugins, server):
    ann = person()
    game = sit_at(ann, plugins, "hearts")
    ann.visit(f"game/{game}", ".spot.live")
    play_until(server.host, game, lambda now: now.table.count("trick"))
    expect(ann.page.locator(".spot.received")).to_have_count(3)


def test_a_table_too_large_for_one_pack_is_offered_a_second(person, server):
    ann = person(settings={"game": "golf6"})
    ann.visit("new")
    ann.page.get_by_label("Player 2").select_option("bot:random")
    ann.press(*["Add a player"] * 4, "Start")
    ann.sees("for 4 players at most")
    ann.page.click("dialog .primary")
    view = server.host.view(ann.game, 0)
    assert (len(view.players), view.options["packs"]) == (6, 2)


def test_the_shelf_has_every_game_and_keeps_the_last_to_hand(person, plugins):
    ann = person()
    ann.visit()
    choices = ann.page.locator(".choices label")
    expect(choices).to_have_text(["Four-card Golf", "Six-card Golf", "Scat"])
    ann.press("More games")
    expect(ann.page.locator(".shelf .button")).to_have_count(len(plugins.variants))
    ann.sees("1 player")
    assert ann.misfits() == []
    ann.page.locator(".shelf .button", has_text="Klondike").click()
    ann.page.get_by_label("Scat").check()
    ann.visit()
    expect(choices.last).to_have_text("Klondike")
    choices.last.click()
    ann.page.click(".home .primary")
    ann.sees("Move a card")


def test_quick_taps_on_cards_that_are_still_there_all_count(person, server):
    ann = person(settings={"pace": "slow"}, reduced_motion="no-preference")
    ann.start("golf9", ["Ann", "bot:random"])
    ann.press("Got it")
    ann.page.evaluate("pause = 50")
    for box in [ann.spot("grid/0", slot).bounding_box() for slot in (1, 2, 3)]:
        ann.page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(ann.page.locator(".spot[data-zone='grid/0'][aria-label*='down']")).to_have_count(6)


def doubting():
    def play(table, move):
        if move == "claim":
            table.hold_open()
            table.end_turn()

    return toy_plugins(
        moves=lambda table: ["claim"],
        interruptions=lambda table: ["doubt"] * table.held_open,
        play=play,
    )


@pytest.mark.parametrize("installed", [doubting()])
def test_a_chance_to_interrupt_shows_its_time_and_then_lapses(person, server):
    ann = person()
    game = ann.deal_apart(None, "toy", ["Ann", "Bob"])
    ann.page.clock.install()
    ann.visit(f"game/{game}", ".actions [data-move]")
    ann.press("Claim")
    ann.sees("Bob is to move")
    for move in "decline", "claim":
        server.host.move(game, 1, move)
    expect(ann.control("Let it go")).to_be_visible()
    expect(ann.page.locator(".actions [role=timer]")).to_have_text(re.compile(r"\d s"))
    ann.page.clock.run_for(9000)
    expect(ann.control("Claim")).to_be_visible()
    assert last_move(server, game) == "decline"
