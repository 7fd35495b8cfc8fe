"""The notes that a variant declares, so that screens show them and agents read them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from attrs import frozen

from cardgolf.engine.table.values import Note

Owner = Literal["table", "seat", "team"]


@frozen
class Counter:
    name: str
    label: str
    of: Owner

    def figures(
        self, notes: Mapping[str, Any], sides: Sequence[tuple[int, ...]]
    ) -> Iterator[tuple[tuple[int, ...], Note]]:
        """Each owner's seats and value, whether or not it has one yet. The table has no seats."""
        note = notes.get(self.name)
        if self.of == "table":
            yield (), " ".join(map(str, note)) or None if isinstance(note, list) else note
            return
        owners = sides if self.of == "team" else [(seat,) for seat in sorted(sum(sides, ()))]
        for number, seats in enumerate(owners):
            if isinstance(note, list):
                yield seats, note[number] if number < len(note) else None
            else:
                yield seats, note in seats or None


def counter(name: str, label: str, of: Owner = "table") -> Counter:
    """Show the note `name` as a figure of the table, of each seat or of each team.

    For seats or teams the note is a list; or it is one seat, which then gets the label alone.
    A value of None or False is not shown.
    """
    return Counter(name, label, of)
