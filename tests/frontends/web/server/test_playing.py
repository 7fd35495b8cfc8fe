import json
import re
import time

import pytest
from unruly import until

from cardgolf.engine.games import to_json


def cards(view, name):
    return [zone["cards"] for zone in view["zones"] if zone["name"] == name]


@pytest.mark.parametrize("variant", ["golf4", "golf6", "scat"])
def test_a_game_against_a_bot_ends_in_a_record_that_audits_clean(ann, variant, cli, tmp_path):
    game = ann.new("bot:random", "Ann", variant=variant, seed="1")
    assert game.tokens[0] is None
    assert not hasattr(game, "invite")
    receipt = ann.finish(game, game.tokens)["receipt"]
    (record := tmp_path / "game.jsonl").write_bytes(
        ann.http.get(f"/api/{game.path}/record").content
    )
    assert record.read_text() == cli("export", game.id).stdout
    cli("audit", record, "--receipt", receipt)


def test_each_token_gets_its_own_seats_view_and_no_token_a_spectators(ann, duel, host):
    for seat, token in [*enumerate(duel.tokens), (None, None)] * 2:
        view = ann.get(duel.path, token, seat=1)["view"]
        assert view == to_json(host.view(duel.id, seat))
        assert [any(grid) for grid in cards(view, "grid")] == [seat == 0, seat == 1]


def test_nothing_that_the_maker_can_ask_for_names_a_guests_card_or_the_seed(ann, bob, host):
    game = ann.new("Ann", None, variant="scat", options={"lives": 9})
    theirs = cards(bob.get(game.path, bob.join(game, "Bob"))["view"], "hand")[1]
    events = list(host.store.read(game.id))
    secrets = [json.loads(events[0].data)["seed"], *(event.hash for event in events)]
    if not host.view(game.id, 0).results:  # a dealt 31 would have shown some cards
        secrets += [f'"{card}"' for card in theirs]
    paths = ["", "?version=2", "/log", "/access", "/record", "/review", "/replay"]
    paths += ["/replay?seat=1", "/replay?face_up=1"]
    headers = {"Authorization": f"Bearer {game.tokens[0]}"}
    told = [ann.http.get(f"/api/{game.path}{path}", headers=headers).text for path in paths]
    told.append(ann.http.get("/api/games").text)
    assert [secret for secret in secrets if secret in "".join(told)] == []
    assert sum('"ok":true' in text for text in told) == 6


def test_a_game_with_an_open_seat_cannot_be_seeded_nor_one_of_bots_alone_made(ann):
    ann.post("games", variant="golf4", seats=["Ann", None], seed="x", refused="bad_request")
    ann.post("games", variant="golf4", seats=["bot:easy", " BOT:easy"], refused="bad_request")
    ann.join(ann.new(None, "bot:random"), "bot:random", refused="bad_request")


def test_only_the_seats_own_token_moves_it(ann, duel):
    moves, other = f"{duel.path}/moves", ann.new("Ann", "Bob").tokens[0]
    for token in None, "nonsense", other:
        for route in "moves", "resign", "substitute", "links", "stand-in", "hint", "rematch":
            ann.post(f"{duel.path}/{route}", token, move="ready", refused="forbidden")
    ann.get(duel.path, "nonsense", refused="forbidden")
    ann.post(moves, duel.tokens[1], move="ready", seat=0, refused="forbidden")
    assert ann.get(duel.path)["view"]["version"] == 3


def test_a_refused_move_gets_the_first_code_that_applies(ann, duel):
    moves, (mine, theirs) = f"{duel.path}/moves", duel.tokens
    ann.post(moves, theirs, move="fly", version=1, refused="stale_version")
    ann.post(moves, theirs, move="fly", refused="not_your_turn")
    assert "ready" in ann.post(moves, mine, move="fly", refused="illegal_move")["error"]["message"]
    assert ann.post(f"{duel.path}/resign", mine)["view"]["winners"] == [1]
    ann.post(moves, theirs, move="fly", version=1, refused="game_over")


def test_the_log_and_earlier_views_go_by_the_query(ann, duel):
    before = ann.get(duel.path, duel.tokens[0])["view"]
    ann.post(f"{duel.path}/moves", duel.tokens[0], move="ready")
    assert ann.get(duel.path, duel.tokens[0], version=3)["view"] == before
    assert [e["move"] for e in ann.get(f"{duel.path}/log", since=3)["events"]] == ["ready"]
    for bad in "x", "-1", "", "1e3", "٣", "9" * 5000:
        ann.get(duel.path, version=bad, refused="bad_request")


def test_hints_are_for_one_device(ann, bob, duel):
    ann.post(f"{duel.path}/hint", duel.tokens[0], refused="forbidden")
    bob.post(f"{duel.path}/substitute", duel.tokens[1], name="bot:random")
    ann.post(f"{duel.path}/hint", duel.tokens[0], refused="forbidden")
    assert not ann.get(f"{duel.path}/access")["hints"]
    for game in ann.new("Ann", "bot:random"), (shared := ann.new("Ann", "Bob")):
        assert ann.get(f"{game.path}/access")["hints"]
        assert ann.post(f"{game.path}/hint", game.tokens[0])["move"] == "ready"
    bob.post(
        f"{shared.path}/links/use", link=ann.post(f"{shared.path}/links", shared.tokens[1])["link"]
    )
    ann.post(f"{shared.path}/hint", shared.tokens[0], refused="forbidden")


def test_a_language_changes_the_sentences_and_never_the_cards(ann):
    game = ann.new("Ann", "Bob", variant="scat", stack="TH 2C 3D 4S 5H 6C 7D")
    ann.post(f"{game.path}/moves", game.tokens[0], move="draw")
    plain, english, french = (
        ann.call("GET", game.path + lang, game.tokens[0])["view"]
        for lang in ("", "?lang=en", "?lang=fr")
    )
    assert "Discard TH" in [offer["label"] for offer in plain["offers"]]
    assert "Discard 10♥" in [offer["label"] for offer in english["offers"]]
    assert french["prompt"] != english["prompt"]
    assert cards(french, "hand") == cards(plain, "hand")
    assert ann.get("catalogue", lang="uk")["catalogue"]["Your move."] != "Your move."
    titles = [[v["title"] for v in ann.get("variants", lang=c)["variants"]] for c in ("en", "uk")]
    assert titles[0] != titles[1]
    ann.get("variants", lang="../x", refused="bad_request")


def test_a_running_game_has_no_record_fork_review_or_other_seats_replay(ann, duel):
    token = duel.tokens[0]
    ann.get(f"{duel.path}/record", token, refused="forbidden")
    ann.get(f"{duel.path}/review", token, refused="forbidden")
    ann.post(f"{duel.path}/fork", token, version=3, seat=1, refused="forbidden")
    ann.get(f"{duel.path}/replay", token, seat=1, refused="forbidden")
    ann.get(f"{duel.path}/replay", token, face_up=1, refused="forbidden")
    ann.get(f"{duel.path}/replay", seat=0, refused="forbidden")


def test_a_replay_has_a_frame_a_version_as_any_seat_or_face_up(ann, duel, stranger, monkeypatch):
    end = ann.finish(duel, duel.tokens)
    replay = stranger.get(f"{duel.path}/replay", seat=1)
    assert [frame["version"] for frame in replay["frames"]] == [*range(1, end["version"] + 1)]
    assert [frame["finished"] for frame in replay["frames"][-2:]] == [0, 1]
    assert (replay["results"], replay["more"]) == (end["results"], False)
    assert [any(grid) for grid in cards(replay["frames"][2], "grid")] == [False, True]
    monkeypatch.setattr("cardgolf.frontends.club.routes.history._FRAMES", 2)
    part = stranger.get(f"{duel.path}/replay", face_up=1, since=2)
    assert ([frame["version"] for frame in part["frames"]], part["more"]) == ([3, 4], True)
    assert all(map(all, cards(part["frames"][0], "grid")))


def test_any_seats_view_of_a_finished_game_is_public(ann, duel, stranger):
    then = ann.get(duel.path, duel.tokens[0])
    ann.finish(duel, duel.tokens)
    assert stranger.get(duel.path, seat=0, version=3) == then
    stranger.get(duel.path, seat=2, refused="bad_request")


def test_a_fork_seats_the_caller_against_a_bot(ann, bob, duel):
    end = ann.finish(duel, duel.tokens)
    bob.post("profile", key="name", value="Bobby")
    fork = bob.table(bob.post(f"{duel.path}/fork", version=3, seat=1, bot="random"))
    view = bob.get(fork.path, fork.tokens[1])["view"]
    assert [player["name"] for player in view["players"]] == ["bot:random", "Bobby"]
    assert (view["turn"], view["version"], view["fork"]["game"]) == (1, fork.version, duel.id)
    for version, seat in (end["version"], 0), (1, 0), (99, 0), (3, 2), (3, -1):
        bob.post(f"{duel.path}/fork", version=version, seat=seat, refused="bad_request")


def review_of(browser, game):
    while (reply := browser.http.get(f"/api/{game.path}/review").json()).keys() == {
        "ok",
        "done",
        "total",
    }:
        time.sleep(0.02)
    return reply


def test_a_review_comes_in_the_background_or_says_why_not(ann, duel):
    end = ann.finish(duel, duel.tokens)
    reply = review_of(ann, duel)
    assert (
        reply["done"] == reply["total"] == len(reply["review"]["decisions"]) == end["version"] - 3
    )
    resigned = ann.new("Ann", "Bob")
    ann.post(f"{resigned.path}/resign", resigned.tokens[0])
    assert "nothing to review" in review_of(ann, resigned)["error"]["message"]


def test_a_refusal_is_in_the_language_asked_for(serve, browser, duel):
    ann, (hers, his) = browser(serve(rate=2)), duel.tokens
    refusals = [
        (f"{duel.path}/seats", None, {"invite": "x", "name": "Cy"}),
        (f"{duel.path}/seats", None, {"invite": duel.invite, "name": "Cy"}),
        (f"{duel.path}/moves", "wrong", {"move": "ready"}),
        (f"{duel.path}/moves", hers, {"move": "fly"}),
        (f"{duel.path}/stand-in", his, {}),
        (f"{duel.path}/hint", hers, {}),
        (f"{duel.path}/links/use", None, {"link": "x"}),
        ("profile/backs", None, {"back": "tree"}),
        ("profile", None, {"key": "name", "value": "bot:easy"}),
        ("profile", None, {"key": "golf4.rounds", "value": 0}),
        *[("games", None, {"variant": "golf4", "seats": ["Ann"]})] * 3,
    ]
    for path, token, body in refusals:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        error = ann.http.post(f"/api/{path}?lang=uk", json=body, headers=headers).json()["error"]
        assert re.search("[а-я]{3}", error["message"]), error
        assert not re.search("[a-z]+ [a-z]+ [a-z]+", error["message"], re.IGNORECASE), error
    assert error["code"] == "too_many"


def test_the_rules_text_follows_the_options(ann):
    usual = next(it for it in ann.get("variants")["variants"] if it["name"] == "cambio")
    assert ann.post("rules", variant="cambio")["rules"] == usual["rules"]
    assert "snap" not in " ".join(usual["rules"])
    assert "snap" in " ".join(ann.post("rules", variant="cambio", options={"snap": True})["rules"])
    teams = ann.new(*"ABCD", options={"teams": 2})
    assert "team" in " ".join(ann.post("rules", variant="golf4", options=teams.options)["rules"])
    ann.post("rules", variant="golf4", options={"rounds": 0}, refused="bad_request")


def test_any_seat_that_is_waited_for_can_move_get_a_hint_or_be_stood_in_for(served, ann):
    game = ann.new(
        "Ann", "Bob", "bot:random", "bot:random", variant="hearts", options={"target": 50}
    )
    view = ann.get(game.path, game.tokens[1])["view"]
    assert view["waiting"] == [0, 1]
    for _ in range(3):
        move = ann.post(f"{game.path}/hint", game.tokens[1], bot="random")["move"]
        reply = ann.post(f"{game.path}/moves", game.tokens[1], move=move)
    assert reply["view"]["waiting"] == [0]
    served.advance(121)
    view = ann.post(f"{game.path}/stand-in", game.tokens[1])["view"]
    assert (view["players"][0]["name"], view["waiting"]) == ("bot:medium", [1])


def test_a_mover_who_does_not_wait_keeps_the_chance_to_move_out_of_turn(served, ann):
    held_back = []
    served.host.bots.schedule = lambda seconds, play: held_back.append(play)
    game = ann.new("Ann", "bot:random", variant="cambio", options={"snap": True}, seed="1")
    moves, token = f"{game.path}/moves", game.tokens[0]
    for move in "ready", "draw":
        ann.post(moves, token, move=move)
    view = ann.post(moves, token, move="swap 1", wait=False)["view"]
    assert (view["waiting"], "snap 2" in view["moves"]) == ([1], True)
    with ann.watch(game):
        until(lambda: held_back)
        view = ann.post(moves, token, move="snap 2", version=view["version"], wait=False)["view"]
    assert view["last"]["move"] == "snap 2"
