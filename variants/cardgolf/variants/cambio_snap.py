"""Cambio's house rule `snap`: throw a matching card on the discards, out of turn."""

from collections.abc import Generator, Sequence

from attrs import evolve

from cardgolf.engine import (
    DISCARD,
    DRAWN,
    GRID,
    Offer,
    Table,
    Tap,
    Variant,
    grid,
    house_rule,
    rank,
    say,
)
from cardgolf.variants import golf

MOST_CARDS = 8

Moves = Generator[None, Sequence[str], Sequence[str]]


def _with_gaps() -> Generator[None, Variant, Variant]:
    return evolve((yield), zones=(*golf.PILES, grid(GRID, columns=2, gaps=True)))


def _why_no_snap(table: Table) -> str | None:
    if table.notes["phase"] != "turn" or table.count(DRAWN[table.turn]):
        return "You can snap only at the start of a turn."
    if table.mover == table.closer:
        return "A knocker cannot snap."
    if table.notes.get("barred", 0) >> table.mover & 1:  # one bit for each seat
        return "You cannot snap this discard."
    if table.count(GRID[table.mover]) == MOST_CARDS:
        return "A player with eight cards cannot snap."
    return None


def _snaps(table: Table) -> list[str]:
    return [] if _why_no_snap(table) else [f"snap {n}" for n in table.slots(GRID[table.mover])]


def _moves_by_slot(table: Table) -> Moves:
    moves = yield
    if moves[0] not in ("draw", "swap 1"):
        return moves
    slots = table.slots(GRID[table.turn])
    if moves[0] == "draw":
        return ["draw", *(f"take {slot}" for slot in slots), *["knock"] * ("knock" in moves)]
    return [*(f"swap {slot}" for slot in slots), "discard"]


def _play(table: Table, move: str) -> Generator[None, None, None]:
    verb, *slot = move.split()
    if verb == "snap":
        _snap(table, table.mover, int(slot[0]))
    else:
        if verb in ("take", "swap", "discard"):
            table.notes.pop("barred", None)
        yield
    for _ in table.seats:
        if not table.count(GRID[table.turn]):
            table.end_turn()


def _snap(table: Table, seat: int, slot: int) -> None:
    mine = GRID[seat]
    blanks = {"seat": seat, "card": (card := table.cards(mine)[slot - 1]), "slot": slot}
    if rank(card) == rank(table.top(DISCARD)):
        table.move(mine, DISCARD, slot)
        table.notes["barred"] = (1 << table.players) - 1
        table.tell(say("{seat} snaps {card} from slot {slot}.", **blanks))
        if not table.count(mine):
            table.call_last_turns(seat)
    else:
        table.show(mine, slot)
        table.hide(mine)
        table.draw(mine)
        table.notes["barred"] = table.notes.get("barred", 0) | 1 << seat
        table.tell(say("{seat} snaps {card} from slot {slot} wrongly, and gets a card.", **blanks))


def _offer(table: Table, move: str) -> Generator[None, Offer | None, Offer | None]:
    if not move.startswith("snap"):
        return (yield)
    slot = int(move.split()[1])
    return Offer(say("Snap slot {slot}", slot=slot), [Tap(GRID[table.mover], slot)])


def _why_not(table: Table, move: str) -> Generator[None, str | None, str | None]:
    return _why_no_snap(table) if move.startswith("snap") else (yield)


def _possible_moves() -> Moves:
    more = [golf.by_slot(verb, MOST_CARDS) for verb in ("take", "swap", "snap")]
    return list(dict.fromkeys([*(yield), *more[0], *more[1], *more[2]]))


OPTION = house_rule(
    False,
    "Snap a matching card, out of turn",
    group="",
    rule="At the start of a turn, until the mover moves, any player but a knocker may snap: throw"
    " one of their own cards at the top discard. If the ranks match, it stays there, gives no power"
    " and cannot itself be snapped. If not, everyone learns the card, it goes back, and the player"
    " gets another from the stock, unseen, and cannot snap that discard again. A player with eight"
    " cards cannot snap. A player with no cards takes no more turns, and counts as having knocked"
    " if nobody has.",
    otherwise="There is no throwing in out of turn.",
    variant=_with_gaps,
    interruptions=_snaps,
    moves=_moves_by_slot,
    play=_play,
    offer=_offer,
    why_not=_why_not,
    possible_moves=_possible_moves,
    hand_size=lambda: None,
)
