"""House rules for the end of a round of Golf, and for teams. They apply in the order given."""

from collections.abc import Generator

from attrs import frozen

from cardgolf import engine
from cardgolf.engine import GRID, Refusal, Table, house_rule, say

GROUP = "End of a round"

Rescoring = Generator[None, list[float], list[float]]


def went_out(table: Table) -> int | None:
    """The knocker, or the first whose cards were all face up. At the turn limit there is none."""
    all_up = (seat for seat in table.seats if not table.face_down(GRID[seat]))
    return next(all_up, None) if table.closer is None else table.closer


def _blackjack() -> Rescoring:
    return [0 if score == 21 else score for score in (yield)]


def _out_penalty(table: Table) -> Rescoring:
    scores, out = (yield), went_out(table)
    added = table.options.out_penalty
    return [s + added * (seat == out and s > min(scores)) for seat, s in enumerate(scores)]


def _out_bonus(table: Table) -> Rescoring:
    scores, out = (yield), went_out(table)
    return [s - table.options.out_bonus * (seat == out) for seat, s in enumerate(scores)]


def _lowest_bonus(table: Table) -> Rescoring:
    scores = yield
    return [score - table.options.lowest_bonus * (score == min(scores)) for score in scores]


def _tie_penalty(table: Table) -> Rescoring:
    scores = yield
    return [score + table.options.tie_penalty * (scores.count(score) > 1) for score in scores]


def _teams(options: "Options", players: int) -> list[int]:
    if options.teams == 1:
        raise Refusal("bad_request", say("A game has no teams, or two or more."))
    if players % options.teams:
        unequal = "{players} players cannot make {teams} teams of equal size."
        raise Refusal("bad_request", say(unequal, players=players, teams=options.teams))
    return [seat % options.teams for seat in range(players)]


@frozen(slots=False)
class Options(engine.Options):
    teams: int = house_rule(
        0,
        "Teams (0 for none)",
        0,
        4,
        rule="You play in {teams} teams, seated in turn. Each player scores their own cards, and"
        " the team with the lowest sum of totals wins. Partners do not see each other's cards.",
        teams=_teams,
    )
    blackjack: bool = house_rule(
        False,
        "Exactly 21 becomes 0",
        group=GROUP,
        rule="A score of exactly 21 becomes 0.",
        score=_blackjack,
    )
    out_penalty: int = house_rule(
        0,
        "Points added for going out when someone is lower",
        0,
        100,
        group=GROUP,
        rule="The player who went out adds {out_penalty} if anyone is lower.",
        score=_out_penalty,
    )
    out_bonus: int = house_rule(
        0,
        "Points taken off for going out",
        0,
        100,
        group=GROUP,
        rule="The player who went out takes off {out_bonus}.",
        score=_out_bonus,
    )
    lowest_bonus: int = house_rule(
        0,
        "Points taken off the lowest score",
        0,
        100,
        group=GROUP,
        rule="Whoever has the lowest score takes off {lowest_bonus}.",
        score=_lowest_bonus,
    )
    tie_penalty: int = house_rule(
        0,
        "Points added to equal scores",
        0,
        100,
        group=GROUP,
        rule="Every score that another equals adds {tie_penalty}.",
        score=_tie_penalty,
    )
