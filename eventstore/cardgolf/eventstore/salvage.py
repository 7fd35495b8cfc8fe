"""Reading all that can still be read of a damaged store."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from cardgolf.eventstore.chain import Stored
from cardgolf.eventstore.errors import Damaged
from cardgolf.eventstore.store import EVENTS, Store

_MISSES = 10_000
"""How many positions in a row are tried before the rest of a store is given up."""


def last_position(store: Store) -> int:
    """The newest position, as well as the table, or else its index, can still tell."""
    for sql in "SELECT max(position) FROM events", "SELECT count(*) FROM events":
        with suppress(Damaged):
            return int(store.backend.query(sql)[0][0] or 0)
    last = position = 0
    while (position := position + 1) <= last + _MISSES:
        last = position if _event_at(store, position) else last
    return last


def readable_events(store: Store, end: int) -> Iterator[Stored]:
    """The events up to position `end`, passing over any that cannot be read."""
    position = 0
    while position < end:
        try:
            for event in takewhile(lambda event: event.position <= end, store.read_all(position)):
                position = event.position
                if _is_whole(event):
                    yield event
            return
        except Damaged:  # somewhere in the next page, so go through that one event at a time
            stop = min(position + 1000, end)
            yield from filter(None, (_event_at(store, at) for at in range(position + 1, stop + 1)))
            position = stop


def describe_loss(store: Store, lost: range) -> str:
    """A sentence about a run of lost positions. The index of streams may still say whose."""
    whose = []
    with suppress(Damaged):
        whose = store.backend.query(
            "SELECT stream, min(version), max(version) FROM events"
            " WHERE stream > '' AND position + 0 BETWEEN ? AND ? GROUP BY stream ORDER BY stream",
            (lost[0], lost[-1]),
        )
    named = ", ".join(f"{stream} (versions {first} to {last})" for stream, first, last in whose)
    return (
        f"The events at positions {lost[0]} to {lost[-1]} of {store.name} are lost."
        + f" They were of {named}." * bool(named)
    )


def _event_at(store: Store, position: int) -> Stored | None:
    with suppress(Damaged):
        for row in store.backend.query(f"{EVENTS} WHERE position = ?", (position,)):
            return event if _is_whole(event := Stored(*row)) else None
    return None


def _is_whole(event: Stored) -> bool:
    texts = event.stream, event.type, event.data, event.hash
    return type(event.version) is int and all(type(t) is str and "\0" not in t for t in texts)
