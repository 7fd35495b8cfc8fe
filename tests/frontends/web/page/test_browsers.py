"""The browsers that people have: other engines than Chromium's, and older ones."""

import pytest
from browsers import ENGINES, open_browser
from playwright.sync_api import expect

SHORT = {"golf4.rounds": "1", "golf4.turn_limit": "2", "pace": "instant", "bot": "thumb"}

CHOOSE = """return import("./visitor.js").then(async ({ choose }) => {
  for (const [key, value] of Object.entries(arguments[0])) await choose(key, value);
});"""
STYLE = "return getComputedStyle(document.querySelector(arguments[0]))[arguments[1]]"

# Safari stops a hidden page's sound by itself. Chromium does not, so the test does it.
WATCH_AUDIO = """window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
};"""


@pytest.mark.parametrize("engine", ENGINES)
def test_a_round_is_played_and_proved_in_another_engine(engine, server, tmp_path):
    with open_browser(engine, tmp_path) as browser:
        browser.visit(server.url)
        browser.wait_for(".home")
        browser.run(CHOOSE, SHORT | {"theme": "dark"})
        assert browser.run(STYLE, "body", "backgroundColor") == "rgb(18, 23, 21)"
        browser.visit(f"{server.url}/?chosen")
        browser.click(".home .primary")
        browser.play_out()
        game = browser.run("return location.hash").split("/")[2]
        view = server.host.view(game, 0)
        assert view.over and len(view.results) == 1
        assert browser.count(".board [data-face]") > 8
        assert browser.errors() == []

        # A new address loads the page afresh, so the proof rests on what the browser stored.
        browser.visit(f"{server.url}/?again#/proof/{game}")
        browser.wait_for(".findings")
        assert browser.count(".verdict[data-status=proved]") == 1


@pytest.mark.parametrize(
    "lack",
    ["delete HTMLElement.prototype.inert", "matchMedia = () => ({})", "CSS = undefined"],
)
def test_an_older_browser_gets_a_sentence(person, lack):
    ann = person()
    ann.context.add_init_script(lack)
    ann.page.goto(ann.url)
    ann.sees("This browser is too old for Cardgolf")
    assert ann.page.locator("script[type=module]").count() == 0


def test_a_browser_without_scripts_gets_a_sentence(person):
    ann = person(java_script_enabled=False)
    ann.page.goto(ann.url)
    expect(ann.page.locator("noscript p")).to_be_visible()
    expect(ann.page.locator("#too-old")).to_be_hidden()


@pytest.mark.parametrize(
    ("system", "theme", "paper"),
    [
        ("light", "auto", "rgb(245, 240, 228)"),
        ("dark", "auto", "rgb(18, 23, 21)"),
        ("dark", "light", "rgb(245, 240, 228)"),
        ("light", "dark", "rgb(18, 23, 21)"),
    ],
)
def test_the_chosen_theme_stands_over_the_systems(person, system, theme, paper):
    ann = person(settings={"theme": theme}, color_scheme=system)
    ann.visit()
    expect(ann.page.locator("body")).to_have_css("background-color", paper)


def test_stopped_sound_is_resumed_when_the_page_is_shown_or_tapped(person):
    ann = person()
    ann.context.add_init_script(WATCH_AUDIO)
    ann.visit()
    ann.page.click("h1")
    shown = "document.dispatchEvent(new Event('visibilitychange'))"
    for wake in (lambda: ann.page.evaluate(shown), lambda: ann.page.click("h1")):
        assert ann.page.evaluate("audio.suspend().then(() => audio.state)") == "suspended"
        wake()
        ann.page.wait_for_function("() => audio.state === 'running'")
