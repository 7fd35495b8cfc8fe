"""A profile that lasts: links, the recovery code, signing out, and being forgotten."""

import json

import pytest
from unruly import until

PHONE = "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0"


@pytest.fixture
def phone(served, browser):
    phone = browser(served)
    phone.http.headers["user-agent"] = PHONE
    return phone


def link(owner, device):
    return device.post("profile/links/use", link=owner.post("profile/links")["link"])


def token(device, game):
    return next(filter(None, device.get(f"{game.path}/access")["tokens"]), None)


def test_a_link_gives_a_profile_to_one_more_device_once(ann, bob, duel, phone, stranger, host):
    ann.post("profile", key="name", value="Annie")
    ann.post("profile/reward")
    secret = ann.post("profile/links")["link"]
    assert phone.post("profile/links/use", link=secret) == ann.get("profile")
    for wrong in secret, "", secret[::-1]:
        stranger.post("profile/links/use", link=wrong, refused="forbidden")
    assert phone.get("games") == ann.get("games")
    assert phone.post("profile/reward")["granted"] == 0
    phone.post(f"{duel.path}/moves", token(phone, duel), move="ready")
    assert ann.get(duel.path, duel.tokens[0])["view"]["last"]["move"] == "ready"
    everything = repr(list(host.store.read_all()))
    assert secret not in everything and secret.replace("-", "") not in everything


def test_a_link_expires_and_a_recovery_code_does_not(served, ann, phone, stranger):
    secret = ann.post("profile/links")["link"]
    replaced, code = (ann.post("profile/recovery")["code"] for _ in range(2))
    served.advance(16 * 60)
    served.restart()
    for dead in secret, replaced:
        phone.post("profile/links/use", link=dead, refused="forbidden")
    assert ann.get("profile/devices")["recovery"]
    typed = code.lower().replace("-", " ").replace("0", "o")
    assert phone.post("profile/links/use", link=typed)["visitor"] == ann.get("profile")["visitor"]
    stranger.post("profile/links/use", link=code, refused="forbidden")
    assert not ann.get("profile/devices")["recovery"]


def test_a_device_with_a_profile_of_its_own_loses_nothing(ann, bob, phone):
    hers = ann.new("Ann", "bot:random")
    won, running = phone.beat(bob), phone.new("Ann", "bot:random")
    coins = [who.post("profile/reward")["coins"] for who in (ann, phone)]
    rating = phone.get("leaderboard")["own"]
    assert link(ann, phone)["coins"] == sum(coins) == 3
    for device in ann, phone:
        assert {it["game"] for it in device.get("games")["games"]} == {hers.id, won.id, running.id}
        assert device.get("leaderboard")["own"] == rating
        assert device.get(running.path, token(device, running))["view"]["seat"] == 0
    phone.post(f"{running.path}/moves", running.tokens[0], move="ready")


def test_two_profiles_add_their_results_and_keep_what_only_one_has_chosen(ann, bob, phone):
    for device in ann, ann, phone:
        device.beat(bob)
    rating = ann.get("leaderboard")["own"]["rating"]
    for device, chosen in (
        (ann, {"pace": "slow", "theme": "dark", "golf4.rounds": 2}),
        (phone, {"pace": "fast", "theme": "light", "golf4.turn_limit": 3, "scat.lives": 2}),
        (phone, {"name": "Annie", "leaderboard": False}),
    ):
        for key, value in chosen.items():
            device.post("profile", key=key, value=value)
    both = link(ann, phone)
    assert [both[key] for key in ("pace", "theme", "name")] == ["slow", "dark", "Annie"]
    assert both["rules"] == {"golf4": {"rounds": 2}, "scat": {"lives": 2}}
    board = ann.get("leaderboard")
    assert [it["name"] for it in board["players"]] == ["Bob"]
    assert [board["own"][key] for key in ("rating", "games", "wins")] == [rating, 3, 3]


def test_a_host_can_invite_from_any_of_their_devices(ann, bob, phone):
    game = ann.new("Ann", None)
    link(ann, phone)
    assert bob.get(f"{game.path}/access")["invite"] is None
    bob.post(f"{game.path}/seats", invite=phone.get(f"{game.path}/access")["invite"], name="Bob")


def test_signing_a_device_out_ends_its_stream_at_once(ann, duel, phone, monkeypatch):
    monkeypatch.setattr("cardgolf.frontends.web.server.stream.PING_SECONDS", 3600)
    link(ann, phone)
    with phone.watch(duel, token(phone, duel)) as views:
        assert next(views)["seat"] == 0
        ann.post("profile/sign-out", device=ann.get("profile/devices")["devices"][1]["device"])
        assert list(views) == []


def test_a_device_that_is_signed_out_keeps_no_seat_and_no_way_back(ann, duel, phone):
    own = link(ann, phone)["visitor"]
    held = token(phone, duel)
    codes = [phone.post("profile/links")["link"], phone.post("profile/recovery")["code"]]
    seat_link = phone.post(f"{duel.path}/links", held)["link"]
    here, there = ann.get("profile/devices")["devices"]
    assert (here["current"], there["current"], there["label"]) == (True, False, "Firefox, Android")
    assert ann.post("profile/sign-out", device=there["device"])["devices"] == [here]
    phone.get(duel.path, held, refused="forbidden")
    phone.post(f"{duel.path}/links/use", link=seat_link, refused="forbidden")
    for code in codes:
        phone.post("profile/links/use", link=code, refused="forbidden")
    assert (token(phone, duel), phone.get("games")["games"]) == (None, [])
    assert phone.get("profile")["visitor"] != own
    phone.post("profile/sign-out", device=here["device"], refused="bad_request")
    assert link(ann, phone)["visitor"] == own
    assert token(phone, duel) not in (None, held)


def test_the_first_device_can_be_signed_out_too(ann, duel, phone):
    own = link(ann, phone)["visitor"]
    phone.post("profile/sign-out", device=own)
    ann.get(duel.path, duel.tokens[0], refused="forbidden")
    assert ann.get("profile")["visitor"] != own == phone.get("profile")["visitor"]
    phone.post(f"{duel.path}/moves", token(phone, duel), move="ready")


def test_guessing_is_limited_and_right_codes_are_not(serve, browser):
    ann, phone = (browser(served) for served in [serve(rate=50)] * 2)
    for _ in range(12):
        link(ann, phone)
    tries = [phone.http.post("/api/profile/links/use", json={"link": "x"}) for _ in range(12)]
    assert [reply.status_code for reply in tries] == [403] * 10 + [429] * 2


@pytest.mark.parametrize("by", ["operator", "visitor"])
def test_a_forgotten_visitors_name_stays_only_in_records(ann, bob, phone, cli, by):
    ann.post("profile", key="name", value="Zelda")
    own = link(ann, phone)["visitor"]
    over, running = (
        ann.new("Zelda", None, options={"rounds": 1, "turn_limit": 1}),
        bob.new("Bob", None),
    )
    ann.finish(over, [over.tokens[0], bob.join(over, "Bob")])
    held = ann.join(running, "Zelda")
    ann.new("Zelda", None, listed=True)
    paths = ["games", "profile/stats", "leaderboard", "tables", f"{over.path}/review"]
    for game in over, running:
        paths += [game.path + it for it in ("", "?version=2", "/log", "/replay", "/access")]

    def naming():
        return [path for path in paths if "Zelda" in bob.http.get(f"/api/{path}").text]

    until(lambda: "review" in bob.get(f"{over.path}/review"))
    assert len(naming()) == len(paths) - 2
    if by == "operator":
        cli("forget", own)
    else:
        bob.post("profile/forget", visitor=own, refused="forbidden")
        ann.post("profile/forget", visitor=own)
    assert naming() == []
    assert bob.get(over.path)["view"]["players"][0]["name"] == "Anonymous"
    for device in ann, phone:
        assert (device.get("profile")["name"], device.get("games")["games"]) == ("Player", [])
    ann.get(running.path, held, refused="forbidden")
    assert bob.finish(running, running.tokens)["over"]
    record = bob.http.get(f"/api/{over.path}/record").text
    assert json.loads(record.splitlines()[0])["data"]["seats"][0] == "Zelda"
    cli("audit", "-", input=record)
    cli("audit")


def test_a_forgotten_name_leaves_earlier_forks_and_the_seats_other_holders(ann, bob, phone):
    game = ann.new("Zelda", None)
    seat_link = ann.post(f"{game.path}/links", game.tokens[0])["link"]
    phone.post(f"{game.path}/links/use", link=seat_link)
    bob.post(f"{game.path}/resign", bob.join(game, "Bob"))
    fork = bob.table(bob.post(f"{game.path}/fork", version=2, seat=1, bot="random"))
    bob.post(f"{fork.path}/resign", fork.tokens[1])
    again = bob.table(bob.post(f"{fork.path}/fork", version=2, seat=0, bot="random"))
    paths = [f"{game.path}/access", f"{fork.path}/replay", f"{again.path}/log?since=0"]
    assert all("Zelda" in phone.http.get(f"/api/{path}").text for path in paths)
    ann.post("profile/forget", visitor=ann.get("profile")["visitor"])
    assert not any("Zelda" in phone.http.get(f"/api/{path}").text for path in paths)
    assert bob.get(again.path)["view"]["players"][0]["name"] == "Player"


def test_forgetting_names_an_id_that_is_nobodys(cli, host):
    assert "no visitor" in cli("forget", "0" * 24, status=2).stderr
    assert host.store.position() == 0
