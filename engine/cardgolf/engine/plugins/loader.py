"""Finding plugins, and keeping a broken one from harming the others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from importlib import import_module
from importlib.metadata import entry_points
from random import Random
from types import ModuleType
from typing import Any, Self

from attrs import evolve

from cardgolf.engine.language import say
from cardgolf.engine.plugins.reading import Plugin, Unfit, check_name, define, unmarked
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal, blame, quoted
from cardgolf.engine.rules.options import fields
from cardgolf.engine.rules.rules import Definition, Rules
from cardgolf.engine.rules.variant import Variant
from cardgolf.engine.sight import Bot, Sight

_Source = tuple[str, str, Callable[[], object]]
"""A plugin's name, where it comes from, and how to load it."""


def _by_rule_of_thumb(sight: Sight, rng: Random) -> str:
    return str(sight.rules.hooks.by_name["rule_of_thumb"](sight, rng))


_NAIVE = Bot("naive", _by_rule_of_thumb)


class Plugins:
    """Every installed plugin, then the modules or objects in `extra`."""

    def __init__(self, *extra: object, installed: bool = True) -> None:
        self.variants: dict[str, Variant] = {}
        self.commands: dict[str, Any] = {}
        self.command_sources: dict[str, str] = {}
        self.problems: dict[str, str] = {}
        """For each plugin that was left out, a sentence that names it and the cause."""
        self._versions: dict[str, dict[int, Plugin]] = {}
        self._definitions: dict[tuple[str, tuple[int, ...]], Definition] = {}
        self._bots: list[Bot] = []
        self._extra, self._installed = extra, installed
        found = entry_points(group="cardgolf") if installed else ()
        # Ours come first, so that a stranger's cannot take their names. pluggy's own loader
        # would take them in any order, and stop at the first that is broken.
        entries = sorted(found, key=lambda e: (not e.value.startswith("cardgolf."), e.name))
        sources: list[_Source] = [(entry.name, entry.value, entry.load) for entry in entries]
        for plugin in extra:
            name = getattr(plugin, "__name__", type(plugin).__name__)
            sources.append((name, name, partial(lambda given: given, plugin)))
        # A game may come before the one that it extends, so go round for as long as that helps.
        # Those that give way come last, and may in turn be extended.
        for last in False, True:
            while len(left := [it for it in sources if not self._add(*it, last)]) < len(sources):
                sources = left

    def variant(self, name: str) -> Variant:
        wanted = name.strip().lower()
        if wanted in self.variants:
            return self.variants[wanted]
        raise Refusal(
            "unknown_variant",
            f"There is no game {quoted(name)}. The games are: {', '.join(self.variants)}.",
            self.problems.get(wanted) or " ".join(self.problems.values()),
        )

    def rules(
        self,
        variant: str,
        players: int | None = None,
        options: Mapping[str, object] | None = None,
        versions: Sequence[int] = (),
    ) -> Rules:
        """A variant ready to play; by default for the fewest players that its options allow.

        `versions` picks earlier rules: the variant's own, then those of each game that it extends.
        """
        definition = self._definition(self.variant(variant).name, tuple(versions))
        refusals = []
        for count in definition.variant.players if players is None else [players]:
            try:
                return Rules(definition, count, options or {}, self.rules)
            except Refusal as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def bots(self, variant: str | None = None) -> dict[str, Bot]:
        """The bots that play `variant`, or all of them, by name."""
        base = self.variants[variant].extends if variant in self.variants else None
        found = (self.bots(base) if base else {}) | {
            bot.name: bot
            for bot in self._bots
            if variant is None or not bot.variants or variant in bot.variants
        }
        games = [it for (name, _), it in self._definitions.items() if variant in (None, name)]
        if any("rule_of_thumb" in layer for game in games for layer in game.layers):
            found.setdefault(_NAIVE.name, _NAIVE)
        return found

    def bot(self, name: str, variant: str) -> Bot:
        bots = self.bots(variant)
        if found := bots.get(name.strip().lower()):
            return found
        raise Refusal(
            "unknown_bot",
            f"There is no bot {quoted(name)} for {variant}. Its bots are: {', '.join(bots)}.",
            " ".join(self.problems.values()),
        )

    def unmarked(self, variant: str) -> list[str]:
        """What looks like a hook of this game, or of one that it extends, but is never called."""
        described = self.variants[variant]
        options = fields(described.options)
        of_house_rules = [f for o in options for f in o.metadata.get("hooks", {}).values()]
        return [
            f"{function.__module__}.{name}"
            for plugin in self._versions[variant].values()
            for name, function in unmarked(plugin.modules[-1]).items()
            if function not in of_house_rules
        ] + (self.unmarked(described.extends) if described.extends else [])

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the same plugins for itself, once. A module goes by its name."""
        extra = (p.__name__ if isinstance(p, ModuleType) else p for p in self._extra)
        return _loaded_again, (self._installed, *extra)

    def __deepcopy__(self, _: object) -> Self:
        return self

    def _add(self, name: str, origin: str, load: Callable[[], object], last: bool) -> bool:
        """Add a plugin whole, or note its problem. False if it must wait for others."""
        try:
            own = (plugin := Plugin(load())).variant()
            if own and own.gives_way and (not last or own.name in self.variants):
                return last
            if own and own.extends and own.extends not in self.variants:
                games = ", ".join(self.variants)
                cause = f"it extends {own.extends}, which is not loaded; the games are {games}"
                self.problems[name] = f"The plugin {name} ({origin}) was left out: {cause}."
                return False
            bots, commands = plugin.bots(), {each.name: each for each in plugin.commands()}
            self._check_names(bots, commands)
            if own:
                self._add_variant(own, plugin)
        except PLUGIN_FAILURES as error:
            cause = str(error) if isinstance(error, Unfit) else f"{type(error).__name__}: {error}"
            self.problems[name] = f"The plugin {name} ({origin}) was left out: {cause.rstrip('.')}."
            return True
        if "extends" in self.problems.get(name, ""):
            del self.problems[name]
        self._bots += bots
        self.commands |= commands
        self.command_sources |= dict.fromkeys(commands, f"{name} ({origin})")
        return True

    def _add_variant(self, own: Variant, plugin: Plugin) -> None:
        check_name(own.name, "game", own.name in self.variants)
        base = self._definition(own.extends, ()) if own.extends else None
        latest, earlier = define(own, plugin.layer(), base), plugin.earlier_versions()
        self._versions[own.name] = earlier | {own.version: plugin}
        self._definitions[own.name, ()], self.variants[own.name] = latest, latest.variant

    def _definition(self, name: str, versions: tuple[int, ...]) -> Definition:
        latest = self._definitions[name, ()]
        versions = (
            (*versions, *[1] * len(latest.versions))[: len(latest.versions)] if versions else ()
        )
        if versions in ((), latest.versions):
            return latest
        if (name, versions) not in self._definitions:
            if not (plugin := self._versions[name].get(versions[0])):
                raise Refusal(
                    "unknown_variant",
                    f"This game was played by version {versions[0]} of the rules of {name},"
                    f" and version {latest.variant.version} is installed.",
                )
            extends = latest.variant.extends
            base = self._definition(extends, versions[1:]) if extends else None
            try:
                own = evolve(plugin.variant() or latest.variant, version=versions[0])
                self._definitions[name, versions] = define(own, plugin.layer(), base)
            except PLUGIN_FAILURES as error:
                raise blame(say("The plugin {name} failed.", name=name), error) from error
        return self._definitions[name, versions]

    def _check_names(self, bots: Iterable[Bot], commands: Iterable[str]) -> None:
        for bot in bots:
            rivals = [self.bots(variant) for variant in bot.variants] or [self.bots()]
            taken = any(each.get(bot.name, _NAIVE) is not _NAIVE for each in rivals)
            check_name(bot.name, "bot", taken)
        for command in commands:
            check_name(command, "command", command in self.commands)


@lru_cache(maxsize=8)
def _loaded_again(installed: bool, *extra: object) -> Plugins:
    plugins = (import_module(plugin) if isinstance(plugin, str) else plugin for plugin in extra)
    return Plugins(*plugins, installed=installed)
