"""Turn clocks, on a time that the test winds on."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest

from cardgolf.engine.games import audit, log
from cardgolf.eventstore import StoreError
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.club.routing import Request, respond
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.protocol.waiting import finish


class Evening:
    """A game with 20 seconds a move. Events' times are rounded down, so a move is given 21."""

    def __init__(self, host, monkeypatch):
        self.host, self.now = host, 2_000_000_000
        self.clock = 20
        monkeypatch.setattr("cardgolf.engine.loop.decisions.now", self.time)
        self.restart()

    def time(self):
        return f"{datetime.fromtimestamp(self.now, UTC):%Y-%m-%dT%H:%M:%SZ}"

    def restart(self):
        self.service = Service(self.host, clock=lambda: self.now)
        self.servers = [self.service]

    def ask(self, method, path, token=None, **body):
        headers = {"authorization": f"Bearer {token}"} if token else {}
        request = Request(method, path, {}, headers, json.dumps(body).encode(), Cookie("secret"))
        return json.loads(finish(respond(self.service, request)).content.content)

    def start(self, *seats, variant="golf4", **options):
        asked = {
            "variant": variant,
            "seats": seats,
            "options": options,
            "clock": self.clock,
            "seed": "1",
        }
        made = self.ask("POST", "/games", **asked)
        self.id, self.tokens = made["game"], made["tokens"]

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.tick()

    def tick(self):
        for server in self.servers:
            for id in server.clocks.due():
                finish(server.clocks.run(id))

    def play(self, *moves):
        for move in moves:
            self.host.move(self.id, self.game.turn, move)

    def since(self, version):
        entries = log(self.host.store.read(self.id), None, version)
        return [(entry.seat, entry.name or entry.move.split()[0]) for entry in entries]

    game = property(lambda self: self.host.load(self.id))
    room = property(lambda self: self.ask("GET", f"/games/{self.id}/room"))


@pytest.fixture
def evening(host, monkeypatch):
    return Evening(host, monkeypatch)


def test_when_time_is_up_a_bot_makes_that_one_turn_and_the_record_says_so(evening, host):
    evening.start("Ann", "Bob")
    evening.play("ready", "ready")
    evening.wait(15)
    evening.play("draw")
    evening.wait(20)
    assert (evening.room["left"], evening.game.version) == ([1, None], 4)
    evening.wait(1)
    first, (seat, _), last = evening.since(4)
    assert (first, seat, last) == ((0, "bot:medium"), 0, (0, "Ann"))
    assert evening.room["left"] == [None, 24]  # with time to watch the bot's move
    evening.wait(24)
    assert {seat for seat, _ in evening.since(7)} == {1}
    assert (evening.game.names, evening.game.turn) == (("Ann", "Bob"), 0)
    (report,) = audit([(evening.id, host.store.read(evening.id))], host.plugins)
    assert (report.fault, report.versions) == (None, evening.game.version)


def test_after_three_in_a_row_the_bot_keeps_the_seat_until_its_owner_is_back(evening, host):
    def move():
        evening.play(evening.game.match(host.plugins).moves[0])

    def until_her_turn():
        while evening.game.turn != 0:
            move()

    def miss():
        """Who has Ann's seat once her time has run out."""
        until_her_turn()
        version = evening.game.version
        evening.wait(evening.room["left"][0])
        assert evening.game.version > version
        return evening.game.names[0]

    evening.start("Ann", "Bob")
    assert [miss(), miss()] == ["Ann", "Ann"]
    until_her_turn()
    move()  # she is here after all
    assert [miss(), miss(), miss()] == ["Ann", "Ann", "bot:medium"]
    host.substitute(evening.id, 0, "Ann")
    assert miss() == "Ann"


@pytest.mark.parametrize("seats", [("Ann", "Bob", "Cy"), ("Ann", "bot:random")])
def test_a_game_that_everyone_has_left_pauses(evening, host, seats):
    evening.start(*seats)
    evening.wait(300)
    paused, position = evening.game, host.store.position()
    assert (evening.room["paused"], paused.over, paused.bot_to_move) == (True, False, None)
    evening.wait(100)
    assert (host.store.position(), evening.service.clocks.due()) == (position, [])
    evening.play(evening.game.match(host.plugins).moves[0])
    evening.wait(40)
    assert (paused.turn, "bot:medium") in evening.since(paused.version)


@pytest.mark.parametrize("limit", [1, 2])
@pytest.mark.parametrize("seats", [("Ann", "Bob"), ("Ann", "bot:random"), ("bot:random", "Ann")])
def test_a_game_near_its_end_is_not_played_out_either(evening, host, seats, limit):
    evening.start(*seats, rounds=1, turn_limit=limit)
    evening.wait(200)
    evening.restart()
    evening.wait(50)
    assert (evening.room["paused"], evening.game.over) == (True, False)
    while not evening.game.over:
        evening.play(evening.game.match(host.plugins).moves[0])


def test_a_clock_ends_a_game_for_the_player_who_stayed(evening):
    evening.start("Ann", "Bob", rounds=1)
    evening.play("ready")
    evening.wait(21)
    evening.play("knock")
    evening.wait(24)
    assert (evening.game.over, evening.game.names) == (True, ("Ann", "Bob"))


def test_whoever_comes_back_to_a_paused_game_has_time_to_finish_their_turn(evening):
    evening.start("Ann", "bot:random")
    evening.wait(100)
    assert (evening.room["paused"], evening.room["misses"]) == (True, [2, 0])
    evening.play("draw")
    assert (evening.room["left"], evening.room["misses"]) == ([21, None], [0, 0])


def test_lending_a_seat_and_taking_it_back_wins_no_time(evening, host):
    evening.start("Ann", "Bob")
    evening.wait(10)
    for seat, name in (0, "bot:expert"), (0, "Ann"), (1, "bot:easy"), (1, "Bob"):
        host.substitute(evening.id, seat, name)
    assert evening.room["left"] == [11, None]


def test_no_clock_runs_during_a_showdown_whoever_moves_first_after_it(evening):
    evening.start("Ann", "Bob")
    evening.play("ready", "ready", "knock", "draw", "discard")
    evening.wait(2)
    assert evening.room["left"] == [None, 29]
    evening.play("ready")
    assert evening.room["left"] == [29, None]


@pytest.mark.parametrize("restarted", [True, False])
def test_just_the_time_that_the_server_was_down_is_given_back(evening, restarted):
    evening.start("Ann", "Bob")
    for gone, left in (7, 14), (6, 8):  # each outage begins just after a note
        evening.wait(gone)
        assert evening.room["left"] == [left, None]
        evening.now += 3600
        if restarted:
            evening.restart()
        else:
            assert evening.room["left"] == [left, None]
        evening.tick()
        assert evening.room["left"] == [left, None]
    evening.wait(7)
    assert evening.game.version == 1
    evening.wait(1)
    assert evening.since(1) == [(0, "bot:medium"), (0, "ready"), (0, "Ann")]


def test_time_counts_while_any_server_is_up(evening):
    evening.start("Ann", "Bob")
    evening.wait(4)
    first = evening.service
    evening.restart()
    evening.servers.append(first)
    evening.wait(6)
    evening.servers.remove(first)
    evening.wait(11)
    assert evening.since(1) == [(0, "bot:medium"), (0, "ready"), (0, "Ann")]


def test_nothing_is_written_for_the_clocks_while_no_game_has_one(evening, host):
    host.start("golf4", ["Ann", "Bob"])
    evening.wait(30)
    assert host.store.position() == 1


def test_no_rival_can_call_in_a_bot_before_the_clock_runs_out(evening):
    game = evening.ask("POST", "/games", variant="golf4", seats=["Ann", "Bob"], clock=600)["game"]
    assert evening.ask("GET", f"/games/{game}/access")["patience"] == 600


def test_a_move_that_comes_while_the_bot_thinks_stands_alone(evening):
    evening.start("Ann", "Bob")
    evening.wait(20)
    evening.now += 1
    thinking = evening.service.clocks.run(evening.id)
    evening.play("ready")
    finish(thinking)
    assert evening.since(1) == [(0, "ready")]


def test_each_seat_that_is_waited_for_has_its_own_clock(evening):
    evening.start("Ann", "Bob", "bot:random", "bot:random", variant="hearts")
    evening.wait(10)
    assert evening.room["left"] == [11, 11, None, None]
    before = evening.game.version
    evening.wait(12)
    turn = ["bot:medium", "pass", "pass", "pass"]
    assert evening.since(before)[:10] == [
        (seat, done) for seat, name in enumerate(["Ann", "Bob"]) for done in [*turn, name]
    ]


def test_each_of_two_partners_has_a_clock_and_a_count_of_their_own(evening):
    evening.start("Ann", "Bob", "Cy", "Di", teams=2)
    evening.wait(21)
    evening.play("ready")
    assert (evening.room["left"], evening.room["misses"]) == ([None, None, 24, None], [1, 0, 0, 0])


def test_the_winner_of_a_trick_has_a_whole_clock_to_lead(evening, host):
    evening.start("Ann", "Bob", "Cy", "Di", variant="hearts")
    while True:
        match, seat = evening.game.match(host.plugins), evening.game.turn
        evening.now += 3 * bool(match.table.notes)  # not while all are passing
        evening.tick()
        evening.play(match.moves[-1])
        if match.table.notes and evening.game.turn == seat:
            break
    assert evening.room["left"][seat] == 21


def test_no_clock_runs_while_a_page_still_shows_the_bots_moves(evening, host):
    evening.start("Ann", "bot:random", "bot:random", "bot:random")
    evening.play("ready")
    host.play_bots(evening.id)
    assert evening.room["left"][0] == 21 + 3 * 3


def test_no_clock_runs_while_the_store_refuses_moves_and_health_says_so(evening, host, monkeypatch):
    evening.start("Ann", "Bob")
    evening.wait(7)
    with monkeypatch.context() as patches:
        patches.setattr(host.store.backend, "insert", Mock(side_effect=StoreError("It is full.")))
        for _ in range(60):
            with suppress(StoreError):
                evening.wait(1)
        assert evening.ask("GET", "/health")["error"]["code"] == "store_error"
    assert evening.ask("GET", "/health") == {"ok": True}
    evening.wait(1)
    assert (evening.room["left"], evening.game.version) == ([13, None], 1)


def test_after_an_outage_no_rival_can_call_in_a_bot_while_the_clock_has_time(evening):
    evening.start("Ann", "Bob")
    evening.wait(4)
    evening.now += 3600
    evening.restart()
    evening.tick()
    refusal = evening.ask("POST", f"/games/{evening.id}/stand-in", evening.tokens[1])["error"]
    assert refusal["message"] == "The player still has 17 s to move."
    access = evening.ask("GET", f"/games/{evening.id}/access")
    assert access["patience"] - access["idle"] == 17


def test_a_clock_may_be_a_week_and_then_costs_three_notes_a_day(evening, host):
    week, asked = 7 * 24 * 3600, {"variant": "golf4", "seats": ["Ann", "Bob"]}
    assert "a week" in evening.ask("POST", "/games", clock=week + 1, **asked)["error"]["message"]
    evening.clock = week
    evening.start("Ann", "Bob")
    evening.wait(1)
    before = host.store.position()
    for _ in range(24 * 3600 // 4):
        evening.now += 4
        evening.tick()
    assert (host.store.position() - before, evening.room["left"][0]) == (2, week - 24 * 3600)


def test_with_no_clock_a_full_disk_does_not_use_up_the_others_patience(evening, host, monkeypatch):
    evening.clock = None
    evening.start("Ann", "Bob")
    with monkeypatch.context() as patches:
        patches.setattr(host.store.backend, "insert", Mock(side_effect=StoreError("It is full.")))
        evening.ask("POST", f"/games/{evening.id}/moves", evening.tokens[0], move="ready")
        for _ in range(200):
            with suppress(StoreError):
                evening.wait(1)
    evening.wait(1)
    refusal = evening.ask("POST", f"/games/{evening.id}/stand-in", evening.tokens[1])["error"]
    assert refusal["message"] == "The player still has 120 s to move."
