"""The offline app on a plain web host, and someone who has it open."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browsers import MOVES
from people import Person

SUB_PATH = "/games/golf"

PAGE = "new URL('../../page/', new URL(document.documentElement.dataset.main, location))"
ASK = f"([path, call]) => import(new URL('api.js', {PAGE})).then((api) => api.ask(path, call))"
DEAL = f"""async (game) =>
  (await import(new URL("play/seating.js", {PAGE}))).startGame(...game, ["Ann"])"""
UNDO = ".app-copies button"


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.asked.append(name)
        if name in self.server.cut_short:
            with self.send_head() as file:
                self.wfile.write(file.read(1000))
        else:
            super().do_GET()

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        inside = path.startswith(f"{SUB_PATH}/")
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/nothing")

    def guess_type(self, path):
        """As a host that has never heard of WebAssembly."""
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def log_message(self, *_):
        pass


class WebHost(ThreadingHTTPServer):
    """It serves `folder`, which may be changed, from a sub-path on loopback."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.asked, self.cut_short = [], set()
        """The names of the files that were asked for, and of those on which the line breaks."""

    def handle_error(self, *_):
        """A page that is closed hangs up in the middle of a file."""

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def hosted(folder):
    host = WebHost(folder)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    try:
        yield host
    finally:
        host.stop()


class Owner(Person):
    """Their requests go through the page, since no server would answer them."""

    def _logged(self, message):
        if not message.location["url"].endswith("/build.json"):  # a look for an update, offline
            super()._logged(message)

    def ask(self, path, **call):
        return self.page.evaluate(ASK, [path, call])

    def post(self, path, **body):
        return self.ask(path, body=body)

    def open(self, route=""):
        """Start the app in this tab, and wait for its engine."""
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}/#/{route}")
        self.page.wait_for_selector("main, .stage")
        self.ask("profile/stats")

    def visit(self, route="", ready="main"):
        """Go to a screen of the app that is running."""
        self.page.evaluate(
            """(hash) => {
              document.body.replaceChildren();
              if (location.hash === hash) dispatchEvent(new HashChangeEvent("hashchange"));
              else location.hash = hash;
            }""",
            f"#/{route}",
        )
        self.page.wait_for_selector(ready)

    @property
    def game(self):
        self.page.wait_for_selector(".stage")
        return self.page.url.split("#/game/")[1]

    def version(self, game):
        return self.ask(f"games/{game}")["view"]["version"]

    def download(self, name, path):
        with self.page.expect_download() as started:
            self.press(name)
        started.value.save_as(path)
        return path

    def games(self):
        return [summary["game"] for summary in self.ask("games")["games"]]

    def deal(self, variant, **options):
        """Start a game with no seed, as the home screen does, so that it can be proved fair."""
        self.visit()
        self.page.evaluate(DEAL, [variant, options, [None, "bot:random"]])
        self.page.wait_for_selector(MOVES)
        return self.game

    def receipt(self, game):
        """The last one of a finished game, whose proof must hold."""
        self.visit(f"proof/{game}", ".findings")
        status = self.page.get_attribute(".verdict", "data-status")
        assert status == "proved", self.page.inner_text(".findings")
        return self.page.inner_text(".note code")

    def restore(self, file=None, wait=True):
        """With no file, undo the last restore. It may then wait for the engine to start again."""
        self.visit("settings")
        if file:
            self.page.set_input_files("input[type=file]", file)
        else:
            self.page.locator(UNDO).first.click()
        self.press("Replace everything")
        self.sees("Everything is restored")
        with self.page.expect_event("load"):
            self.press("Home")
        self.page.wait_for_selector(".home")
        if wait:
            self.ask("profile/stats")
