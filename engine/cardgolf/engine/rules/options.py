"""A variant's options: an attrs class, read from flags, forms and JSON."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

import attrs
from cattrs import BaseConverter

from cardgolf.engine.language import ENGLISH, Language, Phrase, say
from cardgolf.engine.refusals import Refusal, quoted
from cardgolf.engine.table.values import Note, int_if_whole

MAX_ROUNDS = 100
UNBOUNDED = 1000
"""How far from 0 a number may be that was declared with no bounds."""
GENERAL = "Other rules"
T = TypeVar("T")

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_COUNTED = {"rounds": MAX_ROUNDS, "lives": 20}  # the engine reads these two, so it bounds them


def option(
    default: T,
    help: str,
    low: float | None = None,
    high: float | None = None,
    *,
    group: str = "",
    rule: str = "",
    otherwise: str = "",
) -> T:
    """Declare a field of an `Options` class: a bool, an int, a float, or a `Literal`.

    A form folds the options of one `group` away together. The rules text gets the sentence `rule`
    while the option is true or not 0, and `otherwise` the rest of the time.
    """
    about = {"help": help, "low": low, "high": high, "group": group, "rule": (otherwise, rule)}
    return attrs.field(default=default, metadata=about)


def house_rule(
    default: T,
    help: str,
    low: float | None = None,
    high: float | None = None,
    *,
    group: str = GENERAL,
    rule: str = "",
    otherwise: str = "",
    **hooks: Callable[..., Any],
) -> T:
    """An option that leaves no trace at `default`: not in play, nor in a game's record.

    At any other value `hooks` go over the variant's own. One that yields is a wrapper. The hooks of
    a switch apply while it is true, whatever its default.
    """
    off = False if default is True and hooks else default
    about = {"help": help, "low": low, "high": high, "group": group, "rule": (otherwise, rule)}
    return attrs.field(default=default, metadata=about | {"off": off, "hooks": hooks})


@attrs.frozen
class Options:
    """The base of a variant's options. Add `rounds` or `lives`, and the engine ends the game."""

    turn_limit: int = option(
        60, "Turns each before a round is scored as it lies", 1, 1000, group=GENERAL
    )


@attrs.frozen
class OptionInfo:
    """One option, as a form or a help page needs it."""

    name: str
    type: Literal["bool", "int", "float", "choice"]
    default: Note
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str | int, ...] = ()
    group: str = ""
    """A heading to fold it away under. The options that most tables want have none."""

    @property
    def allowed(self) -> str:
        """What would do, in words."""
        return self.allowed_in(ENGLISH)

    def allowed_in(self, language: Language) -> str:
        return language(_allowed(self))


@cache
def describe(options: type) -> tuple[OptionInfo, ...]:
    infos = []
    for field in attrs.fields(attrs.resolve_types(options)):
        about, least, most = field.metadata.get("help", ""), -UNBOUNDED, UNBOUNDED
        if field.name in _COUNTED:
            least, most = 1, _COUNTED[field.name]
        if get_origin(field.type) is Literal:
            info = OptionInfo(
                field.name, "choice", field.default, about, choices=get_args(field.type)
            )
        elif field.type is bool:
            info = OptionInfo(field.name, "bool", field.default, about)
        elif field.type in (int, float):
            low, high = field.metadata.get("low"), field.metadata.get("high")
            low, high = least if low is None else low, most if high is None else high
            if field.name in _COUNTED:
                low, high = max(low, least), min(high, most)
            info = OptionInfo(field.name, field.type.__name__, field.default, about, low, high)
        else:
            raise TypeError(f"the option {field.name} is not a bool, int, float or Literal")
        infos.append(attrs.evolve(info, group=field.metadata.get("group", "")))
    groups = [*sorted({info.group for info in infos} - {GENERAL}), GENERAL]
    return tuple(sorted(infos, key=lambda i: (i.name == "turn_limit", groups.index(i.group))))


def read_options(
    options: type[Options], presets: Mapping[str, Mapping[str, Note]], given: Mapping[str, object]
) -> Options:
    """Options from text or JSON values. A `preset` comes first, and the others override it."""
    given = {key.strip().lower().replace("-", "_"): value for key, value in given.items()}
    if "preset" in given:
        name = str(given.pop("preset")).strip().lower()
        if name not in presets:
            known = f"The presets are: {', '.join(presets)}." if presets else "This game has none."
            raise Refusal("bad_request", f"There is no preset {quoted(name)}. {known}")
        given = {**presets[name], **given}
    infos = {info.name: info for info in describe(cast(type, options))}
    for key in sorted(given.keys() - infos.keys()):
        known = ", ".join([*infos, *["preset"] * bool(presets)])
        raise Refusal("bad_request", f"There is no option {quoted(key)}. The options are: {known}.")
    values = {key: _value(infos[key], value) for key, value in given.items()}
    try:
        return _CONVERTER.structure(values, options)
    except ValueError as error:  # from the class's own validators
        raise Refusal("bad_request", f"These options do not go together: {error}") from error


def fields(options: type[Options]) -> tuple["attrs.Attribute[Any]", ...]:
    found: tuple[attrs.Attribute[Any], ...] = attrs.fields(attrs.resolve_types(cast(type, options)))
    return found


def house_rules_on(options: Options) -> list[str]:
    """The names of the house rules in force, in the order in which they were declared."""
    rules = (field for field in fields(type(options)) if "off" in field.metadata)
    return [field.name for field in rules if getattr(options, field.name) != field.metadata["off"]]


def recorded(options: Options) -> dict[str, Note]:
    """The options as a game's first event holds them."""
    return {
        field.name: value
        for field in fields(type(options))
        for value in [getattr(options, field.name)]
        if not ("off" in field.metadata and value == field.metadata["off"] == field.default)
    }


def derived(base: type[Options], more: type[Options], defaults: Options | None) -> type[Options]:
    """`base` with the fields that `more` adds, and the values of `defaults` as its defaults."""
    return _derived(cast(type, base), cast(type, more), defaults)


@cache  # so that a variant which is loaded twice equals itself
def _derived(base: type, more: type, defaults: Options | None) -> type[Options]:
    own = [field for field in fields(more) if field not in fields(Options)]
    declared = {field.name: field for field in (*fields(base), *own)}
    copies = {
        name: attrs.field(
            default=getattr(defaults, name, field.default),
            type=field.type,
            validator=field.validator,
            metadata=field.metadata,
        )
        for name, field in declared.items()
    }
    parent = more if issubclass(more, base) else base
    return cast(
        type[Options], attrs.make_class("Options", copies, (parent,), frozen=True, slots=True)
    )


def _value(info: OptionInfo, value: object) -> Any:
    text = str(value).strip().lower().replace("−", "-")
    if info.type == "bool":
        if text in _YES + _NO:
            return text in _YES
    elif info.type == "choice":
        for choice in info.choices:
            if str(choice).lower() == text:
                return choice
    else:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        assert info.low is not None and info.high is not None
        if info.low <= number <= info.high and (info.type == "float" or number.is_integer()):
            return number
    blanks = {"name": info.name, "allowed": _allowed(info), "found": quoted(value)}
    raise Refusal("bad_request", say("{name} must be {allowed}, not {found}.", **blanks))


def _allowed(info: OptionInfo) -> Phrase:
    if info.type == "int":
        return say("a whole number from {low} to {high}", low=info.low, high=info.high)
    if info.type == "float":
        return say("a number from {low} to {high}", low=info.low, high=info.high)
    return say(" or ".join(map(str, info.choices or ("true", "false"))))


_CONVERTER = BaseConverter(detailed_validation=False)
_CONVERTER.register_structure_hook(float, lambda number, _: int_if_whole(number))
