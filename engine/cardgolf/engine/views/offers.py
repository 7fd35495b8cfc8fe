"""The legal moves as a person meets them: the variant's words and taps, or else the usual."""

from collections.abc import Sequence

from attrs import frozen

from cardgolf.engine.kit.words import usual_offer
from cardgolf.engine.language import Language
from cardgolf.engine.match import Match
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal
from cardgolf.engine.rules.variant import Offer, Tap
from cardgolf.engine.table.cards import typed_words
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


def picks_in(match: Match, seat: int, text: str) -> list[str]:
    """The moves of a whole choice that `text` names, as `pass 2C 5D QS` does; or else none."""
    verb, *cards = typed_words(text) or [""]
    twin, picks = match.copy(), list[str]()
    try:
        first = twin.legal(f"{verb} {cards[0]}", seat) if len(cards) > 1 else ""
        twin.table.mover = seat
        offer = _as_offered(twin, first)
        is_short = offer.finish and offer.least <= len(cards) < offer.choose
        if first and (len(cards) == offer.choose or is_short):
            for pick in [f"{verb} {card}" for card in cards] + [str(offer.finish)] * bool(is_short):
                picks.append(twin.legal(pick, seat))
                twin.play(picks[-1], seat)
    except Refusal:
        return []
    return picks


def _offer(match: Match, move: str, language: Language, names: Sequence[str]) -> OfferView:
    offer = _as_offered(match, move)
    return OfferView(
        move,
        language(offer.label, names),
        _taps(match.table, offer.taps),
        offer.choose,
        offer.finish,
        offer.least if offer.finish else None,
        offer.any_order or None,
        offer.number,
        offer.confirm or None,
    )


def _as_offered(match: Match, move: str) -> Offer:
    return match.rules.hooks.ask("offer", match.table, move) or usual_offer(match.table, move)


def _taps(table: Table, taps: Sequence[Tap]) -> tuple[TapView, ...]:
    """A face that is tapped twice stands for two cards."""
    return tuple([_tap(table, tap, taps[:n].count(tap)) for n, tap in enumerate(taps)])


def _tap(table: Table, tap: Tap, twins: int) -> TapView:
    zone, slot = tap.zone, tap.card
    if isinstance(slot, list):
        first, *others = (_tap(table, Tap(zone, card), 0).slot for card in slot)
        return TapView(zone, first, tuple(filter(None, others)) or None)
    if isinstance(slot, str):
        faces = table.knowledge.faces(zone, 1 << table.mover)
        slots = [n for n, face in enumerate(faces, 1) if face == slot] or [faces.index(slot)]
        slot = slots[min(twins, len(slots) - 1)]
    if slot is not None and not 0 < slot <= len(table.knowledge.zones[zone]):
        raise ValueError(f"`offer` taps slot {slot} of {zone}, which has no such card")
    return TapView(zone, None if table.layout.zones[zone].kind == "pile" else slot)
