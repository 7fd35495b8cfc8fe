"""Go Fish: ask the others for cards, and lay down all four of a rank."""

from random import Random

from cardgolf import engine
from cardgolf.engine import HAND, RANKS, STOCK, Offer, Phrase, Sight, Table, Tap, Variant
from cardgolf.engine import hookimpl, kit, say
from cardgolf_classics import by_rank, classic

RULES = """
Ask the others for cards, and collect all four of a rank.

Two or three players get seven cards each, and more get five. On your turn, ask a player who has
cards for a rank that you hold. They hand over all that they have of it, and you go again. If they
have none, you draw. If you drew the rank that you asked for, you show it and go again.

Four of a rank are laid down at once, and score 1. A player whose turn comes with no cards draws
one, or is skipped if the stock is empty. Ruling: with nobody to ask, your turn passes.

The game ends when all thirteen are laid down, and the most wins.
"""
BOOKS = engine.each_seat("books")
PLURALS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
NAMES = dict(zip(RANKS, map(say, PLURALS.split()), strict=True))


@hookimpl
def variant() -> Variant:
    return classic(
        name="go-fish", title="Go Fish", family="Collecting", rules=RULES, players=range(2, 7),
        zones=[engine.pile(STOCK), engine.hand(), engine.pile(BOOKS, "all", look="aside")],
        faces=by_rank(RANKS), goal="high", defaults={"turn_limit": 500},
    )  # fmt: skip


@hookimpl
def deal(table: Table) -> None:
    kit.deal_hands(table, 7 if table.players < 4 else 5)
    for seat in table.seats:
        lay_down(table, seat)


def lay_down(table: Table, seat: int) -> None:
    for book in kit.sets(table.cards(HAND[seat]), [4]):
        table.move(HAND[seat], BOOKS[seat], book)
        table.award(seat, 1, say("Four {rank}", rank=NAMES[book[0][0]]), book)


@hookimpl
def moves(table: Table) -> list[str]:
    ranks = kit.by_rank(table.cards(HAND[table.turn]))
    return [f"ask {s} {rank}" for s in kit.holders(table) if s != table.turn for rank in ranks]


@hookimpl
def play(table: Table, move: str) -> None:
    seat, other, rank = table.turn, int(move.split()[1]), move[-1]
    table.tell(say("{seat} asks {seat2} for {rank}.", seat=seat, seat2=other, rank=NAMES[rank]))
    if given := kit.by_rank(table.cards(HAND[other])).get(rank):
        table.move(HAND[other], HAND[seat], given, face_up=True)
    elif table.count(STOCK) and (drawn := table.top(STOCK))[0] == rank:
        table.deal(STOCK, HAND[seat], face_up=True)
        table.tell(say("Go fish! {seat} draws {card}, and goes again.", seat=seat, card=drawn))
    else:
        table.tell("Go fish!" if table.count(STOCK) else say("{seat} has none.", seat=other))
        table.deal(STOCK, HAND[seat], min(table.count(STOCK), 1))
        table.end_turn()
    table.hide(HAND[seat])
    lay_down(table, seat)
    find_the_next_to_ask(table)


def find_the_next_to_ask(table: Table) -> None:
    while len(kit.holders(table)) > 1 or table.count(STOCK):
        if table.count(STOCK) and not table.count(HAND[table.turn]):
            table.deal(STOCK, HAND[table.turn])
        if table.count(HAND[table.turn]) and len(kit.holders(table)) > 1:
            return
        table.turn = table.next_seat()
    table.end_round()


@hookimpl
def prompt(table: Table) -> str:
    if len(kit.holders(table)) == 2:
        return "Choose a card, to ask for its rank."
    return "Choose a card, and then whom to ask for its rank."


@hookimpl
def offer(table: Table, move: str) -> Offer:
    other, rank, mine = int(move.split()[1]), move[-1], HAND[table.turn]
    taps = [Tap(mine, kit.by_rank(table.cards(mine))[rank]), Tap(HAND[other])]
    label = say("Ask {seat} for {rank}", seat=other, rank=NAMES[rank])
    return Offer(label, taps[: len(kit.holders(table)) - 1])


@hookimpl
def why_not() -> Phrase | str:
    return "Ask another player who has cards, for a rank that you hold. A ten is T."


@hookimpl
def rule_of_thumb(sight: Sight, rng: Random) -> str:
    """Ask for a rank that was asked for lately, of whoever asked; or else for one's longest."""
    for seat, move in sight.history[: -sight.players - 1 : -1]:
        if seat == sight.seat:
            break
        if (asked := f"ask {seat} {move[-1]}") in sight.moves:
            return asked
    held = kit.by_rank(card for card in sight.cards(HAND[sight.seat]) if card)
    return max(sight.moves, key=lambda move: len(held[move[-1]]) + 3 * rng.random())
