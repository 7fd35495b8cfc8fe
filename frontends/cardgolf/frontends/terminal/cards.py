"""One card, drawn in characters. The back is red and black cross-stitch on linen."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from attrs import Factory, frozen
from rich.cells import cell_len

from cardgolf.engine import JOKER, Language, rank, say, suit
from cardgolf.frontends.terminal.picture import Picture


class Size(NamedTuple):
    width: int
    height: int


LARGE, MEDIUM, SMALL, TINY = SIZES = Size(9, 7), Size(7, 5), Size(5, 3), Size(4, 1)
SYMBOLS = Language(symbols=True)

RED, BLACK, PURPLE = "#c8102e", "#1b1b1b", "#6a2c91"
PAPER, LINEN, GOLD, FAINT = "#ffffff", "#eadfc8", "#ffd24a", "#8fbfa1"
CLOTH = "#14532d"
_INKS = {
    "red": RED,
    "orange": "#b84a00",
    "yellow": "#8a6d00",
    "green": "#1a7a34",
    "blue": "#1750b5",
    "purple": PURPLE,
    "grey": "#5f6368",
}
KEYCAP = f"bold reverse {GOLD} on {BLACK}"

State = Literal["", "cursor", "chosen", "hinted", "changed", "counts", "cancelled"]
# Each state has a tint, and a sign and an outline that tell it where there is no colour.
_STATES: dict[State, tuple[str, str, str]] = {
    "": ("", "", "╭─╮││╰─╯"),
    "cursor": ("#ffe27a", "▼", "┏━┓┃┃┗━┛"),
    "chosen": ("#a8d8ff", "✓", "┏━┓┃┃┗━┛"),
    "hinted": ("#b4f0c4", "★", "┏━┓┃┃┗━┛"),
    "changed": ("#ffc48a", "●", "╔═╗║║╚═╝"),
    "counts": ("#fff3bf", "", "┏━┓┃┃┗━┛"),
    "cancelled": ("#a9b8ae", "", "╭┄╮┆┆╰┄╯"),
}
_STITCHES = {  # r and b: a red and a black stitch
    LARGE: ("b  r  b", "  rbr  ", " rb br ", "  rbr  ", "b  r  b"),
    MEDIUM: ("b r b", " rbr ", "b r b"),
    SMALL: ("rbr",),
    TINY: ("rbr",),
}


@frozen
class CardLook:
    """What is said about a card besides its face."""

    state: State = ""
    key: str = ""
    """The key that taps it."""
    over: str = ""
    under: str = ""


PLAIN = CardLook()


@frozen
class CardPainter:
    """How cards are drawn on one screen."""

    colour: bool
    widest: int = 3
    """Of any face in sight: a variant's own may be longer than `10♥`."""
    inks: Mapping[str, str] = Factory(dict)
    """The names of the colours that a variant gives to its faces."""

    def width(self, size: Size) -> int:
        return size.width + max(self.widest - max(size.width - 2, 3), 0)

    def card(
        self, face: str | None, size: Size, look: CardLook = PLAIN, showing: int = 99
    ) -> Picture:
        """`showing` is how many columns the next card of a fan leaves uncovered."""
        tint, sign, outline = _STATES[look.state]
        paper = tint or (PAPER if face else LINEN)
        edge = self._edge(size, "▗▄▖▐▌▝▀▘" if self.colour else outline, paper)
        left, top, inner = 1, int(size != TINY), self.width(size) - 1 - (size != TINY)
        for y in range(max(size.height - 2, 1)):
            edge.write(left, top + y, " " * inner, f"on {paper}")
        inside = _face(face, self._ink(face), inner, size) if face else _back(inner, size)
        return self._labelled(edge.paste(left, top, inside), size, look, sign, showing)

    def gap(self, size: Size, look: CardLook = PLAIN) -> Picture:
        """Where a card could lie."""
        empty = self._edge(size, "╭┄╮┆┆╰┄╯", FAINT)
        if size == TINY:
            empty.write(1, 0, "···", FAINT)
        return self._labelled(empty, size, look, _STATES[look.state][1], empty.width)

    def _ink(self, face: str) -> str:
        usual = PURPLE if face == JOKER else RED if suit(face) in ("H", "D") else BLACK
        return f"bold {_INKS.get(self.inks.get(face, ''), usual)}"

    def _edge(self, size: Size, outline: str, colour: str) -> Picture:
        edge, inner = Picture(self.width(size), size.height), self.width(size) - 2
        colour += f" on {CLOTH}"
        if size != TINY:
            edge.write(0, 0, outline[0] + outline[1] * inner + outline[2], colour)
            edge.write(0, size.height - 1, outline[5] + outline[6] * inner + outline[7], colour)
        for y in range(1, size.height - 1):
            edge.write(0, y, outline[3] + " " * inner + outline[4], colour)
        return edge

    def _labelled(
        self, card: Picture, size: Size, look: CardLook, sign: str, width: int
    ) -> Picture:
        width = min(width, card.width)
        if size == TINY:
            lead = "▶" if look.state == "cursor" else look.key or sign
            return card.write(0, 0, lead, KEYCAP if lead.isalnum() else f"bold {GOLD}")
        badge = f"bold #ffffff on {BLACK}"
        over = look.over if 0 < cell_len(look.over) <= width - 1 else sign
        card.write((width - cell_len(over)) // 2, 0, over, badge)
        under = look.key or look.under
        under = f" {under} " if under and len(under) + 2 <= width - 2 else under
        style = KEYCAP if look.key else badge
        return card.write((width - cell_len(under)) // 2, size.height - 1, under, style)


def printed(face: str) -> str:
    return face if face == JOKER else SYMBOLS(say("{card}", card=face))


def _face(face: str, ink: str, width: int, size: Size) -> Picture:
    index, inside, rows = printed(face), Picture(), size.height - 2
    if rows < 3:
        return inside.write((width - cell_len(index) + 1) // 2, 0, index, ink)
    pip = index[-1] if suit(face) else "JOKER" if face == JOKER else ""
    inside.write(0, 0, index, ink).write(width - cell_len(index), rows - 1, index, ink)
    if rank(face) in ("J", "Q", "K") and suit(face) and size == LARGE:
        pip = f"{pip} {rank(face)} {pip}"
    return inside.write((width - len(pip)) // 2, rows // 2, pip, ink)


def _back(width: int, size: Size) -> Picture:
    inside = Picture()
    for y, row in enumerate(_STITCHES[size]):
        for x, stitch in enumerate(row, (width - len(row)) // 2):
            if stitch != " ":
                inside.write(x, y, "╳", f"bold {RED if stitch == 'r' else BLACK}")
    return inside
