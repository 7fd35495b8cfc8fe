"""What each cache is worth: how many times as long some real work takes without it."""

import json
import random
import secrets
import statistics
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from unittest.mock import patch

from release import script

from cardgolf.engine import Match
from cardgolf.engine.games import Host, to_json
from cardgolf.frontends import rl
from cardgolf.frontends.bots.arena import Contest, on_cores, play_contest
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.club.routing import Request, respond
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.languages import language
from cardgolf.frontends.protocol.waiting import finish

TURNS = 9
host = Host(":memory:")


def play(variant):
    for seed in range(10):
        script(host, variant, str(seed))


def stored():
    host.start("golf6", "AB", seed="1", moves=MOVES)


def views(after_move=lambda game: None):
    """As a server makes them: for the mover's reply, and for both seats' streams."""
    game = host.start("golf6", "AB", seed="1")
    for seat, move in MOVES:
        game = host.move(game.id, seat, move)
        for viewer in seat, 0, 1:
            after_move(game)
            to_json(host.view(game, viewer, language("fr")))


def requests(path="/games/{}/access"):
    service, cookie = Service(host), Cookie(secrets.token_hex())

    def ask(method, path, body=b""):
        response = finish(respond(service, Request(method, path, {"lang": "fr"}, {}, body, cookie)))
        assert response.status == 200
        return response.content.content

    made = json.loads(ask("POST", "/games", b'{"variant": "golf4", "seats": ["Ann", "Bob"]}'))
    for _ in range(30):
        ask("GET", path.format(made["game"]))


def think(bot, variant="golf6", players=2, **options):
    match = Match(host.plugins.rules(variant, players, options), "1")
    for _, move in script(host, variant, "1", players, **options)[:8]:
        match.sight(match.table.turn).ask(host.plugins.bot(bot, variant), random.Random(1))
        match.play(move)


def observe():
    match = Match(host.plugins.rules("golf6"), "1")
    for _ in range(100):
        rl.observe(match.sight(0))


def arena():
    with on_cores(1) as workers:
        play_contest(Contest("golf4", ("random", "random"), "1"), 20, workers)


def to_a_worker():
    for _ in range(5):
        make, arguments = host.plugins.__reduce__()
        make(*arguments)


def new_games():
    for _ in range(50):
        host.start("golf6", "AB")


MOVES, ROUNDS = script(host, "golf6", "1"), iter(range(1, 100))
WORK = {
    "engine.language._read": partial(requests, "/variants"),
    "engine.plugins.loader._loaded_again": to_a_worker,
    "engine.rules.options.describe": new_games,
    "engine.table.cards.order": partial(play, "scat"),
    "engine.table.effects._seats_of": stored,
    "engine.table.effects.mask_of": stored,
    "engine.views.labels.labels": views,
    "engine.views.projector.language_for": views,
    "frontends.bots.arena.contest._loaded": arena,
    "frontends.club.aggregate._event": requests,
    "frontends.languages.language": requests,
    "frontends.bots.learning.encoding.encoding": observe,
    "variants.experts._look_ahead": partial(think, "expert", "golf4", 3, rounds=1),
    "variants.experts.games.game_of": partial(think, "expert"),
    "variants.experts.network._network": partial(think, "expert"),
    "variants.golf._alone": partial(think, "thumb"),
    "variants.golf._parsed": partial(play, "golf6"),
    "variants.golf._points": partial(think, "thumb"),
    "variants.golf.turn_moves": partial(play, "golf6"),
    "variants.golf6._lines": partial(think, "thumb"),
    "variants.scat.count": partial(play, "scat"),
}


@contextmanager
def bypassed(name):
    """In every module that has imported it."""
    home, _, function = f"cardgolf.{name}".rpartition(".")
    cached = getattr(sys.modules[home], function)
    with ExitStack() as patches:
        for module in [it for name, it in sys.modules.items() if name.startswith("cardgolf.")]:
            if vars(module).get(function) is cached:
                patches.enter_context(patch.object(module, function, cached.__wrapped__))
        yield


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def without(name):
    with bypassed(name):
        return seconds(WORK[name])


def forget_results(game):
    for showdown in game.showdowns:
        showdown.results.clear()


def search_a_new_game():
    """Other options are another game, which the bot studies anew."""
    return seconds(partial(think, "search", "golf9", rounds=next(ROUNDS)))


def with_no_values_kept():
    with patch("cardgolf.frontends.bots.hand_model.lru_cache", lambda _: lru_cache(0)):
        return search_a_new_game()


def show(name, with_it, without_it):
    with_it()
    low, middle, high = statistics.quantiles([without_it() / with_it() for _ in range(TURNS)])
    print(f"{name:<42}{middle:8.2f}x ({low:.2f} to {high:.2f})", flush=True)


if __name__ == "__main__":
    for name, work in WORK.items():
        show(name, partial(seconds, work), partial(without, name))
    for name, drop in {
        "the games that a host holds": lambda _: host.loop.let_go(),
        "a game's views": lambda game: game.views.clear(),
        "a round's result": forget_results,
    }.items():
        show(name, partial(seconds, views), partial(seconds, partial(views, drop)))
    show("the values of hands, in search", search_a_new_game, with_no_values_kept)
    known_game = partial(seconds, partial(think, "search", "golf9"))
    show("a study of the game, in search", known_game, search_a_new_game)
