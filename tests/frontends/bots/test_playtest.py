"""Playtests of small games whose answers are known."""

import json

import pytest
from toys import toy_plugins

from cardgolf.frontends.bots.arena import Contest, on_cores
from cardgolf.frontends.bots.playtest import playtest, words


def first_wins():
    """The first seat wins at once by `grab`, and loses by `blunder`."""

    def play(table, move):
        table.end_game([int(move == "blunder")])

    return toy_plugins(
        moves=lambda table: ["blunder", "grab"], play=play, rule_of_thumb=lambda: "grab"
    )


def endless():
    return toy_plugins(moves=lambda table: ["wait"], play=lambda table, move: table.end_turn())


def report_on(plugins, bot, against=(), **options):
    with on_cores(1) as venue:
        return playtest(Contest("toy", (bot, bot), "known", options, plugins), against, 40, venue)[
            0
        ]


def test_a_first_seat_that_always_wins_has_an_edge_and_the_losing_move_is_unused():
    report = report_on(first_wins, "naive")
    assert [seat.win_rate for seat in report.seats] == [1, 0]
    assert report.seats[0].win_rate_interval[0] > 0.85
    assert (report.moves_a_round, report.choices_a_turn.value) == (1, 2)
    assert (report.unused_moves, report.leader_loses) == (["blunder"], None)
    assert "There is an edge for seat 0." in dict(words.findings(report))["Seats"]
    assert report.skill.value == pytest.approx(0.75, abs=0.15)  # as the second seat, half the time


def test_a_game_of_no_choices_runs_to_its_limit_which_an_option_changes():
    report = report_on(endless, "random", [("turn_limit", 5)], turn_limit=2)
    assert (report.at_the_turn_limit.value, report.forced_turns.value) == (1, 1)
    (changed,) = report.against
    assert (report.moves_a_round, changed.moves_a_round) == (4, 10)
    assert (changed.change_in_moves.value, changed.change_in_first_seat.value) == (6, 0)
    assert "No edge is shown." in dict(words.findings(report))["Seats"]


def test_the_command_gives_words_json_and_a_page(cli, tmp_path):
    asked = "playtest", "scat", "--bot", "thumb", "--games", 6, "--jobs", 1, "--seed", "a"
    assert (
        "With lives=1" in cli(*asked, "--against", "lives=1", "--html", tmp_path / "r.html").output
    )
    assert "<iframe" in (tmp_path / "r.html").read_text("utf-8")
    report = json.loads(cli(*asked, "--json").output)
    assert (report["games"], len(report["seats"]), report["against"]) == (6, 2, [])
    assert "no option 'colour'" in cli(*asked, "--against", "colour=red", status=2).stderr
