"""Styled text at fixed places. Nothing here reads markup, so a name is only ever text."""

from collections.abc import Sequence

from attrs import Factory, define
from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.strip import Strip

from cardgolf.frontends.printable import printable

Spot = tuple[str, int | None] | str
"""What can be pointed at: a zone and a slot in it (None: all of it), or a button, by its move."""


@define
class Picture:
    width: int = 0
    height: int = 0
    strokes: list[tuple[int, int, str, str]] = Factory(list)
    spots: dict[Spot, Region] = Factory(dict)

    def write(self, x: int, y: int, text: str, style: str = "") -> "Picture":
        """Later strokes cover earlier ones, and keep the colours that they do not set."""
        text = safe(text)
        self.strokes.append((x, y, text, style))
        self.width, self.height = max(self.width, x + cell_len(text)), max(self.height, y + 1)
        return self

    def paste(self, x: int, y: int, other: "Picture") -> "Picture":
        self.strokes += [(x + dx, y + dy, text, style) for dx, dy, text, style in other.strokes]
        self.spots |= {spot: place.translate(Offset(x, y)) for spot, place in other.spots.items()}
        self.width = max(self.width, x + other.width)
        self.height = max(self.height, y + other.height)
        return self

    def named(self, spot: Spot) -> "Picture":
        self.spots[spot] = Region(0, 0, self.width, self.height)
        return self

    def spots_at(self, x: int, y: int) -> list[Spot]:
        """The topmost card there, if any, and then each zone or button."""
        found = [spot for spot, place in self.spots.items() if place.contains(x, y)]
        cards = [spot for spot in found if isinstance(spot, tuple) and spot[1]]
        return cards[-1:] + [spot for spot in found if spot not in cards]

    def strips(self, width: int, height: int) -> list[Strip]:
        rows = [[(" ", Style.null())] * width for _ in range(height)]
        for x, y, text, spelled in self.strokes:
            row, style = rows[y] if 0 <= y < height else [], Style.parse(spelled)
            for character in text:
                size = cell_len(character)
                if size == 0 and 0 < x <= len(row):
                    row[x - 1] = (row[x - 1][0] + character, row[x - 1][1])
                elif size and 0 <= x <= len(row) - size:
                    under = row[x][1].background_style + style
                    row[x : x + size] = [(character, under), ("", under)][:size]
                x += size
        return [
            Strip(Segment.simplify(Segment(*cell) for cell in row)).adjust_cell_length(width)
            for row in rows
        ]


def safe(text: str) -> str:
    return text if text.isprintable() else printable(text).replace("\n", " ")


def caption(text: str, style: str = "") -> Picture:
    return Picture().write(0, 0, text, style)


def shortened(text: str, width: int) -> str:
    """Cut in the middle, since it is the end that tells `Medium bot A` from `Medium bot B`."""
    text = safe(text)
    if cell_len(text) <= width:
        return text
    return f"{chop_cells(text, max(width - 1 - cell_len(text[-2:]), 2))[0]}…{text[-2:]}"


def beside(pictures: Sequence[Picture], gap: int = 0, align: float = 0.5) -> Picture:
    """`align` is 0 for level tops, and 1 for level bottoms."""
    whole, x = Picture(), 0
    height = max((picture.height for picture in pictures), default=0)
    for picture in pictures:
        if picture.width:
            x = whole.paste(x, int((height - picture.height) * align), picture).width + gap
    return whole


def above(pictures: Sequence[Picture], gap: int = 0) -> Picture:
    whole, y = Picture(), 0
    width = max((picture.width for picture in pictures), default=0)
    for picture in pictures:
        if picture.height:
            y = whole.paste((width - picture.width) // 2, y, picture).height + gap
    return whole


def flowing(pictures: Sequence[Picture], width: int, gap: int) -> Picture:
    """In as few rows as will fit, and those about equally long."""
    rows = [Picture()]
    for count in range(1, len(pictures) + 1):
        each = -(-len(pictures) // count)
        rows = [beside(pictures[n : n + each], gap, 0) for n in range(0, len(pictures), each)]
        if all(row.width <= width for row in rows):
            break
    return above(rows)
