from random import Random

import pytest
import toys

from cardgolf.engine import Refusal
from cardgolf.engine.games import Host
from cardgolf.engine.loop.subscription import Subscription
from cardgolf.eventstore import Append


def test_a_cursor_yields_each_version_once_whoever_wrote_it(host):
    game = host.start("golf6", ["Ann", "Bob"], seed="1")
    cursor = Subscription(host, game, 0)
    with Host(plugins=host.plugins) as other:
        for writer, count in (host, 1), (other, 3), (host, 2):
            games = list(toys.play_randomly(writer, writer.load(game.id), Random(0), count))
            assert list(cursor.later()) == [host.view(game, 0) for game in games]
            assert not list(cursor.later())


def test_appends_alongside_a_change_stand_or_fall_with_it(host):
    game = host.start("golf6", ["Ann", None])

    def refuse(game):
        raise Refusal("forbidden", "No.")

    with pytest.raises(Refusal):
        host.join(game.id, "Bob", also=refuse)
    assert host.load(game.id).version == 1

    def note(game):
        version = len(list(host.store.read("guests")))
        if not version:  # another writer gets in first, once
            host.store.append("guests", 0, [("came", "Cy")])
        return [Append("guests", version, [("came", game.names[game.last_seat])])]

    assert host.join(game.id, "Bob", also=note).version == 2
    assert [event.data for event in host.store.read("guests")] == ['"Cy"', '"Bob"']
