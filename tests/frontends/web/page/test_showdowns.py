"""Every player gets to see how each round ended."""

import pytest
from people import NO_STORAGE
from playwright.sync_api import expect

STACK = "9S 9H KD 4C 2S 3S 4S 5S QC"


def play_elsewhere(server, game, rounds):
    """Make first moves until so many rounds are over, and one more move after that."""
    state = server.host.load(game)
    while not state.over:
        done = state.round > rounds
        state = server.host.move(game, state.turn, server.host.view(state, state.turn).moves[0])
        if done:
            break


@pytest.mark.parametrize("storage", ["", NO_STORAGE], ids=["stored", "unstored"])
def test_a_showdown_outlasts_a_reload_and_the_settings(person, storage):
    ann = person()
    ann.context.add_init_script(storage)
    ann.start("golf4", stack=STACK)
    ann.press("Ready", "Knock")
    ann.sees("Thumb bot")
    for leave in (lambda: None, ann.page.reload, lambda: ann.press("Menu", "Settings", "Back")):
        leave()
        expect(ann.control("Next round")).to_be_visible()
        assert {"9S", "9H", "KD", "4C"} <= ann.faces()
    ann.press("Next round")
    ann.sees("Round 2 of 9")
    ann.press("Menu", "Settings", "Back", "Ready")


def test_after_an_absence_each_showdown_is_shown_unless_the_player_skips_them(person, server):
    both = person()
    game = both.start("golf4", ["Ann", "Bob"], stack=STACK, turn_limit=1)
    both.visit()
    play_elsewhere(server, game, rounds=5)
    both.visit(f"game/{game}")
    for result in server.host.view(game, None).results[:2]:
        both.sees(f"Round {result.round} is over.")
        assert {card for hand in result.cards for card in hand} <= both.faces()
        both.press("Next round")
    both.press("Skip to the present")
    both.sees("plays next")
    both.page.reload()
    both.press("Show my cards")
    both.sees("Round 6 of 9")


def test_a_screen_that_falls_far_behind_skips_moves_and_no_showdown(person, server):
    ann = person()
    game = ann.start("golf4", ["Ann", "Bob"], rounds=4, turn_limit=6)
    play_elsewhere(server, game, rounds=4)
    for round in (1, 2, 3):
        ann.sees(f"Round {round} is over.")
        ann.press("Next round")
    expect(ann.control("See the result")).to_be_visible()
    ann.page.reload()
    expect(ann.control("Rematch")).to_be_visible()


def test_an_earlier_showdown_opens_from_the_scorecard(person):
    ann = person()
    ann.start("golf4", stack=STACK)
    ann.press("Ready", "Knock", "Next round", "Scorecard", "The showdown of round 1")
    expect(ann.page.locator(".chip.named").first).to_have_text("pair0")
    assert {"9S", "9H", "KD", "4C"} <= ann.faces()
    ann.press("Go to the game")
    ann.sees("Round 2 of 9")
    expect(ann.control("Ready")).to_be_visible()
