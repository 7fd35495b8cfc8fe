"""One person at the table, against bots."""

from concurrent.futures import Future
from pathlib import Path

import pytest
from playwright.sync_api import expect
from toys import CLASSICS, GAMES, brief, toy_plugins

from cardgolf import frontends
from cardgolf.engine import DISCARD, HAND, STOCK, Offer, Tap
from cardgolf.engine.games import log

MAIN = ("golf4", "golf6", "scat")


def short(variant):
    if variant == "hearts":
        return {"game": variant, "bot": "random", "hearts.target": "1"}
    length = "lives" if variant in ("scat", "schwimmen") else "rounds"
    bot = "thumb" if variant in MAIN else "random"
    return {"game": variant, "bot": bot, f"{variant}.{length}": "2", f"{variant}.turn_limit": "2"}


def briefly(server, variant):
    options = brief(server.host.plugins, variant) | {"turn_limit": 6}
    return {"game": variant, "bot": "random"} | {
        f"{variant}.{k}": str(v) for k, v in options.items()
    }


def moves_of(server, game, seat=0):
    entries = log(server.host.store.read(game), seat)
    return [entry.move for entry in entries if entry.move and entry.seat == seat]


@pytest.mark.parametrize(
    ("variant", "size"),
    [(it, "phone") for it in GAMES if it not in ("hearts", "spades", "president", "go-fish")]
    + [(variant, "desktop") for variant in MAIN],
)
def test_a_whole_game_is_played_by_taps_and_fits_the_screen(person, server, variant, size):
    ann = person(size, short(variant) if variant not in CLASSICS else briefly(server, variant))

    def fits():
        assert ann.misfits() == []

    view = server.host.view(ann.play_a_game(fits), 0)
    assert view.over and view.variant == variant
    verdict = "You win!" if view.winners == (0,) else view.prompt
    expect(ann.page.locator(".verdict h3")).to_have_text(verdict)
    standing = [p.lives for p in view.players] if view.lives else [it.total for it in view.sides]
    expect(ann.page.locator("dialog td.sum")).to_have_text(
        [f"{figure:g}".replace("-", "−") for figure in standing]
    )


def test_a_first_visit_is_playing_after_one_tap(person):
    ann = person(settings=None)
    ann.visit()
    ann.sees("rushnyk")
    ann.page.click(".home .primary")
    expect(ann.control("Ready")).to_be_visible()
    expect(ann.page).to_have_title("● Your turn · Four-card Golf · Cardgolf")


def test_the_gestures_are_the_apps(person, server):
    ann = person()
    game = ann.start("golf6")
    for zone, slot in [("grid/0", 1), ("grid/0", 2), ("grid/0", 3)]:
        ann.tap(zone, slot)
    for zone, slot in [("stock", None), ("discard", None), ("stock", None), ("grid/0", 6)]:
        ann.tap(zone, slot)
    ann.press("Pass")
    ann.page.wait_for_selector(".spot.live")
    made = ["flip 1", "flip 2", "take 3", "draw", "discard", "draw", "swap 6", "pass"]
    assert moves_of(server, game) == made


def test_a_whole_game_is_played_by_keyboard(person, server):
    ann = person("desktop")
    game = ann.start("golf4", rounds=2, turn_limit=2)
    keys = ann.page.keyboard
    keys.press("?")
    ann.sees("A joker scores")
    keys.press("Escape")
    keys.press("ArrowDown")
    expect(ann.control("Ready")).to_be_focused()
    keys.press("Enter")
    expect(ann.spot("stock")).to_be_focused()
    keys.press("s")
    expect(ann.spot("discard")).to_be_focused()
    keys.press("ArrowDown")
    expect(ann.spot("grid/0", 2)).to_be_focused()
    keys.press("3")
    # From here on, the focus is always on something that goes on with the game.
    while not ann.page.locator(".verdict").count():
        ann.page.wait_for_selector(".spot.live:focus, .actions .button:focus")
        keys.press("Enter")
    assert server.host.load(game).over
    assert moves_of(server, game)[:3] == ["ready", "draw", "swap 3"]


def test_a_screen_reader_is_told_each_card_and_each_move(person):
    ann = person()
    ann.start("golf4", stack="2S 3S QH JK 5D 6D 7D 8D TC")
    for name in (
        "Ann, slot 1: face down",
        "Ann, slot 3: queen of hearts",
        "Ann, slot 4: joker",
        "Discard: 10 of clubs, 1 card",
    ):
        expect(ann.control(name)).to_be_visible()
    ann.press("Ready")
    expect(ann.page.locator("[aria-live]").first).to_have_text("Thumb bot is ready.")
    expect(ann.spot("stock")).to_have_accessible_description("Draw from the stock")
    expect(ann.spot("grid/1", 1)).to_be_disabled()


def test_with_confirming_on_only_the_second_tap_moves(person, server):
    ann = person(settings={"confirm": True})
    game = ann.start("golf6")
    ann.tap("grid/0", 1)
    ann.sees("Flip slot 1: tap again to confirm.")
    ann.tap("grid/0", 5)
    ann.sees("Flip slot 5: tap again to confirm.")
    assert moves_of(server, game) == []
    ann.tap("grid/0", 5)
    ann.sees("Ann turns up")
    assert moves_of(server, game) == ["flip 5"]


def test_a_showdown_shows_the_pair_cancelling_before_the_next_deal(person):
    ann = person()
    ann.start("golf4", stack="9S 9H KD 4C 2S 3S 4S 5S QC")
    ann.press("Ready", "Knock")
    expect(ann.control("Next round")).to_be_visible()
    expect(ann.page.locator(".chip.named").first).to_have_text("pair0")
    expect(ann.page.locator(".plate[data-seat='0'] .change")).to_have_text("+4")
    assert {"9S", "9H", "KD", "4C"} <= ann.faces()
    ann.press("Next round")
    ann.sees("Round 2 of 9")
    expect(ann.page.locator(".chip")).to_have_count(0)


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_the_very_card_flies_to_the_discards_unless_motion_is_reduced(person, motion, flies):
    ann = person(settings={"pace": "fast"}, reduced_motion=motion)
    ann.start("scat", stack="2S 3H 4D 5C 6S 7H 8D 9C")
    ann.tap("stock")
    ann.page.wait_for_selector(".spot.live[data-zone='hand/0']")
    card = ann.page.query_selector("[data-face='2S']")
    card.evaluate("card => void (card.animate = () => (card.flew = true))")
    ann.tap("hand/0", 1)
    ann.page.wait_for_selector(".spot.live[data-zone='stock']")
    assert card.evaluate("card => Boolean(card.flew) && card.isConnected") == flies
    if flies:
        assert abs(card.bounding_box()["y"] - ann.spot("discard").bounding_box()["y"]) < 10


def test_a_hint_lights_its_card_and_resigning_leads_to_a_rematch(person, server):
    ann = person()
    game = ann.start("scat", stack="AS KS 2D 5C 6H 7D QS")
    ann.press("Hint")
    ann.sees("Hint: Take the discard.")
    expect(ann.page.locator(".spot.hinted")).to_have_attribute("data-zone", "discard")
    ann.press("Menu", "Resign", "Resign", "See the result")
    expect(ann.page.locator(".verdict h3")).to_have_text("Thumb bot wins the game.")
    ann.press("Rematch")
    ann.page.wait_for_url(lambda url: game not in url)
    ann.sees("Round 1")
    assert list(server.host.load(ann.game).names) == ["Ann", "bot:thumb"]


def _deal_many(table):
    for seat in table.seats:
        table.deal(STOCK, HAND[seat], 24)


def _throw(table, move):
    table.move(HAND[table.turn], DISCARD, move.split()[1])
    table.end_round()


STRANGER = toy_plugins(
    pack=lambda: [str(number) for number in range(-2, 58)],
    deal=_deal_many,
    moves=lambda table: [
        f"throw {card} {how}" for card in table.cards(HAND[table.turn]) for how in ("high", "low")
    ],
    play=_throw,
    offer=lambda table, move: Offer(move.split()[2], [Tap(HAND[table.turn], move.split()[1])]),
)


@pytest.mark.parametrize("installed", [STRANGER], ids=["toy"])
def test_a_strange_plugin_has_its_own_faces_a_large_hand_and_a_choice_of_buttons(person, server):
    ann = person()
    game = ann.start("toy", ["Ann", "bot:random"], stack="-2", rounds=1, turn_limit=2)
    expect(ann.page.locator("[data-face='-2'] text").last).to_have_text("-2")
    assert ann.misfits() == []
    assert min(spot.bounding_box()["width"] for spot in ann.spot("hand/0").all()) >= 44
    ann.tap("hand/0", 1)
    expect(ann.page.locator("[data-move]")).to_have_text(["high", "low"])
    ann.press("low")
    ann.play_out()
    assert moves_of(server, game)[0] == "throw -2 low"


def test_a_name_stays_text(person):
    name = "<img src=x onerror=alert(1)>"
    ann = person(settings={"name": name, "golf4.rounds": "1"})
    ann.play_a_game()
    expect(ann.page.locator("dialog .scorecard")).to_contain_text(name)
    expect(ann.page.locator("img")).to_have_count(0)


def test_the_page_names_no_game(plugins):
    files = list((Path(frontends.__file__).parent / "web/page").rglob("*.*"))
    files = [path for path in files if path.suffix != ".ts"]
    code = "".join(path.read_text(encoding="utf-8") for path in files).lower()
    names = [word.lower() for v in plugins.variants.values() for word in (v.name, v.title)]
    assert len(files) > 10
    # Hearts and Spades are also suits, so only those names as whole texts count.
    assert [
        name for name in names if (f'"{name}"' if name in ("hearts", "spades") else name) in code
    ] == []


def test_the_page_is_measured_in_a_wide_font_whatever_the_machine_has(person):
    ann = person()
    ann.visit()
    devtools = ann.context.new_cdp_session(ann.page)
    devtools.send("DOM.enable")
    devtools.send("CSS.enable")
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    for selector, family in ((".summary", "DejaVu Sans"), ("h1", "DejaVu Serif")):
        node = devtools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        fonts = devtools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert [font["familyName"] for font in fonts] == [family]


COLOURED = toy_plugins({"faces": {"-2": "blue", "5": "red", "0": ""}})


@pytest.mark.parametrize("installed", [COLOURED], ids=["toy"])
def test_a_plugins_faces_have_its_colours(person):
    ann = person()
    ann.start("toy", ["Ann", "bot:random"], stack="5 -2")
    expect(ann.page.locator("[data-face='-2'] svg").first).to_have_css("color", "rgb(26, 95, 192)")
    expect(ann.page.locator("[data-face='5'] svg").first).to_have_css("color", "rgb(196, 30, 41)")


def test_a_bot_that_never_moves_can_be_replaced(person, server):
    ann, bots = person(), server.host.bots
    ann.refusals_expected = True
    ann.start("golf4")
    working, bots.think = bots.think, lambda turn: Future()
    ann.press("Ready")
    ann.sees("Thumb bot is to move.")
    server.advance(121)
    expect(ann.control("Let a bot stand in")).to_be_visible()
    bots.think = working
    ann.press("Let a bot stand in")
    ann.sees("Medium bot is ready.")
