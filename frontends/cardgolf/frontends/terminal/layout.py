"""Any game's zones, laid out with the largest cards that fit."""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve, frozen
from rich.cells import cell_len

from cardgolf.engine import DISCARD, DRAWN, GAP, STOCK
from cardgolf.engine.games import ZoneView
from cardgolf.frontends.terminal.cards import (
    FAINT,
    GOLD,
    LARGE,
    MEDIUM,
    PLAIN,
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


@frozen
class NamePlate:
    """What stands over a seat's cards."""

    name: str
    score: str
    lit: bool


@frozen
class TableLayout:
    zones: Sequence[ZoneView]
    plates: Sequence[NamePlate]
    near: int
    """The seat that is drawn nearest, and largest."""
    looks: Mapping[Spot, CardLook]
    colours: Mapping[str, str]

    def drawn(self, width: int, height: int, colour: bool) -> Picture | None:
        """None if even the smallest cards do not fit."""
        faces = {card for zone in self.zones for card in zone.cards if card}
        painter = CardPainter(
            colour, max([3, *(cell_len(printed(face)) for face in faces)]), self.colours
        )
        for arrange, mine, shared, theirs in _PLANS:
            table = arrange(_Arrangement(self, painter, width, mine, shared, theirs), height)
            if table and table.width <= width and table.height <= height:
                return table
        return None


@frozen
class _Arrangement:
    layout: TableLayout
    painter: CardPainter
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

    def _near(self, room: int) -> Picture:
        return self._seat(self.layout.near, self.mine, room)

    def _rivals(self) -> Picture:
        count = len(self.layout.plates)
        room = self.width // min(count - 1 or 1, 4) - 1
        seats = [(self.layout.near + step) % count for step in range(1, count)]
        rivals = [self._seat(seat, self.theirs, room) for seat in seats]
        spacings = [flowing(rivals, self.width, gap) for gap in (8, 4, 1)]
        return min(spacings, key=lambda spaced: spaced.height)  # the widest that costs no row

    def _seat(self, seat: int, size: Size, room: int) -> Picture:
        own = [z for z in self.layout.zones if z.seat == seat and z.zone not in DRAWN]
        shown = [zone for zone in own if zone.cards or (zone.zone, None) in self.layout.looks]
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
        return above(
            [Picture(title.width + (not plate.lit), 1).paste(not plate.lit, 0, title), cards]
        )

    def _middle(self) -> Picture:
        """The shared zones, and a place for the drawn card, whoever holds it."""
        shown = [
            zone
            for zone in self.layout.zones
            if zone.seat is None and (zone.cards or self._keeps_its_place(zone))
        ]
        parts = [self._titled(zone) for zone in shown]
        if drawn := [zone for zone in self.layout.zones if zone.zone in DRAWN]:
            parts += [self._titled(zone) for zone in [z for z in drawn if z.cards] or drawn[:1]]
        return flowing(parts, self.width, int(self.shared != LARGE))

    def _keeps_its_place(self, empty: ZoneView) -> bool:
        """A stock that the deal used up is left out, if there are no discards to refill it."""
        zones = [zone.zone for zone in self.layout.zones]
        spent = empty.zone == STOCK and DISCARD not in zones
        return (empty.zone, None) in self.layout.looks or (empty.kind == "pile" and not spent)

    def _titled(self, zone: ZoneView) -> Picture:
        return above([caption(zone.label, FAINT), self._zone(zone, self.shared, self.width // 2)])

    def _zone(self, zone: ZoneView, size: Size, room: int) -> Picture:
        painter, looks, count = self.painter, self.layout.looks, len(zone.cards)
        whole = looks.get((zone.zone, None), PLAIN)
        if not count:
            return painter.gap(size, whole).named((zone.zone, None))
        tappable = any((zone.zone, slot) in looks for slot in range(1, count + 1))
        blind = zone.kind == "hand" and not any(zone.cards) and not tappable
        if zone.kind == "pile" or (blind and count > 1 and painter.width(size) + count > room):
            counted = not zone.cards[-1] or (zone.seat is not None and count > 1)
            look = evolve(whole, over=str(count) * counted)
            return painter.card(zone.cards[-1], size, look).named((zone.zone, None))
        width, picture = painter.width(size), Picture()
        step, columns = width, zone.columns or count
        if zone.kind != "grid" and size != TINY:  # cards in a row overlap, if they must
            if blind:
                step = max(min(3, (room - width) // count), 1)
            elif count > 1:
                step = max(min(width, (room - width) // (count - 1)), painter.widest + 1)
        elif zone.kind != "grid":
            columns = max(room // width, 1)
        for slot, face in enumerate(zone.cards, 1):
            look = looks.get((zone.zone, slot), whole)
            card = painter.gap(size, look) if face == GAP else painter.card(face, size, look, step)
            row, column = divmod(slot - 1, columns)
            picture.paste(column * step, row * size.height, card.named((zone.zone, slot)))
        return picture.named((zone.zone, None))


def _spread(parts: Sequence[Picture], height: int) -> Picture:
    spare = height - sum(part.height for part in parts)
    return above(parts, min(max(spare // len(parts), 0), 2))


_PLANS: list[tuple[Callable[[_Arrangement, int], Picture | None], Size, Size, Size]] = [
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
    (_Arrangement.cornered, SMALL, MEDIUM, SMALL),
    (_Arrangement.cornered, SMALL, SMALL, SMALL),
    (_Arrangement.cornered, MEDIUM, MEDIUM, TINY),
    (_Arrangement.cornered, SMALL, SMALL, TINY),
    (_Arrangement.cornered, TINY, TINY, TINY),
]
