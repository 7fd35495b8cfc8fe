"""A table as plain text. Zones stand one under the other, so that they read aloud in order."""

from collections.abc import Iterator

from cardgolf.engine.games import ResultView, View, ZoneView
from cardgolf.frontends.console.text import columns as columns
from cardgolf.frontends.console.text import wrapped


def heading(view: View) -> str:
    def score(seat: int) -> str:
        player = view.players[seat]
        if player.lives is None:
            return f"{player.label} {view.totals[seat]}"
        lives = "out" if player.out else "1 life" if player.lives == 1 else f"{player.lives} lives"
        return f"{player.label} {lives}"

    of = f" of {view.rounds}" if view.rounds else ""
    scores = ", ".join(map(score, range(len(view.players))))
    return wrapped(f"{view.title}, round {view.round}{of}. {scores}.")


def table(view: View) -> list[str]:
    """The other players, then the middle of the table, then this seat."""
    lines = [heading(view)]
    for zone in sorted(
        view.zones, key=lambda z: 1 if z.seat is None else 2 * (z.seat == view.seat)
    ):
        if zone.cards or (zone.kind == "pile" and zone.seat is None):
            lines += _zone(zone, view)
    return lines + ([wrapped(view.status)] if view.status else [])


def showdown(view: View, result: ResultView) -> list[str]:
    lines = [f"Showdown, round {result.round}"]
    for seat, player in enumerate(view.players):
        if result.played[seat]:
            grids = [zone for zone in result.zones if zone.seat == seat and zone.kind == "grid"]
            lines += [line for zone in grids for line in _zone(zone, view)] or [
                f"  {player.label}:"
            ]
            lines.append(wrapped(f"    {result.reasons[seat]}", "    "))
    return lines


def _zone(zone: ZoneView, view: View) -> Iterator[str]:
    owner = "" if zone.seat is None else f"{view.players[zone.seat].label}'s "
    name, count = f"  {owner}{zone.label if owner else zone.label.capitalize()}", len(zone.cards)
    faces = [card or "??" for card in zone.cards]
    if zone.kind == "pile":
        size = f"{count} card{'s' * (count != 1)}"
        yield f"{name}: {f'[{faces[-1]}], {size}' if count and zone.cards[-1] else size}"
    elif zone.kind == "grid":
        yield f"{name}:"
        slots = [
            f"{slot:>{len(str(count))}} [{face:>{max(2, *map(len, faces))}}]"
            for slot, face in enumerate(faces, 1)
        ]
        for start in range(0, count, zone.columns or count):
            yield "    " + "   ".join(slots[start : start + (zone.columns or count)])
    elif zone.kind == "hand" and not any(zone.cards):
        yield f"{name}: {count} card{'s' * (count != 1)}"
    else:
        yield wrapped(f"{name}: {' '.join(f'[{face}]' for face in faces)}", "    ")
