"""An event cut into the steps that a screen shows one after another."""

from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import evolve

from cardgolf.engine.language import Language
from cardgolf.engine.rules.scoring import lives_left
from cardgolf.engine.state.game import Game
from cardgolf.engine.table.effects import Effect
from cardgolf.engine.table.values import int_if_whole
from cardgolf.engine.views.log import MILESTONES, Entry
from cardgolf.engine.views.redaction import Onlooker
from cardgolf.engine.views.tables import zone_views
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
    pieces, lives = _pieces(last), game.lives
    finished = len(results) - [piece[0] for piece in pieces].count("showdown")
    for kind, effects, told in pieces:
        table, shown, result = game.table, zones, None
        if finished < len(results):
            table = game.showdowns[finished].table
            shown = zone_views(table, onlooker, language)
        totals = table.totals
        if kind == "showdown":
            result, finished = results[finished], finished + 1
            totals = tuple(int_if_whole(a + b) for a, b in zip(totals, result.scores, strict=True))
            hands = set(table.layout.scored) & table.layout.hands
            shown = tuple(_grouped(z, result) if z.zone in hands else z for z in result.zones)
        left = tuple([lives_left(lives, total) for total in totals])
        yield Step(kind, table.round or 1, shown, (*effects,), (*told,), totals, left, result)


def _pieces(last: Entry) -> list[_Piece]:
    pieces: list[_Piece] = [("move", [], [*(doings := last.doings)])]
    milestones = iter(last.told[len(doings) :])
    for effect in last.effects:
        if effect["kind"] == "scored":
            pieces.append(("showdown", [], []))
        elif effect["kind"] == "dealt":  # the first is one step with the seating that led to it
            pieces.append(("deal", [], pieces.pop()[2] if effect["round"] == 1 else []))
        pieces[-1][1].append(effect)
        if effect["kind"] in MILESTONES:
            pieces[-1][2].append(next(milestones))
    return pieces


def _grouped(hand: ZoneView, result: ResultView) -> ZoneView:
    assert hand.seat is not None
    cards = result.cards[hand.seat]
    counted = [slot for part in result.parts[hand.seat] for slot in part.slots]
    slots = dict.fromkeys([*counted, *range(1, len(cards) + 1)])
    return evolve(hand, cards=tuple(cards[slot - 1] for slot in slots))
