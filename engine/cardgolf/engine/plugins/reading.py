"""From a plugin's module to its hooks and its definition, or to the reason why it is unfit."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from inspect import isgeneratorfunction, ismodule, isroutine, signature
from itertools import groupby
from typing import Any, get_args

import attrs
import pluggy

from cardgolf.engine.plugins.hooks import Hooks
from cardgolf.engine.refusals import quoted
from cardgolf.engine.rules.layers import Layer, Wrapper
from cardgolf.engine.rules.options import fields
from cardgolf.engine.rules.rules import Definition
from cardgolf.engine.rules.variant import COLOURS, Variant, completed
from cardgolf.engine.sight import Bot
from cardgolf.engine.table.counters import Owner
from cardgolf.engine.table.zones import MAX_SEATS, STOCK, Look, SeenBy

NAME = re.compile(r"[a-z][a-z0-9_-]{0,35}")

_ARGUMENTS = {
    name: spec.__code__.co_varnames[1 : spec.__code__.co_argcount]
    for name, spec in vars(Hooks).items()
    if hasattr(spec, "cardgolf_spec")
}


class Unfit(Exception):
    pass


def check_name(name: str, kind: str, taken: bool) -> None:
    if not NAME.fullmatch(name):
        raise Unfit(f"a {kind}'s name is lower-case letters, digits, - and _, not {quoted(name)}")
    if taken:
        raise Unfit(f"another plugin already has a {kind} named {name}")


class Plugin:
    """One module. It has a manager of its own, so that pluggy calls its hooks and no other's."""

    def __init__(self, *modules: object) -> None:
        """A later module's hooks take the place of an earlier one's, and None takes one away."""
        self._manager, self.modules = pluggy.PluginManager("cardgolf"), modules
        self._manager.add_hookspecs(Hooks)
        for module in modules:
            self._manager.register(module, str(id(module)))
        self._manager.check_pending()
        if not self._manager.get_hookcallers(modules[-1]):
            raise Unfit("it has no function marked `@hookimpl`")

    def variant(self) -> Variant | None:
        """What it says of its own game, before that inherits anything."""
        if not self._manager.hook.variant.get_hookimpls():
            if self.layer():
                raise Unfit("it lacks the hook `variant`")
            return None
        if not isinstance(variant := self._manager.hook.variant(), Variant):
            raise Unfit("its hook `variant` does not return a Variant")
        if not attrs.has(variant.options) or "__attrs_attrs__" not in vars(variant.options):
            raise Unfit("its options are not an attrs class: add `@frozen`")
        return variant

    def bots(self) -> list[Bot]:
        return [*(self._manager.hook.bots() or ())]

    def commands(self) -> list[Any]:
        commands = [*(self._manager.hook.commands() or ())]
        if not all(hasattr(command, "name") for command in commands):
            raise Unfit(
                "its hook `commands` must give click commands: mark each `@click.command()`"
            )
        return commands

    def earlier_versions(self) -> dict[int, "Plugin"]:
        earlier = self._manager.hook.earlier_versions() or {}
        return {version: Plugin(*self.modules, hooks) for version, hooks in earlier.items()}

    def layer(self) -> Layer:
        """The hooks of play, as plain functions. A call through pluggy costs 40 times as much."""
        return {
            name: _hook(name, found.function, found.argnames, found.wrapper)
            for name in _ARGUMENTS
            if not (caller := getattr(self._manager.hook, name)).spec.opts["firstresult"]
            for found in caller.get_hookimpls()[-1:]
            if getattr(self.modules[-1], name, True) is not None
        }


def unmarked(plugin: object) -> dict[str, Callable[..., Any]]:
    """The plugin's own functions that have a hook's name, and lack the mark."""
    home = getattr(plugin, "__name__", "").partition(".")[0] if ismodule(plugin) else None
    return {
        name: function
        for name in _ARGUMENTS
        if isroutine(function := getattr(plugin, name, None))
        and not hasattr(function, "cardgolf_impl")
        and home in (None, str(function.__module__).partition(".")[0])
    }


def define(own: Variant, layer: Layer, base: Definition | None) -> Definition:
    for name, hook in layer.items():
        # Some hooks may yield their answers one by one, but in a derived game that is a slip.
        slip = name in ("deal", "play", "showdown") or base
        if slip and isgeneratorfunction(getattr(hook, "__wrapped__", hook)):
            raise Unfit(f"its hook `{name}` yields, so mark it `@hookimpl(wrapper=True)`")
    variant = completed(own, base.variant if base else None)
    layers = (*(base.layers if base else ()), layer)
    _check(variant, {name for layer in layers for name in layer})
    house_rules = {
        field.name: _house_rule(field.metadata["hooks"])
        for field in fields(variant.options)
        if "hooks" in field.metadata
    }
    versions, lineage = (base.versions, base.lineage) if base else ((), ())
    return Definition(variant, (own.version, *versions), (own.name, *lineage), layers, house_rules)


def _check(variant: Variant, hooks: set[str]) -> None:
    for needed in "deal", "moves", "play":
        if needed not in hooks:
            raise Unfit(f"it lacks the hook `{needed}`")
    if isinstance(variant.players, int):
        raise Unfit(
            f"its `players` is a range, such as range({variant.players}, {variant.players + 1})"
        )
    if not variant.players or not 1 <= variant.players[0] <= variant.players[-1] <= MAX_SEATS:
        raise Unfit(f"a game is for 1 to {MAX_SEATS} players")
    if STOCK not in [zone.name for zone in variant.zones if not zone.each_seat]:
        raise Unfit("its zones lack `pile(STOCK)`, where the pack is shuffled")
    for zone in variant.zones:
        _check_choice(f"`seen_by` of its zone {zone.name}", zone.seen_by, get_args(SeenBy))
        _check_choice(f"`look` of its zone {zone.name}", zone.look, (None, *get_args(Look)))
    for counter in variant.counters:
        _check_choice(f"`of` of its counter {counter.name}", counter.of, get_args(Owner))
    _check_layout(variant)
    _check_choice("its `goal`", variant.goal, ("low", "high"))
    if variant.rules == "{base}":
        raise Unfit("it has no `rules`, and extends no other game")
    if variant.extends and (blank := re.search(r"{\w+}", " ".join(variant.paragraphs()))):
        raise Unfit(f"its rules have the blank {blank[0]}, which is neither `base` nor an option")
    if strange := set(variant.faces.values()) - set(COLOURS):
        raise Unfit(f"a face's colour is one of {', '.join(COLOURS[1:])}, not {strange.pop()!r}")
    variant.option_infos()


def _check_layout(variant: Variant) -> None:
    if isinstance(variant.layout, str):
        raise Unfit("its `layout` is a list, with one text for each row")
    shared = [zone.name for zone in variant.zones if not zone.each_seat]
    named = [name for row in variant.layout for name, _ in groupby(row.split()) if name != "."]
    for name in named:
        _check_choice("a name in its `layout`", name, shared)
        if named.count(name) > 1:
            raise Unfit(f"its `layout` has {name} in two places")


def _check_choice(what: str, found: object, choices: Sequence[str | None]) -> None:
    if found not in choices:
        raise Unfit(f"{what} is one of {', '.join(map(repr, choices))}, not {found!r}")


def _house_rule(hooks: Mapping[str, Callable[..., Any]]) -> Layer:
    return {
        name: _hook(
            name, function, tuple(signature(function).parameters), isgeneratorfunction(function)
        )
        for name, function in hooks.items()
    }


def _hook(
    name: str, function: Callable[..., Any], takes: tuple[str, ...], wrapper: bool
) -> Callable[..., Any]:
    """pluggy lets a hook leave out, or reorder, the arguments of its specification."""
    given = _ARGUMENTS.get(name)
    if given is None or not set(takes) <= set(given):
        raise Unfit(f"there is no hook `{name}({', '.join(takes)})`")
    places = [given.index(argument) for argument in takes]

    @wraps(function)
    def rearranged(*arguments: object) -> Any:
        return function(*[arguments[place] for place in places])

    hook = function if takes == given else rearranged
    return Wrapper(hook) if wrapper else hook
