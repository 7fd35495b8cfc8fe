"""A beginner's rule of thumb for Hearts, as a baseline for the other bots. It never changes."""

from random import Random

from cardgolf.engine import Bot, Sight, each_seat, hookimpl

PLAYED = each_seat("played")


def height(card: str) -> int:
    return "23456789TJQKA".index(card[0])


def choose(sight: Sight, _: Random) -> str:
    cards = sorted((move.split()[1] for move in sight.moves), key=height)
    if not sight.notes:
        return f"pass {cards[-1]}"
    if not (led := sight.notes["led"]):
        return f"play {cards[0]}"
    if cards[0][1] != led:
        return f"play {max(cards, key=lambda card: (card == 'QS', card[1] == 'H', height(card)))}"
    trick = [card for seat in sight.seats for card in sight.cards(PLAYED[seat]) if card]
    best = max(height(card) for card in trick if card[1] == led)
    under = [card for card in cards if height(card) < best]
    return f"play {under[-1] if under else cards[0]}"


@hookimpl
def bots() -> list[Bot]:
    return [Bot("naive", choose, variants=["hearts"])]
