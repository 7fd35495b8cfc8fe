"""One build for all the tests. It has the examples installed, and some plugins made to be hard."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import deals
import pytest
from browsers import program

BOT = """
from cardgolf.engine import Bot, hookimpl
{imports}

def choose(sight, rng):
    {choose}

@hookimpl
def bots():
    return [Bot({name!r}, choose)]
"""

# The app's Python runs in the browser, out of reach of `deals`. This fixes the games that its page
# starts, which all have an open seat. Any other game there needs a seed.
FIX_THE_DEALS = f"""
from cardgolf.engine.loop import decisions
from cardgolf.engine.table.shuffle import seed_from

def start(rules, seats, seed, stack, usual=decisions.start):
    if None not in seats or seed is not None or stack:
        return usual(rules, seats, seed, stack)
    return decisions.start_from(rules, seats, seed_from({deals.LUCK!r}), False, ())

decisions.start = start
"""


def install(folder, name, needs=(), beside=(), imports="", choose="return sight.moves[0]"):
    """Lay a bot's plugin in `folder` as pip would."""
    info = f"{name}-1.dist-info"
    requires = "".join(f"Requires-Dist: {library}\n" for library in needs)
    files = dict.fromkeys(beside, "") | {
        f"{name}/__init__.py": BOT.format(name=name, imports=imports, choose=choose),
        f"{info}/METADATA": f"Name: {name}\nVersion: 1\n{requires}",
        f"{info}/entry_points.txt": f"[cardgolf]\n{name} = {name}\n",
    }
    for path, text in (files | {f"{info}/RECORD": ",,\n".join([*files, ""])}).items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text)


class Built(NamedTuple):
    folder: Path
    report: dict


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """npm fetches the runtime once, and keeps it in its own cache."""
    program("npm")
    site, folder = tmp_path_factory.mktemp("site-packages"), tmp_path_factory.mktemp("app")
    install(site, "fixed", imports=FIX_THE_DEALS)
    install(site, "endless", choose="while True: pass")
    install(site, "scannable", ["cardgolf", "segno", "numpy; extra == 'x'"], imports="import segno")
    install(site, "compiled", beside=["compiled/fast.so"])
    install(site, "numerical", ["numpy>=2"])
    install(site, "careless", imports="import numpy")
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-m", "cardgolf.frontends.cli", "build-app", folder, "--json"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True)
    assert done.returncode == 0, done.stderr
    return Built(folder, json.loads(done.stdout))
