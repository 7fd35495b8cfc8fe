"""The four things that happen to a game, and their JSON. docs/record.md specifies the format."""

import re
import secrets
import time
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import UnionType
from typing import Any, ClassVar, Literal, get_args, get_origin

import attrs
from attrs import frozen
from cattrs import Converter
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from cardgolf.engine.table.effects import Effect, Faces, Note, int_if_whole
from cardgolf.engine.table.recording import Json
from cardgolf.engine.table.zones import Zone
from cardgolf.eventstore.canonical import loads as loads

FORMAT = 2
"""The newest. A game that uses nothing of format 2 is written in format 1."""
GAME_ID = re.compile(r"[0-9a-f]{16}")
"""The streams that are games. Frontends keep streams of their own under other names."""


@frozen
class Origin:
    """Where a fork branched off."""

    game: str
    version: int


@frozen
class Face:
    face: str
    colour: str


@frozen
class Sentence:
    """What a variant told of a move, untranslated. A value is a note, a list, or a sentence."""

    text: str
    values: dict[str, Any]
    face_up: bool | None = None


@frozen(kw_only=True)
class Started:
    TYPE: ClassVar = "started"
    format: int
    shuffle: int
    variant: str
    rules: int
    title: str
    goal: Literal["low", "high"]
    zones: tuple[Zone, ...]
    pack: tuple[str, ...]
    options: dict[str, Note]
    seats: tuple[str | None, ...]
    seed: str
    commitment: str
    seeded: bool
    stack: tuple[str, ...]
    fork: Origin | None
    time: str
    effects: tuple[Effect, ...]
    base_rules: tuple[int, ...] | None = None
    """The version of the rules of each game that this one extends, unless all are 1."""
    several_movers: bool | None = None
    teams: tuple[int, ...] | None = None
    faces: tuple[Face, ...] | None = None

    @property
    def needed_format(self) -> int:
        gaps = any(zone.gaps for zone in self.zones)
        return 2 if self.several_movers or self.teams or self.faces or gaps else 1


@frozen
class Seated:
    """A seat was taken: an open one, with or without entropy, or someone else's."""

    TYPE: ClassVar = "seated"
    seat: int
    name: str
    entropy: str | None
    time: str
    effects: tuple[Effect, ...]


@frozen
class Played:
    TYPE: ClassVar = "played"
    seat: int
    move: str
    time: str
    effects: tuple[Effect, ...]
    told: tuple[Sentence, ...] | None = None


@frozen
class Resigned:
    TYPE: ClassVar = "resigned"
    seat: int
    time: str
    effects: tuple[Effect, ...]


Event = Started | Seated | Played | Resigned
EVENTS: dict[str, type[Event]] = {event.TYPE: event for event in get_args(Event)}
"""The class of each stored event's `data`, by its `type`."""
Encoded = tuple[str, Json]
"""An event's `type` and `data`, as they are stored."""


class KeepsJson:
    """Room for a value's JSON, beside its fields. It lasts as long as the value does."""

    __slots__ = ("kept_json",)


def new_game_id() -> str:
    """Never one that a spreadsheet would take for a number, such as `123456789012e345`."""
    id = secrets.token_hex(8)
    return id if re.search("[abcdf]", id) else new_game_id()


def now() -> str:
    return _written(int(time.time()))


@lru_cache(maxsize=1)
def _written(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(second))


def to_json(value: object) -> Any:
    """An event, a view or any other attrs value, as dicts and lists."""
    return _CONVERTER.unstructure(value)


def encode(event: Event) -> Encoded:
    return event.TYPE, to_json(event)


def decode(type: str, data: Json) -> Event:
    event: Event = _READERS[type](data, None)
    return event


def decode_effect(data: Json) -> Any:
    return _EFFECT_READERS[data["kind"]](data, None)


def attrs_writer(cls: type, converter: Converter) -> Callable[[Any], Any]:
    """A field that defaults to None is left out while it is None."""
    rare: dict[str, Any] = {
        field.name: override(omit_if_default=True)
        for field in attrs.fields(cls)
        if field.default is None
    }
    return make_dict_unstructure_fn(cls, converter, _cattrs_include_init_false=True, **rare)


def _tuple_writer(kind: Any, converter: Converter) -> Callable[[Any], list[Any]]:
    item = get_args(kind)[0]
    if item == Effect:
        return _effects_to_json
    write = converter.get_unstructure_hook(item, cache_result=False)
    return list if write is identity else lambda items: [*map(write, items)]


def _is_plain(kind: Any) -> bool:
    """Whether it is a choice among values that are JSON already, such as `int | None`."""
    return get_origin(kind) is UnionType and {*get_args(kind)} <= {*get_args(Note)}


def _is_sequence(kind: Any) -> bool:
    return getattr(kind, "__origin__", None) is tuple and ... in get_args(kind)


def json_converter() -> Converter:
    converter = Converter(detailed_validation=False, unstruct_collection_overrides={tuple: list})
    converter.register_unstructure_hook_factory(attrs.has, attrs_writer)
    # cattrs would do these two itself, at several times the cost.
    converter.register_unstructure_hook_func(_is_plain, identity)
    converter.register_unstructure_hook_factory(_is_sequence, lambda t: _tuple_writer(t, converter))
    return converter


def _effects_to_json(effects: Iterable[Effect]) -> list[Any]:
    return [_EFFECT_WRITERS[type(effect)](effect) for effect in effects]


_CONVERTER = json_converter()
_CONVERTER.register_structure_hook(float, lambda number, _: int_if_whole(number))
# cattrs would do all of these itself, at five times the cost.
_QUICK: dict[object, Callable[[Any, Any], object]] = {
    Note: lambda note, _: note,
    Faces: lambda faces, _: tuple(faces),
    tuple[int, ...]: lambda numbers, _: tuple(map(int, numbers)),
    tuple[str, ...]: lambda texts, _: tuple(map(str, texts)),
    int | None: lambda number, _: None if number is None else int(number),
}
_CONVERTER.register_structure_hook_factory(lambda t: t in _QUICK, lambda t: _QUICK[t])

_EFFECT_READERS = {
    attrs.fields(cls).kind.default: make_dict_structure_fn(cls, _CONVERTER)
    for cls in get_args(Effect)
}
_EFFECT_WRITERS = {cls: attrs_writer(cls, _CONVERTER) for cls in get_args(Effect)}
_CONVERTER.register_structure_hook_func(
    lambda t: t == tuple[Effect, ...],
    lambda effects, _: tuple(map(decode_effect, effects)),
)
_READERS = {name: make_dict_structure_fn(cls, _CONVERTER) for name, cls in EVENTS.items()}
