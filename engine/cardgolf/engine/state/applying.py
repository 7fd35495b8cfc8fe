"""Doing recorded effects to a table. No plugin code runs here.

The effects are taken as the JSON that is stored, both live and when a game is rebuilt: so the two
cannot differ, and a rebuild does not pay for making values that nobody reads.
"""

from collections.abc import Callable, Iterable
from functools import cache
from sys import intern

from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.recording import Json
from cardgolf.engine.table.state import TableState
from cardgolf.engine.table.zones import MAX_SEATS

_BITS = {seat: 1 << seat for seat in range(MAX_SEATS)}


@cache
def mask_of(*seats: int) -> int:
    return sum(_BITS[seat] for seat in set(seats))


def seats_in(table: TableState, seats: Iterable[int]) -> tuple[int, ...]:
    """The recorded seats, each of which must be at this table."""
    return tuple(map(range(table.players).index, seats))


def _find(cards: Knowledge, zone: str, slot: int | None, face: str) -> int:
    """The index of a recorded card, which must be where the record says."""
    lying = cards.zones[zone]
    if zone in cards.layout.hands:
        return [card[0] for card in lying].index(face)
    index = len(lying) - 1 if slot is None else slot - 1
    if index < 0 or lying[index][0] != face or not face:
        raise ValueError(f"{face} is not where it is said to be in {zone}")
    return index


def _dealt(table: TableState, effect: Json) -> None:
    first, *seats = seats_in(table, [effect["first"], *effect["seats"]])
    pack = [*map(intern, effect["cards"])]  # which raises unless every face is text
    table.begin_round(int(effect["round"]), first, tuple(seats), pack)


def _moved(table: TableState, effect: Json) -> None:
    cards, source, sees = table.knowledge, effect["source"], mask_of(*effect["seen_by"])
    target, left, entered = effect["target"], effect.get("source_slot"), effect.get("target_slot")
    for face in effect["cards"]:
        cards.move(source, _find(cards, source, left, face), target, entered, sees)


def _exchanged(table: TableState, effect: Json) -> None:
    cards, there, back = table.knowledge, effect["there"], effect["back"]
    zone, other = there["source"], back["source"]
    (face,) = there["cards"]
    (other_face,) = back["cards"]
    if there["target"] != other or back["target"] != zone:
        raise ValueError("the two halves of an exchange do not meet")
    index = _find(cards, zone, there.get("source_slot"), face)
    at = _find(cards, other, back.get("source_slot"), other_face)
    cards.exchange(zone, index, mask_of(*back["seen_by"]), other, at, mask_of(*there["seen_by"]))


def _shown(table: TableState, effect: Json) -> None:
    cards, zone, seats = table.knowledge, effect["zone"], mask_of(*effect["seen_by"])
    if seats > cards.layout.everyone:
        raise ValueError("cards are shown to no seat")
    if zone in cards.layout.hands:
        cards.show_held(zone, effect["cards"], seats)
    else:
        pairs = zip(effect["slots"], effect["cards"], strict=True)
        cards.show(zone, [_find(cards, zone, slot, face) for slot, face in pairs], seats)


def _hidden(table: TableState, effect: Json) -> None:
    table.knowledge.hide(effect["zone"])


def _shuffled(table: TableState, effect: Json) -> None:
    zone, faces = effect["zone"], effect["cards"]
    if sorted(faces) != sorted(table.cards(zone)):
        raise ValueError(f"other cards came out of a shuffle of {zone} than went in")
    table.knowledge.shuffle(zone, faces)


def _turned(table: TableState, effect: Json) -> None:
    turn, closer, seats = effect["turn"], effect.get("closer"), table.layout.seats
    if turn not in seats or (closer or 0) not in seats:
        raise ValueError("the turn is given to no seat")
    table.turn, table.turns, table.closer = turn, effect["turns"][:], closer
    if "waiting" in effect or table.several or "until" in effect:
        table.several, table.until = seats_in(table, effect.get("waiting", ())), effect.get("until")
        if turn not in table.waiting or (table.until or 0) not in seats:
            raise ValueError("the game waits for no seat")


def _noted(table: TableState, effect: Json) -> None:
    table.notes = dict(effect["notes"])


def _scored(table: TableState, effect: Json) -> None:
    held = [table.cards(zone) for zone in table.layout.scored] or [[]] * table.players
    for cards, shown, parts in zip(held, effect["cards"], effect["parts"], strict=True):
        counted = {slot for part in parts for slot in part["slots"]}
        if cards != shown:
            raise ValueError("the showdown has other cards than the table")
        if counted.difference(range(1, len(cards) + 1)):
            raise ValueError(f"a part of a hand's worth has a slot outside 1 to {len(cards)}")
    table.score(effect["scores"])


def _ended(table: TableState, effect: Json) -> None:
    if not seats_in(table, effect["winners"]):
        raise ValueError("the game ends with no winner")


APPLY: dict[str, Callable[[TableState, Json], None]] = {
    "dealt": _dealt,
    "moved": _moved,
    "exchanged": _exchanged,
    "shown": _shown,
    "hidden": _hidden,
    "shuffled": _shuffled,
    "turned": _turned,
    "noted": _noted,
    "scored": _scored,
    "ended": _ended,
}
