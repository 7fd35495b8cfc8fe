"""An evening's games on phones: one player is late, one leaves, and one changes phone."""

import re

from playwright.sync_api import expect
from unruly import until


def sit_down(guest, name):
    guest.visit()
    guest.page.get_by_role("button", name=re.compile("Four-card Golf.*Ann")).click()
    guest.sees("What shall the others call you?")
    guest.page.get_by_label("Your name").fill(name)
    guest.press("Take a seat")
    return guest.game


def play_out(server, game, phones):
    """The first knocks and the others draw, each on the phone that has their seat."""
    while not (now := server.host.load(game)).over:
        mover = phones[now.names[now.turn]]
        moves = now.match(server.host.plugins).moves
        if "ready" in moves or "knock" in moves:
            mover.page.click(".dock .primary") if "ready" in moves else mover.press("Knock")
        else:
            mover.tap("stock" if "draw" in moves else "discard")
        until(lambda version=now.version: server.host.load(game).version > version)
    for phone in phones.values():
        phone.play_out()


def test_four_friends_play_two_games_in_the_same_teams(person, server):
    ann, bob, cy, di, ed = (person(settings={"golf4.rounds": "1"}) for _ in range(5))
    ann.prefer({"name": "Ann"})
    rules = {"rounds": 1, "teams": 2}
    made = ann.post(
        "games", variant="golf4", seats=["Ann", None, None, None], options=rules, listed=True
    )
    ann.visit(f"game/{(game := made['game'])}", ".seated")
    assert sit_down(ed, "Ed") == sit_down(bob, "Bob") == game
    ed.press("Leave the table")
    ed.page.wait_for_selector(".home")
    expect(ann.page.locator(".seated .open")).to_have_count(2)
    sit_down(cy, "Cy")
    sit_down(di, "Di")
    ed.visit(f"join/{game}/{made['invite']}")
    ed.sees("All the seats are taken")

    bob.visit("devices")
    bob.press("Make a code", "Close", "Add a device")
    new_phone = person(settings=None)
    new_phone.visit(bob.page.get_by_label("Link", exact=True).input_value())
    new_phone.sees("This device gets the profile Bob (1 game, 0 coins).")
    new_phone.press("Use this profile")
    new_phone.sees("Welcome back, Bob.")
    new_phone.visit("devices")
    new_phone.page.get_by_role("button", name="Sign out").first.click()
    new_phone.sees("The recovery code was made on it, and will stop working.")
    new_phone.press("Sign out")
    new_phone.sees("You now have no recovery code.")
    new_phone.page.click("dialog .primary")
    new_phone.sees("Write it down now")
    new_phone.visit(f"game/{game}")

    phones = {"Ann": ann, "Cy": cy, "Bob": new_phone, "Di": di}
    assert server.host.load(game).names == (*phones,)
    play_out(server, game, phones)
    for phone in phones.values():
        phone.sees("Your rating")
    ann.press("Proof")
    expect(ann.page.get_by_text("Do not trust")).to_have_count(0)
    ann.sees("The server fixed its seed before the first move")
    ann.visit()
    di.press("Rematch")
    di.sees("Cancel the table")
    for phone in cy, ann, new_phone:
        phone.sees("Join the rematch")
        phone.page.locator("dialog, .home").get_by_role("button", name="Join the rematch").click()
        expect(phone.page).to_have_url(di.page.url)
    names = server.host.load(di.game).names
    assert ({*names[::2]}, {*names[1::2]}) == ({"Ann", "Bob"}, {"Cy", "Di"})
    play_out(server, di.game, phones)
    ann.visit("leaderboard", ".ranking")
    ann.sees("of 2")
    expect(ann.page.locator(".ranking li")).to_have_count(4)


def test_a_host_who_goes_home_is_off_the_list_and_a_cancelled_invitation_says_so(person):
    ann, bob = person(settings={"name": "Ann"}), person()
    bob.refusals_expected = True
    made = ann.post("games", variant="golf4", seats=["Ann", None], listed=True, clock=3 * 86_400)
    ann.visit(f"game/{made['game']}", ".seated")
    bob.visit()
    bob.sees("Ann · 3 days a move")
    ann.press("Menu", "Home")
    expect(bob.page.locator(".tables")).to_be_hidden()
    ann.post(f"games/{made['game']}/cancel")
    bob.visit(f"join/{made['game']}/{made['invite']}")
    bob.sees("The host has cancelled this table.")
    bob.press("Start a game of your own")
    bob.sees("New game")
