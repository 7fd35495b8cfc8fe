"""The legal moves as a person meets them: the variant's words and taps, or else the usual."""

from collections.abc import Sequence

from attrs import frozen

from cardgolf.engine.kit.words import usual_offer
from cardgolf.engine.language import Language
from cardgolf.engine.match import Match
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal
from cardgolf.engine.rules.variant import Tap
from cardgolf.engine.table.table import Table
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
    offer = match.rules.hooks.ask("offer", table, move) or usual_offer(table, move)
    taps = tuple([_tap(table, tap) for tap in offer.taps])
    return OfferView(move, language(offer.label, names), taps, offer.choose)


def _tap(table: Table, tap: Tap) -> TapView:
    zone, slot = tap.zone, tap.card
    if isinstance(slot, str):
        slot = table.knowledge.faces(zone, 1 << table.mover).index(slot) + 1
    if slot is not None and not 0 < slot <= len(table.knowledge.zones[zone]):
        raise ValueError(f"`offer` taps slot {slot} of {zone}, which has no such card")
    return TapView(zone, None if table.layout.zones[zone].kind == "pile" else slot)
