"""Tries at past mistakes, and the list of those to practise."""

import json
from concurrent.futures import Future

import pytest

from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.club.routing import Request, respond
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.protocol.jobs import inline
from cardgolf.frontends.protocol.waiting import finish

STACK = "KS KH AD AC 5D 6D 7D 8D QC"
BLUNDER = 4
"""The version at which Ann breaks up a pair of aces for a queen."""


class Device:
    def __init__(self, service, secret):
        self.service, self.cookie = service, Cookie(secret)

    def __call__(self, route, token=None, status=200, query=None, **body):
        method, path = route.split()
        headers = {"authorization": f"Bearer {token}"} if token else {}
        request = Request(
            method, path, query or {}, headers, json.dumps(body).encode(), self.cookie
        )
        response = finish(respond(self.service, request))
        assert response.status == status, response
        return json.loads(response.content.content)

    def start(self, rival="bot:thumb", rounds=1):
        options = {"rounds": rounds, "turn_limit": 1}
        seats = ["Ann", rival]
        made = self("POST /games", variant="golf4", seats=seats, options=options, stack=STACK)
        return made["game"], made["tokens"][0]

    def blunder(self, rounds=1):
        game, token = self.start(rounds=rounds)
        for move in "ready", "take 3":
            self(f"POST /games/{game}/moves", token, move=move)
        return game

    def tries(self, game, move=None, version=BLUNDER, **more):
        return self(f"POST /games/{game}/tries", version=version, move=move, **more)

    def due(self):
        return [mistake["game"] for mistake in self("GET /practice")["mistakes"]]


@pytest.fixture
def jobs():
    return []


@pytest.fixture
def service(host, jobs):
    return Service(host, lambda job: jobs.append(job) or inline(job))


@pytest.fixture
def ann(service):
    return Device(service, "Ann's")


def test_a_position_shows_what_the_seat_remembered_and_not_the_answer(ann):
    position = ann.tries(ann.blunder())
    cards = {zone["zone"]: zone["cards"] for zone in position["view"]["zones"]}
    assert (cards["grid/0"], cards["grid/1"]) == ([None, None, "AD", "AC"], [None] * 4)
    assert "take 3" in [offer["move"] for offer in position["view"]["offers"]]
    assert position["earlier"][-1] == "Thumb bot is ready."
    assert "answer" not in position


def test_a_try_is_judged_as_the_review_judges_and_explained_in_the_language_asked_for(ann):
    game = ann.blunder()
    (mistake,) = (
        made
        for made in ann(f"GET /games/{game}/review")["review"]["decisions"]
        if made["version"] == BLUNDER
    )
    right = ann.tries(game, mistake["best"])["answer"]
    assert (right["right"], right["lost"], right["played_lost"]) == (True, 0, mistake["lost"])
    wrong = ann.tries(game, "take 4", query={"lang": "fr"})["answer"]
    assert not wrong["right"] and wrong["lost"] > 5 and wrong["best"] == mistake["best"]
    assert "Q♣ à la place de A♣ vous coûterait" in wrong["reason"]


def test_the_first_rounds_of_a_review_can_be_had_before_the_rest(ann, host):
    game = ann.blunder(rounds=2)
    while not (now := host.play_bots(game)).over:
        host.move(game, 0, host.view(now, 0).moves[0])
    first, whole = (ann(f"GET /games/{game}/review", query={"so_far": "1"}) for _ in range(2))
    assert (first["review"]["rounds"], whole["review"]["rounds"]) == (1, 2)
    assert first["review"]["decisions"] == whole["review"]["decisions"][: first["done"]]


def test_a_review_that_is_not_whole_gives_only_its_progress_unless_asked(ann, host):
    game = ann.blunder(rounds=2)
    while not (now := host.play_bots(game)).over:
        host.move(game, 0, host.view(now, 0).moves[0])
    assert ann(f"GET /games/{game}/review").keys() == {"ok", "done", "total"}


def test_what_is_got_wrong_comes_back_first_and_what_is_got_right_is_retired(ann):
    assert ann("GET /practice") == {
        "ok": True, "mistakes": [], "retired": 0, "games": 0, "searching": False
    }  # fmt: skip
    older, newer = ann.blunder(), ann.blunder()
    assert ann.due() == [newer, older]
    best = ann.tries(older, "take 4")["answer"]["best"]
    assert ann.due() == [older, newer]
    ann.tries(older, best)
    assert (ann.due(), ann("GET /practice")["retired"]) == ([newer], 1)


def test_a_game_is_searched_once_though_the_server_restarts(ann, host, jobs):
    game = ann.blunder()
    assert ann.due() == [game]
    assert [job.urgent for job in jobs] == [False]
    ann.service = Service(host, run=pytest.fail)
    assert ann.due() == [game]


def test_the_list_waits_for_no_search_and_starts_one_at_a_time(ann, host):
    *_, latest = (ann.blunder() for _ in range(3))
    queued = []
    ann.service = Service(host, lambda job: queued.append((job, Future())) or queued[-1][1])
    for _ in range(2):
        assert ann("GET /practice")["searching"]
    ((job, outcome),) = queued
    outcome.set_result(job())
    assert (ann.due(), len(queued)) == ([latest], 2)


def test_a_slow_search_goes_on_from_where_it_stopped(ann, jobs, monkeypatch):
    monkeypatch.setattr("cardgolf.frontends.review.practice.SEARCH_SECONDS", -1)
    game = ann.blunder()
    assert ann("GET /practice")["mistakes"] == [{"game": game, "version": BLUNDER}]
    assert [job().version for job in jobs] == [2, BLUNDER, ann.service.host.load(game).version]


def test_mistakes_follow_the_profile_to_another_device_and_reach_nobody_else(ann, service):
    game, stranger, phone = ann.blunder(), Device(service, "Bob's"), Device(service, "her phone")
    best = stranger.tries(game, "take 4")["answer"]["best"]
    stranger.tries(game, best)
    assert (stranger.due(), ann.due()) == ([], [game])
    own = phone.blunder()
    assert phone.due() == [own]
    phone.tries(own, best)
    phone("POST /profile/links/use", link=ann("POST /profile/links")["link"])
    assert phone.due() == ann.due() == [game]


def test_moves_that_may_be_another_players_are_not_practised(ann, host):
    shared, _ = ann.start(rival="Bob")
    stood_in, _ = ann.start()
    host.substitute(stood_in, 0, "bot:thumb")
    for game in shared, stood_in:
        for seat, move in (0, "ready"), (1, "ready"), (0, "take 3"), (1, "take 3"):
            assert host.move(game, seat, move).over == (seat == 1 and move != "ready")
    original = Device(ann.service, "Bob's").blunder()
    fork = ann(f"POST /games/{original}/fork", version=BLUNDER, seat=0)["game"]
    assert host.load(fork).over
    assert ann.due() == []


def test_a_running_game_gives_no_position_even_from_a_finished_round(ann):
    game = ann.blunder(rounds=2)
    assert ann.due() == []
    ann.tries(game, status=403)


@pytest.mark.parametrize(
    ("version", "move", "status"), [(1, None, 400), (-1, None, 400), (99, None, 400), (4, "x", 409)]
)
def test_a_try_at_no_position_or_with_no_legal_move_is_refused(ann, version, move, status):
    ann.tries(ann.blunder(), move, version, status=status)


def test_a_game_whose_search_fails_keeps_no_other_from_practice(ann, host):
    older, broken = ann.blunder(), ann.blunder()

    def run(job):
        if job.work.args[0][0].stream != broken:
            return inline(job)
        (outcome := Future()).set_exception(job.failure("It broke."))
        return outcome

    ann.service = Service(host, run)
    assert ann.due() == [older]
