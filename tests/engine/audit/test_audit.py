import json
from random import Random

import pytest
import toys
from toys import finished, play_randomly, random_setup, toy_plugins

from cardgolf.engine import Plugins
from cardgolf.engine.games import Host, audit
from cardgolf.eventstore import canonical

NO_PLUGINS = Plugins(installed=False)


def played(host, rng):
    """A game with an open seat, entropy, a substitute and perhaps a resignation."""
    variant, seats, options = random_setup(host.plugins, rng)
    game = host.start(variant, [None, *seats[1:]], options)
    game = host.join(game.id, "Late", rng.choice([None, "dice"]))
    game = [game, *play_randomly(host, game, rng, limit=3)][-1]
    if not game.over:
        game = host.substitute(game.id, 1, "Other")
        resigns = len(seats) == 2 and rng.random() < 0.3
        game = host.resign(game.id, 0) if resigns else finished(host, game, rng)
    return list(host.store.read(game.id)), host.view(game, 0).receipt


def rehashed(events):
    previous, forged = "", []
    for version, event in enumerate(events, 1):
        event = event._replace(stream=events[0].stream, version=version)
        previous = event.digest(previous)
        forged.append(event._replace(hash=previous))
    return forged


def altered(value, rng):
    """The value with one leaf changed."""
    if isinstance(value, dict | list) and value:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = altered(value[key], rng)
        return value
    if isinstance(value, str):
        return rng.choice([value[:-1] + ("1" if value[-1:] != "1" else "2"), value + "x", 7])
    return rng.choice([(value or 0) + 1 if not isinstance(value, list | dict) else 1, "x"])


def changed(events, strangers, rng):
    """One change, and the first version that it touches."""
    events, at = list(events), rng.randrange(len(events))
    kind = rng.choice(["alter"] * 4 + ["retype", "drop", "double", "move", "borrow"])
    if kind == "alter":
        events[at] = events[at]._replace(data=canonical(altered(json.loads(events[at].data), rng)))
    elif kind == "retype":
        events[at] = events[at]._replace(type="seated" if events[at].type == "played" else "played")
    elif kind == "drop":
        del events[at]
    elif kind == "double":
        events.insert(at := at + 1, events[at - 1])
    elif kind == "move":
        at = rng.randrange(len(events) - 1)
        events.insert(rng.randrange(at + 1, len(events)), events.pop(at))
    else:
        events[at] = strangers[min(at, len(strangers) - 1)]._replace(stream=events[0].stream)
    return events, at + 1


def report(events, plugins, *receipts, id=None):
    (found,) = audit([(id or events[0].stream, events)], plugins, receipts)
    return found


@pytest.mark.parametrize("seed", range(20))
def test_no_honest_game_fails_and_any_single_change_does(plugins, monkeypatch, seed):
    host, rng = Host(":memory:", plugins), Random(seed)
    monkeypatch.setattr("secrets.token_hex", lambda size: rng.randbytes(size).hex())
    (events, receipt), (strangers, _) = played(host, rng), played(host, rng)
    assert report(events, plugins, receipt).status == "verified"
    assert report(events, NO_PLUGINS, receipt).status == "unverified"
    for _ in range(25):
        forged, version = changed(events, strangers, rng)
        assert report(forged, plugins, receipt).fault.version == version
        if rehashed(forged)[-1].hash != events[-1].hash:  # another game may have the very move
            found = report(rehashed(forged), rng.choice([plugins, NO_PLUGINS]), receipt)
            assert found.fault


def forged(host, old, new):
    stack = ["AS 2S 3S 4S  5H 6H 7H 8H  9D  TD"]
    moves = ["ready", "ready", "knock", "draw", "discard"]
    game = host.start("golf4", "AB", {"rounds": 1}, "seed", stack, moves)
    events = list(host.store.read(game.id))
    assert any(old in event.data for event in events)
    return rehashed([event._replace(data=event.data.replace(old, new)) for event in events])


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"scores":[10,26]', '"scores":[10,6]', (6, "effects[2].scores[1]", "26", "6")),
        ('"winners":[0]', '"winners":[1]', (6, "effects[3].winners[0]", "0", "1")),
        ('"cards":["TD"]', '"cards":["KD"]', (5, "effects[0].cards[0]", '"TD"', '"KD"')),
        (
            '"move":"draw"',
            '"move":"knock"',
            (5, "the move", "one of: draw, take 1, take 2, take 3, take 4", "'knock'"),
        ),
        ('"draw","seat":1', '"draw","seat":0', (5, "the seat to move", "1", "0")),
        ('"draw","seat":1', '"draw","seat":true', (5, "seat", "1", "true")),
        ('"seeded":true', '"seeded":1', (1, "seeded", "true", "1")),
    ],
)
def test_the_rules_catch_a_forger_who_recomputes_the_hashes(host, old, new, fault):
    found = report(forged(host, old, new), host.plugins).fault
    assert (found.version, found.what, found.expected, found.found) == fault


def test_the_seed_and_the_deal_are_checked_even_with_no_plugin(host):
    assert "commitment" in report(swapped_seed(host), NO_PLUGINS).fault.what
    assert (
        "shuffle"
        in report(forged(host, '"stack":["AS","2S"', '"stack":["2S","AS"'), NO_PLUGINS).fault.what
    )


def swapped_seed(host):
    seed = json.loads(forged(host, "seed", "seed")[0].data)["seed"]
    return forged(host, seed, seed[::-1])


def test_only_a_receipt_finds_a_cut_tail_or_a_game_removed_whole(host):
    events, receipt = played(host, Random(1))
    assert report(events[:-1], host.plugins).unverified[-1].endswith("the game is unfinished")
    assert report(events[:-1], host.plugins, receipt).fault.version == len(events)
    (missing,) = audit([], host.plugins, [receipt])
    assert (missing.game, missing.fault.found) == (events[0].stream, "no such game")


def test_the_report_says_what_it_could_not_prove(host):
    found = report(forged(host, "seed", "seed"), host.plugins)
    assert (found.status, len(found.verified)) == ("unverified", 4)
    assert [doubt.split()[-1] for doubt in found.unverified] == ["seeded", "stacked"]


def test_a_plugin_that_raises_is_no_fault_of_the_record():
    host = Host(":memory:", toy_plugins())
    events = list(host.store.read(finished(host, host.start("toy", "AB"), Random(0)).id))
    broken = toy_plugins(
        play=lambda table, move: toys.play(table, move) if move == "draw" else 1 / 0
    )
    found = report(events, broken)
    assert (found.status, "from version 3 on" in found.unverified[0]) == ("unverified", True)


def test_a_fault_names_the_effect_that_is_missing_from_a_long_list(host):
    def deal(table):
        toys.deal(table)
        table.hide("stock")

    toy_host = Host(host.store, toy_plugins())
    events = list(host.store.read(toy_host.start("toy", "AB").id))
    count = len(json.loads(events[0].data)["effects"])
    fault = report(events, toy_plugins(deal=deal)).fault
    assert (fault.what, fault.found) == (f"effects[{count}]", "nothing")
    assert fault.expected == '{"kind":"hidden","zone":"stock"}'


def test_a_value_of_another_kind_is_reported_with_its_place(host):
    game = host.start("scat", ["Ann", "Bob"], seed="1", moves=["draw"])
    started, played = host.store.read(game.id)
    data = json.loads(played.data)
    data["effects"][0]["cards"][0] = {"card": "AS"}
    forged = rehashed([started, played._replace(data=canonical(data))])
    (report,) = audit([(game.id, forged)], host.plugins)
    assert report.fault.version == 2 and "effects[0].cards[0]" in str(report.fault)
