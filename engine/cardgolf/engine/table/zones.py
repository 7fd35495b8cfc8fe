"""The places where cards lie. A zone is named by text: `stock`, or `grid/0` for seat 0's grid."""

from collections.abc import Iterable, Sequence
from sys import intern
from typing import Any, Literal

from attrs import evolve, frozen

from cardgolf.engine.table.cards import order

MAX_SEATS = 12

Kind = Literal["pile", "row", "grid", "hand"]
SeenBy = Literal["nobody", "owner", "all"]
Look = Literal["across", "down", "aside", "trick"]
Names = str | tuple[str, ...]


def each_seat(name: str) -> tuple[str, ...]:
    """Names for a zone that every seat has one of, to be indexed by seat."""
    # A dict finds a key soonest if it is the very same object.
    return tuple(intern(f"{name}/{seat}") for seat in range(MAX_SEATS))


STOCK = "stock"
DISCARD = "discard"
TRICK = "trick"
DRAWN = each_seat("drawn")
GRID = each_seat("grid")
HAND = each_seat("hand")


@frozen
class Zone:
    """How a zone lies, and who sees a card that arrives in it."""

    name: str
    kind: Kind
    seen_by: SeenBy
    each_seat: bool = False
    columns: int = 0
    rows: int | None = None
    """Of a grid that keeps its rows, and not its columns, as it gains and loses cards."""
    gaps: bool | None = None
    """True for a grid in which a card that leaves leaves a gap, and the others keep their slots."""
    look: Look | None = None
    label: str | None = None

    @property
    def called(self) -> str:
        return self.label or ("drawn card" if self.name == "drawn" else self.name)


def pile(
    zone: Names, seen_by: SeenBy = "nobody", *, look: Look | None = None, label: str | None = None
) -> Zone:
    """Cards on top of each other."""
    return _declared(zone, "pile", seen_by, look, label)


def row(
    zone: Names, seen_by: SeenBy = "nobody", *, look: Look | None = None, label: str | None = None
) -> Zone:
    """Cards side by side."""
    return _declared(zone, "row", seen_by, look, label)


def trick(seen_by: SeenBy = "all") -> Zone:
    """The row `TRICK`, which remembers who played each of its cards."""
    return row(TRICK, seen_by, look="trick")


def grid(
    zone: Names,
    columns: int = 0,
    seen_by: SeenBy = "nobody",
    *,
    rows: int | None = None,
    gaps: bool = False,
    label: str | None = None,
) -> Zone:
    """Cards in numbered slots, far row first. Give `rows` if whole columns come and go.

    With `gaps`, a card that leaves leaves a `GAP`, which a later card may fill.
    """
    if (columns > 0) == bool(rows):
        raise ValueError("a grid has either `columns` or `rows`")
    declared = _declared(zone, "grid", seen_by, None, label)
    return evolve(declared, columns=columns, rows=rows, gaps=gaps or None)


def hand(
    zone: Names = HAND,
    seen_by: SeenBy = "owner",
    *,
    look: Look | None = None,
    label: str | None = None,
) -> Zone:
    """Cards with no order, picked by face, so that a card's place gives nothing away."""
    return _declared(zone, "hand", seen_by, look, label)


def _declared(
    zone: Names, kind: Kind, seen_by: SeenBy, look: Look | None, label: str | None
) -> Zone:
    name = zone if isinstance(zone, str) else zone[0].partition("/")[0]
    return Zone(name, kind, seen_by, not isinstance(zone, str), look=look, label=label)


class Layout:
    """A variant's zones and sides, for a number of players. A set of seats is a bit mask."""

    def __init__(
        self,
        zones: Iterable[Zone],
        players: int,
        faces: Iterable[str] = (),
        teams: Sequence[int] = (),
        as_one: bool = False,
    ) -> None:
        self.players, self.seats = players, range(players)
        side_of = teams or self.seats
        self.sides = tuple(
            tuple(seat for seat in self.seats if side_of[seat] == side)
            for side in sorted(set(side_of))
        )
        self.as_one = as_one
        """Whether each member's score is the whole team's, and not their share of it."""
        self.places = {face: (-1, place, face) for place, face in enumerate(faces)}
        """Where the faces come in a hand, if the variant gives them an order."""
        self.everyone = (1 << players) - 1
        self.zones: dict[str, Zone] = {}
        self.owners: dict[str, int | None] = {}
        self.sees: dict[str, int] = {}
        """Who sees a card that arrives in each zone."""
        for zone in zones:
            for seat in range(players) if zone.each_seat else [None]:
                name = intern(zone.name if seat is None else f"{zone.name}/{seat}")
                owner = 0 if seat is None else 1 << seat
                self.zones[name], self.owners[name] = zone, seat
                self.sees[name] = {"nobody": 0, "owner": owner, "all": self.everyone}[zone.seen_by]
        self.hands = frozenset(name for name, zone in self.zones.items() if zone.kind == "hand")
        self.gapped = frozenset(name for name, zone in self.zones.items() if zone.gaps)
        self.has_trick = TRICK in self.zones and self.zones[TRICK].look == "trick"
        held = [z.name for z in self.zones.values() if z.each_seat and z.kind in ("grid", "hand")]
        self.scored = each_seat(held[0])[:players] if held else ()
        """Each seat's first grid or hand: what the usual showdown turns up."""

    def order(self, card: Sequence[Any]) -> tuple[int, int, str]:
        """The key that sorts a hand's cards, each of which starts with its face."""
        return self.places.get(card[0]) or order(card[0])
