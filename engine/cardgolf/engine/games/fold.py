"""Doing recorded effects to a table. No plugin code runs here."""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

from cardgolf.engine.effects import Dealt, Exchanged, Hidden, Moved, Noted, Shown, Shuffled, Turned
from cardgolf.engine.table import Table
from cardgolf.engine.zones import MAX_SEATS

_BITS = {seat: 1 << seat for seat in range(MAX_SEATS)}


@cache
def mask_of(seats: tuple[int, ...]) -> int:
    return sum(_BITS[seat] for seat in set(seats))


def _seat(table: Table, seat: int) -> int:
    if not 0 <= seat < table.players:
        raise ValueError(f"there is no seat {seat}")
    return seat


def _find(table: Table, zone: str, slot: int | None, face: str | None) -> int:
    """The index of a recorded card, which must be where the record says."""
    index = table._index(zone, face if zone in table._layout.hands else slot)
    if (lying := table._cards.zones[zone][index][0]) != face:
        raise ValueError(f"{face} is said to be in {zone}, where {lying} lies")
    return index


def _dealt(table: Table, effect: Dealt) -> None:
    seats = tuple(_seat(table, seat) for seat in effect.seats)
    table._begin(effect.round, _seat(table, effect.first), seats, cast(Any, effect.cards))


def _moved(table: Table, effect: Moved) -> None:
    source, sees = effect.source, mask_of(effect.seen_by)
    for face in effect.cards:
        index = _find(table, source, effect.source_slot, face)
        table._cards.move(source, index, effect.target, effect.target_slot, sees)


def _exchanged(table: Table, effect: Exchanged) -> None:
    def end(leaving: Moved, arriving: Moved) -> tuple[str, int, int]:
        (face,) = leaving.cards
        if arriving.target != leaving.source:
            raise ValueError("the two halves of an exchange do not meet")
        index = _find(table, leaving.source, leaving.source_slot, face)
        return leaving.source, index, mask_of(arriving.seen_by)

    table._cards.exchange(end(effect.there, effect.back), end(effect.back, effect.there))


def _shown(table: Table, effect: Shown) -> None:
    if effect.zone in table._layout.hands:
        indexes = table._indexes(effect.zone, effect.cards)
    else:
        pairs = zip(effect.slots, effect.cards, strict=True)
        indexes = [_find(table, effect.zone, slot, face) for slot, face in pairs]
    table._cards.show(effect.zone, indexes, mask_of(effect.seen_by))


def _hidden(table: Table, effect: Hidden) -> None:
    table._cards.hide(effect.zone)


def _shuffled(table: Table, effect: Shuffled) -> None:
    faces = cast(tuple[str, ...], effect.cards)
    if sorted(faces) != sorted(table.cards(effect.zone)):
        raise ValueError(f"other cards came out of a shuffle of {effect.zone} than went in")
    table._cards.shuffle(effect.zone, faces)


def _turned(table: Table, effect: Turned) -> None:
    table.turn, table.turns = _seat(table, effect.turn), list(effect.turns)
    table.closer = effect.closer and _seat(table, effect.closer)


def _noted(table: Table, effect: Noted) -> None:
    table.notes = dict(effect.notes)


FOLDS: dict[type, Callable[[Table, Any], None]] = {
    Dealt: _dealt,
    Moved: _moved,
    Exchanged: _exchanged,
    Shown: _shown,
    Hidden: _hidden,
    Shuffled: _shuffled,
    Turned: _turned,
    Noted: _noted,
}
