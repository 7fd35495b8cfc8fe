"""What a release stored opens in every later one. Add to `records/`; never regenerate it."""

import json
import shutil
from pathlib import Path

import httpx
import pytest
from serving import Served

RECORDS = Path(__file__).with_name("records")
SECOND = RECORDS / "release-2"
"""Events of format 2, house rules, an extended game, and a store with a club's streams."""


@pytest.mark.parametrize(("folder", "count"), [(RECORDS, 6), (SECOND, 5)], ids=["first", "second"])
def test_each_recorded_game_audits_against_its_receipt(cli, folder, count):
    receipts = [f"--receipt={line}" for line in (folder / "receipts.txt").read_text().split()]
    found = cli("audit", *folder.glob("*.jsonl"), *receipts, "--json")
    assert json.loads(found.stdout)["verified"] == count


@pytest.mark.parametrize("file", sorted(RECORDS.rglob("*.jsonl")), ids=lambda file: file.name)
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
    assert (
        "Zoë turns up"
        in cli("resume", json.loads(listed)["games"][0]["game"], input="flip 2\n").stdout
    )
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


def test_a_clubs_store_audits_against_its_checkpoint_and_its_games_go_on(cli, tmp_path):
    shutil.copy(SECOND / "store.db", tmp_path / "cardgolf.db")
    checkpoint = (SECOND / "checkpoint.txt").read_text().strip()
    listed = cli("games", "--json").stdout
    cli("rebuild")
    assert cli("games", "--json").stdout == listed and "Renée" not in listed
    running = next(game["game"] for game in json.loads(listed)["games"] if not game["over"])
    assert "Олена is ready" in cli("resume", running, input="ready\n").stdout
    assert json.loads(cli("audit", "--checkpoint", checkpoint, "--json").stdout)["fault"] == 0


def test_a_clubs_store_keeps_its_devices_ratings_clocks_and_practice(tmp_path):
    cookie = {"cardgolf": "w6klDJNrz0jqewAdQ5S0k4WsILpnRj22e50AtWNMA_0"}
    with Served(shutil.copy(SECOND / "store.db", tmp_path)) as served:
        linked = httpx.Client(base_url=f"{served.url}/api", cookies=cookie, trust_env=False)
        board = linked.get("/leaderboard?variant=golf4").json()["players"]
        assert [(it["name"], it["rating"], it["games"], it["mine"]) for it in board] == [
            ("Олена", 1128, 2, True),
            ("Kim", 963, 1, False),
        ]
        assert len(linked.get("/profile/devices").json()["devices"]) == 2
        assert linked.get("/games/38d18fac17c88cd1/room").json()["clock"] == 5
        due = linked.get("/practice").json()
        assert (due["games"], due["mistakes"][0]) == (3, {"game": "80100a122a1121f7", "version": 4})
        new = httpx.Client(base_url=f"{served.url}/api", trust_env=False)
        recovered = new.post("/profile/links/use", json={"link": "9AS2V-MDNYG-X3PG0-429TN"})
        assert recovered.json()["name"] == "Олена"
