"""A table as plain text. Zones stand one under the other, so that they read aloud in order."""

from collections.abc import Iterator

from cardgolf.engine import Language, say
from cardgolf.engine.games import ResultView, View, ZoneView
from cardgolf.frontends.console.text import (
    counters,
    last_trick,
    played,
    round_title,
    with_team,
    wrapped,
)


def table(view: View, language: Language) -> list[str]:
    """The other players, then the middle of the table, then this seat."""
    lines = [_heading(view, language)]
    for zone in sorted(
        view.zones, key=lambda z: 1 if z.seat is None else 2 * (z.seat == view.seat)
    ):
        in_the_middle = zone.seat is None and (zone.kind == "pile" or zone.look == "down")
        if any(zone.cards) if zone.look == "aside" else zone.cards or in_the_middle:
            lines += _zone(zone, view, language)
    for seat, player in enumerate(view.players):
        if own := counters(view.counters, seat, language):
            lines.append(wrapped(f"  {player.label} — {', '.join(own)}", "    "))
    shared = ", ".join(counters(view.counters, None, language))
    return lines + [wrapped(it) for it in (*last_trick(view, language), shared, view.status) if it]


def showdown(view: View, result: ResultView, language: Language) -> list[str]:
    lines = [language(say("Showdown, round {round}", round=result.round))]
    counted = any(result.parts)  # then the working names every card that matters
    rows = [z for z in result.zones if z.kind != "pile" and any(z.cards) and z.look != "trick"]
    for zone in () if counted else rows:
        lines += _zone(zone, view, language) if zone.seat is None else ()
    for seat in range(len(view.players)):
        if result.played[seat]:
            own = [z for z in rows if z.seat == seat and (z.kind == "grid" or not counted)]
            drawn = [line for zone in own for line in _zone(zone, view, language)]
            lines += drawn or [f"  {with_team(view, seat)}:"]
            lines.append(wrapped(f"    {result.reasons[seat]}", "    "))
    return lines


def _heading(view: View, language: Language) -> str:
    def score(seat: int) -> str:
        player, name = view.players[seat], with_team(view, seat)
        if player.lives is None:
            return f"{name} {view.totals[seat]}"
        lives = say("out") if player.out else say("{count} life|{count} lives", count=player.lives)
        return f"{name} {language(lives)}"

    scores = ", ".join(map(score, range(len(view.players))))
    return wrapped(f"{view.title}, {round_title(view, view.round, language).lower()}. {scores}.")


def _zone(zone: ZoneView, view: View, language: Language) -> Iterator[str]:
    name, count = zone.label.capitalize(), len(zone.cards)
    if zone.seat is not None:
        names = [player.label for player in view.players]
        name = language(say("{seat}'s {zone}", seat=zone.seat, zone=zone.label), names)
    faces = ["??" if card is None else card for card in zone.cards]
    size = language(say("{count} card|{count} cards", count=count))
    if zone.look == "trick":
        yield wrapped(f"  {name}: {played(view, zone, language)}", "    ")
    elif zone.kind == "pile" and zone.look == "aside" and all(zone.cards):
        yield wrapped(f"  {name}: {' '.join(faces)}", "    ")
    elif zone.kind == "pile" or not count:
        yield f"  {name}: {f'[{faces[-1]}], {size}' if count and zone.cards[-1] else size}"
    elif zone.kind == "grid":
        yield f"  {name}:"
        slots = [
            f"{slot:>{len(str(count))}} [{face:>{max(2, *map(len, faces))}}]"
            for slot, face in enumerate(faces, 1)
        ]
        for start in range(0, count, zone.columns or count):
            yield "    " + "   ".join(slots[start : start + (zone.columns or count)])
    elif zone.kind == "hand" and not any(zone.cards):
        yield f"  {name}: {size}"
    else:
        yield wrapped(f"  {name}: {' '.join(f'[{face}]' for face in faces)}", "    ")
