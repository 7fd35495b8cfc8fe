"""Numbers, notes and the parts of a hand, in the form that reads alike before and after JSON."""

from collections.abc import Callable
from operator import attrgetter

from attrs import frozen

Note = str | int | float | bool | None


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


POINTS: Callable[[Part], float] = attrgetter("points")
