import os
import re
import select
import signal
import subprocess
import sys

import pytest
from toys import toy_plugins

from cardgolf.engine.games import Host, games
from cardgolf.frontends.lines.playing import CLEAR

FRIENDS = ("--seat", "Ann", "--seat", "Bob")
ANY_MOVE = {
    "golf4": "ready\nknock\ntake 1\n",
    "golf6": "".join(f"flip {n}\ntake {n}\n" for n in range(1, 7)),
    "scat": "knock\ntake\n" + "".join(f"discard {r}{s}\n" for r in "A23456789TJQK" for s in "SHDC"),
}


@pytest.mark.parametrize("variant", ANY_MOVE)
def test_a_whole_game_is_played_from_piped_input(cli, host, variant):
    seats = "--seat", "Ann", "--seat", "bot:thumb"
    screen = cli("play", variant, *seats, "--seed", "1", input=ANY_MOVE[variant] * 60).stdout
    (game,) = games(host.store)
    view = host.view(game.game, None)
    assert view.over and "\x1b" not in screen
    for text in (
        "Thumb bot d",
        view.results[0].reasons[0][:30],
        "Scorecard",
        view.prompt,
        view.receipt,
    ):
        assert text in screen


def test_a_mistyped_move_gets_the_legal_ones_and_the_prompt_again(cli):
    screen = cli("play", input="redy\n").stdout
    assert "'redy' is not a legal move now. Legal moves: ready.\nPlayer> " in screen


def test_a_move_cut_short_is_played_and_one_that_could_be_several_is_not(cli, host):
    screen = cli("play", *FRIENDS, input="r\nReady!\nt\nd\nswap3\ntake #3\nKnock!\n").stdout
    assert "That could mean any of: take 1, take 2, take 3, take 4.\nAnn> " in screen
    game = next(games(host.store))
    moves = [host.load(game.game, version).last_move for version in range(2, game.version + 1)]
    assert moves == ["ready", "ready", "draw", "swap 3", "take 3", "knock"]


@pytest.mark.parametrize("code", ["fr", "uk"])
def test_a_game_and_its_replay_are_in_the_language_of_the_settings(cli, host, code):
    cli("settings", "language", code)
    typed = "help\nhint\nscore\nfly\n" + ANY_MOVE["golf4"] * 6
    screen = cli("play", *FRIENDS, "--option", "rounds=2", input=typed).stdout
    (game,) = games(host.store, over=True)
    screen += cli("replay", game.game).stdout
    assert not re.findall(r"\b(?:the|is|to|and|cards?|[Rr]ound|[Mm]oves?|[Ss]tock)\b", screen)


def test_help_hint_and_rules_play_nothing(cli, host):
    screen = cli("play", "golf6", input="help\nhint\nrules\nscore\ntable\nquit\nflip 1\n").stdout
    for text in "Flip slot 1", "Hint: flip", "pair them in columns", "This game: ", "Scorecard":
        assert text in screen
    assert next(games(host.store)).version == 1


def test_the_end_of_input_keeps_every_move_and_resume_goes_on(cli, host):
    left = cli("--db", host.store.name, "play", "golf6", *FRIENDS, input="flip 1\n").stdout
    (game,) = games(host.store)
    assert f"cardgolf resume {game.game} --db {host.store.name}" in left
    assert "Moves: flip 2," in cli("resume", input="").stdout
    assert "Bob wins the game." in cli("resume", game.game[:6], input="resign\n").stdout
    assert "no unfinished game" in cli("resume", status=2).stderr


def test_resume_passes_over_a_game_that_cannot_be_played_and_can_change_the_seats(cli, host):
    older, waiting = host.start("scat", "AB"), host.start("golf4", ["Ann", None])
    assert older.id in cli("resume", input="").stdout
    cli("resume", waiting.id, "--seat", "Ann", "--seat", "bot:thumb", input="ready\n")
    cli("resume", "--seat", "Cy", "--seat", "bot:thumb", input="")
    assert host.load(waiting.id).names == ("Cy", "bot:thumb")


def test_resume_passes_over_a_game_whose_rules_have_a_newer_version(cli, host, monkeypatch):
    older = host.start("scat", "AB")
    with Host(plugins=toy_plugins()) as earlier:
        stranded = earlier.start("toy", "AB")
    monkeypatch.setattr(
        "cardgolf.frontends.cli.parameters.Plugins", lambda: toy_plugins({"version": 2})
    )
    assert older.id in cli("resume", input="").stdout
    assert "version 2 is installed" in cli("resume", stranded.id, status=2).stderr


def test_resume_opens_on_a_showdown_that_the_player_has_not_seen(cli, host):
    moves = ["ready", "ready", "knock", "draw", "discard", "ready"]
    host.start("golf4", ["Ann", "bot:thumb"], moves=moves)
    assert "Showdown, round 1" in cli("resume", input="ready\n").stdout
    assert "Showdown, round 1" not in cli("resume", input="").stdout


def test_resigning_from_a_larger_game_hands_the_seat_to_a_bot(cli, host):
    cli("play", *FRIENDS, "--seat", "Cy", input="resign\n")
    assert next(games(host.store)).seats == ["bot:medium", "Bob", "Cy"]


class Terminal:
    """Line mode on a real pseudo-terminal."""

    def __init__(self, *arguments):
        self.screen, child = pytest.importorskip("pty").openpty()
        command = [sys.executable, "-m", "cardgolf.frontends.cli", "play", "--plain", *arguments]
        self.process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, preexec_fn=self._hear
        )
        os.close(child)

    @staticmethod
    def _hear():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a job in the background inherits ignoring it

    def interrupt(self):
        """readline misses a Ctrl-C that comes just after its prompt, so press it until it tells."""
        for _ in range(12):
            self.process.send_signal(signal.SIGINT)
            if select.select([self.screen], [], [], 5)[0]:
                return

    def until(self, ending, typed=None):
        if typed is not None:
            os.write(self.screen, f"{typed}\n".encode())
        seen = ""
        while ending not in seen:
            assert select.select([self.screen], [], [], 60)[0], seen
            seen += os.read(self.screen, 4096).decode()
        return seen


def cards(text):
    return re.findall(r"\[(\w\w)\]", text)


def test_friends_get_a_pause_and_a_cleared_screen_and_ctrl_c_says_how_to_resume():
    terminal = Terminal("scat", "--seed", "1", *FRIENDS)
    assert not cards(terminal.until("Pass the keyboard to Ann"))
    anns = cards(terminal.until("Ann> ", ""))[-3:]
    curtain = terminal.until("Pass the keyboard to Bob", "knock")
    assert not cards(curtain.rpartition(CLEAR)[2]) and CLEAR in curtain
    bobs = terminal.until("Bob> ", "")
    assert "Ann knocks." in bobs and not set(anns) & set(cards(bobs))
    terminal.interrupt()
    assert CLEAR in terminal.until("cardgolf resume")
    assert terminal.process.wait() == 0


def test_the_first_look_is_wiped_once_taken():
    terminal = Terminal("golf4", "--seed", "1", "--seat", "Ann", "--seat", "bot:thumb")
    near = cards(terminal.until("Ann> "))[-2:]
    _, cleared, after = terminal.until("Ann> ", "ready").rpartition(CLEAR)
    assert cleared and not any(card in after for card in near)
    terminal.until("cardgolf resume", "quit")
    assert terminal.process.wait() == 0


SNAP = "2S 3S 4S 5S 6H 7H 9H 8H 9D".split()  # noqa: SIM905


def test_three_cards_are_passed_in_one_line_and_nobody_else_is_told_them(cli, host):
    game = host.start("hearts", ["Ann", "Bob", "bot:random", "bot:random"], seed="1")
    cards = [move.split()[1] for move in host.view(game, 0).moves[:3]]
    screen = cli("resume", input=f"pass {' '.join(cards)}\n").stdout
    assert host.load(game.id).waiting == (1,)
    assert not [card for card in cards if card in screen.partition("Ann> ")[2].partition("\n")[2]]


def test_a_chance_to_move_out_of_turn_is_offered_before_the_bot_moves(cli, host):
    seats, opening = ["bot:random", "Ann"], ["ready"] * 2
    game = host.start("cambio", seats, {"snap": True}, "1", SNAP, opening)
    screen = cli("resume", input="3\n").stdout
    assert host.load(game.id, 4).last_move == "snap 3"
    assert "3 [  ]" in screen
    game = host.start("cambio", seats, {"snap": True}, "1", SNAP, opening)
    cli("resume", game.id, input="\n")
    assert host.load(game.id, 4).last_seat == 0


def test_a_friend_takes_the_keyboard_by_name_to_move_out_of_turn(cli, host):
    game = host.start("cambio", ["Ann", "Bob"], {"snap": True}, "1", SNAP, ["ready"] * 2)
    screen = cli("resume", input="bob\n\nbob\nsnap 3\nknock\n").stdout
    assert "type your name: Bob." in screen and "Pass the keyboard" not in screen
    moved = [host.load(game.id, version) for version in (4, 5)]
    assert [(now.last_seat, now.last_move) for now in moved] == [(1, "snap 3"), (0, "knock")]


def test_the_scorecard_adds_up_the_teams(cli, host):
    game = host.start("golf4", ["bot:thumb"] * 4, {"teams": 2, "rounds": 1}, "1")
    screen, (a, b, c, d) = cli("resume").stdout, host.view(game.id, None).totals
    assert f"Team total {a + c} {b + d} {a + c} {b + d}" in " ".join(screen.split())
