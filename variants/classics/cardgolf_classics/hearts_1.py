"""Hearts' rules 1, for the games that were stored under them. They differ in what is recorded."""

from collections.abc import Generator
from random import Random

from attrs import evolve

from cardgolf import engine
from cardgolf.engine import HAND, STOCK, Offer, Sight, Table, Tap, Variant, hookimpl, say, suit

PASSED, PLAYED, TAKEN = map(engine.each_seat, ("passed", "played", "taken"))
PACK = [rank + letter for letter in "CDSH" for rank in "23456789TJQKA"]
POINTS = {card: 13 * (card == "QS") + (suit(card) == "H") for card in PACK}


@hookimpl(wrapper=True)
def variant() -> Generator[None, Variant, Variant]:
    own = engine.hand(), engine.hand(PASSED), engine.row(PLAYED, "all"), engine.pile(TAKEN)
    return evolve((yield), zones=[engine.pile(STOCK), *own], counters=(), weights=())


@hookimpl
def deal(table: Table) -> None:
    for seat in table.seats:
        table.deal(STOCK, HAND[seat], 13)
    if not table.round % 4:
        begin(table)


def begin(table: Table) -> None:
    table.turn = next(seat for seat in table.seats if "2C" in table.cards(HAND[seat]))
    table.show(HAND[table.turn], "2C")  # whose turn it is tells everyone
    table.notes.update(led="", broken=False)


@hookimpl
def waiting(table: Table) -> list[int]:
    return [] if table.notes else [seat for seat in table.seats if table.count(PASSED[seat]) < 3]


@hookimpl
def moves(table: Table) -> list[str]:
    held, notes = table.cards(HAND[table.mover]), table.notes
    if not notes:
        return [f"pass {card}" for card in held]
    if led := notes["led"]:
        harmless = [card for card in held if not POINTS[card]] if len(held) == 13 else []
        held = [card for card in held if card[1] == led] or harmless or held
    elif not notes["broken"]:
        held = ["2C"] if len(held) == 13 else [card for card in held if card[1] != "H"] or held
    return [f"play {card}" for card in held]


@hookimpl
def play(table: Table, move: str) -> None:
    seat, card, notes = table.mover, move[5:], table.notes
    if not notes:
        table.move(HAND[seat], PASSED[seat], card)
        table.tell(say("{seat} passes {card}.", seat=seat, card=card))
        if not waiting(table):
            for giver in table.seats:
                table.deal(PASSED[giver], HAND[(giver + (1, 3, 2)[table.round % 4 - 1]) % 4], 3)
            begin(table)
        return
    for other in table.seats if not notes["led"] and table.count(PLAYED[seat]) else ():
        table.move(PLAYED[other], TAKEN[seat])  # a trick lies until its winner leads again
    table.move(HAND[seat], PLAYED[seat], card)
    table.tell(say("{seat} plays {card}.", seat=seat, card=card))
    notes.update(led=notes["led"] or card[1], broken=notes["broken"] or POINTS[card] > 0)
    table.turn = table.next_seat()
    if table.count(PLAYED[table.turn]):
        trick = [table.top(PLAYED[other]) for other in table.seats]
        best = max((card for card in trick if card[1] == notes["led"]), key=PACK.index)
        table.turn, notes["led"] = trick.index(best), ""
        table.tell(say("{seat} takes the trick.", seat=table.turn))
        if not table.count(HAND[seat]):
            table.end_round()


@hookimpl
def score(table: Table) -> list[int]:
    taken = [table.cards(TAKEN[seat]) for seat in table.seats]
    taken[table.turn] += [card for seat in table.seats for card in table.cards(PLAYED[seat])]
    points = [sum(POINTS[card] for card in cards) for cards in taken]
    return [26 - own for own in points] if 26 in points else points


@hookimpl
def prompt(table: Table) -> engine.Phrase | str:
    if table.notes:
        return "Follow suit if you can." if table.notes["led"] else "Lead a card."
    to = (table.mover + (1, 3, 2)[table.round % 4 - 1]) % 4
    return say("Pass three cards to {seat}.", seat=to)


@hookimpl
def offer(table: Table, move: str) -> Offer | None:
    left, taps = 3 - table.count(PASSED[table.mover]), [Tap(HAND[table.mover], move[5:])]
    return None if table.notes else Offer(say("Pass {card}", card=move[5:]), taps, choose=left)


@hookimpl
def rule_of_thumb(sight: Sight, rng: Random) -> str:
    return rng.choice(sight.moves)


showdown = why_not = None
