"""Mistakes that are tried again on the table, in the review and in Practice."""

import re

from playwright.sync_api import expect

STACK = "KS KH AD AC 5D 6D 7D 8D QC"
ONWARD = ".actions .primary:not([data-move])"


def blunder(person, rounds=1):
    """In each round Ann takes the discard for her third card: at first, a queen for an ace."""
    person.start("golf4", stack=STACK, rounds=rounds, turn_limit=1)
    for _ in range(rounds):
        person.page.click("[data-move=ready]")
        person.tap("grid/0", 3)
        person.page.click(ONWARD)
    person.page.wait_for_selector(".verdict")


def play_the_best(person, best):
    person.press("Knock") if "Knock" in best else person.tap("stock")


def test_the_review_lets_every_mistake_be_tried_before_it_shows_the_better_move(person):
    ann = person()
    blunder(ann, rounds=6)
    ann.press("Review")
    ann.sees("Luck or skill?")
    count = ann.page.locator(".mistakes a").count()
    assert count > 3
    ann.press(f"Try the {count} mistakes again")
    for number in range(1, count + 1):
        ann.sees(f"Mistake {number} of {count}")
        assert ann.page.locator(".spot.hinted, .lesson").count() == 0
        ann.press("Show the answer")
        ann.sees("Best: ")
        expect(ann.spot("grid/0", 3)).to_have_class(re.compile("faulted"))
        ann.press("Next" if number < count else "Done")
    ann.sees("Luck or skill?")


def test_practice_brings_a_mistake_back_until_it_is_got_right(person):
    ann = person()
    ann.visit()
    ann.press("Practice")
    ann.sees("Play a game to its end first.")
    blunder(ann)
    ann.visit()
    ann.press("Practice")
    ann.sees("Find the best move.")
    assert ann.faces() >= {"AD", "AC"} and "KS" not in ann.faces()
    ann.tap("grid/0", 4)
    ann.sees("Your try: Take the discard for slot 4.")
    ann.sees("Q♣ in place of A♣ would make your hand about")
    best = ann.page.inner_text(".lesson .better")
    ann.press("All cards up")
    ann.page.wait_for_selector("[data-face='KS']")
    ann.press("Next")
    ann.sees("1 position will come back.")
    ann.press("Try again")
    play_the_best(ann, best)
    ann.sees("Right!")
    ann.press("Next")
    ann.sees("There is no mistake left to practise.")
    ann.sees("Mistakes that you have put right: 1")
