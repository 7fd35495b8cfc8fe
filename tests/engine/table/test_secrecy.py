"""The table's verbs, at random, on a pack full of twins."""

from collections import defaultdict
from random import Random

import pytest

from cardgolf import engine
from cardgolf.engine import GRID, HAND, STOCK
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import Layout
from cardgolf.engine.views.redaction import Onlooker

PACK = [*"AABBC"] * 2
ZONES = engine.pile(STOCK), engine.pile("up", "all"), engine.hand(), engine.grid(GRID, 2, gaps=True)
LAYOUT = Layout(ZONES, 3)
WATCHER, PLACES = 2, [STOCK, "up", HAND[0], HAND[1], GRID[0]]


class Unshuffled:
    """Shuffles by place, so that two tables go on differing just as they did."""

    def shuffled(self, cards, round, number):
        return cards[::-1]


def any_verb(table, rng, picks):
    """Do what `rng` says, which is the same on every table. `picks` chooses from a hand.

    Returns all that the watcher is entitled to learn: the faces that are put before its eyes.
    """

    def card(zone):
        slot = rng.choice(table.slots(zone))
        return picks.choice(table.cards(zone)) if zone in LAYOUT.hands else slot

    def face(zone, which):
        return which if isinstance(which, str) else table.cards(zone)[which - 1]

    zone = rng.choice([zone for zone in PLACES if table.count(zone)])
    other, up = rng.choice([place for place in PLACES if place != zone]), rng.random() < 0.3
    verb, which = (
        rng.choice(["move", "deal", "exchange", "show", "show", "hide", "shuffle"]),
        card(zone),
    )
    picked = face(zone, which)
    if verb == "move":
        table.move(zone, other, which, face_up=up)
        return [picked] * (up or other == "up")
    if verb == "deal" and zone not in LAYOUT.hands:
        top = face(zone, table.slots(zone)[-1])
        table.deal(zone, other, face_up=up)
        return [top] * (up or other == "up")
    if verb == "exchange" and table.count(other):
        given = face(other, theirs := card(other))
        table.exchange(zone, which, other, theirs, face_up=up)
        return [picked] * (up or other == "up") + [given] * (up or zone == "up")
    if verb == "show":
        table.show(zone, which, to=(to := rng.choice([None, 1, WATCHER])))
        return [picked] * (to != 1)
    if verb == "hide":
        table.hide(zone)
    elif verb == "shuffle" and zone == STOCK:
        table.shuffle(zone)
    return []


@pytest.mark.parametrize("seed", range(40))
def test_a_seat_is_shown_nothing_but_what_follows_from_the_faces_put_before_it(seed):
    shown = defaultdict(set)
    for world in range(60):
        picks, rng, effects = Random(world), Random(seed), []
        table = Table(LAYOUT)
        table.prepare(None, Unshuffled())
        table.begin_round(1, 0, (0, 1, 2), picks.sample(PACK, len(PACK)))
        for zone in HAND[0], HAND[1], GRID[0]:
            table.deal(STOCK, zone, 3 if zone == HAND[0] else 2)
        table.record(effects, [])
        learned = ()
        for _ in range(6):
            learned += (tuple(any_verb(table, rng, picks)),)
            seen = [table.knowledge.faces(zone, 1 << WATCHER) for zone in PLACES]
            told = [Onlooker.at(LAYOUT, WATCHER).redacted(effect) for effect in effects]
            shown[learned].add(repr((seen, told)))
            if any(seen[2] + seen[3]):  # all will see whether that card is the next to leave
                break
    assert [views for views in shown.values() if len(views) > 1] == []
    assert len(shown) < 60 * 6, "no two tables looked alike, so nothing was compared"


def test_showing_one_of_two_twins_does_not_tell_of_the_other():
    table, effects = Table(LAYOUT), []
    table.begin_round(1, 0, (0, 1, 2), "BAA")
    table.deal(STOCK, HAND[0], 3)
    table.record(effects, [])
    for _ in range(2):
        table.show(HAND[0], "A")
    assert table.knowledge.faces(HAND[0], 1 << WATCHER) == ["A", None, None]
    assert [effect["cards"] for effect in effects] == [["A"], ["A"]]
    table.show(HAND[0], ["A", "A"])
    assert table.knowledge.faces(HAND[0], 1 << WATCHER) == ["A", "A", None]
