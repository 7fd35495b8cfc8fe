"""`export`, `import`, `audit` and `replay`, on files as people keep them."""

import json
import sqlite3
from random import Random

import pytest
from toys import finished

from cardgolf.engine.games import Host, export
from cardgolf.eventstore import open_store


@pytest.fixture
def game(host):
    start = host.start("scat", ["Zoë [b]", "Олена 🂡"], {"triple": 30.5, "lives": 2})
    return finished(host, start, Random(0))


@pytest.fixture
def record(cli, game):
    return cli("export", game.id[:8]).stdout


@pytest.fixture
def elsewhere(cli, tmp_path):
    """Run a command on a file, with another store."""

    def run(command, content, *more, status=0):
        (file := tmp_path / "record.jsonl").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return cli(command, file, *more, "--db", tmp_path / "other.db", status=status)

    def exported():
        open_store(tmp_path / "other.db").close()
        return cli("export", "--db", tmp_path / "other.db").stdout

    run.exported = exported
    return run


def resaved(record, **how):
    events = [dict(reversed(json.loads(line).items())) for line in record.splitlines()]
    return "\n".join(json.dumps(event, **how) for event in events)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: resaved(text, separators=(" ,\t", " : ")),
        lambda text: text.replace('"lives":2', '"lives":2.0').replace("/", "\\/"),
    ],
)
def test_a_record_saved_again_imports_and_audits_clean(host, game, record, elsewhere, save):
    receipt = host.view(game, 0).receipt
    assert "1 verified" in elsewhere("audit", save(record), "--receipt", receipt).stdout
    assert "imported" in elsewhere("import", save(record)).stdout
    assert elsewhere.exported() == record


def test_audit_and_replay_of_a_file_need_no_store(record, elsewhere, tmp_path):
    elsewhere("audit", record)
    screen = elsewhere("replay", record).stdout
    assert "Zoë [b]" in screen and "wins the game" in screen
    assert not (tmp_path / "other.db").exists()


def test_importing_again_changes_nothing_a_longer_record_extends_and_a_rival_is_refused(
    plugins, game, record, elsewhere
):
    start = "".join(record.splitlines(keepends=True)[:1])
    outcomes = [
        elsewhere("import", text, "--json").stdout for text in (start, record, record, start)
    ]
    assert [json.loads(text)["games"][0]["outcome"] for text in outcomes] == [
        *("added", "extended", "unchanged", "unchanged")
    ]
    rival = Host(":memory:", plugins)
    rival.store.append(game.id, 0, [("started", json.loads(start)["data"])])
    rival.resign(game.id, 0)
    refused = elsewhere("import", "".join(export(rival.store.read(game.id))), status=1)
    assert "other events" in refused.stderr
    assert elsewhere.exported() == record


def test_a_faulty_game_is_refused_whole_and_the_others_go_on(cli, host, record, elsewhere):
    sound = cli("export", host.start("golf4", "AB").id).stdout
    lines = record.splitlines(keepends=True)
    mixed = "".join([lines[0], sound, *lines[2:]])
    assert "FAULT at version 2" in elsewhere("audit", mixed, status=1).stdout
    assert "FAULT at version 2" in elsewhere("import", mixed, status=1).stderr
    assert elsewhere.exported() == sound
    assert "pick one with --game" in elsewhere("replay", mixed, status=2).stderr


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text[:-20], "cut off"),
        (lambda text: b"\x89PNG\r\n", "line 1: it is not UTF-8"),
        (lambda text: "name,score\n", "line 1: not JSON"),
        (lambda text: '{"name": 1}\n', "line 1: it is not an event"),
        (lambda text: text.replace('"format":1', '"format":99'), "line 1: it has format 99"),
        (lambda text: text + "[" * 33, "32 deep"),
        (lambda text: text + " " * 2**20 + "{}", "1 MiB"),
        (lambda text: text.replace('"seat":1,', '"seat":1,"seat":1,'), "stands twice"),
    ],
)
def test_an_unreadable_file_is_named_with_the_line_and_the_cause(record, elsewhere, spoil, message):
    for command in "import", "audit", "replay":
        error = elsewhere(command, spoil(record), status=2).stderr
        assert "record.jsonl" in error and message in error
    assert elsewhere.exported() == ""


def test_no_escape_in_a_record_takes_effect(record, elsewhere):
    result = elsewhere("replay", record.replace("Zoë", "\\u001b[2J\\u009b"))
    assert "\\x1b[2J\\x9b" in result.stdout
    assert "fails its audit" in result.stderr


def test_an_audit_of_the_store_names_each_fault_and_checks_the_rest(cli, host, game):
    host.start("golf4", "AB")
    cli("settings", "name", "Ann")
    with sqlite3.connect(host.store.name) as raw:
        for (trigger,) in raw.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            raw.execute(f"DROP TRIGGER {trigger}")
        raw.execute("UPDATE events SET data = '{' WHERE version = 3 OR stream LIKE 'settings%'")
    report = json.loads(cli("audit", "--json", status=1).stdout)
    faults = {
        found["game"]: found["fault"]["version"] for found in report["games"] if found["fault"]
    }
    assert (faults, report["unverified"]) == ({game.id: 3, "settings:local": 1}, 1)
    assert "damaged at version 3" in cli("replay", game.id, status=2).stderr
    assert "golf4" in cli("games").stdout


def test_a_receipt_whose_game_is_missing_is_a_fault(cli, host, game, tmp_path):
    open_store(tmp_path / "other.db").close()
    flags = "--receipt", host.view(game, 0).receipt, "--db", tmp_path / "other.db"
    assert "no such game" in cli("audit", *flags, status=1).stdout
    assert "no such game" in cli("audit", game.id, *flags, status=1).stdout


def test_replay_draws_the_table_at_a_version_as_one_seat_saw_it(cli, host):
    moves = ["ready", "ready", "knock", "take 1"]
    game = host.start("golf4", "AB", {"rounds": 1}, stack=["AS 2S 3S 4S 5H 6H 7H 8H"], moves=moves)
    screen = cli("replay", game.id, "--seat", 1, "--at", 2).stdout
    assert "[7H]" in screen and "3S" not in screen and "knocks" not in screen
    assert "[AS]" in cli("replay", game.id, "--at", 2).stdout
    assert "versions 1 to 5" in cli("replay", game.id, "--at", 6, status=2).stderr


def test_a_fork_is_resumed(cli, game):
    fork = cli("fork", game.id, "--at", 1).stdout.splitlines()[0]
    assert "Moves: draw" in cli("resume", fork, input="").stdout
    assert "(fork)" in cli("games").stdout


@pytest.mark.parametrize("command", ["audit", "import", "replay"])
@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (json.dumps, "a JSON array"),
        (lambda events: json.dumps(events * 400), "a JSON array"),
        (lambda events: json.dumps(events, indent=2), "a JSON array"),
        (lambda events: json.dumps(events[0], indent=2), "spread over several lines"),
    ],
)
def test_a_record_saved_as_ordinary_json_is_told_why_it_is_none(
    record, elsewhere, command, save, cause
):
    error = elsewhere(command, save([*map(json.loads, record.splitlines())]), status=2).stderr
    assert cause in error and "one whole event on each line" in error
