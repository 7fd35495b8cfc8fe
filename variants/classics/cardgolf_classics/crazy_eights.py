"""Crazy Eights: be the first to play out your hand."""

from collections.abc import Sequence

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import DISCARD, HAND, RANKS, STOCK, Offer, Part, Phrase, Sight, Table, Tap
from cardgolf.engine import Variant, hookimpl, rank, say, suit
from cardgolf_classics import classic

RULES = """
Match the discard's rank or suit, and be the first to play out your hand.

Two players get seven cards each; three or more get five. Play a card of the top discard's rank or
suit. An eight goes on anything and names the suit to follow; an eight turned up first just counts
as its suit. With nothing to play, draw until you can, three cards at most, and then pass.

The first empty hand ends the round, and the others score what they hold: eights 50, court cards 10,
aces 1, the rest their face. The lowest total after five rounds wins.
"""
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
POINTS = {face: min(pips, 10) for pips, face in enumerate(RANKS, 1)} | {"8": 50}


@frozen
class Options(engine.Options):
    rounds: int = engine.option(5, "Rounds in a game")


@hookimpl
def variant() -> Variant:
    return classic(
        name="crazy-eights",
        title="Crazy Eights",
        family="Shedding",
        rules=RULES,
        players=range(2, 6),
        zones=[engine.pile(STOCK), engine.pile(DISCARD, seen_by="all"), engine.hand(HAND)],
        options=Options,
    )


@hookimpl
def deal(table: Table) -> None:
    for seat in table.seats:
        table.deal(STOCK, HAND[seat], 7 if table.players == 2 else 5)
    table.deal(STOCK, DISCARD)
    table.notes.update(suit=suit(table.top(DISCARD)), drawn=0)


@hookimpl
def moves(table: Table) -> list[str]:
    plays = []
    for card in table.cards(HAND[table.turn]):
        if rank(card) == "8":
            plays += [f"play {card} {named}" for named in SUITS]
        elif rank(card) == rank(table.top(DISCARD)) or suit(card) == table.notes["suit"]:
            plays.append(f"play {card}")
    return plays or (["draw"] if table.notes["drawn"] < 3 and table.can_draw() else ["pass"])


@hookimpl
def play(table: Table, move: str) -> None:
    mine = HAND[table.turn]
    match move.split():
        case ["draw"]:
            table.draw(mine)
            table.notes["drawn"] += 1
            return
        case ["play", card, *named]:
            table.move(mine, DISCARD, card)
            table.notes["suit"] = named[0] if named else suit(card)
    table.notes["drawn"] = 0
    if not table.count(mine):
        table.end_round()
    table.end_turn()


@hookimpl
def worth(cards: Sequence[str]) -> list[Part]:
    return [Part((slot,), POINTS[rank(card)]) for slot, card in enumerate(cards, 1)]


@hookimpl
def prompt(table: Table) -> str:
    stuck = {"draw": "You have nothing to play: draw.", "pass": "You have nothing to play: pass."}
    return stuck.get(moves(table)[0], "Play a card of the same rank or suit, or an eight.")


@hookimpl
def status(table: Table) -> Phrase | None:
    if rank(table.top(DISCARD)) != "8":
        return None
    return say("The suit to follow is {suit}.", suit=say(SUITS[table.notes["suit"]]))


@hookimpl
def offer(table: Table, move: str) -> Offer | None:
    match move.split():
        case ["play", card, named]:
            label = say("Play {card} and name {suit}", card=card, suit=say(SUITS[named]))
            return Offer(label, [Tap(HAND[table.turn], card)])
    return None


@hookimpl
def why_not(table: Table, move: str) -> str | None:
    if move in ("draw", "pass"):
        return "Play if you can. Otherwise draw, three cards at most, and then pass."
    if move.startswith("play 8"):
        return "An eight of your own names the suit to follow, as in: play 8D S."
    return "A card must match the discard's rank, or the suit to follow."


@hookimpl
def rule_of_thumb(sight: Sight) -> str:
    """Keep the eights for last, and play towards one's longest suit."""
    suits = [suit(card) for card in sight.cards(HAND[sight.seat]) if card and rank(card) != "8"]
    return max(sight.moves, key=lambda move: (not move.startswith("play 8"), suits.count(move[-1])))
