import pickle
import sys
from concurrent.futures import Future
from random import Random
from types import SimpleNamespace

import pytest
import toys

from cardgolf.engine import Bot, Match, Plugins, Refusal, hookimpl
from cardgolf.engine.games import Host


class Held(list):
    """An executor whose bots move only when the test says so."""

    def __call__(self, turn):
        self.append((turn, Future()))
        return self[-1][1]


@pytest.fixture
def held():
    return Held()


@pytest.fixture
def host(plugins, held):
    with Host(plugins=plugins, think=held) as host:
        yield host


def test_all_who_ask_share_one_move(host, held):
    game = host.start("golf6", ["bot:random", "Ann"])
    first, second = host.bots.next_move(game.id), host.bots.next_move(game.id)
    ((turn, move),) = held
    assert first is second and turn.with_people and not first.cancel()
    move.set_result(turn())
    assert first.done() and host.load(game.id).version == 2


def test_a_substitute_ends_the_wait_for_a_bot_at_once(host, held):
    game = host.start("golf6", ["bot:random", "Ann"])
    waiting = host.bots.next_move(game.id)
    host.substitute(game.id, 0, "Bob")
    assert waiting.result(0) is None and held[0][1].cancelled()
    assert host.bots.next_move(game.id) is None


def test_a_bot_that_another_process_overtook_makes_no_move(host, held):
    game = host.start("golf6", ["bot:random", "Ann"])
    waiting = host.bots.next_move(game.id)
    with Host(plugins=host.plugins) as other:
        other.substitute(game.id, 0, "Bob")
    held[0][1].set_result(held[0][0]())
    assert waiting.result(0) is None and host.load(game.id).version == 2


def test_thinking_about_a_version_that_is_past_is_not_shared(host, held):
    game = host.start("golf6", ["bot:random", "Ann"])
    first = host.bots.next_move(game.id)
    with Host(plugins=host.plugins) as other:
        other.move(game.id, 0, "flip 1")
    assert host.bots.next_move(game.id) is not first and first.done() and len(held) == 2


def test_a_turn_can_go_to_another_process_and_takes_no_seed_with_it(host, held):
    game = host.start("golf6", ["bot:search", "bot:easy"], seed="1")
    host.bots.next_move(game.id)
    turn = held[0][0]
    sent = pickle.dumps(turn)
    assert pickle.loads(sent)() == turn() and not turn.with_people
    assert game.start.seed.encode() not in sent and bytes.fromhex(game.start.seed) not in sent


def test_a_bot_that_exits_is_named_and_the_game_is_kept():
    quitter = SimpleNamespace(bots=hookimpl(lambda: [Bot("quitter", lambda *_: sys.exit(3))]))
    with Host(":memory:", Plugins(quitter)) as host:
        game = host.start("golf6", ["bot:quitter", "Ann"])
        with pytest.raises(Refusal, match="The bot quitter failed"):
            host.play_bots(game.id)
        assert host.load(game.id).version == 1


@pytest.mark.parametrize("hook", ["deal", "moves", "play", "pack"])
def test_a_hook_that_exits_is_named(hook):
    plugins = toys.toy_plugins(**{hook: lambda: sys.exit(3)})
    with pytest.raises(Refusal, match="The plugin toy"):
        Match(plugins.rules("toy")).play("draw")


def test_what_a_bot_does_to_its_sight_leaves_the_table_alone(plugins):
    def meddle(sight, rng):
        move = sight.moves[0]
        sight.notes["mine"] = sight.turns[0] = 9
        sight.history.append((0, "knock"))
        sight.moves.clear()
        return move

    match = Match(plugins.rules("golf6"), "1")
    before = match.table.copy()
    match.sight(0).ask(Bot("meddler", meddle), Random(0))
    table = match.table
    assert (table.notes, table.turns, table.history) == (before.notes, [0, 0], []) and match.moves
