"""`thumb`, the baseline player. It never changes, so that figures against it stay comparable."""

from collections.abc import Callable, Sequence
from random import Random
from typing import cast

from cardgolf.engine import DISCARD, DRAWN, GRID, HAND, Bot, Sight, hookimpl, rank
from cardgolf.variants import golf4, golf6, scat

TAKE_FOR, KEEP_FOR = 3, 1
KNOCK_AT = {"golf4": 12, "scat": 25}
UNSEEN = {"golf4": 5, "golf6": 7}
# An unseen card is counted as one of these, none of which pairs with another card.
STAND_INS = ("AS", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "TS", "KS", "JS", "QS")


@hookimpl
def bots() -> list[Bot]:
    return [
        Bot("thumb", legally(play_golf), variants=("golf4", "golf6")),
        Bot("thumb", legally(play_scat), variants=("scat",)),
    ]


def legally(rule: Callable[[Sight], str]) -> Callable[[Sight, Random], str]:
    """A game that extends one of these may forbid the move that the rule of thumb wants."""

    def choose(sight: Sight, rng: Random) -> str:
        moves = sight.moves
        return move if len(moves) > 1 and (move := rule(sight)) in moves else moves[0]

    return choose


def estimate(sight: Sight, cards: Sequence[str | None]) -> float:
    """A grid's score, with each unseen card at a flat value and pairing with nothing."""
    ranks = {rank(card) for card in cards if card}
    spare = (card for card in STAND_INS if rank(card) not in ranks)
    like = "golf4" if len(cards) == 4 else "golf6"  # a game that extends one may have any name
    worth = golf4.worth if like == "golf4" else golf6.worth
    parts = worth([card or next(spare) for card in cards], sight.options)
    return sum(p.points if cards[p.slots[0] - 1] else UNSEEN[like] for p in parts)


def play_golf(sight: Sight) -> str:
    moves, grid = sight.moves, sight.cards(GRID[sight.seat])
    if moves[0] == "ready" or moves[0].startswith("flip"):
        return moves[0]
    now = estimate(sight, grid)
    if "knock" in moves and now <= KNOCK_AT["golf4"]:
        return "knock"
    drawn = sight.cards(DRAWN[sight.seat])
    card = (drawn or sight.cards(DISCARD))[-1]
    gains = [now - estimate(sight, [*grid[:n], card, *grid[n + 1 :]]) for n in range(len(grid))]
    slot = gains.index(max(gains)) + 1
    if drawn:
        return f"swap {slot}" if max(gains) >= KEEP_FOR else "discard"
    return f"take {slot}" if max(gains) >= TAKE_FOR else "draw"


def play_scat(sight: Sight) -> str:
    held = cast(list[str], sight.cards(HAND[sight.seat]))

    def without(cards: list[str], card: str) -> float:
        kept = tuple(other for other in cards if other != card)
        return scat.count(kept, sight.options.triple)[0].points

    if len(held) == 3:
        now, top = without(held, ""), cast(str, sight.cards(DISCARD)[-1])
        if "knock" in sight.moves and now >= KNOCK_AT["scat"]:
            return "knock"
        gain = max(without([*held, top], card) for card in held) - now
        return "take" if gain >= TAKE_FOR else "draw"
    new = cast(str, sight.newest(HAND[sight.seat]))
    old = [card for card in held if card != new]
    worst = max(old, key=lambda card: (without(held, card), -scat.PIPS[rank(card)]))
    keep = without(held, worst) - without(held, new) >= KEEP_FOR
    return f"discard {worst if keep or f'discard {new}' not in sight.moves else new}"
