"""The games that have a network, and the rules that each network learned."""

import attrs

from cardgolf.variants.experts import golf, scat
from cardgolf.variants.experts.position import (
    GAME,
    GOLF4,
    GOLF6,
    LENGTH,
    MAY_PASS,
    POINTS,
    SCAT,
    SLOTS,
    UNKNOWN,
    UNSEEN,
    Features,
    Position,
)


def golf_points(
    court: int, two: int, ten: int = 10, ace: int = 1, king: int = 0, joker: int = -2
) -> tuple[int, ...]:
    """In the order of `golf.RANKS`."""
    return court, court, ten, *range(9, 2, -1), two, ace, king, joker


@attrs.frozen
class LearnedGame:
    variant: str
    points: tuple[int, ...]
    ranks: tuple[str, ...] = golf.RANKS[1:]
    jokers: int = 2
    may_pass: bool = False
    one_eyed_jacks: bool = False

    def card(self, face: str | None) -> int:
        if face is None:
            return UNKNOWN
        if self.variant == "scat":
            return 16 * scat.SUITS.index(face[1]) + scat.RANKS.index(face[0])
        if self.one_eyed_jacks and face in ("JH", "JS"):
            face = "KS"
        return 1 + self.ranks.index(face if face == "JK" else face[0])

    def blank(self) -> Position:
        """The position before the deal."""
        p = [0] * LENGTH
        if self.variant == "scat":
            p[GAME], p[SLOTS] = SCAT, 3
            for suit in range(UNSEEN, LENGTH, 16):
                p[suit + 1 : suit + 14] = [1] * 13
        else:
            p[GAME], p[SLOTS] = (GOLF4, 4) if self.variant == "golf4" else (GOLF6, 6)
            p[MAY_PASS] = int(self.may_pass)
            p[UNSEEN + 1 : UNSEEN + 15] = [4] * 13 + [self.jokers]
        p[POINTS + 1 : POINTS + 1 + len(self.points)] = self.points
        return p


GAMES = {
    "golf4": LearnedGame("golf4", golf_points(court=10, two=2)),
    "golf6": LearnedGame("golf6", golf_points(court=20, two=2), may_pass=True),
    "classic": LearnedGame("golf6", golf_points(court=10, two=-2), jokers=0),
    "scat": LearnedGame("scat", (*range(2, 11), 10, 10, 10, 11)),
}
ROWS = {"golf4": golf.FOUR_ROWS, "golf6": golf.SIX_ROWS, "scat": scat.ROWS}


def describe(p: Position) -> Features:
    """The features of a position that the mover's own move has just made."""
    if p[GAME] == GOLF4:
        return golf.describe_four(p)
    if p[GAME] == GOLF6:
        return golf.describe_six(p)
    return scat.describe(p)
