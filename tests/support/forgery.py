"""Real games to verify, and the ways of forging them that any verifier must find unaided."""

import json
from copy import deepcopy
from hashlib import sha256
from random import Random
from unittest import mock

import rfc8785

from cardgolf.engine.games import export

# Short games. Nobody knocks in a hurry, so the stock runs out and is shuffled again.
OPTIONS = {
    "golf4": {"rounds": 2},
    "golf6": {"rounds": 2},
    "golf9": {"rounds": 2},
    "cambio": {"rounds": 2},
    "scat": {"lives": 2, "triple": 30.5},
    "schwimmen": {"lives": 2},
}


def start(host, variant, seats, rng, **more):
    """A game whose secret seed comes from `rng`, though it is not marked as seeded."""
    ids = Random()
    token = lambda size: (rng if size == 32 else ids).randbytes(size).hex()  # noqa: E731
    with mock.patch("secrets.token_hex", token):
        return host.start(variant, seats, OPTIONS[variant], **more)


def play(host, game, rng, patience=0):
    """Each move made, with the game after it. Round 1 opens with `patience` idle moves."""
    while not game.over:
        moves = game.match(host.plugins).moves
        idle = [move for move in moves if move in ("draw", "discard")]
        move = rng.choice(idle if idle and game.version < patience else moves)
        game = host.move(game.id, game.turn, move)
        yield move, game


def events_of(host, game):
    return [json.loads(line) for line in export(host.store.read(game.id))]


def text_of(events):
    return "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events)


def rehashed(events):
    """The events numbered and chained afresh, as a careful forger would leave them."""
    previous, forged = "", []
    for version, event in enumerate(events, 1):
        fields = {key: event[key] for key in ("stream", "type", "data")} | {"version": version}
        previous = sha256(rfc8785.dumps(fields | {"previous": previous})).hexdigest()
        forged.append(fields | {"hash": previous})
    return forged


def _other(face):
    return "7H" if face != "7H" else "8H"


def _swap_bottom(effect):
    cards = effect["cards"]
    other = next(index for index, card in enumerate(cards) if card != cards[0])
    cards[0], cards[other] = cards[other], cards[0]


def _change_first(cards):
    cards[0] = _other(cards[0])


_EFFECT_FORGERIES = {
    "dealt": _swap_bottom,
    "shuffled": _swap_bottom,
    "moved": lambda effect: _change_first(effect["cards"]),
    "exchanged": lambda effect: _change_first(effect["back"]["cards"]),
    "shown": lambda effect: _change_first(effect["cards"]),
    "scored": lambda effect: _change_first(next(filter(None, effect["cards"]))),
    "turned": lambda effect: effect.update(kind="conjured"),
}


def forged_cards(events):
    """For the last effect of each kind: the kind, its version, and a record with it changed."""
    places = {
        effect["kind"]: (index, number)
        for index, event in enumerate(events)
        for number, effect in enumerate(event["data"]["effects"])
        if effect["kind"] in _EFFECT_FORGERIES and any(effect.get("cards", "?"))
    }
    for kind, (index, number) in places.items():
        forged = deepcopy(events)
        _EFFECT_FORGERIES[kind](forged[index]["data"]["effects"][number])
        yield kind, index + 1, rehashed(forged)


def changed(events, version, **data):
    """The record with some of one event's data replaced, and its hashes left alone."""
    forged = deepcopy(events)
    forged[version - 1]["data"].update(data)
    return forged


def bad_fields(events):
    """Each version, and a well-hashed record in which a field of that event cannot be used."""
    seated, played = (
        next(event["version"] for event in events if event["type"] == kind)
        for kind in ("seated", "played")
    )
    times = ["2026-13-45T99:99:99Z", "2026-02-30T12:00:00Z", "2026-01-01T24:00:00Z", 7]
    times += ["0000-01-01T00:00:00Z", "2026-01-01T12:00:00.500Z", "2026-01-01"]
    changes = [(version, {"time": time}) for time in times for version in (1, played)]
    changes += [(1, {"fork": {"game": "../x", "version": 1}}), (1, {"goal": "middle"})]
    changes += [(1, {"title": 7}), (1, {"seeded": 0}), (1, {"rules": "1"})]
    changes += [(1, {"format": 2, "teams": teams}) for teams in ([0], [0, 99])]
    changes += [(seated, {"name": None}), (seated, {"seat": 9}), (played, {"move": ["draw"]})]
    changes += [(played, {"seat": True}), (played, {"seat": -1})]
    *others, ended = events[-1]["data"]["effects"]
    changes.append((len(events), {"effects": [*others, ended | {"winners": [9]}]}))
    for version, data in changes:
        yield version, rehashed(changed(events, version, **data))


def with_rows(events):
    """A consistent record of the same game, on grids that keep their rows."""
    *others, grid = events[0]["data"]["zones"]
    assert grid["kind"] == "grid"
    return rehashed(changed(events, 1, zones=[*others, grid | {"columns": 0, "rows": 2}]))
