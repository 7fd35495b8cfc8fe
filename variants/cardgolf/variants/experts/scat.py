"""What the duel network is shown of a Scat position. A suit is known by its part in the play."""

from itertools import accumulate

from cardgolf.variants.experts.moves import DRAW, KNOCK
from cardgolf.variants.experts.position import (
    AMOUNTS,
    CARDS,
    DRAWS,
    GAME,
    LAST_MOVE,
    LAST_THROWN,
    MARKS,
    ORDER,
    POINTS,
    REFUSED,
    SCHWIMMEN,
    SHOWN,
    THEIRS,
    THROWN,
    TOP,
    TRIPLE,
    TURNS,
    UNKNOWN,
    UNSEEN,
    Features,
    Position,
    closer,
)

RANKS = "?23456789TJQKA"
SUITS = "SHDC"

Hand = tuple[int, int, int]


def hand_of(p: Position, seat: int) -> Hand:
    return p[seat + CARDS], p[seat + CARDS + 1], p[seat + CARDS + 2]


def in_suit(p: Position, hand: Hand, suit: int) -> tuple[int, int, int]:
    """The points of a hand's known cards in a suit, their number, and the points of the least."""
    total = count = least = 0
    for card in hand:
        if card != UNKNOWN and card // 16 == suit:
            points = p[POINTS + card % 16]
            total, count, least = total + points, count + 1, min(least, points) if count else points
    return total, count, least


def best_suits(p: Position, hand: Hand) -> tuple[int, int]:
    """The two suits in which a hand has most points, or -1 where it has no such suit."""
    first = second = -1
    for card in hand:
        if card != UNKNOWN:
            key = 4 * in_suit(p, hand, card // 16)[0] + card // 16
            if key > first:
                first, second = key, first
            elif second < key < first:
                second = key
    return first % 4 if first >= 0 else -1, second % 4 if second >= 0 else -1


def paired_rank(hand: Hand) -> int:
    a, b, c = hand[0] % 16, hand[1] % 16, hand[2] % 16
    return a if a != UNKNOWN and a in (b, c) else b if b == c else UNKNOWN


def hand_value(p: Position, hand: Hand) -> float:
    """What a hand's known cards are worth."""
    a, b, c = hand
    first, second, third = p[POINTS + a % 16], p[POINTS + b % 16], p[POINTS + c % 16]
    if a % 16 == b % 16 == c % 16 != UNKNOWN:
        return 32.0 if first == 11 and p[GAME] == SCHWIMMEN else max(p[TRIPLE] / 2, first)
    first += second * (a // 16 == b // 16) + third * (a // 16 == c // 16)
    return float(max(first, second + third * (b // 16 == c // 16), third))


# The rows of one suit, which stand once for each part that a suit can play.
ITS_THROWN, ITS_REFUSED, ITS_UNSEEN, ITS_SHOWN, SUIT_ROWS = accumulate((12, 12, 30, 4), initial=0)
MY_BEST, MY_SECOND, THEIR_BEST, OF_TOP = range(4)

(
    SUIT,
    STAGE,
    THEIR_TURNS,
    THEIR_DRAWS,
    THEIR_SHOWN,
    THEIR_SHAPE,
    THEIR_LAST,
    MY_SHAPE,
    MY_SPARE,
    MY_PAIR,
    MY_SHOWN,
    OFFER,
    OFFER_MAKES,
    ROWS,
) = accumulate((4 * SUIT_ROWS, 5 * 31, 24, 8, 32, 32, 48, 36, 12, 36, 32, 48, 33), initial=AMOUNTS)


def add_suit(rows: list[int], p: Position, part: int, suit: int) -> None:
    """What the other seat has let go in a suit and holds of it, and which high cards are left."""
    start, unseen = SUIT + part * SUIT_ROWS, UNSEEN + 16 * suit
    tens = p[unseen + 9] + p[unseen + 10] + p[unseen + 11] + p[unseen + 12]
    middling = min(p[unseen + 6] + p[unseen + 7] + p[unseen + 8], 3)
    rows.append(start + ITS_THROWN + p[POINTS + p[THEIRS + THROWN + suit]])
    rows.append(start + ITS_REFUSED + p[POINTS + p[THEIRS + REFUSED + suit]])
    rows.append(start + ITS_UNSEEN + 6 * tens + 3 * p[unseen + 13] + max(middling - 1, 0))
    if part != THEIR_BEST:
        rows.append(start + ITS_SHOWN + in_suit(p, hand_of(p, THEIRS), suit)[1])


def describe(p: Position) -> Features:
    hand, shown = hand_of(p, 0), hand_of(p, THEIRS)
    value, move = int(hand_value(p, hand)), p[LAST_MOVE]
    closing = closer(p) > 0
    stage = 3 + (move == DRAW) if closing else (move == DRAW) + 2 * (move == KNOCK)
    their_suit = best_suits(p, shown)[0]
    their_sum, their_count, their_least = in_suit(p, shown, their_suit)
    known = (shown[0] != UNKNOWN) + (shown[1] != UNKNOWN) + (shown[2] != UNKNOWN)
    their_pair, last = paired_rank(shown), p[THEIRS + LAST_THROWN]
    follows = last // 16 == their_suit
    rows = [
        STAGE + 31 * stage + min(value, 30),
        THEIR_TURNS + 2 * min(p[THEIRS + TURNS], 11) + (p[ORDER] == 0),
        THEIR_DRAWS + min(p[THEIRS + DRAWS], 7),
        THEIR_SHOWN + their_sum,
        THEIR_SHAPE + 8 * known + 2 * their_count + (their_pair != UNKNOWN),
        THEIR_LAST + 4 * p[POINTS + last % 16] + 2 * follows + (p[THEIRS + DRAWS] > 0),
    ]
    if their_suit >= 0:
        add_suit(rows, p, THEIR_BEST, their_suit)
    thrown = refused = 0
    for suit in range(4):
        thrown += p[POINTS + p[THEIRS + THROWN + suit]]
        refused += p[POINTS + p[THEIRS + REFUSED + suit]]
    turns = min(p[THEIRS + TURNS], 11)
    amounts = (value / 5 - 4, their_sum / 10, their_least / 10, turns / 4 - 1, thrown / 15 - 1)
    if value == 31:
        return 1.0, rows[:0], (*amounts, 0.0, 0.0, 0.0)
    if closing and move != DRAW:
        # The hand is final, so nothing but its value counts.
        return 0.0, rows, (*amounts, refused / 15 - 1, 0.0, 0.0)

    best, second = best_suits(p, hand)
    _, count, least = in_suit(p, hand, best)
    add_suit(rows, p, MY_BEST, best)
    rows.append(MY_SHAPE + 12 * (count - 1) + least)
    if second >= 0:
        add_suit(rows, p, MY_SECOND, second)
        rows.append(MY_SPARE + min(in_suit(p, hand, second)[0], 11))
    pair = paired_rank(hand)
    if pair != UNKNOWN:
        left = p[UNSEEN + pair] + p[UNSEEN + 16 + pair] + p[UNSEEN + 32 + pair]
        rows.append(MY_PAIR + 3 * p[POINTS + pair] + min(left + p[UNSEEN + 48 + pair], 2))
    exposed = 0
    for slot in range(3):
        if p[MARKS + slot] == SHOWN and hand[slot] // 16 == best:
            exposed += p[POINTS + hand[slot] % 16]
    rows.append(MY_SHOWN + exposed)
    offer = makes = 0
    if move != DRAW:
        suit, offer = p[TOP] // 16, p[POINTS + p[TOP] % 16]
        total, count, least = in_suit(p, shown, suit)
        makes = total + offer - (least if count == 3 else 0)
        if their_pair == p[TOP] % 16:
            makes = 30
        matches = p[TOP] % 16 in (shown[0] % 16, shown[1] % 16, shown[2] % 16)
        add_suit(rows, p, OF_TOP, suit)
        rows.append(OFFER + 4 * offer + 2 * (suit == best) + matches)
        rows.append(OFFER_MAKES + makes)
    return 0.0, rows, (*amounts, refused / 15 - 1, offer / 10, makes / 10)
