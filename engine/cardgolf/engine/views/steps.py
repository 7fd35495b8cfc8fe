"""An event cut into the steps that a screen shows one after another."""

from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import evolve

from cardgolf.engine.language import Language
from cardgolf.engine.rules.scoring import lives_left
from cardgolf.engine.state.game import Game
from cardgolf.engine.table.effects import ROUND_ENDS, Effect
from cardgolf.engine.views.labels import labels
from cardgolf.engine.views.log import Entry
from cardgolf.engine.views.narration import is_news
from cardgolf.engine.views.redaction import Onlooker
from cardgolf.engine.views.results import award_view
from cardgolf.engine.views.tables import counter_views, zone_views
from cardgolf.engine.views.view import ResultView, Step, ZoneView

_Piece = tuple[Literal["move", "showdown", "deal"], list[Effect], list[str]]


def steps(
    game: Game,
    last: Entry,
    zones: tuple[ZoneView, ...],
    results: Sequence[ResultView],
    onlooker: Onlooker,
    language: Language,
) -> Iterator[Step]:
    """`zones` is the table as it stands. `onlooker` looks at the tables that came before it."""
    pieces, lives, names = _pieces(last), game.lives, labels(game.names, language)
    finished = len(results) - [piece[0] for piece in pieces].count("showdown")
    for kind, effects, told in pieces:
        table, shown, result = game.table, zones, None
        if kind == "showdown":
            table, result, finished = (
                game.showdowns[finished].closing,
                results[finished],
                finished + 1,
            )
            hands = set(table.layout.scored) & table.layout.hands
            shown = tuple(_grouped(z, result) if z.zone in hands else z for z in result.zones)
        elif finished < len(results):
            table = game.showdowns[finished].table
            shown = zone_views(table, onlooker, language)
        left = tuple([lives_left(lives, total) for total in table.totals])
        counters = counter_views(table, game.start.counters, language)
        awards = tuple(
            award_view(it, language, names)
            for it in effects
            if it["kind"] == "awarded" and is_news(it)
        )
        words = (*effects,), (*told,)
        yield Step(
            kind, table.round or 1, shown, *words, table.totals, left, counters, awards, result
        )


def _pieces(last: Entry) -> list[_Piece]:
    """The sentences about the move come first, and then one for each later effect that is news."""
    pieces: list[_Piece] = [("move", [], [*(doings := last.doings)])]
    news = iter(last.told[len(doings) :])
    for effect in last.effects:
        if effect["kind"] in ROUND_ENDS and pieces[-1][0] != "showdown":
            pieces.append(("showdown", [], []))
        elif effect["kind"] == "dealt":  # the first is one step with the seating that led to it
            pieces.append(("deal", [], pieces.pop()[2] if effect["round"] == 1 else []))
        pieces[-1][1].append(effect)
        if is_news(effect) and (pieces[-1][0] != "move" or effect["kind"] == "ended"):
            pieces[-1][2].append(next(news))
    return pieces


def _grouped(hand: ZoneView, result: ResultView) -> ZoneView:
    assert hand.seat is not None
    if not (cards := result.cards[hand.seat]):
        return hand
    counted = [slot for part in result.parts[hand.seat] for slot in part.slots]
    slots = dict.fromkeys([*counted, *range(1, len(cards) + 1)])
    return evolve(hand, cards=tuple(cards[slot - 1] for slot in slots))
