"""Cambio: Four-card Golf without pairs, where a discarded card may have a power."""

from collections.abc import Iterable, Sequence
from itertools import product

from attrs import frozen

from cardgolf.engine import (
    DISCARD,
    GRID,
    RANKS,
    Offer,
    Part,
    Table,
    Tap,
    Variant,
    hookimpl,
    option,
    rank,
    say,
)
from cardgolf.variants import golf, golf4, rulebook

RULES = f"""
Remember your four cards, spy on the others', and trade your way to the lowest score.

Each player gets four cards face down, and may look once at the near two, slots 3 and 4.
{golf.TURN}
Discarding a card straight from the stock, and only that, gives its power, which you may skip. With
a 7 or an 8, look at one of your cards. With a 9 or a 10, look at one of another player's. With a
jack or a queen, exchange one of yours with another player's, unseen. With a black king, look at
another player's card and then exchange or not. Ruling: the king's exchange is for the card just
looked at. There is no throwing in out of turn.

Instead of drawing or taking you may knock. Everyone else has one last turn and cannot knock. A
knocker's cards can no longer be exchanged, and a knocker who is not lowest alone adds 10.

A joker scores 0, a red king −1, an ace 1, two to ten their face, and the other court cards 10.
Pairs count for nothing.
{golf.WINNER}{rulebook.ORDER}{rulebook.RESTOCK}{rulebook.LIMIT}"""

SLOTS = (1, 2, 3, 4)
POWERS = dict.fromkeys("78", "peek") | dict.fromkeys("9T", "spy") | dict.fromkeys("JQ", "trade")
POWERS |= dict.fromkeys(("KS", "KC"), "king")
POINTS = {face: min(pips, 10) for pips, face in enumerate(RANKS, 1)} | {"JK": 0, "KH": -1, "KD": -1}
PROMPTS = {
    "peek": "Look at one of your cards, or skip.",
    "spy": "Look at another player's card, or skip.",
    "king": "Look at another player's card, which you may then exchange, or skip.",
    "trade": "Exchange one of your cards with another player's, or skip.",
    "seen": "Remember this card: you will not see it again.",
    "king seen": "Exchange it for one of your cards, or skip.",
}


@frozen
class Options(golf.PackOptions):
    rounds: int = option(5, "Rounds in a game")
    knock_penalty: int = option(10, golf4.PENALTY, 0, 100)


pack, deal, hand_size = golf.pack, golf4.deal, golf4.hand_size


@hookimpl
def variant() -> Variant:
    return Variant(
        name="cambio",
        title="Cambio",
        rules=RULES,
        players=range(2, 7),
        zones=golf4.ZONES,
        options=Options,
        catalogues=rulebook.CATALOGUES,
    )


def looks(seats: Iterable[int]) -> list[str]:
    return [f"look {seat} {slot}" for seat in seats for slot in SLOTS]


def exchanges(seats: Iterable[int], slots: Iterable[int] = SLOTS) -> list[str]:
    return [f"exchange {mine} {seat} {slot}" for mine, seat, slot in product(SLOTS, seats, slots)]


@hookimpl
def moves(table: Table) -> Sequence[str]:
    others = [seat for seat in table.seats if seat != table.turn]
    traders = [seat for seat in others if seat != table.closer]
    match table.notes["phase"]:
        case "peek":
            return [*looks([table.turn]), "skip"]
        case "spy" | "king":
            return [*looks(others), "skip"]
        case "trade":
            return [*exchanges(traders), "skip"]
        case "king seen":
            return [*exchanges({table.notes["seat"]} & {*traders}, [table.notes["slot"]]), "skip"]
        case "seen":
            return ["ready"]
    return golf4.moves(table)


@hookimpl
def play(table: Table, move: str) -> None:
    notes = table.notes
    verb, *numbers = move.split()
    if verb == "discard":
        golf.play_turn(table, move)
        card = table.top(DISCARD)
        if power := POWERS.get(card) or POWERS.get(rank(card)):
            notes["phase"] = power
            return
    elif notes["phase"] not in PROMPTS:
        golf4.play(table, move)
        return
    elif verb == "look":
        seat, slot = map(int, numbers)
        table.show(GRID[seat], slot, to=table.turn)
        notes.update(
            phase="king seen" if notes["phase"] == "king" else "seen", seat=seat, slot=slot
        )
        return
    if "seat" in notes:
        table.hide(GRID[notes["seat"]])
    if verb == "exchange":
        mine, seat, slot = map(int, numbers)
        table.exchange(GRID[table.turn], mine, GRID[seat], slot)
    table.notes = {"phase": "turn"}
    table.end_turn()


@hookimpl
def worth(cards: Sequence[str]) -> list[Part]:
    return [Part((n,), POINTS.get(card, POINTS[rank(card)])) for n, card in enumerate(cards, 1)]


@hookimpl
def score(table: Table) -> list[float]:
    grids = [worth(table.cards(GRID[seat])) for seat in table.seats]
    return golf4.with_penalty(table, [sum(part.points for part in parts) for parts in grids])


@hookimpl
def prompt(table: Table) -> str:
    if table.notes["phase"] in PROMPTS and list(moves(table)) == ["skip"]:
        return "A knocker's cards cannot be exchanged."
    return PROMPTS.get(table.notes["phase"]) or golf4.prompt(table)


@hookimpl
def offer(table: Table, move: str) -> Offer | None:
    match [int(word) if word.isdigit() else word for word in move.split()]:
        case ["look", int(seat), slot]:
            label = say("Look at {seat}'s slot {slot}", seat=seat, slot=slot)
            return Offer(label, [Tap(GRID[seat], slot)])
        case ["exchange", mine, int(seat), slot]:
            label = say(
                "Exchange slot {mine} with {seat}'s slot {slot}", mine=mine, seat=seat, slot=slot
            )
            return Offer(label, [Tap(GRID[table.turn], mine), Tap(GRID[seat], slot)])
    return None


@hookimpl
def possible_moves(players: int) -> list[str]:
    return [*golf4.possible_moves(), *looks(range(players)), *exchanges(range(players)), "skip"]
