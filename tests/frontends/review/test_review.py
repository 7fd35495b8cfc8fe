import json
import math
from random import Random
from statistics import fmean, stdev

import pytest
from toys import finished, toy_plugins

from cardgolf.engine import STOCK, Match, Refusal
from cardgolf.engine.games import Host, history
from cardgolf.frontends.bots.levels import LEVELS, Level
from cardgolf.frontends.review.judging import Position
from cardgolf.frontends.review.review import review

HANDS = "9S 8S JK KS 2H 3H 4H 5H"
BLUNDER = ["ready", "ready", "take 3", "take 3", "take 3", "knock", "draw", "swap 1"]


@pytest.fixture
def reviewed(host):
    def run(game, **more):
        return review(list(host.store.read(game.id)), host.plugins, **more)

    return run


def golf4(host, cards, moves=BLUNDER, rounds=1):
    return host.start("golf4", ["Ann", "Bo"], {"rounds": rounds}, "x", [cards], moves)


def test_a_blunder_comes_first_with_the_better_move_and_its_cost(host, reviewed):
    found = reviewed(golf4(host, f"{HANDS} QD AC"))
    worst = found.mistakes[0]
    assert (worst.version, worst.seat, worst.move) == (4, 0, "take 3")
    assert worst.best in ("draw", "knock")
    assert worst.lost == pytest.approx(worst.values[worst.best] - worst.values["take 3"], abs=0.01)
    assert worst.lost > 6
    assert [d.move for d in found.decisions] == BLUNDER
    assert [d.lost for d in found.mistakes] == sorted(
        (d.lost for d in found.decisions if d.lost), reverse=True
    )[:3]


def test_a_decision_is_judged_only_on_what_the_seat_knew(host, reviewed):
    def anns(cards):
        return [d.values for d in reviewed(golf4(host, cards)).decisions if d.seat == 0]

    assert anns(f"{HANDS} QD AC") == anns("KH KD JK KS JH QH 4H 9H QD AC")


def test_a_good_draw_is_luck_and_a_bad_one_is_not_a_mistake(host, reviewed):
    def draw(card):
        moves = ["ready", "ready", "draw", "discard", "knock", "draw", "discard"]
        return reviewed(golf4(host, f"9S 8S 7S 6S 2H 3H 4H 5H QD {card}", moves)).decisions[2]

    good, bad = draw("JK"), draw("JD")
    assert good.luck > 1 > -1 > bad.luck
    assert good.lost == bad.lost == 0


def test_each_result_is_split_between_luck_play_and_the_rest(host, reviewed):
    game = golf4(host, f"{HANDS} QD AC")
    (ann, bo), totals = reviewed(game).players, host.view(game, None).totals
    assert (ann.name, ann.margin, ann.decisions) == ("Ann", totals[1] - totals[0], 4)
    assert ann.luck + ann.play + ann.rest == pytest.approx(ann.margin, abs=0.002)
    assert (ann.luck, ann.play) == pytest.approx((-bo.luck, bo.lost - ann.lost), abs=0.002)


def test_a_round_that_ends_as_dealt_is_all_luck(host, reviewed):
    game = host.start("scat", ["Ann", "Bo"], {"lives": 1}, "x", ["AS KS QS 2H 3D 4C"])
    found = reviewed(game)
    assert (found.unit, found.decisions) == ("lives", ())
    assert [(player.margin, player.luck) for player in found.players] == [(1, 1), (-1, -1)]


def test_luck_averages_zero_even_for_the_better_player_and_explains_the_result(
    host, reviewed, monkeypatch
):
    monkeypatch.setattr("cardgolf.frontends.review.review.JUDGED_IF_LEARNED", 5)
    players = []
    for number in range(40):
        seats = ["bot:expert", "bot:random"][:: (-1) ** number]
        game = host.play_bots(host.start("golf4", seats, {"rounds": 1}, f"luck {number}").id)
        players.append(reviewed(game).players[number % 2])
    luck = [player.luck for player in players]
    assert abs(fmean(luck)) < 3 * stdev(luck) / math.sqrt(40) < fmean(p.margin for p in players)
    assert stdev(p.rest for p in players) < 0.7 * stdev(p.margin for p in players)


@pytest.mark.parametrize(("variant", "length"), [("golf4", {"rounds": 3}), ("scat", {"lives": 2})])
def test_points_lost_rank_the_levels(host, reviewed, monkeypatch, variant, length):
    monkeypatch.setattr(
        "cardgolf.frontends.review.review.JUDGED_IF_LEARNED", 1
    )  # luck is not asked for
    lost = {}
    for pair in ("expert", "easy"), ("medium", "medium"), ("random", "random"):
        for number in range(3):
            game = host.start(variant, [f"bot:{bot}" for bot in pair], length, f"rank {number}")
            for decision in reviewed(host.play_bots(game.id)).decisions:
                lost.setdefault(pair[decision.seat], []).append(decision.lost)
    expert, medium, easy, random = (fmean(lost[b]) for b in ("expert", "medium", "easy", "random"))
    assert expert < medium < easy < random


def test_nothing_of_a_running_round_is_shown(host, reviewed):
    with pytest.raises(Refusal, match="until a round has ended"):
        reviewed(golf4(host, HANDS, BLUNDER[:3]))
    game = golf4(host, f"{HANDS} QD AC", rounds=2)
    before = reviewed(game)
    for move in "ready", "ready", "draw":
        game = host.move(game.id, game.turn, move)
    assert reviewed(game) == before
    assert before.rounds == 1


def test_it_appends_nothing_though_a_bot_is_to_move(host, cli):
    game = host.start("golf4", ["Ann", "bot:medium"], {"rounds": 2}, "x", [HANDS], BLUNDER)
    assert game.bot_to_move
    cli("review", game.id)
    assert host.load(game.id).version == game.version


def test_progress_counts_the_moves(host, reviewed):
    steps = []
    reviewed(golf4(host, HANDS), progress=lambda *step: steps.append(step))
    assert steps == [(done, 8) for done in range(9)]


def test_a_plugin_with_three_players_is_reviewed_by_search():
    with Host(":memory:", toy_plugins()) as host:
        game = host.start("toy", ["Ann", "Bo", "Cy"], {"turn_limit": 2}, "x")
        game = finished(host, game, Random(0))
        found = review(list(host.store.read(game.id)), host.plugins)
        totals = host.view(game, None).totals
    assert found.players[0].margin == totals[0] - fmean(totals[1:])  # high wins here
    assert sum(player.luck for player in found.players) == pytest.approx(0, abs=0.01)
    assert found.mistakes


def test_the_command_puts_the_mistakes_first_and_reads_a_file_alike(host, cli, tmp_path):
    game = golf4(host, f"{HANDS} QD AC")
    report = cli("review", game.id[:6]).stdout
    assert report.startswith("Costliest mistakes\n  1. Round 1, version 4: Ann played take 3; ")
    assert "QD in place of JK would make your hand about" in " ".join(report.split())
    assert "Known then: discard QD; grid ?? ?? JK KS." in report
    record = tmp_path / "game.jsonl"
    record.write_text(cli("export", game.id).stdout)
    assert cli("review", record).stdout == report
    own = json.loads(cli("review", game.id, "--seat", 1, "--json").stdout)
    assert {decision["seat"] for decision in own["decisions"] + own["mistakes"]} == {1}
    assert "no seat 2" in cli("review", game.id, "--seat", 2, status=2).stderr


@pytest.mark.parametrize(
    ("variant", "players", "options"),
    [("cambio", 2, {"snap": True}), ("golf4", 4, {"teams": 2}), ("hearts", 4, {"target": 1})],
)
def test_games_with_several_movers_or_teams_are_reviewed(
    host, reviewed, monkeypatch, variant, players, options
):
    monkeypatch.setitem(LEVELS, "expert", Level(work=1))
    monkeypatch.setattr("cardgolf.frontends.review.review.JUDGED_BY_SEARCH", 1)
    options |= {} if variant == "hearts" else {"rounds": 1}
    game = finished(host, host.start(variant, "ABCD"[:players], options, "x"), Random(3))
    found = reviewed(game)
    seats = [now.last_seat for now in history(host.store.read(game.id))][1:]
    assert [decision.seat for decision in found.decisions] == seats
    for figure in "margin", "luck", "play":
        assert sum(getattr(p, figure) for p in found.players) == pytest.approx(0, abs=0.02)


def test_a_judge_that_samples_finds_no_mistake_among_moves_that_are_equal(monkeypatch):
    def score(table):
        return [int(table.cards(STOCK)[int(table.history[0][1][-1])]), 0]

    plugins = toy_plugins(
        moves=lambda table: [f"bet {n}" for n in range(5)],
        play=lambda table, move: table.end_round(),
        score=score,
        worth=None,
    )
    monkeypatch.setattr("cardgolf.frontends.review.review.JUDGED_BY_SEARCH", 1)
    with Host(":memory:", plugins) as host:
        game = host.start("toy", "AB", {"rounds": 12}, "x", moves=["bet 0"] * 12)
        found = review(list(host.store.read(game.id)), plugins)
    seem_to_lose = [d for d in found.decisions if d.values[d.move] < max(d.values.values())]
    assert len(seem_to_lose) > 6
    assert len(found.mistakes) <= 1


def test_a_loss_that_is_certain_but_tiny_beside_the_rounds_swings_is_no_mistake():
    def score(table):
        cost = {"sound": 0, "fussy": 0.001, "rash": 3}[table.history[0][1]]
        return [int(table.cards(STOCK)[0]) - cost, 0]

    plugins = toy_plugins(
        moves=lambda table: ["sound", "fussy", "rash"],
        play=lambda table, move: table.end_round(),
        score=score,
        worth=None,
    )
    position = Position(Match(plugins.rules("toy"), "x").sight(0), plugins.bot("expert", "toy"))
    assert (position.lost("fussy"), position.lost("rash")) == (0, pytest.approx(3))
