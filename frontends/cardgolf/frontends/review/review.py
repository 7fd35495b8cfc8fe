"""Going over a game: what each decision cost, and how much of the result was the cards.

Luck is a position's value after cards turn up, less its mean over the cards that could have. Those
are drawn from what no player yet knew, so luck averages zero however well or badly the judge values
positions.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from random import Random

from attrs import evolve, frozen

from cardgolf.engine import Bot, Match, Phrase, Plugins, Refusal, say
from cardgolf.engine.games import Game, View, history, replay
from cardgolf.engine.rules.scoring import margin
from cardgolf.eventstore import Stored
from cardgolf.frontends.bots.trying import after, weights
from cardgolf.frontends.review.judging import JUDGE, Position
from cardgolf.frontends.review.reasons import Comparison

SAMPLES = 60
"""Tables dealt afresh to see what could have turned up."""
JUDGED_IF_LEARNED, JUDGED_BY_SEARCH = 15, 3
"""How many of those are valued, evenly spread by card."""


@frozen
class Decision:
    """All figures are in the round's margin: points, or lives, better than the others' mean."""

    version: int
    """The move's own event. The position that it was made in is the version before."""
    round: int
    seat: int
    move: str
    best: str
    lost: float
    luck: float
    """The mover's, from whatever the move turned up."""
    values: dict[str, float]
    """Each legal move's expected margin, best first."""


@frozen
class PlayerReview:
    """`margin` is `luck` + `play` + `rest`, over the rounds reviewed."""

    name: str
    margin: float
    luck: float
    """From the deals and from every card that turned up, for whichever seat."""
    play: float
    """What the others lost by their decisions, on average, less `lost`."""
    rest: float
    """What the judge cannot account for."""
    lost: float
    decisions: int
    """The moves at which there was a choice."""


@frozen
class Review:
    game: str
    variant: str
    unit: str
    """`points` or `lives`."""
    rounds: int
    """The finished ones. A running round is left out."""
    mistakes: tuple[Decision, ...]
    """The three costliest, worst first."""
    players: tuple[PlayerReview, ...]
    decisions: tuple[Decision, ...]


@frozen
class Judgement:
    """Of one round."""

    decisions: Sequence[Decision]
    luck: Sequence[float]
    """By seat."""


def review(
    events: Sequence[Stored],
    plugins: Plugins,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Review:
    """Review one game's finished rounds. The same events always give the same review."""
    *_, whole = growing_review(events, plugins, progress)
    return whole


def growing_review(
    events: Sequence[Stored], plugins: Plugins, progress: Callable[[int, int], None]
) -> Iterator[Review]:
    """The review of the first round, then of the first two, and so on to the whole."""
    *_, view = replay(events)
    rounds, judged, done = rounds_to_review(view), list[Judgement](), count()
    total = sum(1 for _ in moves_in(events, rounds))
    for number in rounds:
        judged.append(judge_round(events, plugins, number, lambda: progress(next(done), total)))
        yield review_from(view, judged)
    progress(total, total)


def rounds_to_review(view: View) -> range:
    if not view.results:
        raise Refusal("bad_request", say("There is nothing to review until a round has ended."))
    return range(1, len(view.results) + 1)


def moves_in(events: Sequence[Stored], rounds: range) -> Iterator[tuple[Game, Game]]:
    """The game before and after each move of those rounds."""
    for before, now in pairwise(history(events)):
        if before.round >= rounds.stop:
            return
        if now.last_move is not None and before.round in rounds:
            yield before, now


def check_legal(match: Match, seat: int, move: str, version: int) -> None:
    if move not in match.moves_of(seat):
        raise Refusal("bad_request", f"Version {version} breaks the rules; an audit says more.")


def judge_round(
    events: Sequence[Stored],
    plugins: Plugins,
    number: int,
    before_each_move: Callable[[], None] = lambda: None,
) -> Judgement:
    """No round's judgement depends on another's, so a server can take them one at a time."""
    game, moves = next(history(events)), moves_in(events, range(number, number + 1))
    plugins.variant(game.variant)
    judge = _Judge(plugins.bot(JUDGE, game.variant), game.commitment, len(game.names))
    decisions: list[Decision] = []
    for before, now in moves:
        before_each_move()
        match, seat = before.match(plugins), now.last_seat or 0
        decisions.append(judge.decision(match, seat, now.last_move or "", now.version))
    return Judgement(decisions, judge.luck)


def review_from(view: View, judgements: Sequence[Judgement]) -> Review:
    """The review of the game's first rounds, one for each judgement."""
    view = evolve(view, results=view.results[: len(judgements)])
    decisions = [decision for judgement in judgements for decision in judgement.decisions]
    luck_by_seat = map(sum, zip(*(judgement.luck for judgement in judgements), strict=True))
    return Review(
        game=view.game,
        variant=view.variant,
        unit="lives" if view.lives else "points",
        rounds=len(view.results),
        mistakes=costliest(decisions),
        players=tuple(_player(view, s, decisions, luck) for s, luck in enumerate(luck_by_seat)),
        decisions=tuple(decisions),
    )


def costliest(decisions: Sequence[Decision]) -> tuple[Decision, ...]:
    return tuple(sorted((d for d in decisions if d.lost > 0), key=lambda d: -d.lost)[:3])


def against_the_best(
    mistake: Decision, events: Sequence[Stored], plugins: Plugins, label: Phrase | str
) -> Comparison:
    """The best move beside the one that was made, which a reason will call `label`."""
    *_, before = history(events[: mistake.version - 1])
    sight = before.match(plugins).sight(mistake.seat)
    return Comparison(sight, mistake.best, mistake.move, mistake.lost, label, reviewed=True)


def _player(view: View, seat: int, decisions: Sequence[Decision], luck: float) -> PlayerReview:
    ahead = play = 0.0
    teams = [player.team for player in view.players if player.team is not None]
    for result in view.results:
        played = [other for other, took_part in enumerate(result.played) if took_part]
        if seat in played:
            made = [decision for decision in decisions if decision.round == result.round]
            lead = margin(result.scores, played, seat, view.goal, teams, bool(view.as_one))
            ahead += lead
            luck += 0 if made else lead  # the deal itself ended the round
            counts = weights(teams, played, seat)
            play -= sum(decision.lost * counts[decision.seat] for decision in made)
    own = [decision for decision in decisions if decision.seat == seat]
    return PlayerReview(
        name=view.players[seat].label,
        margin=_tidy(ahead),
        luck=_tidy(luck),
        play=_tidy(play),
        rest=_tidy(ahead - luck - play),
        lost=_tidy(sum(decision.lost for decision in own)),
        decisions=sum(len(decision.values) > 1 for decision in own),
    )


def _tidy(figure: float) -> float:
    return round(figure, 3) + 0.0  # never -0.0


class _Judge:
    """It takes a game's moves in order, and keeps each seat's luck."""

    def __init__(self, bot: Bot, seed: str, players: int) -> None:
        self.bot, self.seed, self.luck = bot, seed, [0.0] * players
        self._judged = self._version = 0
        self._latest: dict[tuple[int, int, int], Position] = {}

    def decision(self, match: Match, seat: int, move: str, version: int) -> Decision:
        table, self._version = match.table, version
        check_legal(match, seat, move, version)
        if not table.history:
            learned = match.sight(table.turn).appraisal()
            self._judged = JUDGED_IF_LEARNED if learned else JUDGED_BY_SEARCH
            self._count_luck(table.seats, match, lambda rng: match.resample(rng, ()))
        position = self._position(match, seat)
        lost = position.lost(move)
        # A seat's own cards count as turning up when it first moves.
        moved = {seat, *(other for other, _ in table.history)}
        later = after(match, move, seat)
        luck = self._count_luck(
            table.seats, later, lambda rng: after(match.resample(rng, moved), move, seat)
        )
        dealt = not later.results and later.table.turn not in moved
        return Decision(
            version,
            table.round,
            seat,
            move,
            position.best if lost else move,
            lost=_tidy(lost),
            luck=0.0 if dealt else _tidy(luck.get(seat, 0)),
            values={other: _tidy(value) for other, value in position.values.items()},
        )

    def _count_luck(
        self, seats: Sequence[int], actual: Match, other: Callable[[Random], Match]
    ) -> Mapping[int, float]:
        """Set what came about against what `other` shows could have."""
        rng = Random(f"{self.seed}:{self._version}:{len(actual.table.history)}")
        samples = [other(rng) for _ in range(SAMPLES // 6)]
        if not actual.results and all(_shown(sample) == _shown(actual) for sample in samples):
            return {}
        samples += [other(rng) for _ in range(SAMPLES - len(samples))]
        running = sorted((sample for sample in samples if not sample.results), key=_shown)
        taken, start = min(self._judged, len(running)), rng.random()
        spread = [running[int((start + n) * len(running) / taken)] for n in range(taken)]
        weighed = [(self._worth(sample, seats), len(running) / taken) for sample in spread]
        weighed += [(self._worth(sample, seats), 1) for sample in samples if sample.results]
        luck = {
            seat: worth - sum(could[seat] * weight for could, weight in weighed) / SAMPLES
            for seat, worth in self._worth(actual, seats, actual=True).items()
        }
        for seat in seats:
            self.luck[seat] += luck[seat]
        return luck

    def _worth(self, match: Match, seats: Sequence[int], actual: bool = False) -> dict[int, float]:
        """Each seat's margin: as scored, or else as the mover should expect it."""
        if match.results:
            return {seat: match.margin(seat, 0) for seat in seats}
        mover = match.table.turn
        position = (
            self._position(match, mover) if actual else Position(match.sight(mover), self.bot)
        )
        best = max(position.values.values())
        counts = weights(match.rules.teams, seats, mover)
        return {seat: best * counts[seat] for seat in seats}

    def _position(self, match: Match, seat: int) -> Position:
        """A position of the game itself: it is valued for its luck, and then for its move."""
        key = match.table.round, len(match.table.history), seat
        if key not in self._latest:
            self._latest = {key: Position(match.sight(seat), self.bot)}
        return self._latest[key]


def _shown(match: Match) -> list[str]:
    """The cards that the mover knows, so that tables sort by the one that differs."""
    sight = match.sight(match.table.turn)
    known = sorted(card for zone in sight.zones for card in sight.cards(zone) if card)
    return [] if match.results else known
