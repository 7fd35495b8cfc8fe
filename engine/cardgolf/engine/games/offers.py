"""The label and the taps of a move that its variant leaves to the engine."""

from cardgolf.engine.hooks import Offer, Tap
from cardgolf.engine.table import Table
from cardgolf.engine.words import say
from cardgolf.engine.zones import DISCARD, STOCK


def usual_offer(table: Table, move: str) -> Offer:
    layout, seat = table._layout, table.turn
    mine = layout.scored[seat] if layout.scored else ""
    slots = table.count(mine) if mine and mine not in layout.hands else 0
    discards = DISCARD in layout.zones
    match move.split():
        case ["draw"]:
            return Offer(say("Draw from the stock"), [Tap(STOCK)])
        case ["take"] if discards:
            return Offer(say("Take the discard"), [Tap(DISCARD)])
        case ["discard"] if discards:
            return Offer(say("Discard it"), [Tap(DISCARD)])
        case [verb, number] if number.isdecimal() and 0 < (slot := int(number)) <= slots:
            labels = {
                "take": say("Take the discard for slot {slot}", slot=slot),
                "swap": say("Swap it for slot {slot}", slot=slot),
                "flip": say("Flip slot {slot}", slot=slot),
            }
            return Offer(labels.get(verb, move.capitalize()), [Tap(mine, slot)])
        case [verb, *rest]:
            # Any card that the move names is tapped where the mover sees it.
            loose = [zone for zone, laid in layout.zones.items() if laid.kind != "pile"]
            loose.sort(key=lambda zone: layout.owners[zone] != seat)
            where = {f: z for z in reversed(loose) for f in table._cards.faces(z, 1 << seat)}
            taps = [Tap(where[word], word) for word in rest if word in where]
            if len(rest) == len(taps) == 1 and verb in ("discard", "play"):
                if verb == "play":
                    return Offer(say("Play {card}", card=rest[0]), taps)
                return Offer(say("Discard {card}", card=rest[0]), taps)
            return Offer(move[0].upper() + move[1:], taps)
    return Offer(move)
