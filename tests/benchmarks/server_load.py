"""Live games between people on one server: how fast moves are answered, and whether any is lost.

It starts `cardgolf serve` on a loopback port with a store of its own, and stops it at the end.
Every game moves once a second. Each seat asks what its page would: it follows a lean stream, sends
its moves, and is sent the news. The games begin at random stages, since a view grows
with each round. A move's time runs from when it was due, so a server that falls behind cannot hide
it. The client shares the machine with the server.
"""

import argparse
import asyncio
import gc
import json
import resource
import secrets
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter, process_time

import orjson
import psutil
import uvloop

from cardgolf.engine import Match
from cardgolf.engine.games import Host
from cardgolf.frontends.club.seats import Seats

VARIANTS = "golf4", "golf6", "scat"
PATIENCE = 30  # seconds before a silent server fails the run
REVIEW_POLL = 0.5  # seconds, as in the page
BROWSER = """\
Host: localhost
Connection: keep-alive
User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0
sec-ch-ua: "Chromium";v="140", "Not=A?Brand";v="24"
sec-ch-ua-mobile: ?0
sec-ch-ua-platform: "Linux"
Accept: */*
Accept-Encoding: gzip, deflate, br, zstd
Accept-Language: en-GB,en;q=0.9
Cache-Control: no-cache
Pragma: no-cache
Referer: http://localhost/
Sec-Fetch-Dest: empty
Sec-Fetch-Mode: cors
Sec-Fetch-Site: same-origin
"""
POSTED = "Origin: http://localhost\nContent-Type: application/json\nContent-Length: {}\n"


class Page:
    """One visitor, with just enough HTTP: a full client would cost more than the server does."""

    def __init__(self, port):
        self.port, self.token, self._idle = port, None, []
        self._cookie = f"Cookie: cardgolf={secrets.token_urlsafe(32)}\n"

    async def _send(self, path, query="", body=b""):
        reader, writer = (
            self._idle.pop()
            if self._idle
            else await asyncio.open_connection("127.0.0.1", self.port, limit=1 << 22)
        )
        head = f"{'POST' if body else 'GET'} /api/games{path}?lang=en{query} HTTP/1.1\n"
        head += BROWSER + self._cookie + (POSTED.format(len(body)) if body else "")
        head += f"Authorization: Bearer {self.token}\n\n" if self.token else "\n"
        writer.write(head.replace("\n", "\r\n").encode() + body)
        return reader, writer, await reader.readuntil(b"\r\n\r\n")

    async def fetch(self, path, **fields):
        """The reply's text, or None if the request is refused. With fields, it is a POST."""
        async with asyncio.timeout(PATIENCE):
            reader, writer, head = await self._send(
                path, "", orjson.dumps(fields) if fields else b""
            )
            text = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        self._idle.append((reader, writer))
        return text if head.startswith(b"HTTP/1.1 200") else None

    async def ask(self, path, **fields):
        return orjson.loads(await self.fetch(path, **fields))

    async def watch(self, game, since, seen, news=1):
        """Returns a task that notes each version, with when it came, until the stream ends."""
        reader, writer, _ = await self._send(
            f"/{game}/stream", f"&since={since}&lean=1&news={news}"
        )

        async def read():
            try:
                while size := int(await reader.readline(), 16):
                    for event in (await reader.readexactly(size + 2)).split(b"\n\n"):
                        if event.startswith(b"id: "):
                            seen.append((int(event[4 : event.index(b"\n")]), perf_counter()))
            finally:
                writer.close()

        return asyncio.create_task(read())

    def close(self):
        for _, writer in self._idle:
            writer.close()


def script(host, variant, seed):
    """A random game, as `(seat, move)` pairs."""
    match, rng, moves = Match(host.plugins.rules(variant), seed), Random(seed), []
    while match.moves:
        moves.append((match.table.turn, rng.choice(match.moves)))
        match.play(moves[-1][1])
    return moves


class Duel:
    """A game between two people that is part played, and has a move left for each second."""

    def __init__(self, host, port, number, seconds):
        rng, variant = Random(number), VARIANTS[number % len(VARIANTS)]
        for attempt in range(10_000):
            if len(moves := script(host, variant, seed := f"{number}:{attempt}")) >= seconds:
                break
        else:
            sys.exit(f"No game of {variant} lasts {seconds} moves: ask for fewer --seconds.")
        done = rng.randint(0, len(moves) - seconds)
        self.game = host.start(variant, ["Ann", "Bob"], seed=seed, moves=moves[:done])
        self.links = [Seats(host.store, self.game.id).link(seat) for seat in (0, 1)]
        self.moves, self.pages = moves[done : done + seconds], [Page(port), Page(port)]
        self.phase = rng.random()
        self.due, self.answered, self.seen, self.streams = [], [], ([], []), []

    async def sit_down(self):
        id, version = self.game.id, self.game.version
        for page, link, seen in zip(self.pages, self.links, self.seen, strict=True):
            page.token = (await page.ask(f"/{id}/links/use", link=link))["token"]
            self.streams.append(await page.watch(id, version, seen))
            await page.fetch(f"/{id}")

    async def play(self, start):
        for made, (seat, move) in enumerate(self.moves):
            self.due.append(due := start + self.phase + made)
            await asyncio.sleep(due - perf_counter())
            fields = {"move": move, "version": self.game.version + made, "wait": True}
            if await self.pages[seat].fetch(f"/{self.game.id}/moves", **fields):
                self.answered.append(perf_counter() - due)

    def shown(self):
        """For each move, the seconds until both streams had it."""
        return [max(a[1], b[1]) - due for due, a, b in zip(self.due, *self.seen, strict=False)]

    def lost(self, store):
        events = store.read(self.game.id, self.game.version)
        found = [[(event.version, json.loads(event.data)["move"]) for event in events]]
        found += [[version for version, _ in seen] for seen in self.seen]
        wanted = [
            ((v, move), v, v) for v, (_, move) in enumerate(self.moves, self.game.version + 1)
        ]
        whole = sum(map(tuple.__eq__, wanted, zip(*found, strict=False)))
        return len(self.moves) - min(whole, len(self.answered))


async def play_experts(port, number, answered):
    """Game after game, with a move a second unless the bot takes longer."""
    page, rng, variant = Page(port), Random(number), VARIANTS[number % len(VARIANTS)]
    await asyncio.sleep(rng.random())
    while True:
        page.token = None
        while not (made := await page.fetch("", variant=variant, seats=["Ann", "bot:expert"])):
            print("  a game against expert was refused")
            await asyncio.sleep(1)
        new = orjson.loads(made)
        id, (page.token, _) = new["game"], new["tokens"]
        view = (await page.ask(f"/{id}"))["view"]
        stream = await page.watch(id, view["version"], [])
        while not view["over"]:
            sent, fields = perf_counter(), {"move": rng.choice(view["moves"]), "wait": True}
            reply = await page.ask(f"/{id}/moves", version=view["version"], **fields)
            assert "warning" not in reply, reply["warning"]
            answered.append(perf_counter() - sent)
            view = reply["view"]
            await asyncio.sleep(sent + 1 - perf_counter())
        stream.cancel()


async def review(port, host, judged):
    """One finished game after another. `judged` gets each one's count of moves so far."""
    page = Page(port)
    for seed in map(str, count()):
        game = host.start("golf6", ["Ann", "Bob"], seed=seed, moves=script(host, "golf6", seed))
        while "review" not in (reply := await page.ask(f"/{game.id}/review")):
            judged[seed] = reply["done"]
            await asyncio.sleep(REVIEW_POLL)
        judged[seed] = reply["done"]


def spread(seconds):
    cuts = quantiles(times := [1000 * took for took in seconds], n=100, method="inclusive")
    return f"median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, all {max(times):.1f} ms"


def answering(server):
    """With `--workers`, the processes that have workers of their own."""
    return [child for child in server.children() if child.children()] or [server]


def busy(server):
    return sum(sum(it.cpu_times()[:2]) for it in answering(server)), process_time()


async def live(port, host, server, games, seconds, experts):
    """Returns how many moves were lost."""
    duels = [Duel(host, port, number, seconds) for number in range(games)]
    for duel in duels:
        await duel.sit_down()
    against_experts, judged = [], {}
    others = [play_experts(port, number, against_experts) for number in range(experts)]
    others = [*map(asyncio.create_task, [*others, review(port, host, judged)])] if experts else []
    before, start = busy(server), perf_counter() + 1
    await asyncio.gather(*(duel.play(start) for duel in duels))
    await asyncio.sleep(1)  # for the streams' last views
    theirs, ours = (
        1000 * (now - then) / (games * seconds)
        for then, now in zip(before, busy(server), strict=True)
    )
    for task in others:
        assert not task.done(), task.result()
    for task in [*others, *(stream for duel in duels for stream in duel.streams)]:
        task.cancel()
    for page in (page for duel in duels for page in duel.pages):
        page.close()
    lost = sum(duel.lost(host.store) for duel in duels)
    beside = f", beside {experts} games against expert and a review" * bool(experts)
    print(f"{games} games, {2 * games} streams, {games * seconds} moves in {seconds} s{beside}")
    print(f"  answered:        {spread(took for duel in duels for took in duel.answered)}")
    print(f"  on both streams: {spread(took for duel in duels for took in duel.shown())}")
    if experts:
        print(f"  expert's answer: {spread(against_experts)}, of {len(against_experts)}")
        print(f"  moves reviewed:  {sum(judged.values())}")
    print(f"  lost (refused, not stored, or missing from a stream): {lost}")
    print(f"  processor time a move: server {theirs:.2f} ms, this client {ours:.2f} ms")
    memory = sum(it.memory_info().rss for it in answering(server))
    print(f"  server's memory: {memory / 1e6:.0f} MB", flush=True)
    return lost


async def rush(port, host, games, seconds):
    """People arrive all through the first half. Whoever may make a game plays on to the end."""
    duels, playing = [Duel(host, port, number, seconds) for number in range(games)], []
    start = perf_counter()

    async def arrive(duel, after):
        await asyncio.sleep(after)
        if await duel.pages[0].fetch("", variant="golf4", seats=["Ann", "Bob"]):
            await duel.sit_down()
            duel.moves = duel.moves[: max(0, int(start + seconds - perf_counter()))]
            playing.append(duel)
            await duel.play(perf_counter())

    await asyncio.gather(*(arrive(it, n / games * seconds / 2) for n, it in enumerate(duels)))
    await asyncio.sleep(1)
    lost = sum(duel.lost(host.store) for duel in playing)
    print(f"{games} games asked for in {seconds / 2:.0f} s: {games - len(playing)} refused")
    print(f"  answered: {spread(took for duel in playing for took in duel.answered)}")
    print(f"  lost: {lost}", flush=True)
    return lost


async def end_games(port, games):
    for _ in range(games):
        page = Page(port)
        new = await page.ask("", variant="golf4", seats=["Ann", "Bob"])
        id, (page.token, _) = new["game"], new["tokens"]
        stream = await page.watch(id, 1, [], news=0)
        await page.ask(f"/{id}/moves", move="ready")
        await page.ask(f"/{id}/resign", seat=0)
        await asyncio.wait_for(stream, PATIENCE)
        page.close()


async def churn(port, server, games):
    for quarter in range(1, 5):
        await asyncio.gather(*(end_games(port, games // 16) for _ in range(4)))
        ended, megabytes = quarter * (games // 16) * 4, server.memory_info().rss / 1e6
        print(f"memory after {ended} games have begun and ended: {megabytes:.1f} MB", flush=True)


@contextmanager
def serving(db, workers):
    """The port and the process of a server whose rate limits are out of the way."""
    serve = ["serve", "--db", db, "--port", "0", "--rate", "100000", "--workers", workers]
    command = [sys.executable, "-m", "cardgolf.frontends.cli", *serve]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield int(server.stdout.readline().rpartition(":")[2]), psutil.Process(server.pid)
        finally:
            server.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="people, experts, rush, memory; by default, all")
    parser.add_argument("--games", type=int, help="between people; by default, 300, 100 or 700")
    parser.add_argument("--workers", default="1")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--ended", type=int, default=10_000, help="games to end, for the memory")
    asked = parser.parse_args()
    cases = {
        "people": lambda: live(port, host, server, asked.games or 300, asked.seconds, 0),
        "experts": lambda: live(port, host, server, asked.games or 100, asked.seconds, 20),
        "rush": lambda: rush(port, host, asked.games or 700, 2 * asked.seconds),
        "memory": lambda: churn(port, server, asked.ended),
    }
    if unknown := set(asked.cases) - set(cases):
        parser.error(f"there is no case {unknown.pop()}")
    gc.disable()  # or this client's own pauses would be timed as the server's
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (10240 if most < 0 else min(most, 10240), most))
    lost = 0
    for case in asked.cases or cases:
        with (
            tempfile.TemporaryDirectory() as folder,
            Host(db := Path(folder, "load.db")) as host,
            serving(db, asked.workers) as (port, server),
        ):
            lost += uvloop.run(cases[case]()) or 0
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main())
