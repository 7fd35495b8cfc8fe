"""Effects as they are stored. A move makes each only once, in this form, to fold, hash and keep.

The classes in `effects.py` say what each means, and are for those who read one.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from cardgolf.engine.table.effects import Note, Part

Json = dict[str, Any]


@cache
def _seats_of(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)


def dealt(round: int, first: int, seats: Iterable[int], cards: list[str]) -> Json:
    return {"kind": "dealt", "round": round, "first": first, "seats": [*seats], "cards": cards}


def moved(
    source: str,
    target: str,
    cards: list[str],
    sees: int,
    source_slot: int | None = None,
    target_slot: int | None = None,
) -> Json:
    effect: Json = {
        "cards": cards,
        "kind": "moved",
        "seen_by": [*_seats_of(sees)],
        "source": source,
        "target": target,
    }
    if source_slot:
        effect["source_slot"] = source_slot
    if target_slot:
        effect["target_slot"] = target_slot
    return effect


def exchanged(there: Json, back: Json) -> Json:
    return {"back": back, "kind": "exchanged", "there": there}


def shown(zone: str, slots: list[int], cards: list[str], sees: int) -> Json:
    seen_by = [*_seats_of(sees)]
    return {"cards": cards, "kind": "shown", "seen_by": seen_by, "slots": slots, "zone": zone}


def hidden(zone: str) -> Json:
    return {"kind": "hidden", "zone": zone}


def shuffled(zone: str, cards: list[str]) -> Json:
    return {"kind": "shuffled", "zone": zone, "cards": cards}


def turned(
    turn: int,
    turns: list[int],
    closer: int | None,
    waiting: Iterable[int] | None,
    until: int | None,
) -> Json:
    effect: Json = {"kind": "turned", "turn": turn, "turns": turns}
    if closer is not None:
        effect["closer"] = closer
    if waiting is not None:
        effect["waiting"] = [*waiting]
    if until is not None:
        effect["until"] = until
    return effect


def noted(notes: dict[str, Note]) -> Json:
    return {"kind": "noted", "notes": notes.copy()}


def scored(
    round: int, cards: list[list[str]], parts: Sequence[Sequence[Part]], scores: Iterable[float]
) -> Json:
    hands = [
        [{"label": part.label, "points": part.points, "slots": [*part.slots]} for part in hand]
        for hand in parts
    ]
    return {"kind": "scored", "round": round, "cards": cards, "parts": hands, "scores": [*scores]}


def ended(winners: Iterable[int]) -> Json:
    return {"kind": "ended", "winners": [*winners]}
