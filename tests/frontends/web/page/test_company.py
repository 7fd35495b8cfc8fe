"""Several people, at one device or at their own."""

import re

from playwright.sync_api import expect
from unruly import until

from cardgolf.engine import Language, say, standard_pack

STACK = "2S 3S QH JK 5D 6D 7D 8D TC 4H"

# Keeps all that the page is sent, the stream included.
WIRETAP = """
window.heard = "";
const fetched = window.fetch;
window.fetch = async (...request) => {
  const response = await fetched(...request);
  const copy = response.clone().body.pipeThrough(new TextDecoderStream());
  copy.pipeTo(new WritableStream({ write: (text) => void (window.heard += text) })).catch(() => {});
  return response;
};"""


def meet(host, guest):
    """The host invites, and the guest comes by the link."""
    host.visit("new")
    host.page.get_by_label("Your name").fill("Ann")
    host.press("Start")
    host.page.wait_for_function("() => document.querySelector('.qr')?.naturalWidth > 0")
    invitation = host.page.get_by_label("Link", exact=True).input_value()
    guest.visit(invitation)
    guest.page.get_by_label("Your name").fill("Bob")
    guest.press("Take a seat")
    assert guest.game == host.game
    return invitation


def test_friends_on_one_device_are_set_up_from_the_form(person, server):
    ann = person(settings={"name": "Ann"})
    ann.visit("new")
    ann.page.get_by_label("Player 2").select_option("here")
    ann.page.get_by_label("Name", exact=True).first.fill("Bob")
    ann.press("Add a player")
    ann.page.get_by_label("Player 3").select_option("bot:random")
    ann.press("Start")
    ann.sees("Ann plays next")
    game = ann.game
    assert list(server.host.load(game).names) == ["Ann", "Bob", "bot:random"]
    ann.play_out()
    assert server.host.load(game).over


def test_a_shared_screen_goes_showdown_curtain_deal_and_shows_no_card_twice(person):
    both = person()
    both.start("golf4", ["Ann", "Bob"], stack=STACK)

    def curtain(name):
        both.sees(f"{name} plays next")
        assert both.faces() == set()
        expect(both.page.locator(".spot")).to_have_count(0)
        both.press("Show my cards")

    curtain("Ann")
    both.sees("Remember")
    assert both.faces() == {"QH", "JK", "TC"}
    both.press("Ready")
    curtain("Bob")
    both.sees("Remember")
    assert both.faces() == {"7D", "8D", "TC"}
    both.press("Ready")
    both.tap("stock")  # no curtain: nothing is secret now
    both.sees("Ann draws 4♥")
    both.tap("grid/0", 1)
    for again in (lambda: None, both.page.reload, lambda: (both.visit(), both.page.go_back())):
        again()
        both.sees("Bob — Draw")
        assert both.faces() == {"TC", "2S"}
        assert not re.search("4♥|4 of hearts|queen of hearts|: joker", both.page.content())
    both.press("Knock")
    both.tap("grid/0", 2)
    expect(both.control("Next round")).to_be_visible()
    assert {"4H", "QH", "7D"} <= both.faces()
    both.press("Next round")
    curtain("Bob")  # though Bob moved last: everyone was looking at the showdown
    both.sees("Round 2 is dealt.")


def test_two_browsers_and_a_spectator_play_on_across_a_restart(person, server):
    ann, bob, eve = people = [person(settings={"golf4.rounds": "1"}) for _ in range(3)]
    invitation = meet(ann, bob)
    eve.visit(invitation)
    eve.sees("All the seats are taken")
    eve.press("Watch")
    eve.sees("You are watching.")
    ann.press("Ready")
    expect(bob.page).to_have_title(re.compile("Your turn"))
    expect(ann.page).not_to_have_title(re.compile("Your turn"))

    for each in people:
        each.refusals_expected = True
    server.stop()
    for each in people:
        each.sees("Connection lost.")
    bob.press("Ready")
    bob.sees("The server cannot be reached.")
    server.start()

    bob.press("Ready")
    expect(ann.control("Knock")).to_be_visible()
    expect(ann.control("Hint")).to_have_count(0)
    ann.press("Knock")
    bob.page.reload()
    bob.tap("grid/1", 1)
    for each in people:
        expect(each.control("See the result")).to_be_visible()
        each.sees(server.host.view(ann.game, None).prompt)
        expect(each.page.locator(".offline")).to_be_empty()

    first = ann.game
    ann.press("See the result", "Rematch")
    ann.page.wait_for_selector(".cover:not([hidden])")  # so that she has the first seat
    bob.press("Join the rematch")
    expect(ann.control("Ready")).to_be_visible()
    bob.sees("Ann is to move.")
    assert ann.game == bob.game != first


def test_a_bot_stands_in_after_the_stated_time_and_the_player_comes_back(person, server):
    ann, bob = person(), person()
    meet(ann, bob)
    ann.press("Ready")
    ann.sees(re.compile("After 2 mins? without a move, a bot may stand in."))
    expect(ann.control("Let a bot stand in")).to_have_count(0)
    server.advance(121)
    ann.press("Let a bot stand in")
    ann.sees("Medium bot is ready.")
    bob.sees("A bot is playing for you.")
    bob.press("Take my seat back")
    ann.sees("Bob takes a seat.")
    ann.tap("grid/0", 1)
    expect(bob.control("Knock")).to_be_visible()

    bob.press("Menu", "Hand my seat to a bot", "Hand my seat to a bot")
    bob.sees("A bot is playing for you.")
    assert server.host.load(ann.game).names[1] == "bot:thumb"


def test_a_sound_calls_the_player_whose_turn_it_is_unless_it_is_turned_off(person):
    ann, bob = person(settings={"sound": False}), person()
    for each in (ann, bob):
        each.context.add_init_script("notes = 0; OscillatorNode.prototype.start = () => notes++;")
        each.context.add_init_script("OscillatorNode.prototype.stop = () => {};")
    meet(ann, bob)
    ann.press("Ready")
    bob.press("Ready")
    expect(ann.control("Knock")).to_be_visible()
    assert [each.page.evaluate("notes") for each in (ann, bob)] == [0, 2]


def test_a_private_link_carries_a_seat_to_one_more_device(person):
    ann, tablet, late = person(), person(), person()
    ann.start("golf4", stack=STACK)
    ann.press("Menu", "Play on another device")
    link = ann.page.get_by_label("Link", exact=True).input_value()
    tablet.visit(link)
    tablet.press("Ready")
    assert link.split("/")[-1] not in tablet.page.url
    ann.press("Close")
    expect(ann.control("Knock")).to_be_visible()
    late.refusals_expected = True
    late.visit(link)
    late.sees("A private link works once.")


def test_no_response_holds_a_card_that_its_seat_has_not_seen(person, server):
    ann, bob, eve = people = [person(settings={"game": "golf4"}) for _ in range(3)]
    ann.prefer({"golf4.jokers": "0", "golf4.turn_limit": "9"})
    for each in people:
        each.context.add_init_script(WIRETAP)
    meet(ann, bob)
    game = ann.game
    eve.visit(f"game/{game}", ".spot")
    ann.press("Ready")
    bob.press("Ready")
    for seat, player in [(0, ann), (1, bob)] * 2:
        player.tap("stock")
        player.tap(f"grid/{seat}", 1)

    # A tap returns before its move is stored.
    until(lambda: len(server.host.sight(game, 0).history) == 10)
    last = server.host.load(game).version
    for seat, each in zip((0, 1, None), people, strict=True):
        each.page.wait_for_selector(f".stage[data-version='{last}']")
        heard = each.page.evaluate("heard")
        named = {c for c in standard_pack() if f'"{c}"' in heard or _said(c, heard)}
        views = [server.host.view(server.host.load(game, v), seat) for v in range(1, last + 1)]
        assert named == {c for view in views for zone in view.zones for c in zone.cards if c}
        # Five discards; a player also saw two near cards, and the card now in their slot 1.
        assert len(named) == (5 if seat is None else 8)
        assert '"seed"' not in heard and '"hash"' not in heard


def _said(card, text):
    shown = Language(symbols=True)(say("{card}", card=card))
    return shown in text or shown.encode("unicode_escape").decode() in text


def test_behind_the_curtain_the_menu_acts_for_the_player_whom_it_names(person, server):
    both = person()
    game = both.start("golf4", ["Ann", "Bob"], stack=STACK)
    both.press("Show my cards", "Ready")
    both.sees("Bob plays next")
    both.press("Menu")
    expect(both.control("Hand Bob's seat to a bot")).to_be_visible()
    both.page.get_by_label("For whom").select_option(label="Ann")
    expect(both.control("Move Ann to another device")).to_be_visible()
    both.press("Close", "Menu", "Resign for Bob", "Resign for Bob")
    expect(both.control("See the result")).to_be_visible()
    assert server.host.view(game, None).resigned == 1


def test_the_curtain_goes_when_its_player_hands_over_and_the_seat_can_be_given_back(person, server):
    both = person()
    game = both.start("scat", ["Ann", "Bob"])
    both.sees("Ann plays next")
    both.press("Menu", "Hand Ann's seat to a bot", "Hand Ann's seat to a bot")
    both.sees("Bob plays next")
    assert both.faces() == set()
    both.press("Show my cards", "Menu")
    both.page.get_by_label("For whom").select_option(label="Ann")
    both.press("Give Ann the seat back")
    both.sees("Ann takes a seat.")
    assert list(server.host.load(game).names) == ["Ann", "Bob"]


def test_the_curtain_follows_a_move_that_is_made_elsewhere(person, server):
    both = person()
    game = both.start("golf4", ["Ann", "Bob"], stack=STACK)
    both.sees("Ann plays next")
    server.host.move(game, 0, "ready")
    both.sees("Bob plays next")


def test_an_invitation_taken_up_in_two_tabs_takes_one_seat(person, server):
    ann, bob = person(), person()
    made = ann.post("games", variant="golf4", seats=["Ann", None, None])
    tabs = [bob.page, bob.context.new_page()]
    for bob.page in tabs:
        bob.visit(f"join/{made['game']}/{made['invite']}")
    for bob.page, name in zip(tabs, ("Bob", "Robert"), strict=True):
        bob.page.get_by_label("Your name").fill(name)
        bob.press("Take a seat")
        assert bob.game == made["game"]
    assert list(server.host.load(made["game"]).names) == ["Ann", "Bob", None]


def test_eight_tabs_on_one_server_all_load_and_follow_their_games(person, server):
    ann, games = person(), {}
    for _ in range(8):
        ann.page = ann.context.new_page()
        games[ann.page] = ann.start("golf4")
    for game in games.values():
        server.host.play_bots(server.host.move(game, 0, "ready").id)
    for ann.page in games:
        expect(ann.control("Knock")).to_be_visible()
        expect(ann.page.locator(".offline")).to_be_empty()
    ann.page = next(iter(games))
    with ann.page.expect_request("**/stream?*"):
        ann.page.click("h1")


def test_namesakes_at_one_device_each_get_a_seat(person, server):
    ann = person(settings={"name": "Ann"})
    ann.visit("new")
    ann.page.get_by_label("Player 2").select_option("here")
    ann.page.get_by_label("Name", exact=True).fill("Ann")
    ann.press("Start")
    ann.sees("plays next")
    assert list(server.host.load(ann.game).names) == ["Ann", "Ann"]


def test_a_refusal_is_shown_in_the_pages_language(person):
    ann, bob = person(), person(locale="uk")
    bob.refusals_expected = True
    game = ann.post("games", variant="golf4", seats=["Ann", None])["game"]
    bob.visit(f"join/{game}/mistyped")
    bob.sees("Це запрошення не до цього столу")
