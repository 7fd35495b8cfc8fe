"""Hearts: take no hearts, and not the queen of spades, or else take them all."""

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import HAND, TRICK, Offer, Phrase, Sight, Table, Variant, hookimpl, kit, say
from cardgolf_classics import by_suit, classic, hearts_1, trained

RULES = """
Avoid taking tricks with hearts or the queen of spades in them.

Each of four players gets 13 cards; aces are high. All pass three cards at once, in secret: in turn
to the next player, the one before and the one opposite. In every fourth round nobody passes.

The two of clubs leads. Follow suit if you can; the highest card of the suit led takes the trick and
leads the next. On the first trick, play no heart or queen of spades unless you hold nothing else.
Lead a heart only once a heart or that queen has been played, or from a hand of hearts alone.

Each heart taken scores 1, and the queen 13. A player who takes all 26 scores 0, and the others 26
each. The game ends when a total reaches {target}, and the lowest wins.
"""
FACES = by_suit(kit.ACES_HIGH)
POINTS = {card: 13 * (card == "QS") + (card[1] == "H") for card in FACES}
PASS = kit.Choice("pass", PASSED := engine.each_seat("passed"), 3)


@frozen
class Options(engine.Options):
    target: int = engine.option(100, "The total that ends the game", 1, 200)


@hookimpl
def variant() -> Variant:
    return classic(
        name="hearts", title="Hearts", family="Tricks", rules=RULES, players=range(4, 5),
        zones=[*kit.TRICK_ZONES, engine.hand(PASSED, look="aside")], counters=kit.TRICK_COUNTERS,
        options=Options, faces=FACES, version=2, weights=trained("hearts"),
    )  # fmt: skip


@hookimpl
def deal(table: Table) -> None:
    kit.deal_hands(table)
    if not table.round % 4:
        begin(table)


def begin(table: Table) -> None:
    table.turn = next(seat for seat in table.seats if "2C" in table.cards(HAND[seat]))
    table.show(HAND[table.turn], "2C")  # whose turn it is tells everyone
    table.notes["broken"] = False


def passed_to(table: Table, giver: int) -> int:
    return (giver + (1, 3, 2)[table.round % 4 - 1]) % 4


@hookimpl
def waiting(table: Table) -> list[int]:
    return [] if table.notes else [seat for seat in table.seats if table.count(PASSED[seat]) < 3]


@hookimpl
def moves(table: Table) -> list[str]:
    if not table.notes:
        return PASS.moves(table)
    cards, is_first = kit.follow_suit(table), table.count(HAND[table.mover]) == 13
    if kit.suit_led(table):
        cards = [card for card in cards if not (is_first and POINTS[card])] or cards
    elif not table.notes["broken"]:
        cards = ["2C"] if is_first else [card for card in cards if card[1] != "H"] or cards
    return [f"play {card}" for card in cards]


@hookimpl
def play(table: Table, move: str) -> None:
    if not table.notes:
        if PASS.play(table, move) and not waiting(table):
            for giver in table.seats:
                table.deal(PASSED[giver], HAND[passed_to(table, giver)], 3)
            begin(table)
        return
    table.notes["broken"] |= POINTS[card := move.split()[1]] > 0
    if (winner := kit.play_to_trick(table, card)) is not None:
        if counted := [card for card in table.cards(TRICK) if POINTS[card]]:
            table.award(winner, sum(POINTS[card] for card in counted), "Taken", counted)
        if not kit.holders(table):
            table.end_round()


@hookimpl
def showdown(table: Table) -> None:
    if 26 in table.scores:
        moon = say("{seat} shot the moon", seat=(shooter := table.scores.index(26)))
        table.award(shooter, -26, moon)
        table.award(set(table.seats) - {shooter}, 26, moon)


@hookimpl
def prompt(table: Table) -> Phrase | str:
    if not table.notes:
        return say("Pass three cards to {seat}.", seat=passed_to(table, table.mover))
    return kit.prompt_to_play(table)


@hookimpl
def offer(table: Table, move: str) -> Offer | None:
    return PASS.offer(table, move)


@hookimpl
def why_not(table: Table, move: str) -> Phrase | str | None:
    if not table.notes or move.removeprefix("play ") not in kit.follow_suit(table):
        return kit.why_not_follow(table, move)
    if kit.suit_led(table):
        return "No heart or queen of spades may go on the first trick."
    is_first = table.count(HAND[table.mover]) == 13
    return "The two of clubs leads." if is_first else "Hearts have not been broken."


@hookimpl
def earlier_versions() -> dict[int, object]:
    return {1: hearts_1}


@hookimpl
def rule_of_thumb(sight: Sight) -> str:
    """Pass high cards, lead low ones, and duck where it can."""
    height, led = kit.ranking().height, kit.suit_led(sight)
    cards = sorted((move.split()[1] for move in sight.moves), key=height)
    if not led:
        return f"play {cards[0]}" if sight.notes else f"pass {cards[-1]}"
    if cards[0][1] != led:
        return f"play {max(cards, key=lambda card: (POINTS[card], height(card)))}"
    best = max(height(card) for card in sight.cards(TRICK) if card and card[1] == led)
    return f"play {([cards[0], *(card for card in cards if height(card) < best)])[-1]}"
