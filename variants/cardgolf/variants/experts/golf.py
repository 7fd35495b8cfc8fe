"""What the duel networks are shown of a Golf position. Grids that play alike look alike."""

from itertools import accumulate

from cardgolf.variants.experts.moves import DISCARD, DRAW, FLIP, KNOCK, PASS, READY
from cardgolf.variants.experts.position import (
    AMOUNTS,
    BLIND,
    CARDS,
    LAST_MOVE,
    MARKS,
    MINE,
    ORDER,
    POINTS,
    REFUSED,
    REJECTED,
    REPLACED,
    SHOWN,
    THEIRS,
    TOP,
    TURNS,
    UNKNOWN,
    UNSEEN,
    Features,
    Position,
)

RANKS = ("?", "Q", "J", "T", "9", "8", "7", "6", "5", "4", "3", "2", "A", "K")
JACK, FOUR, THREE, TWO, ACE, KING, JOKER, ONE_EYED_JACK = 2, 9, 10, 11, 12, 13, 14, 15

# The unseen cards: how many, the mean points of one, and the mean points that one loses by pairing
# with a second.
Pool = tuple[int, float, float]


def unseen_pool(p: Position) -> Pool:
    size = points = twins = 0
    for rank in range(1, 16):
        count = p[UNSEEN + rank]
        size += count
        points += count * p[POINTS + rank]
        twins += count * (count - 1) * p[POINTS + rank]
    size = max(size, 2)
    return size, points / size, twins / (size * (size - 1))


def pair_index(one: int, other: int) -> int:
    """A number for two things in either order: below 10 for marks, below 120 for ranks."""
    high = max(one, other)
    return high * (high + 1) // 2 + min(one, other)


def column_points(p: Position, one: int, other: int, pool: Pool) -> float:
    """What a column of Six-card Golf scores, on average over its unknown cards."""
    size, mean, twins = pool
    if one == other:
        return 2 * (mean - twins) if one == UNKNOWN else 0.0
    if one != UNKNOWN and other != UNKNOWN:
        return p[POINTS + one] + p[POINTS + other]
    rank = one + other
    return mean + p[POINTS + rank] * (1 - 2 * p[UNSEEN + rank] / size)


def six_points(p: Position, seat: int, pool: Pool) -> float:
    total = 0.0
    for slot in range(seat + CARDS, seat + CARDS + 3):
        total += column_points(p, p[slot], p[slot + 3], pool)
    return total


def neighbours(p: Position, field: int, slot: int) -> tuple[int, int]:
    """A field of the two slots beside this one, in Four-card Golf."""
    return p[field + (slot ^ 1)], p[field + (slot ^ 2)]


def four_points(p: Position, seat: int, pool: Pool) -> float:
    """What a grid of Four-card Golf scores: exact if all is known, else close to the mean."""
    size, mean, twins = pool
    total, alike = 0.0, 0
    for slot in range(4):
        rank = p[seat + CARDS + slot]
        one, other = neighbours(p, seat + CARDS, slot)
        unknown = (one == UNKNOWN) + (other == UNKNOWN)
        if rank == UNKNOWN:
            paired = p[UNSEEN + one] * p[POINTS + one]
            if other != one:
                paired += p[UNSEEN + other] * p[POINTS + other]
            total += mean - paired / size - unknown * twins
        elif rank != one and rank != other:
            total += p[POINTS + rank] * (1 - unknown * p[UNSEEN + rank] / size)
        else:
            alike += one == other
    return -6.0 if alike == 4 else total


def pool_shares(p: Position, pool: Pool) -> tuple[float, float, float, float]:
    """How rich the unseen cards are, each figure near zero for a full pack."""
    size = pool[0] + 4
    return (
        pool[1] / 2 - 3,
        20 * (p[UNSEEN + JOKER] + p[UNSEEN + TWO] * (p[POINTS + TWO] < 0) / 2) / size - 0.7,
        10 * (p[UNSEEN + KING] + p[UNSEEN + ACE]) / size - 1.4,
        10 * (p[UNSEEN + TWO] + p[UNSEEN + THREE] + p[UNSEEN + FOUR]) / size - 2,
    )


# Where each group of rows starts. The first two have a half for each seat.
COLUMN, SINGLE, TWICE, WANTED, OFFER, DOWN, PHASE, SIX_ROWS = accumulate(
    (2 * 120, 2 * 15 * 4, 2 * 15, 15, 15 * 4, 7 * 7, 5), initial=AMOUNTS
)


def describe_six(p: Position) -> Features:
    pool = unseen_pool(p)
    mine, theirs = six_points(p, MINE, pool), six_points(p, THEIRS, pool)
    move = p[LAST_MOVE]
    top = UNKNOWN if move == DRAW else p[TOP]
    rows = [OFFER]
    my_down = their_down = my_singles = their_singles = 0
    gain = 0.0
    for side in range(2):
        grid = side * THEIRS + CARDS
        down = singles = 0
        for slot in range(6):
            rank, partner = p[grid + slot], p[grid + (slot + 3) % 6]
            if slot < 3:
                rows.append(COLUMN + 120 * side + pair_index(rank, partner))
            if rank == UNKNOWN:
                down += 1
            elif rank != partner:
                rows.append(SINGLE + 60 * side + 4 * rank + min(p[UNSEEN + rank], 3))
                if singles >> rank & 1:
                    rows.append(TWICE + 15 * side + rank)
                elif my_singles >> rank & 1:
                    rows.append(WANTED + rank)
                singles |= 1 << rank
            if side and top != UNKNOWN:
                now = column_points(p, rank, partner, pool)
                gain = max(gain, now - column_points(p, top, partner, pool))
        if side:
            their_down, their_singles = down, singles
        else:
            my_down, my_singles = down, singles
    amounts = (mine / 20 - 1, theirs / 20 - 1, gain / 10, pool[0] / 20 - 2, *pool_shares(p, pool))
    if my_down == 0:
        return theirs - mine, rows[:0], amounts
    if move >= FLIP:
        phase = 3 + (p[MARKS + (move - FLIP + 3) % 6] == SHOWN)
    else:
        phase = (move == DRAW) + 2 * (move == PASS)
    rows[0] += 4 * top + 2 * (their_singles >> top & 1) + (my_singles >> top & 1)
    rows.append(DOWN + 7 * my_down + their_down)
    rows.append(PHASE + phase)
    return 0.0, rows, amounts


(
    STAGE,
    THEIR_TURNS,
    THEIR_REFUSED,
    THEIR_REJECTED,
    THEIR_DIAGONAL,
    THEIR_SLOT,
    THEIR_CARD,
    MY_DIAGONAL,
    MY_CARD,
    MY_SLOT,
    MY_REFUSED,
    MY_OFFER,
    FOUR_ROWS,
) = accumulate(
    (6 * 4, 8 * 2, 15, 15, 10, 4 * 15, 15 * 4, 120, 15 * 5, 4 * 15, 15, 30), initial=AMOUNTS
)


def describe_four(p: Position) -> Features:
    """A card lies beside both cards of the other diagonal, so a grid is two unordered couples."""
    pool = unseen_pool(p)
    mine, theirs = four_points(p, MINE, pool), four_points(p, THEIRS, pool)
    move, answer = p[LAST_MOVE], p[THEIRS + LAST_MOVE]
    closing = answer == KNOCK
    stage = 4 + (move == DRAW) if closing else (move == DRAW) + 2 * (move == KNOCK)
    stage += 3 * (move == READY)
    rows = [
        STAGE + 4 * stage + (answer // 16 if answer != DISCARD else 3),
        THEIR_TURNS + 2 * min(p[THEIRS + TURNS], 7) + (p[ORDER] == 0),
        THEIR_REFUSED + p[THEIRS + REFUSED],
        THEIR_REJECTED + p[THEIRS + REJECTED],
        THEIR_DIAGONAL + pair_index(p[THEIRS + MARKS], p[THEIRS + MARKS + 3]),
        THEIR_DIAGONAL + pair_index(p[THEIRS + MARKS + 1], p[THEIRS + MARKS + 2]),
    ]
    wanted = 0
    for slot in range(4):
        rows.append(THEIR_SLOT + 15 * p[THEIRS + MARKS + slot] + p[THEIRS + REPLACED + slot])
        rank = p[THEIRS + CARDS + slot]
        if rank != UNKNOWN:
            one, other = neighbours(p, THEIRS + MARKS, slot)
            secrets = (BLIND < one < SHOWN) + (BLIND < other < SHOWN)
            paired = rank in neighbours(p, THEIRS + CARDS, slot)
            rows.append(THEIR_CARD + 4 * rank + (3 if paired else secrets))
            wanted |= rank == p[TOP]
    shares = pool_shares(p, pool)
    if closing and move != DRAW:
        # Only their score is left to guess, so the last move of a round is chosen by arithmetic.
        return 8 - mine, rows, (0.0, theirs / 8 - 2, 0.0, 0.0, *shares)
    rows.append(MY_DIAGONAL + pair_index(p[CARDS], p[CARDS + 3]))
    rows.append(MY_DIAGONAL + pair_index(p[CARDS + 1], p[CARDS + 2]))
    for slot in range(4):
        rank, mark = p[CARDS + slot], p[MARKS + slot]
        paired = rank != UNKNOWN and rank in neighbours(p, CARDS, slot)
        rows.append(MY_CARD + 5 * rank + (4 if paired else min(p[UNSEEN + rank], 3)))
        if not closing and mark != BLIND:
            rows.append(MY_SLOT + 15 * mark + (rank if mark == SHOWN else p[REPLACED + slot]))
    rows.append(MY_REFUSED + max(p[REFUSED], p[REJECTED]))
    if move != DRAW:
        rows.append(MY_OFFER + 2 * p[TOP] + wanted)
    settled = 8 - mine if closing or move == KNOCK else 0.0
    return settled, rows, (mine / 8 - 1.5, theirs / 8 - 2, 0.0, 0.0, *shares)
