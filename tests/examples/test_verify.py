"""examples/verify.py, which knows only docs/record.md, agrees with the engine."""

import ast
import io
import json
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import forgery
import pytest
import rfc8785
from forgery import changed, rehashed, text_of
from hypothesis import given, settings
from hypothesis import strategies as st
from toys import CLASSICS, brief, nearest
from vectors import RECEIPT, RECORD, SHUFFLES, VALUES

from cardgolf.engine import Plugins
from cardgolf.engine.games import Host, audit, read_records

SCRIPT = Path(__file__).parents[2] / "examples/verify.py"
verify = SimpleNamespace(**runpy.run_path(str(SCRIPT)))
TOY = [json.loads(line) for line in RECORD.splitlines()]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("verify") / "games.db") as host:
        yield host


@pytest.fixture(scope="module")
def games(host):
    """A finished game of each variant, as its events and its last receipt."""
    games = {}
    for variant in forgery.OPTIONS:
        rng = Random(variant)
        game = forgery.start(host, variant, ["Zoë", None, None], rng)
        host.join(game.id, "Тарас", "орел")
        *_, (_, game) = forgery.play(host, host.join(game.id, "李雷"), rng, patience=110)
        games[variant] = forgery.events_of(host, game), host.view(game, 0).receipt
    return games


@pytest.fixture
def run(tmp_path, capsys):
    def run(record, *receipts):
        path = tmp_path / "record.jsonl"
        record = text_of(record) if isinstance(record, list) else record
        path.write_bytes(record.encode() if isinstance(record, str) else record)
        return verify.main(str(path), *receipts), "".join(capsys.readouterr())

    return run


def test_it_needs_only_the_standard_library(tmp_path):
    nodes = list(ast.walk(ast.parse(SCRIPT.read_text(encoding="utf-8"))))
    modules = {n.module for n in nodes if isinstance(n, ast.ImportFrom)}
    modules |= {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names
    (path := tmp_path / "toy.jsonl").write_text(RECORD, encoding="utf-8")
    command = [sys.executable, "-I", "-S", SCRIPT, path, RECEIPT]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    commitment = VALUES["commitment"]
    assert done.stdout == f"0123456789abcdef: no fault in 3 events; commitment {commitment}\n"


@pytest.mark.parametrize(("entropy", "round", "number", "stack", "result"), SHUFFLES)
def test_it_shuffles_as_documented(entropy, round, number, stack, result):
    label = ":".join(["shuffle", *map(verify.sha256, entropy)])
    key = verify.mac(bytes.fromhex(VALUES["seed"]), label)
    assert verify.shuffle(key, result, round, number, stack) == result


TEXTS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"))
FRACTIONS = st.floats(-1e15, 1e15).filter(lambda number: not number.is_integer())
LEAVES = st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | FRACTIONS | TEXTS


@settings(derandomize=True, deadline=None, database=None)
@given(st.recursive(LEAVES, lambda v: st.lists(v) | st.dictionaries(TEXTS, v), max_leaves=8))
def test_its_canonical_json_is_rfc_8785(value):
    assert verify.canonical(value).encode() == rfc8785.dumps(value)


@pytest.mark.parametrize("variant", forgery.OPTIONS)
def test_an_honest_game_holds(games, run, variant):
    events, receipt = games[variant]
    status, said = run(events, receipt)
    assert status == 0
    assert said.endswith(f"{len(events)} events; commitment {events[0]['data']['commitment']}\n")


@pytest.mark.parametrize(("version", "forged"), list(forgery.bad_fields(TOY)))
def test_a_field_that_cannot_be_used_is_a_fault_here_and_in_the_audit(run, version, forged):
    status, said = run(forged)
    assert (status, f"FAULT at version {version}:" in said) == (1, True)
    games = read_records(io.BytesIO(text_of(forged).encode()), "toy")
    assert [r.fault.version for r in audit(games, Plugins(installed=False))] == [version]


def test_a_grid_may_keep_its_rows(games, run):
    assert run(forgery.with_rows(games["golf6"][0]))[0] == 0


def test_a_changed_card_is_found_at_its_version_though_the_hashes_are_recomputed(games, run):
    kinds = set()
    for events, _ in games.values():
        for kind, version, forged in forgery.forged_cards(events):
            status, said = run(forged)
            assert (status, f"FAULT at version {version}:" in said) == (1, True), kind
            kinds.add(kind)
    assert kinds >= {"dealt", "shuffled", "moved", "exchanged", "shown", "scored"}


@pytest.mark.parametrize(
    ("forged", "fault"),
    [
        (changed(TOY, 2, name="Ann"), "2: the chain breaks"),
        ([TOY[0], TOY[2]], "2: the chain breaks"),
        ([*TOY, TOY[2]], "4: the chain breaks"),
        (rehashed([*TOY, TOY[2]]), "4: no such event can stand here"),
        (rehashed(changed(TOY, 1, seed="1" * 64)), "1: the wrong seed"),
        (rehashed(changed(TOY, 1, format=4)), "1: an unknown format"),
        (rehashed(changed(TOY, 2, entropy="tails")), "2: a shuffle is not the seed's"),
        (rehashed([TOY[0], TOY[1], TOY[1]]), "3: entropy after the deal"),
        (rehashed(changed(TOY, 3, effects=[7])), "3: a malformed event"),
    ],
)
def test_a_fault_is_named_with_its_version(run, forged, fault):
    status, said = run(forged)
    assert status == 1
    assert f"FAULT at version {fault}" in said


@pytest.mark.parametrize("forged", [rehashed(changed(TOY, 2, name="Ann")), TOY[:2]])
def test_only_a_receipt_finds_a_consistent_rewrite_or_a_cut_tail(run, forged):
    assert run(forged)[0] == 0
    assert run(forged, RECEIPT)[0] == 1


def test_a_receipt_finds_a_missing_game_and_the_others_are_still_checked(games, run):
    status, said = run(games["scat"][0], RECEIPT)
    assert status == 1
    assert "no fault" in said
    assert "0123456789abcdef: FAULT at version 1: the game is missing" in said


def test_it_says_what_it_cannot_vouch_for(host, run):
    rng = Random(0)
    game = forgery.start(host, "golf4", ["Ann", "Bob"], rng, seed="golf", stack=["KS", "JK"])
    *_, (_, game) = forgery.play(host, game, rng)
    status, said = run(forgery.events_of(host, host.fork(game.id, 3, ["Ann", "Cy"])))
    assert status == 0
    assert said.endswith("; seeded; stack; fork; unfinished; no receipt\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_saved_again_by_an_editor_reads_the_same(run, encoding):
    lines = [json.dumps(event, sort_keys=True).replace(": 60", ": 60.0") for event in TOY]
    assert run("\r\n\r\n".join(lines).encode(encoding), RECEIPT)[0] == 0


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("", "no record"),
        (RECORD[:-9], "line 3"),
        ("[1]", "line 1"),
        (b"\x89PNG\r\n", "decode"),
        (RECORD.replace('"seat":1', '"seat":0,"seat":1'), "a key stands twice"),
        (RECORD.replace('"seat":1', '"seat":NaN'), "NaN"),
        ("[" * 100_000, "line 1"),
    ],
    ids=["empty", "cut", "other JSON", "picture", "repeated key", "NaN", "deep"],
)
def test_an_unreadable_file_is_refused_with_the_cause(run, record, cause):
    status, said = run(record)
    assert status == 2
    assert cause in said


@pytest.mark.parametrize("variant", CLASSICS)
def test_a_classic_verifies_and_a_changed_card_in_it_is_found(host, run, variant):
    naive = host.plugins.bot("naive", variant)
    rng, seats = Random(variant), "ABCD"[: nearest(host.plugins, variant, 4)]
    game = host.start(variant, seats, brief(host.plugins, variant), seed="verify")
    while not game.over:
        game = host.move(game.id, game.turn, host.sight(game, game.turn).ask(naive, rng))
    events = forgery.events_of(host, game)
    assert run(events)[0] == 0
    for kind, version, forged in forgery.forged_cards(events):
        assert f"FAULT at version {version}:" in run(forged)[1], kind
