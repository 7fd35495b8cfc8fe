import json
from random import Random
from types import SimpleNamespace

import pytest
import toys

from cardgolf.engine import (
    DISCARD,
    HAND,
    STOCK,
    Bot,
    Plugins,
    Refusal,
    hookimpl,
    say,
    standard_pack,
)
from cardgolf.engine.games import Host, audit, log, replay, to_json

FOUR = ["Ann", "Bob", "Cy", "Di"]
SNAPPY = ["AS 2S 3S 4S  AH 2H 3H 4H  AD  9C 9D"]


def code(call, *arguments):
    with pytest.raises(Refusal) as refused:
        call(*arguments)
    return refused.value.code


def test_another_seats_move_in_the_same_wait_does_not_make_mine_stale(host):
    game = host.start("hearts", FOUR, stack=standard_pack())
    assert host.view(game, None).waiting == (0, 1, 2, 3)
    for seat, move in (2, "pass AD"), (1, "pass AH"), (0, "pass AS"):
        host.move(game.id, seat, move, 1)
    assert code(host.move, game.id, 2, "pass 2D", 1) == "stale_version"  # its own move matters
    assert code(host.move, game.id, 3, "pass AC", 99) == "stale_version"


def test_a_frontend_that_plays_the_first_move_of_the_turn_gets_through(host):
    for name, options in ("hearts", {"target": 1}), ("cambio", {"snap": True, "turn_limit": 2}):
        game = host.start(name, FOUR, options)
        while not game.over:
            game = host.move(game.id, game.turn, host.view(game, game.turn).moves[0], game.version)
        (report,) = audit([(game.id, host.store.read(game.id))], host.plugins)
        assert report.status == "verified"


def test_a_secret_move_is_whole_in_the_record_and_cut_down_for_all_others(host):
    game = host.start("hearts", FOUR, stack=standard_pack(), moves=[(1, "pass QH")])
    events = list(host.store.read(game.id))
    assert json.loads(events[-1].data)["move"] == host.view(game, 1).last.move == "pass QH"
    assert host.view(game, 1).last.told == ("Bob passes QH.",)
    for seat in 0, None:
        view = host.view(game, seat)
        assert (view.last.move, view.last.told) == ("pass ?", ("Bob passes a card.",))
        assert "QH" not in json.dumps(to_json([view, log(events, seat), [*replay(events, seat)]]))
    live = game.match(host.plugins)
    live.play("pass AD", 2)
    for sight in live.sight(0), live.sight(0).resample(Random(0)).sight(1):
        assert sight.history == [(1, "pass ?"), (2, "pass ?")]
    assert host.sight(game, 1).history == [(1, "pass QH")]


@pytest.fixture
def snapping(host):
    return host.start("cambio", FOUR[:2], {"snap": True}, stack=SNAPPY, moves=["ready", "ready"])


def test_the_first_snap_wins_and_a_late_one_costs_nothing(host, snapping):
    won = host.move(snapping.id, 1, "snap 1", snapping.version)
    assert code(host.move, snapping.id, 0, "snap 1", snapping.version) == "stale_version"
    assert code(host.move, snapping.id, 0, "take 2", snapping.version) == "stale_version"
    assert host.load(snapping.id).version == won.version and won.turn == 0


def test_a_late_snap_never_lands_on_a_later_card(host, snapping):
    host.move(snapping.id, 0, "draw")
    assert code(host.move, snapping.id, 1, "snap 1", snapping.version) == "stale_version"
    host.move(snapping.id, 0, "swap 2")
    assert code(host.move, snapping.id, 1, "snap 1", snapping.version) == "stale_version"


def test_a_wrong_snap_does_not_spoil_a_right_one(host, snapping):
    host.move(snapping.id, 0, "snap 2", snapping.version)
    assert host.move(snapping.id, 1, "snap 1", snapping.version).last_move == "snap 1"


def test_a_bot_holds_back_any_move_that_would_beat_a_person_to_a_snap():
    def choose(sight, rng):
        return sight.moves[0]

    bots = [
        Bot("snapper", choose, interrupt=choose),
        Bot("calm", choose, interrupt=lambda *_: None),
    ]
    plugins, later = Plugins(SimpleNamespace(bots=hookimpl(lambda: bots))), []
    with Host(":memory:", plugins, schedule=lambda *due: later.append(due)) as host:

        def start(*seats):
            return host.start("cambio", seats, {"snap": True}, None, SNAPPY, ["ready", "ready"])

        for seats, move in (("Ann", "bot:snapper"), "snap 1"), (("bot:calm", "Ann"), "draw"):
            game = start(*seats)
            pending = host.bots.next_move(game.id)
            seconds, then = later.pop()
            assert seconds > 0 and host.load(game.id).version == game.version
            then()
            assert pending.done() and host.load(game.id).last_move == move
        game = start("Ann", "bot:snapper")
        host.bots.next_move(game.id)
        host.move(game.id, 0, "snap 1")
        later.pop()[1]()
        assert host.load(game.id).last_seat == 0
        game = start("Ann", "bot:calm")
        assert host.play_bots(game.id).version == game.version and not later


def test_only_a_game_that_uses_something_new_is_written_in_format_2(host):
    def written(name, seats=2, **options):
        data = json.loads(next(host.store.read(host.start(name, FOUR[:seats], options).id)).data)
        return data["format"], "ace" in data["options"]

    assert written("cambio") == written("golf6") == written("golf8") == (1, False)
    assert written("golf6", ace=0) == (1, True)
    assert written("cambio", snap=True) == written("golf4", 4, teams=2) == (2, False)


@pytest.mark.parametrize("notes", [(1, True), (2.0, 2.0), (0, False)])
def test_live_folded_and_audited_notes_agree(notes):
    def play(table, move):
        table.notes.update(z=0, n=notes[len(table.history) % 2])
        if len(table.history) == 4:
            table.end_round()

    plugins = toys.toy_plugins(moves=lambda table: [f"say {table.notes}"], play=play)
    with Host(plugins=plugins) as host:
        game = host.start("toy", FOUR[:2])
        while not game.over:
            (move,) = host.view(game, game.turn).moves
            assert Host(host.store, plugins).view(game.id, game.turn).moves == (move,)
            game = host.move(game.id, game.turn, move)
            assert not game.table.notes or game.table.notes["n"] is (
                notes[len(game.table.history) % 2] if notes[0] != 2 else 2
            )
        assert [r.status for r in audit([(game.id, host.store.read(game.id))], plugins)] == [
            "verified"
        ]


def test_a_secret_move_may_tell_of_cards_that_lie_face_up():
    def play(table, move):
        table.move(HAND[0], STOCK, "1")
        table.deal(STOCK, DISCARD, 2)
        table.tell(say("{seat} hid {card}.", seat=0, card="1"))
        table.tell(say("Up comes {card}.", card=table.top(DISCARD)), face_up=True)

    with Host(":memory:", toys.toy_plugins(play=play)) as host:
        game = host.start("toy", FOUR[:2], stack=["1 2 3 4 5"], moves=["draw"])
        assert host.view(game, 1).last.told == ("Ann hid a card.", "Up comes 5.")
        (report,) = audit([(game.id, host.store.read(game.id))], host.plugins)
        assert not report.fault
