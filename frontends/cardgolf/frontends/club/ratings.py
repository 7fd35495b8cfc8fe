"""Ratings, one for each visitor and variant: a projection of the games and of who sat down."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from attrs import Factory, asdict, define, evolve, frozen

from cardgolf.eventstore import Projection, Rows, Stored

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


@define
class _Candidate:
    """A game that may yet be rated."""

    variant: str
    goal: str
    sides: list[int]
    """By seat, its team; without teams, the seat itself."""
    totals: list[float]
    sitters: list[list[str] | None] = Factory(list)
    """By seat, the id and the name of the visitor who first took it."""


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
    kind, _, id = stored.stream.rpartition(":")
    if stored.type == "played" and '"scored"' not in stored.data and '"ended"' not in stored.data:
        return
    with suppress(AttributeError, LookupError, TypeError, ValueError):  # the audit names damage
        data = json.loads(stored.data)
        if kind == "visitor":
            _follow_visitor(rows, id, stored.type, data)
        elif kind in ("", "seats") and (game := _candidate(rows, id, stored.type, data)):
            rows.put(
                "candidate", id, asdict(game) if _advance(rows, id, game, stored, data) else None
            )


def _candidate(rows: Rows, id: str, type: str, data: Any) -> _Candidate | None:
    if type != "started":
        row = rows.get("candidate", id)
        return _Candidate(**row) if row else None
    if data["seeded"] or data["stack"] or data["fork"]:
        return None
    seats = range(len(data["seats"]))
    sides = data.get("teams") or [*seats]
    return _Candidate(data["variant"], data["goal"], sides, [0] * len(seats), [None] * len(seats))


def _advance(rows: Rows, id: str, game: _Candidate, stored: Stored, data: Any) -> bool:
    """Whether the game is still a candidate."""
    if stored.type == "keyed":
        seat = data["seat"]
        game.sitters[seat] = game.sitters[seat] or [data["visitor"], data["name"]]
    elif stored.type == "revoked":
        game.sitters[data["seat"]] = None
    for effect in data.get("effects", ()):
        if effect["kind"] == "scored":
            game.totals = [a + b for a, b in zip(game.totals, effect["scores"], strict=True)]
        elif effect["kind"] == "ended":
            _rate(rows, id, game, effect["winners"])
            return False
    return stored.type != "hinted"


def _rate(rows: Rows, id: str, game: _Candidate, winners: list[int]) -> None:
    sat = {seat: (_current_id(rows, it[0]), it[1]) for seat, it in enumerate(game.sitters) if it}
    seats_held = Counter(visitor for visitor, _ in sat.values())
    sitters = {seat: it for seat, it in sat.items() if seats_held[it[0]] == 1}
    sides = dict.fromkeys(game.sides[seat] for seat in sitters)
    teams = [[seat for seat, its in enumerate(game.sides) if its == side] for side in sides]
    if len(teams) < 2:
        return

    def place(team: list[int]) -> tuple[bool, float]:
        """Winners come first, even of a game that was resigned. Totals order the others."""
        total, lost = sum(game.totals[seat] for seat in team), team[0] not in winners
        return lost, lost * (total if game.goal == "low" else -total)

    # A partner who has no rating, such as a bot, counts as a newcomer.
    old = [Skill()] * len(game.sides)
    for seat, (visitor, _) in sitters.items():
        old[seat] = skills(rows, visitor).get(game.variant, Skill())
    places = sorted(map(place, teams))
    rated = after_game(
        [[old[seat] for seat in team] for team in teams],
        [places.index(place(team)) for team in teams],
    )
    ratings = dict(zip(chain(*teams), chain(*rated), strict=True))
    for seat, (visitor, name) in sitters.items():
        was, rating = old[seat], ratings[seat]
        new = Skill(rating.mu, rating.sigma, was.games + 1, was.wins + (seat in winners), name)
        if not rows.get("forgotten", visitor):
            _save(rows, visitor, skills(rows, visitor) | {game.variant: new})
        rows.put("change", f"{id}:{seat}", asdict(RatingChange(was.rating, new.rating)))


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


RATINGS = Projection("ratings", _apply, version=3)
