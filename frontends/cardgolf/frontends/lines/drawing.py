"""Views as plain text. Zones stand one under the other, so that they read aloud in order."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from cardgolf.engine.games import ResultView, View, ZoneView
from cardgolf.frontends.installed import VariantInfo

WIDTH = 79


def wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def columns(rows: Sequence[Sequence[object]], left: int = 1) -> list[str]:
    """A table whose first `left` columns are flush left, and the others flush right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        space = " " * (widths[index] - cell_len(cell))
        return cell + space if index < left else space + cell

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells]


def heading(view: View) -> str:
    def standing(seat: int) -> str:
        player = view.players[seat]
        if player.lives is None:
            return f"{player.label} {view.totals[seat]}"
        lives = "out" if player.out else "1 life" if player.lives == 1 else f"{player.lives} lives"
        return f"{player.label} {lives}"

    of = f" of {view.rounds}" if view.rounds else ""
    standings = ", ".join(map(standing, range(len(view.players))))
    return wrapped(f"{view.title}, round {view.round}{of}. {standings}.")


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


def scorecard(view: View) -> list[str]:
    """A line a round, so that any number of rounds fits."""
    rows: list[list[object]] = [["Round", *(player.label for player in view.players)]]
    for result in view.results:
        scores = zip(result.scores, result.played, strict=True)
        rows.append([result.round, *(score if played else "-" for score, played in scores)])
    rows.append(["Lives lost" if view.lives else "Total", *view.totals])
    if view.lives:
        rows.append(["Lives left", *(player.lives for player in view.players)])
    return ["Scorecard", *(f"  {line}" for line in columns(rows))]


def farewell(view: View, flags: str) -> list[str]:
    """What to leave on the screen. `flags` are what a later command needs to find the store."""
    if not view.over:
        waiting = [view.prompt] if view.turn is None else []
        return [*waiting, f"Every move is saved. To go on: cardgolf resume {view.game}{flags}"]
    return [
        *scorecard(view),
        "",
        view.prompt,
        f"Receipt: {view.receipt}",
        f"To go over it: cardgolf replay {view.game[:8]}{flags} (or review, or audit)",
    ]


def rules(info: VariantInfo) -> list[str]:
    lines = [f"{info.title} ({info.name}), {info.min_players} to {info.max_players} players"]
    for paragraph in info.summary, *info.rules:
        lines += ["", wrapped(paragraph)]
    lines += ["", "Options, with their defaults:"]
    for option in info.options:
        line = f"  {option.name}={spelled(option.default)}: {option.help} ({option.allowed})"
        lines.append(wrapped(line, "      "))
    for name, preset in info.presets.items():
        lines.append(f"  preset={name}: {' '.join(f'{k}={spelled(v)}' for k, v in preset.items())}")
    return lines


def spelled(value: object) -> str:
    """An option's value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)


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
