"""A table as an onlooker sees it."""

from collections.abc import Sequence
from math import ceil

from attrs import evolve

from cardgolf.engine.kit.words import suit_name
from cardgolf.engine.language import Language, say
from cardgolf.engine.table.cards import SUITS, suit
from cardgolf.engine.table.counters import Counter
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.values import Note, int_if_whole
from cardgolf.engine.table.zones import TRICK, Layout
from cardgolf.engine.views.redaction import Onlooker
from cardgolf.engine.views.view import CounterView, SideView, TrickView, ZoneView

_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))


def zone_views(table: Table, onlooker: Onlooker, language: Language) -> tuple[ZoneView, ...]:
    views = []
    for zone, laid in table.layout.zones.items():
        cards = tuple(onlooker.filtered(table.knowledge.faces(zone, onlooker.eyes)))
        columns = max(ceil(len(cards) / laid.rows), 1) if laid.rows else laid.columns
        owner, label = table.layout.owners[zone], language(laid.called)
        views.append(ZoneView(laid.name, owner, cards, zone, laid.kind, columns, label, laid.look))
        if zone == TRICK and table.layout.has_trick:
            views[-1] = evolve(views[-1], played_by=table.played_by, winner=table.trick_winner)
    return tuple(views)


def last_trick(table: Table, onlooker: Onlooker) -> TrickView | None:
    if (last := table.last_trick) is None:
        return None
    return TrickView(tuple(onlooker.filtered(last.cards)), last.played_by, last.winner)


def counter_views(
    table: Table, counters: Sequence[Counter] | None, language: Language
) -> tuple[CounterView, ...]:
    return tuple(
        CounterView(counter.name, language(counter.label), value, seats, _worded(value, language))
        for counter in counters or ()
        for seats, value in counter.figures(table.notes, table.sides)
        if value is not None and value is not False
    )


def side_views(layout: Layout, scores: Sequence[float]) -> tuple[SideView, ...]:
    return tuple(
        SideView(
            seats, int_if_whole(sum(scores[s] for s in (seats[:1] if layout.as_one else seats)))
        )
        for seats in layout.sides
    )


def _worded(value: Note, language: Language) -> str:
    """A suit's letter stands for that suit, and a face for that card."""
    if not isinstance(value, str):
        return "" if value is True else str(value).replace("-", "−")
    if value in _SYMBOLS:
        return _SYMBOLS[value] if language.symbols else language(suit_name(value))
    return language(say("{cards}", cards=value.split()) if all(map(suit, value.split())) else value)
