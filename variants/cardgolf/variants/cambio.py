"""Cambio: Four-card Golf without pairs, where a discarded card may have a power."""

from collections.abc import Iterable, Sequence
from itertools import product

from attrs import frozen

from cardgolf.engine import (
    DISCARD,
    DRAWN,
    GAP,
    GRID,
    JOKER,
    RANKS,
    Offer,
    Part,
    Table,
    Tap,
    Variant,
    hookimpl,
    house_rule,
    option,
    rank,
    say,
)
from cardgolf.variants import appraising, cambio_snap, golf, golf4, rulebook

RULES = f"""
Remember your four cards, spy on the others', and trade your way to the lowest score.

Each player gets four cards face down, and may look once at the near two, slots 3 and 4.
{golf.TURN}
Discarding a card straight from the stock, and only that, gives its power, which you may skip. With
a 7 or an 8, look at one of your cards. With a 9 or a 10, look at one of another player's. With a
jack or a queen, exchange one of yours with another player's, unseen. With a black king, look at
another player's card and then exchange or not. Ruling: the king's exchange is for the card just
looked at.

{{snap}}

Instead of drawing or taking you may knock. Everyone else has one last turn and cannot knock. A
knocker's cards can no longer be exchanged. {{knock_penalty}}

A joker scores {{joker}}, a red king {{red_king}}, a black king {{black_king}}, an ace 1, two to
ten their face, and a jack or a queen 10. Pairs count for nothing.
{golf.WINNER}{rulebook.ORDER}{rulebook.RESTOCK}{rulebook.LIMIT}"""

POWERS = dict.fromkeys("78", "peek") | dict.fromkeys("9T", "spy") | dict.fromkeys("JQ", "trade")
POWERS |= dict.fromkeys(("KS", "KC"), "king")
POINTS = {face: min(pips, 10) for pips, face in enumerate(RANKS, 1)}
LABELS = {
    "peek": "Discard it, and look at one of your cards",
    "spy": "Discard it, and look at another player's card",
    "trade": "Discard it, and exchange a card unseen",
    "king": "Discard it, look at a card and exchange if you like",
}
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
    knock_penalty: int = option(
        10,
        golf4.PENALTY,
        0,
        100,
        rule=golf4.PENALISED,
        otherwise=golf4.UNPENALISED,
    )
    snap: bool = cambio_snap.OPTION
    joker: int = house_rule(0, "Points for a joker", -50, 50, group=golf.VALUES)
    red_king: int = house_rule(-1, "Points for a red king", -50, 50, group=golf.VALUES)
    black_king: int = house_rule(10, "Points for a black king", -50, 50, group=golf.VALUES)


pack, deal, hand_size, why_not = golf.pack, golf4.deal, golf4.hand_size, golf4.why_not
score, spread = golf4.score, appraising.spread
appraise, appraise_roughly = appraising.appraise, appraising.appraise_roughly


@hookimpl
def variant() -> Variant:
    return Variant(
        name="cambio",
        title="Cambio",
        family="Golf",
        rules=RULES,
        players=range(2, 7),
        zones=golf4.ZONES,
        options=Options,
        catalogues=rulebook.CATALOGUES,
    )


def power_of(card: str) -> str | None:
    return POWERS.get(card) or POWERS.get(rank(card))


def looks(cards: Iterable[tuple[int, int]]) -> list[str]:
    return [f"look {seat} {slot}" for seat, slot in cards]


def exchanges(own: Iterable[int], cards: Iterable[tuple[int, int]]) -> list[str]:
    return [f"exchange {mine} {seat} {slot}" for mine, (seat, slot) in product(own, cards)]


@hookimpl
def moves(table: Table) -> Sequence[str]:
    notes, mover = table.notes, table.turn
    if notes["phase"] not in PROMPTS:
        return golf4.moves(table)
    own = table.slots(GRID[mover])
    theirs = [(s, slot) for s in table.seats if s != mover for slot in table.slots(GRID[s])]
    tradable = [card for card in theirs if card[0] != table.closer]
    match notes["phase"]:
        case "peek":
            return [*looks((mover, slot) for slot in own), "skip"]
        case "spy" | "king":
            return [*looks(theirs), "skip"]
        case "trade":
            return [*exchanges(own, tradable), "skip"]
        case "king seen":
            return [*exchanges(own, {(notes["seat"], notes["slot"])} & {*tradable}), "skip"]
    return ["ready"]


@hookimpl
def play(table: Table, move: str) -> None:
    notes = table.notes
    verb, *numbers = move.split()
    if verb == "discard":
        golf.play_turn(table, move)
        if power := power_of(table.top(DISCARD)):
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
def worth(cards: Sequence[str], options: Options) -> list[Part]:
    red, black = options.red_king, options.black_king
    own = {JOKER: options.joker, "KH": red, "KD": red, "KS": black, "KC": black}
    held = [(slot, card) for slot, card in enumerate(cards, 1) if card != GAP]
    return [Part((slot,), own[card] if card in own else POINTS[rank(card)]) for slot, card in held]


@hookimpl
def prompt(table: Table) -> str:
    if table.notes["phase"] in PROMPTS and list(moves(table)) == ["skip"]:
        return "A knocker's cards cannot be exchanged."
    return PROMPTS.get(table.notes["phase"]) or golf4.prompt(table)


@hookimpl
def offer(table: Table, move: str) -> Offer | None:
    match [int(word) if word.isdigit() else word for word in move.split()]:
        case ["discard"] if power := power_of(table.top(DRAWN[table.turn])):
            return Offer(LABELS[power], [Tap(DISCARD)])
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
def possible_moves(options: Options, players: int) -> list[str]:
    slots = range(1, (cambio_snap.MOST_CARDS if options.snap else 4) + 1)
    cards = list(product(range(players), slots))
    return [*golf4.possible_moves(), *looks(cards), *exchanges(slots, cards), "skip"]
