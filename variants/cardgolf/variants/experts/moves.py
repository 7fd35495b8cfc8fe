"""What each move does to a position. No card turns up: a new one is UNKNOWN until it is dealt."""

from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.position import (
    BLIND,
    CARDS,
    GAME,
    HELD,
    KNOWERS,
    MARKS,
    MINE,
    PHASE,
    POOL,
    SHOWN,
    TOP,
    UNKNOWN,
    UNSEEN,
    Position,
)

NOTHING, DRAW, DISCARD, KNOCK, PASS, READY, SKIP, KEEP, SPARE, EXCHANGE_ALL = range(10)
# These add a slot. In Scat, TAKE and SWAP include the discard that follows.
TAKE, SWAP, FLIP = 16, 32, 48
# A target is 4 * the turns until its seat plays + its slot, or a slot of the pool. LOOK adds a
# target, and EXCHANGE adds 4 * a target + the mover's slot.
LOOK, EXCHANGE = 64, 96

# The power of each of Cambio's ranks: jack or queen, black king, and ten down to seven.
POWERS = (at.TURN, at.TRADE, at.KING, at.SPY, at.SPY, at.PEEK, at.PEEK)


def after(position: Position, move: int) -> Position:
    """The position once the move is made, still from the mover's side."""
    p = position.copy()
    p[at.LAST_MOVE], p[PHASE] = move, at.TURN
    opening = move in (READY, KEEP, SPARE)
    if p[GAME] == at.SCHWIMMEN:
        trade_with_pool(p, move)
    elif move >= EXCHANGE:
        target = (move - EXCHANGE) // 4
        for field in (CARDS, MARKS, at.REPLACED, KNOWERS):
            mine, theirs = field + move % 4, at.seat_at(target // 4) + field + target % 4
            p[mine], p[theirs] = p[theirs], p[mine]
    elif move >= LOOK:
        p[at.LOOKED] = target = move - LOOK
        p[at.seat_at(target // 4) + KNOWERS + target % 4] |= 1 << p[at.ORDER]
        if position[PHASE] == at.KING:
            p[PHASE] = at.KING_SEEN
    elif move >= FLIP:
        to_flip = p[at.FLIPS] - p[at.SLOTS] + at.face_down(p, MINE)
        opening, p[PHASE] = to_flip > 0, at.OPENING if to_flip > 1 else at.TURN
        show(p, move - FLIP)
    elif move == DRAW:
        refused = at.REFUSED + p[TOP] // 16
        p[refused] = max(p[refused], p[TOP] % 16)
        p[at.DRAWS] += 1
        p[PHASE] = at.DRAWN
    elif move == DISCARD or move >= TAKE:
        place(p, move)
    if p[GAME] == at.GOLF6:
        for slot in range(p[at.SLOTS] * (move == KNOCK)):
            show(p, slot)
        p[at.OUT] = at.face_down(p, MINE) == 0 and not at.closer(p)
    elif move == KNOCK:
        p[at.OUT] = 1
    p[at.TURNS] += p[PHASE] == at.TURN and not opening
    return p


def show(p: Position, slot: int) -> None:
    p[MARKS + slot], p[KNOWERS + slot] = SHOWN, (1 << p[at.PLAYERS]) - 1


def throw(p: Position, card: int) -> None:
    p[at.THROWN + card // 16] = max(p[at.THROWN + card // 16], card % 16)
    p[at.LAST_THROWN] = card


def place(p: Position, move: int) -> None:
    """Put the drawn card or the top discard in a slot, or discard the drawn card."""
    thrown = p[HELD]
    if move == DISCARD:
        p[at.REJECTED] = max(p[at.REJECTED], thrown % 16)
        p[PHASE] = after_discarding(p, thrown)
    else:
        slot, taken, me = move % 16, move < SWAP, 1 << p[at.ORDER]
        thrown = p[CARDS + slot]
        p[at.REPLACED + slot] = thrown if p[KNOWERS + slot] & me else UNKNOWN
        p[CARDS + slot] = p[TOP] if taken else p[HELD]
        p[MARKS + slot], p[KNOWERS + slot] = at.KEPT, me
        if taken or p[GAME] == at.GOLF6:
            show(p, slot)
        if taken:
            p[at.DRAWS] = 0
    throw(p, thrown)
    p[TOP], p[HELD] = thrown, UNKNOWN


def after_discarding(p: Position, card: int) -> int:
    """The phase that follows when a drawn card goes straight on the discards."""
    if p[GAME] == at.CAMBIO and card < len(POWERS):
        return POWERS[card]
    for n in range(p[at.PLAYERS] * p[at.FLIP_LATE]):
        if at.face_down(p, at.seat_at(n)) <= 1:
            return at.FLIPPING
    return at.FLIPPING if p[at.MUST_FLIP] else at.TURN


def trade_with_pool(p: Position, move: int) -> None:
    """Any move of Schwimmen. Before the first, the pool stands for the spare hand."""
    p[at.PASSES] = p[at.PASSES] + 1 if move == PASS else 0
    p[at.DRAWS] = p[at.DRAWS] + 1 if move in (PASS, KNOCK) else 0
    if move in (KEEP, SPARE):
        p[PHASE] = at.OPENING
    for slot in range(3):
        if move in (SPARE, EXCHANGE_ALL) or (move >= EXCHANGE and move % 4 == slot):
            other = POOL + ((move - EXCHANGE) // 4 if move >= EXCHANGE else slot)
            p[CARDS + slot], p[other] = p[other], p[CARDS + slot]
            if move != SPARE:
                show(p, slot)
            if move >= EXCHANGE:
                throw(p, p[other])
        elif p[at.PASSES] == p[at.PLAYERS]:
            p[POOL + slot] = UNKNOWN
    p[at.PASSES] %= p[at.PLAYERS]


def holding(position: Position, card: int) -> Position:
    """The position once a draw has brought this card."""
    p = position.copy()
    p[HELD] = card
    p[UNSEEN + card] = max(p[UNSEEN + card] - 1, 0)
    return p


def placements(p: Position) -> list[int]:
    """What can be done with a drawn card."""
    return [SWAP + slot if slot < p[at.SLOTS] else DISCARD for slot in range(p[at.SLOTS] + 1)]


def opened(blank: Position) -> Position:
    """The position as the round's first seat finds it, with every card still UNKNOWN."""
    p = blank.copy()
    for n in range(p[at.PLAYERS]):
        seat = at.seat_at(n)
        p[seat + at.ORDER] = n
        for slot in range(p[at.SLOTS]):
            seen = p[GAME] >= at.SCAT or (p[GAME] != at.GOLF6 and slot >= 2)
            p[seat + MARKS + slot] = at.DEALT if seen else BLIND
            p[seat + KNOWERS + slot] = seen << n
    return p
