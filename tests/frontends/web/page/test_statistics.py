"""The statistics screen."""

from playwright.sync_api import expect


def test_the_statistics_say_that_they_leave_out_a_game_on_a_shared_device(person, server):
    ann = person()
    game = ann.post("games", variant="golf4", seats=["Ann", "Bob"])["game"]
    server.host.resign(game, 1)
    ann.visit("statistics")
    ann.sees("several people shared this device, and games played on from a replay, are left out")
    expect(ann.page.locator(".figures")).to_have_count(0)


def test_a_player_who_has_finished_no_round_has_no_average_and_no_best(person, server):
    ann = person()
    server.host.resign(ann.post("games", variant="golf4", seats=["Ann", "bot:thumb"])["game"], 0)
    ann.visit("statistics")
    expect(ann.page.locator(".figures dd")).to_have_text(["1", "0", "0", "–", "–", "0"])
