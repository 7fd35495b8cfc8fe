"""From a seat's sight to the position that a network values."""

from cardgolf.engine import DISCARD, DRAWN, GRID, HAND, STOCK, Sight
from cardgolf.variants.experts import moves as do
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import Setup
from cardgolf.variants.experts.position import GAME, UNKNOWN, Position

PLAIN = {"draw": do.DRAW, "discard": do.DISCARD, "knock": do.KNOCK, "pass": do.PASS}
PLAIN |= {"ready": do.READY, "skip": do.SKIP, "keep": do.KEEP, "spare": do.SPARE}
PLAIN |= {"exchange all": do.EXCHANGE_ALL}
BY_SLOT = {"take": do.TAKE, "swap": do.SWAP, "flip": do.FLIP}

# A seat, its move, and the card that the move put on the discards or in the pool.
PastMove = tuple[int, int, int]


def position_moves(game: Setup, sight: Sight, p: Position) -> dict[str, list[int]]:
    """The position's moves that each legal move stands for: one, or three for Scat's `take`."""
    if p[GAME] < at.SCAT:
        return {text: [_golf_move(text, sight.seat, sight.players)] for text in sight.moves}
    hand, pool = p[at.CARDS : at.CARDS + 3], p[at.POOL : at.POOL + 3]

    def moves(text: str) -> list[int]:
        if text in PLAIN:
            return [PLAIN[text]]
        match [game.cards[face] for face in text.split()[1:]]:
            case [mine, other]:
                return [do.EXCHANGE + 4 * pool.index(other) + hand.index(mine)]
            case [card] if card in hand:
                return [(do.SWAP if p[at.HELD] else do.TAKE) + hand.index(card)]
            case [_]:
                return [do.DISCARD]
        return [do.TAKE + slot for slot in range(3)]

    return {text: moves(text) for text in sight.moves}


def _golf_move(text: str, mover: int, players: int) -> int:
    verb, *words = text.split()
    match [int(word) for word in words]:
        case [slot]:
            return BY_SLOT[verb] + slot - 1
        case [seat, slot]:
            return do.LOOK + 4 * ((seat - mover) % players) + slot - 1
        case [mine, seat, slot]:
            return do.EXCHANGE + 16 * ((seat - mover) % players) + 4 * (slot - 1) + mine - 1
    return PLAIN[verb]


def drawable(game: Setup, sight: Sight) -> list[int]:
    """The cards that a draw may bring, all equally likely."""
    return [game.cards[face] for face in sight.unknown(STOCK) or sight.cards(DISCARD)[:-1]]


def recall(game: Setup, sight: Sight) -> Position:
    """The round as the sight's seat, which is to move, knows it."""
    p, mover = do.opened(game.blank), sight.first
    place = {seat: n for n, seat in enumerate(sight.seats)}
    p[at.TOP], history = (_hand_history if p[GAME] >= at.SCAT else _grid_history)(game, sight)
    for seat, move, thrown in history:
        p, mover = at.seen_from(p, place[seat] - place[mover]), seat
        p[at.HELD] = p[at.CARDS + (move % 16 if move < do.FLIP else 0)] = thrown
        p = do.after(p, move)
    p = at.seen_from(p, place[sight.seat] - place[mover])
    seats = sorted(sight.seats, key=lambda seat: (seat - sight.seat) % sight.players)
    for n, seat in enumerate(seats):  # a forgotten card can put the count of turns out
        p[at.seat_at(n) + at.TURNS] = sight.turns[seat]
    p[at.TOP] = game.cards[next(reversed(sight.cards(DISCARD)), None)]
    p[at.STOCK] = len(sight.cards(STOCK))
    (_set_hands if p[GAME] >= at.SCAT else _set_grids)(game, sight, seats, p)
    p[at.UNSEEN : at.LENGTH] = [0] * (at.LENGTH - at.UNSEEN)
    restock = [] if p[at.STOCK] or "draw" not in sight.moves else sight.cards(DISCARD)[:-1]
    for face in (*sight.unknown(), *restock):
        p[at.UNSEEN + game.cards[face]] += 1
    return p


def _grid_history(game: Setup, sight: Sight) -> tuple[int, list[PastMove]]:
    """The first discard and the moves since. A move names no card, so the pile is played back.

    Cards from before a reshuffle come out as unknown.
    """
    pile = [game.cards[face] for face in sight.cards(DISCARD)]
    grids = {seat: [game.cards[face] for face in sight.cards(GRID[seat])] for seat in sight.seats}
    history = []
    for seat, text in reversed(sight.history):
        move, thrown, grid = _golf_move(text, seat, sight.players), UNKNOWN, grids[seat]
        if move >= do.EXCHANGE:
            mine, other, slot = map(int, text.split()[1:])
            grid[mine - 1], grids[other][slot - 1] = grids[other][slot - 1], grid[mine - 1]
        elif move == do.DISCARD or do.TAKE <= move < do.FLIP:
            thrown = pile.pop() if pile else UNKNOWN
            if do.TAKE <= move < do.SWAP:
                pile.append(grid[move % 16])
            if move != do.DISCARD:
                grid[move % 16] = thrown
        history.append((seat, move, thrown))
    return pile[-1] if pile else UNKNOWN, history[::-1]


def _hand_history(game: Setup, sight: Sight) -> tuple[int, list[PastMove]]:
    """The first discard, unless it was taken at once, and the moves since."""
    history, took = [], False
    for seat, text in sight.history:
        verb, *faces = text.split()
        if text in PLAIN:
            history.append((seat, PLAIN[text], UNKNOWN))
        elif faces:
            move = do.EXCHANGE if verb == "exchange" else do.TAKE if took else do.DISCARD
            history.append((seat, move, game.cards[faces[0]]))
        took = verb == "take"
    return game.cards[next(iter(sight.cards(DISCARD)), None)], history


def _set_grids(game: Setup, sight: Sight, seats: list[int], p: Position) -> None:
    for n, seat in enumerate(seats):
        for slot, face in enumerate(sight.cards(GRID[seat])):
            p[at.seat_at(n) + at.CARDS + slot] = game.cards[face]
            if face is None:  # it may have been forgotten
                p[at.seat_at(n) + at.KNOWERS + slot] &= ~(1 << p[at.ORDER])
    p[at.HELD] = game.cards[next(iter(sight.cards(DRAWN[sight.seat])), None)]


def _set_hands(game: Setup, sight: Sight, seats: list[int], p: Position) -> None:
    for n, seat in enumerate(seats[1:], 1):
        start = at.seat_at(n) + at.CARDS
        p[start : start + 3] = [game.cards[face] for face in sight.cards(HAND[seat])]
    if p[GAME] == at.SCHWIMMEN:
        p[at.STOCK] += len(sight.cards("spare"))
        p[at.POOL : at.POOL + 3] = [game.cards[face] for face in sight.cards("pool") or [None] * 3]
    mine = HAND[sight.seat]
    shown = dict(zip(sight.cards(mine), sight.known_to(mine, seats[1]), strict=True))
    if taken := sight.notes.get("taken"):
        p[at.TOP] = game.cards[taken]
        del shown[taken]
    # Any card that the next seat does not know may stand as the one just drawn.
    hand = sorted(shown, key=lambda face: not shown[face])
    p[at.HELD] = game.cards[hand.pop()] if len(hand) == 4 else UNKNOWN
    for slot, face in enumerate(hand):
        p[at.CARDS + slot] = game.cards[face]
        p[at.MARKS + slot] = at.SHOWN if shown[face] else at.KEPT
