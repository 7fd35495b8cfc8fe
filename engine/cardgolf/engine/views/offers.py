"""The legal moves as a person meets them: the variant's words and taps, or else the usual."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import frozen

from cardgolf.engine.language import Language, Phrase, say
from cardgolf.engine.match import Match
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal
from cardgolf.engine.rules.variant import Offer, Tap
from cardgolf.engine.table.state import TableState
from cardgolf.engine.table.zones import DISCARD, STOCK
from cardgolf.engine.views.view import OfferView, TapView


@frozen
class Wording:
    """The part of a view that needs the plugin."""

    moves: tuple[str, ...] = ()
    offers: tuple[OfferView, ...] = ()
    prompt: str = ""
    status: str = ""
    failure: Refusal | None = None

    @classmethod
    def of(
        cls, match: Match, seat: int | None, language: Language, names: Sequence[str]
    ) -> "Wording":
        rules, table = match.rules, match.table
        moves = () if seat is None else tuple(match.moves_of(seat))
        try:
            table.mover = table.turn
            status = language(rules.hooks.ask("status", table) or "", names)
            table.mover = table.turn if seat is None else seat
            prompt = rules.hooks.ask("prompt", table) if seat in table.waiting else None
            offers = tuple([_offer(match, move, language, names) for move in moves])
            return cls(moves, offers, language(prompt or "", names), status)
        except PLUGIN_FAILURES as error:  # the game can still be played, with buttons
            failure = error if isinstance(error, Refusal) else rules.hooks.blame(error)
            return cls(moves, tuple(OfferView(move, move, ()) for move in moves), failure=failure)


def _offer(match: Match, move: str, language: Language, names: Sequence[str]) -> OfferView:
    table = match.table
    if not (offer := match.rules.hooks.ask("offer", table, move)):
        layout = table.layout
        mine = layout.scored[table.mover] if layout.scored else ""
        slots = len(table.knowledge.zones[mine]) if mine and mine not in layout.hands else 0
        if usual := _by_place(move, mine, slots, DISCARD in layout.zones, language):
            return usual
        offer = _by_cards(table, move)
    taps = tuple([_tap(table, tap) for tap in offer.taps])
    return OfferView(move, language(offer.label, names), taps, offer.choose)


def _tap(table: TableState, tap: Tap) -> TapView:
    zone, slot = tap.zone, tap.card
    if isinstance(slot, str):
        slot = table.knowledge.faces(zone, 1 << table.mover).index(slot) + 1
    if slot is not None and not 0 < slot <= len(table.knowledge.zones[zone]):
        raise ValueError(f"`offer` taps slot {slot} of {zone}, which has no such card")
    return TapView(zone, None if table.layout.zones[zone].kind == "pile" else slot)


@lru_cache(maxsize=1024)
def _by_place(
    move: str, mine: str, slots: int, discards: bool, language: Language
) -> OfferView | None:
    """For a move that taps a pile, or one of the `slots` of the mover's zone `mine`."""

    def tapping(zone: str, label: Phrase | str, slot: int | None = None) -> OfferView:
        return OfferView(move, language(label), (TapView(zone, slot),))

    match move.split():
        case ["draw"]:
            return tapping(STOCK, say("Draw from the stock"))
        case ["take"] if discards:
            return tapping(DISCARD, say("Take the discard"))
        case ["discard"] if discards:
            return tapping(DISCARD, say("Discard it"))
        case [verb, number] if number.isdecimal() and 0 < (slot := int(number)) <= slots:
            labels = {
                "take": say("Take the discard for slot {slot}", slot=slot),
                "swap": say("Swap it for slot {slot}", slot=slot),
                "flip": say("Flip slot {slot}", slot=slot),
            }
            return tapping(mine, labels.get(verb, move.capitalize()), slot)
    return None


def _by_cards(table: TableState, move: str) -> Offer:
    """Any card that the move names is tapped where the mover sees it, in their own zones first."""
    if len(words := move.split()) < 2:
        return Offer(move[:1].upper() + move[1:])
    layout, seat, (verb, *rest) = table.layout, table.mover, words
    loose = [zone for zone, laid in layout.zones.items() if laid.kind != "pile"]
    loose.sort(key=lambda zone: layout.owners[zone] != seat)
    lying = table.knowledge.zones
    where = {card[0]: zone for zone in loose[::-1] for card in lying[zone] if card[1] >> seat & 1}
    taps = [Tap(where[word], word) for word in rest if word in where]
    if len(rest) == len(taps) == 1 and verb == "play":
        return Offer(say("Play {card}", card=rest[0]), taps)
    if len(rest) == len(taps) == 1 and verb == "discard":
        return Offer(say("Discard {card}", card=rest[0]), taps)
    return Offer(move[0].upper() + move[1:], taps)
