from random import Random
from types import SimpleNamespace

import pytest
import toys
from toys import finished, toy, toy_plugins

from cardgolf.engine import (
    HAND,
    Bot,
    Language,
    Match,
    Plugins,
    Refusal,
    counter,
    hookimpl,
    pile,
)
from cardgolf.engine.games import Host, audit, export, games, replay
from cardgolf.engine.testing import check
from cardgolf.frontends.installed import variant_infos


def install(tmp_path, monkeypatch, name, source):
    (tmp_path / f"{name}.py").write_text(source)
    (info := tmp_path / f"{name}-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[cardgolf]\n{name} = {name}\n")
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "no_such_module"),
        ("def (", "SyntaxError"),
        ("exit(3)", "SystemExit"),
    ],
)
def test_one_that_fails_to_import_is_named_and_the_others_work(
    tmp_path, monkeypatch, cli, source, cause
):
    install(tmp_path, monkeypatch, "aaa", source)
    listed = cli("variants")
    assert "golf4" in listed.stdout
    assert "aaa" in listed.stderr and cause in listed.stderr
    assert cause in cli("play", "aaa", status=2).stderr
    assert cause in cli("check", "aaa", status=1).stderr


@pytest.mark.parametrize(
    ("plugin", "cause"),
    [
        (toy(moves=None), "lacks the hook `moves`"),
        (toy(dael=lambda table: None), "unknown hook 'dael'"),
        (toy(deal=lambda tabel: None), "tabel"),
        (toy({"name": "golf4"}), "already has a game named golf4"),
        (toy({"name": "My Game"}), "lower-case"),
        (toy({"zones": []}), "pile(STOCK)"),
        (toy({"zones": [pile("stock", "everyone")]}), "`seen_by` of its zone stock is one of"),
        (toy({"goal": "highest"}), "its `goal` is one of 'low', 'high', not 'highest'"),
        (toy({"layout": ["stock pile"]}), "a name in its `layout` is one of 'stock', 'discard'"),
        (toy({"layout": ["stock", "stock"]}), "has stock in two places"),
        (toy({"counters": [counter("bid", "Bid", "each")]}), "`of` of its counter bid is one of"),
        (toy(bots=lambda: [Bot("random", min)]), "already has a bot named random"),
        (SimpleNamespace(__name__="toy"), "@hookimpl"),
    ],
)
def test_an_unfit_plugin_is_left_out_whole_with_the_cause(plugins, plugin, cause):
    loaded = Plugins(plugin)
    assert cause in loaded.problems["toy"]
    assert loaded.variants == plugins.variants


@pytest.mark.parametrize("text", ["{", "[]"])
def test_a_broken_catalogue_leaves_its_game_in_english_and_fails_the_check(tmp_path, text):
    (tmp_path / "fr.json").write_text(text)
    plugins = Plugins(toy({"title": "Toy", "catalogues": tmp_path}))
    titles = {info.title for info in variant_infos(plugins, Language("fr"))}
    assert "Toy" in titles and "Four-card Golf" not in titles
    with pytest.raises(AssertionError, match=r"fr\.json cannot be used"):
        check("toy", plugins)


@pytest.mark.parametrize("entry", ["3", "null", '{"one": "Jouet"}'])
def test_a_translation_that_cannot_be_used_leaves_its_text_in_english(tmp_path, entry):
    (tmp_path / "uk.json").write_text(f'{{"Toy": {entry}}}')
    assert Language("uk").including(tmp_path)("Toy") == "Toy"


def test_what_a_plugin_prints_as_it_loads_stays_out_of_a_commands_output(
    tmp_path, monkeypatch, cli, host
):
    install(tmp_path, monkeypatch, "chatty", "print('loading')")
    result = cli("export")
    assert (result.stdout, result.stderr.splitlines()[0]) == ("", "loading")


def test_a_hook_that_raises_in_mid_game_stores_nothing_and_keeps_its_words_from_the_seats():
    def play(table, move):
        toys.play(table, move)
        if move != "draw":
            raise KeyError(table.top("stock"))

    host = Host(":memory:", toy_plugins(play=play))
    game = host.move(host.start("toy", ["A", "B"]).id, 0, "draw")
    before = host.view(game, 0)
    with pytest.raises(Refusal) as refused:
        host.move(game.id, 0, before.moves[0])
    assert (refused.value.code, refused.value.message) == ("plugin_error", "The plugin toy failed.")
    assert "KeyError" in str(refused.value)
    assert host.view(game.id, 0) == before == Host(host.store, host.plugins).view(game.id, 0)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda table: table.show(HAND[0], to=2), "no seat 2"),
        (lambda table: table.count(HAND), "indexed by seat"),
        (lambda table: table.top("discard"), "discard is empty"),
        (lambda table: table.move("stock", "discard", slot=9), "no slot 9"),
    ],
)
def test_an_authors_mistake_is_named_with_its_line(host, mistake, cause):
    with pytest.raises(Refusal, match=rf"{cause}.*test_plugins.<lambda>, line \d+"):
        Host(host.store, toy_plugins(deal=mistake)).start("toy", "AB")
    assert host.store.position() == 0


def test_a_round_can_read_the_notes_of_the_one_before(host):
    def deal(table):
        toys.deal(table)
        table.notes["rounds"] = table.earlier_notes.get("rounds", 0) + 1

    toy_host = Host(host.store, toy_plugins(deal=deal))
    game = finished(toy_host, toy_host.start("toy", "AB", {"rounds": 3}), Random(0))
    assert toy_host.load(game.id).match(toy_host.plugins).table.notes == {"rounds": 3}


def test_a_game_whose_words_fail_is_still_played_with_buttons():
    host = Host(":memory:", toy_plugins(prompt=lambda: 1 / 0))
    view = host.view(host.start("toy", ["A", "B"]), 0)
    assert (view.moves, view.notice) == (("draw",), "The plugin toy's `prompt` failed.")


@pytest.mark.parametrize("choose", [lambda sight, rng: 1 / 0, lambda sight, rng: "cheat"])
def test_a_bot_that_fails_is_named_and_the_game_is_kept(choose):
    host = Host(":memory:", Plugins(SimpleNamespace(bots=hookimpl(lambda: [Bot("bad", choose)]))))
    game = host.start("golf4", ["bot:bad", "B"])
    with pytest.raises(Refusal, match="The bot bad failed"):
        host.play_bots(game.id)
    host.substitute(game.id, 0, "bot:random")
    assert host.play_bots(game.id).turn == 1


def test_the_games_of_an_uninstalled_plugin_are_listed_replayed_and_exported(host, plugins):
    toy_host = Host(host.store, toy_plugins())
    game = finished(toy_host, toy_host.start("toy", ["A", "B"]), Random(0))
    events = list(host.store.read(game.id))
    assert [found.variant for found in games(host.store)] == ["toy"]
    assert list(replay(events))[-1].results == toy_host.view(game, None).results
    assert len(list(export(events))) == game.version
    then, now = (h.view(h.load(game.id, 2), 0) for h in (toy_host, host))
    assert (now.zones, now.moves, bool(then.moves)) == (then.zones, (), True)
    (report,) = audit([(game.id, events)], plugins)
    assert report.unverified == ("the moves and scores: no plugin for toy is loaded",)


def test_a_game_from_other_rules_replays_but_is_refused_for_play(host):
    game = Host(host.store, toy_plugins()).start("toy", ["A", "B"])
    later = Host(host.store, toy_plugins({"version": 2}))
    assert "version 1 of the rules" in later.view(game.id, 0).notice
    with pytest.raises(Refusal, match="version 2 is installed"):
        later.move(game.id, 0, "draw")
    (report,) = audit([(game.id, host.store.read(game.id))], later.plugins)
    assert (report.status, "version 2" in report.unverified[0]) == ("unverified", True)


@pytest.mark.parametrize(
    "hooks", [{"score": lambda: {0: 10, 1: 10}}, {"teams": lambda: {0: 0, 1: 1}}]
)
def test_an_answer_for_each_seat_may_not_be_a_dict(hooks):
    with pytest.raises(Refusal, match="must give a list in the order of the seats, not a dict"):
        Match(toy_plugins(**hooks).rules("toy", 2)).stop()


def test_a_number_of_players_that_is_skipped_is_refused_with_those_that_are_allowed():
    with pytest.raises(Refusal, match="is for 2, 4 players, not 3"):
        Plugins(toy({"players": range(2, 5, 2)})).rules("toy", 3)
