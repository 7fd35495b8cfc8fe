"""Many processes at one game."""

import writers
from stores import at_once, audit_faults, moves_in
from writers import PLUGINS

from cardgolf.engine.games import Host


def test_of_two_processes_that_race_one_wins_and_the_other_is_told(store, location):
    id = Host(store, PLUGINS).start("golf6", ["Ann", "Bob"]).id
    outcomes = at_once(writers.race, *[(location, id, 30, seed) for seed in range(2)])
    for (_, move), told in zip(moves_in(store, id), zip(*outcomes, strict=True), strict=True):
        assert set(told) == {move, "stale_version"}


def test_eight_writers_on_one_game_store_just_the_moves_that_were_confirmed(store, location):
    id = Host(store, PLUGINS).start("golf4", ["Ann", "Bob"], seed="eight").id
    confirmed = at_once(writers.scramble, *[(location, id, seed) for seed in range(8)])
    assert sorted(move for moves in confirmed for move in moves) == moves_in(store, id)
    assert Host(store, PLUGINS).load(id).over
    assert audit_faults(store) == []


def test_a_bots_move_is_made_once_however_many_processes_play_it(store, location):
    host = Host(store, PLUGINS)
    shared, alone = (host.start("golf4", ["bot:thumb"] * 2, seed="once").id for _ in range(2))
    assert (
        at_once(writers.play_bots, *[(location, shared)] * 4) == [host.play_bots(alone).version] * 4
    )
    assert moves_in(store, shared) == moves_in(store, alone)
