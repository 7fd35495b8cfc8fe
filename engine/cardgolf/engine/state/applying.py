"""Doing recorded effects to a table. No plugin code runs here, and a record may say anything."""

from collections.abc import Callable, Iterable
from sys import intern
from typing import Any

from cardgolf.engine.table import effects
from cardgolf.engine.table.effects import mask_of
from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.table import Table


def _seats_in(table: Table, seats: Iterable[int]) -> tuple[int, ...]:
    """The recorded seats, each of which must be at this table."""
    return tuple(map(table.layout.seats.index, seats))


def _texts(faces: Iterable[Any]) -> list[str]:
    return [*map(intern, faces)]  # which raises unless every face is text


def _find(cards: Knowledge, zone: str, slot: int | None, face: str | None) -> int:
    """The index of a recorded card, which must be where the record says."""
    lying = cards.zones[zone]
    if zone in cards.layout.hands:
        return [card[0] for card in lying].index(face or "")
    index = len(lying) - 1 if slot is None else slot - 1
    if index < 0 or lying[index][0] != face or not face:
        raise ValueError(f"{face} is not where it is said to be in {zone}")
    return index


def _dealt(table: Table, dealt: effects.Dealt) -> None:
    first, *seats = _seats_in(table, [dealt["first"], *dealt["seats"]])
    table.begin_round(dealt["round"], first, tuple(seats), _texts(dealt["cards"]))


def _moved(table: Table, moved: effects.Moved) -> None:
    cards, source, sees = table.knowledge, moved["source"], mask_of(*moved["seen_by"])
    for face in moved["cards"]:
        index = _find(cards, source, moved.get("source_slot"), face)
        cards.move(source, index, moved["target"], moved.get("target_slot"), sees)


def _exchanged(table: Table, exchanged: effects.Exchanged) -> None:
    cards, there, back = table.knowledge, exchanged["there"], exchanged["back"]
    if there["target"] != back["source"] or back["target"] != there["source"]:
        raise ValueError("the two halves of an exchange do not meet")
    (face,), (other_face,) = there["cards"], back["cards"]
    index = _find(cards, there["source"], there.get("source_slot"), face)
    at = _find(cards, back["source"], back.get("source_slot"), other_face)
    sees, sees_at = mask_of(*back["seen_by"]), mask_of(*there["seen_by"])
    cards.exchange(there["source"], index, sees, back["source"], at, sees_at)


def _shown(table: Table, shown: effects.Shown) -> None:
    cards, seats = table.knowledge, mask_of(*shown["seen_by"])
    if seats > cards.layout.everyone:
        raise ValueError("cards are shown to no seat")
    if shown["zone"] in cards.layout.hands:
        cards.show_held(shown["zone"], _texts(shown["cards"]), seats)
    else:
        pairs = zip(shown["slots"], shown["cards"], strict=True)
        cards.show(shown["zone"], [_find(cards, shown["zone"], *pair) for pair in pairs], seats)


def _hidden(table: Table, hidden: effects.Hidden) -> None:
    table.knowledge.hide(hidden["zone"])


def _shuffled(table: Table, shuffled: effects.Shuffled) -> None:
    if sorted(faces := _texts(shuffled["cards"])) != sorted(table.cards(shuffled["zone"])):
        raise ValueError(f"other cards came out of a shuffle of {shuffled['zone']} than went in")
    table.knowledge.shuffle(shuffled["zone"], faces)


def _turned(table: Table, turned: effects.Turned) -> None:
    turn, closer, seats = turned["turn"], turned.get("closer"), table.layout.seats
    if turn not in seats or (closer or 0) not in seats:
        raise ValueError("the turn is given to no seat")
    table.turn, table.turns, table.closer = turn, turned["turns"][:], closer
    if "waiting" in turned or table.several or "until" in turned:
        table.several, table.until = (
            _seats_in(table, turned.get("waiting", ())),
            turned.get("until"),
        )
        if turn not in table.waiting or (table.until or 0) not in seats:
            raise ValueError("the game waits for no seat")


def _noted(table: Table, noted: effects.Noted) -> None:
    table.notes = dict(noted["notes"])


def _scored(table: Table, scored: effects.Scored) -> None:
    held = [table.cards(zone) for zone in table.layout.scored] or [[]] * table.players
    for cards, shown, parts in zip(held, scored["cards"], scored["parts"], strict=True):
        if cards != shown:
            raise ValueError("the showdown has other cards than the table")
        if {slot for part in parts for slot in part["slots"]}.difference(range(1, len(cards) + 1)):
            raise ValueError(f"a part of a hand's worth has a slot outside 1 to {len(cards)}")
    table.score(scored["scores"])


def _ended(table: Table, ended: effects.Ended) -> None:
    if not _seats_in(table, ended["winners"]):
        raise ValueError("the game ends with no winner")


APPLY: dict[str, Callable[[Table, Any], None]] = {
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
