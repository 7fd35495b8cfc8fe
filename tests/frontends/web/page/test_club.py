"""Open tables, clocks, reactions, ratings and profiles, as people meet them."""

import re

import pytest
from playwright.sync_api import expect

from cardgolf.engine.loop.alongside import Alongside


def test_strangers_meet_at_a_listed_table_and_the_result_is_rated(person, server):
    ann, bob = person(settings={"name": "Ann"}), person(settings={"name": "Bob"})
    bob.visit()
    ann.visit("new")
    ann.press("Add a player", "Add a player")
    ann.page.get_by_label("List the table").check()
    ann.page.get_by_label("Time for a turn").select_option("120")
    ann.press("Start")
    ann.sees("This table is listed")
    bob.page.get_by_role("button", name=re.compile("Ann · 120 s a turn")).click()
    assert bob.game == ann.game
    ann.sees("Bob")
    ann.press("Start now, with bots")
    expect(ann.page.get_by_role("timer")).to_have_text(re.compile(r"1\d\d s"))
    expect(bob.page.get_by_role("timer")).not_to_be_empty()
    bob.press("Menu", "Good luck!")
    ann.sees("Bob · Good luck!")
    while not (game := server.host.play_bots(ann.game)).over:
        server.host.move(game.id, game.turn, game.match(server.host.plugins).moves[0])
    ann.page.reload()
    ann.play_out()
    ann.page.get_by_role("link", name="Your rating").click()
    expect(ann.page.locator(".ranking li")).to_have_count(2)
    ann.page.get_by_label("Show me here").uncheck()
    expect(ann.page.locator(".ranking li").last).to_contain_text("–Ann")


def test_two_who_play_someone_meet_and_play_goes_on_after_a_bots_one_turn(person, server):
    ann, bob = person(settings={"name": "Ann"}), person(settings={"name": "Bob"})
    for seeker in ann, bob:
        seeker.visit()
        seeker.press("Play someone")
        assert seeker.game == ann.game
    ann.await_turn()
    host = server.host
    clock = Alongside(host, lambda _: ())
    clock.move_for(ann.game, 0, "medium", ["ready"], host.load(ann.game).version)
    bob.step()
    ann.tap("stock")
    expect(ann.control("Take my seat back")).to_have_count(0)


def test_a_guest_is_told_when_the_host_cancels(person):
    ann, bob = person(), person()
    game = ann.post("games", variant="golf4", seats=["Ann", None, None], listed=True)
    bob.post(f"games/{game['game']}/seats", invite=game["invite"], name="Bob")
    for each in ann, bob:
        each.visit(f"game/{game['game']}")
        each.sees("This table is listed")
    expect(bob.control("Cancel the table")).to_have_count(0)
    ann.press("Cancel the table")
    bob.sees("The host has cancelled this table.")


def test_a_profile_moves_by_link_and_by_code_and_can_be_forgotten(person):
    def name_on(device):
        device.visit("settings")
        return device.page.get_by_label("Your name").input_value()

    ann, phone, later = person(settings={"name": "Ann"}), person(), person()
    ann.visit("settings")
    ann.press("Devices and recovery", "Add a device")
    phone.visit(ann.page.get_by_label("Link", exact=True).input_value())
    phone.press("Use this profile")
    phone.page.wait_for_selector(".home")
    assert name_on(phone) == "Ann"
    ann.visit("devices")
    ann.press("Make a code")
    code = ann.page.locator(".recovery").inner_text()
    ann.press("Close")
    ann.page.get_by_role("button", name="Sign out").nth(1).click()
    ann.press("Sign out")
    expect(ann.page.get_by_role("button", name="Sign out")).to_have_count(1)
    assert name_on(phone) == "Player"
    later.visit("devices")
    later.press("Enter a code")
    later.page.get_by_label("Recovery code").fill(code.lower())
    later.press("Use this profile")
    later.sees("Use this profile here?")
    later.press("Use this profile")
    later.page.wait_for_selector(".home")
    assert name_on(later) == "Ann"
    later.press("Devices and recovery", "Forget me")
    later.page.locator("dialog .primary").click()
    later.page.wait_for_selector(".home")
    assert name_on(ann) == "Player"


@pytest.mark.parametrize("language", ["fr", "uk"])
def test_the_clubs_screens_fit_a_phone(person, language):
    ann, bob = person(settings={"language": language}), person()
    game = ann.post("games", variant="golf4", seats=["Ann", None])
    token = bob.post(f"games/{game['game']}/seats", invite=game["invite"], name="B" * 40)["token"]
    resign = f"{bob.url}/api/games/{game['game']}/resign"
    assert bob.context.request.post(resign, headers={"Authorization": f"Bearer {token}"}).ok
    bob.post("games", variant="golf4", seats=["Bob", None], listed=True, clock=30)
    for route, ready in {
        "": ".tag.open",
        "leaderboard": ".ranking",
        "devices": ".list",
        "profile/X": ".notice",
    }.items():
        ann.visit(route, ready)
        assert ann.misfits() == [], route
