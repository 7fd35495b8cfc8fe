import json
from random import Random

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator
from toys import finished

from cardgolf.frontends.cli import cardgolf
from cardgolf.frontends.protocol.requests import REQUESTS


def closed(schema):
    """The published schemas allow for new fields. Here, one that they lack must be noticed."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    shut = {"additionalProperties": False} if "required" in schema else {}
    return {key: closed(part) for key, part in schema.items()} | shut


@pytest.fixture(scope="module")
def fits():
    schemas = json.loads(CliRunner().invoke(cardgolf, ["schemas"], catch_exceptions=False).stdout)
    return {name: Draft202012Validator(closed(schema)) for name, schema in schemas.items()}


def pipe(cli, requests):
    lines = "".join(f"{json.dumps(request)}\n" for request in requests)
    return [json.loads(line) for line in cli("pipe", input=lines).stdout.splitlines()]


@pytest.mark.parametrize("name", ["request", "reply", "view", "event", "http"])
def test_each_schema_is_a_valid_one(cli, name):
    Draft202012Validator.check_schema(json.loads(cli("schemas", name).stdout))


def test_every_operation_and_its_reply_fit(cli, host, fits):
    game = host.start("golf4", ["Ann", None]).id
    at = {"game": game, "seat": 0}
    requests = [
        {"op": "new", "variant": "scat", "seats": ["A", "bot:random"], "options": {"lives": 2}},
        {"op": "new", "variant": "scat", "seats": ["A", "B"], "seed": None, "stack": ["AS"]},
        {"op": "watch", "game": game, "seat": None, "id": [1]},
        {"op": "follow", "after": 0},
        {"op": "join", "game": game, "name": "Bob", "entropy": "x"},
        {"op": "hint", **at, "bot": "expert"},
        {"op": "move", **at, "move": "ready", "version": 2},
        {"op": "move", **at, "move": "ready"},
        {"op": "substitute", "game": game, "seat": 1, "name": "bot:random"},
        {"op": "resign", **at},
        {"op": "view", **at},
        {"op": "log", **at},
        {"op": "score", "variant": "scat", "cards": ["AS", "AH", "AD"]},
        {"op": "variants"},
        {"op": "games"},
    ]
    assert {request["op"] for request in requests} == set(REQUESTS)
    replies = pipe(cli, requests)
    assert [reply["error"]["code"] for reply in replies if "error" in reply] == ["not_your_turn"]
    assert any("watch" in reply for reply in replies)
    assert any("change" in reply for reply in replies)
    for request in requests:
        fits["request"].validate(request)
    for reply in replies:
        fits["reply"].validate(reply)
    for line in cli("export", game).stdout.splitlines():
        fits["event"].validate(json.loads(line))


@pytest.mark.parametrize(
    ("variant", "options"),
    [("cambio", {"rounds": 1}), ("golf6", {"rounds": 1}), ("schwimmen", {"lives": 1})],
)
def test_the_views_logs_and_events_of_whole_games_and_forks_fit(cli, host, fits, variant, options):
    game = host.start(variant, ["Ann", "Bob"], options | {"turn_limit": 3}, seed="1")
    game = finished(host, host.fork(finished(host, game, Random(1)).id, 2), Random(2))
    at = {"game": game.id, "seat": 1}
    views = [{"op": "view", **at, "version": n} for n in (1, game.version // 2, game.version)]
    log, *replies = pipe(cli, [{"op": "log", **at}, *views])
    fits["reply"].validate(log)
    for reply in replies:
        fits["view"].validate(reply["view"])
    for line in cli("export", game.id).stdout.splitlines():
        fits["event"].validate(json.loads(line))


@pytest.mark.parametrize(
    "request_",
    [
        {},
        {"op": "deal"},
        {"op": "variants", "colour": "red"},
        {"op": "view", "game": "x"},
        {"op": "move", "game": "x", "seat": "0", "move": "draw"},
        {"op": "move", "game": "x", "seat": True, "move": "draw"},
        {"op": "new", "variant": "scat", "seats": [1, 2]},
    ],
)
def test_the_schema_refuses_what_the_pipe_refuses(cli, fits, request_):
    assert pipe(cli, [request_])[0]["error"]["code"] == "bad_request"
    assert not fits["request"].is_valid(request_)
