"""What a release stored opens in every later one. Add to `records/`; never regenerate it."""

import json
import shutil
from pathlib import Path

import httpx
import pytest
from serving import Served

from cardgolf.frontends.web.app.device import Device
from cardgolf.frontends.web.app.evidence import after_restore
from cardgolf.frontends.web.app.saved import checked

RECORDS = Path(__file__).with_name("records")
SECOND = RECORDS / "release-2"
"""Events of format 2, house rules, an extended game, and a store with a club's streams."""
THIRD = RECORDS / "release-3"
"""Events of format 3, a seat that a guest left, a shared page up to the end of its record, a club's
store, and the file that the offline app saves."""


@pytest.mark.parametrize(
    ("folder", "count"), [(RECORDS, 6), (SECOND, 5), (THIRD, 5)], ids=["first", "second", "third"]
)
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


def test_a_game_with_moments_to_interrupt_holds_against_its_receipt_without_its_plugin(cli):
    receipt = (THIRD / "plugin/receipts.txt").read_text().strip()
    found = cli("audit", THIRD / "plugin/cheat.jsonl", "--receipt", receipt, "--json")
    (report,) = json.loads(found.stdout)["games"]
    assert report["unverified"] == ["the moves and scores: no plugin for cheat is loaded"]
    assert f"the receipt, up to version {report['versions']}" in report["verified"]


def test_a_shared_page_gives_back_its_record(cli):
    cli("import", THIRD / "shared-head.html")
    assert cli("export").stdout_bytes == (THIRD / "golf4-guest-left.jsonl").read_bytes()


def test_a_store_of_classics_audits_against_its_checkpoint_and_its_games_go_on(cli, tmp_path):
    shutil.copy(THIRD / "store.db", tmp_path / "cardgolf.db")
    checkpoint = (THIRD / "checkpoint.txt").read_text().strip()
    listed = cli("games", "--json").stdout
    cli("rebuild")
    assert cli("games", "--json").stdout == listed
    assert [(game["variant"], game["over"]) for game in json.loads(listed)["games"]] == [
        ("scat", False),
        ("cribbage", False),
        ("holdem", True),
        ("golf4", True),
    ]
    cli("resume", "f3be5b00d9178d66", input="crib AD AS\n")
    assert '"move":"crib AD AS"' in cli("export", "f3be5b00d9178d66").stdout
    assert json.loads(cli("audit", "--checkpoint", checkpoint, "--json").stdout)["fault"] == 0


def test_a_clubs_store_keeps_the_seats_that_were_left_and_forgets_who_left_them(tmp_path):
    cookie = {"cardgolf": "noEHNA-znIhkfzhmRrH2uPbkKIzBX5SHuH8pOaScJUU"}
    with Served(shutil.copy(THIRD / "store.db", tmp_path)) as served:
        client = httpx.Client(base_url=f"{served.url}/api", cookies=cookie, trust_env=False)
        assert client.get("/profile").json()["coins"] == 2
        board = client.get("/leaderboard?variant=holdem").json()["players"]
        assert [(it["name"], it["rating"], it["mine"]) for it in board] == [
            ("Олена", 1069, True),
            ("Kim", 963, False),
        ]
        log = client.get("/games/c98bd5861076e5eb/log").text
        assert "Kim" in log and "Renée" not in log
        view = client.get("/games/14bb587b58617757").json()["view"]
        assert [player["name"] for player in view["players"]] == ["Kim", None, None]


def test_a_file_that_the_app_saved_restores_its_profile_its_seat_and_its_evidence(tmp_path):
    finished, running = "45582336dac269c2", "4a888bbe504902c4"
    image, count = checked(file := (THIRD / "app-save.db").read_bytes())
    device = Device(str(tmp_path / "device.db"), image, [])

    def get(url, **headers):
        return json.loads(device.request(0, "GET", url, headers, "").replies[0].text)

    profile = get("/profile")
    assert (count, profile["name"], profile["theme"], profile["coins"]) == (2, "Zoë", "dark", 2)
    token = get(f"/games/{running}/access")["tokens"][0]
    assert len(get(f"/games/{running}", authorization=f"Bearer {token}")["view"]["moves"]) == 15
    evidence = dict(after_restore(file, image))
    assert evidence.keys() == {finished, running}
    assert get(f"/games/{finished}")["view"]["receipt"] in "".join(evidence[finished])
