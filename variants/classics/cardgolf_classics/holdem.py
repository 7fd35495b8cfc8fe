"""No-limit Hold'em: bet on your two cards and the five that everyone shares."""

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import DISCARD, HAND, STOCK, Offer, Phrase, Sight, Table, Variant
from cardgolf.engine import counter, hookimpl, kit, say
from cardgolf_classics import by_rank, classic
from cardgolf_classics.poker_hands import best_hand

RULES = """
Bet chips on the best five of your own two cards and the five on the board.

Each player starts with {chips} chips. There is no money. The dealer has the button, and the next
two players post blinds of 1 and 2; with two players, the button posts the 1. Each gets two cards,
and five come to the board as three, one and one, with a round of betting before and after each.

Fold, check, call, or raise your whole bet in this round of betting. A raise is by at least 2, and
by at least the last raise, unless it puts you all in. An all-in for less than that lets nobody
raise again who has already acted. A player who is all in can win from each other only what they
matched.

From high to low, the hands are a straight flush, four of a kind, a full house, a flush, a straight,
three of a kind, two pairs, a pair and a high card. Equal hands share a pot, and its odd chips go to
the first of them after the button. A hand that folds is never shown, and nor is one that wins
because all the others folded.

A player with no chips is out. The game ends when one player is left, or after {rounds} rounds, and
the most chips win.
"""
BOARD = "board"


@frozen
class Options(engine.Options):
    rounds: int = engine.option(20, "Rounds in a game")
    chips: int = engine.option(100, "Chips for each player", 2, 200)


@hookimpl
def variant() -> Variant:
    aside = engine.pile(STOCK, look="aside"), engine.pile(DISCARD, look="aside")
    figures = (
        counter("pot", "Pot"),
        counter("button", "Button", "seat"),
        counter("bet", "Bet", "seat"),
    )
    return classic(
        name="holdem", title="Hold'em", family="Betting", rules=RULES, players=range(2, 7),
        zones=[*aside, engine.row(BOARD, "all"), engine.hand()], counters=figures,
        options=Options, faces=by_rank(kit.ACES_HIGH), goal="high",
    )  # fmt: skip


@hookimpl
def starting_total(options: Options) -> int:
    return options.chips


@hookimpl
def dealt_in(table: Table) -> list[int]:
    return [seat for seat in table.seats if table.totals[seat]]


@hookimpl
def deal(table: Table) -> None:
    kit.deal_hands(table, 2)
    table.notes.update(pot=0, button=table.dealer, bet=[None] * table.players)
    small = table.dealer if len(table.seats) == 2 else table.first
    bet(table, small, 1)
    bet(table, big := table.next_seat(small), 2)
    begin_betting(table, table.next_seat(big))
    go_on(table)


def bets(table: Table | Sight) -> list[int]:
    return [chips or 0 for chips in table.notes["bet"]]


def most(table: Table, seat: int) -> int:
    """The bet that would put a seat all in."""
    return bets(table)[seat] + int(table.totals[seat])


def bet(table: Table, seat: int, whole: int) -> None:
    if more := min(whole, most(table, seat)) - bets(table)[seat]:
        table.notes["bet"][seat] = bets(table)[seat] + more
        table.notes["pot"] += more
        table.award(seat, -more, "Bets", quiet=True)


def with_chips(table: Table, start: int) -> list[int]:
    return [s for s in kit.around(table, start) if table.count(HAND[s]) and table.totals[s]]


def begin_betting(table: Table, start: int) -> None:
    """Nobody acts who has already put in all that any other player could match."""
    matched = sorted(most(table, seat) for seat in kit.holders(table))[-2]
    acting = [seat for seat in with_chips(table, start) if bets(table)[seat] < matched]
    table.notes.update(acting=acting, raised=0)


def go_on(table: Table) -> None:
    while len(kit.holders(table)) > 1 and not table.notes["acting"] and table.count(BOARD) < 5:
        table.deal(STOCK, BOARD, 1 if table.count(BOARD) else 3)
        table.notes["bet"] = [None] * table.players
        begin_betting(table, table.first)
    if len(kit.holders(table)) > 1 and table.notes["acting"]:
        table.turn = table.notes["acting"][0]
    else:
        table.end_round()


@hookimpl
def moves(table: Table) -> list[str]:
    seat, top, raised = table.turn, max(bets(table)), table.notes["raised"]
    owed, all_in = top - bets(table)[seat], most(table, seat)
    contested = any(most(table, other) > top for other in kit.holders(table) if other != seat)
    least = min(top + max(raised, 2), all_in)
    raises = range(least, all_in + 1) if contested and owed >= raised and all_in > top else ()
    return [*(["fold", "call"] if owed else ["check"]), *(f"raise {chips}" for chips in raises)]


@hookimpl
def play(table: Table, move: str) -> None:
    seat, top, notes, board = table.turn, max(bets(table)), table.notes, table.count(BOARD)
    notes["acting"].remove(seat)
    match move.split():
        case ["fold"]:
            table.deal(HAND[seat], DISCARD, 2)
            table.tell(say("{seat} folds.", seat=seat))
        case ["raise", whole]:
            bet(table, seat, int(whole))
            acting = [other for other in with_chips(table, seat) if other != seat]
            notes.update(acting=acting, raised=max(notes["raised"], int(whole) - top))
            table.tell(
                say(
                    "{seat} raises to {number}." if top else "{seat} bets {number}.",
                    seat=seat,
                    number=whole,
                )
            )
        case _:
            bet(table, seat, top)
            table.tell(say("{seat} calls." if move == "call" else "{seat} checks.", seat=seat))
    go_on(table)
    if dealt := table.cards(BOARD)[board:]:
        table.tell(say("The board gets {cards}.", cards=dealt), face_up=True)


@hookimpl
def showdown(table: Table) -> None:
    left = [seat for seat in kit.around(table, table.first) if table.count(HAND[seat])]
    paid, below = [-int(score) for score in table.scores], 0
    table.notes.update(pot=None, bet=None)
    if len(left) == 1:
        return table.award(left[0], sum(paid), "The pot")
    hands = {seat: best_hand(table.cards(HAND[seat]) + table.cards(BOARD)) for seat in left}
    for seat in left:
        table.show(HAND[seat])
        table.tell(say("{seat} has {hand}.", seat=seat, hand=say(hands[seat].name)))
    for level in sorted({paid[seat] for seat in left}):
        pot = sum(max(min(chips, level) - below, 0) for chips in paid)
        rivals = [seat for seat in left if paid[seat] >= level]
        best = [s for s in rivals if hands[s].strength == max(hands[r].strength for r in rivals)]
        for seat in best:
            share = pot // len(best) + pot % len(best) * (seat == best[0])
            reason = "A side pot, with {hand}" if below else "The pot, with {hand}"
            if len(rivals) == 1:
                table.award(seat, share, "Chips that nobody matched")
            else:
                table.award(seat, share, say(reason, hand=say(hands[seat].name)), hands[seat].cards)
        below = level
    return None


@hookimpl
def prompt(table: Table) -> Phrase | str:
    owed = min(max(bets(table)), most(table, table.turn)) - bets(table)[table.turn]
    return say("It costs {chips} to stay in.", chips=owed) if owed else "Check, or bet."


@hookimpl
def offer(table: Table, move: str) -> Offer | None:
    verb, _, chips = move.partition(" ")
    if verb == "raise" and not any(bets(table)):
        return Offer(say("Bet {number}", number=chips), number=int(chips))
    return None


@hookimpl
def why_not(table: Table, move: str) -> str | None:
    if move.startswith("raise"):
        return "A raise names your whole bet, from the least raise up to all your chips."
    if move == "check":
        return "You cannot check while there is a bet to call."
    return "There is no bet, so you can check." if move in ("fold", "call") else None


@hookimpl
def possible_moves(options: Options, players: int) -> list[str]:
    return ["fold", "check", "call", *(f"raise {n}" for n in range(1, options.chips * players))]


@hookimpl
def rule_of_thumb(sight: Sight) -> str:
    """With a card of its own paired, make the least raise, once in each round of betting."""
    own = [card[0] for card in sight.cards(HAND[sight.seat]) if card]
    ranks = own + [card[0] for card in sight.cards(BOARD) if card]
    raises = [move for move in sight.moves[:3] if move.startswith("raise")]
    last = next((move for seat, move in reversed(sight.history) if seat == sight.seat), "")
    has_raised = last == f"raise {bets(sight)[sight.seat]}"
    if raises and not has_raised and any(ranks.count(rank) > 1 for rank in own):
        return raises[0]
    return "check" if "check" in sight.moves else "call"
