"""What a move did to the table. A game's state is a fold of these, and needs no plugin.

An effect is the JSON that is stored: a move makes it so, and it is hashed, folded and shown so.
Attrs values in its place make a rebuild half as fast. None is ever changed. A face is None only in
a copy made for a seat that may not know it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import takewhile
from typing import Any, Literal, NotRequired, TypedDict

from cardgolf.engine.table.values import Notes
from cardgolf.engine.table.zones import MAX_SEATS

Faces = Sequence[str | None]


class Dealt(TypedDict):
    """A round began: the table was cleared, and the shuffled pack is the stock, top card last."""

    kind: Literal["dealt"]
    round: int
    first: int
    seats: list[int]
    cards: Faces


class Moved(TypedDict):
    """Cards went from one zone to another, one at a time. No slot means the top, or a hand."""

    kind: Literal["moved"]
    source: str
    target: str
    cards: Faces
    seen_by: list[int]
    source_slot: NotRequired[int]
    target_slot: NotRequired[int]


class Exchanged(TypedDict):
    """Two cards changed places."""

    kind: Literal["exchanged"]
    there: Moved
    back: Moved


class Shown(TypedDict):
    """Cards were shown where they lie. A hand's cards have no slots."""

    kind: Literal["shown"]
    zone: str
    slots: list[int]
    cards: Faces
    seen_by: list[int]


class Hidden(TypedDict):
    """A zone's cards are again seen only by those who see whatever lies there."""

    kind: Literal["hidden"]
    zone: str


class Shuffled(TypedDict):
    kind: Literal["shuffled"]
    zone: str
    cards: Faces


class Turned(TypedDict):
    """Who is to move, how many turns each seat has had, and who called the last turns."""

    kind: Literal["turned"]
    turn: int
    turns: list[int]
    closer: NotRequired[int]
    waiting: NotRequired[list[int]]
    """The seats that all move at once, while there are any."""
    until: NotRequired[int]
    """Where the last turns stop, if they were called out of turn."""
    held: NotRequired[int]
    """While play is held open for the seats in `waiting`, the seat whose turn follows."""


class Noted(TypedDict):
    """The variant's public notes, whole."""

    kind: Literal["noted"]
    notes: Notes


class Won(TypedDict):
    """A seat won the trick as that lies."""

    kind: Literal["won"]
    seat: int


class Words(TypedDict):
    """A sentence of the variant's, untranslated."""

    text: str
    values: dict[str, Any]


class Awarded(TypedDict):
    """Each of these seats got `points`, for cards that everyone knows."""

    kind: Literal["awarded"]
    seats: list[int]
    points: float
    reason: Words
    cards: Faces
    quiet: NotRequired[bool]
    """True if the move's own words tell it."""


class Closed(TypedDict):
    """Play in this round stopped. What follows, up to `scored`, is the variant's showdown."""

    kind: Literal["closed"]


class Told(TypedDict):
    """What the variant said in its showdown."""

    kind: Literal["told"]
    words: Words


class ScoredPart(TypedDict):
    slots: list[int]
    points: float
    label: str


class Scored(TypedDict):
    """A round's end: by seat, the hand if it is turned up, how it counts, and the whole score."""

    kind: Literal["scored"]
    round: int
    cards: list[list[str]]
    parts: list[list[ScoredPart]]
    scores: list[float]


class Ended(TypedDict):
    kind: Literal["ended"]
    winners: list[int]


Effect = (
    Dealt | Moved | Exchanged | Shown | Hidden | Shuffled | Turned | Noted
    | Won | Awarded | Closed | Told | Scored | Ended
)  # fmt: skip
ROUND_ENDS = "closed", "scored"
"""The first of these in an event is where its move stops and the showdown starts."""


def moved(
    source: str,
    target: str,
    cards: Faces,
    sees: int,
    left: int | None = None,
    to: int | None = None,
) -> Moved:
    effect: Moved = {
        "cards": cards,
        "kind": "moved",
        "seen_by": [*_seats_of(sees)],
        "source": source,
        "target": target,
    }
    if left:
        effect["source_slot"] = left
    if to:
        effect["target_slot"] = to
    return effect


def shown(zone: str, slots: list[int], cards: Faces, sees: int) -> Shown:
    return {
        "kind": "shown",
        "zone": zone,
        "slots": slots,
        "cards": cards,
        "seen_by": [*_seats_of(sees)],
    }


def before_the_showdown(effects: Iterable[Effect]) -> list[Effect]:
    return [*takewhile(lambda effect: effect["kind"] not in ROUND_ENDS, effects)]


def halved(effects: Iterable[Effect]) -> list[Effect]:
    """With each exchange as the two moves that it is."""
    return [
        h for e in effects for h in ((e["there"], e["back"]) if e["kind"] == "exchanged" else [e])
    ]


@cache
def _seats_of(mask: int) -> tuple[int, ...]:
    """A table holds a set of seats as a bit mask, and an effect lists them."""
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)


@cache
def mask_of(*seats: int) -> int:
    return sum(1 << range(MAX_SEATS).index(seat) for seat in set(seats))
