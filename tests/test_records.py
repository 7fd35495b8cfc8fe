"""What a release stored opens in every later one. Add to `records/`; never regenerate it."""

import json
import shutil
from pathlib import Path

import httpx
import pytest
from serving import Served
from toys import GAMES

RECORDS = Path(__file__).with_name("records")


def test_a_recorded_game_of_every_variant_audits_against_its_receipt(cli):
    files = [RECORDS / f"{variant}.jsonl" for variant in GAMES[:6]]
    receipts = [f"--receipt={line}" for line in (RECORDS / "receipts.txt").read_text().split()]
    assert json.loads(cli("audit", *files, *receipts, "--json").stdout)["verified"] == len(files)


@pytest.mark.parametrize("file", sorted(RECORDS.glob("*.jsonl")), ids=lambda file: file.name)
def test_a_record_replays_and_comes_back_out_of_a_store_unchanged(cli, file):
    assert "Scorecard" in cli("replay", file).stdout
    cli("import", file)
    assert cli("export").stdout_bytes == file.read_bytes()


def test_a_store_of_format_1_opens_whole_and_its_games_go_on(cli, tmp_path):
    shutil.copy(RECORDS / "store-1.db", tmp_path / "cardgolf.db")
    assert json.loads(cli("settings", "--json").stdout)["name"] == "Zoë"
    listed = cli("games", "--json").stdout
    assert [
        (game["variant"], game["over"], game["fork"]) for game in json.loads(listed)["games"]
    ] == [
        ("golf6", False, False),
        ("golf4", False, True),
        ("scat", True, False),
        ("golf4", True, False),
    ]
    cli("rebuild")
    assert cli("games", "--json").stdout == listed
    assert "Zoë turns up" in cli("resume", input="flip 2\n").stdout
    assert json.loads(cli("audit", "--json").stdout)["fault"] == 0


def test_a_visitor_in_a_store_of_format_1_keeps_their_profile_coins_and_seat(tmp_path):
    cookie = {"cardgolf": "ERQGTjdKdDCitJ2FN67Vjl-fENmZKafvQlgxMQp5oQc"}
    with Served(shutil.copy(RECORDS / "store-1.db", tmp_path)) as served:
        client = httpx.Client(base_url=f"{served.url}/api", cookies=cookie, trust_env=False)
        profile = client.get("/profile").json()
        assert (profile["name"], profile["theme"], profile["coins"]) == ("Олена", "dark", 1)
        (game,) = (found["game"] for found in client.get("/games").json()["games"])
        token = client.get(f"/games/{game}/access").json()["tokens"][0]
        seat = {"Authorization": f"Bearer {token}"}
        assert client.post(f"/games/{game}/moves", json={"move": "flip 2"}, headers=seat).json()[
            "ok"
        ]
