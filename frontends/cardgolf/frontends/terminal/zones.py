"""One zone's cards: heaped, in a grid, fanned across, or fanned down."""

from collections.abc import Mapping

from attrs import evolve, frozen
from rich.cells import cell_len

from cardgolf.engine import GAP
from cardgolf.engine.games import ZoneView
from cardgolf.frontends.terminal.cards import FAINT, PLAIN, TINY, CardLook, CardPainter, Size
from cardgolf.frontends.terminal.picture import Picture, Spot, beside, caption

_SPREAD = 3  # the cards that show of a pile that is fanned


@frozen
class ZonePainter:
    cards: CardPainter
    looks: Mapping[Spot, CardLook]

    def zone(self, zone: ZoneView, size: Size, room: int, labelled: bool = False) -> Picture:
        """If `labelled`, an empty zone has its label in its place, where that is short enough."""
        count = len(zone.cards)
        tappable = any((zone.zone, slot) in self.looks for slot in range(1, count + 1))
        blind = zone.kind == "hand" and not any(zone.cards) and not tappable
        crowded = count > 4 if size == TINY else self.cards.width(size) + count > room
        if not count:
            picture = self.cards.gap(size, self._look(zone))
            if labelled and cell_len(zone.label) < picture.width - 1:
                left = (picture.width - cell_len(zone.label)) // 2
                picture.write(left, size.height // 2, zone.label, FAINT)
        elif zone.look == "down":
            picture = self._column(zone, size)
        elif zone.kind == "pile" or (blind and count > 1 and crowded):
            picture = self._heap(zone, size, room)
        else:
            picture = self._spread(zone, size, room, blind)
        return picture.named((zone.zone, None))

    def played(self, trick: ZoneView, size: Size, seat: int) -> Picture:
        """A seat's cards in the trick, or the place for them. The winner's has a star."""
        won = CardLook("counts", over="★") if seat == trick.winner else PLAIN
        cards = [
            self.cards.card(trick.cards[slot - 1], size, won).named((trick.zone, slot))
            for slot, player in enumerate(trick.played_by or (), 1)
            if player == seat
        ]
        return beside(cards) if cards else self.cards.gap(size)

    def _look(self, zone: ZoneView, slot: int | None = None) -> CardLook:
        return self.looks.get((zone.zone, slot)) or self.looks.get((zone.zone, None), PLAIN)

    def _heap(self, zone: ZoneView, size: Size, room: int) -> Picture:
        count, step, picture = len(zone.cards), self.cards.widest + 1, Picture()
        spread = min((room - self.cards.width(size)) // step + 1, _SPREAD)
        under = zone.cards[-spread:-1] if zone.look == "across" else ()
        for place, face in enumerate(under):
            picture.paste(place * step, 0, self.cards.card(face, size, PLAIN, step))
        counted = not zone.cards[-1] or (zone.seat is not None and count > 1)
        look = evolve(self._look(zone), over=str(count) * counted)
        picture.paste(len(under) * step, 0, self.cards.card(zone.cards[-1], size, look))
        return beside([picture, caption(f"×{count}")]) if counted and size == TINY else picture

    def _column(self, zone: ZoneView, size: Size) -> Picture:
        """A line for each covered card, and one for all that lie face down beneath them."""
        picture, (*covered, last) = Picture(), zone.cards
        backs = next((n for n, face in enumerate(covered) if face), len(covered))
        if backs:
            picture.paste(0, 0, beside([self.cards.card(None, TINY), caption(f"{backs}", FAINT)]))
        for slot, face in enumerate(covered[backs:], backs + 1):
            card = self.cards.card(face, TINY, self.looks.get((zone.zone, slot), PLAIN))
            picture.paste(0, picture.height, card.named((zone.zone, slot)))
        card = self.cards.card(last, size, self._look(zone, len(zone.cards)))
        return picture.paste(0, picture.height, card.named((zone.zone, len(zone.cards))))

    def _spread(self, zone: ZoneView, size: Size, room: int, blind: bool) -> Picture:
        painter, count, picture = self.cards, len(zone.cards), Picture()
        step = width = painter.width(size)
        columns = zone.columns or count
        if zone.kind != "grid" and size != TINY:  # cards in a row overlap, if they must
            if blind:
                step = max(min(3, (room - width) // count), 1)
            elif count > 1:
                step = max(min(width, (room - width) // (count - 1)), painter.widest + 1)
        elif zone.kind != "grid":
            columns = max(room // width, 1)
        for slot, face in enumerate(zone.cards, 1):
            look = self._look(zone, slot)
            card = painter.gap(size, look) if face == GAP else painter.card(face, size, look, step)
            row, column = divmod(slot - 1, columns)
            picture.paste(column * step, row * size.height, card.named((zone.zone, slot)))
        return picture
