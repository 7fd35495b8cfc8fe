"""Spades: bid your tricks with a partner, and take just that many."""

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import HAND, Phrase, Sight, Table, Variant, counter, hookimpl, kit, say
from cardgolf_classics import by_suit, classic

RULES = """
Bid your tricks, and take them with your partner. Spades are always trumps.

Four play as partners who sit opposite, with 13 cards each; aces are high. In turn, each bids from
0, which is nil, to 13. A side's bids add up to 13 at most.

Follow suit if you can. The highest spade, or else the highest card of the suit led, takes the trick
and leads the next. Lead a spade only once one has been played, or from a hand of spades alone.

A side that takes the sum of its bids scores 10 for each trick bid, and 1 for each trick over, which
is a bag. Each tenth bag costs 100. A side that falls short loses 10 for each trick bid. A nil
scores 100 more if that player takes no trick, and else loses 100; their tricks count for the side.

The game ends when a side reaches {target} or falls to −200, and the higher side wins. If they are
level, play on.
"""
ORDER = kit.ranking(trumps="S")


@frozen
class Options(engine.Options):
    target: int = engine.option(500, "The total that ends the game", 1, 1000)


@hookimpl
def variant() -> Variant:
    bids, bags = counter("bid", "Bid", "seat"), counter("bags", "Bags", "team")
    return classic(
        name="spades", title="Spades", family="Tricks", rules=RULES, players=range(4, 5),
        partnerships=2, zones=kit.TRICK_ZONES, counters=[bids, *kit.TRICK_COUNTERS, bags],
        options=Options, faces=by_suit(kit.ACES_HIGH), goal="high",
    )  # fmt: skip


@hookimpl
def deal(table: Table) -> None:
    kit.deal_hands(table)
    bags = table.earlier_notes.get("bags", [0, 0])
    table.notes.update(bid=[None] * 4, trumps="S", broken=False, bags=bags)


@hookimpl
def moves(table: Table) -> list[str]:
    if None in (bids := table.notes["bid"]):
        return [f"bid {tricks}" for tricks in range(14 - (bids[table.turn - 2] or 0))]
    cards = kit.follow_suit(table)
    if not kit.suit_led(table) and not table.notes["broken"]:
        cards = [card for card in cards if card[1] != "S"] or cards
    return [f"play {card}" for card in cards]


@hookimpl
def play(table: Table, move: str) -> None:
    match move.split():
        case ["bid", tricks]:
            table.notes["bid"][table.turn] = int(tricks)
            table.turn = table.next_seat()
        case ["play", card]:
            table.notes["broken"] |= card[1] == "S"
            if kit.play_to_trick(table, card, ORDER) is not None and not kit.holders(table):
                table.end_round()


@hookimpl
def showdown(table: Table) -> None:
    bids, tricks, bags = table.notes["bid"], table.notes["tricks"], table.notes["bags"]
    for team, side in enumerate(table.sides):
        bid, took = sum(bids[seat] for seat in side), sum(tricks[seat] for seat in side)
        contract = say("{bid} bid and {took} taken", bid=bid, took=took)
        table.award(side, 10 * bid if took >= bid else -10 * bid, contract)
        if took > bid:
            table.award(side, took - bid, "Bags")
            tens, bags[team] = divmod(bags[team] + took - bid, 10)
            for _ in range(tens):
                table.award(side, -100, "Ten bags")
        for seat in side:
            if not bids[seat] and tricks[seat]:
                table.award(side, -100, say("{seat}'s nil failed", seat=seat))
            elif not bids[seat]:
                table.award(side, 100, say("{seat}'s nil", seat=seat))


@hookimpl
def winners(table: Table) -> list[int]:
    low, high = sorted(table.totals[:2])
    is_over = (high >= table.options.target or low <= -200) and low != high
    return [table.totals.index(high)] if is_over else []


@hookimpl
def prompt(table: Table) -> Phrase | str:
    if None in table.notes["bid"]:
        return "How many tricks will you take? A bid of 0 is nil."
    return kit.prompt_to_play(table)


@hookimpl
def why_not(table: Table, move: str) -> Phrase | str | None:
    if None in table.notes["bid"]:
        return "A side's bids add up to 13 at most." if move.startswith("bid") else None
    if move.removeprefix("play ") in kit.follow_suit(table):
        return "Spades have not been broken."
    return kit.why_not_follow(table, move)


@hookimpl
def rule_of_thumb(sight: Sight) -> str:
    """Bid the aces, the kings and the spades past three, and at least 1."""
    if None not in sight.notes["bid"]:
        return kit.win_cheaply(sight, ORDER)
    held = [card for card in sight.cards(HAND[sight.seat]) if card]
    honours, spades = sum(card[0] in "AK" for card in held), sum(card[1] == "S" for card in held)
    return sight.moves[: max(honours + max(spades - 3, 0), 1) + 1][-1]
