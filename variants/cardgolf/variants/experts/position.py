"""A round as a flat list of numbers, from the side of the seat to move.

All six games share one shape: a few slots for each seat, into which a turn puts a new card.
Training compiles this module, the moves and the features with numba, so they keep to plain loops
over numbers, and a position may as well be an array.
"""

from itertools import accumulate

Position = list[int]
# What the network is shown: the part of the margin that is plain arithmetic, the rows of its first
# layer that are switched on (none if that part is the whole), and eight measured amounts.
Amounts = tuple[float, float, float, float, float, float, float, float]
Features = tuple[float, list[int], Amounts]
AMOUNTS = 8

# Nine-card Golf is GOLF6 with nine slots.
GOLF4, GOLF6, CAMBIO, SCAT, SCHWIMMEN = range(5)

# A card is 16 * suit + rank, where ranks count from 1, worst first. Golf has one suit.
UNKNOWN = 0

# How a slot came by its card: from the deal, unseen or seen; from the stock; or in full view.
BLIND, DEALT, KEPT, SHOWN = range(4)

# What the mover has still to do. At TURN a turn has just ended, or is about to begin.
TURN, OPENING, DRAWN, FLIPPING, PEEK, SPY, TRADE, KING, KING_SEEN, OVER = range(10)

MOST_SLOTS = 9

# A seat's fields, to be added to MINE, THEIRS or `seat_at(n)`.
(
    CARDS,  # by slot
    MARKS,  # by slot: how it came by the card
    REPLACED,  # by slot: the card that this one replaced, if the holder knew it
    KNOWERS,  # by slot: a bit for each seat, by its ORDER, that knows the card
    REFUSED,  # by suit: the best rank left on the discards for a draw
    THROWN,  # by suit: the best rank put on the discards
    REJECTED,  # the best rank drawn and discarded at once, which is public only in Golf
    LAST_THROWN,
    LAST_MOVE,
    TURNS,
    DRAWS,  # turns since it last took an open card
    ORDER,  # 0 for the round's first seat
    OUT,  # 1 for the seat that knocked or went out
    SEAT,
) = accumulate((*[MOST_SLOTS] * 4, 4, 4, 1, 1, 1, 1, 1, 1, 1), initial=0)

# The options that a position holds, and their fields in the same order.
OPTIONS = (
    *("allow_pass", "flips", "flip_on_discard", "flip_late", "flip_as_turn", "knock", "last_turn"),
    *("rows", "two_columns", "jack_columns", "blackjack", "knock_penalty", "out_penalty"),
    *("out_bonus", "lowest_bonus", "tied_knocker_loses", "teams", "turn_limit"),
)
(
    MINE,
    THEIRS,  # the next seat's; any further seats come after LENGTH
    GAME,
    SLOTS,
    PLAYERS,
    PHASE,
    TOP,
    HELD,  # the card just drawn
    STOCK,  # how many cards it holds
    LOOKED,  # the card that a black king has looked at, as a move names it
    PASSES,  # in a row, in Schwimmen
    POOL,  # by slot, in Schwimmen
    POINTS,  # by rank
    PAIRED,  # by rank: the points of a whole line of it
    TRIPLE,  # in half points
    RULES,
    UNSEEN,  # by card: how many
    LENGTH,
) = accumulate((SEAT, SEAT, *[1] * 9, 3, 16, 16, 1, len(OPTIONS), 64), initial=0)
MAY_PASS, FLIPS, MUST_FLIP, FLIP_LATE, FLIP_AS_TURN, MAY_KNOCK, LAST_TURN = range(RULES, RULES + 7)
ROWS, TWO_COLUMNS, JACK_COLUMNS, BLACKJACK, KNOCK_PENALTY, OUT_PENALTY = range(
    RULES + 7, RULES + 13
)
OUT_BONUS, LOWEST_BONUS, TIED_KNOCKER_LOSES, TEAMS, TURN_LIMIT = range(RULES + 13, UNSEEN)


def seat_at(n: int) -> int:
    """Where the fields start of the seat that plays `n` turns after the mover."""
    return n * SEAT if n < 2 else LENGTH + (n - 2) * SEAT


def seen_from(position: Position, n: int) -> Position:
    """The same position from the side of the seat that plays `n` turns after the mover."""
    p = position.copy()
    for place in range(p[PLAYERS]):
        new, old = seat_at(place), seat_at((place + n) % p[PLAYERS])
        p[new : new + SEAT] = position[old : old + SEAT]
    return p


def closer(p: Position) -> int:
    """How many turns after the mover the rival sits that knocked or went out; 0 if none has."""
    for n in range(1, p[PLAYERS]):
        if p[seat_at(n) + OUT]:
            return n
    return 0


def face_down(p: Position, seat: int) -> int:
    count = 0
    for slot in range(p[SLOTS]):
        count += p[seat + MARKS + slot] != SHOWN
    return count


def is_partner(p: Position, n: int) -> bool:
    """Whether the seat `n` turns after the mover is the mover, or in its team."""
    return n % (p[TEAMS] or p[PLAYERS]) == 0


def weight(p: Position, n: int) -> float:
    """What a point scored by the seat `n` turns after the mover adds to the mover's margin."""
    return -1.0 if is_partner(p, n) else 1 / ((p[TEAMS] or p[PLAYERS]) - 1)
