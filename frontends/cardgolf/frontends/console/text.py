"""Plain text for the commands and both terminals: columns, the scorecard and the rules."""

import textwrap
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from rich.cells import cell_len

from cardgolf.engine import Language, OptionInfo, Refusal, say
from cardgolf.engine.games import CounterView, OfferView, SideView, TrickView, View, ZoneView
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


def has_teams(view: View) -> bool:
    return view.players[0].team is not None


def team_letter(view: View, seat: int) -> str:
    team = view.players[seat].team
    return "" if team is None else ascii_uppercase[team]


def with_team(view: View, seat: int) -> str:
    """A player's name, after the letter of their team if they have one."""
    return f"[{team_letter(view, seat)}] " * has_teams(view) + view.players[seat].label


def team_sums(sides: Sequence[SideView]) -> Sequence[float]:
    """By seat, its side's figure."""
    return [total for _, total in sorted((s, side.total) for side in sides for s in side.seats)]


def counters(shown: Sequence[CounterView], seat: int | None, language: Language) -> list[str]:
    """A seat's, or with None the table's."""
    return [
        language(say("{rule}: {value}", rule=it.label, value=it.text)) if it.text else it.label
        for it in shown
        if (not it.seats if seat is None else seat in it.seats)
    ]


def played(view: View, trick: TrickView | ZoneView, language: Language) -> str:
    """A trick's cards, each after its player."""
    names = {seat: f"{player.label} " for seat, player in enumerate(view.players)}
    return ", ".join(
        ("" if seat is None else names[seat]) + language(say("{card}", card=card or "??"))
        for seat, card in zip(trick.played_by or (), trick.cards, strict=True)
    )


def last_trick(view: View, language: Language) -> list[str]:
    if not (trick := view.last_trick):
        return []
    blanks = {"name": view.players[trick.winner].label, "what": played(view, trick, language)}
    return [language(say("Last trick, to {name}: {what}.", **blanks))]


def numbered(offers: Sequence[OfferView]) -> dict[str, list[OfferView]]:
    """By their verb, the offers that differ only in a number, where there are too many to list."""
    found: dict[str, list[OfferView]] = {}
    for offer in offers:
        if offer.number is not None and not offer.taps:
            found.setdefault(offer.move.split()[0], []).append(offer)
    return {verb: alike for verb, alike in found.items() if len(alike) > 4}


def scorecard(view: View, language: Language) -> list[str]:
    """A line a round, so that any number of rounds fits."""
    rows: list[list[object]] = [[language("Round"), *(player.label for player in view.players)]]
    for result in view.results:
        scores = zip(result.scores, result.played, strict=True)
        rows.append([result.round, *(score if played else "-" for score, played in scores)])
    rows.append([language("Lives lost") if view.lives else language("Total"), *view.totals])
    if has_teams(view):
        rows.append([language("Team"), *(team_letter(view, s) for s in range(len(view.players)))])
    if has_teams(view) and not view.as_one:
        rows.append([language("Team total"), *team_sums(view.sides)])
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
    if info.min_players == info.max_players:
        return language(say("{count} player|{count} players", count=info.max_players))
    return language(say("{low} to {high} players", low=info.min_players, high=info.max_players))


def rules(info: VariantInfo, language: Language) -> list[str]:
    lines = [f"{info.title} ({info.name}), {player_range(info, language)}"]
    for paragraph in info.summary, *info.rules:
        lines += ["", wrapped(paragraph)]
    lines += ["", language("Options, with their defaults:")]
    for group, options in grouped(info).items():
        lines += [f"  {group}"] * bool(group)
        indent = "    " if group else "  "
        for option in options:
            line = f"{option.name}={spelled(option.default)}: {option.help}"
            lines.append(wrapped(f"{indent}{line} ({option.allowed_in(language)})", "      "))
    for name, preset in info.presets.items():
        lines.append(wrapped(f"  preset={name}: {assignments(preset)}", "      "))
    return lines


def grouped(info: VariantInfo) -> dict[str, list[OptionInfo]]:
    """The options by their group. Those with none, which most tables want, come first."""
    groups = dict.fromkeys(["", *(option.group for option in info.options)])
    return {group: [option for option in info.options if option.group == group] for group in groups}


def assignments(options: Mapping[str, object]) -> str:
    return " ".join(f"{name}={spelled(value)}" for name, value in options.items())


def spelled(value: object) -> str:
    """An option's value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)
