"""The app in a browser. Most tests share one phone, since a first start is slow."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from browsers import ENGINES, MOVES, ONWARD, open_browser
from hosting import ASK, PAGE, UNDO, Owner, hosted
from people import NO_STORAGE, PATIENCE, chromium
from playwright.sync_api import expect

from cardgolf.frontends.web.app.building import build

RECORDS = Path(__file__).parents[3] / "records"
SHORT = {"golf4.rounds": "2", "golf4.turn_limit": "2", "pace": "instant", "bot": "expert"}
TABLE = "() => [...document.querySelectorAll('.spot')].map((spot) => spot.ariaLabel)"
KNOCK = "[data-move=knock]"
STARTED = "return !document.querySelector('.app-progress')"
SHOWDOWN = "return document.querySelectorAll('.board [data-face]').length >= 6"
CHOOSE_SCAT = "[...document.querySelectorAll('label')].find((l) => l.textContent == 'Scat').click()"

OPEN_THE_STORAGE = """import(
    new URL("storage.js", new URL(document.documentElement.dataset.main, location)))
  .then(({ Storage }) => new Storage().open())"""
FILL_THE_STORAGE = """(store) => {
  const { add } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.add = function (...values) {
    const request = add.apply(this, values);
    if (this.name === store && window.full) {
      const error = new DOMException("", "QuotaExceededError");
      Object.defineProperty(this.transaction, "error", { value: error }).abort();
    }
    return request;
  };
  window.full = true;
}"""
SHARED_EVIDENCE = f"async (game) => (await import(new URL('proof/storage.js', {PAGE}))).load(game)"
# Leaves it as the first release of the app did.
SHARE_THE_EVIDENCE = f"""async (game) => {{
  const page = (path) => import(new URL(path, {PAGE}));
  const lines = await (await page("proof/seen-log.js")).seenLines(game);
  await (await page("proof/storage.js")).append(game, lines);
  const {{ Database, under }} = await page("../app/shell/database.js");
  await new Database().transact("strict", ({{ state }}) => {{
    state.delete(under("evidence"));
    state.delete("self-contained");
  }});
  return lines;
}}"""
NO_PYTHON = "window.Worker = class { postMessage() {} };"
REMEMBERED = "Object.keys(localStorage).join()"
TOUCH = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });"
NOTE_THE_PROGRESS = """window.fractions = [];
  new MutationObserver(() => {
    const bar = document.querySelector(".app-progress progress[value]");
    if (bar) fractions.push(bar.value);
  }).observe(document, { subtree: true, attributeFilter: ["value"] });"""
# Left to itself, Chromium refuses at first, and agrees once a site has been used enough.
REFUSE_TO_PERSIST = "if (navigator.storage) navigator.storage.persist = async () => false;"
DROP_THE_CACHES = (
    "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
)
DROP_A_SCRIPT = """async () => {
  const main = new URL(document.documentElement.dataset.main, location);
  for (const name of await caches.keys()) await (await caches.open(name)).delete(main);
}"""
KEPT = f"async () => (await import(new URL('../app/shell/builds.js', {PAGE}))).keptBuild()"
# As that release left its caches. This page of it has no script, so it cannot download anything.
AS_THE_FIRST_RELEASE = """async () => {
  const [home, headers] = [new URL(".", location), { "Content-Type": "text/html" }];
  const name = `cardgolf-app ${home.pathname}`;
  await caches.open(`${name} app-first`);
  await (await caches.open(name)).put(home, new Response("<body>First</body>", { headers }));
}"""
A_NEW_PAGE_IS_KEPT = """async () => {
  while (!(await caches.match("."))?.headers.has("Cardgolf-Build"))
    await new Promise(requestAnimationFrame);
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("fonts")) as launched:
        yield launched


@contextmanager
def phone(browser, url, script="", **options):
    size = {"width": 360, "height": 640}
    options = {"viewport": size, "reduced_motion": "reduce", "locale": "en-GB"} | options
    with browser.new_context(**options) as context:
        context.add_init_script(script)
        yield Owner(context, url)


@pytest.fixture
def web(built):
    with hosted(built.folder) as host:
        yield host


@pytest.fixture(scope="module")
def visited_once(browser, built):
    with hosted(built.folder) as host, phone(browser, host.url) as owner:
        owner.requested = []
        owner.context.on("request", lambda request: owner.requested.append(request.url))
        owner.open()
        owner.prefer(SHORT)
        host.stop()
        owner.context.set_offline(True)
        yield owner


@pytest.fixture
def ann(visited_once):
    """She has visited once. The host is gone since then, and so is the network."""
    visited_once.open()
    yield visited_once
    errors, visited_once.errors[:] = [*visited_once.errors], []
    assert errors == []


def test_a_whole_game_is_played_offline_and_its_record_is_verified(ann, cli, tmp_path):
    game = ann.play_a_game()
    ann.press("Review")
    ann.page.wait_for_selector(".chart")
    ann.visit(f"replay/{game}", ".stage")
    ann.visit("statistics")
    ann.sees("Four-card Golf")
    ann.visit(f"proof/{game}", ".verdict[data-status=proved]")
    ann.sees("It proves nothing to anyone else")
    record = ann.download("Download the record", tmp_path / "record.jsonl")
    assert "1 verified, 0 not fully verified, 0 faulty" in cli("audit", record).stdout
    fork = ann.post(f"games/{game}/fork", version=3, seat=0)["game"]
    ann.visit(f"game/{fork}", MOVES)
    ann.visit("backs")
    assert [
        url for url in ann.requested if not url.removeprefix("blob:").startswith(ann.url[:16])
    ] == []
    assert [url for url in ann.requested if "/api/" in url] == []


def test_a_killed_page_loses_no_move_that_it_showed(ann):
    game = ann.start("golf6", ["Ann", "bot:medium"])
    for _ in range(5):
        ann.step()
    ann.await_turn()
    shown = ann.page.evaluate(TABLE)
    killed, ann.page = ann.page, ann.context.new_page()
    killed.close()
    ann.open()
    ann.page.click(f".home a[href='#/game/{game}']")
    ann.await_turn()
    assert ann.page.evaluate(TABLE) == shown
    version = ann.version(game)
    ann.step()
    ann.await_turn()
    assert ann.version(game) > version


def test_two_starts_from_the_snapshot_do_not_deal_the_same_cards(ann):
    first = ann.post("games", variant="scat", seats=["Ann", "Bob"])
    ann.open()
    assert (
        ann.post("games", variant="scat", seats=["Ann", "Bob"])["commitment"] != first["commitment"]
    )


def test_the_tests_own_build_deals_the_pages_games_from_one_seed(ann):
    made = [ann.post("games", variant="scat", seats=[None, "bot:random"]) for _ in range(2)]
    assert made[0]["commitment"] == made[1]["commitment"]
    for each in made:
        ann.post(f"games/{each['game']}/cancel")


def test_a_move_is_not_shown_until_there_is_room_to_store_it(ann):
    game = ann.start("scat")
    before = ann.page.evaluate(TABLE)
    ann.page.evaluate(FILL_THE_STORAGE, "rows")
    ann.tap("stock")
    ann.sees("The storage is full.")
    assert ann.page.evaluate(TABLE) == before
    ann.page.evaluate("window.full = false")
    ann.press("Try again")
    ann.page.wait_for_function(f"(before) => `${{({TABLE})()}}` !== `${{before}}`", arg=before)
    ann.open()
    assert ann.version(game) == 2


def test_a_second_tab_waits_or_takes_over(ann):
    game, first = ann.start("scat"), ann.page
    second = ann.page = ann.context.new_page()
    second.goto(first.url)
    ann.sees("Cardgolf is open in another tab")
    ann.press("Play here")
    ann.press("Knock")
    expect(first.get_by_text("Cardgolf is open in another tab")).to_be_visible()
    version = ann.version(game)
    ann.page = first
    second.close()
    ann.await_turn()
    assert ann.version(game) == version > 1


def test_a_tab_whose_store_another_has_opened_cannot_write(ann):
    """The lock alone would not stop a write that was already on its way."""
    game = ann.start("scat")
    ann.page.evaluate(f"{OPEN_THE_STORAGE}.then(() => 0)")
    with ann.page.expect_event("load"):
        ann.tap("stock")
    ann.await_turn()
    assert ann.version(game) == 1


def test_the_page_is_answered_while_a_bot_thinks(ann):
    game = ann.start("scat", ["Ann", "bot:endless"])
    ann.press("Knock", "Menu", "Home", "My games")
    ann.page.wait_for_selector(f"a[href='#/game/{game}']")


def test_a_mistake_is_practised_offline_and_comes_back_after_a_restart(ann):
    ann.start("golf4", stack="KS KH AD AC 5D 6D 7D 8D QC", rounds=1, turn_limit=1)
    ann.page.click("[data-move=ready]")
    ann.tap("grid/0", 3)
    ann.page.wait_for_selector(ONWARD)
    ann.visit()
    ann.press("Practice")
    ann.page.wait_for_selector(".stepper")
    ann.tap("grid/0", 4)
    ann.sees("Q♣ in place of A♣ would make your hand about")
    position = ann.page.url
    ann.open()
    ann.press("Practice")
    ann.page.wait_for_url(position)


def test_a_review_is_set_aside_for_a_hint_and_then_finished(ann):
    game = ann.start("scat")
    seats = ["Ann", "bot:random"]
    made = ann.post("games", variant="golf4", seats=seats, options={"rounds": 1}, seed="review")
    over = f"games/{made['game']}"
    ann.ask(f"{over}/substitute", body={"name": "bot:random"}, token=made["tokens"][0])
    token = ann.ask(f"games/{game}/access")["tokens"][0]
    both = [[f"{over}/review", {}], [f"games/{game}/hint", {"body": {}, "token": token}]]
    _, hint = ann.page.evaluate(f"(both) => Promise.all(both.map({ASK}))", both)
    assert hint["move"] in ann.ask(f"games/{game}", token=token)["view"]["moves"]
    ann.visit(f"review/{made['game']}", ".chart")


def test_many_appends_become_one_image_and_nothing_is_lost(ann):
    game = ann.start("scat")
    names = [["profile", {"body": {"key": "name", "value": f"Ann {n}"}}] for n in range(501)]
    ann.page.evaluate(f"(all) => Promise.all(all.map({ASK})).then(() => 0)", names)
    ann.open(f"game/{game}")
    ann.tap("stock")
    assert ann.version(game) == 2
    assert ann.page.evaluate(f"{OPEN_THE_STORAGE}.then(({{ rows }}) => rows.length)") == 1
    ann.open()
    assert (ann.version(game), ann.ask("profile")["name"]) == (2, "Ann 500")


def test_a_plugins_game_is_played_with_a_hint(ann):
    game = ann.start("crazy-eights", ["Ann", "bot:scannable"], rounds=1)
    ann.press("Hint")
    ann.page.wait_for_selector(".hinted")
    ann.play_out()
    assert ann.ask(f"games/{game}")["view"]["over"]


def test_nothing_is_offered_that_needs_a_server(ann):
    ann.visit("new")
    assert "invitation" not in ann.page.locator("main").text_content()
    ann.press("Start", "Show my cards", "Menu")
    menu = ann.page.locator("dialog").text_content()
    assert "Resign" in menu and "spectators" not in menu and "another device" not in menu


def knock_until_over(owner):
    while not owner.page.locator(".verdict").count():
        owner.await_turn()
        owner.page.click(KNOCK if owner.page.locator(KNOCK).count() else ONWARD)


def test_a_restore_takes_the_evidence_back_with_the_games_and_can_be_undone(ann, tmp_path):
    game = ann.deal("scat", lives=1)
    ann.visit("settings")
    file = ann.download("Save everything to a file", tmp_path / "saved.db")
    ann.visit(f"game/{game}", MOVES)
    ann.tap("stock")
    ann.play_out()
    later, first_way = ann.start("scat"), ann.receipt(game)

    ann.restore(file)
    assert later not in ann.games() and not ann.ask(f"games/{game}")["view"]["over"]
    ann.visit(f"game/{game}", MOVES)
    knock_until_over(ann)
    second_way = ann.receipt(game)
    assert second_way != first_way

    ann.restore()
    assert later in ann.games() and ann.receipt(game) == first_way
    ann.restore()
    assert ann.receipt(game) == second_way, "an undo must keep what it replaces, too"
    ann.visit("settings", UNDO)
    ann.page.click(UNDO)
    assert ann.misfits() == []
    ann.press("Delete this copy", "Delete this copy")
    expect(ann.page.locator(UNDO)).to_have_count(0)


def test_a_restore_that_finds_no_room_changes_nothing(ann, tmp_path):
    ann.visit("settings")
    file = ann.download("Save everything to a file", tmp_path / "saved.db")
    game = ann.start("scat")
    ann.visit("settings")
    ann.page.evaluate(FILL_THE_STORAGE, "state")
    ann.page.set_input_files("input[type=file]", file)
    ann.press("Replace everything")
    ann.sees("The file could not be stored.")
    ann.open(f"game/{game}")
    ann.tap("stock")
    assert ann.version(game) == 2


def test_evidence_in_the_origins_shared_database_is_read_and_saved_and_never_changed(ann, tmp_path):
    game = ann.deal("scat", lives=1)
    knock_until_over(ann)
    receipt = ann.receipt(game)
    lines = ann.page.evaluate(SHARE_THE_EVIDENCE, game)
    ann.open()
    assert ann.receipt(game) == receipt
    ann.visit("settings")
    ann.restore(ann.download("Save everything to a file", tmp_path / "saved.db"))
    assert ann.receipt(game) == receipt
    assert ann.page.evaluate(SHARED_EVIDENCE, game) == lines != []


def test_a_file_that_an_earlier_release_saved_is_restored_with_its_proof(ann, tmp_path):
    ann.visit("settings")
    own = ann.download("Save everything to a file", tmp_path / "saved.db")
    ann.restore(RECORDS / "release-3/app-save.db")
    receipt, games = ann.receipt("45582336dac269c2"), ann.games()
    ann.restore(own)
    assert games == ["4a888bbe504902c4", "45582336dac269c2"]
    assert receipt.endswith(":5:955cc6e72d56fe3afa483646598ff3e5afc14ccde3ca29e3f59e71997971fb43")


def test_one_file_restores_everything_on_another_phone(ann, browser, web, cli, tmp_path):
    finished = ann.deal("scat", lives=1)
    knock_until_over(ann)
    game = ann.start("scat")
    ann.post("profile/reward")
    ann.visit("settings")
    file = ann.download("Save everything to a file", tmp_path / "saved.db")
    assert game in cli("games", "--db", file, "--json").stdout
    assert ", 0 faulty" in cli("audit", "--db", file).stdout

    (junk := tmp_path / "junk.db").write_bytes(file.read_bytes()[:9000])
    script = REFUSE_TO_PERSIST + NO_STORAGE + TOUCH
    with phone(browser, web.url, script, user_agent="iPhone") as new:
        new.open("settings")
        new.sees("The browser has not promised to keep your games.")
        assert new.page.workers[0].evaluate("navigator.maxTouchPoints") == 5
        new.page.set_input_files("input[type=file]", junk)
        new.sees("is damaged")
        new.restore(file)
        new.page.click(f".home a[href='#/game/{game}']")
        new.page.wait_for_selector(MOVES)
        for path in "profile", "games":
            assert new.ask(path) == ann.ask(path)
        assert new.receipt(finished) == ann.receipt(finished)
        assert new.errors == []


def test_the_home_screen_shows_what_was_restored_before_the_engine_has_started(ann, tmp_path):
    game, coins = ann.start("scat"), ann.post("profile/reward")["coins"]
    ann.visit("settings")
    file = ann.download("Save everything to a file", tmp_path / "saved.db")
    ann.start("scat")
    assert game in ann.page.evaluate(REMEMBERED), "which of its showdowns have been seen"
    ann.page.add_init_script("navigator.locks.request = () => new Promise(() => {})")
    ann.restore(file, wait=False)
    expect(ann.page.locator(".coins")).to_have_text(re.compile(rf"^{coins} coin"))
    assert coins and ann.page.locator(f".home a[href='#/game/{game}']").count() == 1
    assert game not in ann.page.evaluate(REMEMBERED)
    stalled, ann.page = ann.page, ann.context.new_page()
    stalled.close()


@pytest.fixture(scope="module")
def newer(built, tmp_path_factory):
    """Another build, which lacks the test's plugins."""
    build(folder := tmp_path_factory.mktemp("newer"))
    return folder


def name_of(folder):
    return next(folder.glob("app-*")).name


def running(owner):
    return owner.page.evaluate("document.documentElement.dataset.main").partition("/")[0]


def test_a_new_build_takes_over_whole_and_only_at_the_next_start(browser, web, newer, tmp_path):
    half = shutil.copytree(newer, tmp_path / "half", ignore=shutil.ignore_patterns("python.zip"))
    with phone(browser, web.url) as bob:
        bob.open()
        session = bob.context.new_cdp_session(bob.page)
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        game, old = bob.start("scat"), running(bob)
        web.folder = half
        bob.open()
        bob.sees("The update is not complete.")
        web.folder, web.asked = newer, []
        bob.open()
        bob.sees("An update is ready")
        assert "python.zip" in web.asked and not {"pyodide.asm.wasm", "home.js"} & set(web.asked)
        bob.visit(f"game/{game}", MOVES)
        bob.tap("stock")
        assert (bob.version(game), running(bob)) == (2, old)

        web.stop()
        bob.page.reload()
        bob.page.wait_for_selector(".stage", timeout=5 * PATIENCE)  # it is a first start again
        bob.await_turn()
        assert bob.version(game) == 2
        assert running(bob) == name_of(newer) != old
        kept = " ".join(bob.page.evaluate("caches.keys()"))
        assert running(bob) in kept and old not in kept


def download_at_a_start(owner):
    """The engine's start comes after the download."""
    owner.page.goto("about:blank")
    owner.page.goto(f"{owner.url}/")
    owner.sees("Preparing the first start")
    assert owner.page.evaluate(KEPT) == running(owner)


def test_a_download_shows_its_progress_and_goes_on_from_where_it_stopped(browser, web):
    web.cut_short = {"python.zip"}
    with phone(browser, web.url, NOTE_THE_PROGRESS + NO_PYTHON) as bob:
        bob.page.goto(f"{bob.url}/")
        bob.sees("The download may have been cut short")
        assert any(0 < fraction < 1 for fraction in bob.page.evaluate("fractions"))
        assert bob.page.evaluate(KEPT) is None
        # A browser gives a service worker little time to install, so that must wait for no file.
        assert bob.page.evaluate("navigator.serviceWorker.controller.state") == "activated"
        web.cut_short, web.asked = set(), []
        download_at_a_start(bob)
        assert "python.zip" in web.asked and not {"pyodide.asm.wasm", "home.js"} & set(web.asked)


def test_what_the_browser_drops_of_the_cache_is_downloaded_again(browser, web, newer):
    with phone(browser, web.url, NO_PYTHON) as bob:
        download_at_a_start(bob)
        bob.page.evaluate(DROP_THE_CACHES)
        download_at_a_start(bob)
        bob.page.evaluate(DROP_A_SCRIPT)
        web.folder = newer  # so the kept page names a script that is nowhere
        download_at_a_start(bob)
        web.stop()
        download_at_a_start(bob)
        assert running(bob) == name_of(newer)


def test_a_page_of_the_first_release_is_given_its_update(browser, web):
    with phone(browser, web.url, NO_PYTHON) as bob:
        download_at_a_start(bob)
        bob.page.evaluate(DROP_THE_CACHES)
        bob.page.evaluate(AS_THE_FIRST_RELEASE)
        bob.page.reload()
        bob.sees("First")
        bob.page.evaluate(A_NEW_PAGE_IS_KEPT)
        web.stop()
        download_at_a_start(bob)
        assert "app-first" not in " ".join(bob.page.evaluate("caches.keys()"))


@pytest.mark.parametrize(
    ("script", "host", "locale", "sentence"),
    [
        ("delete window.WebAssembly", "127.0.0.1", "en", "needs WebAssembly"),
        ("delete Navigator.prototype.locks", "127.0.0.1", "fr", "a besoin des Web Workers"),
        ("", "table.test", "uk", "потрібна адреса, що починається з https://"),
        ("indexedDB.open = () => { throw 0; }", "127.0.0.1", "en", "refuses to store anything"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why(browser, web, script, host, locale, sentence):
    with phone(browser, web.url.replace("127.0.0.1", host), script, locale=locale) as bob:
        bob.page.goto(f"{bob.url}/")
        bob.sees(sentence)


def test_the_home_screen_needs_no_engine_and_one_that_fails_is_explained(browser, web, tmp_path):
    web.folder = shutil.copytree(web.folder, tmp_path / "broken")
    next(web.folder.glob("pyodide-*/*.wasm")).write_bytes(b"\0asm")
    # With no service worker nothing is downloaded or checked, so the file reaches WebAssembly.
    with phone(browser, web.url, "delete Navigator.prototype.serviceWorker") as bob:
        bob.page.goto(f"{bob.url}/")
        bob.sees("Its engine did not start.")
        expect(bob.page.locator(".home .primary")).to_contain_text("Four-card Golf")


def test_a_build_with_an_altered_file_is_neither_kept_nor_started(browser, web, tmp_path):
    web.folder = shutil.copytree(web.folder, tmp_path / "altered")
    with next(web.folder.glob("app-*/python.zip")).open("ab") as file:
        file.write(b"\0")
    with phone(browser, web.url) as bob:
        bob.page.goto(f"{bob.url}/")
        bob.sees("Its engine did not start.")
        bob.sees("python.zip")
        assert bob.page.evaluate(KEPT) is None


@pytest.mark.parametrize("engine", ENGINES)
def test_a_round_is_played_offline_in_another_engine(engine, web, tmp_path, monkeypatch):
    monkeypatch.setattr("browsers.PATIENCE", 400)  # WebKit needs a minute for a first start
    with open_browser(engine, tmp_path) as other:
        other.visit(f"{web.url}/")
        other.wait_for(".app-progress")
        other.wait(STARTED)
        assert other.run("return document.querySelector('.app-cover')?.textContent") is None
        web.stop()
        other.visit(f"{web.url}/?again")
        other.wait_for(".app-progress")
        other.wait(STARTED)
        other.run(CHOOSE_SCAT)
        other.click(".home .primary")
        other.click(KNOCK)
        other.wait_for(ONWARD)
        other.wait(SHOWDOWN)
        assert other.errors() == []
