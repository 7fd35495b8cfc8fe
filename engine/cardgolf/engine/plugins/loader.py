"""Finding plugins, and keeping a broken one from harming the others."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from importlib import import_module
from importlib.metadata import entry_points
from types import ModuleType
from typing import Any, Self

import attrs
import pluggy

from cardgolf.engine.match import Bot
from cardgolf.engine.plugins.hooks import Hooks
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal, quoted
from cardgolf.engine.rules.caller import Implementations
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.rules.variant import Variant
from cardgolf.engine.table.zones import MAX_SEATS, STOCK

NAME = re.compile(r"[a-z][a-z0-9_-]{0,35}")


class Plugins:
    """Every installed plugin, then the modules or objects in `extra`."""

    def __init__(self, *extra: object, installed: bool = True) -> None:
        self.variants: dict[str, Variant] = {}
        self.commands: dict[str, Any] = {}
        self.problems: dict[str, str] = {}
        """For each plugin that was left out, a sentence that names it and the cause."""
        self.hooks: dict[str, Implementations] = {}
        self._bots: list[Bot] = []
        self._extra, self._installed = extra, installed
        found = entry_points(group="cardgolf") if installed else ()
        # Ours come first, so that a stranger's cannot take their names. pluggy's own loader
        # would stop at the first entry point that is broken.
        for entry in sorted(found, key=lambda e: (not e.value.startswith("cardgolf."), e.name)):
            self._add(entry.name, entry.value, entry.load)
        for plugin in extra:
            name = getattr(plugin, "__name__", type(plugin).__name__)
            self._add(name, name, lambda plugin=plugin: plugin)  # type: ignore[misc]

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
        self, variant: str, players: int | None = None, options: Mapping[str, object] | None = None
    ) -> Rules:
        """A variant ready to play; by default for its fewest players."""
        found = self.variant(variant)
        return Rules(found, self.hooks[found.name], players, options or {}, self.rules)

    def bots(self, variant: str | None = None) -> dict[str, Bot]:
        """The bots that play `variant`, or all of them, by name."""
        return {
            bot.name: bot
            for bot in self._bots
            if variant is None or not bot.variants or variant in bot.variants
        }

    def bot(self, name: str, variant: str) -> Bot:
        bots = self.bots(variant)
        if found := bots.get(name.strip().lower()):
            return found
        raise Refusal(
            "unknown_bot",
            f"There is no bot {quoted(name)} for {variant}. Its bots are: {', '.join(bots)}.",
            " ".join(self.problems.values()),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the same plugins for itself, once. A module goes by its name."""
        extra = (p.__name__ if isinstance(p, ModuleType) else p for p in self._extra)
        return _loaded_again, (self._installed, *extra)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, _: object) -> Self:
        return self

    def _add(self, name: str, origin: str, load: Callable[[], object]) -> None:
        try:
            hooks = _implementations(load())
            variant = self._checked(hooks) if hooks.keys() - {"bots", "commands"} else None
            bots = list(hooks["bots"]()) if "bots" in hooks else []
            commands = {c.name: c for c in hooks["commands"]()} if "commands" in hooks else {}
            self._check_names(bots, commands)
        except PLUGIN_FAILURES as error:
            cause = error if isinstance(error, _Unfit) else f"{type(error).__name__}: {error}"
            self.problems[name] = f"The plugin {name} ({origin}) was left out: {cause}."
            return
        if variant:
            self.variants[variant.name], self.hooks[variant.name] = variant, hooks
        self._bots += bots
        self.commands |= commands

    def _checked(self, hooks: Implementations) -> Variant:
        for needed in "variant", "deal", "moves", "play":
            if needed not in hooks:
                raise _Unfit(f"it lacks the hook `{needed}`")
        if not hooks.keys() & {"score", "worth"}:
            raise _Unfit("it lacks the hook `score`, or `worth` in its place")
        variant = hooks["variant"]()
        if not isinstance(variant, Variant):
            raise _Unfit("its hook `variant` does not return a Variant")
        _check_name(variant.name, "game", variant.name in self.variants)
        if not 1 <= variant.players[0] <= variant.players[-1] <= MAX_SEATS:
            raise _Unfit(f"a game is for 1 to {MAX_SEATS} players")
        if STOCK not in [zone.name for zone in variant.zones if not zone.each_seat]:
            raise _Unfit("its zones lack `pile(STOCK)`, where the pack is shuffled")
        if not attrs.has(variant.options) or "__attrs_attrs__" not in vars(variant.options):
            raise _Unfit("its options are not an attrs class: add `@frozen`")
        options = {info.name for info in variant.option_infos()}
        if "winners" not in hooks and not options & {"rounds", "lives"}:
            raise _Unfit("nothing ends its game: give it `rounds`, `lives` or the hook `winners`")
        return variant

    def _check_names(self, bots: Iterable[Bot], commands: Iterable[str]) -> None:
        for bot in bots:
            rivals = [self.bots(variant) for variant in bot.variants] or [self.bots()]
            _check_name(bot.name, "bot", any(bot.name in taken for taken in rivals))
        for command in commands:
            _check_name(command, "command", command in self.commands)


@lru_cache(maxsize=8)
def _loaded_again(installed: bool, *extra: object) -> Plugins:
    plugins = (import_module(plugin) if isinstance(plugin, str) else plugin for plugin in extra)
    return Plugins(*plugins, installed=installed)


class _Unfit(Exception):
    pass


def _check_name(name: str, kind: str, taken: bool) -> None:
    if not NAME.fullmatch(name):
        raise _Unfit(f"a {kind}'s name is lower-case letters, digits, - and _, not {quoted(name)}")
    if taken:
        raise _Unfit(f"another plugin already has a {kind} named {name}")


def _implementations(plugin: object) -> Implementations:
    """A plugin's hooks as plain functions: pluggy checks them, and a call costs 40 times less."""
    manager = pluggy.PluginManager("cardgolf")
    manager.add_hookspecs(Hooks)
    manager.register(plugin)
    manager.check_pending()
    hooks = {}
    for caller in manager.get_hookcallers(plugin) or ():
        if caller.spec:
            found = caller.get_hookimpls()[-1]
            hooks[caller.name] = _positional(found.function, found.argnames, caller.spec.argnames)
    if not hooks:
        raise _Unfit("it has no function marked `@hookimpl`")
    return hooks


def _positional(
    function: Callable[..., Any], takes: tuple[str, ...], given: tuple[str, ...]
) -> Callable[..., Any]:
    """pluggy lets a hook leave out, or reorder, the arguments of its specification."""
    if takes == given:
        return function
    places = [given.index(name) for name in takes]
    return lambda *arguments: function(*[arguments[place] for place in places])
