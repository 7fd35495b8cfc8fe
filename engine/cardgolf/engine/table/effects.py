"""What a move did to the table. A game's state is a fold of these, and needs no plugin.

A face is None only in a copy made for a seat that may not know it. No effect is ever changed, but
the three that most moves have are not frozen, since a frozen one takes four times as long to make.
"""

from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter
from typing import Literal

from attrs import define, field, frozen

from cardgolf.engine.table.zones import MAX_SEATS

Faces = tuple[str | None, ...]
Note = str | int | float | bool | None


@cache
def seats_of(mask: int) -> tuple[int, ...]:
    """A table holds a set of seats as a bit mask, and an effect lists them."""
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)


@cache
def mask_of(seats: tuple[int, ...]) -> int:
    return sum(1 << range(MAX_SEATS).index(seat) for seat in set(seats))


def int_if_whole(number: float) -> float:
    """30 for 30.0, so that a number reads the same before and after JSON."""
    return int(number) if number == int(number) else number


def same_notes(one: dict[str, Note], other: dict[str, Note]) -> bool:
    """Python takes 1, 1.0 and True for equal, but a variant's moves need not."""
    return (
        one == other
        and [*map(type, one.values())] == [*map(type, other.values())]
        and [*one] == [*other]
    )


def stored_notes(notes: dict[str, Note]) -> dict[str, Note]:
    """The notes as they will be read back from JSON, so that play goes alike after a restart."""
    for key, note in notes.items():
        if not isinstance(key, str) or not isinstance(note, Note):
            raise TypeError(f"the note {key!r} is not text, a number, a boolean or None")
    return {key: _stored(notes[key]) for key in sorted(notes)}


def _stored(note: Note) -> Note:
    if isinstance(note, str):
        return str.__str__(note)  # the text itself, and not an enumeration's name for it
    return note if note is None or isinstance(note, bool) else int_if_whole(note + 0)


@frozen
class Part:
    """Some of a hand's cards, by slot, and the points that they come to together."""

    slots: tuple[int, ...]
    points: float
    label: str = ""
    """A few words, such as "pair". They are recorded, so they are part of the rules."""


def stored_part(part: Part) -> Part:
    """As it will be read back from JSON. Most are so already."""
    is_stored = type(part.slots) is tuple and type(part.points) is int
    return part if is_stored else Part((*part.slots,), int_if_whole(part.points), part.label)


POINTS: Callable[[Part], float] = attrgetter("points")


@frozen
class Dealt:
    """A round began: the table was cleared, and the shuffled pack is the stock, top card last."""

    round: int
    first: int
    seats: tuple[int, ...]
    cards: Faces
    kind: Literal["dealt"] = field(default="dealt", init=False)


@define(unsafe_hash=True)
class Moved:
    """Cards went from one zone to another, one at a time. No slot means the top, or a hand."""

    source: str
    target: str
    cards: Faces
    seen_by: tuple[int, ...]
    source_slot: int | None = None
    target_slot: int | None = None
    kind: Literal["moved"] = field(default="moved", init=False)


@define(unsafe_hash=True)
class Exchanged:
    """Two cards changed places."""

    there: Moved
    back: Moved
    kind: Literal["exchanged"] = field(default="exchanged", init=False)


@frozen
class Shown:
    """Cards were shown where they lie. A hand's cards have no slots."""

    zone: str
    slots: tuple[int, ...]
    cards: Faces
    seen_by: tuple[int, ...]
    kind: Literal["shown"] = field(default="shown", init=False)


@frozen
class Hidden:
    """A zone's cards are again seen only by those who see whatever lies there."""

    zone: str
    kind: Literal["hidden"] = field(default="hidden", init=False)


@frozen
class Shuffled:
    zone: str
    cards: Faces
    kind: Literal["shuffled"] = field(default="shuffled", init=False)


@define(unsafe_hash=True)
class Turned:
    """Who is to move, how many turns each seat has had, and who called the last turns."""

    turn: int
    turns: tuple[int, ...]
    closer: int | None = None
    waiting: tuple[int, ...] | None = None
    """The seats that all move at once, while there are any."""
    until: int | None = None
    """Where the last turns stop, if they were called out of turn."""
    kind: Literal["turned"] = field(default="turned", init=False)


@frozen
class Noted:
    """The variant's public notes, whole."""

    notes: dict[str, Note]
    kind: Literal["noted"] = field(default="noted", init=False)


@frozen
class Scored:
    """The showdown: by seat, the cards turned up, how they count, and the round's score."""

    round: int
    cards: tuple[tuple[str, ...], ...]
    parts: tuple[tuple[Part, ...], ...]
    scores: tuple[float, ...]
    kind: Literal["scored"] = field(default="scored", init=False)


@frozen
class Ended:
    winners: tuple[int, ...]
    kind: Literal["ended"] = field(default="ended", init=False)


Effect = Dealt | Moved | Exchanged | Shown | Hidden | Shuffled | Turned | Noted | Scored | Ended


def halved(effects: Iterable[Effect]) -> list[Effect]:
    """With each exchange as the two moves that it is."""
    return [h for e in effects for h in ((e.there, e.back) if isinstance(e, Exchanged) else [e])]
