"""The offline app in Chromium: its download, its start and its expert, each beside a baseline.

Chromium's own throttling does not slow a worker. So "slowed" stops and continues the browser's
processes, which leaves them a quarter of the time.
"""

import gzip
import os
import pickle
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from random import Random
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent / "support"))

from browsers import MOVES
from hosting import Owner, hosted
from people import chromium

from cardgolf.engine import Match, Plugins
from cardgolf.engine.loop.bot_runner import BotTurn
from cardgolf.frontends.web.app.building import build

TURNS = int(os.environ.get("TURNS", 5))
POSITIONS = 30

# From the start of the navigation: when the home screen is there, and, after a tap on Play at that
# moment, when the first move is offered.
STOPWATCH = f"""window.times = new Promise((resolve) => {{
  let home;
  new MutationObserver(() => {{
    const play = document.querySelector(".home .primary");
    if (play && !home) [home] = [performance.now(), play.click()];
    if (document.querySelector("{MOVES}")) resolve([home, performance.now()]);
  }}).observe(document, {{ subtree: true, childList: true, attributes: true }});
}});"""
BARE_PAGE = """<script>
  window.time = new Promise((resolve) => {
    new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now());
  });
</script>"""
BARE_WORKER = """
import { loadPyodide } from "./PYODIDE/pyodide.js";
import createPyodideModule from "./PYODIDE/pyodide.asm.js";
const wasm = WebAssembly.instantiateStreaming, headers = { "Content-Type": "application/wasm" };
WebAssembly.instantiateStreaming = async (file, imports) =>
  wasm(new Response((await file).body, { headers }), imports);
postMessage((await loadPyodide({ indexURL: "./PYODIDE/", createPyodideModule })).runPython("1"));
"""
# As the app asks for a move: the job goes to a worker, and its answer comes back.
THINK = """async (jobs) => {
  const main = new URL(document.documentElement.dataset.main, location);
  window.python ??= new (await import(new URL("python.js", main))).Python();
  const bytes = jobs.map((job) => Uint8Array.from(job.match(/../g), (two) => parseInt(two, 16)));
  await python.call("think", bytes[0]);
  const start = performance.now();
  for (const job of bytes) await python.call("think", job);
  return (performance.now() - start) / jobs.length;
}"""


@contextmanager
def slowed():
    done = threading.Event()

    def throttle():
        while not done.is_set():
            ours = [p for p in psutil.Process().children(True) if _is_renderer(p)]
            for _ in range(10):
                for act, seconds in (psutil.Process.suspend, 0.015), (psutil.Process.resume, 0.005):
                    for process in ours:
                        with suppress(psutil.Error):
                            act(process)
                    time.sleep(seconds)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _is_renderer(process):
    with suppress(psutil.Error):
        return "--type=renderer" in " ".join(process.cmdline())


def expert_turns(plugins, variant):
    """Positions with a choice in them, from the expert's games against itself."""
    turns, match = [], Match(plugins.rules(variant, 2), "bench")
    while len(turns) < POSITIONS:
        if not match.moves:
            match = Match(match.rules, str(len(turns)))
        seat = match.table.turn
        sight = match.sight(seat).resample(Random(0)).sight(seat)
        turn = BotTurn(plugins, "expert", sight, b"bench", True)
        turns += [turn] if len(match.moves) > 1 else []
        match.play(turn())
    return turns


def on_the_desktop(jobs):
    """As the server asks for a move, though with no other process."""
    start = time.perf_counter()
    for job in jobs:
        pickle.loads(job)()
    return 1000 * (time.perf_counter() - start) / len(jobs)


def report(name, pairs, most=None):
    ratios = sorted(ours / theirs for ours, theirs in pairs)
    ours, theirs = map(median, zip(*pairs, strict=True))
    print(
        f"{name:<58}{median(ratios):6.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        f"  {ours:,.1f} against {theirs:,.1f} ms" + (f"  at most {most}x" if most else ""),
        flush=True,
    )


def measure(owner, jobs, label, slow):
    page, starts = owner.page, []
    for _ in range(TURNS):
        with slow():
            page.goto(f"{owner.url}/bare.html")
            bare = page.evaluate("time")
            page.goto(f"{owner.url}/")
            starts.append((*page.evaluate("times"), bare))
    most = None if label else 2
    report(f"the home screen / a bare Pyodide{label}", [(s[0], s[2]) for s in starts])
    report(f"the first playable deal / a bare Pyodide{label}", [s[1:] for s in starts], most)
    for variant, each in jobs.items():
        pairs = []
        for _ in range(TURNS):
            with slow():
                ours = page.evaluate(THINK, [job.hex() for job in each])
            pairs.append((ours, on_the_desktop(each)))
        report(f"an expert move in {variant} / on the desktop{label}", pairs, None if label else 25)


def main(scratch):
    build(site := scratch / "site")
    sizes = {p: len(gzip.compress(p.read_bytes(), 6)) for p in site.rglob("*") if p.is_file()}
    (runtime,) = site.glob("pyodide-*")
    bare = sum(size for path, size in sizes.items() if path.parent == runtime)
    print(
        f"the first download, with gzip: {sum(sizes.values()) / 1e6:.2f} MB,"
        f" against {bare / 1e6:.2f} MB for a bare Pyodide  at most 10 MB"
    )
    # The baseline's runtime comes from the service worker's cache too.
    (site / "bare.html").write_text(BARE_PAGE)
    (site / "bare.js").write_text(BARE_WORKER.replace("PYODIDE", runtime.name))
    plugins = Plugins()
    jobs = {
        variant: [pickle.dumps(turn) for turn in expert_turns(plugins, variant)]
        for variant in ("golf4", "golf6", "scat")
    }
    with hosted(site) as host, chromium(scratch) as browser:
        owner = Owner(browser.new_context(reduced_motion="reduce"), host.url)
        owner.context.add_init_script(STOPWATCH)
        owner.page.goto(f"{host.url}/")
        print(f"the first visit, to its first deal: {owner.page.evaluate('times')[1]:,.0f} ms")
        measure(owner, jobs, "", nullcontext)
        measure(owner, jobs, ", slowed 4x", slowed)
    print(f"the machine's load: {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
