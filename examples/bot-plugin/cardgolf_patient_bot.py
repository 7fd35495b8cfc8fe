"""A Scat bot that never knocks, as a plugin: `cardgolf arena scat patient random`."""

from random import Random

from cardgolf.engine import HAND, Bot, Sight, hookimpl


def choose(sight: Sight, rng: Random) -> str:
    if "draw" in sight.moves:
        return "draw"
    held = [card for card in sight.cards(HAND[sight.seat]) if card]

    def value_after(move: str) -> float:
        return sight.rules.value([card for card in held if move != f"discard {card}"]) or 0

    return max(sight.moves, key=value_after)


@hookimpl
def bots() -> list[Bot]:
    return [Bot("patient", choose, variants=["scat"])]
