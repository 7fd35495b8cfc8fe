"""Doing recorded effects to a table. No plugin code runs here, and a record may say anything."""

from collections.abc import Callable, Iterable
from itertools import compress
from sys import intern
from typing import Any

from cardgolf.engine.state import sentences
from cardgolf.engine.table import effects
from cardgolf.engine.table.effects import mask_of
from cardgolf.engine.table.knowledge import Knowledge
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.values import copied_notes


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
    if table.winners is not None:
        raise ValueError("no deal follows the end of the game")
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
        table.held = turned.get("held")
        if turn not in table.waiting or not {table.until or 0, table.held or 0} <= {*seats}:
            raise ValueError("the game waits for no seat")


def _noted(table: Table, noted: effects.Noted) -> None:
    table.notes = copied_notes(noted["notes"])


def _won(table: Table, won: effects.Won) -> None:
    table.win_trick(won["seat"])


def _awarded(table: Table, awarded: effects.Awarded) -> None:
    sentences.check(awarded["reason"]["text"], awarded["reason"]["values"], table.players)
    _texts(awarded["cards"])
    table.add_points(_seats_in(table, awarded["seats"]), awarded["points"])


def _told(table: Table, told: effects.Told) -> None:
    sentences.check(told["words"]["text"], told["words"]["values"], table.players)


def _scored(table: Table, scored: effects.Scored) -> None:
    if table.round_over and [*table.scores] != scored["scores"]:
        raise ValueError("the scores are not the sums of the awards")
    held = [table.cards(zone) for zone in table.layout.scored] or [[]] * table.players
    for cards, shown, parts in zip(held, scored["cards"], scored["parts"], strict=True):
        if cards != shown and (shown or not table.round_over):
            raise ValueError("the showdown has other cards than the table")
        if {slot for part in parts for slot in part["slots"]}.difference(range(1, len(shown) + 1)):
            raise ValueError(f"a part of a hand's worth has a slot outside 1 to {len(shown)}")
    table.score(scored["scores"], compress(table.layout.scored, scored["cards"]))


def _ended(table: Table, ended: effects.Ended) -> None:
    table.winners = _seats_in(table, ended["winners"])


APPLY: dict[str, Callable[[Table, Any], None]] = {
    "dealt": _dealt,
    "moved": _moved,
    "exchanged": _exchanged,
    "shown": _shown,
    "hidden": _hidden,
    "shuffled": _shuffled,
    "turned": _turned,
    "noted": _noted,
    "won": _won,
    "awarded": _awarded,
    "closed": lambda table, _: table.end_round(),
    "told": _told,
    "scored": _scored,
    "ended": _ended,
}
