"""Full tables and large hands on a small phone, by measuring the boxes."""

import pytest
from measuring import faults
from playwright.sync_api import expect
from toys import CLASSICS, GAMES

from cardgolf.engine import standard_pack

PHONE = {"upright": (360, 640), "sideways": (640, 360)}
each_way = pytest.mark.parametrize("size", PHONE.values(), ids=PHONE)


def start_full(person, plugins, variant, stack=None, **options):
    about = plugins.variant(variant)
    known = {info.name for info in about.option_infos()}
    options = {name: value for name, value in {"packs": 2, **options}.items() if name in known}
    rivals = ["bot:random"] * (max(about.players) - 1)
    return person.start(variant, ["Anne-Marguerite", *rivals], stack=stack, **options)


@each_way
@pytest.mark.parametrize("code", ["en", "fr", "uk"])
def test_every_game_can_be_read_and_tapped_at_its_most_players(person, plugins, code, size):
    ann = person(size, locale=code)
    for variant in [game for game in GAMES if game not in CLASSICS]:
        start_full(ann, plugins, variant, turn_limit=1)
        while True:
            ann.await_turn()
            for lesson in ann.page.locator(".coach button").all() if variant == "golf8" else ():
                lesson.click()  # eight grids of eight leave no room for a lesson as well
            assert faults(ann) == [], variant
            if not ann.step():
                break
        # This is the showdown. Later in a game the figures are longer.
        ann.page.locator(".total").evaluate_all("all => all.map((e) => e.textContent = '408')")
        assert faults(ann) == [], variant
        for opener in ann.page.locator(".opener").all()[-1:]:
            opener.click(position={"x": 20, "y": 10})
            assert faults(ann) == [], variant
        ann.page.click(".scores")
        assert ann.misfits() == [], variant


def test_the_measure_notices_each_kind_of_fault(person):
    ann = person()
    ann.start("golf4", stack="2S 3S QH 4C")
    spoil = "(element, style) => void Object.assign(element.style, style)"
    ann.spot("grid/0", 3).evaluate(spoil, {"width": "20px"})
    ann.spot("grid/0", 1).evaluate(spoil, {"width": "100px"})
    assert faults(ann) == [
        "Ann, slot 2: face down lies on Ann, slot 1: face down",
        "Ann, slot 3: queen of hearts is small",
        "Ann, slot 3: queen of hearts is covered",
    ]


def test_namesakes_are_told_apart_however_short_their_plates(person, plugins):
    ann = person(locale="uk")
    start_full(ann, plugins, "scat")
    expect(ann.page.locator(".who > b")).to_have_text(list("ABCDEFGH"))


def test_a_tap_enlarges_a_rivals_hand_and_the_arrows_go_round_the_table(person, plugins, server):
    ann = person()
    game = start_full(ann, plugins, "golf9", turn_limit=1)
    while ann.step():
        pass
    table, hands = ann.faces(), server.host.view(game, 0).results[0].cards
    ann.spot("grid/1", 5).click(force=True)  # it is no move, so a screen reader is told "disabled"
    expect(ann.page.locator(".plate")).to_contain_text("Random botA")
    assert ann.faces() == set(hands[1])
    ann.press("Previous player")
    assert ann.faces() == set(hands[5])
    ann.press("Next player", "Next player")
    assert ann.faces() == set(hands[2])
    ann.page.keyboard.press("Escape")
    assert ann.faces() == table
    expect(ann.control("Enlarge the cards of Random bot B")).to_be_focused()
    ann.page.keyboard.press("Enter")
    ann.press("Next round")
    expect(ann.page.locator(".plate")).to_have_count(6)


def start_spying(ann, plugins):
    # After the six grids and the first discard comes a nine, which lets Ann spy.
    cards = [card for card in standard_pack() if card != "9S"][:25]
    game = start_full(ann, plugins, "cambio", stack=" ".join([*cards, "9S"]))
    ann.press("Ready")
    ann.tap("stock")
    ann.tap("discard")
    ann.sees("Look at another player's card")
    return game


@pytest.mark.parametrize("by", ["finger", "key"])
def test_a_finger_picks_a_rivals_small_card_once_it_is_enlarged_and_a_key_at_once(
    person, plugins, server, by
):
    ann = person()
    game = start_spying(ann, plugins)
    if by == "finger":
        ann.tap("grid/3", 1)
        expect(ann.page.locator(".spot.live")).to_have_count(4)
        assert faults(ann) == []
        ann.tap("grid/3", 2)
    else:
        ann.spot("grid/3", 2).press("Enter")
    ann.sees("Remember this card")
    assert server.host.view(game, 0).last.move == "look 3 2"
    expect(ann.page.locator(".plate")).to_have_count(6)


def test_a_double_tap_on_a_small_card_enlarges_it_and_picks_nothing(person, plugins, server):
    ann = person()
    game = start_spying(ann, plugins)
    ann.press("Got it")
    assert faults(ann) == []
    box = ann.spot("grid/3", 4).bounding_box()
    ann.page.evaluate("pause = 200")
    ann.page.mouse.dblclick(box["x"] + 20, box["y"] + 35)
    expect(ann.page.locator(".spot.live")).to_have_count(4)
    beneath = "({ x, y }) => document.elementFromPoint(x + 20, y + 35).matches('.spot.live')"
    assert ann.page.evaluate(beneath, box)
    assert server.host.view(game, 0).last.move == "discard"


@each_way
def test_six_grids_that_wrong_snaps_have_grown_to_eight_cards_can_be_read(person, server, size):
    everyone, host = person(size), server.host
    seats, options = ["Anne-Marguerite", *"BCDEF"], {"snap": True, "packs": 2}
    made = everyone.post("games", variant="cambio", seats=seats, seed="page", options=options)
    game = host.load(made["game"])

    def grown():
        grids = [zone.cards for zone in host.view(game, None).zones if zone.kind == "grid"]
        return all(len(cards) == 8 for cards in grids)

    while not (grown() and game.turn == 0):
        last = {seat: host.view(game, seat).moves[-1:] for seat in range(6)}
        snaps = [(seat, move) for seat in last for move in last[seat] if "snap" in move]
        take = [move for move in host.view(game, game.turn).moves if move != "draw"]
        game = host.move(game.id, *(snaps or [(game.turn, take[0])])[0])
    everyone.visit(f"game/{game.id}", ".spot.live")
    everyone.press("Got it")
    assert faults(everyone) == []
