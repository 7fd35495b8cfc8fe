"""What there is to read: the scorecard, the rules and the keys."""

from collections.abc import Iterator, Mapping

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table

from cardgolf.engine import Language, Phrase, Plugins, say
from cardgolf.engine.games import View
from cardgolf.frontends.console.text import has_teams, last_trick, spelled, team_sums, with_team
from cardgolf.frontends.installed import variant_info
from cardgolf.frontends.terminal.pages import Sheet, text
from cardgolf.frontends.terminal.picture import shortened

_ROUNDS_ACROSS = 9


def scorecard(view: View, language: Language) -> Sheet:
    """Like a golf card: a row for each player, and nine rounds across."""
    parts: list[RenderableType] = list(score_tables(view, language))
    parts += [text(f"\n{line}") for line in last_trick(view, language)]
    for result in view.results[-1:]:
        parts.append(text("\n" + language(say("Round {round}", round=result.round)), "bold"))
        parts += [
            text(f"{player.label}: {reason}")
            for player, reason in zip(view.players, result.reasons, strict=True)
        ]
    return Sheet(say("Scorecard"), Group(*parts))


def score_tables(view: View, language: Language) -> Iterator[RenderableType]:
    played = len(view.results)
    count = max(
        played, min(view.rounds or 1, -(-max(played, 1) // _ROUNDS_ACROSS) * _ROUNDS_ACROSS)
    )
    best = min if view.goal == "low" else max
    in_all = [language("Lives") if view.lives else language("Total")]
    in_all += [language("Team")] * (has_teams(view) and not view.as_one)
    for start in range(0, count, _ROUNDS_ACROSS):
        rounds, last = (
            range(start, min(start + _ROUNDS_ACROSS, count)),
            start + _ROUNDS_ACROSS >= count,
        )
        card = Table("", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 0, 0, 1))
        for title in [*(str(n + 1) for n in rounds), *in_all * last]:
            card.add_column(title, justify="right", min_width=2)
        for seat, player in enumerate(view.players):
            cells = [
                text(shortened(with_team(view, seat), 18), "bold" if seat in view.winners else "")
            ]
            for result in view.results[rounds.start : rounds.stop]:
                score = result.scores[seat] if result.played[seat] else "-"
                won = not view.lives and score == best(result.scores)
                cells.append(text(str(score), "bold underline" if won else ""))
            cells += [text("·")] * (len(rounds) + 1 - len(cells))
            total = view.totals[seat] if player.lives is None else player.lives
            totals = [total, team_sums(view.sides)[seat]][: len(in_all) * last]
            card.add_row(*cells, *(text(str(figure), "bold") for figure in totals))
        yield card if last else Group(card, "")


def rules(
    plugins: Plugins, variant: str, options: Mapping[str, object], language: Language
) -> Sheet:
    info = variant_info(plugins, variant, language, options)
    house = [
        f"· {option.help}: {spelled(options[option.name])}"
        for option in info.options
        if options.get(option.name, option.default) != option.default
    ]
    parts = [text(f"{info.summary}\n", "bold")]
    if house:
        parts.append(text("\n".join([language("House rules"), *house, ""])))
    return Sheet(info.title, Group(*parts, text("\n\n".join(info.rules))))


def keys(meanings: Mapping[str, Phrase], note: str, language: Language) -> Sheet:
    table = Table.grid(padding=(0, 2))
    for key, meaning in meanings.items():
        table.add_row(text(key, "bold"), text(language(meaning)))
    return Sheet(say("Keys"), Group(table, text(f"\n{note}")))
