"""A seeded monkey at the table. After each thing that it does, the page is held to the store."""

import re
import time
from itertools import product
from random import Random

import pytest

from cardgolf.engine.games import to_json

GAMES = ["golf4", "golf6", "golf9", "cambio snap", "scat", "schwimmen"]
TABLES = [*product(GAMES, ["shared", "apart"]), ("hearts", "shared")]
NAMES = {0: "Ann", 1: "Bob"}
SHORT = {"rounds": 2, "lives": 2, "turn_limit": 1, "target": 1}
ACTIONS = 24
"""Random ones. Then the game is played to its end."""
DOUBLE_TAP, DELIBERATE = 150, 5000
PATIENCE = 60
KEYS = ["Enter"] * 4 + ["Space", "s", "d", "1", "2", "3", "h", "c", "?", "Escape", "ArrowDown"]

COUNT_REQUESTS = """{
  const fetched = fetch;
  window.requests = 0;
  window.fetch = async (url, call) => {
    if (url.includes("/stream")) return fetched(url, call);
    requests++;
    try {
      const response = await fetched(url, call);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      setTimeout(() => requests--);
    }
  };
}"""

SCREEN = """async () => {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const one = (selector) => document.querySelector(selector);
  const root = one("dialog[open]") ?? document;
  const controls = [...root.querySelectorAll("a, button")].flatMap((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    if (!element.contains(document.elementFromPoint(x, y))) return [];
    const onward = element.matches(".spot.live, [data-move], .actions .primary, .cover .primary");
    const text = element.ariaLabel ?? element.textContent;
    const focused = element === document.activeElement;
    return [{ ...element.dataset, x, y, text, onward, focused }];
  });
  return {
    controls,
    busy: window.requests > 0 || !one("main"),
    route: location.hash.split("/")[1],
    version: Number(one(".stage")?.dataset.version ?? 0),
    round: Number(one(".stage > header p")?.textContent.match(/\\d+/)?.[0] ?? 0),
    sheet: one("dialog[open] h2")?.textContent,
    curtain: one(".cover h2")?.textContent.split(" ")[0],
    showdown: one(".actions .primary")?.textContent === "Next round",
    offering: Boolean(one(".spot.live, [data-move], .spot[aria-pressed]")),
    enlarged: Boolean(one(".board.enlarged")),
    chosen: [...document.querySelectorAll(".spot[aria-pressed]")].map((e) => ({ ...e.dataset })),
    prompted: Boolean(one(".prompt")?.textContent),
    faces: [...document.querySelectorAll("[data-face]:not(.still)")].map((e) => e.dataset.face),
  };
}"""


class Device:
    """A browser, and what someone who watched its people would know."""

    def __init__(self, person, server, game, names):
        self.person, self.page, self.host, self.game = person, person.page, server.host, game
        self.names = names
        self.shared = len(names) > 1
        self.holder = None if self.shared else next(iter(names))
        self.showdowns_seen = self.version = 0
        person.refusals_expected = True
        person.context.add_init_script(COUNT_REQUESTS)
        person.visit(f"game/{game}")

    def view(self, seat=None, version=None):
        return self.host.view(self.host.load(self.game, version), seat)

    def settle(self):
        """Wait until the screen has caught up with the store, and offers a way on."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            now, self.screen = self.view(), self.page.evaluate(SCREEN)
            if self._at_rest(now) and now.version == self.host.load(self.game).version:
                self.version = now.version
                return
        pytest.fail(f"The screen is stuck at {self.screen | {'controls': ...}}")

    def _at_rest(self, now):
        screen = self.screen
        if screen["busy"] or screen["route"] != "game":
            return not screen["busy"]
        if self.host.bots.next_move(self.game):
            return False
        awaited = [self.names[seat] for seat in now.waiting if seat in self.names]
        if screen["showdown"] or screen["curtain"]:
            return screen["showdown"] or screen["curtain"] in awaited
        way_on = screen["offering" if awaited else "prompted"] or screen["enlarged"]
        return screen["version"] == now.version and way_on

    def check(self):
        screen = self.screen
        if self.shared and (screen["curtain"] or screen["showdown"] or screen["route"] != "game"):
            self.holder = None
        if screen["faces"]:
            view = to_json(self.view(self.holder, screen["version"]))
            tables = [view, *view["steps"]]
            seen = {face for table in tables for zone in table["zones"] for face in zone["cards"]}
            assert set(screen["faces"]) <= seen, f"A card is shown to {self.names.get(self.holder)}"
        if screen["route"] == "game" and not screen["curtain"]:
            assert screen["round"] <= self.showdowns_seen + 1, "A showdown was lost"

    def press(self, press, control, twice):
        """Make a gesture. What it does must have been on the screen at its first touch."""
        before, version = self.screen, self.view().version
        self._note(control)
        press(1)
        self.settle()
        if twice:  # the worst case: the page has been quick enough to answer the first touch
            self.page.evaluate(f"pause = {DOUBLE_TAP}")
            press(2)
            self.page.evaluate(f"pause = {DELIBERATE}")
            self.settle()
        made = self._made_since(version)
        most = len(before["chosen"]) if control and control["text"] == "Confirm" else 1
        assert len(made) <= most, f"One gesture made {[entry.move for entry in made]}"
        for entry in made:
            if entry.type == "played":
                assert entry.move in self._offered(before, control, entry.seat), "Not on the screen"
                if entry.seat in self.view(None, version).waiting:
                    self.holder = entry.seat
            else:
                said = f"{before['sheet']} {control['text']}"
                meant = [seat for seat, name in self.names.items() if name in said]
                assert [entry.seat] == (meant or self._addressed(before)), "The wrong seat"

    def _note(self, control):
        text = control and control["text"]
        if text == "Show my cards":
            [self.holder] = self._addressed(self.screen)
        elif text == "Next round":
            self.showdowns_seen = self.screen["round"]
        elif text == "Skip to the present":
            self.showdowns_seen = len(self.view().results)

    def _addressed(self, screen):
        named = [seat for seat, name in self.names.items() if name == screen["curtain"]]
        return named or [self.holder]

    def _made_since(self, version):
        """What people have done, each as its own seat is told it."""
        later = [self.view(None, each + 1) for each in range(version, self.view().version)]
        own = [v for v in later if v.last.type != "played" or not v.players[v.last.seat].bot]
        return [self.view(view.last.seat, view.version).last for view in own]

    def _offered(self, screen, control, seat):
        if screen["sheet"] or not screen["offering"] or seat not in self.names:
            return []
        offers = self.view(seat, screen["version"]).offers
        if control is None:  # a key that names a card
            return [offer.move for offer in offers if offer.taps]
        spots = screen["chosen"] if control["text"] == "Confirm" else [control]
        places = {(s.get("zone"), n) for s in spots for n in (None, int(s.get("slot", 0)))}
        tapped = [o.move for o in offers if any((t.zone, t.slot) in places for t in o.taps)]
        return [*tapped, control.get("move")]

    def go(self, how):
        version = self.view().version
        how()
        if self.shared:
            self.holder = None
        self.settle()
        assert self._made_since(version) == []

    def back_to_the_table(self):
        self.go(lambda: self.person.visit(f"game/{self.game}"))


def act(rng, device, wild):
    """Do one thing. A monkey that is not `wild` only goes on with the game."""
    page, screen = device.page, device.screen
    # It may not end the game by resigning, or by leaving it to the bots.
    lent = any(device.view().players[seat].bot for seat in NAMES)
    last_resort = "^Resign" + "|to a bot$" * lent
    controls = [c for c in screen["controls"] if not re.search(last_resort, c["text"])]
    onward = [c for c in controls if c["onward"]]
    twice = wild and rng.random() < 0.5
    kinds = ["onward"] * 9 + ["anything"] * 2 + ["key"] * 3 + ["menu"] * 2 + ["reload", "back"]
    kind = rng.choice(kinds) if wild else "onward"

    def tap(choices):
        control = rng.choice(choices)

        def press(count):
            page.mouse.move(control["x"], control["y"])
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)

        device.press(press, control, twice)

    def labelled(pattern):
        return [control for control in controls if re.search(pattern, control["text"])]

    if screen["route"] != "game":
        device.back_to_the_table()
    elif kind == "reload":
        device.go(page.reload)
    elif kind == "back":
        device.go(lambda: (device.person.visit("settings"), page.go_back()))
    elif kind == "key":
        key = rng.choice(KEYS)
        focused = next((c for c in controls if c["focused"]), None)
        aim = focused if key in ("Enter", "Space") else None
        device.press(lambda _: page.keyboard.press(key), aim, twice)
    elif screen["sheet"]:
        seats = labelled("seat") * 2
        tap(controls + seats if wild else labelled("Close"))
    elif kind == "onward":
        tap(onward or labelled("Cancel|Close|Got it|Menu"))
    else:
        tap(labelled("Menu") if kind == "menu" else controls)


@pytest.mark.parametrize(("name", "company"), TABLES)
def test_a_monkey_sees_no_secret_makes_no_stray_move_and_can_finish(person, server, name, company):
    server.host.bots.reaction_seconds = 0
    rng = Random(seed := f"{name} {company}")
    variant = server.host.plugins.variant(name.split()[0])
    known = {option.name for option in variant.option_infos()}
    options = {key: value for key, value in SHORT.items() if key in known}
    options |= dict.fromkeys(name.split()[1:], True)
    bots = max(variant.players[0] - len(NAMES), rng.randrange(2))
    seats = [*NAMES.values(), *["bot:random"] * bots]
    ann = person()
    if company == "shared":
        made = ann.post("games", variant=variant.name, seats=seats, seed=seed, options=options)
        devices = [Device(ann, server, made["game"], NAMES)]
    else:
        game = ann.deal_apart(bob := person(), variant.name, seats, seed, **options)
        devices = [Device(who, server, game, {n: NAMES[n]}) for n, who in enumerate((ann, bob))]

    for count in range(1000):
        for device in devices:
            if device.version != device.view().version:
                device.settle()
            device.check()
        if devices[0].view().over:
            return
        wild = count < ACTIONS
        wanted = [d for d in devices if d.screen["route"] != "game" or not is_idle(d.screen)]
        act(rng, rng.choice(wanted + devices * wild or devices), wild)
    pytest.fail("The game could not be finished.")


def is_idle(screen):
    return not any(screen[what] for what in ("offering", "showdown", "curtain", "enlarged"))
