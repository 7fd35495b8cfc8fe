"""Ratings, one for each visitor and variant: a projection of who sat down, and how they did."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import asdict, evolve, frozen

from cardgolf.engine.results.seating import follow, game_of
from cardgolf.eventstore import Projection, Rows, Stored
from cardgolf.frontends.club.fairness import Result

PROVISIONAL_GAMES = 10


@frozen
class Skill:
    """In openskill's Bradley-Terry model."""

    mu: float = 25
    sigma: float = 25 / 3
    games: int = 0
    wins: int = 0
    name: str = ""
    """The one that the visitor last sat down under."""

    @property
    def rating(self) -> int:
        """A cautious estimate, on a scale where a newcomer has 1000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))


@frozen
class RatingChange:
    before: int
    after: int


def skills(rows: Rows, visitor: str) -> dict[str, Skill]:
    """By variant."""
    return {variant: Skill(**row) for variant, row in (rows.get("skills", visitor) or {}).items()}


def ranking(rows: Rows, variant: str) -> Iterator[tuple[str, Skill]]:
    """The visitors who let themselves be listed, the best first."""
    found = [(id, Skill(**it[variant])) for id, it in rows.newest("skills") if variant in it]
    found.sort(key=lambda pair: (-pair[1].rating, pair[0]))
    return (pair for pair in found if not rows.get("unlisted", pair[0]))


def change(rows: Rows, game: str, seat: int) -> RatingChange | None:
    found = rows.get("change", f"{game}:{seat}")
    return RatingChange(**found) if found else None


def _apply(rows: Rows, stored: Stored) -> None:
    with suppress(AttributeError, LookupError, TypeError, ValueError):  # the audit names damage
        if stored.stream.startswith("visitor:"):
            _follow_visitor(
                rows, stored.stream.partition(":")[2], stored.type, json.loads(stored.data)
            )
        elif id := game_of(stored):
            seating = follow(rows, id, stored, json.loads(stored.data))
            if seating and (seating.over or seating.is_arranged or seating.hinted):
                rows.put("seating", id, None)
                if not (seating.is_arranged or seating.hinted):
                    _rate(rows, id, Result(seating, partial(_current_id, rows)))


def _rate(rows: Rows, id: str, result: Result) -> None:
    game, visitors = result.seating, result.visitors
    # A partner who has no rating, such as a bot, counts as a newcomer.
    old = [Skill()] * len(game.sides)
    for seat, visitor in visitors.items():
        old[seat] = skills(rows, visitor).get(game.variant, Skill())
    for seat, visitor in visitors.items():
        if not game.is_absent(seat) and (new := _rated(result, seat, old)):
            was, won = old[seat], seat in game.winners and not game.walked_away(seat)
            name = str(game.sitters[seat].name)
            new = Skill(new.mu, new.sigma, was.games + 1, was.wins + won, name)
            if not rows.get("forgotten", visitor):
                _save(rows, visitor, skills(rows, visitor) | {game.variant: new})
            rows.put("change", f"{id}:{seat}", asdict(RatingChange(was.rating, new.rating)))


def _rated(result: Result, seat: int, old: list[Skill]) -> Skill | None:
    """After a duel with each side that counts for this seat, if any does."""
    game, was = result.seating, old[seat]
    own = (True, 1, 0) if game.walked_away(seat) else result.place(seat)  # below every other

    def counts(rival: int) -> bool:
        if result.place(rival) >= own:
            return result.is_beatable(rival)
        return seat == game.resigned or not (game.is_absent(rival) or result.was_helped(rival))

    rivals = filter(counts, result.visitors.keys() & result.rivals(seat))
    sides = {tuple(result.team(rival)): result.place(rival) for rival in sorted(rivals)}
    if not sides:
        return None
    teams, places = [result.team(seat), *sides], [own, *sides.values()]
    ranks = [float(sorted(places).index(place)) for place in places]
    new = after_game([[old[it] for it in team] for team in teams], ranks)[0][teams[0].index(seat)]
    is_last = own[0] and own == max(places)
    # A rating also rises as it grows surer, which alone could lift someone who came last.
    may_gain = not (is_last or result.was_helped(seat))
    return new if may_gain or new.rating < was.rating else Skill(min(new.mu, was.mu), was.sigma)


def after_game(teams: list[list[Skill]], places: list[float]) -> list[list[Skill]]:
    """Each team meets each other. Plackett-Luce would rate joint winners below the third."""
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull()
    rated = model.rate([[model.rating(it.mu, it.sigma) for it in team] for team in teams], places)
    return [[Skill(it.mu, it.sigma) for it in team] for team in rated]


def _follow_visitor(rows: Rows, visitor: str, type: str, data: Any) -> None:
    if type == "merged":
        kept = skills(rows, data["into"])
        for variant, skill in skills(rows, visitor).items():
            kept[variant] = _together(kept.get(variant, Skill()), skill)
        _save(rows, data["into"], kept)
        _save(rows, visitor, {})
        rows.put("merged", visitor, data["into"])
    elif type == "forgotten":
        _save(rows, visitor, {})
        rows.put("forgotten", visitor, True)
    elif type == "chose" and data["key"] == "leaderboard":
        rows.put("unlisted", visitor, not data["value"] or None)


def _together(one: Skill, other: Skill) -> Skill:
    """One person's two ratings. The one that rests on more games stands, and the counts add up."""
    surer = max(one, other, key=lambda it: it.games)
    return evolve(surer, games=one.games + other.games, wins=one.wins + other.wins)


def _save(rows: Rows, visitor: str, by_variant: dict[str, Skill]) -> None:
    rows.put("skills", visitor, {variant: asdict(it) for variant, it in by_variant.items()} or None)


def _current_id(rows: Rows, visitor: str) -> str:
    while into := rows.get("merged", visitor):
        visitor = into
    return visitor


RATINGS = Projection("ratings", _apply, version=5)
