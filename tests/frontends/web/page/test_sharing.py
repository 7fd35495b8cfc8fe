"""A game that is sent to someone: a link to one move, a page of its own, and a record to open."""

import json
import re

import forgery
import pytest
from playwright.sync_api import expect

from cardgolf.engine.games import export

NAME = "</script><b>Zoë"
MOVES = ["ready", "ready", "draw", "discard", "knock", "draw", "discard"]


@pytest.fixture
def game(server):
    stack = ["2S 3S QH 4C 5D 6D 7D 8D 9C TC"]
    return server.host.start("golf4", [NAME, "Bob"], {"rounds": 1}, "s", stack, MOVES)


def record_of(server, game):
    return "".join(export(server.host.store.read(game.id)))


def test_a_link_opens_a_replay_at_its_move_and_seat_and_follows_the_player(person, game):
    ann = person("desktop")
    ann.visit(f"replay/{game.id}/4/1", ".stage[data-version='4']")
    expect(ann.page.get_by_label("Point of view")).to_have_value("1")
    expect(ann.page.locator(".moves [aria-current]")).to_contain_text("draws a card")
    ann.page.locator(".moves button", has_text="Bob knocks").click()
    expect(ann.page).to_have_url(re.compile(f"#/replay/{game.id}/6/1$"))
    assert ann.misfits() == []


def test_a_shared_page_replays_with_no_network_and_audits(person, server, game, tmp_path, cli):
    ann, file = person(), tmp_path / "game.html"
    ann.visit(f"replay/{game.id}")
    ann.press("Moves")
    with ann.page.expect_download() as download:
        ann.press("Share as a file")
    download.value.save_as(file)
    bob, asked = person(settings=None), []
    bob.page.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    bob.page.goto(f"{file.as_uri()}#/replay/4/0")
    bob.sees(f"{NAME} draws 10♣.")
    bob.page.get_by_label("Point of view").select_option("1")
    bob.sees(f"{NAME} draws a card.")
    bob.press("Proof")
    bob.sees("The shuffle follows from the seed")
    bob.sees("no receipt from the time of play")
    assert set(asked) <= {"file", "data"}
    assert "verified" in cli("audit", file).output


def test_a_page_whose_record_is_another_games_shows_no_table(person, server, game, tmp_path):
    ann = person()
    other = server.host.start("golf4", ["A", "B"], {"rounds": 1}, "t", (), MOVES)
    pages = [
        ann.context.request.get(f"{server.url}/api/games/{it.id}/page") for it in (game, other)
    ]
    own, theirs = (re.search(r'<script id="record".*', it.text())[0] for it in pages)
    (file := tmp_path / "forged.html").write_text(pages[0].text().replace(own, theirs), "utf-8")
    ann.page.goto(file.as_uri())
    ann.sees("Do not trust this game")
    expect(ann.page.locator(".stage")).to_have_count(0)


def offer(ann, text, encoding="utf-8"):
    ann.visit("games")
    file = {"name": "game.jsonl", "mimeType": "text/plain", "buffer": text.encode(encoding)}
    ann.page.locator("input[type=file]").set_input_files(file)


def test_a_record_is_opened_and_checked_against_what_was_kept_and_is_not_stored(person, host):
    game = host.start("scat", ["Kim", "Lee"], {"lives": 1}, "s", (), ["knock"])
    while not game.over:
        game = host.move(game.id, game.turn, host.view(game, game.turn).moves[0])
    ann, view = person(), host.view(game, 0)
    offer(ann, "".join(export(host.store.read(game.id))), "utf-16")
    ann.press("Next step")
    ann.sees("Kim knocks.")
    ann.press("Moves")
    expect(ann.page.locator(".moves .tag").first).to_have_text("Mistake")
    ann.press("Review")
    ann.sees("Luck or skill?")
    ann.press("Close", "Proof")
    ann.sees("checked every move against the rules")
    for kept, status in (view.receipt, "proved"), (view.commitment, "proved"), ("0" * 64, "failed"):
        ann.page.get_by_label("Paste a commitment").fill(f" {kept} ")
        ann.page.keyboard.press("Enter")
        expect(ann.page.locator("[data-topic=kept]")).to_have_attribute("data-status", status)
    ann.visit("games")
    ann.sees("You have not played a game yet.")


def test_a_record_that_fails_says_at_which_move(person, server, game):
    ann = person()
    ann.refusals_expected = True
    events = [json.loads(line) for line in record_of(server, game).splitlines()]
    events[3]["data"]["move"] = "knock"
    offer(ann, forgery.text_of(forgery.rehashed(events)))
    ann.sees("altered or damaged at move 4")
    offer(ann, "x" * (4 << 20))
    ann.sees("3 MB at most")
    offer(ann, "a shopping list")
    ann.sees("not the record of a game")


def test_a_stranger_is_not_reassured_by_a_receipt_that_came_with_the_record(person, game):
    ann = person()
    ann.visit(f"game/{game.id}", ".stage")
    ann.visit(f"proof/{game.id}")
    expect(ann.page.locator("[data-topic=receipts]")).to_have_attribute("data-status", "unchecked")


def test_games_that_wait_come_first_and_are_counted_however_old(person, server):
    ann = person()
    waiting = ann.post("games", variant="scat", seats=["Ann", "bot:thumb"], seed="page")["game"]
    ann.post("games", variant="golf6", seats=["Ann", None])
    for _ in range(21):
        server.host.resign(ann.post("games", variant="golf4", seats=["A", "B"])["game"], 0)
    ann.visit()
    expect(ann.page.locator(".tiles .tag")).to_have_text("1")
    expect(ann.page.locator(f"a[href$='{waiting}']")).to_contain_text("Your turn")
    ann.visit("games")
    expect(ann.page.locator(".list .tag.open")).to_have_text(["Your turn", "Resume"])
