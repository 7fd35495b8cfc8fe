"""The system's Firefox and WebKit, driven by WebDriver commands. Playwright drives only its own.

with open_browser("webkit", tmp_path) as browser:
    browser.visit(url)
    browser.click(".home .primary")
    browser.play_out()
"""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from random import Random

import httpx
import pytest
from deals import entropy_script
from fonts import with_known_fonts

ENGINES = ("firefox", "webkit")
PATIENCE = 120
"""Seconds. Nothing should take so long, but the machine may be busy."""

# Whatever a person could do next at the table.
MOVES = ".spot.live, .actions [data-move]"
ONWARD = ".actions .primary:not([data-move]), .cover .primary"

FIREFOX_PREFERENCES = {
    "marionette.port": 0,  # any free one, which it then writes into the profile
    "network.dns.disabled": True,  # it has no business beyond loopback
    "ui.prefersReducedMotion": 1,
}

# Each command's name in Firefox's own protocol, Marionette, and its route in WebDriver over HTTP.
COMMANDS = {
    "Navigate": "POST url",
    "ExecuteScript": "POST execute/sync",
    "PerformActions": "POST actions",
    "TakeScreenshot": "GET screenshot",
}

NOTE_ERRORS = """
  window.scriptErrors = [];
  addEventListener("error", (event) => scriptErrors.push(event.message));
  addEventListener("unhandledrejection", (event) => scriptErrors.push(`${event.reason}`));
"""

MIDDLE_IF_ON_TOP = """
  const found = document.querySelectorAll(arguments[0]);
  const element = found[Math.floor(arguments[1] * found.length)];
  element?.scrollIntoView({ block: "nearest" });
  const box = element?.getBoundingClientRect();
  const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : [-1, -1];
  return element?.contains(document.elementFromPoint(x, y)) && { x, y };
"""


class Browser:
    def __init__(self, send):
        self._send = send

    def visit(self, url):
        self._send("Navigate", url=url)
        self.run(NOTE_ERRORS + entropy_script())

    def run(self, body, *arguments):
        """What a function with this body returns in the page. A promise is awaited."""
        return self._send("ExecuteScript", script=body, args=arguments)

    def wait(self, body, *arguments):
        """As `run`, again and again until the answer is true."""
        return _until(lambda: self.run(body, *arguments), f"{body} {arguments}")

    def count(self, selector):
        return self.run("return document.querySelectorAll(arguments[0]).length", selector)

    def wait_for(self, selector):
        """How many elements match, once any does."""
        return _until(lambda: self.count(selector), selector)

    def click(self, selector):
        """Press the mouse on an element, once it is there and nothing lies over it."""
        _until(lambda: self._try_click(selector), selector)

    def play_out(self):
        """Make any taps that the table offers, until the game's result is open."""
        rng = Random(0)

        def over():
            self._try_click(f"{MOVES}, {ONWARD}", rng.random())
            return self.count(".verdict")

        _until(over, "the end of the game")

    def _try_click(self, selector, how_far=0):
        if point := self.run(MIDDLE_IF_ON_TOP, selector, how_far):
            steps = [{"type": "pointerMove", **point}]
            steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            mouse = {"type": "pointer", "id": "mouse", "actions": steps}
            self._send("PerformActions", actions=[mouse])
        return point

    def errors(self):
        """The script errors since the page was loaded by `visit`."""
        return self.run("return window.scriptErrors")

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self._send("TakeScreenshot")))


@contextmanager
def open_browser(engine, folder):
    """A browser with a fresh profile in `folder`. The test is skipped if there is none."""
    home = folder / engine
    fonts = home / ".fonts"  # Firefox lets a page read fonts only from the usual places
    fonts.mkdir(parents=True)
    env = {name: value for name, value in with_known_fonts(fonts).items() if "XDG_" not in name}
    launch = {"firefox": _firefox, "webkit": _webkit}[engine]
    with ExitStack() as stack:
        yield Browser(launch(stack, home, env | {"HOME": str(home)}))


def program(*names):
    """The path of the first of these programs that is there. If none is, the test is skipped."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip(f"{names[0]} is not on the PATH")
    return path


def _firefox(stack, home, env):
    firefox = program("firefox-esr", "firefox")
    lines = [
        f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in FIREFOX_PREFERENCES.items()
    ]
    (home / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--marionette", "--no-remote", "--profile", home]
    stack.enter_context(_running([firefox, *flags], env))
    announced = home / "MarionetteActivePort"
    port = int(_until(lambda: announced.exists() and announced.read_text(), "Firefox's port"))
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
    incoming = stack.enter_context(connection.makefile("rb"))

    def receive():
        length = b"".join(iter(lambda: incoming.read(1) or b":", b":"))
        return json.loads(incoming.read(int(length)))

    def send(command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        assert not error, error
        return (result or {}).get("value")

    receive()  # its greeting
    send("NewSession")
    return send


def _webkit(stack, home, env):
    driver, xvfb = program("WebKitWebDriver"), program("Xvfb")
    screen = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    display = stack.enter_context(_running(screen, env, subprocess.PIPE)).stdout.readline()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    env = env | {"DISPLAY": f":{int(display)}", "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
    stack.enter_context(_running([driver, "--host=127.0.0.1", f"--port={port}"], env))
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
    stack.enter_context(client)

    def request(method, path, body=None):
        reply = client.request(method, path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def listening():
        with suppress(httpx.TransportError):
            return request("GET", "status")

    _until(listening, "WebKit's driver")
    session = request("POST", "session", {"capabilities": {}})["sessionId"]

    def send(command, **parameters):
        method, route = COMMANDS[command].split()
        return request(method, f"session/{session}/{route}", parameters or None)

    return send


@contextmanager
def _running(command, env, stdout=None):
    """A process that is ended afterwards, with all that it started."""
    with subprocess.Popen(command, env=env, stdout=stdout, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _until(look, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)
    return found
