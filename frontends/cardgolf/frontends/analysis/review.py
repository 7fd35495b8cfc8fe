"""Going over a game: what each decision cost, and how much of the result was the cards.

A decision is judged on the mover's sight alone. Luck is a position's value after cards turn up,
less its mean over the cards that could have. Those are drawn from what no player yet knew, so
luck averages zero however well or badly the judge values positions.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean, stdev

from attrs import frozen

from cardgolf.engine import Bot, Match, Plugins, Refusal, say
from cardgolf.engine.games import Game, View, history, replay
from cardgolf.engine.rules.scoring import margin
from cardgolf.eventstore import Stored
from cardgolf.frontends.analysis.bots.hand_model import hand_model
from cardgolf.frontends.analysis.bots.trying import after, weights
from cardgolf.frontends.analysis.bots.winning import best_move
from cardgolf.frontends.analysis.hints import appraised

JUDGE = "expert"
SAMPLES = 60
"""Tables dealt afresh to see what could have turned up."""
JUDGED_IF_LEARNED, JUDGED_BY_SEARCH = 15, 5
"""How many of those are valued, evenly spread by card."""
SECOND_LOOKS = 4
"""How often a judge that samples looks again, with other samples, at a move that seems to lose."""
LEAST_LOSS = 0.1
"""In the gains of an ordinary turn. No judge tells moves apart more finely."""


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
    """Of some of a game's rounds."""

    decisions: Sequence[Decision]
    luck: Sequence[float]
    """By seat."""


def review(
    events: Sequence[Stored],
    plugins: Plugins,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Review:
    """Review one game's finished rounds. The same events always give the same review."""
    *_, view = replay(events)
    return review_from(view, [judge_rounds(events, plugins, rounds_to_review(view), progress)])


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


def judge_rounds(
    events: Sequence[Stored],
    plugins: Plugins,
    rounds: range,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Judgement:
    """No round's judgement depends on another's, so a server can take them one at a time."""
    game, moves = next(history(events)), list(moves_in(events, rounds))
    plugins.variant(game.variant)
    judge = _Judge(plugins.bot(JUDGE, game.variant), game.commitment, len(game.names))
    decisions: list[Decision] = []
    for before, now in moves:
        progress(len(decisions), len(moves))
        match, seat = before.match(plugins), now.last_seat or 0
        decisions.append(judge.decision(match, seat, now.last_move or "", now.version))
    progress(len(moves), len(moves))
    return Judgement(decisions, judge.luck)


def review_from(view: View, judgements: Sequence[Judgement]) -> Review:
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


def _player(view: View, seat: int, decisions: Sequence[Decision], luck: float) -> PlayerReview:
    ahead = play = 0.0
    teams = [player.team for player in view.players if player.team is not None]
    for result in view.results:
        played = [other for other, took_part in enumerate(result.played) if took_part]
        if seat in played:
            made = [decision for decision in decisions if decision.round == result.round]
            lead = margin(result.scores, played, seat, view.goal, teams)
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

    def decision(self, match: Match, seat: int, move: str, version: int) -> Decision:
        table, self._version = match.table, version
        if move not in match.moves_of(seat):
            raise Refusal("bad_request", f"Version {version} breaks the rules; an audit says more.")
        if not table.history:
            learned = match.sight(table.turn).appraisal()
            self._judged = JUDGED_IF_LEARNED if learned else JUDGED_BY_SEARCH
            self._count_luck(table.seats, match, lambda rng: match.resample(rng, ()))
        values = self._values(match, seat)
        # A seat's own cards count as turning up when it first moves.
        moved = {seat, *(other for other, _ in table.history)}
        later = after(match, move, seat)
        luck = self._count_luck(
            table.seats, later, lambda rng: after(match.resample(rng, moved), move, seat)
        )
        dealt = not later.results and later.table.turn not in moved
        best, lost = self._better(match, seat, move, values)
        return Decision(
            version,
            table.round,
            seat,
            move,
            best,
            lost=_tidy(lost),
            luck=0.0 if dealt else _tidy(luck.get(seat, 0)),
            values={other: _tidy(value) for other, value in values.items()},
        )

    def _better(
        self, match: Match, seat: int, move: str, values: Mapping[str, float]
    ) -> tuple[str, float]:
        """A better move and by how much; or the move itself, if the judge cannot be sure."""
        if values[move] == max(values.values()):
            return move, 0
        sight, model = match.sight(seat), hand_model(match.rules)
        best = best_move(sight, values, _rng(match))
        lost, doubt = values[best] - values[move], 0.0
        if lost > 0 and not sight.appraisal():
            # The samples that picked the best move flatter it, so only fresh ones are counted.
            looks = [self._values(match, seat, look) for look in range(1, SECOND_LOOKS + 1)]
            losses = [again[best] - again[move] for again in looks]
            lost, doubt = fmean(losses), 2 * stdev(losses) / SECOND_LOOKS**0.5
        least = LEAST_LOSS * model.margin(model.turn) if model else 0
        return (best, lost) if lost > max(doubt, least) else (move, 0)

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
        count, start = min(self._judged, len(running)), rng.random()
        spread = [running[int((start + n) * len(running) / count)] for n in range(count)]
        weighed = [(self._worth(sample, seats), len(running) / count) for sample in spread]
        weighed += [(self._worth(sample, seats), 1) for sample in samples if sample.results]
        luck = {
            seat: worth - sum(could[seat] * weight for could, weight in weighed) / SAMPLES
            for seat, worth in self._worth(actual, seats).items()
        }
        for seat in seats:
            self.luck[seat] += luck[seat]
        return luck

    def _worth(self, match: Match, seats: Sequence[int]) -> dict[int, float]:
        """Each seat's margin: as scored, or else as the mover should expect it."""
        if match.results:
            return {seat: match.margin(seat, 0) for seat in seats}
        mover = match.table.turn
        best = max(self._values(match, mover).values())
        counts = weights(match.rules.teams, seats, mover)
        return {seat: best * counts[seat] for seat in seats}

    def _values(self, match: Match, seat: int, look: int = 0) -> dict[str, float]:
        return appraised(match.sight(seat), self.bot, _rng(match, look))


def _rng(match: Match, look: int = 0) -> Random:
    """The game's seed is kept out of this, since it stands for cards that the mover cannot see."""
    return Random(f"{match.table.round}:{len(match.table.history)}" + f":{look}" * bool(look))


def _shown(match: Match) -> list[str]:
    """The cards that the mover knows, so that tables sort by the one that differs."""
    sight = match.sight(match.table.turn)
    known = sorted(card for zone in sight.zones for card in sight.cards(zone) if card)
    return [] if match.results else known
