"""The pipe, the terminal and the server, each with its own connection to one store."""

import json
import os
import subprocess
import sys
from random import Random

import httpx
from screens import piloted, seated
from serving import Served

PIPE = [sys.executable, "-m", "cardgolf.frontends.cli", "pipe"]


@piloted
async def test_the_pipe_the_terminal_and_the_server_play_one_game(host, cli, plugins):
    with (
        subprocess.Popen(PIPE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as pipe,
        Served(os.environ["CARDGOLF_DB"], plugins) as served,
        httpx.Client(base_url=served.url, trust_env=False, timeout=120) as browser,
    ):

        def ask(**request):
            print(json.dumps(request), file=pipe.stdin, flush=True)
            return json.loads(pipe.stdout.readline())

        names, options = ["Pia", "Tom", "Web"], {"rounds": 2, "turn_limit": 2}
        game = ask(op="new", variant="golf4", seats=names, options=options, seed="1")["game"]
        link = cli("link", game, "--seat", 2).stdout.strip().rpartition("/")[2]
        token = browser.post(f"/api/games/{game}/links/use", json={"link": link}).json()["token"]
        browser.headers["Authorization"] = f"Bearer {token}"
        assert not browser.post(f"/api/games/{game}/links/use", json={"link": link}).json()["ok"]

        rng, movers = Random(1), set()
        async with seated(host, host.load(game)) as tom:
            while not (view := ask(op="view", game=game, seat=0)["view"])["over"]:
                movers.add(view["turn"])
                if view["turn"] == 0:
                    assert ask(op="move", game=game, seat=0, move=rng.choice(view["moves"]))["ok"]
                elif view["turn"] == 1:
                    while (shown := await tom.turn()).version < view["version"]:
                        await tom.until(lambda old=shown: tom.table.session.view is not old)
                    await tom.play(rng.choice(shown.moves))
                else:
                    moves = browser.get(f"/api/games/{game}").json()["view"]["moves"]
                    sent = browser.post(
                        f"/api/games/{game}/moves", json={"move": rng.choice(moves)}
                    )
                    assert sent.json()["ok"]
            while await tom.turn():
                await tom.pilot.pause()
            await tom.sees(view["prompt"])

        assert movers == {0, 1, 2}
        assert browser.get(f"/api/games/{game}").json()["view"]["receipt"] == view["receipt"]
    cli("audit", game, "--receipt", view["receipt"])
