"""The screens round the table: history, replay, review, coins, settings and languages."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardgolf import frontends

STACK = "KS KH AD AC 5D 6D 7D 8D QC"


def blunder(person):
    """One round, in which Ann breaks up a perfect hand for a queen."""
    game = person.start("golf4", stack=STACK, rounds=1, turn_limit=1)
    person.page.click("[data-move=ready]")
    person.tap("grid/0", 3)
    person.page.click(".actions .primary:not([data-move])")
    return game


def words_of(code):
    """What a language calls each of the page's English texts."""
    path = Path(frontends.__file__).parent / f"catalogues/{code}.json"
    catalogue = {} if code == "en" else json.loads(path.read_text(encoding="utf-8"))
    return lambda text: catalogue[text] if catalogue else text


@pytest.mark.parametrize("size", ["phone", "desktop"])
@pytest.mark.parametrize("code", ["en", "fr", "uk"])
def test_every_screen_fits_in_the_browsers_language(person, code, size):
    ann, bob, t = person(size, locale=code), person(size, locale=code), words_of(code)
    ann.refusals_expected = True
    misfits = {}

    def look(screen, ready, who=ann):
        who.page.wait_for_selector(ready)
        expect(who.page.locator("html")).to_have_attribute("lang", code)
        misfits[screen] = who.misfits()

    game = blunder(ann)
    look("result", ".verdict")
    for route, ready in {
        f"review/{game}/0/4": ".stepper",
        f"review/{game}": ".mistakes",
        f"proof/{game}": ".findings",
        "games": ".tag",
        "statistics": ".chart",
        "backs": ".backs",
        "settings": ".field",
        "game/missing": ".notice",
        f"replay/{game}": ".scrubber",
    }.items():
        ann.visit(route)
        look(route, ready)
        if ready == ".stepper":
            ann.tap("grid/0", 4)
            look("answer", ".lesson")
    ann.press(t("Play on from here"))
    look("fork", "dialog")

    for variant in ("golf4", "golf6", "scat"):
        ann.start(variant, turn_limit=1)
        for step in range(9):
            ann.page.wait_for_selector(".spot.live, .actions .button")
            look(f"{variant} {step}", ".spot")
            if not ann.step():
                break
    for sheet in ("Rules", "Menu"):
        ann.press(t(sheet))
        look(sheet, "dialog")
        ann.press(t("Close"))
    ann.start("scat", ["Ann", "Bob"])
    look("curtain", ".cover .primary")
    ann.visit()
    look("home", ".tag")
    ann.press(t("Play with friends"))
    ann.page.click("summary")
    look("new game", "details .field")
    ann.press(t("Start"))
    look("invitation", ".qr[src]")
    bob.visit(ann.page.input_value(".share input"))
    look("join", "form", bob)
    bob.page.get_by_label(t("Your name")).fill("Bob")
    bob.press(t("Take a seat"))
    look("waiting", ".actions .note", bob)
    assert {screen: texts for screen, texts in misfits.items() if texts} == {}


def test_the_measure_of_fit_notices_a_text_that_overflows(person):
    ann = person()
    ann.visit()
    ann.page.get_by_text("Statistics").evaluate("label => label.textContent = 'Ш'.repeat(20)")
    assert ann.misfits() == ["Ш" * 20]


def test_the_replay_shows_either_seats_cards_or_all_and_plays_on(person, server):
    ann = person()
    game = blunder(ann)
    ann.press("Replay")
    ann.sees("Round 1 is dealt.")
    assert ann.faces() == {"AD", "AC", "QC"}
    eyes = ann.page.get_by_label("Point of view")
    eyes.select_option(label="Seen by: Thumb bot")
    ann.page.wait_for_selector("[data-face='7D']")
    assert ann.faces() == {"7D", "8D", "QC"}
    eyes.select_option(label="All cards up")
    ann.page.wait_for_selector("[data-face='KS']")
    assert set(STACK.split()) <= ann.faces()

    ann.press("Play through")
    expect(ann.control("Play on from here")).to_be_disabled()
    ann.page.get_by_role("slider").fill("3")
    ann.sees("Thumb bot is ready.")
    ann.press("Play on from here", "Take the place of Ann", "Knock", "See the result")
    ann.sees("You win!")
    fork = server.host.view(ann.game, 0).fork
    assert (fork.game, fork.version) == (game, 3)


def test_games_are_resumed_or_revisited_and_counted(person):
    ann = person()
    finished, running = blunder(ann), ann.start("scat")
    ann.visit("statistics")
    expect(ann.page.locator(".figures dd").first).to_have_text("1")
    expect(ann.page.locator(".chart circle")).to_have_count(1)
    for title, game, then in (("Scat", running, "Knock"), ("Four-card", finished, "Rematch")):
        ann.visit("games")
        ann.page.get_by_role("link", name=title).click()
        expect(ann.control(then)).to_be_visible()
        assert ann.game == game


def test_a_link_to_a_missing_or_unfinished_game_says_so(person):
    ann = person()
    ann.refusals_expected = True
    game = ann.start("scat")
    for screen in ("replay", "review", "proof"):
        ann.visit(f"{screen}/{game}")
        ann.sees("This game is not over yet")
    for route in ("game/0123456789abcdef", "proof/nonsense", "join/0123456789abcdef/x", "game"):
        ann.visit(route)
        ann.sees("No such game")
    ann.visit("nowhere")
    ann.sees("No such page")


def test_the_reward_counts_once_a_day_and_coins_are_spent_once(person, server):
    ann = person()
    ann.refusals_expected = True
    tabs = [ann.page, ann.context.new_page()]

    def in_both_tabs(label, balance):
        for ann.page in tabs:
            ann.visit("backs")
        for ann.page in tabs:
            ann.press(label)
            expect(ann.page.locator(".purse")).to_contain_text(balance)

    for balance in ("1 coin", "2 coins", "3 coins"):
        in_both_tabs("Daily reward: +1", balance)
        ann.visit("backs")
        expect(ann.control("Daily reward: +1")).to_have_count(0)
        server.advance(86_400 - server.now() % 86_400 + 1)  # just past midnight

    ann.visit()
    back = "() => getComputedStyle(document.querySelector('.side')).backgroundImage"
    before = ann.page.evaluate(back)
    in_both_tabs("Buy for 3 coins", "0 coins")
    expect(ann.page.locator("[data-back=kalyna]")).to_contain_text("In use")
    ann.start("scat")
    assert "svg" in before and ann.page.evaluate(back) != before


def test_settings_are_kept_and_house_rules_reach_the_next_game(person, server):
    ann = person(color_scheme="light")
    ann.visit("settings")
    paper = "() => getComputedStyle(document.body).backgroundColor"
    light = ann.page.evaluate(paper)
    ann.page.get_by_label("Appearance").select_option("dark")
    expect(ann.page.locator("body")).not_to_have_css("background-color", light)
    ann.page.select_option("#game", "golf6")
    ann.page.get_by_label("Preset").select_option("classic")
    expect(ann.page.get_by_label("Points for a two")).to_have_value("-2")
    ann.page.get_by_label("Language").select_option("uk")
    ann.sees(words_of("uk")("This language is model-translated."))
    ann.visit()
    ann.page.click(".home .primary")
    view = server.host.view(ann.game, 0)
    assert (view.variant, view.options["two"], view.options["jokers"]) == ("golf6", -2, 0)
    expect(ann.page.locator(".prompt")).to_have_text(re.compile("[а-я]{4}"))
