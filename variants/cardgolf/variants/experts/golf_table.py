"""What the table networks are shown of any Golf game, Cambio included.

A card is known by its points and not by its rank, so that one network serves any house rules. The
network learns only what play will add to the margin as the cards lie.
"""

from itertools import accumulate

from cardgolf.variants.experts import golf
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.golf import Pool
from cardgolf.variants.experts.moves import PASS
from cardgolf.variants.experts.position import (
    AMOUNTS,
    CARDS,
    GAME,
    KNOWERS,
    MARKS,
    PLAYERS,
    POINTS,
    SLOTS,
    THEIRS,
    UNKNOWN,
    UNSEEN,
    Features,
    Position,
)

# By mark, a first guess at a hidden card's points, as a share of the mean: players keep low cards.
GUESS = (1.0, 0.8, 0.45, 1.0)


def line_mates(p: Position, seat: int, slot: int, across: bool) -> tuple[int, int]:
    """The other cards of a slot's column or row. The second is -1 in a line of two."""
    grid = seat + CARDS
    if p[SLOTS] == 4:
        return p[grid + (slot ^ (1 if across else 2))], -1
    if across:
        first = grid + slot - slot % 3
        return p[first + (slot + 1) % 3], p[first + (slot + 2) % 3]
    if p[SLOTS] < 9:
        return p[grid + (slot + p[SLOTS] // 2) % p[SLOTS]], -1
    return p[grid + (slot + 3) % 9], p[grid + (slot + 6) % 9]


def card_points(p: Position, seat: int, slot: int, pool: Pool) -> float:
    """What a card scores: exact if its lines are known, and else close to the mean."""
    size, mean, twins = pool
    rank = p[seat + CARDS + slot]
    points = p[POINTS + rank] if rank else mean * GUESS[p[seat + MARKS + slot]]
    for across in range(0 if p[GAME] == at.CAMBIO else 1 + (p[SLOTS] == 4 or p[at.ROWS] > 0)):
        one, other = line_mates(p, seat, slot, across > 0)
        line = max(rank, one, other)
        if line == UNKNOWN:
            points -= twins if other < 0 else 0
        elif (rank == line or not rank) and (one == line or not one) and not 0 < other < line:
            chance = (p[UNSEEN + line] / size) ** ((not rank) + (not one) + (not other))
            whole = p[at.PAIRED + line] / (2 if other < 0 else 3)
            points += chance * (whole - (points if rank else p[POINTS + line]))
    return points


def grid_points(p: Position, seat: int, pool: Pool) -> float:
    total, known, alike, columns = 0.0, 0, 0, 0
    for slot in range(p[SLOTS]):
        rank = p[seat + CARDS + slot]
        total += card_points(p, seat, slot, pool)
        known += rank != UNKNOWN
        alike += rank == p[seat + CARDS] != UNKNOWN
        if p[SLOTS] == 6 and slot < 3 and rank == p[seat + CARDS + slot + 3] != UNKNOWN:
            if columns >> rank & 1:
                total += p[at.TWO_COLUMNS] + p[at.JACK_COLUMNS] * (rank == golf.JACK)
            columns ^= 1 << rank
    if p[GAME] == at.GOLF4 and alike == 4:
        return -6.0
    return 0.0 if p[at.BLACKJACK] and known == p[SLOTS] and abs(total - 21) < 0.01 else total


GRADES, STATES = 19, 14


def grade(p: Position, card: int) -> int:
    """A number below GRADES for a card's points. Each of -1 to 10 has its own."""
    points = p[POINTS + card]
    if points < -1:
        return 1 + (points > -8) + (points > -4)
    return min(points, 11) + 5 + (points > 15) + (points > 27) if card else 0


def line_state(p: Position, seat: int, slot: int) -> int:
    """A number below STATES: how near a card is to cancelling, and if it is its line's worst."""
    rank = p[seat + CARDS + slot]
    one, other = line_mates(p, seat, slot, False)
    if p[SLOTS] == 4:
        other = line_mates(p, seat, slot, True)[0]
    same = (one == rank) + (other == rank) if rank else 0
    state = 5 if 0 < one == other != rank else 3 * same + (not one) + (not other)
    return 2 * state + (p[POINTS + rank] >= max(p[POINTS + one], p[POINTS + max(other, 0)]))


ME, NEXT, RIVAL, PARTNER = range(4)
(
    CARD,  # for ME, NEXT and the others
    SECRET,  # the same
    SECRET_FOR,  # the same
    OUTS,
    SEAT_DOWN,  # for each of the four parts
    SEAT_LEAD,  # the same
    RACE,
    OFFER,
    NEXT_LEFT,
    MY_TURNS,
    TURNS_LEFT,
    STAGE,
    PHASE,
    RULE,
    ROWS,
) = accumulate(
    (
        *(3 * GRADES * STATES, 3 * 16, 3 * GRADES, 4 * GRADES, 4 * 20, 4 * 17, 100, 4 * GRADES),
        *(GRADES, 12, 5, 9 * 5, 10, len(at.OPTIONS)),
    ),
    initial=AMOUNTS,
)


def add_cards(rows: list[int], p: Position, seat: int, part: int, pool: Pool) -> None:
    me, holder = 1 << p[at.ORDER], 1 << p[seat + at.ORDER]
    for slot in range(p[SLOTS]):
        rank, knowers = p[seat + CARDS + slot], p[seat + KNOWERS + slot]
        # Whether its holder knows it, and whether the other side does.
        known = 2 * (knowers & holder > 0) + (knowers & (~me if part == ME else me) > 0)
        state = known if p[GAME] == at.CAMBIO else line_state(p, seat, slot)
        rows.append(CARD + (part * GRADES + grade(p, rank)) * STATES + state)
        if p[GAME] != at.GOLF6:
            rows.append(SECRET + 16 * part + 4 * p[seat + MARKS + slot] + known)
            if not rank and p[seat + MARKS + slot] == at.KEPT:
                rows.append(SECRET_FOR + part * GRADES + grade(p, p[seat + at.REPLACED + slot]))
        if part == ME and rank and p[GAME] != at.CAMBIO and (state >= 6) == (p[SLOTS] == 9):
            rows.append(OUTS + 4 * grade(p, rank) + min(42 * p[UNSEEN + rank] // pool[0], 3))


def describe(p: Position) -> Features:
    pool, closer, phase = golf.unseen_pool(p), at.closer(p), p[at.PHASE]
    mine = grid_points(p, at.MINE, pool)
    ending = 3 + (closer == 1) if closer else 2 * p[at.OUT] or int(p[at.LAST_MOVE] == PASS)
    rows = [STAGE + 5 * min(p[PLAYERS], 8) + ending, PHASE + phase]
    # Once the mover's grid is final, nothing but its points counts.
    final = ending >= 2 and phase == at.TURN and (p[GAME] != at.CAMBIO or closer == 1)
    lead, lowest, my_down, least_down = 0.0, 999.0, 0, 9
    for n in range(p[PLAYERS]):
        seat = at.seat_at(n)
        part = min(n, RIVAL) if n == 0 or not at.is_partner(p, n) else PARTNER
        points = grid_points(p, seat, pool) if n else mine
        lead += at.weight(p, n) * (points - p[at.OUT_BONUS] * p[seat + at.OUT])
        down = 0
        for slot in range(p[SLOTS]):
            down += not p[seat + KNOWERS + slot] >> p[seat + at.ORDER] & 1
        rows.append(SEAT_DOWN + 20 * part + 2 * down + p[seat + at.OUT])
        if n:
            rows.append(SEAT_LEAD + 17 * part + int(min(max((points - mine) / 3 + 8.5, 0), 16)))
            lowest, least_down = min(lowest, points), min(least_down, down)
        else:
            my_down = down
        if n == 1 or (p[GAME] != at.GOLF6 if n else not final):
            add_cards(rows, p, seat, min(n, RIVAL), pool)
    rows.append(RACE + 10 * my_down + least_down)
    rows.append(MY_TURNS + min(p[THEIRS + at.TURNS], 11))
    rows.append(TURNS_LEFT + min(max(p[at.TURN_LIMIT] - p[at.TURNS], 0), 4))
    rows.append(NEXT_LEFT + grade(p, max(p[THEIRS + at.REFUSED], p[THEIRS + at.REJECTED])))
    if phase != at.DRAWN and closer != 1:
        wanted = 0
        for slot in range(p[SLOTS]):
            if p[THEIRS + CARDS + slot] == p[at.TOP] != UNKNOWN:
                wanted = max(wanted, 1 + line_state(p, THEIRS, slot) // 6)
        rows.append(OFFER + 4 * grade(p, p[at.TOP]) + wanted)
    for rule in range(at.RULES, at.TURN_LIMIT):
        if p[rule] and rule != at.FLIPS:
            rows.append(RULE + rule - at.RULES)
    penalty, richness = p[at.KNOCK_PENALTY] + p[at.OUT_PENALTY], 0.0
    for rank in range(1, 16):
        richness += p[UNSEEN + rank] * min(p[POINTS + rank] - 3, 0) / pool[0]
    standing = (mine / p[SLOTS] / 2 - 2, lead / 12, (lowest - mine) / 12, pool[1] / 2 - 3)
    stakes = (min(penalty, 40) / 10, min(p[at.OUT_BONUS], 30) / 5, min(p[at.LOWEST_BONUS], 30) / 5)
    return lead, rows, (*standing, 2 * richness + 1, *stakes)
