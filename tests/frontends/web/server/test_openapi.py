"""The OpenAPI document, held against the server by other people's tools."""

import gzip
import json
import subprocess
import sys
from base64 import b64encode
from pathlib import Path

import httpx
import pytest
from browsers import program
from serving import Served

CLIENT = Path(__file__).parents[4] / ".ci/js/client.mjs"


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path / "api.db") as served:
        yield served


def test_a_generated_client_plays_a_game_across_a_restart(served):
    if not CLIENT.with_name("node_modules").exists():
        pytest.skip("`bash .ci/js/run` installs what it needs")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([program("node"), CLIENT, served.url], **pipes) as client:
        assert "round 2\n" in iter(client.stdout.readline, "")
        served.stop()
        client.stdin.close()
        assert client.stdout.readline() == "away\n"
        served.start()
        word, game = client.stdout.readlines()[-1].split()
    assert (client.returncode, word) == (0, "over")
    assert len(served.host.view(game, 0).results) == 2


def test_schemathesis_finds_no_reply_that_departs_from_the_document(served, tmp_path):
    pytest.importorskip("schemathesis")
    asked = {"variant": "golf4", "seats": ["Ann", "Bob"], "seed": "1"}
    made = httpx.post(f"{served.url}/api/games", json=asked, trust_env=False).json()
    # With a real game and a token of it, the routes get beyond "no such game".
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\nid = {json.dumps(made['game'])}\n")
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{served.url}/api/openapi.json"),
        *("--checks", f"{checks},response_schema_conformance", "--phases", "fuzzing"),
        *("--seed", "1", "--max-examples", "6", "--exclude-path-regex", "stream$"),
        *("--header", f"Authorization: Bearer {made['tokens'][0]}"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize(
    "file",
    [
        b"<!doctype html>" + b'<script id="record"' * 150_000,
        b'<!doctype html><script id="record">%s<' % b64encode(gzip.compress(b"\n" * 9_000_000)),
        b'<!doctype html><script id="record">not base64<',
        b"\xff\x00",
    ],
    ids=["many tags", "unpacks too far", "damaged", "no text"],
)
def test_a_file_that_is_no_record_is_refused(served, file):
    asked = {"file": b64encode(file).decode()}
    reply = httpx.post(f"{served.url}/api/records", json=asked, trust_env=False).json()
    assert "not the record of a game" in reply["error"]["message"]
