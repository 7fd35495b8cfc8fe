"""A tap counts only for what was on the screen when the finger came down."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

STACK = "2S 3S QH JK 5D 6D 7D 8D TC 4H"


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def quickly(person, press):
    """Press again, so soon after the last press that the two are a double tap."""
    person.page.evaluate("pause = 200")
    press()
    person.page.evaluate("pause = 5000")


def moves(server, game):
    return [move for _, move in server.host.load(game).table.history]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
@pytest.mark.parametrize("pace", ["instant", "normal"])
def test_a_double_tap_does_not_lift_the_curtain_that_its_first_touch_let_fall(person, pace, motion):
    # At this size the curtain's button appears just where the dock's was.
    both = person((360, 376), {"pace": pace}, reduced_motion=motion, has_touch=True)
    both.start("golf4", ["Ann", "Bob"], stack=STACK)
    both.press("Show my cards")
    expect(both.control("Ready")).to_be_visible()
    both.page.touchscreen.tap(*(place := middle(both.control("Ready"))))
    both.sees("Bob plays next")
    lift = both.control("Show my cards")
    assert lift.evaluate("(e, at) => e.contains(document.elementFromPoint(...at))", place)
    quickly(both, lambda: both.page.touchscreen.tap(*place))
    expect(lift).to_be_visible()
    assert both.faces() == set()
    both.page.touchscreen.tap(*place)
    both.sees("Bob — Remember")


@pytest.mark.parametrize("by", ["finger", "key"])
def test_a_double_tap_on_a_card_does_not_play_the_next_turn_too(person, server, by):
    ann = person()
    game = ann.start("golf4", stack=STACK)
    ann.press("Ready", "Got it")
    press = ann.spot("grid/0", 1).click if by == "finger" else lambda: ann.page.keyboard.press("1")
    expect(ann.control("Knock")).to_be_visible()
    press()
    ann.sees("Thumb bot")
    ann.page.wait_for_selector(".stage:not([data-version='3']) .spot.live")
    quickly(ann, press)
    ann.tap("stock")
    ann.sees("Swap it")
    assert moves(server, game).count("take 1") == 1


def test_a_quick_tap_elsewhere_counts_and_so_does_one_that_confirms(person, server):
    ann = person(settings={"confirm": True})
    game = ann.start("golf4", stack=STACK)
    ann.page.evaluate("pause = 200")
    ann.press("Ready", "Ready")
    for zone, slot in [("stock", None)] * 2 + [("grid/0", 4)] * 2:
        ann.tap(zone, slot)
    expect(ann.control("Knock")).to_be_visible()
    assert moves(server, game)[:4] == ["ready", "ready", "draw", "swap 4"]


def test_a_finger_that_came_down_before_the_turn_began_moves_nothing(person, server):
    ann = person()
    game = ann.start("golf4", stack=STACK)
    ann.page.mouse.move(*middle(ann.spot("grid/0", 1)))
    ann.page.mouse.down()
    server.host.move(game, 0, "ready")
    expect(ann.control("Knock")).to_be_visible()
    ann.page.mouse.up()
    ann.tap("stock")
    ann.sees("Swap it")
    assert moves(server, game) == ["ready", "ready", "draw"]


def test_a_double_tap_or_a_held_key_does_not_go_through_a_sheet(person):
    ann = person()
    ann.start("golf4", stack=STACK)
    ann.page.evaluate("delete UIEvent.prototype.timeStamp")  # by the browser's own clock
    ann.page.mouse.dblclick(*middle(ann.control("Menu")))
    expect(ann.control("Settings")).to_be_visible()
    ann.control("Close").focus()
    for _ in range(4):
        ann.page.keyboard.down("Enter")
        expect(ann.page.locator("dialog[open]")).to_have_count(0)


REFRESH = """async () => {
  const { refreshHome } = await import(document.querySelector("script[src$='app.js']").src);
  window.refreshed = refreshHome();
}"""


@contextmanager
def refreshing(person):
    """The home screen is being brought up to date, as the app's is once its engine has started."""
    person.visit()
    person.post("profile/reward")
    # The next such request is never answered, so only the person can end the wait for it.
    person.page.route("**/api/games?*", lambda route: None, times=1)
    with person.page.expect_request("**/api/games?*"):
        person.page.evaluate(REFRESH)
    yield
    person.page.evaluate("refreshed")


def test_play_takes_a_tap_while_the_home_screen_is_brought_up_to_date(person):
    ann = person()
    with refreshing(ann):
        ann.page.mouse.click(*middle(ann.page.locator(".home .primary")))
        ann.page.wait_for_selector(".stage")
    expect(ann.page.locator(".stage")).to_be_visible()


def test_a_game_chosen_while_the_home_screen_is_brought_up_to_date_stays_chosen(person):
    ann = person()
    with refreshing(ann):
        ann.page.get_by_text("Scat", exact=True).click()
    expect(ann.page.locator(".coins")).to_have_text("1 coin")
    expect(ann.page.locator(".home .primary")).to_contain_text("Scat")
