"""A newcomer is taught each gesture once, from the view's offers."""

import pytest
from playwright.sync_api import expect
from toys import toy_plugins

from cardgolf.engine import DISCARD, HAND, STOCK, Offer, Tap


def lesson(person):
    return person.page.locator(".coach p")


def test_each_gesture_is_taught_when_it_is_first_needed_and_never_again(person):
    ann = person()
    ann.start("golf4")
    expect(lesson(ann)).to_contain_text(["This may be your only look."])
    ann.press("Ready")
    expect(lesson(ann)).to_have_text(
        [
            "Tap “Stock”: Draw from the stock.",
            "Tap one of your cards: Take the discard for slot 1, for example.",
        ]
    )
    ann.sees("A move cannot be undone.")
    ann.tap("stock")
    ann.sees("Tap “Discard”: Discard it.")
    ann.press("Got it")
    expect(lesson(ann)).to_have_count(0)

    ann.start("golf4")
    for step in (lambda: ann.press("Ready"), lambda: ann.tap("stock"), lambda: None):
        ann.page.wait_for_selector(".spot.live, [data-move]")
        expect(lesson(ann)).to_have_count(0)
        step()


def test_each_person_at_a_shared_device_is_taught(person):
    both = person()
    both.start("golf4", ["Ann", "Bob"])
    for name in ("Ann", "Bob"):
        both.sees(f"{name} plays next")
        expect(lesson(both)).to_have_count(0)
        both.press("Show my cards")
        both.sees("This may be your only look.")
        both.press("Ready")


def _steal(table, move):
    table.move(STOCK, DISCARD)
    table.end_turn()


THIEF = toy_plugins(
    moves=lambda table: ["steal"],
    play=_steal,
    offer=lambda table, move: Offer("Steal", [Tap(HAND[1 - table.turn], 1), Tap(DISCARD)]),
)


@pytest.mark.parametrize("installed", [THIEF], ids=["toy"])
def test_a_plugins_gesture_is_taught_and_the_lesson_hides_no_card_to_tap(person):
    ann = person()
    ann.start("toy", ["Ann", "bot:random"])
    expect(lesson(ann)).to_have_text(["Tap another player's card, then “Discard”: Steal."])
    note, card = ann.page.locator(".coach").bounding_box(), ann.spot("hand/1", 1).bounding_box()
    assert card["y"] + card["height"] <= note["y"] or note["y"] + note["height"] <= card["y"]
