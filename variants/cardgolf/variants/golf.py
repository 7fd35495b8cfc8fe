"""What the Golf games share: the pack, the grid, drawing and swapping, and counting."""

from collections.abc import Generator, Iterable, Sequence
from functools import cache, lru_cache

from attrs import evolve, frozen

from cardgolf import engine
from cardgolf.engine import (
    DISCARD,
    DRAWN,
    GRID,
    JOKER,
    RANKS,
    STOCK,
    Part,
    Table,
    hookimpl,
    house_rule,
    option,
    rank,
    standard_pack,
)
from cardgolf.variants import golf_endings

TURN = """
On your turn, draw the top card of the stock, which only you see, and then swap it for one of
your cards or discard it. Or take the top discard in place of one of your cards. The card that
you give up goes face up on the discards.
"""
POINTS = """
A joker scores {joker}, a king {king}, an ace {ace}, a two {two}, three to nine their face, a ten
{ten}, and a jack or a queen {court}. {one_eyed_jacks}
"""
WINNER = """
The lowest total after the last round wins. Ruling: equal lowest totals share the win.
"""
PILES = (engine.pile(STOCK), engine.pile(DISCARD, "all"), engine.row(DRAWN, "owner"))
VALUES, PAIRS = "Card values", "Pairs and lines"


@frozen(slots=False)
class PackOptions(engine.Options):
    rounds: int = option(9, "Rounds in a game")
    packs: int = option(1, "Packs of 52 cards", 1, 4)
    jokers: int = option(2, "Jokers in each pack", 0, 8)


def _keep_negatives(
    cards: Sequence[str], options: "Options"
) -> Generator[None, list[Part], list[Part]]:
    def kept(part: Part) -> Part:
        faces = [cards[slot - 1] for slot in part.slots]
        if part.label in ("", "four of a kind") or (faces[0] == JOKER and options.joker_pair):
            return part
        return evolve(part, points=sum(min(points(options)[face], 0) for face in faces))

    return [kept(part) for part in (yield)]


@frozen
class Options(PackOptions, golf_endings.Options):
    joker: int = house_rule(-2, "Points for a joker", -50, 50, group=VALUES)
    king: int = house_rule(0, "Points for a king", -50, 50, group=VALUES)
    court: int = option(10, "Points for a jack or a queen", -50, 50, group=VALUES)
    ten: int = house_rule(10, "Points for a ten", -50, 50, group=VALUES)
    two: int = option(2, "Points for a two", -50, 50, group=VALUES)
    ace: int = house_rule(1, "Points for an ace", -50, 50, group=VALUES)
    one_eyed_jacks: bool = house_rule(
        False,
        "One-eyed jacks score 0",
        group=VALUES,
        rule="The jacks of hearts and spades score 0, and still pair with any jack.",
    )
    joker_pair: int = option(
        0,
        "Points for paired jokers together",
        -50,
        50,
        group=PAIRS,
        rule="Paired jokers score {joker_pair} together.",
    )
    negative_pairs: bool = house_rule(
        False,
        "Paired cards below zero keep their points",
        group=PAIRS,
        rule="Paired cards that are below zero keep their points.",
        worth=_keep_negatives,
    )


@hookimpl
def pack(options: PackOptions) -> list[str]:
    return standard_pack(options.packs, options.jokers)


def deal_grids(table: Table, size: int) -> None:
    for seat in table.seats:
        table.deal(STOCK, GRID[seat], size)
    table.deal(STOCK, DISCARD)


def by_slot(verb: str, size: int) -> tuple[str, ...]:
    return tuple(f"{verb} {slot}" for slot in range(1, size + 1))


@cache
def turn_moves(size: int, drawn: int, may_pass: bool = False) -> tuple[str, ...]:
    """A turn's first moves, or its second once a card is drawn."""
    if drawn:
        return (*by_slot("swap", size), "discard")
    return ("draw", *by_slot("take", size), *["pass"] * may_pass)


def play_turn(table: Table, move: str, face_up: bool = False) -> None:
    """Move the cards for `draw`, `discard`, `swap N` or `take N`."""
    grid, drawn = GRID[table.turn], DRAWN[table.turn]
    verb, slot = _parsed(move)
    if verb == "take":
        table.exchange(grid, slot, DISCARD, face_up=face_up)
    elif verb == "draw":
        table.draw(drawn)
    elif verb == "discard":
        table.move(drawn, DISCARD)
    elif verb == "swap":
        table.move(grid, DISCARD, slot)
        table.move(drawn, grid, slot=slot, face_up=face_up)


@lru_cache(maxsize=256)
def _parsed(move: str) -> tuple[str, int]:
    verb, _, slot = move.partition(" ")
    return verb, int(slot) if slot.isdecimal() else 0


def end_opening(table: Table) -> None:
    """The mover has made their opening moves; turns begin when everyone has."""
    table.turn = table.next_seat()
    if table.turn == table.first:
        table.notes["phase"] = "turn"


def count(cards: Sequence[str], lines: Iterable[Sequence[int]], options: Options) -> list[Part]:
    """A grid's points, where a line of two or three cancels if it is all of one rank."""
    ranks = list(map(rank, cards))
    worths = points(options)
    parts = {slot: _alone(slot, worths[card]) for slot, card in enumerate(cards, 1)}
    for line in lines:
        first = ranks[line[0] - 1]
        if first == ranks[line[-1] - 1] == ranks[line[1] - 1]:
            slots = tuple(sorted({slot for crossed in line for slot in parts[crossed].slots}))
            label = {2: "pair", 3: "three of a kind"}.get(len(slots), "lines that cross")
            part = Part(slots, options.joker_pair if first == JOKER else 0, label)
            parts |= dict.fromkeys(slots, part)
    return [part for slot, part in parts.items() if slot == part.slots[0]]


@cache
def _alone(slot: int, points: int) -> Part:
    return Part((slot,), points)


def points(options: Options) -> dict[str, int]:
    """What each face scores alone."""
    o = options
    return _points(o.ace, o.two, o.ten, o.court, o.king, o.joker, o.one_eyed_jacks)


@lru_cache(maxsize=256)
def _points(
    ace: int, two: int, ten: int, court: int, king: int, joker: int, one_eyed_jacks: bool
) -> dict[str, int]:
    ranks = dict(zip(RANKS, (ace, two, *range(3, 10), ten, court, court, king), strict=True))
    faces = {face: ranks[rank(face)] for face in standard_pack()} | {JOKER: joker}
    return faces | dict.fromkeys(("JH", "JS") if one_eyed_jacks else (), 0)
