"""Tricks: following suit, finding the winner, and gathering the cards."""

from collections.abc import Mapping, Sequence
from functools import cache

from cardgolf.engine.kit.dealing import next_holder
from cardgolf.engine.kit.words import suit_name
from cardgolf.engine.language import Phrase, say
from cardgolf.engine.sight import Sight
from cardgolf.engine.table.cards import SUITS
from cardgolf.engine.table.counters import counter
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import HAND, STOCK, TRICK, each_seat, hand, pile, trick

ACES_HIGH = "23456789TJQKA"
TAKEN = each_seat("taken")
TRICK_ZONES = pile(STOCK, look="aside"), trick(), hand(), pile(TAKEN, look="aside")
TRICK_COUNTERS = (
    counter("trumps", say("Trumps").text),
    counter("led", say("Led").text),
    counter("tricks", say("Tricks").text, "seat"),
)


class Ranking:
    """How cards stand in a trick: each suit's faces from low to high, and which suit is trumps.

    A face of no suit may be played at any time. It sets no suit, and wins nothing.
    """

    def __init__(self, suits: Mapping[str, Sequence[str]], trumps: str = "") -> None:
        self.trumps = trumps
        self._suits = {face: name for name, faces in suits.items() for face in faces}
        self._heights = {face: n for faces in suits.values() for n, face in enumerate(faces)}

    def suit(self, card: str) -> str:
        return self._suits.get(card, "")

    def height(self, card: str) -> tuple[bool, int]:
        """A key to sort by: the plain suits by rank, and then the trumps."""
        return self._suits.get(card) == self.trumps, self._heights.get(card, -1)

    def led(self, cards: Sequence[str]) -> str:
        return next(filter(None, map(self._suits.get, cards)), "")

    def best(self, cards: Sequence[str]) -> int:
        """The index of the card that wins. Of two that are equal, it is the first."""
        winning = self.led(cards), self.trumps
        return max(
            range(len(cards)),
            key=lambda n: (self._suits.get(cards[n]) in winning, self.height(cards[n])),
        )


def ranking(trumps: str = "", ranks: Sequence[str] = ACES_HIGH, top: Sequence[str] = ()) -> Ranking:
    """Of the standard suits. The cards of `top`, highest first, are trumps above all others."""
    return _ranking(trumps, "".join(ranks), tuple(top))


@cache
def _ranking(trumps: str, ranks: str, top: tuple[str, ...]) -> Ranking:
    suits = {suit: [rank + suit for rank in ranks if rank + suit not in top] for suit in SUITS}
    return Ranking(suits | {trumps: [*suits.get(trumps, ()), *top[::-1]]}, trumps)


NO_TRUMPS = ranking()


def suit_led(table: Table | Sight) -> str:
    """Empty if the mover is to lead."""
    return table.notes.get("led") or ""


def follow_suit(table: Table, order: Ranking = NO_TRUMPS) -> list[str]:
    """The mover's cards of the suit led; or all of them, at a lead or if there are none."""
    held, led = table.cards(HAND[table.mover]), suit_led(table)
    suits = [*map(order.suit, held)] if led else []
    if led not in suits:
        return held
    return [card for card, its in zip(held, suits, strict=True) if its in (led, "")]


def prompt_to_play(table: Table, order: Ranking = NO_TRUMPS) -> Phrase:
    """For the hook `prompt`."""
    if not (led := suit_led(table)):
        return say("Lead a card.")
    if led in map(order.suit, table.cards(HAND[table.mover])):
        return say("Follow suit: {suit}.", suit=suit_name(led))
    return say("You cannot follow suit, so play another.")


def why_not_follow(table: Table, move: str, order: Ranking = NO_TRUMPS) -> Phrase | None:
    """For the hook `why_not`."""
    card = move.rpartition(" ")[2]
    if card in table.cards(HAND[table.mover]) and card not in follow_suit(table, order):
        return say("You must follow suit: {suit}.", suit=suit_name(suit_led(table)))
    return None


def play_to_trick(table: Table, card: str, order: Ranking = NO_TRUMPS) -> int | None:
    """Play the mover's card, and pass the turn on. Gives the winner, if the trick is now whole.

    Everyone who holds cards plays to a trick. A finished one lies until the next lead.
    """
    seat, notes = table.mover, table.notes
    if (last := table.trick_winner) is not None:
        table.deal(TRICK, TAKEN[last], table.count(TRICK))
    if seat in table.played_by:
        raise ValueError("this seat has played to the trick: every card must go to it, and stay")
    table.move(HAND[seat], TRICK, card)
    cards, tricks = table.cards(TRICK), notes.setdefault("tricks", [0] * table.players)
    notes["led"], table.turn = order.led(cards) or None, next_holder(table, seat)
    if table.turn not in table.played_by:
        return None
    winner = table.played_by[order.best(cards)]
    assert winner is not None
    table.win_trick(winner)
    tricks[winner] += 1
    notes["led"], table.turn = (
        None,
        winner if table.count(HAND[winner]) else next_holder(table, winner),
    )
    return winner


def taken(table: Table, seat: int) -> list[str]:
    """The cards of a seat's tricks, with one that it has won and that still lies."""
    return table.cards(TAKEN[seat]) + (table.cards(TRICK) if table.trick_winner == seat else [])


def win_cheaply(sight: Sight, order: Ranking = NO_TRUMPS) -> str:
    """A beginner's `play`: lead the highest card; win with the lowest that does, unless a partner
    is winning; and else play the lowest."""
    cards = sorted((move.split()[1] for move in sight.moves), key=order.height)
    if not suit_led(sight):
        return f"play {cards[-1]}"
    lying = [card for card in sight.cards(TRICK) if card]
    ours = any({sight.seat, sight.played_by[order.best(lying)]} <= {*it} for it in sight.sides)
    winning = [card for card in cards if not ours and order.best([*lying, card]) == len(lying)]
    return f"play {(winning or cards)[0]}"
