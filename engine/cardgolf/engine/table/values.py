"""Numbers, notes, sentences and parts, in the form that reads alike before and after JSON."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from attrs import frozen

from cardgolf.engine.language import Phrase

Note = str | int | float | bool | None
Notes = dict[str, Note | list[Note]]


def int_if_whole(number: float) -> float:
    """30 for 30.0, so that a number reads the same before and after JSON."""
    return int(number) if number == int(number) else number


def copied_notes(notes: Notes) -> Notes:
    twin = notes.copy()
    for key, note in notes.items():
        if type(note) is list:
            twin[key] = note[:]
    return twin


def stored_notes(notes: Notes) -> Notes:
    """The notes as they will be read back from JSON, so that play goes alike after a restart."""
    for key, note in notes.items():
        if not isinstance(key, str) or not is_note(note):
            raise TypeError(
                f"the note {key!r} is not text, a number, a boolean, None or a list of those"
            )
    return {
        key: [*map(_stored, note)] if isinstance(note, list | tuple) else _stored(note)
        for key, note in sorted(notes.items())
    }


def is_note(note: object) -> bool:
    return all(isinstance(it, Note) for it in (note if isinstance(note, list | tuple) else [note]))


def stored_value(value: Any) -> Any:
    """A sentence, or what fills one of its blanks, as JSON."""
    if isinstance(value, Phrase):
        values = {key: stored_value(inner) for key, inner in value.values.items()}
        return {"text": value.text, "values": values}
    return list(value) if isinstance(value, tuple | range | list) else value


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
