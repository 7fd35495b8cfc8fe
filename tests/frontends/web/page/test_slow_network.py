"""What a person meets when a reply is late, out of order or lost."""

from functools import partial

import pytest
from playwright.sync_api import expect
from unruly import until

from cardgolf.engine.games import stored_games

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

NOTE_REQUESTS = """{
  const fetched = window.fetch;
  [window.asked, window.replies] = [[], []];
  window.fetch = (url, init) => {
    asked.push(url);
    if (url.includes("/stream")) return fetched(url, init);
    const whole = async (reply) => new Response(await reply.text(), reply);
    replies.push(fetched(url, init).then(whole));
    return replies.at(-1);
  };
}"""

HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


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
    ann = person(settings={"name": "Ann"})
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
    assert ann.page.locator(".ranking li").count() == 1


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


def stop_time(person):
    person.page.clock.pause_at(person.page.evaluate("Date.now() / 1000 + 10"))


def timed(person, **options):
    """Someone whose clock the test can move, and whose requests are noted in `asked`."""
    ann = person(**options)
    ann.context.add_init_script(NOTE_REQUESTS)
    ann.page.clock.install()
    return ann


def asked(person, *words):
    return sum(any(word in url for word in words) for url in person.page.evaluate("asked"))


def test_a_move_that_hangs_can_be_made_again(person):
    ann = timed(person)
    ann.start("golf4")
    hold(ann, "**/moves?*", ann.control("Ready").click)
    ann.page.clock.fast_forward(16_000)
    ann.sees("The server cannot be reached.")
    ann.press("Ready")
    expect(ann.control("Knock")).to_be_visible()


def test_a_move_that_the_stream_has_told_may_wait_for_its_reply(person):
    ann = timed(person)
    ann.start("golf4")
    move = hold(ann, "**/moves?*", ann.control("Ready").click)
    reply = move.fetch()
    expect(ann.control("Knock")).to_be_visible()
    ann.page.clock.fast_forward(300_000)
    move.fulfill(json=reply.json() | {"warning": "A bot has failed."})
    ann.sees("A bot has failed.")


def test_a_new_game_may_wait_for_its_bots_but_not_for_ever(person):
    ann = timed(person)
    ann.visit()
    hold(ann, "**/api/games?*", ann.page.locator(".primary.large").click)
    ann.page.clock.fast_forward(100_000)
    assert ann.page.locator(".toast").count() == 0
    ann.page.clock.fast_forward(21_000)
    ann.sees("The server cannot be reached.")


def test_a_profile_that_hangs_does_not_bar_the_way(person):
    ann = timed(person)
    ann.visit()
    hold(ann, "**/api/profile?*", ann.control("Settings").click)
    ann.page.clock.fast_forward(16_000)
    ann.press("Try again")
    expect(ann.page.get_by_label("Appearance")).to_be_visible()


def test_the_offline_apps_engine_may_take_any_time_to_answer(person):
    ann = timed(person)
    ann.visit()
    ann.page.evaluate("import('./api.js').then(({ backend }) => (backend.onDevice = true))")
    profile = hold(ann, "**/api/profile?*", ann.control("Settings").click)
    ann.page.clock.fast_forward(300_000)
    profile.continue_()
    expect(ann.page.get_by_label("Appearance")).to_be_visible()


@pytest.mark.parametrize("cause", ["network", "sleep"])
def test_a_dead_stream_is_replaced_as_soon_as_the_phone_is_back(person, server, cause):
    ann = timed(person)
    hold(ann, "**/stream?*", lambda: ann.start("golf4"))
    stop_time(ann)
    server.host.play_bots(server.host.move(ann.game, 0, "ready").id)
    if cause == "network":
        ann.page.evaluate("dispatchEvent(new Event('online'))")
    else:
        for away in (1000, 10_000):
            assert asked(ann, "/stream") == 1
            ann.page.evaluate(HIDE, True)
            ann.page.clock.fast_forward(away)
            ann.page.evaluate(HIDE, False)
    assert asked(ann, "/stream") == 2
    expect(ann.page.locator(".offline")).to_be_empty()
    ann.page.clock.resume()
    expect(ann.control("Knock")).to_be_visible()


@pytest.mark.parametrize("hidden", [True, False])
def test_a_finished_game_asks_for_news_only_while_someone_is_there(person, server, hidden):
    ann, bob = timed(person), person()
    game = ann.deal_apart(bob, "golf4", ["Ann", "Bob"])
    server.host.resign(game, 0)
    ann.visit(f"game/{game}", ".verdict")
    stop_time(ann)
    streams = partial(server.api.limits.held, "open stream", "127.0.0.1")
    until(streams)
    ann.page.evaluate(HIDE, hidden)
    if not hidden:
        ann.page.clock.fast_forward(301_000)
    until(lambda: not streams())
    before = asked(ann, "/stream")
    ann.page.clock.run_for(10_000)
    assert asked(ann, "/stream") == before
    ann.page.evaluate(HIDE, False) if hidden else ann.press("Close")
    with ann.page.expect_request("**/stream?*"):
        ann.page.clock.run_for(4000)


@pytest.mark.parametrize("way", ["link", "reload"])
def test_one_tab_counts_once_however_many_games_it_visits(person, server, way):
    ann = timed(person)
    first, game = ann.page, ann.start("golf4")
    ann.page = ann.context.new_page()
    for _ in range(4):
        ann.start("golf4") if way == "link" else ann.visit(f"game/{game}", ".spot")
    server.host.play_bots(server.host.move(game, 0, "ready").id)
    ann.page = first
    expect(ann.control("Knock")).to_be_visible()
    assert asked(ann, f"{game}?") == asked(ann, "/stream") == 1


def test_a_review_that_loses_a_reply_can_go_on(person):
    ann = person()
    ann.refusals_expected = True
    game = ann.start("golf4", rounds=1, turn_limit=1)
    ann.play_out()
    hold(ann, "**/review?*", lambda: ann.visit(f"review/{game}")).abort()
    ann.sees("The server cannot be reached.")
    ann.press("Try again")
    ann.sees("Luck or skill?")


def test_a_search_for_mistakes_that_loses_a_reply_can_go_on(person):
    ann = person()
    ann.refusals_expected = True
    ann.page.route("**/api/practice?*", lambda route: route.abort(), times=1)
    searching = {"searching": True, "mistakes": []}
    ann.page.route("**/api/practice?*", lambda route: route.fulfill(json=searching), times=1)
    ann.visit("practice")
    ann.sees("The server cannot be reached.")
    ann.press("Try again")
    ann.sees("Play a game to its end first.")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_tap_takes_the_seat_back_though_a_move_comes_under_the_finger(person, server, motion):
    ann, bob = person(reduced_motion=motion), person()
    game = ann.deal_apart(bob, "golf4", ["Ann", "Bob"])
    ann.prefer({"pace": "fast"})
    server.host.play_bots(server.host.substitute(game, 0, "bot:thumb").id)
    ann.visit(f"game/{game}")
    ann.control("Take my seat back").hover()
    ann.page.mouse.down()
    version = server.host.move(game, 1, "ready").version
    ann.page.wait_for_function(
        "(version) => document.querySelector('.stage').dataset.version >= version", arg=version
    )
    with ann.page.expect_response("**/substitute?*"):
        ann.page.mouse.up()
    assert server.host.load(game).names[0] == "Ann"


@pytest.mark.parametrize("lost", ["**/api/games?*", "**/seats?*"])
def test_a_second_try_after_a_lost_reply_makes_nothing_new(person, server, lost):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    ann = person()
    ann.refusals_expected = True
    ann.visit()
    ann.page.route(lost, lose_the_reply, times=1)
    ann.page.click(".home .primary")
    ann.sees("The server cannot be reached.")
    ann.page.click(".home .primary")
    ann.await_turn()
    assert list(stored_games(server.host.store)) == [ann.game]
