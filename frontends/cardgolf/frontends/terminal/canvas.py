"""The widget that shows a picture, and flies cards across it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from textual.geometry import Region
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from cardgolf.frontends.terminal.cards import MEDIUM, SIZES, CardPainter
from cardgolf.frontends.terminal.picture import Picture


class Canvas(Widget):
    ALLOW_SELECT = False
    flown = reactive(1.0, repaint=False)
    """How far the cards in flight have come, from 0 to 1."""

    def __init__(self, paint: Callable[[int, int], Picture]) -> None:
        super().__init__()
        self.picture = Picture()
        self._paint, self._strips = paint, list[Strip]()
        self.colours: Mapping[str, str] = {}
        self._before = Picture()
        self._flights: list[tuple[str | None, Region, Region]] = []

    def redraw(self, movements: Iterable[Any] = (), seconds: float = 0) -> None:
        """Paint afresh, once the cards of these `moved` effects have crossed the old picture."""
        before, self.picture = self.picture, self._paint(*self.size)
        flights = [
            (moved.cards[-1], start, end)
            for moved in movements
            if seconds
            if (start := _place(before, moved.source, moved.source_slot))
            if (end := _place(self.picture, moved.target, moved.target_slot))
        ]
        if flights:
            self._before, self._flights, self.flown = before, flights, 0.0
            self.animate("flown", 1.0, duration=seconds, easing="in_out_sine")
        self.watch_flown()

    def on_resize(self) -> None:
        self._flights = []
        self.redraw()

    def watch_flown(self) -> None:
        picture = self.picture
        if self.flown < 1 and self._flights:
            picture, painter = (
                Picture().paste(0, 0, self._before),
                CardPainter(not self.app.no_color, inks=self.colours),
            )
            for face, start, end in self._flights:
                size = next((s for s in SIZES if s.height == end.height), MEDIUM)
                x, y = start.offset.blend(end.offset, self.flown)
                picture.paste(x, y, painter.card(face, size))
        self._strips = picture.strips(*self.size)
        self.refresh()

    def land(self) -> None:
        """Drop the old picture at once: it may hold cards that the next player must not see."""
        self._flights = []

    def render_line(self, y: int) -> Strip:
        line = self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)
        return line.apply_style(self.rich_style)


def _place(picture: Picture, zone: str, slot: int | None) -> Region | None:
    return picture.spots.get((zone, slot)) or picture.spots.get((zone, None))
