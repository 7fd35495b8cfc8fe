"""Whatever is typed or sent, the answer is a result or a refusal, and a refusal changes nothing."""

import io
import json
from collections import Counter

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardgolf.engine import Plugins, Refusal
from cardgolf.engine.games import Host
from cardgolf.frontends import pipe
from cardgolf.frontends.protocol.replies import STATUS
from cardgolf.frontends.protocol.requests import REQUESTS

PLUGINS = Plugins()
VARIANTS = list(PLUGINS.variants)
OPTIONS = sorted({info.name for v in PLUGINS.variants.values() for info in v.option_infos()})

quick = settings(max_examples=100)

SCRAPS = [
    *["AS", "10♥", "th", "JK", "joker", "7H", "ß", "İ", "{}", "%s", "bot:", "classic", "true"],
    *["0", "1", "-1", "2", "7", "99", "３", "²", "٣", "1e400", "nan", "-inf", "30.5", "1_0"],
    *["draw", "swap", "take", "discard", "knock", "ready", "flip", "look", "exchange", "all"],
    *["", " ", ",", ";", "\t", "\n", "\0", "\ud800", "\ufe0f", "\u202e", "\x1b[2J", "9" * 5000],
]
scraps = st.sampled_from(SCRAPS)
typed = scraps | st.lists(scraps, max_size=5).map(" ".join) | st.text(max_size=8)
scalars = (
    typed | st.integers(-2, 12) | st.sampled_from([None, True, 0.5, -0.0, 2**53 - 1, 2**63, 1e308])
)
anything = scalars | st.lists(scalars, max_size=3) | st.dictionaries(typed, scalars, max_size=2)
options = st.dictionaries(st.sampled_from([*OPTIONS, "preset", "PACKS "]), scalars, max_size=3)


def hands(variant):
    pack = PLUGINS.rules(variant).pack
    return st.lists(st.sampled_from(pack) | st.sampled_from(pack) | typed, max_size=9)


def assert_clear(refusal):
    assert STATUS[refusal.code] < 500
    assert 10 < len(str(refusal)) < 1000
    assert str(refusal).isprintable()


@quick
@given(st.sampled_from(VARIANTS), st.data())
def test_any_cards_are_scored_and_stacked_or_refused(variant, data):
    cards = data.draw(hands(variant))
    with Host(":memory:", PLUGINS) as host:
        rules = PLUGINS.rules(variant)
        try:
            host.start(variant, ["Ann", "Bob"], stack=cards)
            value, parts = rules.worth(cards)
        except Refusal as refusal:
            return assert_clear(refusal)
    assert value == sum(part.points for _, part in parts)
    return None


@quick
@given(st.sampled_from(VARIANTS), st.integers(1, 10), options)
def test_any_options_give_a_game_that_plays_or_are_refused(variant, players, options):
    with Host(":memory:", PLUGINS) as host:
        try:
            game = host.start(variant, ["bot:random"] * players, options, seed="fuzz")
        except Refusal as refusal:
            assert_clear(refusal)
            assert host.store.position() == 0
        else:
            assert host.play_bots(game.id, limit=5).version > 1 or game.over


@quick
@given(st.sampled_from(VARIANTS), st.integers(0, 12), st.data())
def test_any_move_is_played_as_a_legal_one_or_refused(variant, played, data):
    with Host(":memory:", PLUGINS) as host:
        id = host.start(variant, ["bot:random"] * PLUGINS.rules(variant).players, seed="fuzz").id
        game = host.play_bots(id, limit=played)
        assume(not game.over)  # a player on their own may give up at once
        legal = game.match(PLUGINS).moves
        near = st.sampled_from(legal).map(str.swapcase) | st.just("")
        text = data.draw(st.tuples(near, typed).map(" ".join))
        try:
            assert host.move(id, game.turn, text).last_move in legal
        except Refusal as refusal:
            assert_clear(refusal)
            assert (refusal.code, host.store.position()) == ("illegal_move", game.version)


GAMES = ["running", "open", "over"]
FITTING = {
    "game": st.sampled_from(GAMES),
    "variant": st.sampled_from(VARIANTS),
    "seats": st.lists(st.sampled_from(["Ann", "bot:random", None]) | typed, max_size=2).map(
        lambda others: ["Bob", *others]
    ),
    "seat": st.integers(0, 1),
    "move": st.just("ready") | typed,
    "bot": st.sampled_from(["random", "thumb"]),
    "options": options,
    **dict.fromkeys(["cards", "stack"], hands("scat")),
    **dict.fromkeys(["version", "since", "limit", "after"], st.integers(-1, 4)),
}


@st.composite
def requests(draw):
    """Nearly right, since most requests that are wholly wrong meet the same first check."""
    op = draw(st.sampled_from(list(REQUESTS)))
    request = {"op": op}
    for field in attrs.fields(REQUESTS[op]):
        if field.default is attrs.NOTHING or draw(st.booleans()):
            request[field.name] = draw(FITTING.get(field.name, typed))
    return request | draw(st.dictionaries(st.sampled_from([*request, "id"]), anything, max_size=1))


def answer(host, line):
    """The pipe's one reply to a line. It must then answer the next."""
    before, replies = host.store.position(), io.BytesIO()
    pipe.serve(host, io.BytesIO(line + b'\n{"op": "games", "id": "next"}\n'), replies)
    reply, following = (it for it in map(json.loads, replies.getvalue().splitlines()) if "ok" in it)
    assert (following["id"], following["ok"]) == ("next", True)
    if not reply["ok"]:
        assert_clear(Refusal(**reply["error"]))
        assert host.store.position() == before
    return reply


def test_any_request_is_answered():
    outcomes = Counter()

    @settings(quick, max_examples=250)
    @given(requests())
    def check(request):
        with Host(":memory:", PLUGINS) as host:
            if (state := request.get("game")) in GAMES:
                seats = ["Ann", None if state == "open" else "bot:thumb"]
                request = request | {"game": host.start("golf4", seats).id}
                if state == "over":
                    host.resign(request["game"], 0)
            outcomes[answer(host, json.dumps(request).encode())["ok"]] += 1

    check()
    assert min(outcomes[True], outcomes[False]) > 25


@pytest.fixture(scope="module")
def host():
    with Host(":memory:", PLUGINS) as host:
        yield host


@quick
@given(st.integers(0, 70), st.integers(0, 70), st.binary(max_size=6))
def test_any_bytes_are_answered(host, start, length, noise):
    line = b'{"op":"score","variant":"scat","cards":["AS","KS","2H"],"id":[1.5]}'
    garbled = line[:start] + noise.replace(b"\n", b"") + line[start + length :]
    answer(host, garbled if garbled.strip() else b"?")
