"""The words and taps of the usual moves, such as `draw`, `take 3` and `knock`.

A variant that spells its moves in this way needs no `offer` and no `tell`.
"""

from collections.abc import Sequence

from cardgolf.engine.language import Phrase, say
from cardgolf.engine.rules.variant import Offer, Tap
from cardgolf.engine.table.effects import Effect, Faces
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import DISCARD, STOCK, Layout

TOLD_BY_CARDS = ("draw", "take", "swap", "discard", "flip", "look", "exchange")
"""The verbs that need no sentence of their own, beside those for what the cards did."""
PLAIN_MOVES = {
    "knock": say("{seat} knocks."),
    "pass": say("{seat} passes."),
    "ready": say("{seat} is ready."),
    "skip": say("{seat} skips it."),
    "keep": say("{seat} keeps the hand."),
}


def usual_offer(table: Table, move: str) -> Offer:
    layout = table.layout
    mine = layout.scored[table.mover] if layout.scored else ""
    slots = len(table.knowledge.zones[mine]) if mine and mine not in layout.hands else 0
    match move.split():
        case ["draw"]:
            return Offer(say("Draw from the stock"), [Tap(STOCK)])
        case ["take"] if DISCARD in layout.zones:
            return Offer(say("Take the discard"), [Tap(DISCARD)])
        case ["discard"] if DISCARD in layout.zones:
            return Offer(say("Discard it"), [Tap(DISCARD)])
        case [verb, number] if number.isdecimal() and 0 < (slot := int(number)) <= slots:
            return Offer(_slot_label(verb, slot) or move.capitalize(), [Tap(mine, slot)])
        case [verb, *rest] if rest:
            taps = _taps_on_cards(table, rest)
            label = _card_label(verb, rest[0]) if len(rest) == len(taps) == 1 else None
            return Offer(label or move[0].upper() + move[1:], taps)
    return Offer(move[:1].upper() + move[1:])


def _slot_label(verb: str, slot: int) -> Phrase | None:
    match verb:
        case "take":
            return say("Take the discard for slot {slot}", slot=slot)
        case "swap":
            return say("Swap it for slot {slot}", slot=slot)
        case "flip":
            return say("Flip slot {slot}", slot=slot)
    return None


def _card_label(verb: str, card: str) -> Phrase | None:
    match verb:
        case "play":
            return say("Play {card}", card=card)
        case "discard":
            return say("Discard {card}", card=card)
    return None


def _taps_on_cards(table: Table, words: Sequence[str]) -> list[Tap]:
    """Any card that a move names is tapped where the mover sees it, in their own zones first."""
    layout, seat, lying = table.layout, table.mover, table.knowledge.zones
    loose = [zone for zone, laid in layout.zones.items() if laid.kind != "pile"]
    loose.sort(key=lambda zone: layout.owners[zone] != seat)
    where = {card[0]: zone for zone in loose[::-1] for card in lying[zone] if card[1] >> seat & 1}
    return [Tap(where[word], word) for word in words if word in where]


def tell_swap(layout: Layout, seat: int, effects: Sequence[Effect]) -> Phrase | None:
    """The first two effects in one sentence, if a card is discarded and another takes its slot."""
    if len(effects) < 2:
        return None
    out, new = effects[:2]
    if out["kind"] != "moved" or new["kind"] != "moved" or out["target"] != DISCARD:
        return None
    slot, is_own = out.get("source_slot"), layout.owners[out["source"]] == seat
    if not (is_own and slot and (new["target"], new.get("target_slot")) == (out["source"], slot)):
        return None
    cards = {"what": named(new["cards"]), "given": named(out["cards"])}
    return say(
        "{seat} puts {what} in slot {slot} and discards {given}.", seat=seat, slot=slot, **cards
    )


def tell_usual(layout: Layout, seat: int, effect: Effect) -> Phrase | None:
    """A card that a seat draws, takes or discards."""

    def held(zone: str) -> bool:
        return layout.owners[zone] == seat and layout.zones[zone].kind in ("hand", "row")

    def top(cards: Faces) -> Phrase:
        return say("the discard") if cards == [None] else named(cards)

    if effect["kind"] == "exchanged":
        there, slot = effect["there"], effect["there"].get("source_slot")
        if slot and there["target"] == DISCARD and layout.owners[there["source"]] == seat:
            return say(
                "{seat} takes {taken} into slot {slot} and discards {given}.",
                seat=seat,
                taken=top(effect["back"]["cards"]),
                slot=slot,
                given=named(there["cards"]),
            )
    elif effect["kind"] == "moved":
        source, target, cards = effect["source"], effect["target"], effect["cards"]
        if source == STOCK and held(target):
            return say("{seat} draws {what}.", seat=seat, what=named(cards))
        if source == DISCARD and held(target):
            return say("{seat} takes {what}.", seat=seat, what=top(cards))
        if target == DISCARD and held(source):
            return say("{seat} discards {what}.", seat=seat, what=named(cards))
    return None


def named(cards: Faces) -> Phrase:
    if None in cards:
        return say("a card") if len(cards) == 1 else say("{count} cards", count=len(cards))
    return say("{cards}", cards=cards)
