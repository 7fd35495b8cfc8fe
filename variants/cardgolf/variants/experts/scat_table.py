"""What the table networks are shown of Scat and Schwimmen.

They see the next seat as the duel network sees its rival, and the other seats more briefly.
"""

from itertools import accumulate

from cardgolf.variants.experts import position as at
from cardgolf.variants.experts import scat
from cardgolf.variants.experts.moves import SPARE
from cardgolf.variants.experts.position import PLAYERS, POOL, UNKNOWN, Features, Position
from cardgolf.variants.experts.scat import Hand, hand_of, hand_value

(
    STAGE,
    TO_PLAY,
    TURNS_LEFT,
    TRIPLE,
    TIED_KNOCKER_LOSES,
    RIVAL_SHOWN,  # for the knocker, and for the others
    RIVAL_PLAY,  # the same
    RIVAL_THROWN,  # the same
    RIVAL_BEHIND,  # the same
    PASSES,
    POOL_WORTH,
    SPARED,
    MY_NEXT,
    THEIR_NEXT,  # for the next seat, and for the others
    THEIR_NEXT_BEHIND,  # the same
    ROWS,
) = accumulate(
    (10 * 3, 9, 5, 8, 1, 2 * 4 * 33, 2 * 24, 2 * 12, 2 * 13, 6, 33, 33, 33, 2 * 3 * 33, 2 * 13),
    initial=scat.ROWS,
)


def pool_of(p: Position) -> Hand:
    return p[POOL], p[POOL + 1], p[POOL + 2]


def best_exchange(p: Position, hand: Hand) -> tuple[float, int]:
    """The most that a hand's known cards can make with one card of the pool, and that card."""
    a, b, c = hand
    most, best = 0.0, UNKNOWN
    for card in pool_of(p):
        makes = max(hand_value(p, (card, b, c)), hand_value(p, (a, card, c)))
        makes = max(makes, hand_value(p, (a, b, card)))
        if makes > most or (makes == most and card > best):
            most, best = makes, card
    return most, best


def behind(mine: float, theirs: float) -> int:
    """A number below 13 for how far a rival is behind. Half a point counts as one."""
    return 6 + int(min(abs(mine - theirs) + 0.5, 6)) * (1 if mine > theirs else -1)


def describe(p: Position) -> Features:
    hand, pooled, closer = hand_of(p, at.MINE), p[at.GAME] == at.SCHWIMMEN, at.closer(p)
    mine = hand_value(p, hand)
    if pooled:  # the top discard's part is played by the card that the next seat wants most
        p = p.copy()
        p[at.TOP] = best_exchange(p, hand_of(p, at.THEIRS))[1]
    stage = STAGE + 3 * p[PLAYERS] + (2 if closer else p[at.OUT])
    nothing = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    if p[at.LAST_MOVE] == SPARE:
        return 0.0, [stage, SPARED + int(hand_value(p, pool_of(p)))], nothing
    if mine >= 31:
        return 1 / (p[PLAYERS] - 1 if pooled and mine == 31 else 1), [stage][:0], nothing
    _, rows, amounts = scat.describe(p)
    rows.append(stage)
    rows.append(TO_PLAY + closer)
    rows.append(TURNS_LEFT + min(max(p[at.TURN_LIMIT] - p[at.TURNS], 0), 4))
    rows.append(TRIPLE + (7 if p[at.TRIPLE] > 60 else max(p[at.TRIPLE] // 5 - 6, 0)))
    if p[at.TIED_KNOCKER_LOSES]:
        rows.append(TIED_KNOCKER_LOSES)
    whole_pool = hand_value(p, pool_of(p))
    for n in range(1, p[PLAYERS]):
        seat = at.seat_at(n)
        shown, out = hand_of(p, seat), p[seat + at.OUT]
        value, known = hand_value(p, shown), (shown[0] > 0) + (shown[1] > 0) + (shown[2] > 0)
        turns, draws = min(p[seat + at.TURNS], 5), min(p[seat + at.DRAWS], 3)
        rows.append(RIVAL_SHOWN + 33 * (4 * out + known) + int(value))
        rows.append(RIVAL_PLAY + 24 * out + 4 * turns + draws)
        rows.append(RIVAL_THROWN + 12 * out + p[at.POINTS + p[seat + at.LAST_THROWN] % 16])
        if known == 3:
            rows.append(RIVAL_BEHIND + 13 * out + behind(mine, value))
        if pooled and not 0 < closer <= n:
            makes = max(best_exchange(p, shown)[0], value)
            if known == 3:
                rows.append(THEIR_NEXT_BEHIND + 13 * (n > 1) + behind(mine, max(makes, whole_pool)))
            if known:
                rows.append(THEIR_NEXT + 33 * (3 * (n > 1) + known - 1) + int(makes))
    if pooled:
        rows.append(POOL_WORTH + int(whole_pool))
        rows.append(PASSES + 2 * min(p[PLAYERS] - 1 - p[at.PASSES], 2) + (p[at.STOCK] < 3))
        if not closer and not p[at.OUT]:
            rows.append(MY_NEXT + int(best_exchange(p, hand)[0]))
    return 0.0, rows, amounts
