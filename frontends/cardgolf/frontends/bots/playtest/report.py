"""The figures of a playtest, each with its 95% interval."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from attrs import asdict, evolve, frozen

from cardgolf.frontends.bots.arena import Contest, GameMoves, play_contest
from cardgolf.frontends.bots.arena.executors import InOrder, Venue
from cardgolf.frontends.bots.intervals import Interval, Ratio
from cardgolf.frontends.bots.playtest.watching import Watched, watch_games


@frozen
class Figure:
    value: float
    interval: Interval | None


@frozen
class SeatReport:
    win_rate: float
    win_rate_interval: Interval | None


@frozen(kw_only=True)
class Report:
    variant: str
    title: str
    options: Mapping[str, object]
    changed: Mapping[str, object]
    """The option that sets a report of `against` apart."""
    bot: str
    seed: str
    games: int
    seats: list[SeatReport]
    fair_share: float
    """Each seat's win rate, if none had an edge."""
    rounds_a_game: Figure
    moves_a_round: float
    moves_a_round_interval: Interval | None
    at_the_turn_limit: Figure
    """The share of rounds."""
    choices_a_turn: Figure
    forced_turns: Figure
    """The share of turns that have only one legal move."""
    verbs: dict[str, float]
    """For each, the share of its chances on which it was chosen."""
    unused_moves: list[str]
    skill: Figure | None
    """How often the bot wins where the other sides play at random."""
    leader_loses: Figure | None
    """How often the side that leads after half of the rounds does not win."""
    against: list["Report"]
    change_in_moves: Figure | None = None
    change_in_first_seat: Figure | None = None
    """In a report of `against`: of `moves_a_round`, and of the first seat's wins, deal for deal."""


def playtest(
    contest: Contest,
    against: Iterable[tuple[str, object]],
    games: int,
    venue: Venue,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[Report, GameMoves]:
    """Every seat has the contest's first bot. Also gives a game of a usual length."""
    changes = [{}, *({name: value} for name, value in against)]
    contests = [evolve(contest, options={**contest.options, **change}) for change in changes]
    for each in contests:
        each.set_up()  # a mistake is refused before any game is played
    reports, runs, total = [], [], 2 * games * len(contests)
    for number, (each, change) in enumerate(zip(contests, changes, strict=True)):
        watched, before = [], 2 * games * number
        for game in InOrder(venue, partial(watch_games, each), games):
            watched.append(game)
            progress(before + len(watched), total)
        skill = _skill(
            each,
            games,
            venue,
            lambda done, _, at=before + games: progress(at + min(done, games), total),
        )
        reports.append(_report(each, change, watched, skill))
        runs.append(watched)
    compared = [
        _compared(report, run, runs[0]) for report, run in zip(reports[1:], runs[1:], strict=True)
    ]
    usual = sorted(range(games), key=lambda n: len(runs[0][n].moves))[games // 2]
    sample = GameMoves(contest.seed_of(usual), contest.bots, runs[0][usual].moves)
    return evolve(reports[0], against=compared), sample


def _skill(
    contest: Contest, games: int, venue: Venue, progress: Callable[..., None]
) -> Figure | None:
    first, *others = contest.set_up()[0].layout.sides
    if not others:
        return None
    bots = tuple(bot if seat in first else "random" for seat, bot in enumerate(contest.bots))
    result = play_contest(evolve(contest, bots=bots), games, venue, progress).bots[0]
    return Figure(result.win_rate, result.win_rate_interval)


def _report(
    contest: Contest, change: Mapping[str, object], games: Sequence[Watched], skill: Figure | None
) -> Report:
    rules, _ = contest.set_up()
    legal, chosen = (
        sum(counts, Counter[str]())
        for counts in ([g.legal for g in games], [g.chosen for g in games])
    )
    seats = [_share((game.wins[seat], 1) for game in games) for seat in range(rules.players)]
    moves = _mean((len(game.moves), game.rounds) for game in games)
    led = [(game.leader_lost, 1) for game in games if game.leader_lost is not None]
    return Report(
        variant=rules.variant.name,
        title=rules.variant.title,
        options=asdict(rules.options),
        changed=change,
        bot=contest.bots[0],
        seed=contest.seed,
        games=len(games),
        seats=[SeatReport(seat.value, seat.interval) for seat in seats],
        fair_share=sum(seat.value for seat in seats) / len(seats),
        rounds_a_game=_mean((game.rounds, 1) for game in games),
        moves_a_round=moves.value,
        moves_a_round_interval=moves.interval,
        at_the_turn_limit=_share((game.stalls, game.rounds) for game in games),
        choices_a_turn=_mean((game.choices, game.turns) for game in games),
        forced_turns=_share((game.forced, game.turns) for game in games),
        verbs={verb: chosen[verb] / legal[verb] for verb in sorted(legal)},
        unused_moves=sorted(legal.keys() - chosen.keys()),
        skill=skill,
        leader_loses=_share(led) if led else None,
        against=[],
    )


def _compared(report: Report, games: Sequence[Watched], before: Sequence[Watched]) -> Report:
    pairs = [*zip(games, before, strict=True)]
    return evolve(
        report,
        change_in_moves=_mean(
            (len(a.moves) / a.rounds - len(b.moves) / b.rounds, 1) for a, b in pairs
        ),
        change_in_first_seat=_mean((a.wins[0] - b.wins[0], 1) for a, b in pairs),
    )


def _summed(parts: Iterable[tuple[float, float]]) -> Ratio:
    ratio = Ratio()
    for total, count in parts:
        ratio.add(total, count)
    return ratio


def _mean(parts: Iterable[tuple[float, float]]) -> Figure:
    ratio = _summed(parts)
    return Figure(ratio.mean, ratio.interval()) if ratio.count else Figure(0, None)


def _share(parts: Iterable[tuple[float, float]]) -> Figure:
    ratio = _summed(parts)
    return Figure(ratio.mean, ratio.share_interval()) if ratio.count else Figure(0, None)
