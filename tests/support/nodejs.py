"""Running JavaScript under Node."""

import json
import shutil
import subprocess

import pytest


def node(script, given, folder=None):
    """What the ES module `script`, run in `folder`, passes to `answer`. It can read `given`."""
    if not (program := shutil.which("node")):
        pytest.skip("Node is not installed")
    preamble = """
        import { readFileSync } from "node:fs";
        const given = JSON.parse(readFileSync(0, "utf8"));
        const answer = (value) => console.log(JSON.stringify(value));
    """
    done = subprocess.run(
        [program, "--input-type=module", "--eval", preamble + script],
        input=json.dumps(given),
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
