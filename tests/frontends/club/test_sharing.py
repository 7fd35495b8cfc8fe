"""A finished game as one page, and a record that someone sends."""

import json
import re
from base64 import b64decode, b64encode

import pytest
from forgery import changed


@pytest.fixture
def game(club, ann, bob):
    club.play(game := club.table(ann, bob, rounds=1))
    return game


def test_a_shared_page_is_in_the_language_of_whoever_shares_it(ann, game):
    assert '<html lang="uk">' in ann.send("GET", f"{game.path}/page?lang=uk")


def test_a_shared_page_holds_every_module_that_it_imports(ann, game):
    page = ann.send("GET", f"{game.path}/page")
    held = json.loads(re.search('"importmap">(.*?)</script>', page)[1])["imports"]
    sources = [b64decode(url.partition(",")[2]).decode() for url in held.values()]
    wanted = re.findall(r'^import [^;]*?"([^"]+)";', "\n".join(sources), re.MULTILINE)
    assert {*wanted, re.search('"module">import "(.*?)"', page)[1]} == held.keys()


def test_a_record_that_was_altered_is_refused_with_the_move(ann, game):
    events = [json.loads(line) for line in ann.send("GET", f"{game.path}/record").splitlines()]
    forged = "".join(f"{json.dumps(event)}\n" for event in changed(events, 4, move="knock"))
    refusal = ann.attempt("records", file=b64encode(forged.encode()).decode())["error"]
    assert refusal["message"] == "This record was altered or damaged at move 4."
