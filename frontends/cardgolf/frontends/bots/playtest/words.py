"""A playtest's report in plain words, and as a page."""

from collections.abc import Iterator
from html import escape
from statistics import NormalDist

from cardgolf.frontends.bots.playtest.report import Figure, Report

_STYLE = """
body { max-width: 46rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; }
h1 { font-size: 1.5rem; }
h2 { font-size: 1.15rem; }
th { padding-right: 1em; font-weight: 400; text-align: start; white-space: nowrap; }
table, td, svg, iframe { width: 100%; }
svg { height: 1.2em; background: #8882; }
iframe { height: 640px; border: 0; border-radius: 12px; }
"""


def heading(report: Report) -> str:
    if report.changed:
        return "With " + ", ".join(f"{name}={value}" for name, value in report.changed.items())
    played = f"{report.games:,} games by {report.bot}, seed {report.seed}"
    return f"{report.title} for {len(report.seats)}: {played}. In brackets are 95% intervals."


def findings(report: Report) -> Iterator[tuple[str, str]]:
    """Each question, in a word, with its answer."""
    moves = Figure(report.moves_a_round, report.moves_a_round_interval)
    yield "Seats", _edges(report)
    yield "Length", (
        f"A game has {_told(report.rounds_a_game)} rounds, of {_told(moves)} moves."
        f" {_told(report.at_the_turn_limit, '.0%')} of rounds run to the turn limit."
    )  # fmt: skip
    yield "Choices", (
        f"A turn has {_told(report.choices_a_turn)} legal moves, and"
        f" {_told(report.forced_turns, '.0%')} of turns have only one."
    )  # fmt: skip
    unused = ", ".join(report.unused_moves)
    yield "Moves", f"Legal, but never chosen: {unused}." if unused else "Every kind was chosen."
    if report.skill:
        yield "Skill", f"Against random play, {report.bot} wins {_told(report.skill, '.0%')}."
    if report.leader_loses:
        yield "Comebacks", f"The leader at halfway loses {_told(report.leader_loses, '.0%')}."
    if report.change_in_moves and report.change_in_first_seat:
        yield "Change", (
            f"On the same deals, a round has {_told(report.change_in_moves, '+z.1f')} moves, and"
            f" seat 0 wins {_told(report.change_in_first_seat, '+z.0%')}."
        )  # fmt: skip


def page(report: Report, sample: str) -> str:
    """`sample` is a page that replays a game."""
    sections = "".join(map(_section, (report, *report.against)))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>Playtest of {escape(report.title)}</title><style>{_STYLE}</style>"
        f"<h1>Playtest of {escape(report.title)}</h1>{sections}<h2>A game of a usual length</h2>"
        f'<iframe title="A sample game" srcdoc="{escape(sample)}"></iframe></html>'
    )


def _edges(report: Report) -> str:
    rates = [Figure(seat.win_rate, seat.win_rate_interval) for seat in report.seats]
    wins = ", ".join(f"seat {n} {_told(rate, '.0%')}" for n, rate in enumerate(rates))
    # The more seats there are, the likelier it is that one of them leads by chance.
    wider = NormalDist().inv_cdf(1 - 0.025 / len(rates)) / 1.96
    lows = [it.value - wider * (it.value - it.interval[0]) if it.interval else 0 for it in rates]
    ahead = [str(seat) for seat, low in enumerate(lows) if low > report.fair_share]
    verdict = f"There is an edge for seat {', '.join(ahead)}." if ahead else "No edge is shown."
    return f"Wins: {wins}." + f" {verdict}" * (len(rates) > 1)


def _told(figure: Figure, form: str = ".1f") -> str:
    low, high = figure.interval or (None, None)
    return format(figure.value, form) + (
        f" ({low:z{form.lstrip('+z')}} to {high:z{form.lstrip('+z')}})" if figure.interval else ""
    )


def _section(report: Report) -> str:
    answers = "".join(f"<p><b>{name}.</b> {escape(text)}</p>" for name, text in findings(report))
    seats = {
        f"Seat {n}": Figure(it.win_rate, it.win_rate_interval) for n, it in enumerate(report.seats)
    }
    verbs = {verb: Figure(share, None) for verb, share in report.verbs.items()}
    charts = _bars("Games won", seats) + _bars("Chosen, when it was legal", verbs)
    return f"<h2>{escape(heading(report))}</h2>{answers}{charts}"


def _bars(title: str, shares: dict[str, Figure]) -> str:
    def row(name: str, share: Figure) -> str:
        low, high = share.interval or (share.value, share.value)
        bar = f'<rect width="{share.value:.1%}" height="100%" fill="#2f8159"/>'
        whisker = f'<line x1="{low:.1%}" x2="{high:.1%}" y1="50%" y2="50%" stroke="#000"/>'
        return f"<tr><th>{escape(name)}<td><svg>{bar}{whisker}</svg><th>{share.value:.0%}"

    return f"<h3>{title}</h3><table>{''.join(row(*it) for it in shares.items())}</table>"
