from random import Random

import pytest
import toys

from cardgolf.engine.games import replay, to_json


@pytest.mark.parametrize("seed", range(20))
def test_the_steps_are_the_whole_event_and_lose_no_showdown(host, seed):
    rng = Random(seed)
    first = host.start(*toys.random_setup(host.plugins, rng), seed=str(seed))
    views = [host.view(game, 0) for game in (first, *toys.play_randomly(host, first, rng))]
    for view in [*views, *replay(list(host.store.read(first.id)), 0)]:
        assert tuple(e for step in view.steps for e in step.effects) == view.last.effects
        assert tuple(text for step in view.steps for text in step.told) == view.last.told
        assert view.steps[-1].totals == view.totals
        assert view.steps[-1].lives == tuple(player.lives for player in view.players)
        assert view.over or view.steps[-1].zones == view.zones
    shown = [step.result for view in views for step in view.steps if step.kind == "showdown"]
    assert tuple(shown) == views[-1].results
    assert all(s.result.version == v.version for v in views for s in v.steps if s.result)


def test_a_round_ends_as_a_move_a_showdown_and_a_deal(host):
    stack = ["2S 9H 3C 5S 6S 7D 2C JH"]
    game = host.start("scat", ["Ann", "Bob"], seed="1", stack=stack, moves=["knock"])
    assert [step.kind for step in host.view(host.load(game.id, 1), 0).steps] == ["deal"]
    host.move(game.id, 1, "draw")
    move, showdown, deal = host.view(host.move(game.id, 1, "discard JH"), 0).steps

    def bobs_hand(step):
        return next(zone.cards for zone in step.zones if zone.zone == "hand/1")

    assert (move.kind, move.round, bobs_hand(move)) == ("move", 1, (None,) * 3)
    assert (showdown.told, showdown.round) == (("Round 1 is over.",), 1)
    assert sorted(bobs_hand(showdown)) == sorted(showdown.result.cards[1])
    assert (deal.told, deal.round, bobs_hand(deal)) == (("Round 2 is dealt.",), 2, (None,) * 3)


def test_an_effect_in_a_view_gives_its_fields_as_attributes_and_as_json(host):
    game = host.start("golf4", ["Ann", "Bob"], seed="1", moves=["ready", "ready", "take 1"])
    effect = host.view(game, 0).last.effects[0]
    assert (effect.kind, effect.there.target, effect.there.source_slot) == (
        "exchanged",
        "discard",
        1,
    )
    assert effect.there.cards == tuple(to_json(effect)["there"]["cards"])
