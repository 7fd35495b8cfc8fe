"""One round, on positions that hold every card. Plain Python that numba can compile.

It differs from the real rules in small ways. The discards go back under the stock unshuffled, and
a pass in Golf cannot answer a pass. A one-eyed jack pairs only with another, `blackjack` comes
before `knock_penalty`, and `tie_penalty` is left out.
"""

from cardgolf.variants.experts import golf, golf_table, scat
from cardgolf.variants.experts import moves as do
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.position import (
    CARDS,
    GAME,
    MARKS,
    MINE,
    OUT,
    PHASE,
    PLAYERS,
    POOL,
    SLOTS,
    TOP,
    UNKNOWN,
    UNSEEN,
    Position,
    seat_at,
)


def whole_pack(blank: Position) -> list[int]:
    return [card for card in range(64) for _ in range(blank[UNSEEN + card])]


def deal(blank: Position, stock: list[int]) -> Position:
    """Deal from the end of the stock, first to the seat that leads."""
    p = do.opened(blank)
    p[at.STOCK] = len(stock)
    for n in range(p[PLAYERS]):
        fill(p, stock, seat_at(n) + CARDS, p[SLOTS])
    fill(p, stock, TOP, p[GAME] != at.SCHWIMMEN)
    for n in range(p[PLAYERS] * (p[GAME] >= at.SCAT)):
        if hand_value(p, n) >= 31:
            p[PHASE] = at.OVER
    return p


def fill(p: Position, stock: list[int], field: int, count: int) -> None:
    """Deal a card to each of these fields that has none."""
    for place in range(field, field + count):
        if p[place] == UNKNOWN:
            if p[at.STOCK] == 0:  # what is left of the list is the discards
                for card in stock:
                    p[UNSEEN + card] += 1
                p[at.STOCK] = len(stock)
            p[place] = stock.pop()
            p[UNSEEN + p[place]] -= 1
            p[at.STOCK] -= 1


def known_to(table: Position, knowers: int) -> Position:
    """The table less the cards that none of these seats knows."""
    p = table.copy()
    for n in range(p[PLAYERS]):
        for slot in range(seat_at(n), seat_at(n) + p[SLOTS]):
            if not p[at.KNOWERS + slot] & knowers:
                p[UNSEEN + p[CARDS + slot]] += 1
                p[CARDS + slot] = UNKNOWN
    return p


def view(table: Position) -> Position:
    """What the seat to move knows."""
    return known_to(table, 1 << table[at.ORDER])


def moves(p: Position) -> list[int]:
    phase, down, closer = p[PHASE], at.face_down(p, MINE), at.closer(p)
    if phase == at.DRAWN:
        return do.placements(p)
    if phase >= at.PEEK:
        return powers(p)
    if p[GAME] == at.SCHWIMMEN:
        if p[POOL] == UNKNOWN:
            return [do.KEEP, do.SPARE]
        legal = [do.EXCHANGE + 4 * (n // 3) + n % 3 for n in range(9)]
        legal.append(do.EXCHANGE_ALL)
        legal.append(do.PASS)
        if p[at.TURNS] and not closer:
            legal.append(do.KNOCK)
        return legal
    if p[GAME] in (at.GOLF4, at.CAMBIO) and p[at.LAST_MOVE] == do.NOTHING:
        return [do.READY]
    flips = [do.FLIP + slot for slot in range(p[SLOTS]) if p[MARKS + slot] == at.BLIND]
    if phase == at.FLIPPING or p[SLOTS] - down < p[at.FLIPS]:
        if phase == at.FLIPPING and not p[at.MUST_FLIP]:
            flips.append(do.SKIP)
        return flips
    legal = [do.TAKE + slot for slot in range(p[SLOTS])]
    legal.append(do.DRAW)
    if not closer and (p[GAME] != at.GOLF6 or (p[at.MAY_KNOCK] > 0 and down <= 2)):
        legal.append(do.KNOCK)
    if p[at.MAY_PASS] and p[seat_at(p[PLAYERS] - 1) + at.LAST_MOVE] != do.PASS:
        legal.append(do.PASS)
    return legal + flips if p[at.FLIP_AS_TURN] else legal


def powers(p: Position) -> list[int]:
    """Cambio's moves after a discard."""
    legal, phase = [do.SKIP], p[PHASE]
    for target in range(4) if phase == at.PEEK else range(4, 4 * p[PLAYERS]):
        if phase not in (at.TRADE, at.KING_SEEN):
            legal.append(do.LOOK + target)
        elif not p[seat_at(target // 4) + OUT] and (phase == at.TRADE or target == p[at.LOOKED]):
            for slot in range(4):
                legal.append(do.EXCHANGE + 4 * target + slot)
    return legal


def play(table: Position, stock: list[int], move: int) -> Position:
    """The table after a move, from the side of the seat that moves next."""
    p = do.after(table, move)
    over = p[GAME] == at.GOLF6 and p[OUT] > 0 and not p[at.LAST_TURN]
    if move == do.DRAW:
        fill(p, stock, at.HELD, 1)
        stock.insert(0, p[TOP])
    elif p[GAME] == at.SCHWIMMEN:
        fill(p, stock, CARDS, 3)
        over = p[POOL] == UNKNOWN and p[at.STOCK] < 3
        fill(p, stock, POOL, 0 if over else 3)
    over |= p[GAME] >= at.SCAT and hand_value(p, 0) >= 31
    if p[PHASE] == at.TURN:
        p = at.seen_from(p, 1)
        over |= p[OUT] > 0 or (p[at.TURNS] >= p[at.TURN_LIMIT] and not at.closer(p))
    if over:
        p[PHASE] = at.OVER
    return p


def hand_value(p: Position, n: int) -> float:
    return scat.hand_value(p, scat.hand_of(p, seat_at(n)))


def lives_lost(p: Position) -> list[float]:
    hands = [hand_value(p, n) for n in range(p[PLAYERS])]
    low, high, tied = min(hands), max(hands), hands.count(min(hands)) > 1
    if high == (31 if p[GAME] == at.SCAT else 32):
        return [1.0 * (hand < high) for hand in hands]
    lost = [1.0 * (hand == low < high) for hand in hands]
    for n in range(p[PLAYERS]):
        if p[seat_at(n) + OUT] and hands[n] == low:
            if tied and p[at.TIED_KNOCKER_LOSES]:
                return [1.0 * (other == n) for other in range(p[PLAYERS])]
            if p[GAME] == at.SCAT:
                lost = [1.0 * (hand == low) for hand in hands]
                lost[n] = 0.0 if tied else 2.0
    return lost


def grid_points(p: Position) -> list[float]:
    pool = golf.unseen_pool(p)
    return [golf_table.grid_points(p, seat_at(n), pool) for n in range(p[PLAYERS])]


def scores(p: Position) -> list[float]:
    """The points or lives that each seat loses, the mover first."""
    if p[GAME] >= at.SCAT:
        return lives_lost(p)
    points = [round(total, 3) for total in grid_points(p)]
    for n in range(p[PLAYERS]):
        if p[seat_at(n) + OUT]:
            if points[n] > min(points) or points.count(points[n]) > 1:
                points[n] += p[at.KNOCK_PENALTY]
            points[n] += p[at.OUT_PENALTY] * (points[n] > min(points)) - p[at.OUT_BONUS]
    return [total - p[at.LOWEST_BONUS] * (total == min(points)) for total in points]


def margins(p: Position, lost: list[float]) -> list[float]:
    """Each seat's margin by its ORDER, given what each loses, the mover first."""
    result = [0.0] * p[PLAYERS]
    for n in range(p[PLAYERS]):
        for step in range(p[PLAYERS]):
            result[p[seat_at(n) + at.ORDER]] += at.weight(p, step) * lost[(n + step) % p[PLAYERS]]
    return result


def smoothed_scores(table: Position) -> list[float]:
    """The scores with less noise: in Golf, the luck of cards that nobody has seen is left out."""
    lost = scores(table)
    if table[GAME] < at.SCAT:
        actual, expected = grid_points(table), grid_points(known_to(table, -1))
        for n in range(table[PLAYERS]):
            lost[n] += expected[n] - actual[n]
    return lost


def estimate(p: Position) -> float:
    """How `thumb` rates its cards, lower being better."""
    if p[GAME] == at.SCAT:
        return -hand_value(p, 0)
    bare = p.copy()
    for rank in range(16):
        bare[UNSEEN + rank] = 0
    bare[at.BLACKJACK] = 0
    return round(golf_table.grid_points(bare, MINE, (1, 5.0 if p[SLOTS] == 4 else 7.0, 0.0)), 3)


def thumb(p: Position) -> int:
    """The baseline player's move."""
    legal, now = moves(p), estimate(p)
    if legal[0] == do.READY or legal[0] >= do.FLIP:
        return legal[0]
    if do.KNOCK in legal and now <= (-25 if p[GAME] == at.SCAT else 12):
        return do.KNOCK
    best = (-999.0, 0, 0)
    for slot in range(p[SLOTS]):
        worth = p[at.POINTS + p[CARDS + slot] % 16] if p[GAME] == at.SCAT else 0
        option = (now - estimate(do.after(p, legal[slot])), -worth, -slot)
        if option > best:
            best = option
    if p[PHASE] == at.DRAWN:
        return legal[-best[2]] if best[0] >= 1 else do.DISCARD
    return legal[-best[2]] if best[0] >= 3 else do.DRAW
