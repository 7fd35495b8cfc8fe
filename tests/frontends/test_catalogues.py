"""Every text that a player can meet is in each language's catalogues, and nothing else is."""

import ast
import json
import re
from functools import cache
from pathlib import Path
from random import Random
from string import Formatter

import pytest
from attrs import evolve

import cardgolf_classics
from cardgolf import engine, frontends, variants
from cardgolf.engine import Language, Match, Plugins, hookimpl, rank, say
from cardgolf.engine.games import Host, log
from cardgolf.frontends.installed import variant_info
from cardgolf.variants import scat
from cardgolf_classics import go_fish, poker_hands

ENGINE, FRONTENDS, VARIANTS, CLASSICS = (
    Path(part.__file__).parent for part in (engine, frontends, variants, cardgolf_classics)
)
PLURALS = {"fr": {"one", "other"}, "uk": {"one", "few", "many", "other"}}
BUILT_IN = [name for name in Plugins().variants if (VARIANTS / f"{name}.py").exists()]
MORE_MOVES = {"snap", "knock", "flip_late"}

each_language = pytest.mark.parametrize("code", PLURALS)
each_part = pytest.mark.parametrize(
    "part", [FRONTENDS, VARIANTS, CLASSICS], ids=lambda part: part.name
)


def catalogue(part, code):
    def once(pairs):
        assert len(dict(pairs)) == len(pairs), "a text stands twice"
        return dict(pairs)

    text = (part / f"catalogues/{code}.json").read_text(encoding="utf-8")
    return json.loads(text, object_pairs_hook=once)


def translations(part, code):
    return {text: found for text, found in catalogue(part, code).items() if text != "_"}


def nodes(*paths):
    return [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def said(folder):
    """The literals that Python gives to `say`, or straight to a language."""
    return {
        first.value
        for node in nodes(*folder.rglob("*.py"))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("say", "language")
        for first in node.args[:1]
        if isinstance(first, ast.Constant)
    }


def sentences_of_the_games(folder=VARIANTS):
    """Prompts are plain literals, and random play may never reach a rare one."""
    return {text for text in literals(folder) if re.fullmatch(r"({players}|[A-Z][a-z]*) .*", text)}


def literals(folder):
    found = nodes(*folder.glob("*.py"))
    docstrings = {node.value for node in found if isinstance(node, ast.Expr)}
    return {str(n.value) for n in found if isinstance(n, ast.Constant) and n not in docstrings}


def page_texts():
    texts = set()
    for path in (FRONTENDS / "web").rglob("*.js"):
        source = path.read_text(encoding="utf-8")
        for _, literal in re.findall(r"""\bt\(\s*(["'])((?:(?!\1)[^\\]|\\.)*)\1""", source):
            texts.add(ast.literal_eval(f"'''{literal} '''")[:-1])
    return texts


@cache
def in_source():
    return said(ENGINE) | said(FRONTENDS) | page_texts()


class Listener(dict):
    """A catalogue that has nothing, and notes what it is asked for."""

    def get(self, text):
        self[text] = None


def verb(move):
    return move.split()[0]


def play_every_kind_of_move(host, rules, options, language, rng):
    untried = set(map(verb, rules.possible_moves())) - {"skip"}
    for seed in range(100):
        game = host.start(rules.variant.name, ["Ann", "Bob", "Cy"], options, str(seed))
        while not game.over:
            moves = host.view(game, game.turn, language).moves
            untried.discard(chosen := rng.choice(sorted(set(map(verb, moves)))))
            move = rng.choice([move for move in moves if verb(move) == chosen])
            game = host.move(game.id, game.turn, move)
        host.view(game, None, language)
        log(host.store.read(game.id), None, language=language)
        if not untried:
            return
    pytest.fail(f"never played: {untried}")


@pytest.fixture(scope="module")
def in_play(tmp_path_factory):
    """Every text that the built-in games ask for: in menus, random games and rare hands."""
    rng, language = Random(0), Language("zz", asked := Listener())
    with Host(tmp_path_factory.mktemp("catalogues") / "games.db") as host:
        for name in BUILT_IN:
            info = variant_info(host.plugins, name, language)
            wanted = {"rounds": 2, "lives": 2, "turn_limit": 12, "rows": True}
            options = {o.name: wanted[o.name] for o in info.options if o.name in wanted}
            switches = {o.name: not o.default for o in info.options if o.type == "bool"}
            numbers = {o.name: int(not o.default) for o in info.options if o.type == "int"}
            host.plugins.variant(name).paragraphs(language, switches | numbers)
            for changed in {key: switches[key] for key in switches.keys() & MORE_MOVES}, {}:
                rules = host.plugins.rules(name, 3, options | changed)
                play_every_kind_of_move(host, rules, options | changed, language, rng)
            for heading in {option.group for option in host.plugins.variant(name).option_infos()}:
                language(heading)
            for bot in host.plugins.bots(name).values():
                if bot.choose.__module__.startswith("cardgolf."):  # not a stranger's plugin
                    host.view(host.start(name, [None, f"bot:{bot.name}"]), 0, language)
            size = len(Match(rules, "any").table.cards(rules.hands[0]))
            alike = [card for card in rules.pack if rank(card) in ("7", "8")]
            for _ in range(300):
                for _, part in rules.worth(rng.sample(alike, size))[1]:
                    language(part.label)
    return set(asked) | {"two columns", "Skip"} | sentences_of_the_games() | said(VARIANTS)


@pytest.fixture(scope="module")
def in_the_classics():
    language, rng = Language("zz", asked := Listener()), Random(0)
    with Host(":memory:") as host:
        for variant in [it for it in host.plugins.variants.values() if it.gives_way]:
            variant_info(host.plugins, variant.name, language)
            for bot in "naive", "random", "random":
                game = host.start(
                    variant.name, ["Ann"] * variant.players[-1], seed=str(rng.random())
                )
                while not game.over and game.round < 4:
                    host.view(game, game.turn, language)
                    sight, player = (
                        game.match(host.plugins).sight(game.turn),
                        host.plugins.bot(bot, variant.name),
                    )
                    game = host.move(game.id, game.turn, sight.ask(player, rng))
                host.view(game, None, language)
    rare = {*poker_hands.NAMES, *(name.text for name in go_fish.NAMES.values()), "Alone", "Euchred"}
    found = set(asked) | rare | sentences_of_the_games(CLASSICS) | said(CLASSICS)
    return worded(found | {it for it in literals(CLASSICS) if it.startswith("{seat}")}) - {*"♠♥♦♣"}


@each_language
def test_the_classics_have_just_the_texts_that_they_need(code, in_the_classics):
    general, own = translations(FRONTENDS, code), translations(CLASSICS, code)
    assert sorted(in_the_classics - general.keys() - own.keys()) == []
    assert sorted(own.keys() - in_the_classics) == []


def worded(texts):
    """Those with something to translate, which `{cards}` alone has not."""
    return {text for text in texts if re.sub(r"{\w+}", "", text)}


@each_language
def test_no_text_is_missing(code, in_play):
    general, own = translations(FRONTENDS, code), translations(VARIANTS, code)
    assert sorted(worded(in_source()) - general.keys()) == []
    assert sorted(worded(in_play) - general.keys() - own.keys()) == []


@each_language
def test_no_translation_is_unused(code, in_play, in_the_classics):
    general, own = translations(FRONTENDS, code), translations(VARIANTS, code)
    assert sorted(general.keys() - in_source() - in_play - in_the_classics) == []
    assert sorted(own.keys() - in_play) == []


@each_language
@each_part
def test_a_catalogue_is_marked_as_model_translated(part, code):
    assert "model-translated" in catalogue(part, code)["_"].lower()


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@each_language
@each_part
def test_a_translation_has_the_same_blanks_and_every_plural_form(part, code):
    for text, found in translations(part, code).items():
        forms = {"other": found} if isinstance(found, str) else found
        if "|" in text or not isinstance(found, str):
            assert forms.keys() == PLURALS[code], text
        for category, form in forms.items():
            # French "one" is 0 or 1 and may be a word; Ukrainian "one" is also 21.
            optional = {"count"} - blanks(text.split("|")[0]) if category == "one" else set()
            needed = blanks(text) - (optional if code == "fr" else set())
            assert needed <= blanks(form) <= blanks(text), text
            assert form.strip() and "|" not in form, text


@pytest.mark.parametrize(
    ("code", "count", "expected"),
    [
        ("fr", 1, "Perd une vie."),
        ("fr", 2, "Perd 2 vies."),
        ("uk", 1, "Втрачає 1 життя."),
        ("uk", 5, "Втрачає 5 життів."),
        ("uk", 11, "Втрачає 11 життів."),
        ("uk", 22, "Втрачає 22 життя."),
    ],
)
def test_a_count_picks_the_plural_form_of_the_language(code, count, expected):
    language = Language(code, catalogue(FRONTENDS, code))
    assert language(say("Loses a life.|Loses {count} lives.", count=count)) == expected


def test_a_plugin_brings_its_own_catalogue_and_otherwise_its_text_stands(tmp_path):
    class Whisky:
        deal, moves, play, worth = map(staticmethod, (scat.deal, scat.moves, scat.play, scat.worth))

        @hookimpl
        def variant(self):
            return evolve(scat.variant(), name="whisky", title="Whisky Poker", catalogues=tmp_path)

        @hookimpl
        def prompt(self):
            return "Drink up."

    own = {"Drink up.": "Cul sec !", "Knock": "Trinquer"}
    (tmp_path / "fr.json").write_text(json.dumps(own), encoding="utf-8")
    with Host(tmp_path / "games.db", Plugins(Whisky())) as host:
        whisky, plain = (host.start(name, ["Ann", "Bob"], seed="1") for name in ("whisky", "scat"))
        french, ukrainian = (Language(code, catalogue(FRONTENDS, code)) for code in ("fr", "uk"))
        view = host.view(whisky, 0, french)
        assert (view.title, view.prompt) == ("Whisky Poker", "Cul sec !")
        assert [offer.label for offer in view.offers][::2] == ["Piocher", "Trinquer"]
        assert host.view(plain, 0, french).offers[-1].label == "Frapper"
        assert host.view(whisky, 0, ukrainian).prompt == "Drink up."
