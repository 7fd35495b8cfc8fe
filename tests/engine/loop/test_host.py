import json
import queue
import sqlite3
from contextlib import closing
from random import Random

import pytest
from toys import finished

from cardgolf.engine import Refusal
from cardgolf.engine.games import Game, Host, audit, games, stats
from cardgolf.eventstore import StoreError


def refusal(action, *arguments, **more):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **more)
    return refused.value.code


def first_deal(game):
    return game.last.effects[0]["cards"]


def test_of_the_four_refusals_of_a_move_the_first_that_applies_is_given(host):
    game = host.start("golf4", ["A", "B"]).id
    assert refusal(host.move, game, 1, "jump", 7) == "stale_version"
    assert refusal(host.move, game, 1, "jump", 1) == "not_your_turn"
    assert refusal(host.move, game, 0, "jump", 1) == "illegal_move"
    host.resign(game, 0)
    assert refusal(host.move, game, 1, "jump", 7) == "game_over"


def test_a_move_is_stored_in_its_own_spelling(host):
    game = host.start("scat", ["A", "B"], stack=["TH 2S 3D"], seed="x", moves=["DRAW"])
    assert host.move(game.id, 0, "  Discard   10♥ ").last_move == "discard TH"


def test_a_seed_gives_each_round_the_same_pack_whatever_is_played(host):
    one = host.start("golf4", "AB", seed="s", moves=["ready", "ready", "knock", "take 1"])
    other = host.start(
        "golf4", "AB", seed="s", moves=["ready", "ready", "take 2", "knock", "take 3"]
    )
    assert host.view(one, 0).zones == host.view(other, 0).zones
    assert first_deal(host.start("golf4", "AB")) != first_deal(host.start("golf4", "AB"))


def test_the_deal_waits_for_the_last_open_seat_and_its_entropy(host):
    game = host.start("golf4", [None, "B", None])
    assert (host.join(game.id, "A", "one").last_seat, host.view(game.id, 0).turn) == (0, None)
    assert refusal(host.move, game.id, 0, "ready") == "not_your_turn"
    waiting = list(host.store.read(game.id))
    dealt = host.join(game.id, "C", "two")
    assert (dealt.last_seat, dealt.turn, dealt.commitment) == (2, 0, game.commitment)
    assert refusal(host.join, game.id, "D") == "forbidden"
    elsewhere = Host(":memory:", host.plugins)
    elsewhere.store.append(game.id, 0, [(e.type, json.loads(e.data)) for e in waiting])
    assert first_deal(elsewhere.join(game.id, "C", "other")) != first_deal(dealt)


@pytest.mark.parametrize("more", [{"seed": "s"}, {"stack": ["AS"]}])
def test_a_game_with_an_open_seat_is_neither_seeded_nor_stacked(host, more):
    assert refusal(host.start, "golf4", ["A", None], **more) == "bad_request"


@pytest.mark.parametrize(
    "name", ["", " ", "\u200b", "x" * 41, "a\x1b[2Jb", "a\nb", "a\u202eb", "a\ud800"]
)
def test_a_name_is_up_to_40_printable_characters(host, name):
    assert refusal(host.start, "golf4", [name, "B"]) == "bad_request"
    assert host.store.position() == 0


def test_resigning_gives_the_other_seat_the_win_but_only_in_a_game_of_two(host):
    view = host.view(host.resign(host.start("scat", "AB").id, 1), 0)
    assert (view.winners, view.resigned, view.turn, view.over) == ((0,), 1, None, True)
    assert refusal(host.resign, host.start("scat", "ABC").id, 1) == "bad_request"


def test_a_substitute_has_the_seat_from_then_on(host):
    game = host.start("golf4", ["A", "B"]).id
    assert refusal(host.substitute, game, 0, "bot:nobody") == "unknown_bot"
    assert host.substitute(game, 0, "Bot:Random").names == ("bot:random", "B")
    assert host.play_bots(game).turn == 1
    assert host.load(game, 1).names == ("A", "B")


def test_a_failed_append_leaves_no_trace_in_memory(host, monkeypatch):
    game = host.start("golf4", ["A", "B"])

    def full(*_):
        raise StoreError("full")

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(host.store, "append_all", full)
        host.move(game.id, 0, "ready")
    assert host.view(game.id, 0) == Host(host.store).view(game.id, 0)
    assert host.move(game.id, 0, "ready", 1).version == 2


def test_of_two_racing_moves_one_wins_and_the_other_is_told(host, monkeypatch):
    game, append = host.start("golf6", ["A", "B"]).id, host.store.append_all
    with Host() as rival:
        monkeypatch.setattr(
            host.store, "append_all", lambda *a: (rival.move(game, 0, "flip 1"), append(*a))
        )
        assert refusal(host.move, game, 0, "flip 2") == "stale_version"
    assert (host.load(game).version, host.load(game).last_move) == (2, "flip 1")


def test_a_host_follows_a_store_that_was_restored_to_an_earlier_state(host):
    game = host.start("golf4", ["A", "B"])
    host.move(game.id, 0, "ready")
    with closing(sqlite3.connect(host.store.name)) as db:
        db.executescript("DROP TRIGGER events_no_delete; DELETE FROM events WHERE version > 1")
    assert host.substitute(game.id, 1, "C").version == 2


def test_a_subscriber_gets_every_version_from_any_host_and_plays_a_stranded_bot(host):
    game, shown = host.start("golf4", ["bot:random", "B"]), queue.Queue()
    stop = host.subscribe(game, 1, shown.put)
    assert shown.get(timeout=30).moves == ("ready",)
    with Host() as other:
        other.move(game.id, 1, "ready")
    assert [shown.get(timeout=30).version for _ in range(2)] == [3, 4]
    stop()


def test_a_fork_stands_alone_has_the_same_cards_to_come_and_does_not_count(host):
    start = host.start("golf4", ["A", "B"], {"rounds": 1})
    assert refusal(host.fork, start.id, 1) == "forbidden"
    game = finished(host, start, Random(0))
    before = stats(host.store)
    for version in range(1, game.version + 1):
        fork = host.fork(game.id, version)
        assert host.view(fork, 0).zones == host.view(host.load(game.id, version), 0).zones
        end = finished(host, fork, Random(version))
        (report,) = audit([(end.id, host.store.read(end.id))], host.plugins)
        assert report.unverified == (
            "that nobody knew the cards: the game was forked from another",
        )
    assert stats(host.store) == before
    assert sum(found.fork for found in games(host.store)) == game.version
    assert host.fork(game.id, 3, ["A", "bot:thumb"]).names == ("A", "bot:thumb")


def test_a_fork_starts_at_or_after_the_deal(host):
    game = host.join(host.start("golf4", ["A", None]).id, "B")
    host.resign(game.id, 0)
    assert [refusal(host.fork, game.id, at) for at in (0, 1, 4)] == ["bad_request"] * 3


def test_a_unique_prefix_finds_a_game(host):
    ids = [host.start("scat", "AB").id for _ in range(17)]
    shared = next(id[0] for id in ids if sum(other[0] == id[0] for other in ids) > 1)
    assert host.find(ids[0][:10].upper()) == ids[0]
    assert [refusal(host.find, text) for text in (shared, "", "zz")] == [
        "bad_request",
        "unknown_game",
        "unknown_game",
    ]


def test_a_finished_game_is_folded_once_however_often_it_is_viewed(host, monkeypatch):
    id, applied, apply = finished(host, host.start("golf4", "AB"), Random(0)).id, [], Game.apply
    monkeypatch.setattr(Game, "apply", lambda *given: applied.append(apply(*given)))
    with Host(plugins=host.plugins) as other:
        views = [other.view(id, seat) for seat in (0, 1, None, 0)]
    assert len(applied) == views[0].version
