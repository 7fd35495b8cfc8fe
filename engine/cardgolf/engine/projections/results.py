"""The stored projection behind the list of games and the players' statistics."""

import json
from collections.abc import Iterator
from typing import Any, Literal

from attrs import Factory, asdict, define
from cattrs import Converter

from cardgolf.engine.events import GAME_ID, Resigned, Seated, Started, loads
from cardgolf.engine.players import Player
from cardgolf.engine.projections.game import MALFORMED
from cardgolf.engine.table.effects import int_if_whole
from cardgolf.eventstore import Progress, Projection, Rows, Store, Stored


@define
class Summary:
    game: str
    variant: str
    title: str
    goal: Literal["low", "high"]
    seats: list[str | None]
    fork: bool
    started: str
    time: str
    """Of the last event."""
    version: int = 1
    round: int = 1
    playing: list[int] = Factory(list)
    """The seats that were dealt into this round."""
    scores: list[list[float | None]] = Factory(list)
    """By round and seat; None for a seat that was out."""
    totals: list[float] = Factory(list)
    over: bool = False
    winners: list[int] = Factory(list)
    resigned: int | None = None


@define
class Tally:
    """Games against one rival that only this player won, only the rival won, or both."""

    won: int = 0
    lost: int = 0
    shared: int = 0


@define
class Standing:
    """One player's finished games of one variant. A game counts for who held the seat last."""

    player: str
    variant: str
    games: int = 0
    wins: int = 0
    rounds: int = 0
    points: float = 0
    average_round: float | None = None
    best_round: float | None = None
    streak: int = 0
    """Wins in a row, up to the latest game."""
    best_streak: int = 0
    head_to_head: dict[str, Tally] = Factory(dict)

    def add(self, game: Summary, seat: int) -> None:
        """Count one more finished game, played from `seat`."""
        won = seat in game.winners
        self.games += 1
        self.wins += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if scores := [score for scored in game.scores if (score := scored[seat]) is not None]:
            self.rounds += len(scores)
            self.points = int_if_whole(self.points + sum(scores))
            self.average_round = round(self.points / self.rounds, 3)
            earlier = [] if self.best_round is None else [self.best_round]
            self.best_round = (min if game.goal == "low" else max)(scores + earlier)
        for other, rival in enumerate(game.seats):
            if rival != game.seats[seat] and (won or other in game.winners):
                tally = self.head_to_head.setdefault(str(rival), Tally())
                tally.won += won and other not in game.winners
                tally.lost += not won
                tally.shared += won and other in game.winners


def games(
    store: Store,
    variant: str | None = None,
    player: str | None = None,
    over: bool | None = None,
    progress: Progress | None = None,
) -> Iterator[Summary]:
    """The games that fit, the one played most recently first."""
    rows = RESULTS.rows(store, progress)
    for _, row in rows.newest("unfinished" if over is False else "game"):
        fits = variant in (None, row["variant"]) and over in (None, row["over"])
        if fits and _among(player, row["seats"]):
            yield Summary(**row)


def summary(store: Store, game: str) -> Summary | None:
    row = RESULTS.rows(store).get("game", game)
    return Summary(**row) if row else None


def stats(
    store: Store,
    variant: str | None = None,
    player: str | None = None,
    progress: Progress | None = None,
) -> list[Standing]:
    """Results by player and variant. Forks do not count."""
    rows = RESULTS.rows(store, progress).newest("standing")
    standings = [
        _CONVERTER.structure(row, Standing)
        for _, row in rows
        if variant in (None, row["variant"]) and _among(player, [row["player"]])
    ]
    return sorted(standings, key=lambda standing: (standing.player.casefold(), standing.variant))


def _among(player: str | None, names: list[str | None]) -> bool:
    folded = [(Player(name).bot or name).casefold() for name in names if name]
    return player is None or (Player.typed(player).bot or player).casefold() in folded


def _apply(rows: Rows, stored: Stored) -> None:
    if not GAME_ID.fullmatch(stored.stream):
        return
    try:
        data = loads(stored.data)
        row = rows.get("game", stored.stream)
        game = _opened(stored.stream, data) if stored.type == Started.TYPE else Summary(**row)
        _advance(game, stored, data)
        if game.over and not game.fork:
            for seat in range(len(game.seats)):
                _credit(rows, game, seat)
    except MALFORMED:
        return  # a damaged game must not take the list down with it: the audit names it
    row = asdict(game, recurse=False)
    rows.put("game", game.game, row)
    rows.put("unfinished", game.game, None if game.over else row)


def _opened(id: str, data: Any) -> Summary:
    seats, time = [name and str(name) for name in data["seats"]], str(data["time"])
    about = str(data["variant"]), str(data["title"]), data["goal"]
    return Summary(id, *about, seats, bool(data["fork"]), time, time, totals=[0] * len(seats))


def _advance(game: Summary, stored: Stored, data: Any) -> None:
    game.version, game.time = stored.version, str(data["time"])
    if stored.type == Seated.TYPE:
        game.seats[data["seat"]] = str(data["name"])
    elif stored.type == Resigned.TYPE:
        game.resigned = data["seat"]
    for effect in data["effects"]:
        if effect["kind"] == "dealt":
            game.round, game.playing = effect["round"], effect["seats"]
        elif effect["kind"] == "scored":
            scores = effect["scores"]
            game.totals = [int_if_whole(a + b) for a, b in zip(game.totals, scores, strict=True)]
            game.scores.append([s if n in game.playing else None for n, s in enumerate(scores)])
        elif effect["kind"] == "ended":
            seats = range(len(game.seats))
            game.over, game.winners = True, [seats[seat] for seat in effect["winners"]]


def _credit(rows: Rows, game: Summary, seat: int) -> None:
    name = str(game.seats[seat])
    key = json.dumps([name, game.variant])
    row = rows.get("standing", key)
    standing = _CONVERTER.structure(row, Standing) if row else Standing(name, game.variant)
    standing.add(game, seat)
    rows.put("standing", key, _CONVERTER.unstructure(standing))


_CONVERTER = Converter(detailed_validation=False)
_CONVERTER.register_structure_hook(float, lambda number, _: int_if_whole(number))

RESULTS = Projection("results", _apply)
