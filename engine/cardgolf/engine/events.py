"""The four things that happen to a game, and their JSON. docs/record.md specifies the format."""

import re
import secrets
import time
from collections.abc import Callable, Sequence
from types import UnionType
from typing import Any, ClassVar, Literal, TypeVar, cast, get_args, get_origin

import attrs
from attrs import define, frozen
from cattrs import Converter
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from cardgolf.engine.table.counters import Counter
from cardgolf.engine.table.effects import Effect, Faces
from cardgolf.engine.table.values import Note, Notes, int_if_whole
from cardgolf.engine.table.zones import Zone
from cardgolf.eventstore.canonical import loads as loads

FORMAT = 3
"""The newest. A game is written in the oldest format that has all that it uses."""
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
    effects: Sequence[Effect]
    base_rules: tuple[int, ...] | None = None
    """The version of the rules of each game that this one extends, unless all are 1."""
    several_movers: bool | None = None
    teams: tuple[int, ...] | None = None
    faces: tuple[Face, ...] | None = None
    awards: bool | None = None
    """True unless it is scored by `worth` or `score` alone."""
    as_one: bool | None = None
    starting_total: float | None = None
    counters: tuple[Counter, ...] | None = None
    layout: tuple[str, ...] | None = None

    @property
    def needed_format(self) -> int:
        declared = self.awards, self.as_one, self.starting_total, self.counters, self.layout
        looks = any(zone.look or zone.label for zone in self.zones)
        if any(declared) or looks or need_format_3(self.effects):
            return 3
        gaps = any(zone.gaps for zone in self.zones)
        return 2 if self.several_movers or self.teams or self.faces or gaps else 1


@frozen
class Seated:
    """An open seat or someone else's was taken. With no name, one was left before the deal."""

    TYPE: ClassVar = "seated"
    seat: int
    name: str | None
    entropy: str | None
    time: str
    effects: Sequence[Effect]
    format: int | None = None
    """Of any later event: the format that it needs, if that is newer than the first event's."""


@define
class Played:
    """It is never changed. It is not frozen, since a rebuild makes these by the thousand."""

    TYPE: ClassVar = "played"
    seat: int
    move: str
    time: str
    effects: Sequence[Effect]
    told: tuple[Sentence, ...] | None = None
    format: int | None = None


@frozen
class Resigned:
    TYPE: ClassVar = "resigned"
    seat: int
    time: str
    effects: Sequence[Effect]
    format: int | None = None


Event = Started | Seated | Played | Resigned
EVENTS: dict[str, type[Event]] = {event.TYPE: event for event in get_args(Event)}
"""The class of each stored event's `data`, by its `type`."""
Json = dict[str, Any]
E = TypeVar("E", bound=Effect)


def need_format_3(effects: Sequence[Effect]) -> bool:
    """Whether they use what a variant need not declare before play."""
    for effect in effects:
        if effect["kind"] == "moved":
            continue
        if (
            effect["kind"] in ("awarded", "closed", "won")
            or "held" in effect
            or (effect["kind"] == "noted" and list in map(type, effect["notes"].values()))
            or (effect["kind"] == "ended" and not effect["winners"])
        ):
            return True
    return False


def new_game_id() -> str:
    """Never one that a spreadsheet would take for a number, such as `123456789012e345`."""
    id = secrets.token_hex(8)
    return id if re.search("[abcdf]", id) else new_game_id()


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def to_json(value: object) -> Any:
    """An event, a view or any other attrs value, as dicts and lists."""
    return _CONVERTER.unstructure(value)


def encode(event: Event) -> tuple[str, Json]:
    """Its `type` and `data`, as they are stored."""
    return event.TYPE, _WRITERS[event.TYPE](event)


def decode(type: str, data: Json) -> Event:
    """Its effects are taken as they are. A fold checks what it uses of them."""
    event: Event = _READERS[type](data, None)
    return event


def typed(effect: E) -> E:
    """An effect from a record, with each field of its proper type. It raises if that cannot be."""
    return cast(E, _STRICT.structure(effect, _KINDS[effect["kind"]]))


def _writer(cls: type) -> Callable[[Any], Any]:
    """A field that defaults to None is left out while it is None."""
    rare: dict[str, Any] = {
        field.name: override(omit_if_default=True)
        for field in attrs.fields(cls)
        if field.default is None
    }
    return make_dict_unstructure_fn(cls, _CONVERTER, _cattrs_include_init_false=True, **rare)


def _is_plain(kind: Any) -> bool:
    """Whether its values are JSON already, as those of `str` and `int | None` are."""
    return {*(get_args(kind) if get_origin(kind) is UnionType else [kind])} <= {*get_args(Note)}


def _is_plain_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple and _is_plain(get_args(kind)[0])


_CONVERTER = Converter(detailed_validation=False, unstruct_collection_overrides={tuple: list})
_CONVERTER.register_unstructure_hook_factory(attrs.has, _writer)
# Left to itself, cattrs would look up the class of each item, at several times the cost.
_CONVERTER.register_unstructure_hook_func(_is_plain, identity)
_CONVERTER.register_unstructure_hook_func(_is_plain_tuple, list)
_CONVERTER.register_unstructure_hook_func(
    lambda t: t == tuple[Effect, ...], lambda effects: [*map(dict, effects)]
)
_CONVERTER.register_unstructure_hook_func(lambda t: t == Sequence[Effect], list)
_CONVERTER.register_structure_hook(float, lambda number, _: int_if_whole(number))
_CONVERTER.register_structure_hook_func(lambda t: t in (Note, Notes), lambda note, _: note)
_CONVERTER.register_structure_hook_func(lambda t: t == Faces, lambda faces, _: list(faces))
_CONVERTER.register_structure_hook_func(
    lambda t: t == tuple[str, ...], lambda it, _: (*map(str, it),)
)
_STRICT = _CONVERTER.copy(forbid_extra_keys=True)
_CONVERTER.register_structure_hook_func(lambda t: t == Sequence[Effect], lambda it, _: it)

_KINDS = {cls.__name__.lower(): cls for cls in get_args(Effect)}
_WRITERS = {name: _writer(cls) for name, cls in EVENTS.items()}
_READERS = {name: make_dict_structure_fn(cls, _CONVERTER) for name, cls in EVENTS.items()}
