import asyncio
from random import Random

import pytest
import toys

from cardgolf.engine import Refusal
from cardgolf.engine.games import Host
from cardgolf.engine.loop.alongside import Alongside
from cardgolf.engine.loop.subscription import Subscription, follow_async
from cardgolf.eventstore import Append


def test_a_cursor_yields_each_version_once_whoever_wrote_it(host):
    game = host.start("golf6", ["Ann", "Bob"], seed="1")
    cursor = Subscription(host.loop, game, 0)
    with Host(plugins=host.plugins) as other:
        for writer, count in (host, 1), (other, 3), (host, 2):
            games = list(toys.play_randomly(writer, writer.load(game.id), Random(0), count))
            assert list(cursor.later()) == [host.view(game, 0) for game in games]
            assert not list(cursor.later())


def test_the_async_face_plays_the_bots_and_ends_with_the_game(host):
    game = host.start("golf4", ["bot:random", "bot:random"], {"rounds": 2}, seed="1")

    async def versions():
        batches = follow_async(
            Subscription(host.loop, game, None), host.bots, asyncio.to_thread, pytest.fail
        )
        return [view.version async for views in batches for view in views]

    assert asyncio.run(versions()) == list(range(2, host.load(game.id).version + 1))
    assert host.load(game.id).over


def test_appends_alongside_a_change_stand_or_fall_with_it(host):
    game = host.start("golf6", ["Ann", None])

    def refuse(game):
        raise Refusal("forbidden", "No.")

    with pytest.raises(Refusal):
        Alongside(host, refuse).join(game.id, "Bob")
    assert host.load(game.id).version == 1

    def note(game):
        version = len(list(host.store.read("guests")))
        if not version:  # another writer gets in first, once
            host.store.append("guests", 0, [("came", "Cy")])
        return [Append("guests", version, [("came", game.names[game.last_seat])])]

    assert Alongside(host, note).join(game.id, "Bob").version == 2
    assert [event.data for event in host.store.read("guests")] == ['"Cy"', '"Bob"']
