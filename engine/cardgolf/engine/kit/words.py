"""The words and taps of the usual moves, such as `draw`, `take 3` and `knock`.

A variant that spells its moves in this way needs no `offer` and no `tell`.
"""

from collections.abc import Container, Sequence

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
    "spare": say("{seat} swaps hands with the spare."),
    "done": say("{seat} has chosen."),
    "decline": say("{seat} lets it go."),
}
CARD_MOVES = {
    "play": (say("Play {card}"), say("{seat} plays {what}.")),
    "pass": (say("Pass {card}"), say("{seat} passes {what}.")),
    "give": (say("Give {card}"), say("{seat} gives {what}.")),
    "lay": (say("Lay down {card}"), say("{seat} lays down {what}.")),
    "discard": (say("Discard {card}"), say("{seat} discards {what}.")),
}
NUMBER_MOVES = {
    "bid": (say("Bid {number}"), say("{seat} bids {number}.")),
    "bet": (say("Bet {number}"), say("{seat} bets {number}.")),
    "raise": (say("Raise to {number}"), say("{seat} raises to {number}.")),
}
"""For a verb that cards or a number follow: the offer's label, and what is told of the move."""
_SUIT_NAMES = {"S": say("spades"), "H": say("hearts"), "D": say("diamonds"), "C": say("clubs")}


def suit_name(letter: str) -> Phrase:
    return _SUIT_NAMES.get(letter) or say(letter)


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
        case ["decline"] if table.held_open:
            return Offer(say("Let it go"))
        case [verb, *rest] if len(taps := _taps_on_cards(table, rest)) == len(rest) > 0:
            return Offer(card_label(verb, rest), taps, any_order=len(taps) > 1)
        case [verb, number] if number.isdecimal():
            label = NUMBER_MOVES[verb][0].text if verb in NUMBER_MOVES else None
            return Offer(
                say(label, number=number) if label else move.capitalize(), number=int(number)
            )
        case [_, *rest] if rest:
            taps = _taps_on_cards(table, rest)
            places = [Tap(word) for word in rest if taps and word in layout.zones]
            return Offer(move[0].upper() + move[1:], taps + places)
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


def card_label(verb: str, cards: Sequence[str]) -> Phrase:
    if verb in CARD_MOVES:
        return say(CARD_MOVES[verb][0].text, card=cards)
    return Phrase("{verb} {card}", {"verb": say(verb.capitalize()), "card": cards})


def _taps_on_cards(table: Table, words: Sequence[str]) -> list[Tap]:
    """Any card that a move names is tapped where the mover sees it, in their own zones first."""
    layout, seat, lying = table.layout, table.mover, table.knowledge.zones
    loose = [zone for zone, laid in layout.zones.items() if laid.kind != "pile"]
    loose.sort(key=lambda zone: layout.owners[zone] != seat)
    where = {card[0]: zone for zone in loose[::-1] for card in lying[zone] if card[1] >> seat & 1}
    return [Tap(where[word], word) for word in words if word in where]


def tell_verb(seat: int, move: str, pack: Container[str]) -> Phrase | None:
    """A usual move in a sentence. A secret one has `?` for each of its cards."""
    verb, *rest = move.split() or [""]
    if move in PLAIN_MOVES:
        return Phrase(PLAIN_MOVES[move].text, {"seat": seat})
    if verb in CARD_MOVES and rest and all(word == "?" or word in pack for word in rest):
        cards = [None if word == "?" else word for word in rest]
        return Phrase(CARD_MOVES[verb][1].text, {"seat": seat, "what": named(cards)})
    if verb == "play" and len(rest) == 2 and rest[0] in pack and rest[1] in _SUIT_NAMES:
        blanks = {"card": rest[0], "suit": suit_name(rest[1])}
        return say("{seat} plays {card}, and names {suit}.", seat=seat, **blanks)
    if verb in NUMBER_MOVES and rest == ["?"]:
        return say("{seat} has chosen.", seat=seat)
    if verb in NUMBER_MOVES and len(rest) == 1 and rest[0].isdecimal():
        return Phrase(NUMBER_MOVES[verb][1].text, {"seat": seat, "number": rest[0]})
    return None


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
    seen, count = [card for card in cards if card], cards.count(None)
    if not count:
        return say("{cards}", cards=cards)
    unseen = say("a card") if count == 1 else say("{count} cards", count=count)
    return say("{cards} and {what}", cards=seen, what=unseen) if seen else unseen
