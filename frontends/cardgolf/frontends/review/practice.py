"""Trying a position of a finished round again: the table, the answer, and finding the mistakes."""

import time
from collections.abc import Collection, Sequence
from itertools import islice, pairwise

from attrs import evolve, frozen

from cardgolf.engine import Language, Plugins, Refusal, Sight, say
from cardgolf.engine.games import Game, Host, View, ZoneView, history, replay
from cardgolf.engine.players import Player
from cardgolf.eventstore import Stored
from cardgolf.frontends.review.judging import JUDGE, Position
from cardgolf.frontends.review.reasons import Comparison, why
from cardgolf.frontends.review.review import check_legal

SEARCH_SECONDS = 1
"""A search for mistakes judges no further move after this long."""


@frozen
class Puzzle:
    """The position in which a move was made."""

    view: View
    """As the mover saw it, with its offers, and with the cards that it remembered face up."""
    earlier: tuple[str, ...]
    """What the mover had seen happen in the round."""
    played: str
    """The move that was made, which a screen keeps back until the player has tried."""
    sight: Sight
    """For the judge."""


@frozen
class Answer:
    right: bool
    """Whether the move that was tried is the best, or cannot be told from it."""
    lost: float
    """What the move that was tried gives away, in the round's margin."""
    played_lost: float
    """What the move that was made in the game gave away."""
    best: str
    reason: str


@frozen
class Search:
    """How far a search for one seat's mistakes has come."""

    version: int
    mistakes: list[int]
    """Their versions, the costliest first."""


def puzzle(host: Host, events: Sequence[Stored], version: int, language: Language) -> Puzzle:
    """`version` is the move's own. The game need not be in the host's store."""
    before, made = _around(events, version)
    seat, move = made.last_seat or 0, made.last_move or ""
    check_legal(match := before.match(host.plugins), seat, move, version)
    sight, language = match.sight(seat), host.language(before.variant, language)
    views = islice(replay(events, seat, language=language), before.version)
    steps = [step for view in views for step in view.steps if step.round == before.round]
    view = _for_one_try(host.view(before, seat, language), sight, language)
    return Puzzle(view, tuple(line for step in steps for line in step.told), move, sight)


def _for_one_try(view: View, sight: Sight, language: Language) -> View:
    """The judge counts on all that the seat had seen, which nobody can remember days later."""
    tapped = {tap.zone for offer in view.offers for tap in offer.taps}

    def recalled(zone: ZoneView) -> ZoneView:
        # Remembered cards would change the order of a hand, and so the meaning of its taps.
        as_it_is = zone.kind == "pile" or (zone.kind == "hand" and zone.zone in tapped)
        return zone if as_it_is else evolve(zone, cards=tuple(sight.cards(zone.zone)))

    zones = tuple(map(recalled, view.zones))
    shown = [language("The cards that you had seen are shown.")] * (zones != view.zones)
    # Cards that are chosen together are moves of their own, and each is judged alone.
    one = [language("Choose just one for now.")] * any(it.choose > 1 for it in view.offers)
    return evolve(
        view,
        zones=zones,
        steps=(evolve(view.steps[-1], zones=zones, effects=()),),
        offers=tuple(evolve(offer, choose=1) for offer in view.offers),
        prompt=" ".join([view.prompt, *one]),
        status=" ".join([view.status, *shown]).strip(),
    )


def answer(asked: Puzzle, plugins: Plugins, tried: str, language: Language) -> Answer:
    """The reason sets the best move against the one tried or, if that is right, the one played."""
    labels = {offer.move: offer.label for offer in asked.view.offers}
    position = Position(asked.sight, plugins.bot(JUDGE, asked.sight.variant))
    best, values = position.best, position.values
    lost, played_lost = position.lost(tried), position.lost(asked.played)
    if not lost and played_lost and values[tried] <= values[asked.played]:
        lost = played_lost  # the judge is unsure how bad it is, but it is no cure for the mistake
    others = [tried] * bool(lost) + [asked.played, *values]
    reason = language("There is no other move.")
    if other := next((move for move in others if move != best), None):
        label = say("“{move}”", move=labels[other])
        lead = values[best] - values[other]
        compared = Comparison(asked.sight, best, other, lead, label, reviewed=True)
        reason = why(compared, asked.sight.rules.variant.translating(language))
    return Answer(not lost, round(lost, 3), round(played_lost, 3), best, reason)


def find_mistakes(
    events: Sequence[Stored], plugins: Plugins, seat: int, names: Collection[str], after: int
) -> Search:
    """The mistakes that a person made in `seat` under one of `names`, from a version on and as far
    as there is time for. It asks nothing about luck, which is most of a review's work."""
    deadline, reached, lost = time.monotonic() + SEARCH_SECONDS, len(events), dict[int, float]()
    for before, now in pairwise(history(events)):
        name, move = before.names[seat], now.last_move
        own = now.last_seat == seat and name in names and Player(name).is_person
        if own and move is not None and now.version > after:
            check_legal(match := before.match(plugins), seat, move, now.version)
            position = Position(match.sight(seat), plugins.bot(JUDGE, before.variant))
            lost[now.version] = position.lost(move)
            if time.monotonic() > deadline:
                reached = now.version
                break
    return Search(reached, sorted(filter(lost.get, lost), key=lambda version: -lost[version]))


def _around(events: Sequence[Stored], version: int) -> tuple[Game, Game]:
    """The game before and after a move of a finished round."""
    games = list(history(events))
    if not 1 < version <= len(games) or games[version - 1].last_move is None:
        raise Refusal("bad_request", f"No move was made at version {version}.")
    if not games[-1].over and games[version - 2].round == games[-1].round:
        raise Refusal("forbidden", say("There is nothing to review until a round has ended."))
    return games[version - 2], games[version - 1]
