"""Euchre: name trumps, and take three tricks of five with your partner."""

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import DISCARD, HAND, STOCK, SUITS, Offer, Phrase, Sight, Table, Variant
from cardgolf.engine import counter, hookimpl, kit, say
from cardgolf_classics import by_suit, classic, trained

RULES = """
Name trumps, and take three of the five tricks with your partner.

Four play as partners who sit opposite, with nine to ace. Each gets five cards, and one is turned
up. In turn, each may pass or order that card's suit as trumps. The dealer then takes the card, and
discards another in secret. If all pass, each may pass or call another suit, and the dealer must
call. The maker of trumps may then play alone, while their partner sits the round out.

The jack of trumps is highest. Next comes the other jack of that colour, which counts as a trump.
Follow suit if you can. The highest trump, or else the highest card of the suit led, takes the trick
and leads the next.

The makers score 1 for three or four tricks, 2 for five, and 4 for five alone. If they fail, the
defenders score 2. The first side to reach {target} wins.
"""
UPCARD, FACES = "upcard", by_suit("9TJQKA")
ORDERS = {
    suit: kit.ranking(suit, top=(f"J{suit}", f"J{mate}")) for suit, mate in ("SC", "CS", "HD", "DH")
}


@frozen
class Options(engine.Options):
    target: int = engine.option(10, "The total that ends the game", 1, 50)


@hookimpl
def variant() -> Variant:
    zones = [*kit.TRICK_ZONES, engine.row(UPCARD, "all"), engine.pile(DISCARD, look="aside")]
    marks = counter("dealer", "Dealer", "seat"), counter("maker", "Maker", "seat")
    return classic(
        name="euchre", title="Euchre", family="Tricks", rules=RULES, players=range(4, 5),
        partnerships=2, zones=zones, counters=[*marks, *kit.TRICK_COUNTERS],
        options=Options, faces=FACES, goal="high", weights=trained("euchre"),
    )  # fmt: skip


@hookimpl
def pack() -> list[str]:
    return [*FACES]


@hookimpl
def deal(table: Table) -> None:
    kit.deal_hands(table, 5)
    table.deal(STOCK, UPCARD)
    table.notes.update(phase="order", turned=table.top(UPCARD), dealer=table.dealer)


@hookimpl
def moves(table: Table) -> list[str]:
    turned = table.notes["turned"]
    match table.notes["phase"]:
        case "order":
            return ["pass", "order"]
        case "call":
            calls = [f"call {suit}" for suit in SUITS if suit != turned[1]]
            return calls if table.turn == table.dealer else ["pass", *calls]
        case "discard":
            return [f"discard {card}" for card in table.cards(HAND[table.turn]) if card != turned]
        case "alone":
            return ["partner", "alone"]
    return [f"play {card}" for card in kit.follow_suit(table, ORDERS[table.notes["trumps"]])]


@hookimpl
def play(table: Table, move: str) -> None:
    seat, notes = table.turn, table.notes
    match move.split():
        case ["play", card]:
            kit.play_to_trick(table, card, ORDERS[notes["trumps"]])
            if not kit.holders(table):
                table.end_round()
        case ["pass"]:
            table.turn = table.next_seat()
            if seat == table.dealer:
                table.move(UPCARD, DISCARD)
                notes["phase"] = "call"
                table.tell(say("{seat} turns {card} down.", seat=seat, card=notes["turned"]))
        case ["order"] | ["call", _]:
            notes.update(
                maker=seat, trumps=(notes["turned"] if move == "order" else move)[-1], phase="alone"
            )
            table.tell(
                say("{seat} makes {suit} trumps.", seat=seat, suit=kit.suit_name(notes["trumps"]))
            )
            if move == "order":
                table.move(UPCARD, HAND[table.dealer])
                table.turn, notes["phase"] = table.dealer, "discard"
        case ["discard", card]:
            table.move(HAND[seat], DISCARD, card)
            table.turn, notes["phase"] = notes["maker"], "alone"
        case _:
            notes.update(phase="play", alone=move == "alone", dealer=None)
            table.tell(
                say(
                    "{seat} goes alone." if notes["alone"] else "{seat} plays with their partner.",
                    seat=seat,
                )
            )
            if notes["alone"]:
                table.deal(HAND[(seat + 2) % 4], DISCARD, 5)
            table.turn = kit.next_holder(table, table.dealer)


@hookimpl
def showdown(table: Table) -> None:
    maker, tricks = table.notes["maker"], table.notes["tricks"]
    if (took := tricks[maker] + tricks[maker - 2]) < 3:
        table.award(table.next_seat(maker), 2, "Euchred")
    elif took < 5:
        table.award(maker, 1, say("{took} tricks", took=took))
    elif table.notes["alone"]:
        table.award(maker, 4, "All five tricks, alone")
    else:
        table.award(maker, 2, "All five tricks")


@hookimpl
def prompt(table: Table) -> Phrase | str:
    match table.notes["phase"]:
        case "order":
            return say("Make the suit of {card} trumps, or pass.", card=table.notes["turned"])
        case "call":
            return (
                "You must call a suit." if table.turn == table.dealer else "Call a suit, or pass."
            )
        case "discard":
            return "Discard one of your other five cards."
        case "alone":
            return "Will you play alone?"
    return kit.prompt_to_play(table, ORDERS[table.notes["trumps"]])


@hookimpl
def offer(move: str) -> Offer | None:
    labels = {"order": "Order it up", "partner": "With my partner", "alone": "Alone"}
    if move.startswith("call"):
        return Offer(say("Call {suit}", suit=kit.suit_name(move[-1])))
    return Offer(labels[move]) if move in labels else None


@hookimpl
def why_not(table: Table, move: str) -> Phrase | str | None:
    if table.notes["phase"] == "play":
        return kit.why_not_follow(table, move, ORDERS[table.notes["trumps"]])
    if move == f"discard {table.notes['turned']}":
        return "The card that was turned up stays in the dealer's hand."
    if table.notes["phase"] == "call" and move.upper() == f"CALL {table.notes['turned'][1]}":
        return "That suit was turned down."
    return None


@hookimpl
def rule_of_thumb(sight: Sight) -> str:
    """Bid with three trumps, and never go alone."""
    notes, held = sight.notes, [card for card in sight.cards(HAND[sight.seat]) if card]
    if notes["phase"] == "play":
        return kit.win_cheaply(sight, ORDERS[notes["trumps"]])
    if notes["phase"] == "discard":
        return min(sight.moves, key=lambda move: ORDERS[notes["trumps"]].height(move[-2:]))
    if notes["phase"] == "alone":
        return "partner"
    held += [notes["turned"]] * (notes["phase"] == "order" and sight.seat == sight.dealer)

    def trumps(move: str) -> float:
        suit = (notes["turned"] if move == "order" else move)[-1]
        return 2.5 if move == "pass" else sum(ORDERS[suit].suit(card) == suit for card in held)

    return max(sight.moves, key=trumps)
