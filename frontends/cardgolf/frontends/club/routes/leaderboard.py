"""The best-rated visitors of a variant."""

from attrs import frozen

from cardgolf.engine.views.labels import labels
from cardgolf.frontends.club import settings
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.ratings import PROVISIONAL_GAMES, RATINGS, ranking, skills

_SHOWN = 100


@frozen
class LeaderboardQuery:
    variant: str | None = None
    """By default, the visitor's own game."""


@frozen
class Rated:
    name: str
    """The profile's, or else the one last played under. Names that look alike get a letter."""
    place: int | None
    """From 1, and shared by equal ratings. It is null for a caller who stays off the list."""
    rating: int
    games: int
    wins: int
    provisional: bool
    """Whether the rating rests on fewer than ten games."""
    mine: bool
    """Whether it is the caller's."""


@frozen
class Leaderboard:
    variant: str
    players: list[Rated]
    own: Rated | None
    """The caller's rating, even if they stay off the list."""


def leaderboard(call: Call, asked: LeaderboardQuery) -> Leaderboard:
    """A variant's best 100 players and the caller's `own` rating, each a Rated."""
    store, variant = call.host.store, call.host.plugins.variant(asked.variant or call.settings.game)
    rows, me = RATINGS.rows(store), call.visitor.id
    ranked = dict(ranking(rows, variant.name))
    places = {it.rating: place for place, it in reversed([*enumerate(ranked.values(), 1)])}
    shown = dict([*ranked.items()][:_SHOWN])
    own = skills(rows, me).get(variant.name)
    everyone = shown | ({me: own} if own else {})
    names = tuple(settings.chosen_name(store, id) or it.name for id, it in everyone.items())
    rated = {
        id: Rated(
            name,
            places[it.rating] if id in ranked else None,
            it.rating,
            it.games,
            it.wins,
            provisional=it.games < PROVISIONAL_GAMES,
            mine=id == me,
        )
        for (id, it), name in zip(everyone.items(), labels(names, call.language), strict=True)
    }
    return Leaderboard(variant.name, [rated[id] for id in shown], rated.get(me))
