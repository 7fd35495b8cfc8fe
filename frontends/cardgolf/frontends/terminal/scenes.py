"""All that one frame of a table shows, in play and in a replay alike."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import Factory, define
from rich.cells import cell_len

from cardgolf.engine import Language
from cardgolf.engine.games import Step, View
from cardgolf.frontends.console.text import counters, round_title, team_letter, team_sums, with_team
from cardgolf.frontends.terminal.cards import CLOTH, GOLD, CardLook
from cardgolf.frontends.terminal.layout import NamePlate, TableLayout
from cardgolf.frontends.terminal.picture import Picture, Spot, safe, shortened

RAIL = "#eef3ee on #0b2e1a"
_UNDER = 4  # rows under the table, for words and buttons; they take more only if they must
_WORKING = 225  # characters of a score's working; the scorecard has all of it
Line = tuple[str, str]
"""Text, and its style."""


@define
class Scene:
    heading: str
    layout: TableLayout
    told: Sequence[Sequence[str]] = ()
    """Each turn's sentences, of which as many of the latest are shown as there is room for."""
    lines: list[Line] = Factory(list)
    """What must be read whole. The last is the prompt."""
    aside: str = ""

    def drawn(self, width: int, height: int, colour: bool, bar: Picture) -> Picture | None:
        """The heading, the table, the words and `bar`; None if they do not fit."""
        lines = [(part, style) for text, style in self.lines for part in _wrapped(text, width)]
        spare = max(_UNDER - len(lines) - max(bar.height, 1), 0)
        told = [list(turn) for turn in self.told if turn]
        while len(recent := [s for turn in told for s in _wrapped(" ".join(turn), width)]) > spare:
            told = told[1:] or [told[0][1:]]
        lines = [(text, "") for text in [""] * (spare - len(recent)) + recent] + lines
        room = height - 1 - len(lines) - max(bar.height, 1)
        table = self.layout.drawn(width, room, colour)
        if table is None:
            return None
        frame = Picture()
        for y in range(height):
            frame.write(0, y, " " * width, f"on {CLOTH}" if 0 < y <= room else RAIL)
        frame.write(1, 0, shortened(self.heading, width - 2), "bold")
        if cell_len(self.heading + self.aside) + 4 <= width:
            frame.write(width - 1 - cell_len(self.aside), 0, self.aside)
        frame.paste((width - table.width) // 2, 1 + (room - table.height) // 2, table)
        for y, (text, style) in enumerate(lines, room + 1):
            frame.write((width - cell_len(text)) // 2, y, text, style)
        return frame.paste((width - bar.width) // 2, room + 1 + len(lines), bar)


def playing(
    view: View, step: Step, near: int, looks: dict[Spot, CardLook], language: Language
) -> Scene:
    latest = step is view.steps[-1]  # the turn and the status are as the whole event leaves them
    plates = [
        NamePlate(
            with_team(view, seat),
            _score(step, seat, language),
            latest and seat in view.waiting,
            " · ".join(counters(step.counters, seat, language)),
        )
        for seat in range(len(view.players))
    ]
    public = [
        *counters(step.counters, None, language),
        *[view.status] * bool(latest and view.status),
    ]
    status = [(it, f"bold {GOLD}") for it in (" · ".join(public), latest and view.notice) if it]
    layout = TableLayout(step.zones, plates, near, looks, view.colours, view.layout)
    return Scene(_heading(view, step, language), layout, lines=status)


def showdown(view: View, step: Step, near: int, language: Language) -> Scene:
    """The closing table, with each card's points on it, and pairs greyed out."""
    result = step.result
    assert result
    looks: dict[Spot, CardLook] = {}
    plates = []
    played = [seat for seat, took_part in enumerate(result.played) if took_part]
    sums = team_sums(result.sides)
    best = (min if view.goal == "low" else max)(sums[seat] for seat in played)
    winners = {seat for seat in played if sums[seat] == best}
    if len({team_letter(view, seat) or seat for seat in winners}) > 1:
        winners.clear()  # a tie
    for seat in range(len(view.players)):
        hands = [z for z in step.zones if z.seat == seat and z.kind in ("grid", "hand")]
        counted = list(dict.fromkeys(slot for part in result.parts[seat] for slot in part.slots))
        for part in result.parts[seat] if hands else ():
            for slot in part.slots:
                cancelled = bool(part.label) and not part.points
                place = counted.index(slot) + 1 if hands[0].kind == "hand" else slot
                looks[hands[0].zone, place] = CardLook(
                    "cancelled" if cancelled else "counts" if part.label else "",
                    over=part.label * cancelled,
                    under=str(part.points) if cancelled or slot == part.slots[0] else "",
                )
        score = result.scores[seat]
        if view.lives is None:
            shown = f"{score:+g}" + f" = {_score(step, seat, language)}" * (len(view.players) <= 4)
        else:
            shown = _score(step, seat, language) + (f" -{score:g}" if score else "")
        plates.append(NamePlate(with_team(view, seat), shown, seat in winners))
    lines = [
        (shortened(f"{view.players[seat].label}: {result.reasons[seat]}", _WORKING), "")
        for seat in (played if len(played) == 2 else {near} & set(played))
    ]
    layout = TableLayout(step.zones, plates, near, looks, view.colours, view.layout)
    heading = _heading(view, step, language)
    return Scene(heading, layout, [view.steps[0].told], lines, language("Showdown"))


def changed(now: Step, turn: Iterable[Step]) -> dict[Spot, CardLook]:
    """A mark on each slot that a turn touched, or failing that, where its last card now shows."""
    effects: list[Any] = [effect for step in turn for effect in step.effects]
    spots: list[Spot] = [(e.zone, slot) for e in effects if e.kind == "shown" for slot in e.slots]
    spots += [(m.target, m.target_slot) for m in movements(effects) if m.target_slot]
    for moved in list(movements(effects))[-1:] if not spots else ():
        zone, face = next(z for z in now.zones if z.zone == moved.target), moved.cards[-1]
        if face and zone.kind == "pile" and zone.cards[-1:] == (face,):
            spots.append((zone.zone, None))
        elif face and zone.kind == "hand" and face in zone.cards:
            spots.append((zone.zone, zone.cards.index(face) + 1))
    hands = {zone.zone: zone for zone in now.zones if zone.kind == "hand" and zone.look != "aside"}
    for moved in movements(effects):  # and on cards that one player has received from another
        if (hand := hands.get(moved.target)) and moved.source.partition("/")[2] not in (
            "",
            f"{hand.seat}",
        ):
            spots += [
                (hand.zone, hand.cards.index(it) + 1)
                for it in moved.cards
                if it and it in hand.cards
            ]
    return dict.fromkeys(spots, CardLook("changed"))


def still_in_sight(now: Step, turn: Iterable[Step]) -> list[Step]:
    """Remembering is the players' job, so an earlier move goes once its cards are out of sight."""
    in_sight = {c for z in now.zones for c in (z.cards[-1:] if z.kind == "pile" else z.cards)}
    return [step for step in turn if _faces(step.effects) <= in_sight or step.told == now.told]


def movements(effects: Iterable[Any]) -> Iterator[Any]:
    for effect in effects:
        if effect.kind == "moved" and effect.cards:
            yield effect
        elif effect.kind == "exchanged":
            yield from (effect.there, effect.back)


def _faces(effects: Sequence[Any]) -> set[str]:
    shown = [effect for effect in effects if effect.kind == "shown"]
    return {card for effect in (*movements(effects), *shown) for card in effect.cards if card}


def _heading(view: View, step: Step, language: Language) -> str:
    return f"{view.title} · {round_title(view, step.round, language)}"


def _score(step: Step, seat: int, language: Language) -> str:
    if (left := step.lives[seat]) is None:
        return f"{step.totals[seat]:g}"
    if not left:
        return language("out")
    return "♥" * int(left) if left == int(left) and left <= 5 else f"♥{left:g}"


def _wrapped(text: str, width: int) -> list[str]:
    text = safe(text)
    wide = cell_len(text) - len(text)  # textwrap counts characters, and some fill two cells
    return textwrap.wrap(text, max(width - 2 - max(wide, 0), width // 2 - 1, 1))
