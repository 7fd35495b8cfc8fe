"""The list of games, their rounds, and the players' statistics."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from cardgolf.engine.players import Player
from cardgolf.engine.results.projection import RESULTS, standing_in, summary_in, unlettered
from cardgolf.engine.results.seating import Seating, seating_in
from cardgolf.engine.results.summary import RoundScore, Standing, Summary, Tally
from cardgolf.eventstore import Progress, Store


def games(
    store: Store,
    variant: str | None = None,
    player: str | None = None,
    over: bool | None = None,
    progress: Progress | None = None,
) -> Iterator[Summary]:
    """The games that fit, the one played most recently first."""
    return map(summary_in, _game_rows(store, variant, player, over, progress))


def rounds(
    store: Store,
    variant: str | None = None,
    player: str | None = None,
    over: bool | None = None,
    progress: Progress | None = None,
) -> Iterator[list[RoundScore]]:
    """For each game that `games` gives, the score of each seat in each finished round."""
    for row in _game_rows(store, variant, player, over, progress):
        game = summary_in(row)
        teams: Sequence[int | None] = game.teams or [None] * len(game.seats)
        yield [
            RoundScore(game.game, game.variant, span["round"], seat, player, score, game.fork, team)
            for span in row["spans"]
            if span["scores"]
            for seat, (player, score, team) in enumerate(
                zip(span["players"], span["scores"], teams, strict=False)
            )
            if score is not None
        ]


def _game_rows(
    store: Store,
    variant: str | None,
    player: str | None,
    over: bool | None,
    progress: Progress | None,
) -> Iterator[Any]:
    rows = RESULTS.rows(store, progress)
    for id, listed in rows.newest("unfinished" if over is False else "game"):
        row = rows.get("game", id) if over is False else listed
        fits = variant in (None, row["variant"]) and over in (None, row["over"])
        if fits and _among(player, row["players"] + unlettered(row["seats"], row["sitters"])):
            yield row


def summary(store: Store, game: str) -> Summary | None:
    row = RESULTS.rows(store).get("game", game)
    return summary_in(row) if row else None


def seating(store: Store, game: str) -> Seating | None:
    return seating_in(RESULTS.rows(store), game)


def stats(
    store: Store,
    variant: str | None = None,
    player: str | None = None,
    progress: Progress | None = None,
) -> list[Standing]:
    """Results by player and variant. Forks do not count."""
    rows = RESULTS.rows(store, progress)
    standings = {
        (row["player"], row["variant"]): standing_in(row)
        for _, row in rows.newest("standing")
        if variant in (None, row["variant"]) and _among(player, [row["player"]])
    }
    for key, row in rows.newest("rival"):
        name, played, rival = json.loads(key)
        if standing := standings.get((name, played)):
            standing.head_to_head[rival] = Tally(**row)
    for standing in standings.values():
        standing.head_to_head = dict(sorted(standing.head_to_head.items()))
    return sorted(standings.values(), key=lambda s: (s.player.casefold(), s.variant, s.player))


def _among(player: str | None, names: list[str | None]) -> bool:
    folded = [(Player(name).bot or name).casefold() for name in names if name]
    return player is None or (Player.typed(player).bot or player).casefold() in folded
