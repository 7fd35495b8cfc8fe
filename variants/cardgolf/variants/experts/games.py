"""The games that have a network, and the rules that each network learned."""

from collections.abc import Mapping

import attrs

from cardgolf.engine import Sight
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


@attrs.frozen
class LearnedGame:
    variant: str
    options: Mapping[str, int]
    """Every option that changes what a move is worth."""

    def is_played_in(self, sight: Sight) -> bool:
        changed = (
            getattr(sight.options, field.name) != field.default
            for field in attrs.fields(type(sight.options))
            if field.name not in (*self.options, "rounds", "lives", "turn_limit")
        )
        return (
            sight.variant == self.variant
            and not any(changed)
            and all(
                getattr(sight.options, option) == value for option, value in self.options.items()
            )
        )

    def card(self, face: str | None) -> int:
        if face is None:
            return UNKNOWN
        if self.variant == "scat":
            return 16 * scat.SUITS.index(face[1]) + scat.RANKS.index(face[0])
        return golf.RANKS.index(face if face == "JK" else face[0])

    def blank(self) -> Position:
        """The position before the deal."""
        p = [0] * LENGTH
        if self.variant == "scat":
            p[GAME], p[SLOTS] = SCAT, 3
            points = [*range(2, 11), 10, 10, 10, 11]
            for suit in range(UNSEEN, LENGTH, 16):
                p[suit + 1 : suit + 14] = [1] * 13
        else:
            p[GAME], p[SLOTS] = (GOLF4, 4) if self.variant == "golf4" else (GOLF6, 6)
            p[MAY_PASS] = int(self.options.get("allow_pass", False))
            court, two = self.options["court"], self.options["two"]
            points = [court, court, *range(10, 2, -1), two, 1, 0, -2]
            p[UNSEEN + 1 : UNSEEN + 15] = [4] * 13 + [self.options["jokers"]]
        p[POINTS + 1 : POINTS + 1 + len(points)] = points
        return p


_GOLF = {"packs": 1, "jokers": 2, "court": 10, "two": 2, "joker_pair": 0}
_SIX = _GOLF | {"flip_on_discard": False, "last_turn": False}

GAMES = {
    "golf4": LearnedGame("golf4", _GOLF | {"knock_penalty": 0}),
    "golf6": LearnedGame("golf6", _SIX | {"court": 20, "allow_pass": True}),
    "classic": LearnedGame("golf6", _SIX | {"jokers": 0, "two": -2, "allow_pass": False}),
    "scat": LearnedGame("scat", {"triple": 30}),
}
ROWS = {"golf4": golf.FOUR_ROWS, "golf6": golf.SIX_ROWS, "scat": scat.ROWS}


def describe(p: Position) -> Features:
    """The features of a position that the mover's own move has just made."""
    if p[GAME] == GOLF4:
        return golf.describe_four(p)
    if p[GAME] == GOLF6:
        return golf.describe_six(p)
    return scat.describe(p)
