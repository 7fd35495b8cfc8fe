"""What the tests' other processes do to a store. Each `together()` waits for all of them."""

import json
import os
import resource
import signal
import time
import traceback
from contextlib import suppress
from random import Random

from cardgolf.engine import Plugins, Refusal
from cardgolf.engine.games import Host, games
from cardgolf.eventstore import Conflict, Projection, StoreError, open_store
from cardgolf.variants import golf4, golf6, thumb

PLUGINS = Plugins(golf4, golf6, thumb, installed=False)


def line_up(barrier):
    global together
    together = barrier.wait


def tally(rows, event):
    rows.put("sum", event.stream, (rows.get("sum", event.stream) or 0) + json.loads(event.data))


SUMS = Projection("sums", tally)


def create(location, stream):
    together()
    with open_store(location) as store:
        store.append(stream, 0, [("number", 1)])


def count_up(location, stream, times):
    """Append pairs of events, trying again after each conflict."""
    with open_store(location) as store:
        together()
        version = 0
        while times:
            with suppress(Conflict):
                store.append(stream, version, [("number", os.getpid())] * 2)
                times -= 1
            version += len(list(store.read(stream, version)))


def catch_up(location):
    with open_store(location) as store:
        together()
        return dict(SUMS.rows(store).newest("sum"))


def any_move(host, game, rng):
    """Play a legal move on `game` as it was seen."""
    return host.move(game.id, game.turn, rng.choice(game.match(host.plugins).moves), game.version)


def race(location, id, rounds, seed):
    """Each round, try a move at the same version as the others. Gives it, or the refusal's code."""
    outcomes, rng = [], Random(seed)
    with Host(location, PLUGINS) as host:
        for _ in range(rounds):
            game = host.load(id)
            together()
            try:
                outcomes.append(any_move(host, game, rng).last_move)
            except Refusal as refusal:
                outcomes.append(refusal.code)
            together()
    return outcomes


def scramble(location, id, seed):
    """Move as fast as possible until the game is over. Gives each confirmed `(version, move)`."""
    confirmed, rng = [], Random(seed)
    with Host(location, PLUGINS) as host:
        together()
        while not (game := host.load(id)).over:
            try:
                game = any_move(host, game, rng)
                confirmed.append((game.version, game.last_move))
            except Refusal as refusal:
                assert refusal.code in ("stale_version", "game_over")
    return confirmed


def play_bots(location, id):
    with Host(location, PLUGINS) as host:
        together()
        return host.play_bots(id).version


def play_and_be_killed(location, times):
    """Fork players and kill each at a random moment. Gives each event that one confirmed.

    One in ten is killed as it opens the store, or creates it; the rest once they have moved.
    """
    rng, confirmed = Random(9), []
    for life in range(times):
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                _play_for_ever(location, confirmed and confirmed[-1][0], writer, Random(life))
            except BaseException:
                traceback.print_exc()
            os._exit(1)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            first = pipe.readline() if life % 10 else ""
            time.sleep(rng.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL)
            confirmed += map(json.loads, (first + pipe.read()).splitlines())
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return confirmed


def _play_for_ever(location, id, pipe, rng):
    host = Host(location, PLUGINS)
    game = id and host.load(id)
    while True:
        if game and not game.over:
            game = any_move(host, game, rng)
        else:
            game = host.start("golf4", ["Ann", "Bob"], {"rounds": 2}, moves=["ready", "ready"])
        os.write(pipe, f"{json.dumps([game.id, game.version, game.last_move])}\n".encode())
        if rng.random() < 0.2:
            next(games(host.store))  # so that kills land in a projection's transaction too


def fill_the_disk(location, room):
    """Play until no file may grow, and once more when they may. Gives what was confirmed."""
    with Host(location, PLUGINS) as host:
        game, rng = host.start("golf6", ["Ann", "Bob"], {"rounds": 100}), Random(0)
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
        try:
            while True:
                game = any_move(host, game, rng)
        except StoreError as error:
            seen = host.load(game.id).version
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
            return str(error), game.version, seen, any_move(host, game, rng).version
