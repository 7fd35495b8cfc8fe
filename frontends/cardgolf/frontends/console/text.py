"""Plain text for the commands and both terminals: columns, the scorecard and the rules."""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len

from cardgolf.engine.games import View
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
