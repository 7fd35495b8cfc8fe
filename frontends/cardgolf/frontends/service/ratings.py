"""Ratings, one for each visitor and variant: a projection of the games and of who sat down."""

import json
from contextlib import suppress
from typing import Any

from attrs import Factory, asdict, define, frozen

from cardgolf.eventstore import Projection, Rows, Stored

PROVISIONAL_GAMES = 10


@frozen
class Skill:
    """In openskill's Plackett-Luce model."""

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
    sitters = {
        seat: (_current_id(rows, it[0]), it[1]) for seat, it in enumerate(game.sitters) if it
    }
    ids = [visitor for visitor, _ in sitters.values()]
    teams: dict[int, list[int]] = {}
    for seat, (visitor, _) in sitters.items():
        if ids.count(visitor) == 1:
            teams.setdefault(game.sides[seat], []).append(seat)
    if len(teams) < 2:
        return
    from openskill.models import PlackettLuce

    def place(side: int) -> tuple[bool, float]:
        """Winners come first, even of a game that was resigned. Totals order the others."""
        total = sum(t for t, other in zip(game.totals, game.sides, strict=True) if other == side)
        lost = teams[side][0] not in winners
        return lost, lost * (total if game.goal == "low" else -total)

    model, places = PlackettLuce(), sorted(map(place, teams))
    old = {seat: skills(rows, it[0]).get(game.variant, Skill()) for seat, it in sitters.items()}
    rated = model.rate(
        [[model.rating(old[seat].mu, old[seat].sigma) for seat in team] for team in teams.values()],
        [places.index(place(side)) for side in teams],
    )
    for team, ratings in zip(teams.values(), rated, strict=True):
        for seat, rating in zip(team, ratings, strict=True):
            (visitor, name), was = sitters[seat], old[seat]
            new = Skill(rating.mu, rating.sigma, was.games + 1, was.wins + (seat in winners), name)
            if not rows.get("forgotten", visitor):
                _save(rows, visitor, skills(rows, visitor) | {game.variant: new})
            rows.put("change", f"{id}:{seat}", asdict(RatingChange(was.rating, new.rating)))


def _follow_visitor(rows: Rows, visitor: str, type: str, data: Any) -> None:
    if type == "merged":  # of two ratings in one variant, the one that rests on more games stands
        kept = skills(rows, data["into"])
        for variant, skill in skills(rows, visitor).items():
            kept[variant] = max(kept.get(variant, skill), skill, key=lambda it: it.games)
        _save(rows, data["into"], kept)
        _save(rows, visitor, {})
        rows.put("merged", visitor, data["into"])
    elif type == "forgotten":
        _save(rows, visitor, {})
        rows.put("forgotten", visitor, True)


def _save(rows: Rows, visitor: str, by_variant: dict[str, Skill]) -> None:
    rows.put("skills", visitor, {variant: asdict(it) for variant, it in by_variant.items()} or None)


def _current_id(rows: Rows, visitor: str) -> str:
    while into := rows.get("merged", visitor):
        visitor = into
    return visitor


RATINGS = Projection("ratings", _apply)
