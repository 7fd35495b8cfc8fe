"""Open tables, clocks, reactions, ratings and profiles, as people meet them."""

import re

import pytest
from playwright.sync_api import expect


def test_strangers_meet_at_a_listed_table_and_the_result_is_rated(person, server):
    ann, bob = person(settings={"name": "Ann"}), person(settings={"name": "Bob"})
    bob.visit()
    ann.visit("new")
    ann.press("Add a player", "Add a player")
    ann.page.get_by_label("List the table").check()
    ann.page.get_by_label("Time for a move").select_option("120")
    ann.press("Start")
    ann.sees("This table is listed")
    bob.page.get_by_role("button", name=re.compile("Ann · 2 min")).click()
    assert bob.game == ann.game
    ann.sees("Bob")
    ann.press("Start now, with bots")
    expect(ann.page.get_by_role("timer")).to_have_text(re.compile(r"1\d\d s|2 min"))
    expect(bob.page.get_by_role("timer")).not_to_be_empty()
    bob.sees("Ann is to move.")
    expect(bob.page.get_by_text("a bot may stand in")).to_have_count(0)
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
    host.move_for(ann.game, 0, "bot:medium", ["ready"], host.load(ann.game).version)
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


def test_a_guest_is_told_when_the_host_has_left(person, server):
    ann, bob = person(), person()
    game = ann.post("games", variant="golf4", seats=["Ann", None, None], listed=True, clock=30)
    bob.post(f"games/{game['game']}/seats", invite=game["invite"], name="Bob")
    bob.visit(f"game/{game['game']}")
    bob.sees("30 s a move")
    server.advance(60)
    bob.sees("The host has left")


def test_a_timeout_is_told_and_the_bots_move_stays_on_the_screen(person, server):
    ann, bob = person(), person()
    game = ann.post("games", variant="golf4", seats=[None, None, None], clock=5)
    for who, name in (ann, "Ann"), (bob, "Bob"):
        who.post(f"games/{game['game']}/seats", invite=game["invite"], name=name)
    bob.visit(f"game/{game['game']}")
    ann.post(f"games/{game['game']}/start", bot="thumb")
    bob.sees("Time ran out for Ann")
    expect(bob.page.locator(".told")).to_contain_text("Medium bot")


def test_a_device_that_is_signed_out_in_a_game_leaves_the_table(person):
    ann, phone = person(), person()
    phone.refusals_expected = True
    phone.visit()
    phone.page.click(".home .primary")
    game = phone.game
    first = phone.post("profile/links/use", link=ann.post("profile/links")["link"])["visitor"]
    devices = ann.context.request.get(f"{ann.url}/api/profile/devices").json()["devices"]
    ann.post("profile/sign-out", device=next(d["device"] for d in devices if d["device"] != first))
    phone.sees("This device no longer has a seat in that game.")
    phone.page.wait_for_selector(".home")
    phone.visit(f"game/{game}")
    phone.sees("You are watching.")


def test_a_table_with_no_seat_for_a_stranger_cannot_be_listed(person):
    ann = person()
    ann.visit("new")
    expect(ann.page.get_by_label("List the table")).to_be_visible()
    ann.page.get_by_label("Player 2", exact=True).select_option("here")
    expect(ann.page.get_by_label("List the table")).to_be_hidden()


def test_a_profile_moves_by_link_and_by_code_and_can_be_forgotten(person):
    def name_on(device):
        device.visit("settings")
        return device.page.get_by_label("Your name").input_value()

    ann, phone, later = person(settings={"name": "Ann"}), person(), person()
    ann.visit("settings")
    ann.press("Devices and recovery", "Add a device")
    phone.visit(ann.page.get_by_label("Link", exact=True).input_value())
    phone.sees("This device gets the profile Ann (0 games, 0 coins).")
    phone.press("Use this profile")
    phone.sees("Welcome back, Ann.")
    expect(ann.page.get_by_role("button", name="Sign out")).to_have_count(2)
    assert name_on(phone) == "Ann"
    ann.press("Make a code")
    code = ann.page.locator(".recovery").inner_text()
    ann.press("Close")
    ann.page.get_by_role("button", name="Sign out").nth(1).click()
    ann.press("Sign out")
    expect(ann.page.get_by_role("button", name="Sign out")).to_have_count(1)
    assert name_on(phone) == "Player"
    later.post("profile/reward")
    later.visit("devices")
    later.press("Enter a code")
    later.page.get_by_label("Recovery code").fill(code.lower())
    later.press("Check the code")
    later.sees("Player (0 games, 1 coin), is added to the profile Ann (0 games, 0 coins)")
    later.press("Use this profile")
    later.sees("That code is used up")
    assert name_on(later) == "Ann"
    later.press("Forget me")
    later.page.locator("dialog .primary").click()
    later.page.wait_for_selector(".home")
    assert name_on(ann) == "Player"


@pytest.mark.parametrize(("language", "size"), [("fr", (390, 844)), ("uk", (320, 568))])
def test_the_clubs_screens_fit_a_phone(person, language, size):
    ann, bob = person(size, {"language": language}), person()
    ann.refusals_expected = True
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


def test_selecting_text_past_the_sheets_edge_does_not_put_the_recovery_code_away(person):
    ann = person("desktop")
    ann.visit("devices")
    ann.press("Make a code")
    code = ann.page.locator(".recovery")
    ann.page.locator("dialog p").hover()
    ann.page.mouse.down()
    ann.page.mouse.move(5, 5)
    ann.page.mouse.up()
    assert code.is_visible()
    ann.page.mouse.click(5, 5)
    expect(code).to_have_count(0)


def test_hurried_reactions_are_sent_no_faster_than_the_server_takes_them(person):
    ann, bob = person(), person()
    ann.context.add_init_script(
        """const fetched = window.fetch;
        window.sent = 0;
        window.fetch = (url, init) =>
          url.includes("/reactions") ? new Promise(() => sent++) : fetched(url, init);"""
    )
    ann.page.clock.install()
    ann.visit(f"game/{ann.deal_apart(bob, 'golf4', ['Ann', 'Bob'])}", ".spot")
    ann.page.clock.pause_at(ann.page.evaluate("Date.now() / 1000 + 30"))
    ann.press(*["Menu", "Good luck!"] * 3)
    for count in (1, 2, 3):
        assert ann.page.evaluate("sent") == count
        ann.page.clock.run_for(3600)
