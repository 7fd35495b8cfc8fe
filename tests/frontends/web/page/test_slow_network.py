"""What a person meets when a reply is late, out of order or lost."""

import pytest
from playwright.sync_api import expect

# The page has done all that it will with a reply once `taken` has counted it.
COUNT_REPLIES = """
window.taken = 0;
const json = Response.prototype.json;
Response.prototype.json = function () {
  return json.call(this).finally(() => setTimeout(() => window.taken++));
};"""

CUT_THE_RECORD = """
const fetched = window.fetch;
window.fetch = (url, init) => {
  if (!url.includes("/record")) return fetched(url, init);
  window.fetch = fetched;
  const start = (stream) => stream.error(new TypeError("network error"));
  return Promise.resolve(new Response(new ReadableStream({ start })));
};"""


def hold(person, pattern, act):
    """Do something, and keep back the first such request that it makes."""
    held = []
    person.page.route(pattern, lambda route: held.append(route), times=1)
    with person.page.expect_request(pattern):
        act()
    while not held:
        person.page.evaluate("new Promise(requestAnimationFrame)")
    return held[0]


def let_through(person, held):
    before = person.page.evaluate("new Promise((done) => setTimeout(() => done(taken)))")
    held.continue_()
    person.page.wait_for_function("(before) => taken > before", arg=before)


def resigned(person, server, **options):
    game = person.post("games", variant="golf4", seats=["Ann", "bot:thumb"], **options)["game"]
    server.host.resign(game, 0)
    return game


@pytest.mark.parametrize("route", ["", "new"])
def test_a_second_tap_while_the_table_loads_starts_no_second_game(person, route):
    ann, made = person(), []
    ann.visit(route)
    ann.page.on("request", lambda request: "/api/games?" in request.url and made.append(request))
    start = ann.page.locator(".primary.large")
    table = hold(ann, "**/api/profile?*", start.click)
    start.click(force=True)
    table.continue_()
    ann.page.wait_for_selector(".stage")
    assert [request.method for request in made] == ["POST"]


def test_play_someone_seeks_the_game_that_was_just_picked(person, server):
    ann = person()
    ann.visit()
    keeping = hold(ann, "**/api/profile?*", ann.page.get_by_label("Scat").check)
    with ann.page.expect_response("**/seats?*"):
        ann.press("Play someone")
    keeping.continue_()
    assert server.host.load(ann.game).variant == "scat"


def test_a_setting_that_could_not_be_kept_shows_the_value_that_holds(person):
    ann = person()
    ann.refusals_expected = True
    ann.visit("settings")
    theme, confirming = map(ann.page.get_by_label, ("Appearance", "Tap twice to confirm"))
    theme.select_option("dark")
    expect(ann.page.locator("html")).to_have_attribute("data-theme", "dark")
    ann.page.route("**/api/profile?*", lambda route: route.abort())
    theme.select_option("light")
    confirming.click()
    ann.sees("The server cannot be reached.")
    expect(theme).to_have_value("dark")
    expect(confirming).not_to_be_checked()


def test_the_replay_shows_the_point_of_view_that_was_chosen_last(person, server):
    ann = person()
    ann.context.add_init_script(COUNT_REPLIES)
    ann.visit(f"replay/{resigned(ann, server, stack='KS KH AD AC 5D 6D 7D 8D QC')}")
    eyes = ann.page.get_by_label("Point of view")
    late = hold(ann, "**/replay?*", lambda: eyes.select_option("all"))
    eyes.select_option("1")
    ann.page.wait_for_selector("[data-face='7D']")
    let_through(ann, late)
    assert ann.faces() == {"7D", "8D", "QC"}


def test_the_leaderboard_shows_the_game_that_was_chosen_last(person):
    ann, bob = person(), person()
    made = ann.post("games", variant="golf4", seats=["Ann", None])
    token = bob.post(f"games/{made['game']}/seats", invite=made["invite"], name="Bob")["token"]
    resign = f"{bob.url}/api/games/{made['game']}/resign"
    assert bob.context.request.post(resign, headers={"Authorization": f"Bearer {token}"}).ok
    ann.context.add_init_script(COUNT_REPLIES)
    ann.visit("leaderboard", ".ranking")
    game = ann.page.locator("select")
    late = hold(ann, "**/leaderboard?*", lambda: game.select_option("scat"))
    with ann.page.expect_response("**/leaderboard?*golf4"):
        game.select_option("golf4")
    let_through(ann, late)
    assert ann.page.locator(".ranking li").count() == 2


def test_a_record_that_is_cut_off_can_be_asked_for_again(person, server):
    ann = person()
    ann.context.add_init_script(CUT_THE_RECORD)
    ann.visit(f"proof/{resigned(ann, server)}")
    ann.sees("The server cannot be reached.")
    ann.press("Try again")
    ann.page.wait_for_selector(".findings")


def test_a_game_that_the_server_comes_back_without_is_left_with_the_reason(person, server):
    ann = person()
    ann.refusals_expected = True
    game = ann.start("golf4")
    server.stop()
    ann.sees("Connection lost.")
    ann.page.route(
        f"**/api/games/{game}/**",
        lambda route: route.continue_(url=route.request.url.replace(game, "0123456789abcdef")),
    )
    server.start()
    ann.page.wait_for_selector(".home")
    expect(ann.page.locator(".toast")).to_contain_text("0123456789abcdef")


def test_a_screen_that_breaks_says_so_and_leads_home(person):
    ann = person()
    ann.page.route("**/api/profile/stats?*", lambda route: route.fulfill(json={"ok": True}))
    ann.visit("statistics")
    ann.sees("That did not work")
    ann.press("Home")
    ann.page.wait_for_selector(".home")
    assert "TypeError" in ann.errors.pop()
