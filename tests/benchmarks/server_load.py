"""Live games between people on one server: how fast moves are answered, and whether any is lost.

It starts `cardgolf serve` on a loopback port with a store of its own, and stops it at the end.
Every game has a stream for each seat and moves once a second. The games begin at random stages,
since a view grows with each round. A move's time runs from when it was due, so a server that
falls behind cannot hide it. The client shares the machine with the server.
"""

import argparse
import asyncio
import gc
import json
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import quantiles

import psutil

from cardgolf.engine import Match
from cardgolf.engine.games import Host
from cardgolf.frontends.service.seats import Seats

VARIANTS = "golf4", "golf6", "scat"
PATIENCE = 30  # seconds before a silent server fails the run


class Connection:
    """Just enough HTTP: a full client would cost more than the server that it measures."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def ask(self, method, path, token=None, body=b""):
        auth = f"Authorization: Bearer {token}\r\n" if token else ""
        head = f"{method} /api/games{path} HTTP/1.1\r\nHost: localhost\r\n{auth}"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        return await self.reader.readuntil(b"\r\n\r\n")

    async def post(self, path, token=None, **fields):
        async with asyncio.timeout(PATIENCE):
            head = await self.ask("POST", path, token, json.dumps(fields).encode())
            length = int(head.partition(b"content-length:")[2].split()[0])
            return json.loads(await self.reader.readexactly(length))

    async def views(self):
        while line := await self.reader.readline():
            if line.startswith(b"data: "):
                yield (view := json.loads(line[6:]))
                if view["over"]:
                    return


@asynccontextmanager
async def connected(port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 22)
    try:
        yield Connection(reader, writer)
    finally:
        writer.close()


def begun(host, number, seconds):
    """A game that is part played and has moves enough left, with those moves and its links."""
    rng, variant = Random(number), VARIANTS[number % len(VARIANTS)]
    for attempt in range(10_000):
        seed, moves = f"{number}:{attempt}", []
        match = Match(host.plugins.rules(variant), seed)
        while match.moves:
            moves.append((match.table.turn, rng.choice(match.moves)))
            match.play(moves[-1][1])
        if len(moves) >= seconds:
            break
    else:
        sys.exit(f"No game of {variant} lasts {seconds} moves: ask for fewer --seconds.")
    done = rng.randint(0, len(moves) - seconds)
    game = host.start(variant, ["Ann", "Bob"], seed=seed, moves=[move for _, move in moves[:done]])
    keys = Seats(host.store, game.id)
    return game, moves[done : done + seconds], [keys.link(seat) for seat in (0, 1)]


async def play(port, game, moves, links, ready, phase):
    """Returns each move's seconds, and the versions that each seat's stream delivered."""
    last, times, seen = game.version + len(moves), [], ([], [])

    async def watch(seat):
        async with connected(port) as stream:
            await stream.ask("GET", f"/{game.id}/stream", tokens[seat])
            async for view in stream.views():
                seen[seat].append(view["version"])
                if view["version"] == game.version:
                    await ready.wait()
                if view["version"] == last:
                    return

    async with connected(port) as client:
        tokens = [(await client.post(f"/{game.id}/links/use", link=it))["token"] for it in links]
        watchers = [asyncio.create_task(watch(seat)) for seat in (0, 1)]
        await ready.wait()
        start = time.perf_counter() + 1 + phase
        for count, (seat, move) in enumerate(moves):
            await asyncio.sleep(start + count - time.perf_counter())
            if (await client.post(f"/{game.id}/moves", tokens[seat], move=move))["ok"]:
                times.append(time.perf_counter() - start - count)
        await asyncio.wait(watchers, timeout=PATIENCE)
    return times, seen


async def live(port, host, count, seconds, server):
    games, rng = [begun(host, number, seconds) for number in range(count)], Random(0)
    ready = asyncio.Barrier(3 * count + 1)
    playing = asyncio.gather(*(play(port, *game, ready, rng.random()) for game in games))
    await asyncio.wait_for(ready.wait(), 4 * PATIENCE)
    busy = sum(server.cpu_times()[:2])
    outcomes, lost = await playing, 0
    busy = sum(server.cpu_times()[:2]) - busy
    for (game, moves, _), (_, seen) in zip(games, outcomes, strict=True):
        stored = {
            event.version: json.loads(event.data)["move"]
            for event in host.store.read(game.id, game.version)
        }
        for place, (_, move) in enumerate(moves, 1):
            version = game.version + place
            delivered = all(versions[place : place + 1] == [version] for versions in seen)
            lost += stored.get(version) != move or not delivered
    times = [1000 * took for each, _ in outcomes for took in each]
    cuts = quantiles(times, n=100, method="inclusive")
    print(f"{count} games, {2 * count} streams, {count * seconds} moves in {seconds} s")
    print(f"answered in: median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, all {max(times):.1f} ms")
    print(f"lost (refused, not stored, or missing from a stream): {lost}")
    print(f"server's processor time: {1000 * busy / len(times):.2f} ms a move")
    return lost


async def end_games(port, count):
    async with connected(port) as client:
        for _ in range(count):
            new = await client.post("", variant="golf4", seats=["Ann", "Bob"])
            game, (token, _) = new["game"], new["tokens"]
            async with asyncio.timeout(PATIENCE), connected(port) as stream:
                await stream.ask("GET", f"/{game}/stream", token)
                await client.post(f"/{game}/moves", token, move="ready")
                await client.post(f"/{game}/resign", token)
                assert [view async for view in stream.views()][-1]["over"]


async def measure(port, host, server, asked):
    lost = await live(port, host, asked.games, asked.seconds, server)
    for quarter in range(5):
        await asyncio.gather(
            *(end_games(port, asked.ended // 16 * bool(quarter)) for _ in range(4))
        )
        ended, megabytes = quarter * (asked.ended // 16) * 4, server.memory_info().rss / 1e6
        print(f"memory after {ended} more games have ended: {megabytes:.1f} MB")
    return lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--ended", type=int, default=6000, help="games to end, for the memory")
    asked = parser.parse_args()
    gc.disable()  # or this client's own pauses would be timed as the server's
    with tempfile.TemporaryDirectory() as folder, Host(db := Path(folder, "load.db")) as host:
        serve = ["serve", "--db", db, "--port", "0", "--rate", "100000"]
        command = [sys.executable, "-m", "cardgolf.frontends.cli", *serve]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(server.stdout.readline().rpartition(":")[2])
                return (
                    1 if asyncio.run(measure(port, host, psutil.Process(server.pid), asked)) else 0
                )
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main())
