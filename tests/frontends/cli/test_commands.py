import json
import subprocess
import sys

import pytest

from cardgolf.engine.games import games

BOTS = ("--seat", "bot:thumb", "--seat", "bot:random")


def install(folder, monkeypatch, name, module):
    (info := folder / f"{module}-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {name}\n")
    (info / "entry_points.txt").write_text(f"[cardgolf]\n{name} = {module}\n")
    monkeypatch.syspath_prepend(folder)


def test_settings_choose_the_game_the_name_the_bot_and_house_rules(cli):
    assert "Four-card Golf: Player, Medium bot." in cli(input="").stdout
    for key, value in ("game", "GOLF6"), ("name", "Zoë"), ("bot", "thumb"), ("golf6.two", "-2"):
        cli("settings", key, value)
    assert json.loads(cli("settings", "--json").stdout)["golf6.two"] == -2
    screen = cli("--plain", input="rules\n").stdout
    assert (
        "Six-card Golf: Zoë, Thumb bot." in screen and "two=-2" in screen.partition("This game")[2]
    )
    assert "golf6.two" not in cli("settings", "golf6.two", "default").stdout


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("play snap", "golf4"),
        ("play --option rounds", "KEY=VALUE"),
        ("play --option rounds=0", "1 to 100"),
        ("play --seat Ann", "2 to 8 players"),
        ("play --seat Ann --seat bot:hal", "medium"),
        ("rules snap", "scat"),
        ("score golf4 AS AS 2S 3S", "AS is there 2 times"),
        ("score scat AS JK 2S", "'JK' is not a card"),
        ("settings colour red", "game, name, bot"),
        ("settings bot hal", "expert"),
        ("settings golf4.rounds 0", "1 to 100"),
        ("resume abc", "no game 'abc'"),
        ("replay missing.jsonl", "missing.jsonl: No such file"),
        ("audit --receipt nonsense", "not a receipt"),
        ("new-variant 9lives", "my-game"),
        ("new-variant golf4", "already a game"),
        ("games --db mysql://x", "postgresql://"),
    ],
)
def test_bad_input_exits_with_2_and_says_what_would_do(cli, host, arguments, named):
    result = cli(*arguments.split(), status=2)
    assert named in result.stderr and not result.stdout
    assert host.store.position() == 0


def test_each_command_that_reports_takes_json(cli):
    cli("play", "scat", *BOTS)
    game = json.loads(cli("games", "--json").stdout)["games"][0]["game"]
    for command in (
        *("variants", "rules scat", "score scat AS KS QS", "settings", "stats", "rebuild", "audit"),
        *(f"replay {game}", f"fork {game} --at 1"),
    ):
        assert json.loads(cli(*command.split(), "--json").stdout)


def test_games_and_stats_are_tables(cli, host):
    assert cli("games").stdout == "No games yet.\n"
    for _ in range(3):
        cli("play", "golf4", *BOTS, "--seed", "1")
    assert cli("games", "--limit", "2").stdout.count("bot:thumb won") == 2
    assert "There are more" in cli("games", "--limit", "2").stdout
    before = cli("stats").stdout
    assert before.splitlines()[2].split()[:4] == ["bot:thumb", "golf4", "3", "3"]
    assert "3 games" in cli("rebuild").stdout
    assert cli("stats").stdout == before


def test_help_lists_every_command(cli):
    assert {"play", "audit", "import", "serve"} < set(cli("--help").stdout.split())


@pytest.mark.parametrize(
    ("offered", "cause"),
    [
        ("Bot('count', min)", "must give click commands, not Bot"),
        ("click.Option(['--count'])", "must give click commands, not Option"),
        ("click.Command('score')", "Cardgolf has one of that name"),
        ("lambda: None", "mark each `@click.command()`"),
    ],
)
def test_a_plugin_with_an_unfit_command_is_named_and_the_other_commands_work(
    cli, tmp_path, monkeypatch, offered, cause
):
    monkeypatch.delitem(sys.modules, "odd", raising=False)
    (tmp_path / "odd.py").write_text(
        "import click\nfrom cardgolf.engine import Bot, hookimpl\n"
        f"@hookimpl\ndef commands(): return [{offered}]"
    )
    install(tmp_path, monkeypatch, "odd", "odd")
    helped = cli("--help")
    assert "audit" in helped.stdout and "  count " not in helped.stdout
    for result in helped, cli("variants"), cli("count", status=2):
        assert "plugin odd (odd) was left out" in result.stderr and cause in result.stderr
    scored = cli("score", "scat", "AS", "KS", "QS")
    assert (scored.stdout.split()[0], scored.stderr) == ("31", "")


def test_score_loads_no_heavy_library():
    script = (
        "import sys; from cardgolf.frontends.cli import cardgolf;"
        "cardgolf('score scat AS KS QS'.split(), standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "rich", "sqlite_utils", "sqlite3", "textual", "starlette"} & set(loaded)


@pytest.mark.parametrize("flags", [[], ["--extends", "scat"]])
def test_a_scaffolded_game_is_listed_checked_and_played(cli, tmp_path, monkeypatch, flags):
    monkeypatch.delitem(sys.modules, "cardgolf_my_game", raising=False)
    cli("new-variant", tmp_path / "my-game", *flags)
    assert "left as it is" in cli("new-variant", tmp_path / "my-game", status=2).stderr
    install(tmp_path / "my-game", monkeypatch, "my-game", "cardgolf_my_game")
    assert "My Game" in cli("variants").stdout
    assert "passes" in cli("check", "my-game", "--games", "1").stdout
    assert "Receipt" in cli("play", "my-game", "--seat", "bot:easy", "--seat", "bot:random").stdout


def test_play_seats_as_many_as_the_saved_house_rules_need(cli, host):
    cli("settings", "golf4.teams", 3)
    cli("play", "golf4", input="")
    assert next(games(host.store)).seats == ["Player", "bot:medium", "bot:medium"]
    assert "two or more" in cli("settings", "golf4.teams", 1, status=2).stderr
