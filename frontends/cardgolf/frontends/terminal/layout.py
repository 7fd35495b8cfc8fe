"""Any game's zones, laid out with the largest cards that fit."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from attrs import frozen
from rich.cells import cell_len

from cardgolf.engine import DISCARD, DRAWN, STOCK
from cardgolf.engine.games import ZoneView
from cardgolf.frontends.terminal.cards import (
    FAINT,
    GOLD,
    LARGE,
    MEDIUM,
    SMALL,
    TINY,
    CardLook,
    CardPainter,
    Size,
    printed,
)
from cardgolf.frontends.terminal.picture import (
    Picture,
    Spot,
    above,
    beside,
    caption,
    flowing,
    shortened,
)
from cardgolf.frontends.terminal.zones import ZonePainter


@frozen
class NamePlate:
    """What stands over a seat's cards."""

    name: str
    score: str
    lit: bool
    counters: str = ""


@frozen
class TableLayout:
    zones: Sequence[ZoneView]
    plates: Sequence[NamePlate]
    near: int
    """The seat that is drawn nearest, and largest."""
    looks: Mapping[Spot, CardLook]
    colours: Mapping[str, str]
    rows: Sequence[Sequence[str | None]] | None = None
    """The middle of the table, where the variant lays it out."""

    def drawn(self, width: int, height: int, colour: bool) -> Picture | None:
        """None if even the smallest cards do not fit."""
        faces = {card for zone in self.zones for card in zone.cards if card}
        has_trick = any(zone.look == "trick" for zone in self.zones)
        painter = CardPainter(
            colour, max([3, *(cell_len(printed(face)) for face in faces)]), self.colours
        )
        for arrange, mine, shared, theirs in _ROUND_A_TRICK if has_trick else _PLANS:
            table = arrange(
                _Arrangement(self, ZonePainter(painter, self.looks), width, mine, shared, theirs),
                height,
            )
            if table and table.width <= width and table.height <= height:
                return table
        return None


@frozen
class _Arrangement:
    layout: TableLayout
    painter: ZonePainter
    width: int
    mine: Size
    shared: Size
    theirs: Size

    def stacked(self, height: int) -> Picture:
        """The others, then the middle, then the near seat."""
        return _spread([self._rivals(), self._middle(), self._near(self.width)], height)

    def across(self, _: int) -> Picture | None:
        """Two grids, with the middle between them. Neither changes sides in a hot seat."""
        if len(self.layout.plates) != 2 or all(zone.kind != "grid" for zone in self.layout.zones):
            return None
        left, right = (self._seat(seat, self.mine, self.width // 3) for seat in (0, 1))
        parts = [left, self._middle(), right]
        return beside(parts, min(max((self.width - sum(p.width for p in parts)) // 4, 1), 6))

    def cornered(self, height: int) -> Picture:
        """The others, and under them the middle beside the near seat."""
        middle = self._middle()
        near = beside([middle, self._near(self.width - middle.width - 4)], 4)
        return _spread([self._rivals(), near], height)

    def round_a_trick(self, height: int) -> Picture:
        """The next player on the left and the last on the right. Each card lies towards its own."""
        layout, count = self.layout, len(self.layout.plates)
        near, *rivals = ((layout.near + step) % count for step in range(count))
        sides, far = (rivals[:: count - 2], rivals[1:-1]) if count > 2 else ([], rivals)
        trick = next(zone for zone in layout.zones if zone.look == "trick")
        card = partial(self.painter.played, trick, self.shared)
        between = above([beside([*map(card, far)]), card(near)])
        cross = beside([*map(card, sides[:1]), between, *map(card, sides[1:])], 1)
        middle = beside([cross, self._middle()], 2)
        room = (self.width - middle.width) // 2 - 1
        flanks = [self._seat(seat, self.theirs, room, stacked=True) for seat in sides]
        wide = max((flank.width for flank in flanks), default=0)
        flanks = [above([Picture(wide, 1), flank]) for flank in flanks]
        gap = min((self.width - middle.width) // 2 - wide, 5)
        top = beside([self._seat(s, self.theirs, self.width // len(far) - 2) for s in far], 2)
        rows = [top, beside([*flanks[:1], middle, *flanks[1:]], gap), self._near(self.width)]
        return _spread(rows, height)

    def _near(self, room: int) -> Picture:
        return self._seat(self.layout.near, self.mine, room)

    def _rivals(self) -> Picture:
        count = len(self.layout.plates)
        room = self.width // min(count - 1 or 1, 4) - 1
        seats = [(self.layout.near + step) % count for step in range(1, count)]
        rivals = [self._seat(seat, self.theirs, room) for seat in seats]
        spacings = [flowing(rivals, self.width, gap) for gap in (8, 4, 1)]
        return min(spacings, key=lambda spaced: spaced.height)  # the widest that costs no row

    def _seat(self, seat: int, size: Size, room: int, stacked: bool = False) -> Picture:
        own = [z for z in self.layout.zones if z.seat == seat and z.zone not in DRAWN]
        shown = [zone for zone in own if self._shows(zone)]
        # The zone with the most cards on show gets whatever room the others leave.
        main = max(shown, key=lambda zone: len(zone.cards) * (zone.kind != "pile"), default=None)
        parts = {z: self._zone(z, size, room // (2 * len(shown))) for z in shown if z is not main}
        if main:
            parts[main] = self._zone(main, size, room - sum(p.width + 1 for p in parts.values()))
        cards = beside([parts[zone] for zone in shown], 1)
        plate = self.layout.plates[seat]
        name = shortened(plate.name, min(max(cards.width, room), 28) - cell_len(plate.score) - 3)
        lit = f"bold {GOLD}" if plate.lit else "bold"
        lives = "#ff9d8a" if plate.score.startswith("♥") else ""
        title = beside([caption(f"{'▶' * plate.lit}{name}:", lit), caption(plate.score, lives)], 1)
        title = Picture(title.width + (not plate.lit), 1).paste(not plate.lit, 0, title)
        if not stacked and title.width + cell_len(plate.counters) + 2 <= room:
            return above([beside([title, caption(plate.counters, FAINT)], 2), cards])
        figures = [caption(it, FAINT) for it in plate.counters.split(" · ") if it]
        return above([title, flowing(figures, room, 2), cards])

    def _shows(self, zone: ZoneView) -> bool:
        """Cards that are out of play are left out, unless there is a face to read."""
        holds = any(zone.cards) if zone.look == "aside" else bool(zone.cards)
        return holds or (zone.zone, None) in self.layout.looks

    def _middle(self) -> Picture:
        """The shared zones, and a place for the drawn card, whoever holds it."""
        placed = {name for row in self.layout.rows or () for name in row}
        parts = [
            self._titled(zone)
            for zone in self.layout.zones
            if zone.seat is None and zone.look != "trick" and zone.zone not in placed
            if self._shows(zone) or self._keeps_its_place(zone)
        ]
        if drawn := [zone for zone in self.layout.zones if zone.zone in DRAWN]:
            parts += [self._titled(zone) for zone in [z for z in drawn if z.cards] or drawn[:1]]
        return above([self._declared(), flowing(parts, self.width, int(self.shared != LARGE))])

    def _declared(self) -> Picture:
        """The variant's own rows, in cells of one width. A fan may run on into a space."""
        zones, rows = {zone.zone: zone for zone in self.layout.zones}, self.layout.rows or ()
        card, picture = self.painter.cards.width(self.shared), Picture()
        cell = min(card + 2, self.width // max(map(len, rows), default=1))
        for row in rows:
            top = picture.height
            for column, name in enumerate(row):
                room = cell * (2 if None in row[column + 1 : column + 2] else 1)
                if name:
                    picture.paste(column * cell, top, self._zone(zones[name], self.shared, room))
        return picture

    def _keeps_its_place(self, empty: ZoneView) -> bool:
        """A stock that the deal used up is left out, if there are no discards to refill it."""
        zones = [zone.zone for zone in self.layout.zones]
        spent = empty.zone == STOCK and DISCARD not in zones
        return empty.kind == "pile" and empty.look != "aside" and not spent

    def _titled(self, zone: ZoneView) -> Picture:
        return above([caption(zone.label, FAINT), self._zone(zone, self.shared, self.width // 2)])

    def _zone(self, zone: ZoneView, size: Size, room: int) -> Picture:
        declared = any(zone.zone in row for row in self.layout.rows or ())
        return self.painter.zone(zone, TINY if zone.look == "aside" else size, room, declared)


def _spread(parts: Sequence[Picture], height: int) -> Picture:
    spare = height - sum(part.height for part in parts)
    return above(parts, min(max(spare // len(parts), 0), 2))


_Plan = tuple[Callable[[_Arrangement, int], Picture | None], Size, Size, Size]
"""How to arrange the table, and the sizes of the near seat's cards, the shared and the others'."""
_ROUND_A_TRICK: list[_Plan] = [
    (_Arrangement.round_a_trick, *sizes)
    for sizes in (
        (LARGE, LARGE, SMALL),
        (LARGE, MEDIUM, SMALL),
        (MEDIUM, MEDIUM, TINY),
        (MEDIUM, SMALL, TINY),
        (SMALL, SMALL, TINY),
        (TINY, TINY, TINY),
    )
]
_PLANS: list[_Plan] = [
    (_Arrangement.stacked, LARGE, LARGE, LARGE),
    (_Arrangement.across, LARGE, LARGE, LARGE),
    (_Arrangement.across, LARGE, MEDIUM, LARGE),
    (_Arrangement.stacked, LARGE, LARGE, MEDIUM),
    (_Arrangement.stacked, MEDIUM, MEDIUM, MEDIUM),
    (_Arrangement.across, MEDIUM, MEDIUM, MEDIUM),
    (_Arrangement.cornered, MEDIUM, MEDIUM, MEDIUM),
    (_Arrangement.stacked, MEDIUM, MEDIUM, SMALL),
    (_Arrangement.cornered, MEDIUM, MEDIUM, SMALL),
    (_Arrangement.across, SMALL, SMALL, SMALL),
    (_Arrangement.stacked, MEDIUM, SMALL, TINY),
    (_Arrangement.cornered, SMALL, MEDIUM, SMALL),
    (_Arrangement.cornered, SMALL, SMALL, SMALL),
    (_Arrangement.cornered, MEDIUM, MEDIUM, TINY),
    (_Arrangement.cornered, SMALL, SMALL, TINY),
    (_Arrangement.cornered, TINY, TINY, TINY),
]
