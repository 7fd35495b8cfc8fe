"""Awards, showdowns, counters, moments and choices, on throwaway games."""

import json
from random import Random

import pytest
from attrs import frozen
from toys import cheat, toy, toy_plugins
from toys import play as toy_play

from cardgolf import engine
from cardgolf.engine import DISCARD, HAND, Match, Plugins, Refusal, counter, hookimpl, say
from cardgolf.engine.games import Host, audit, log, replay, stats, summary, to_json
from cardgolf.engine.testing import Stacked, check


def awarding(table, move):
    if move != "draw":
        table.award(table.turn, 2, say("Thrown by {seat}", seat=table.turn))
    toy_play(table, move)


def one_round(plugins, players=2, moves="draw, discard 1"):
    return Stacked("toy", "1 2 3 4 5 0", players, plugins, rounds=1, turn_limit=1).play(moves)


def audited(game):
    host, id = game._host, game._game.id
    (report,) = audit([(id, host.store.read(id))], host.plugins)
    (alone,) = audit([(id, host.store.read(id))], Plugins(installed=False))
    return report.fault or alone.fault


def test_an_award_counts_at_once_and_the_hands_are_added_at_the_end():
    game = one_round(toy_plugins(play=awarding))
    assert game.totals == [2, 0] == summary(game._host.store, game._game.id).totals
    assert game.view(1).last.told[-1] == "Thrown by Player 1: 2 for Player 1."
    (result,) = game.play("draw, discard 0").view(0).results
    assert result.scores == (9, 9) and game.totals == [9, 9] and not audited(game)
    assert [(it.seats, it.points) for it in result.awards] == [
        ((0,), 2),
        ((1,), 2),
        ((0,), 7),
        ((1,), 7),
    ]
    assert result.reasons[0] == "Thrown by Player 1 = 2, 2 = 2, 5 = 5. Total 9."


def test_only_an_event_that_uses_something_new_says_format_3():
    game = one_round(toy_plugins(play=awarding))
    stored = game._host.store.read(game._game.id)
    assert [json.loads(event.data).get("format") for event in stored] == [1, None, 3]


@pytest.mark.parametrize("variant", ["golf4", "golf6", "scat", "golf9", "cambio", "schwimmen"])
def test_a_built_in_game_keeps_format_1_and_its_awards_add_up(host, variant):
    match, rng = Match(host.plugins.rules(variant), "1"), Random(0)
    game = host.start(variant, ["A", "B"], seed="1")
    while len(match.results) < 2:
        match.play(move := rng.choice(match.moves))
        game = host.move(game.id, game.turn, move)
    assert {json.loads(it.data).get("format", 1) for it in host.store.read(game.id)} == {1}
    for result in host.view(game, None).results:
        sums = [sum(it.points for it in result.awards if seat in it.seats) for seat in (0, 1)]
        assert tuple(sums) == result.scores and all(award.reason for award in result.awards)


def test_partners_score_as_one_and_other_teams_add_up():
    about = {"players": range(4, 5)}
    as_one = one_round(toy_plugins(about | {"partnerships": 2}, play=awarding), 4)
    added = one_round(toy_plugins(about, play=awarding, teams=lambda: [0, 1, 0, 1]), 4)
    assert (as_one.totals, added.totals) == ([2, 0, 2, 0], [2, 0, 0, 0])
    for game in as_one, added:
        assert [(it.seats, it.total) for it in game.view(0).sides] == [((0, 2), 2), ((1, 3), 0)]
    match = as_one.sight(0).resample(Random(0))
    match.stop()
    assert match.margin(0) == match.results[0][0] - match.results[0][1]


def test_a_showdown_shows_only_what_the_variant_does_and_comes_after_the_last_moves_words():
    def showdown(table):
        table.show(HAND[1])
        table.tell("And the winner is…")
        table.award(1, 5, "A fine hand", table.cards(HAND[1]))

    game = one_round(toy_plugins(showdown=showdown)).play("draw, discard 0")
    move, shown = (view := game.view(None)).steps
    assert move.told == ("Player 2 discards 0.",) == view.last.doings
    assert shown.told[:2] == ("And the winner is…", "A fine hand: 5 for Player 2.")
    assert [zone.cards for zone in move.zones if zone.name == "hand"] == [(None, None)] * 2
    assert [zone.cards for zone in shown.zones if zone.name == "hand"] == [(None, None), ("3", "4")]
    assert (move.totals, shown.totals, view.results[0].cards) == ((0, 0), (0, 5), ((), ("3", "4")))
    events = list(game._host.store.read(view.game))
    assert '"2"' not in json.dumps(to_json([view, log(events, 1), list(replay(events, 1))]))
    assert not audited(game)


def test_a_wrapper_adds_to_the_usual_showdown():
    def showdown(table):
        yield
        table.award(0, 10, "A bonus")

    plugin = toy()
    plugin.showdown = hookimpl(wrapper=True)(showdown)
    (result,) = one_round(Plugins(plugin)).play("draw, discard 0").view(None).results
    assert (result.scores, result.cards) == ((17, 7), (("2", "5"), ("3", "4")))
    assert sum(award.points for award in result.awards) == 24


def test_an_award_cannot_name_a_card_that_is_still_a_secret():
    plugins = toy_plugins(play=lambda table, move: table.award(0, 1, "Oops", table.cards(HAND[0])))
    with pytest.raises(Refusal) as refused:
        one_round(plugins)
    assert "show it first" in refused.value.detail and "1" not in refused.value.message


@pytest.mark.parametrize(
    ("leak", "named"),
    [
        (lambda table, card: table.award(0, 1, f"For the {card}"), "an award's reason"),
        (lambda table, card: table.notes.update(best=[card]), "notes and counters"),
    ],
)
@pytest.mark.parametrize("hook", ["play", "showdown"])
def test_check_finds_a_hidden_card_in_a_reason_or_a_counter(leak, named, hook):
    def leaking(table):
        leak(table, table.cards(HAND[1])[0])

    hooks = {"showdown": leaking}
    if hook == "play":
        hooks = {"play": lambda table, move: (toy_play(table, move), leaking(table))}
    with pytest.raises(AssertionError, match=named):
        check("toy", toy_plugins(**hooks))


def test_check_finds_a_game_in_which_nobody_scores():
    with pytest.raises(AssertionError, match="nobody ever scores"):
        check("toy", toy_plugins(worth=None))


def test_a_game_can_end_in_the_middle_of_a_round_with_no_winner():
    game = one_round(toy_plugins(play=lambda table, move: table.end_game([])), moves="draw")
    view = game.view(0)
    assert (view.over, view.winners, view.prompt) == (True, (), "The game ends with no winner.")
    assert game.sees(0, HAND[1]) == "? ?" and not audited(game)
    assert [(it.games, it.wins) for it in stats(game._host.store)] == [(1, 0)] * 2


@frozen
class ToATarget(engine.Options):
    target: int = engine.option(10, "Target")
    turn_limit: int = engine.option(1, "Turns")


@pytest.mark.parametrize(("options", "rounds"), [(ToATarget, 3), (engine.Options, 1)])
def test_a_game_goes_to_its_target_or_else_is_one_round(options, rounds):
    plugins = toy_plugins({"options": options}, score=lambda: [4, 1])
    match = Match(plugins.rules("toy"))
    while match.moves:
        match.play(match.moves[0])
    assert (len(match.results), match.winners) == (rounds, (0,))


def test_counters_belong_to_the_table_a_seat_or_a_team():
    def noting(table, move):
        table.notes.setdefault("bid", [None] * 4)[table.turn] = 3
        table.notes.update(trumps="H", maker=2, bags=(0, 7))

    counters = [
        counter(name, name.title(), of)
        for name, of in [("trumps", "table"), ("bid", "seat"), ("maker", "seat"), ("bags", "team")]
    ]
    about = {"players": range(4, 5), "partnerships": 2, "counters": counters}
    game = one_round(toy_plugins(about, play=noting), 4, "draw")
    assert [(it.label, it.value, it.seats, it.text) for it in game.view(1).counters] == [
        ("Trumps", "H", (), "hearts"),
        ("Bid", 3, (0,), "3"),
        ("Maker", True, (2,), ""),
        ("Bags", 0, (0, 2), "0"),
        ("Bags", 7, (1, 3), "7"),
    ]
    sight = game._game.match(game._host.plugins).sight(0)
    sight.notes["bid"][0] = 9
    assert sight.notes["bid"][0] == 3 and not audited(game)


def test_cards_may_be_named_in_any_order_unless_the_order_matters():
    moves = ["play 1 2", "swap 1 2 3", "swap 2 1 3"]
    match = Match(toy_plugins(moves=lambda: moves).rules("toy"))
    assert [match.legal(text, 0) for text in ("PLAY 2 1", "swap 2 1 3")] == [moves[0], moves[2]]
    with pytest.raises(Refusal, match="not a legal move"):
        match.legal("swap 3 2 1", 0)


def cheating():
    return Stacked("cheat", "AS AH 2S 2H  3S 3H 4S 4H  5S 5H 6S 6H", 3, Plugins(cheat()))


def test_a_choice_of_one_to_three_cards_is_picks_and_then_done():
    game = cheating()
    assert {(it.choose, it.least, it.finish) for it in game.view(0).offers} == {(3, 1, "done")}
    assert "done" not in game.moves and "done" in game.play("lay AS").moves
    assert (
        cheating().play("lay AH AS").sees(1, DISCARD)
        == "? ?"
        == game.play("lay AH, done").sees(1, DISCARD)
    )


def test_play_is_held_open_until_all_decline():
    game = cheating().play("lay AS, done")
    view = game.view(2)
    assert (view.held_open, view.waiting, view.moves) == (True, (1, 2), ("doubt", "decline"))
    assert game.view(0).moves == () and game.play("decline", 2).view(0).waiting == (1,)
    game._host.move(view.game, 1, "decline", view.version)  # the other's decline made nothing stale
    assert game._host.view(view.game, 1).moves[0] == "lay 3S"
    assert game._host.view(view.game, 1).held_open is None


def test_the_first_to_interrupt_ends_the_moment_even_after_the_last_claim():
    game = cheating().play("lay AS AH 2S, decline, decline, lay 3S, done, decline, decline")
    view = game.play("lay 5S, done, decline, decline, lay 2H").view(1)
    assert not view.over and game.play("doubt", 2).sees(0, HAND[0]).count(" ") == 5
    with pytest.raises(Refusal) as late:
        game._host.move(view.game, 1, "doubt", view.version)
    assert late.value.code == "stale_version" and not audited(game)


def test_a_game_with_a_moment_keeps_the_contract_and_bots_finish_it():
    plugins = Plugins(cheat())
    assert check("cheat", plugins)
    with Host(":memory:", plugins) as host:
        game = host.start("cheat", ["bot:easy", "bot:random", "bot:random"], seed="1")
        assert host.play_bots(game.id).over


def test_a_bot_gives_a_person_time_to_interrupt_but_declines_at_once():
    delays = []
    doubter = engine.Bot("doubter", lambda sight, rng: sight.moves[0])
    plugins = Plugins(cheat(), toy(bots=lambda: [doubter]))
    with Host(":memory:", plugins, schedule=lambda seconds, then: delays.append(seconds)) as host:
        game = host.start(
            "cheat", ["Ann", "Bob", "bot:doubter"], stack=["AS"], moves=["lay AS", "done"]
        )
        host.bots.next_move(game.id)
        assert host.load(game.id).version == game.version and min(delays) > 2


def test_a_plugin_of_the_same_name_takes_a_classics_place_and_keeps_its_games(host):
    own = Plugins(toy({"name": "euchre"}))
    assert not own.problems and own.variant("euchre").title == "Toy"
    game = Host(host.store, own).start("euchre", ["A", "B"])
    (report,) = audit([(game.id, host.store.read(game.id))], host.plugins)
    assert (
        report.status == "unverified" and "another plugin's euchre" in host.view(game.id, 0).notice
    )


def test_a_classic_can_be_extended_and_its_rule_of_thumb_gives_way_to_a_bot_of_that_name():
    short = toy(variant=lambda: engine.Variant(name="short", title="Short", extends="euchre"))
    vars(short).update(pack=None, deal=None, moves=None, play=None, worth=None)
    mine = engine.Bot("naive", min, variants=["spades"])
    plugins = Plugins(short, toy(bots=lambda: [mine]))
    assert not plugins.problems and plugins.bot("naive", "spades") is mine
    assert "naive" in plugins.bots("short") and "naive" not in plugins.bots("golf4")
