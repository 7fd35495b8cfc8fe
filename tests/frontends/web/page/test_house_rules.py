"""The form is the game, and the house rules in force can be seen."""

import pytest
from playwright.sync_api import expect

ROUNDS = "Rounds in a game"


def open_the_form(person):
    person.visit("new")
    person.page.click("summary")


def test_start_sends_what_the_form_shows_though_nothing_has_been_kept_yet(person, server):
    ann = person(settings=None)
    open_the_form(ann)
    held = []
    ann.page.route("**/api/profile?*", lambda route: held.append(route))
    ann.page.get_by_label("Six-card Golf").check()
    ann.page.get_by_label("Preset").select_option("classic")
    ann.page.get_by_label(ROUNDS).fill("3")
    with ann.page.expect_response("**/api/games?*") as made:
        ann.press("Start")
    view = server.host.view(made.value.json()["game"], None)
    assert (view.variant, view.rounds, view.options["two"]) == ("golf6", 3, -2)

    held[0].continue_()
    ann.page.unroute("**/api/profile?*")
    ann.sees("Invite your friends")
    open_the_form(ann)
    expect(ann.page.get_by_label(ROUNDS)).to_have_value("3")


def test_play_starts_the_game_that_was_just_picked(person, server):
    ann = person()
    ann.visit()
    ann.page.route("**/api/profile?*", lambda route: None)
    ann.page.get_by_label("Scat").check()
    with ann.page.expect_response("**/api/games?*") as made:
        ann.page.click(".home .primary")
    assert server.host.load(made.value.json()["game"]).variant == "scat"


@pytest.mark.parametrize("typed", ["0", "101", "2.5", ""])
def test_a_value_out_of_range_stops_the_start_beside_its_field(person, typed):
    ann = person()
    open_the_form(ann)
    field = ann.page.get_by_label(ROUNDS)
    field.fill(typed)
    ann.page.click("summary")
    ann.press("Start")
    expect(field).to_be_focused()
    expect(ann.page.locator(".field", has=field)).to_contain_text("a whole number from 1 to 100")
    assert ann.context.request.get(f"{ann.url}/api/games").json()["games"] == []
    field.fill("4")
    ann.press("Start")
    ann.sees("Round 1 of 4")


def test_the_invitation_the_table_and_the_rules_show_the_house_rules(person):
    ann, bob = person(settings={"golf4.turn_limit": "default"}), person(settings=None)

    def listed(who, where):
        expect(who.page.locator(f"{where} .in-force li")).to_have_text([f"{ROUNDS}2"])

    ann.visit()
    ann.sees("1 house rule")
    ann.press("Rules")
    listed(ann, "dialog")
    ann.visit("new")
    ann.press("Start")
    listed(ann, ".cover")
    bob.visit(ann.page.get_by_label("Link", exact=True).input_value())
    listed(bob, "form")
    bob.page.get_by_label("Your name").fill("Bob")
    bob.press("Take a seat")
    expect(bob.page.locator(".stage > header")).to_contain_text("Round 1 of 2")
    bob.press("Rules")
    listed(bob, "dialog")


def test_the_usual_options_come_first_and_the_others_are_folded_by_group(person, server):
    ann = person(settings=None)
    open_the_form(ann)
    options = server.host.plugins.variant("golf4").option_infos()
    usual = [option.help for option in options if not option.group]
    expect(ann.page.locator(".house-rules .field:visible > span")).to_contain_text(usual)
    assert ann.page.locator(".house-rules .field:visible").count() <= len(usual) + 1 < len(options)

    court = ann.page.get_by_label("Points for a jack or a queen")
    ann.page.locator(".house-rules details", has=court).locator("summary").click()
    court.fill("7")
    ann.press("Start", "Rules")
    expect(ann.page.locator("dialog")).to_contain_text("a jack or a queen 7")


def test_a_number_that_is_typed_past_its_range_is_not_kept_in_part(person):
    ann = person()
    open_the_form(ann)
    field = ann.page.get_by_label(ROUNDS)
    field.select_text()
    field.press_sequentially("180")
    ann.sees("a whole number from 1 to 100")
    ann.press("Back")
    ann.page.click(".home .primary")
    ann.sees("Round 1 of 2")


def test_play_seats_as_many_as_the_saved_house_rules_need(person, server):
    ann = person(settings={"golf4.teams": "3"})
    ann.visit()
    ann.page.click(".home .primary")
    assert server.host.load(ann.game).names == ("Player", "bot:thumb", "bot:thumb")


@pytest.mark.parametrize("name", ["   ", "\u200b", "Bot:easy", "Kim\u202e"])
def test_a_friends_name_that_will_not_do_leaves_no_game_behind(person, name):
    ann = person()
    ann.refusals_expected = True
    ann.visit("new")
    ann.page.get_by_label("Player 2").select_option("here")
    field = ann.page.get_by_label("Name", exact=True)
    field.fill(name)
    ann.press("Start")
    expect(
        field.and_(ann.page.locator(":invalid:focus")).or_(ann.page.locator(".toast"))
    ).to_be_visible()
    assert ann.context.request.get(f"{ann.url}/api/games").json()["games"] == []
