"""A table as an onlooker sees it, and a finished round as everyone does."""

from math import ceil

from cardgolf.engine.events import typed
from cardgolf.engine.language import Language, say
from cardgolf.engine.state.game import Showdown
from cardgolf.engine.table.effects import Scored
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.values import Part, int_if_whole
from cardgolf.engine.views.redaction import Onlooker
from cardgolf.engine.views.view import ResultView, ZoneView


def zone_views(table: Table, onlooker: Onlooker, language: Language) -> tuple[ZoneView, ...]:
    views = []
    for zone, laid in table.layout.zones.items():
        cards = tuple(onlooker.filtered(table.knowledge.faces(zone, onlooker.eyes)))
        columns = max(ceil(len(cards) / laid.rows), 1) if laid.rows else laid.columns
        owner, label = table.layout.owners[zone], language(laid.label)
        views.append(ZoneView(laid.name, owner, cards, zone, laid.kind, columns, label))
    return tuple(views)


def result_view(showdown: Showdown, lives: int | None, language: Language) -> ResultView:
    if language not in showdown.results:
        scored, table = typed(showdown.scored), showdown.table.copy()
        table.score(scored["scores"])
        seats = range(table.players)
        showdown.results[language] = ResultView(
            round=scored["round"],
            cards=tuple(map(tuple, scored["cards"])),
            scores=tuple(scored["scores"]),
            played=tuple(seat in table.seats for seat in seats),
            parts=tuple(
                tuple(
                    Part(tuple(part["slots"]), part["points"], language(part["label"]))
                    for part in hand
                )
                for hand in scored["parts"]
            ),
            reasons=tuple(
                _reason(scored, seat, lives, language)
                if seat in table.seats
                else language(say("Out."))
                for seat in seats
            ),
            closer=table.closer,
            zones=zone_views(table, Onlooker.at(table.layout, None), language),
            version=showdown.version,
        )
    result: ResultView = showdown.results[language]
    return result


def _reason(scored: Scored, seat: int, lives: int | None, language: Language) -> str:
    """How a score came about, such as `9S 9H (pair) = 0, KD = 0, JK = -2. Total -2.`"""
    cards, parts, score = scored["cards"][seat], scored["parts"][seat], scored["scores"][seat]
    change = int_if_whole(round(score - sum(part["points"] for part in parts), 9))
    counted = ", ".join(
        language(say("{cards}", cards=[cards[slot - 1] for slot in part["slots"]]))
        + (f" ({language(part['label'])})" if part["label"] else "")
        + f" = {part['points']}"
        for part in parts
    )
    if lives is not None:
        lost = say("Loses a life.|Loses {count} lives.", count=score) if score else say("Safe.")
    elif parts and change > 0:
        lost = say("Total {score}, with {added} added.", score=score, added=change)
    elif parts and change < 0:
        lost = say("Total {score}, with {taken} taken off.", score=score, taken=-change)
    else:
        lost = say("Total {score}.", score=score)
    return f"{counted}. {language(lost)}" if parts else language(lost)
