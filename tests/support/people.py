"""People in the system's Chromium, driven by Playwright."""

from contextlib import contextmanager
from random import Random

from browsers import MOVES, ONWARD, program
from deals import entropy_script
from fonts import with_known_fonts
from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # A name that is not localhost makes an insecure context, as on a home network.
    "--host-resolver-rules=MAP table.test 127.0.0.1",
]
SIZES = {"phone": (360, 640), "desktop": (1280, 800)}
PATIENCE = 60_000
"""Milliseconds. Nothing should take so long, but the machine may be busy."""

# The page takes two quick presses in one place for a double tap. By this clock each press comes
# `pause` milliseconds after the last, however fast or busy the machine is.
PRESS_CLOCK = """{
  let now = 0;
  window.pause = 5000;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (now += pause), true);
  Object.defineProperty(UIEvent.prototype, "timeStamp", { get: () => now, configurable: true });
}"""

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } });"

MISFITS = """() => {
  const found = [];
  const root = document.querySelector("dialog[open]") ?? document.body;
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  if (document.querySelector(".stage") && page.scrollHeight > innerHeight)
    found.push("the table scrolls");
  const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const parent = node.parentElement;
    // A person's name may be cut short, and a receipt may break anywhere.
    if (!parent.checkVisibility() || parent.closest("bdi, code, option, .card")) continue;
    const frame = parent.closest(
      ".button, .caption, .plate, header h1, header p, th, td, .figures div, .panel, .list, main",
    );
    for (const word of node.data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      const broken = boxes.some((box) => Math.abs(box.top - boxes[0].top) > 4);
      const bounds = (frame ?? root).getBoundingClientRect();
      if (broken || !boxes.every((box) => inside(box, bounds))) found.push(node.data);
    }
  }
  const pen = document.createElement("canvas").getContext("2d");
  for (const select of root.querySelectorAll("select")) {
    pen.font = getComputedStyle(select).font;
    for (const { text } of select.checkVisibility() ? select.options : [])
      if (pen.measureText(text).width > select.clientWidth - 36) found.push(text);
  }
  const board = root.querySelector(".board")?.getBoundingClientRect();
  for (const thing of root.querySelectorAll(".board .spot, .plate > div")) {
    const box = thing.getBoundingClientRect();
    if (!inside(box, board) || box.top < board.top - 1 || box.bottom > board.bottom + 1)
      found.push(`off the felt: ${thing.ariaLabel ?? thing.textContent}`);
  }
  return [...new Set(found)];
}"""


class Person:
    """One browser, with its own cookie and storage."""

    def __init__(self, context, url):
        self.context, self.url, self.rng = context, url, Random(0)
        self.errors, self.refusals_expected = [], False
        context.set_default_timeout(PATIENCE)
        context.add_init_script(PRESS_CLOCK)
        context.add_init_script(entropy_script())
        context.on("console", self._logged)
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.page = context.new_page()

    def _logged(self, message):
        refusal = message.text.startswith("Failed to load resource")
        if message.type == "error" and not (refusal and self.refusals_expected):
            self.errors.append(message.text)

    def post(self, path, **body):
        reply = self.context.request.post(f"{self.url}/api/{path}", data=body).json()
        assert reply["ok"], reply
        return reply

    def prefer(self, settings):
        for key, value in settings.items():
            self.post("profile", key=key, value=value)

    def visit(self, route="", ready="main"):
        """Go to a route of the page or to a whole link, and wait for its screen."""
        self.page.evaluate("document.body.replaceChildren()")
        link = route if route.startswith("http") else f"{self.url}/#/{route}"
        self.page.reload() if link == self.page.url else self.page.goto(link)
        self.page.wait_for_selector(ready)

    def start(self, variant, seats=("Ann", "bot:thumb"), seed="page", stack=None, **options):
        """Sit down at a game whose cards are always the same."""
        made = self.post(
            "games", variant=variant, seats=seats, seed=seed, stack=stack, options=options
        )
        self.visit(f"game/{made['game']}", f"{MOVES}, {ONWARD}")
        return made["game"]

    def deal_apart(self, friend, variant, seats, seed="page", stack=None, **options):
        """Such a game with its first two seats in two browsers, or with no `friend` the first."""
        made = self.post(
            "games", variant=variant, seats=seats, seed=seed, stack=stack, options=options
        )
        self.context.clear_cookies()  # its maker holds every seat
        for who, token in zip(filter(None, (self, friend)), made["tokens"], strict=False):
            path, headers = f"games/{made['game']}/links", {"Authorization": f"Bearer {token}"}
            link = who.context.request.post(f"{self.url}/api/{path}", headers=headers).json()
            who.post(f"{path}/use", link=link["link"])
            who.prefer({"pace": "instant"})
        return made["game"]

    @property
    def game(self):
        self.page.wait_for_selector(".stage")
        return self.page.url.split("/")[5]

    def control(self, name):
        buttons = self.page.get_by_role("button", name=name, exact=True)
        return buttons.or_(self.page.get_by_role("link", name=name, exact=True))

    def press(self, *names):
        for name in names:
            self.control(name).click()

    def spot(self, zone, slot=None):
        at = f"[data-slot='{slot}']" if slot else ""
        return self.page.locator(f".spot[data-zone='{zone}']{at}")

    def tap(self, zone, slot=None):
        self.spot(zone, slot).and_(self.page.locator(".live")).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def faces(self):
        """Every face that is anywhere in the document."""
        return set(self.page.locator("[data-face]").evaluate_all("c => c.map(e => e.dataset.face)"))

    def misfits(self):
        """The texts that overflow or break, and whatever has slipped off the table."""
        self.settle()
        return self.page.evaluate(MISFITS)

    def settle(self):
        """The board is laid out again in the frame after its size changes."""
        self.page.evaluate("new Promise((r) => requestAnimationFrame(() => setTimeout(r)))")

    def await_turn(self):
        self.page.wait_for_selector(f"{MOVES}, {ONWARD}")

    def step(self):
        """Make any tap that the table offers. False if it is showing a result or a curtain."""
        self.await_turn()
        choices = self.page.locator(MOVES).all()
        if choices:
            self.rng.choice(choices).click()
        return bool(choices)

    def play_out(self, check=lambda: None):
        """Tap through the rest of the game, and open its result."""
        while not self.page.locator(".verdict").count():
            if not self.step():
                check()
                self.page.click(ONWARD)
        check()

    def play_a_game(self, check=lambda: None):
        """As a visitor does, from the first screen."""
        self.visit()
        self.page.click(".home .primary")
        game = self.game
        self.play_out(check)
        return game


@contextmanager
def chromium(folder):
    path = program("chromium", "chromium-browser")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        env = with_known_fonts(folder)
        yield playwright.chromium.launch(executable_path=path, args=FLAGS, env=env)
