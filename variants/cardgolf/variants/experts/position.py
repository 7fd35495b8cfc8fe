"""A two-player round as a flat list of numbers, from the side of the seat to move.

The three games share one shape: a few slots, into which a turn puts the top discard or a card from
the stock. Training compiles this module and the features with numba, so they keep to plain loops
over numbers, and a position may as well be an array.
"""

from itertools import accumulate

Position = list[int]
# What the network is shown: the part of the margin that is plain arithmetic, the rows of its first
# layer that are switched on (none if that part is the whole), and eight measured amounts.
Amounts = tuple[float, float, float, float, float, float, float, float]
Features = tuple[float, list[int], Amounts]
AMOUNTS = 8

GOLF4, GOLF6, SCAT = range(3)

# A card is 16 * suit + rank, where ranks count from 1, worst first. Golf has one suit.
UNKNOWN = 0

# Moves; the last three add a slot. In Scat, TAKE and SWAP include the discard that follows.
NOTHING, DRAW, DISCARD, KNOCK, PASS, READY = range(6)
TAKE, SWAP, FLIP = 8, 16, 24

# Who knows a slot's card: nobody, its holder (from the deal, or from the stock), or both seats.
BLIND, DEALT, KEPT, SHOWN = range(4)

# A seat's fields, to be added to MINE or THEIRS.
(
    CARDS,  # by slot
    MARKS,  # by slot: who knows the card
    REPLACED,  # by slot: the card that this one replaced, if the holder knew it
    REFUSED,  # by suit: the best rank left on the discards for a draw
    THROWN,  # by suit: the best rank put on the discards
    REJECTED,  # the best rank drawn and discarded at once, which is public only in Golf
    LAST_THROWN,
    LAST_MOVE,
    TURNS,
    DRAWS,  # since the last take
    LEADS,  # 1 for the round's first seat
    SEAT,
) = accumulate((6, 6, 6, 4, 4, 1, 1, 1, 1, 1, 1), initial=0)

(
    MINE,
    THEIRS,
    GAME,
    SLOTS,
    MAY_PASS,
    TOP,
    HELD,  # the card just drawn
    POINTS,  # by rank
    UNSEEN,  # by card: how many
    LENGTH,
) = accumulate((SEAT, SEAT, 1, 1, 1, 1, 1, 16, 64), initial=0)


def after(position: Position, move: int) -> Position:
    """The position once the move is made, still from the mover's side. No card turns up."""
    p = position.copy()
    p[LAST_MOVE] = move
    if move >= FLIP:
        p[MARKS + move - FLIP] = SHOWN
    elif move == DRAW:
        refused = REFUSED + p[TOP] // 16
        p[refused] = max(p[refused], p[TOP] % 16)
        p[DRAWS] += 1
    elif move in (KNOCK, PASS):
        p[TURNS] += 1
    elif move != READY:
        thrown = p[HELD]
        if move == DISCARD:
            p[REJECTED] = max(p[REJECTED], thrown % 16)
        else:
            slot, taken = move % 8, move < SWAP
            thrown = p[CARDS + slot]
            p[REPLACED + slot] = UNKNOWN if p[MARKS + slot] == BLIND else thrown
            p[CARDS + slot] = p[TOP] if taken else p[HELD]
            p[MARKS + slot] = SHOWN if taken or p[GAME] == GOLF6 else KEPT
            if taken:
                p[DRAWS] = 0
        p[THROWN + thrown // 16] = max(p[THROWN + thrown // 16], thrown % 16)
        p[TOP] = p[LAST_THROWN] = thrown
        p[HELD] = UNKNOWN
        p[TURNS] += 1
    return p


def holding(position: Position, card: int) -> Position:
    """The position once a draw has brought this card."""
    p = position.copy()
    p[HELD] = card
    p[UNSEEN + card] = max(p[UNSEEN + card] - 1, 0)
    return p


def flipped(position: Position, slot: int, card: int) -> Position:
    """The position once a flip has shown this card."""
    p = position.copy()
    p[CARDS + slot], p[MARKS + slot] = card, SHOWN
    p[UNSEEN + card] = max(p[UNSEEN + card] - 1, 0)
    return p


def placements(p: Position) -> list[int]:
    """What can be done with a drawn card."""
    return [SWAP + slot if slot < p[SLOTS] else DISCARD for slot in range(p[SLOTS] + 1)]


def other_side(position: Position) -> Position:
    """The same position from the other seat's side."""
    p = position.copy()
    for field in range(SEAT):
        p[MINE + field], p[THEIRS + field] = p[THEIRS + field], p[MINE + field]
    return p
