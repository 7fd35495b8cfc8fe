"""One two-player round, on positions that hold every card. Plain Python that numba can compile.

It differs from the real rules in three ways. A round is scored as it lies when the stock runs out
or after 40 turns each, and a pass cannot answer a pass.
"""

from cardgolf.variants.experts import golf, scat
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.position import (
    CARDS,
    GAME,
    LAST_MOVE,
    MARKS,
    MINE,
    SLOTS,
    THEIRS,
    TOP,
    UNSEEN,
    Position,
)

TURN_LIMIT = 40


def whole_pack(blank: Position) -> list[int]:
    return [card for card in range(64) for _ in range(blank[UNSEEN + card])]


def deal(blank: Position, stock: list[int]) -> Position:
    """Deal from the end of the stock, first to the seat that leads."""
    p = blank.copy()
    p[at.LEADS] = 1
    for seat in (MINE, THEIRS):
        for slot in range(p[SLOTS]):
            p[seat + CARDS + slot] = card = stock.pop()
            p[UNSEEN + card] -= 1
            if p[GAME] == at.SCAT or (p[GAME] == at.GOLF4 and slot >= 2):
                p[seat + MARKS + slot] = at.DEALT
    p[TOP] = stock.pop()
    p[UNSEEN + p[TOP]] -= 1
    return p


def view(table: Position) -> Position:
    """What the seat to move knows."""
    p = table.copy()
    for seat in (MINE, THEIRS):
        for slot in range(seat, seat + p[SLOTS]):
            if p[MARKS + slot] == at.BLIND or (seat == THEIRS and p[MARKS + slot] != at.SHOWN):
                p[UNSEEN + p[CARDS + slot]] += 1
                p[CARDS + slot] = at.UNKNOWN
    return p


def face_up(p: Position, seat: int) -> int:
    count = 0
    for slot in range(p[SLOTS]):
        count += p[seat + MARKS + slot] == at.SHOWN
    return count


def moves(p: Position) -> list[int]:
    if p[LAST_MOVE] == at.DRAW:
        return at.placements(p)
    if p[GAME] == at.GOLF4 and p[LAST_MOVE] == at.NOTHING:
        return [at.READY]
    if p[GAME] == at.GOLF6 and face_up(p, MINE) < 2:
        return [at.FLIP + slot for slot in range(6) if p[MARKS + slot] == at.BLIND]
    legal = [at.TAKE + slot for slot in range(p[SLOTS])]
    legal.append(at.DRAW)
    if p[GAME] != at.GOLF6 and p[THEIRS + LAST_MOVE] != at.KNOCK:
        legal.append(at.KNOCK)
    if p[at.MAY_PASS] and p[THEIRS + LAST_MOVE] != at.PASS:
        legal.append(at.PASS)
    return legal


def play(table: Position, stock: list[int], move: int) -> Position:
    """The table after a move, from the side of the seat that moves next."""
    p = at.after(table, move)
    if move == at.DRAW:
        return at.holding(p, stock.pop())
    return p if move >= at.FLIP and face_up(p, MINE) < 2 else at.other_side(p)


def is_over(p: Position, stock: list[int]) -> bool:
    if p[LAST_MOVE] == at.DRAW:
        return False
    if p[LAST_MOVE] == at.KNOCK or len(stock) == 0 or p[at.TURNS] == TURN_LIMIT:
        return True
    if p[GAME] == at.SCAT:
        return max(hand_value(p, MINE), hand_value(p, THEIRS)) == 31
    return p[GAME] == at.GOLF6 and face_up(p, THEIRS) == 6


def hand_value(p: Position, seat: int) -> int:
    return scat.hand_value(p, scat.hand_of(p, seat))


def score(p: Position) -> float:
    """The points or lives that the seat to move loses; its unknown cards count as their mean."""
    if p[GAME] == at.GOLF4:
        return golf.four_points(p, MINE, golf.unseen_pool(p))
    if p[GAME] == at.GOLF6:
        return golf.six_points(p, MINE, golf.unseen_pool(p))
    mine, theirs = hand_value(p, MINE), hand_value(p, THEIRS)
    if mine < theirs:
        return 2.0 if p[LAST_MOVE] == at.KNOCK and theirs < 31 else 1.0
    return 1.0 if mine == theirs < 31 and p[THEIRS + LAST_MOVE] == at.KNOCK else 0.0


def margin(table: Position) -> float:
    """The round's result for the seat that leads."""
    return (score(at.other_side(table)) - score(table)) * (1 if table[at.LEADS] else -1)


def smoothed_margin(table: Position) -> float:
    """The same with less noise: in Golf, the luck of cards that nobody has seen is left out."""
    if table[GAME] == at.SCAT:
        return margin(table)
    return (score(view(at.other_side(table))) - score(view(table))) * (1 if table[at.LEADS] else -1)


def estimate(p: Position) -> int:
    """How `thumb` rates its cards, lower being better."""
    if p[GAME] == at.SCAT:
        return -hand_value(p, MINE)
    bare = p.copy()
    for rank in range(16):
        bare[UNSEEN + rank] = 0
    if p[GAME] == at.GOLF4:
        return round(golf.four_points(bare, MINE, (1, 5.0, 0.0)))
    return round(golf.six_points(bare, MINE, (1, 7.0, 0.0)))


def thumb(p: Position) -> int:
    """The baseline player's move."""
    legal, now = moves(p), estimate(p)
    if legal[0] == at.READY or legal[0] >= at.FLIP:
        return legal[0]
    if at.KNOCK in legal and now <= (-25 if p[GAME] == at.SCAT else 12):
        return at.KNOCK
    best = (-99, 0, 0)
    for slot in range(p[SLOTS]):
        worth = p[at.POINTS + p[CARDS + slot] % 16] if p[GAME] == at.SCAT else 0
        option = (now - estimate(at.after(p, legal[slot])), -worth, -slot)
        if option > best:
            best = option
    if p[LAST_MOVE] == at.DRAW:
        return legal[-best[2]] if best[0] >= 1 else at.DISCARD
    return legal[-best[2]] if best[0] >= 3 else at.DRAW
