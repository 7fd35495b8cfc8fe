"""From a seat's sight to the position that a network values."""

from cardgolf.engine import DISCARD, DRAWN, GRID, HAND, STOCK, Sight
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.games import LearnedGame
from cardgolf.variants.experts.position import MINE, THEIRS, UNKNOWN, Position

PLAIN = {"draw": at.DRAW, "discard": at.DISCARD, "knock": at.KNOCK, "pass": at.PASS}
PLAIN |= {"ready": at.READY, "skip": at.PASS}
BY_SLOT = {"take": at.TAKE, "swap": at.SWAP, "flip": at.FLIP}

# A seat, its move, and the card that the move put on the discards.
PastMove = tuple[int, int, int]


def golf_move(text: str) -> int:
    verb, _, slot = text.partition(" ")
    return BY_SLOT[verb] + int(slot) - 1 if slot else PLAIN[verb]


def position_moves(game: LearnedGame, sight: Sight, p: Position) -> dict[str, list[int]]:
    """The position's moves that each legal move stands for: one, or three for Scat's `take`."""
    if game.variant != "scat":
        return {text: [golf_move(text)] for text in sight.moves}
    if "draw" in sight.moves:
        takes = [at.TAKE + slot for slot in range(3)]
        return {text: takes if text == "take" else [PLAIN[text]] for text in sight.moves}
    verb = at.SWAP if p[at.HELD] else at.TAKE
    moves = {p[at.CARDS + slot]: verb + slot for slot in range(3)} | {p[at.HELD]: at.DISCARD}
    return {text: [moves[game.card(text.split()[1])]] for text in sight.moves}


def drawable(game: LearnedGame, sight: Sight) -> list[int]:
    """The cards that a draw may bring, all equally likely."""
    return [game.card(face) for face in sight.unknown(STOCK) or sight.cards(DISCARD)[:-1]]


def recall(game: LearnedGame, sight: Sight, rival: int) -> Position:
    """The round between the sight's seat, which is to move, and one rival."""
    p = game.blank()
    if game.variant == "golf4":
        for slot in (MINE + 2, MINE + 3, THEIRS + 2, THEIRS + 3):
            p[at.MARKS + slot] = at.DEALT
    p[at.TOP], history = (_scat_history if game.variant == "scat" else _golf_history)(game, sight)
    for seat, move, thrown in history:
        if seat in (sight.seat, rival):
            p = at.other_side(p) if seat == rival else p
            p[at.HELD] = p[at.CARDS + move % 8] = thrown
            p = at.after(p, move)
            p = at.other_side(p) if seat == rival else p
        elif move == at.DISCARD or at.TAKE <= move < at.FLIP:
            p[at.TOP] = thrown
    if sight.closer is not None:
        p[THEIRS + at.LAST_MOVE] = at.KNOCK
    first = min(sight.seat, rival, key=lambda seat: (seat - sight.first) % sight.players)
    p[(THEIRS if first == rival else MINE) + at.LEADS] = 1

    (_set_hands if game.variant == "scat" else _set_grids)(game, sight, rival, p)
    p[at.UNSEEN :] = [0] * (at.LENGTH - at.UNSEEN)
    restock = [] if sight.cards(STOCK) or "draw" not in sight.moves else sight.cards(DISCARD)[:-1]
    for face in (*sight.unknown(), *restock):
        p[at.UNSEEN + game.card(face)] += 1
    if (packs := getattr(sight.options, "packs", 1)) > 1:  # the networks know only one
        p[at.UNSEEN :] = [-(-count // packs) for count in p[at.UNSEEN :]]
    return p


def _golf_history(game: LearnedGame, sight: Sight) -> tuple[int, list[PastMove]]:
    """The first discard and the moves since. A move names no card, so the pile is played back.

    Cards from before a reshuffle come out as unknown.
    """
    pile = [game.card(face) for face in sight.cards(DISCARD)]
    grids = {seat: [game.card(face) for face in sight.cards(GRID[seat])] for seat in sight.seats}
    history = []
    for seat, text in reversed(sight.history):
        move, thrown = golf_move(text), UNKNOWN
        if move == at.DISCARD or at.TAKE <= move < at.FLIP:
            thrown = pile.pop() if pile else UNKNOWN
            if at.TAKE <= move < at.SWAP:
                pile.append(grids[seat][move % 8])
            if move != at.DISCARD:
                grids[seat][move % 8] = thrown
        history.append((seat, move, thrown))
    return pile[-1] if pile else UNKNOWN, history[::-1]


def _scat_history(game: LearnedGame, sight: Sight) -> tuple[int, list[PastMove]]:
    """The first discard, unless it was taken at once, and the moves since."""
    history, took = [], False
    for seat, text in sight.history:
        verb, _, face = text.partition(" ")
        if face:
            history.append((seat, at.TAKE if took else at.DISCARD, game.card(face)))
        elif verb != "take":
            history.append((seat, PLAIN[verb], UNKNOWN))
        took = verb == "take"
    return game.card(next(iter(sight.cards(DISCARD)), None)), history


def _set_grids(game: LearnedGame, sight: Sight, rival: int, p: Position) -> None:
    for side, seat in (MINE, sight.seat), (THEIRS, rival):
        for slot, face in enumerate(sight.cards(GRID[seat])):
            p[side + at.CARDS + slot] = game.card(face)
    p[at.TOP] = game.card(sight.cards(DISCARD)[-1])
    p[at.HELD] = game.card(next(iter(sight.cards(DRAWN[sight.seat])), None))


def _set_hands(game: LearnedGame, sight: Sight, rival: int, p: Position) -> None:
    p[THEIRS + at.CARDS : THEIRS + at.CARDS + 3] = map(game.card, sight.cards(HAND[rival]))
    mine = HAND[sight.seat]
    shown = dict(zip(sight.cards(mine), sight.known_to(mine, rival), strict=True))
    p[at.HELD] = UNKNOWN
    if taken := sight.notes.get("taken"):
        p[at.TOP] = game.card(taken)
        del shown[taken]
    else:
        p[at.TOP] = game.card(sight.cards(DISCARD)[-1])
    # Any card that the rival does not know may stand as the one just drawn.
    hand = sorted(shown, key=lambda face: not shown[face])
    if len(hand) == 4:
        p[at.HELD] = game.card(hand.pop())
    for slot, face in enumerate(hand):
        p[at.CARDS + slot] = game.card(face)
        p[at.MARKS + slot] = at.SHOWN if shown[face] else at.KEPT
