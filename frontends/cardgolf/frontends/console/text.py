"""Plain text for the commands and both terminals: columns, the scorecard and the rules."""

import textwrap
from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from cardgolf.engine import Language, Refusal, say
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


def explained(error: Exception, language: Language) -> str:
    """A refusal in the reader's language. A plugin's words and the store's stay as they are."""
    if isinstance(error, Refusal):
        return f"{error.translated(language)} {error.detail}".rstrip()
    return str(error)


def round_title(view: View, round: int, language: Language) -> str:
    if view.rounds:
        return language(say("Round {round} of {rounds}", round=round, rounds=view.rounds))
    return language(say("Round {round}", round=round))


def scorecard(view: View, language: Language) -> list[str]:
    """A line a round, so that any number of rounds fits."""
    rows: list[list[object]] = [[language("Round"), *(player.label for player in view.players)]]
    for result in view.results:
        scores = zip(result.scores, result.played, strict=True)
        rows.append([result.round, *(score if played else "-" for score, played in scores)])
    rows.append([language("Lives lost") if view.lives else language("Total"), *view.totals])
    if view.lives:
        rows.append([language("Lives left"), *(player.lives for player in view.players)])
    return [language("Scorecard"), *(f"  {line}" for line in columns(rows))]


def farewell(view: View, flags: str, language: Language) -> list[str]:
    """What to leave on the screen. `flags` are what a later command needs to find the store."""
    if not view.over:
        resume = f"cardgolf resume {view.game}{flags}"
        saved = language(say("Every move is saved. To go on: {command}", command=resume))
        return [saved] if view.waiting else [view.prompt, saved]
    replay = f"cardgolf replay {view.game[:8]}{flags}"
    return [
        *scorecard(view, language),
        "",
        view.prompt,
        language(say("Receipt: {receipt}", receipt=view.receipt)),
        language(say("To go over it: {command} (or review, or audit)", command=replay)),
    ]


def player_range(info: VariantInfo, language: Language) -> str:
    return language(say("{low} to {high} players", low=info.min_players, high=info.max_players))


def rules(info: VariantInfo, language: Language) -> list[str]:
    lines = [f"{info.title} ({info.name}), {player_range(info, language)}"]
    for paragraph in info.summary, *info.rules:
        lines += ["", wrapped(paragraph)]
    lines += ["", language("Options, with their defaults:")]
    for option in info.options:
        meaning = f"{option.help} ({option.allowed_in(language)})"
        lines.append(wrapped(f"  {option.name}={spelled(option.default)}: {meaning}", "      "))
    for name, preset in info.presets.items():
        lines.append(wrapped(f"  preset={name}: {assignments(preset)}", "      "))
    return lines


def assignments(options: Mapping[str, object]) -> str:
    return " ".join(f"{name}={spelled(value)}" for name, value in options.items())


def spelled(value: object) -> str:
    """An option's value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)
