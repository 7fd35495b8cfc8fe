"""Whatever a bot or a plugin does, only its own game waits."""

import socket
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil
import pytest
from toys import finished
from unruly import held, signal, until

from cardgolf.frontends.web.server.thinking import Thinkers


@pytest.fixture
def served(serve, unruly_plugins):
    return serve(plugins=unruly_plugins, bot_time=120)


def ready(browser, game):
    return browser.post(f"{game.path}/moves", game.tokens[0], move="ready")


def test_thinking_bots_hold_up_nobody_else(ann):
    slow = [ann.new("Ann", "bot:slow") for _ in range(45)]
    with ThreadPoolExecutor(len(slow)) as pool:
        waiting = [pool.submit(ready, ann, game) for game in slow]
        until(lambda: len(held()) == 4)
        quick = ann.new("Ann", "bot:random")
        assert ann.finish(quick, quick.tokens)["over"]
        assert not any(move.done() for move in waiting)
        signal("go").touch()
        assert {move.result()["view"]["version"] for move in waiting} == {3}


def test_a_slow_hook_under_a_stream_holds_up_only_its_own_game(ann, duel):
    game = ann.new("Ann", "Bob", variant="sluggish")
    with ann.watch(game) as views, ThreadPoolExecutor() as pool:
        next(views)
        move = pool.submit(ready, ann, game)
        until(lambda: len(held()) == 2)  # the mover's view and the spectator's
        assert ann.finish(duel, duel.tokens)["over"]
        signal("go").touch()
        assert next(views)["version"] == move.result()["view"]["version"] == 2


def test_more_slow_hooks_than_run_at_once_hold_up_no_other_game(ann, duel):
    games = [ann.new("Ann", "Bob", variant="sluggish") for _ in range(12)]
    with ThreadPoolExecutor(len(games)) as pool:
        moves = [pool.submit(ready, ann, game) for game in games]
        until(lambda: len(held()) == len(games))
        assert ann.finish(duel, duel.tokens)["over"]
        signal("go").touch()
        assert {move.result()["view"]["version"] for move in moves} == {2}


def test_a_reader_who_has_gone_counts_for_as_long_as_their_hook_is_stuck(served, ann, host):
    game = ann.new("Ann", "Bob", variant="sluggish")
    served.host.move(game.id, 0, "ready")
    with ann.watch(game, since=1):
        until(held)
    ann.get("health")
    assert served.api.limits.held("open stream", "127.0.0.1") == 1
    signal("go").touch()
    until(lambda: not served.api.limits.held("open stream", "127.0.0.1"))


def test_a_bots_timeout_in_one_game_is_not_anothers(serve, unruly_plugins, browser):
    ann = browser(serve(plugins=unruly_plugins, bot_time=1))
    assert "more than 1 s" in ann.new("bot:slow", "Ann", seed="1").warning
    assert ann.new("bot:random", "Ann", seed="1").version == 2


def test_a_failing_bot_is_a_warning_that_keeps_its_words_from_players(ann):
    game = ann.new("Ann", "bot:broken")
    assert ready(ann, game)["warning"] == "The bot broken failed."
    late = ann.new("bot:broken", None)
    assert "broken" in ann.post(f"{late.path}/seats", invite=late.invite, name="Ann")["warning"]
    with ann.watch(game) as views:
        assert next(views)["turn"] == 1
        signal("go").touch()
        ann.get(game.path)
        assert next(views)["turn"] == 0


@pytest.mark.parametrize("bot", ["exits", "crashes"])
def test_a_bot_that_ends_its_process_is_named_and_the_game_is_kept(ann, host, bot):
    game = ann.new("Ann", "bot:noisy", f"bot:{bot}")
    reply = ready(ann, game)
    assert (reply["warning"], reply["view"]["version"]) == (f"The bot {bot} failed.", 3)
    other = ann.new("Ann", "bot:random")
    before = host.store.position()
    hint = ann.post(f"{other.path}/hint", other.tokens[0], bot=bot, refused="plugin_error")
    assert host.store.position() == before
    assert hint["error"]["message"] == reply["warning"]
    assert ready(ann, other)["view"]["version"] == 3


def test_a_bot_is_killed_at_its_deadline_and_another_can_stand_in(serve, unruly_plugins, browser):
    ann = browser(serve(plugins=unruly_plugins, bot_time=2))
    game = ann.new("Ann", "bot:slow")
    warning = ready(ann, game)["warning"]
    assert warning == "The bot slow took more than 2 s."
    assert [ann.get(game.path)["warning"] for _ in range(3)] == [warning] * 3
    (worker,) = held()
    assert not psutil.pid_exists(worker)
    view = ann.post(f"{game.path}/stand-in", game.tokens[0])["view"]
    assert (view["players"][1]["name"], view["turn"]) == ("bot:medium", 0)


def test_a_stand_in_does_not_wait_for_the_bot_that_it_replaces(served, ann):
    game = ann.new("Ann", "bot:slow")
    with ThreadPoolExecutor() as pool:
        move = pool.submit(ready, ann, game)
        until(held)
        served.advance(121)
        assert ann.post(f"{game.path}/stand-in", game.tokens[0])["view"]["turn"] == 0
        assert "warning" not in move.result()


def test_a_stopping_server_kills_a_thinking_bot_and_still_answers(served, ann):
    game = ann.new("Ann", "bot:slow")
    with ThreadPoolExecutor() as pool:
        move = pool.submit(ready, ann, game)
        (worker,) = until(held)
        served.stop()
        assert move.result()["warning"] == "The server is stopping."
    assert not psutil.pid_exists(worker)


def test_bots_alone_play_at_a_low_priority_and_only_while_someone_waits(served, ann, host):
    game, body = ann.new("Ann", "bot:random"), '{"name": "bot:slow"}'
    with socket.create_connection(("127.0.0.1", ann.http.base_url.port)) as caller:
        caller.sendall(
            f"POST /api/{game.path}/substitute HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {game.tokens[0]}\r\nContent-Length: {len(body)}\r\n"
            f"\r\n{body}".encode()
        )
        (worker,) = until(held)
        assert psutil.Process(worker).nice() == min(psutil.Process().nice() + 8, 19)
    until(lambda: not served.api.limits.held("open request", "127.0.0.1"))
    last = served.host.bots.next_move(game.id)
    signal("go").touch()
    last.result()
    other = ann.new("Ann", "bot:random")
    ann.finish(other, other.tokens)
    assert host.load(game.id).version == 3
    assert ann.get(game.path)["view"]["over"]


def test_reviews_take_turns_and_one_that_nobody_asks_about_stops(serve, browser, host, monkeypatch):
    jobs, run = [], Thinkers.run
    monkeypatch.setattr(Thinkers, "run", lambda *given: jobs.append(run(*given)) or jobs[-1])
    ann = browser(serve())
    *abandoned, wanted = (
        finished(host, host.start("golf4", ["A", "B"], options | {"turn_limit": 1}), Random(1))
        for options in ({"rounds": 100}, {"rounds": 100}, {"rounds": 1})
    )
    for game in abandoned:
        assert ann.get(f"games/{game.id}/review")["total"] >= 200
    until(lambda: "review" in ann.get(f"games/{wanted.id}/review"))
    until(lambda: all(job.done() for job in jobs))
    assert len(jobs) == 4 + 4 + 1
