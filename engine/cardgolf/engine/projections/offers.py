"""The legal moves as a person meets them: the variant's words and taps, or else the usual."""

from collections.abc import Sequence

from attrs import frozen

from cardgolf.engine.language import Language, say
from cardgolf.engine.match import Match
from cardgolf.engine.projections.views import OfferView, TapView
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal
from cardgolf.engine.rules.variant import Offer, Tap
from cardgolf.engine.table.state import TableState
from cardgolf.engine.table.zones import DISCARD, STOCK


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
            offers = tuple(_offer(match, move, language, names) for move in moves)
            return cls(moves, offers, language(prompt or "", names), status)
        except PLUGIN_FAILURES as error:  # the game can still be played, with buttons
            failure = error if isinstance(error, Refusal) else rules.hooks.blame(error)
            return cls(moves, tuple(OfferView(move, move, ()) for move in moves), failure=failure)


def _offer(match: Match, move: str, language: Language, names: Sequence[str]) -> OfferView:
    table = match.table
    offer = match.rules.hooks.ask("offer", table, move) or _usual(table, move)
    taps = []
    for tap in offer.taps:
        faces = table.knowledge.faces(tap.zone, 1 << table.mover)
        slot = faces.index(tap.card) + 1 if isinstance(tap.card, str) else tap.card
        if slot is not None and not 0 < slot <= len(faces):
            raise ValueError(f"`offer` taps slot {slot} of {tap.zone}, which has no such card")
        taps.append(
            TapView(tap.zone, None if table.layout.zones[tap.zone].kind == "pile" else slot)
        )
    return OfferView(move, language(offer.label, names), tuple(taps), offer.choose)


def _usual(table: TableState, move: str) -> Offer:
    layout, seat = table.layout, table.mover
    mine = layout.scored[seat] if layout.scored else ""
    slots = len(table.cards(mine)) if mine and mine not in layout.hands else 0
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
            where = {f: z for z in reversed(loose) for f in table.knowledge.faces(z, 1 << seat)}
            taps = [Tap(where[word], word) for word in rest if word in where]
            if len(rest) == len(taps) == 1 and verb in ("discard", "play"):
                if verb == "play":
                    return Offer(say("Play {card}", card=rest[0]), taps)
                return Offer(say("Discard {card}", card=rest[0]), taps)
            return Offer(move[0].upper() + move[1:], taps)
    return Offer(move)
