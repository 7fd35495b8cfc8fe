"""The best-rated visitors of a variant."""

from itertools import islice

from attrs import frozen

from cardgolf.frontends.club import settings
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.ratings import PROVISIONAL_GAMES, RATINGS, Skill, ranking, skills

_SHOWN = 100


@frozen
class LeaderboardQuery:
    variant: str | None = None
    """By default, the visitor's own game."""


@frozen
class Rated:
    name: str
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
    rows = RATINGS.rows(store)

    def rated(visitor: str, skill: Skill) -> Rated:
        chosen, mine = settings.load(store, visitor).name, visitor == call.visitor.id
        name = skill.name if chosen == settings.Settings().name else chosen
        return Rated(
            name, skill.rating, skill.games, skill.wins, skill.games < PROVISIONAL_GAMES, mine
        )

    own = skills(rows, call.visitor.id).get(variant.name)
    players = [rated(*pair) for pair in islice(ranking(rows, variant.name), _SHOWN)]
    return Leaderboard(variant.name, players, rated(call.visitor.id, own) if own else None)
