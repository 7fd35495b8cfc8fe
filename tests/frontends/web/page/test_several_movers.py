"""Several seats moving at once or out of turn, with no code in the page for any one game."""

from playwright.sync_api import expect

from cardgolf.engine.games import log

BOTS = ["bot:random"] * 3
# Ann's near 5♣ and Bob's near 5♦ both match the first discard.
SNAPS = "2S 3S 5C JK 6D 7D 5D 8D 5H 4H 9C"


def moves(server, game, seat):
    entries = log(server.host.store.read(game), seat)
    return [entry.move for entry in entries if entry.move and entry.seat == seat]


def start_apart(ann, bob, *arguments, **options):
    game = ann.deal_apart(bob, *arguments, **options)
    for each in (ann, bob):
        each.visit(f"game/{game}", ".spot")
    return game


def pass_three(person, seat):
    for slot in (1, 2, 3):
        person.tap(f"hand/{seat}", slot)
    person.press("Confirm")


def test_a_pass_is_chosen_changed_and_confirmed_as_one_act(person, server):
    ann = person()
    game = ann.start("hearts", ["Ann", *BOTS])
    hand = next(zone.cards for zone in server.host.view(game, 0).zones if zone.zone == "hand/0")
    ann.sees("Choose 3, and then confirm.")
    for slot in (1, 5, 2, 5):
        ann.spot("hand/0", slot).click()
    ann.sees("Choose 1 more.")
    ann.tap("hand/0", 13)
    expect(ann.page.locator(".spot[aria-pressed]")).to_have_count(3)
    assert moves(server, game, 0) == []
    ann.press("Confirm")
    ann.page.wait_for_selector(".spot.live[title^=Play]")
    assert moves(server, game, 0) == [f"pass {hand[n]}" for n in (0, 1, 12)]


def test_anothers_pass_disturbs_no_choice_and_shows_no_card(person, server):
    ann, bob = devices = person(), person()
    game = start_apart(ann, bob, "hearts", ["Ann", "Bob", *BOTS[:2]])
    held = ann.faces()
    ann.tap("hand/0", 1)
    pass_three(bob, 1)
    bob.sees("Ann is to move.")
    ann.sees("Bob passes a card.")
    ann.sees("Choose 2 more.")
    assert ann.faces() == held
    ann.tap("hand/0", 2)
    ann.tap("hand/0", 3)
    ann.press("Confirm")
    for each in devices:
        each.page.wait_for_selector("[data-face='2C']")
    assert len(moves(server, game, 0)) == 3


def test_on_one_device_each_passes_behind_a_curtain(person):
    both, hands = person(), []
    both.start("hearts", ["Ann", "bot:random", "Cy", "bot:random"])
    for seat, name in ((0, "Ann"), (2, "Cy")):
        both.sees(f"{name} plays next")
        assert both.faces() == set()
        both.press("Show my cards")
        both.sees(f"{name} — Pass three")
        hands.append(both.faces())
        pass_three(both, seat)
    assert [len(hand) for hand in hands] == [13, 13] and not hands[0] & hands[1]


def test_a_finished_trick_lies_until_its_time_is_up_though_a_bot_has_led(person, server):
    ann = person()
    # Ann's low cards take no trick, so a bot leads the second.
    low = "2C 2D 3D 4D 5D 2S 3S 4S 5S 2H 3H 4H 5H"
    game = ann.start("hearts", ["Ann", *BOTS], stack=low)
    for slot in (11, 12, 13):
        ann.tap("hand/0", slot)
    ann.press("Confirm")
    ann.page.wait_for_selector(".spot.live[title^=Play]")
    ann.page.clock.install()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now() / 1000 + 60"))
    ann.page.click(".spot.live")
    ann.sees("takes the trick.")
    shown = ann.page.get_attribute(".stage", "data-version")
    server.host.play_bots(game)
    assert server.host.load(game).version > int(shown)
    ann.page.clock.run_for(1000)
    expect(ann.page.locator(".stage")).to_have_attribute("data-version", shown)
    ann.page.clock.run_for(1000)
    ann.page.wait_for_selector(".spot.live")


def test_the_first_snap_wins_and_a_late_one_costs_nothing(person, server):
    ann, bob = person(), person()
    game = start_apart(ann, bob, "cambio", ["Ann", "Bob"], stack=SNAPS, snap=True)
    ann.press("Ready")
    bob.press("Ready")
    bob.sees("You may move out of turn.")
    late, ann.refusals_expected = [], True
    ann.page.route("**/moves?*", lambda route: late.append(route), times=1)
    ann.tap("grid/0", 3)
    ann.press("Snap slot 3")
    bob.tap("grid/1", 3)
    ann.sees("Bob snaps 5♦ from slot 3.")
    late[0].continue_()
    ann.sees("The game has moved on.")
    assert (moves(server, game, 0), moves(server, game, 1)) == (["ready"], ["ready", "snap 3"])
    expect(ann.control("Bob, slot 3: empty")).to_be_visible()
    expect(ann.page.locator(".card.gap")).to_have_count(1)
    ann.tap("stock")
    ann.sees("Swap it")


def test_on_one_device_anyone_snaps_with_no_curtain_and_the_others_keep_their_slots(person, server):
    both = person()
    game = both.start("cambio", ["Ann", "Bob"], stack=SNAPS, snap=True)
    both.press("Show my cards", "Ready", "Show my cards", "Ready")
    both.sees("Ann — Draw")
    assert both.faces() == {"5H"}
    both.spot("grid/1", 3).and_(both.page.locator(".live")).press("Enter")
    both.sees("tap again to confirm")  # it is Ann who has the device
    assert moves(server, game, 1) == ["ready"]
    both.spot("grid/1", 3).press("Enter")
    both.sees("Bob snaps 5♦ from slot 3.")
    both.sees("Ann — Draw")
    assert moves(server, game, 1) == ["ready", "snap 3"]
    second, fourth = (both.spot("grid/1", slot).bounding_box() for slot in (2, 4))
    assert second["x"] == fourth["x"]


def test_a_move_that_another_came_in_before_is_still_proved(person, server):
    ann, bob = person(), person()
    game = start_apart(ann, bob, "cambio", ["Ann", "Bob"], stack=SNAPS, snap=True, rounds=1)
    ann.press("Ready")
    bob.press("Ready")
    slow = []
    ann.page.route("**/moves?*", lambda route: slow.append(route), times=1)
    ann.press("Knock")
    bob.tap("grid/1", 1)
    ann.sees("wrongly")
    slow[0].continue_()
    bob.sees("called by Ann")
    bob.tap("grid/1", 1)
    bob.page.locator("[data-move='take 1']").or_(bob.control("See the result")).click()
    ann.press("See the result", "Proof")
    expect(ann.page.locator("[data-topic=moves]")).to_have_attribute("data-status", "proved")
    assert moves(server, game, 0) == ["ready", "knock"]


def test_the_scorecard_adds_up_each_team(person, server):
    ann = person()
    game = ann.start("golf4", ["Ann", *BOTS], teams=2, rounds=1, turn_limit=1)
    expect(ann.page.locator(".plate [aria-label='Team 2']")).to_have_count(2)
    ann.play_out()
    a, b, c, d = server.host.view(game, 0).totals
    expect(ann.page.locator("dialog td.sum")).to_have_text(
        [f"{total:g}".replace("-", "−") for total in (a + c, a, c, b + d, b, d)]
    )
    best = min((a + c, 1), (b + d, 2))[1]
    expect(ann.page.locator("dialog tr:has(.best) th").first).to_have_text(f"Team {best}")
