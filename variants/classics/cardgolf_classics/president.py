"""President: be the first to play out your cards, and the loser pays you their best."""

from itertools import combinations

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import DISCARD, HAND, STOCK, Phrase, Sight, Table, Variant
from cardgolf.engine import counter, hookimpl, kit, say
from cardgolf_classics import by_rank, classic, trained

RULES = """
Be the first to play out your hand, by beating the cards on the pile.

All the cards are dealt. Threes are low and twos high. Lead one card, or several of a rank. In turn,
play as many cards of a higher rank, or pass. When all the others have passed in a row, whoever
played last leads, or the next player who has cards.

The first out scores 2 and the second 1. At the next deal, the last out gives the first their two
highest cards, and the next to last gives the second their highest. Those two then give as many
back, in secret, and the first out leads.

The game ends when a total reaches {target}, and the highest wins.
"""
PILE, ORDER = "pile", "3456789TJQKA2"
AWARDS = {1: (2, "First out"), 2: (1, "Second out")}


@frozen
class Options(engine.Options):
    target: int = engine.option(11, "The total that ends the game", 1, 50)


@hookimpl
def variant() -> Variant:
    aside = engine.pile(STOCK, look="aside"), engine.pile(DISCARD, look="aside")
    figures = counter("last", "Played last", "seat"), counter("place", "Place", "seat")
    return classic(
        name="president", title="President", family="Shedding", rules=RULES, players=range(4, 8),
        zones=[*aside, engine.row(PILE, "all"), engine.hand()], counters=figures,
        options=Options, faces=by_rank(ORDER), goal="high", weights=trained("president"),
    )  # fmt: skip


def debts(table: Table) -> dict[int, tuple[int, int]]:
    """For the last round's first and second: who pays them, and how many cards."""
    if not (places := table.earlier_notes.get("place")):
        return {}
    out = sorted(table.seats, key=places.__getitem__)
    return {out[0]: (out[-1], 2), out[1]: (out[-2], 1)}


@hookimpl
def deal(table: Table) -> None:
    kit.deal_hands(table)
    for seat, (loser, count) in debts(table).items():
        table.move(HAND[loser], HAND[seat], table.cards(HAND[loser])[-count:])
    table.notes.update(
        giving=sorted(debts(table)), place=[None] * table.players, last=None, passes=0
    )


@hookimpl
def waiting(table: Table) -> list[int]:
    return [*table.notes["giving"]]


@hookimpl
def moves(table: Table) -> list[str]:
    held, pile = table.cards(HAND[table.mover]), table.cards(PILE)
    if table.notes["giving"]:
        return [" ".join(["give", *it]) for it in combinations(held, debts(table)[table.mover][1])]
    higher = [card for card in held if not pile or ORDER.index(card[0]) > ORDER.index(pile[0][0])]
    groups = kit.sets(higher, [len(pile)] if pile else range(1, 5))
    return [" ".join(["play", *group]) for group in groups] + ["pass"] * bool(pile)


@hookimpl
def play(table: Table, move: str) -> None:
    seat, notes, (verb, *cards) = table.mover, table.notes, move.split()
    if verb == "give":
        table.move(HAND[seat], HAND[debts(table)[seat][0]], cards)
        notes["giving"].remove(seat)
        table.turn = next(iter(debts(table)))
        return
    notes["passes"], table.turn = notes["passes"] + 1, kit.next_holder(table, seat)
    if verb == "play":
        table.tell(say("{seat} plays {cards}.", seat=seat, cards=cards))
        table.deal(PILE, DISCARD, table.count(PILE))
        table.move(HAND[seat], PILE, cards)
        notes.update(last=seat, passes=0)
        if not table.count(HAND[seat]):
            go_out(table, seat)
    elif notes["passes"] == len({*kit.holders(table)} - {notes["last"]}):
        table.deal(PILE, DISCARD, table.count(PILE))
        table.turn, notes["last"] = kit.next_holder(table, notes["last"] - 1), None
        table.tell(say("{seat} passes, and {seat2} leads.", seat=seat, seat2=table.turn))


def go_out(table: Table, seat: int) -> None:
    left = kit.holders(table)
    table.notes["place"][seat] = place = table.players - len(left)
    if place in AWARDS:
        table.award(seat, *AWARDS[place])
    if len(left) == 1:
        table.notes["place"][left[0]] = table.players
        table.end_round()


@hookimpl
def prompt(table: Table) -> Phrase | str:
    if table.notes["giving"]:
        loser, count = debts(table)[table.mover]
        return say(
            "Give {seat} a card back.|Give {seat} {count} cards back.", seat=loser, count=count
        )
    if not table.count(PILE):
        return "Lead one card, or several of a rank."
    return say("Beat {cards}, or pass.", cards=table.cards(PILE))


@hookimpl
def why_not(table: Table, move: str) -> str | None:
    if table.notes["giving"]:
        return "You give back as many cards as you were given."
    if table.count(PILE):
        return "Play as many cards as lie on the pile, all of one higher rank."
    return "You must lead." if move == "pass" else "Lead cards of your own, all of one rank."


@hookimpl
def possible_moves() -> list[str]:
    plays = [" ".join(["play", *it]) for it in kit.sets([*by_rank(ORDER)], range(1, 5))]
    return [*plays, "pass", *kit.each_card(["give"], by_rank(ORDER), [1, 2])]


@hookimpl
def rule_of_thumb(sight: Sight) -> str:
    """Give the lowest cards. Play the lowest rank that fits, and all of it at a lead."""
    first, *others = sight.moves
    if not first.startswith("play"):
        return first
    return max([first, *(move for move in others if move[:6] == first[:6])], key=len)
