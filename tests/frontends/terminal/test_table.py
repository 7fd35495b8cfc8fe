import json
from random import Random

import pytest
from screens import Person, piloted, seated
from toys import toy, toy_plugins

from cardgolf.engine import Bot, Offer, Plugins, hookimpl
from cardgolf.engine.games import Host
from cardgolf.frontends.terminal import play
from cardgolf.frontends.terminal.app import PlayApp

ANN_AND_BOT = ["Ann", "bot:thumb"]
GOLF4 = "2S 3S 4H 5H 6S 7S 8D 9D KC QD JD".split()  # noqa: SIM905


def sensible(host, view, rng):
    sight = host.sight(view.game, view.seat)
    bots = host.plugins.bots(view.variant)
    return sight.ask(bots.get("thumb") or bots["random"], rng)


@pytest.mark.parametrize(
    ("variant", "options", "mouse"),
    [
        ("golf4", {"rounds": 2}, False),
        ("golf4", {"rounds": 1}, True),
        ("golf6", {"rounds": 1}, False),
        ("scat", {"lives": 1}, True),
        ("schwimmen", {"lives": 1, "turn_limit": 4}, False),
        ("crazy-eights", {"rounds": 1, "turn_limit": 12}, False),
    ],
)
@piloted
async def test_a_whole_game_is_played_by_keys_or_mouse(host, variant, options, mouse):
    game, rng = host.start(variant, ["Ann", "bot:random"], options, seed="1"), Random(1)
    async with seated(host, game) as ann:
        while view := await ann.turn():
            await ann.play(sensible(host, view, rng), mouse)
        end = host.view(game.id, 0)
        await ann.sees(end.prompt)
        assert end.over
        assert end.receipt[:60] in ann.screen


@piloted
async def test_a_plugin_with_faces_of_its_own_is_drawn_and_played():
    with Host(plugins=toy_plugins()) as host:
        game = host.start("toy", ["Ann", "bot:random"], {"turn_limit": 2}, stack=["-2", "5"])
        async with seated(host, game) as ann:
            assert "-2" in ann.screen
            while view := await ann.turn():
                await ann.play(view.moves[-1])
            assert host.load(game.id).over


@piloted
async def test_a_move_of_two_taps_reaches_any_player_and_can_be_taken_back(host):
    stack = [f"{rank}{suit}" for suit in "SHD" for rank in "2345"] + ["KC", "QD"]
    moves = ["ready"] * 3 + ["draw", "discard"]
    game = host.start("cambio", ["Ann", "bot:random", "bot:random"], stack=stack, moves=moves)
    async with seated(host, game) as ann:
        await ann.turn()
        await ann.press("1", "escape")
        await ann.play("exchange 2 2 3")


@piloted
async def test_moves_with_the_same_taps_become_buttons(host):
    game = host.start("crazy-eights", ["Ann", "bot:random"], seed="1", stack=["8S"])
    async with seated(host, game) as ann:
        await ann.turn()
        await ann.play("play 8S D", mouse=True)


@piloted
async def test_more_buttons_than_fit_are_reached_through_the_list():
    bids = [f"bid {number}" for number in range(60)]
    plugins = toy_plugins(
        moves=lambda table: bids,
        play=lambda table, move: table.end_turn(),
        offer=lambda move: Offer(f"[b]{move}"),
    )
    with Host(plugins=plugins) as host:
        game = host.start("toy", ["Ann", "bot:random"])
        async with seated(host, game) as ann:
            await ann.sees("Choose among 60 moves")
            await ann.press("l")
            await ann.sees("[b]bid 1")
            await ann.press("end", "enter")
            await ann.until(lambda: host.load(game.id).version > 1)
        assert host.load(game.id, 2).last_move == "bid 59"


@piloted
async def test_the_arrows_and_enter_tap_too(host):
    game = host.start("golf6", ANN_AND_BOT)
    async with seated(host, game) as ann:
        await ann.press("enter", "right", "right", "down", "enter")
        assert host.load(game.id).last_move == "flip 5"


@piloted
async def test_keys_and_clicks_that_mean_nothing_do_nothing(host):
    game = host.start("golf4", ANN_AND_BOT)
    async with seated(host, game) as ann:
        await ann.sees("Quit")
        before = ann.screen
        await ann.press("1", "9", "s", "d", "k", "z", "enter", "space", "escape", "f5", "é", "[")
        for place in ann.table.canvas.picture.spots["stock", None].offset, (0, 0), (79, 10):
            await ann.click(*place)
        assert (ann.screen, host.load(game.id).version) == (before, 1)


@piloted
async def test_a_card_that_has_gone_out_of_sight_is_nowhere_on_the_screen(host):
    game = host.start("golf4", ["Ann", "Bob"], stack=GOLF4)
    async with seated(host, host.load(game.id)) as person:
        await person.turn()
        await person.sees("4♥")
        for move in "ready", "ready", "draw":
            await person.turn()
            await person.play(move)
        await person.sees("Q♦")
        await person.play("swap 1")
        await person.sees("2♠")
        await person.turn()
        await person.play("take 2")
        await person.sees("7♠")
        assert not [card for card in ("4♥", "5♥", "8♦", "Q♦", "2♠", "K♣") if card in person.screen]


@piloted
async def test_the_opponents_last_move_is_marked_and_told(host):
    game = host.start("golf4", ["Ann", "Bob"], stack=GOLF4, moves=["ready"] * 2 + ["take 1"])
    host.move(game.id, 1, "take 3")
    async with seated(host, host.load(game.id)) as ann:
        await ann.sees("●")
        place = ann.table.canvas.picture.spots["grid/1", 3]
        assert ann.screen.count("●") == 1
        assert "●" in ann.screen.split("\n")[place.y][place.x : place.right]
        assert "8♦" in ann.screen.split("\n")[-4]


@piloted
async def test_a_shared_screen_goes_showdown_then_curtain_then_new_deal(host):
    stack = ["2S", "3S", "4S", "5H", "6H", "7H", "KC"]
    game = host.start("scat", ["Ann", "Bob"], seed="1", stack=stack)
    async with seated(host, game) as person:
        await person.sees("Pass the keyboard to Ann")
        await person.press("k", "s", "h")
        assert "2♠" not in person.screen and host.load(game.id).version == 1
        await person.press("enter")
        await person.sees("2♠")
        await person.play("knock")
        await person.sees("Pass the keyboard to Bob")
        assert "2♠" not in person.screen and "5♥" not in person.screen
        await person.press("enter")
        await person.play("take")
        await person.play("discard 5H")
        await person.sees("Showdown")
        assert "Loses 2 lives" in person.screen
        await person.press("enter")
        await person.sees("Pass the keyboard to Bob")
        hands = [zone.cards for zone in person.table.session.view.zones if zone.kind == "hand"]
        assert hands == [(None,) * 3] * 2


@piloted
async def test_a_double_click_on_the_showdown_does_not_throw_away_the_next_look(host):
    moves = ["ready", "ready", "knock", "draw", "discard", "ready"]
    game = host.start("golf4", ANN_AND_BOT, moves=moves[:-1])
    async with seated(host, game) as ann:
        await ann.until(lambda: ann.table.session.ahead)
        await ann.click(40, 22, times=2)
        await ann.sees("Remember your two near cards")
        assert host.load(game.id).version == len(moves) + 1


@piloted
async def test_a_table_with_an_open_seat_waits_and_then_deals(host):
    game = host.start("scat", ["Ann", None])
    async with seated(host, game) as ann:
        await ann.sees("Waiting for a player")
        host.join(game.id, "bot:thumb")
        await ann.sees("Thumb bot")


@piloted
async def test_a_game_whose_plugin_is_gone_is_drawn_and_says_why_it_stops(host):
    with Host(plugins=toy_plugins()) as earlier:
        game = earlier.start("toy", ["Ann", "bot:random"])
    async with seated(host, host.load(game.id)) as ann:
        await ann.press("i", "h", "l")
        await ann.sees("There is no game 'toy'")


@piloted
async def test_a_bots_moves_are_shown_one_at_a_time(host):
    game = host.start("golf6", ["bot:thumb", "Ann"])
    async with seated(host, game, pace="fast") as ann:
        await ann.until(lambda: ann.table.session.to_move)
        await ann.sees("Flip one of your cards")  # once the last flight has landed
        assert ann.screen.count("●") == 2


@piloted
async def test_a_move_made_elsewhere_appears(host, plugins):
    game = host.start("golf4", ANN_AND_BOT, stack=GOLF4)
    async with seated(host, game) as ann:
        await ann.sees("4♥")
        with Host(plugins=plugins) as elsewhere:
            elsewhere.move(game.id, 0, "ready")
        await ann.sees("Draw from the stock")
        assert "4♥" not in ann.screen


@piloted
async def test_a_window_that_is_too_small_says_so_takes_no_move_and_recovers(host):
    game = host.start("golf4", ANN_AND_BOT)
    async with seated(host, game) as ann:
        await ann.pilot.resize_terminal(30, 8)
        await ann.sees("too small")
        await ann.press("r", "l", "enter")
        assert host.load(game.id).version == 1
        await ann.pilot.resize_terminal(80, 24)
        await ann.sees("Remember your two near cards")
        await ann.play("ready")


@piloted
async def test_names_are_text_on_every_screen(host):
    name = "[red]A[/] [@click=app.quit]\\[ :cat: 漢"
    game = host.start("scat", [name, "bot:thumb"], {"lives": 1}, seed="1")
    async with seated(host, game) as person:
        await person.press("x")
        await person.sees(name)
        await person.choose("Resign")
        await person.sees(f"{name} resigns")
        await person.press("m")
        await person.choose("Replay")
        await person.sees("[red]A[/]")


@piloted
async def test_a_hint_the_rules_the_scorecard_and_the_keys_are_a_key_away(host):
    game = host.start("golf4", ANN_AND_BOT, {"court": 13}, seed="1", moves=["ready"] * 2)
    async with seated(host, game) as ann:
        await ann.press("h")
        await ann.sees("Expected lead")
        for key, words in ("i", "jack or a queen: 13"), ("c", "Total"), ("?", game.commitment):
            await ann.press(key)
            await ann.sees(words)
            await ann.press("escape")
        assert host.load(game.id).version == game.version


@piloted
async def test_a_bot_that_fails_is_named_and_the_game_is_kept():
    plugin = toy()
    plugin.bots = hookimpl(lambda: [Bot("broken", lambda sight, rng: 1 / 0)])
    with Host(plugins=Plugins(plugin)) as host:
        game = host.start("toy", ["bot:broken", "Ann"])
        async with seated(host, game) as ann:
            await ann.sees("The bot broken failed")
        assert host.load(game.id).version == 1


@piloted
async def test_no_color_leaves_no_colour_and_outlines_the_cards(host, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(host, host.start("golf4", ANN_AND_BOT)) as ann:
        await ann.sees("╭───────╮")
        styles = [segment.style for strip in ann.strips for segment in strip if segment.style]
        colours = {colour for style in styles for colour in (style.color, style.bgcolor) if colour}
        assert all(colour.is_default for colour in colours)


@pytest.mark.parametrize("resigns", [False, True])
def test_the_receipt_or_the_way_back_stays_on_the_screen(host, monkeypatch, capsys, resigns):

    async def visit(pilot):
        ann = Person(pilot)
        await ann.turn()
        await ann.play("ready")
        if resigns:
            await ann.press("x")
            await ann.choose("Resign")
            await ann.sees("Your receipt")
        await ann.press("q")

    run = PlayApp.run
    monkeypatch.setattr(PlayApp, "run", lambda app: run(app, headless=True, auto_pilot=visit))
    game = host.start("golf4", ANN_AND_BOT)
    play(host, game, " --db here.db")
    left = host.view(game.id, 0).receipt if resigns else f"cardgolf resume {game.id} --db here.db"
    assert left in capsys.readouterr().out
    assert json.loads(list(host.store.read(game.id))[1].data)["move"] == "ready"


@piloted
async def test_three_cards_are_picked_changed_and_passed_as_one_act(host):
    game = host.start("hearts", ["Ann", *["bot:random"] * 3], seed="1")
    moves = host.view(game, 0).moves
    async with seated(host, game) as ann:
        await ann.until(lambda: ann.table.session.view.waiting == (0,))
        await ann.press("1", "2", "2", "3", "4", "5")
        assert ann.screen.count("✓") == 3 and 0 in host.load(game.id).waiting
        await ann.press("enter")
        passed = [move for seat, move in host.sight(game.id, 0).history if seat == 0]
        assert passed == [moves[0], moves[2], moves[3]]


@piloted
async def test_a_friend_snaps_out_of_turn_with_no_curtain_and_leaves_a_gap(host):
    stack = ["2S 3S 4S 5S 6H 7H 9H 8H 9D"]
    game = host.start("cambio", ["Ann", "Bob"], {"snap": True}, "1", stack, ["ready"] * 2)
    async with seated(host, game) as person:
        await person.sees("Other player")
        await person.press("o", "3")
        assert (host.load(game.id).last_seat, host.load(game.id).last_move) == (1, "snap 3")
        await person.sees("Ann: Draw")
        gap = person.table.canvas.picture.spots["grid/1", 3]
        assert "┄" in person.screen.split("\n")[gap.y][gap.x : gap.right]
