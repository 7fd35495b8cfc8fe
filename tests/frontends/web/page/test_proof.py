"""The page's own check of a finished game, against an honest server and a crooked one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import rfc8785
from forgery import events_of, rehashed
from playwright.sync_api import expect

ONE_ROUND = {"golf4.rounds": "1"}

NO_STORAGE = """for (const name of ["localStorage", "indexedDB"])
  Object.defineProperty(window, name, {
    get() { throw new DOMException("denied", "SecurityError"); },
  });"""

# Version 1.0 kept a line of JSON for each entry under the game's key, and a list of those keys.
AS_VERSION_1_KEPT_IT = """async (game) => {
  const lines = await (await import("./proof/storage.js")).load(game);
  return { proof: `proof:${game}`, [`proof:${game}`]: lines.join("\\n") };
}"""

MANY_LONG_GAMES = """async () => {
  const { seenLog } = await import("./proof/seen-log.js");
  for (let game = 0; game < 30; game++) {
    seenLog(`${game}`).played({ version: 1, seat: 0 }, "x".repeat(200_000));
    if (!(await seenLog(`${game}`).read()).stored) throw new Error("not stored");
  }
}"""
GONE = "What you were shown during this game is not in this browser."

# A server that shows one card and records another: the first discard arrives as a different one.
SWITCHED_CARD = """
const fetched = window.fetch;
window.fetch = async (...request) => {
  const response = await fetched(...request);
  if (!/games\\/\\w+\\?/.test(request[0])) return response;
  const reply = await response.json();
  const { cards } = reply.view.zones.find((zone) => zone.zone === "discard");
  if (cards.length && !reply.view.over) cards[0] = cards[0] === "7H" ? "8H" : "7H";
  return Response.json(reply);
};"""


def findings(person):
    person.page.wait_for_selector(".findings")
    lines = person.page.locator(".findings li")
    return dict(lines.evaluate_all("all => all.map(e => [e.dataset.topic, e.dataset.status])"))


def test_an_honest_game_is_proved_over_plain_http_and_its_record_downloads(person, server):
    ann = person(settings=None)
    ann.url = server.url.replace("127.0.0.1", "table.test")
    ann.visit("settings")
    assert ann.page.evaluate("[isSecureContext, crypto.subtle]") == [False, None]
    ann.page.get_by_label("Rounds in a game").fill("1")
    with ann.page.expect_response(lambda r: "golf4" in (r.request.post_data or "")):
        ann.page.keyboard.press("Enter")
    ann.page.get_by_label("Pace").select_option("instant")
    game = ann.play_a_game()
    ann.press("Proof")
    ann.page.reload()
    found = findings(ann)
    assert found.pop("rules") == "unchecked"
    assert set(found.values()) == {"proved"} and "entropy" in found
    with ann.page.expect_download() as download:
        ann.press("Download the record")
    lines = Path(download.value.path()).read_text(encoding="utf-8").splitlines()
    assert list(map(json.loads, lines)) == events_of(server.host, server.host.load(game))


def test_a_record_altered_on_the_server_with_its_hashes_recomputed_fails(person, server, tmp_path):
    ann = person(settings=ONE_ROUND)
    game = ann.play_a_game()
    events = events_of(server.host, server.host.load(game))
    events[1]["data"]["name"] = "Somebody else"
    ann.visit()
    server.stop()
    with closing(sqlite3.connect(tmp_path / "page.db")) as db, db:
        db.execute("DROP TRIGGER events_no_update")
        for event in rehashed(events):
            db.execute(
                "UPDATE events SET data = ?, hash = ? WHERE stream = ? AND version = ?",
                (rfc8785.dumps(event["data"]).decode(), event["hash"], game, event["version"]),
            )
    server.start()
    ann.visit(f"proof/{game}")
    found = findings(ann)
    assert (found["record"], found["receipts"]) == ("proved", "failed")
    ann.sees("The record fails the check.")


def test_a_card_shown_that_is_not_the_recorded_one_fails(person):
    ann = person(settings=ONE_ROUND)
    ann.context.add_init_script(SWITCHED_CARD)
    ann.play_a_game()
    ann.press("Proof")
    found = findings(ann)
    assert [topic for topic, status in found.items() if status == "failed"] == ["cards"]


@pytest.mark.parametrize("cookies", [True, False], ids=["cookies", "no cookies"])
def test_with_no_storage_the_game_plays_and_the_page_says_what_it_could_not_check(person, cookies):
    ann = person(settings=ONE_ROUND)
    ann.context.add_init_script(NO_STORAGE)
    if not cookies:
        ann.context.add_init_script(
            "const sent = fetch; fetch = (url, how) => sent(url, { ...how, credentials: 'omit' });"
        )
    ann.visit()
    ann.page.click(".home .primary")
    ann.press("Ready", "Menu", "Resign", "Resign", "See the result", "Proof")
    assert findings(ann)["commitment"] == "proved"
    ann.page.reload()
    assert findings(ann)["commitment"] == "unchecked"
    ann.sees("This browser offers no storage")
    expect(ann.page.locator(".verdict")).to_have_attribute("data-status", "unchecked")


def clear_storage(person):
    devtools = person.context.new_cdp_session(person.page)
    everything = {"origin": person.url, "storageTypes": "indexeddb,local_storage"}
    devtools.send("Storage.clearDataForOrigin", everything)


def status_after_a_reload(person, game):
    person.visit(f"proof/{game}")
    person.page.reload()
    person.page.wait_for_selector(".findings")
    return person.page.get_attribute(".verdict", "data-status")


def test_the_evidence_outlasts_many_later_games_and_the_page_says_when_it_is_gone(person):
    ann = person(settings=ONE_ROUND)
    game = ann.play_a_game()
    ann.page.evaluate(MANY_LONG_GAMES)
    assert status_after_a_reload(ann, game) == "proved"
    expect(ann.page.get_by_text(GONE)).to_have_count(0)
    clear_storage(ann)
    later = ann.play_a_game()
    assert status_after_a_reload(ann, later) == "proved"
    assert status_after_a_reload(ann, game) == "unchecked"
    ann.sees(GONE)


def test_evidence_that_version_1_kept_in_local_storage_is_carried_over(person):
    ann = person(settings=ONE_ROUND)
    game = ann.play_a_game()
    kept = ann.page.evaluate(AS_VERSION_1_KEPT_IT, game)
    ann.visit()
    clear_storage(ann)
    ann.page.evaluate("kept => void Object.assign(localStorage, kept, { other: 'stays' })", kept)
    assert status_after_a_reload(ann, game) == "proved"
    left = ann.page.evaluate("Object.keys(localStorage)")
    assert "other" in left and not kept.keys() & left
