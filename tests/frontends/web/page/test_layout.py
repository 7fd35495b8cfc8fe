"""Full tables and large hands on a small phone, by measuring the boxes."""

import pytest
from playwright.sync_api import expect
from toys import GAMES

from cardgolf.engine import standard_pack

PHONE = {"upright": (360, 640), "sideways": (640, 360)}
each_way = pytest.mark.parametrize("size", PHONE.values(), ids=PHONE)

# A finger needs 44 pixels, and at that width a rank is 15 pixels high.
FAULTS = """() => {
  const found = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetParent);
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.ariaLabel ?? element.textContent;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const within = (a, b) =>
    Math.min(a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom) >= -1;
  const apart = (elements) =>
    elements.forEach((one, n) => elements.slice(0, n).forEach((other) => {
      if (overlap(box(one), box(other))) found.push(`${name(one)} lies on ${name(other)}`);
    }));
  const buttons = ".stage .button:not(.coach *)";
  const words = `.plate > div, .caption, .stage > header > div, .told, .prompt, ${buttons}`;
  apart(all(`.spot, ${words}`));
  apart(all(`.chip, ${words}`));
  apart(all(".opener"));
  // A lesson lies over the table until it is dismissed, but never over what can be played.
  apart(all(".coach, .spot.live, .actions .button"));

  for (const element of all(`.spot, .chip, ${words}`))
    if (!within(box(element), new DOMRect(0, 0, innerWidth, innerHeight)))
      found.push(`${name(element)} is off the screen`);
  for (const element of all(".told, .prompt, .actions"))
    if (element.scrollHeight > element.clientHeight + 1) found.push(`${name(element)} is cut off`);
  for (const part of all(".plate :is(.who, .who > *, .standing > *)"))
    if (!within(box(part), box(part.closest(".plate > div"))))
      found.push(`${name(part)} sticks out of its plate`);

  const cards = all(".board .card:not(.buried)");
  const corner = ({ style }) => style.left + style.top;
  const cardAt = (spot) => cards.find((card) => corner(card) === corner(spot));
  const enlarges = (spot) => all(".opener").some((opener) => within(box(spot), box(opener)));
  const rivals = all(".spot:not(.live, [data-zone$='/0'])[data-zone*='/']");
  const backs = rivals.filter((spot) => !spot.dataset.slot || !cardAt(spot).dataset.face);
  for (const target of all(".spot, .opener, .stage .button").filter((e) => !backs.includes(e)))
    if (Math.min(target.offsetWidth, target.offsetHeight) < 44)
      if (!(target.matches(".spot") && enlarges(target))) found.push(`${name(target)} is small`);

  // The first stroke of a face is its rank, and the shape after it is its suit.
  for (const spot of all(".spot[data-slot]")) {
    const rank = cardAt(spot).querySelector(".rank");
    for (const mark of rank ? [rank, rank.nextSibling] : [])
      if (!within(box(mark), box(spot)) || all(".chip").some((c) => overlap(box(c), box(mark))))
        found.push(`${name(spot)} is covered`);
  }
  return [...new Set(found)];
}"""


def faults(person):
    # The board is laid out again in the frame after its size changes.
    person.page.evaluate("new Promise((r) => requestAnimationFrame(() => setTimeout(r)))")
    return person.page.evaluate(FAULTS) + person.misfits()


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
    for variant in GAMES:
        start_full(ann, plugins, variant, turn_limit=1)
        while True:
            ann.await_turn()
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
