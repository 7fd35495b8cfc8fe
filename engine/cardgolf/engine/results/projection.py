"""The stored projection behind the list of games, their rounds, and the players' statistics."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from attrs import Factory, asdict, define, frozen
from attrs.filters import exclude
from cattrs import Converter

from cardgolf.engine.events import GAME_ID, Played, Resigned, Seated, Started, loads
from cardgolf.engine.language import ENGLISH
from cardgolf.engine.players import Player
from cardgolf.engine.results.sitters import SEATS, sitters_after
from cardgolf.engine.results.sql_views import VIEWS
from cardgolf.engine.state.folding import MALFORMED
from cardgolf.engine.table.values import int_if_whole
from cardgolf.engine.views.labels import labels
from cardgolf.eventstore import Progress, Rows, Store, Stored
from cardgolf.eventstore.projections import ProjectionWithViews


@define
class Summary:
    game: str
    variant: str
    title: str
    goal: Literal["low", "high"]
    seats: list[str | None]
    """Who has each seat, or had it at the end."""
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
    teams: list[int] = Factory(list)
    """By seat; empty where each plays alone."""
    players: list[str | None] = Factory(lambda self: self.seats[:], takes_self=True)
    """Whom each seat's result counts for: on a server whoever sat down, and elsewhere whoever has
    the seat. People whose names look alike are told apart by a letter."""


@frozen
class Span:
    """A run of a game's versions in one round, with the same players. A game's row lists them."""

    round: int
    first: int
    last: int
    seats: list[str | None]
    scores: list[float | None] | None
    """If it ended with the round's showdown."""
    players: list[str | None] | None
    """Whom those scores count for."""


@frozen
class RoundScore:
    """What one seat scored in one finished round. `player` is whom it counted for then."""

    game: str
    variant: str
    round: int
    seat: int
    player: str
    score: float
    fork: bool
    team: int | None


@define
class Tally:
    """Games against one rival that only this player won, only the rival won, or both."""

    won: int = 0
    lost: int = 0
    shared: int = 0

    def add(self, other: "Tally") -> None:
        self.won += other.won
        self.lost += other.lost
        self.shared += other.shared


@define
class Standing:
    """One player's finished games of one variant."""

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
        for rival, result in _against_rivals(game, seat):
            self.head_to_head.setdefault(rival, Tally()).add(result)


def _against_rivals(game: Summary, seat: int) -> Iterator[tuple[str, Tally]]:
    """One game's result against each name on another side, however many seats that name holds."""
    sides, won = game.teams or range(len(game.seats)), seat in game.winners
    others = [other for other, side in enumerate(sides) if side != sides[seat]]
    winners = {game.players[other] for other in others if other in game.winners}
    for rival in dict.fromkeys(game.players[other] for other in others):
        if rival != game.players[seat] and (won or rival in winners):
            shared = won and rival in winners
            yield str(rival), Tally(int(won and not shared), int(not won), int(shared))


def games(
    store: Store,
    variant: str | None = None,
    player: str | None = None,
    over: bool | None = None,
    progress: Progress | None = None,
) -> Iterator[Summary]:
    """The games that fit, the one played most recently first."""
    return map(_summary, _game_rows(store, variant, player, over, progress))


def rounds(
    store: Store,
    variant: str | None = None,
    player: str | None = None,
    over: bool | None = None,
    progress: Progress | None = None,
) -> Iterator[list[RoundScore]]:
    """For each game that `games` gives, the score of each seat in each finished round."""
    for row in _game_rows(store, variant, player, over, progress):
        game = _summary(row)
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
    for _, row in RESULTS.rows(store, progress).newest("unfinished" if over is False else "game"):
        fits = variant in (None, row["variant"]) and over in (None, row["over"])
        if fits and _among(player, row["players"] + _unlettered(row["seats"], row["sitters"])):
            yield row


def _summary(row: dict[str, Any]) -> Summary:
    return Summary(**{name: value for name, value in row.items() if name not in _ROW_ONLY})


def summary(store: Store, game: str) -> Summary | None:
    row = RESULTS.rows(store).get("game", game)
    return _summary(row) if row else None


def stats(
    store: Store,
    variant: str | None = None,
    player: str | None = None,
    progress: Progress | None = None,
) -> list[Standing]:
    """Results by player and variant. Forks do not count."""
    rows = RESULTS.rows(store, progress)
    standings = {
        (row["player"], row["variant"]): _CONVERTER.structure(row, Standing)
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


def _apply(rows: Rows, stored: Stored) -> None:
    if not GAME_ID.fullmatch(stored.stream):
        if stored.stream.startswith(SEATS):
            _follow_sitters(rows, stored.stream.removeprefix(SEATS), stored)
        return
    try:
        data = loads(stored.data)
        row = rows.get("game", stored.stream)
        if stored.type == Played.TYPE and not _MILESTONE.search(stored.data):
            row = row | {"version": stored.version, "time": str(data["time"])}
        else:
            new = stored.type == Started.TYPE
            game = _opened(stored.stream, data) if new else _summary(row)
            spans = [] if new else row["spans"][:]
            sitters = [None] * len(game.seats) if new else row["sitters"]
            _advance(game, spans, sitters, stored, data)
            row = asdict(game, recurse=False) | {"spans": spans, "sitters": sitters}
            if game.over and not game.fork:
                _credit(rows, game)
    except MALFORMED:
        return  # a damaged game must not take the list down with it: the audit names it
    _save(rows, row)


def _follow_sitters(rows: Rows, game: str, stored: Stored) -> None:
    with suppress(*MALFORMED):
        row = rows.get("game", game)
        if not row["over"] and (sitters := sitters_after(row["sitters"], stored)) != row["sitters"]:
            _save(rows, row | {"sitters": sitters, "players": _players(row["seats"], sitters)})


def _save(rows: Rows, row: Any) -> None:
    rows.put("game", row["game"], row)
    rows.put("unfinished", row["game"], None if row["over"] else row)


def _players(seats: list[str | None], sitters: list[str | None]) -> list[str | None]:
    """A bot keeps its name in any number of seats, since its results are one bot's."""
    names = _unlettered(seats, sitters)
    lettered = zip(names, labels(tuple(names), ENGLISH), strict=True)
    return [label if Player(name).is_person else name for name, label in lettered]


def _unlettered(seats: list[str | None], sitters: list[str | None]) -> list[str | None]:
    return [sitter or name for name, sitter in zip(seats, sitters, strict=True)]


def _opened(id: str, data: Any) -> Summary:
    seats, time = [name and str(name) for name in data["seats"]], str(data["time"])
    about = str(data["variant"]), str(data["title"]), data["goal"]
    game = Summary(id, *about, seats, bool(data["fork"]), time, time, totals=[0] * len(seats))
    if "teams" in data:
        game.teams = [int(team) for team, _ in zip(data["teams"], seats, strict=True)]
    return game


def _advance(
    game: Summary, spans: list[Any], sitters: list[str | None], stored: Stored, data: Any
) -> None:
    """It changes no list of `game` in place: if the event is damaged, the row must stand."""

    def end_span(scores: list[float | None] | None = None) -> None:
        first = spans[-1]["last"] + 1 if spans else 1
        if game.playing and (scores or first < stored.version):
            players = game.players if scores else None
            span = Span(game.round, first, stored.version, game.seats, scores, players)
            spans.append(asdict(span, recurse=False))

    game.version, game.time = stored.version, str(data["time"])
    if stored.type == Seated.TYPE:
        end_span()
        game.seats = game.seats[:]
        game.seats[data["seat"]] = str(data["name"])
    elif stored.type == Resigned.TYPE:
        game.resigned = data["seat"]
    if stored.type in (Started.TYPE, Seated.TYPE):
        game.players = _players(game.seats, sitters)
    for effect in data["effects"]:
        if effect["kind"] == "dealt":
            game.round, game.playing = effect["round"], effect["seats"]
        elif effect["kind"] == "scored":
            scores = effect["scores"]
            game.totals = [int_if_whole(a + b) for a, b in zip(game.totals, scores, strict=True)]
            scores = [score if seat in game.playing else None for seat, score in enumerate(scores)]
            game.scores = [*game.scores, scores]
            end_span(scores)
        elif effect["kind"] == "ended":
            seats = range(len(game.seats))
            game.over, game.winners = True, [seats[seat] for seat in effect["winners"]]
            end_span()


def _credit(rows: Rows, game: Summary) -> None:
    """Each pair of names has a row of its own, so more names cost a game nothing."""
    counted = set()
    # Where one name holds several seats, it has won against the others if any of them has.
    for seat in sorted(range(len(game.seats)), key=lambda seat: seat in game.winners, reverse=True):
        name = str(game.players[seat])
        for rival, tally in _against_rivals(game, seat):
            if (key := json.dumps([name, game.variant, rival])) not in counted:
                counted.add(key)
                tally.add(Tally(**rows.get("rival", key) or {}))
                rows.put("rival", key, asdict(tally))
    for seat, name in enumerate(map(str, game.players)):
        key = json.dumps([name, game.variant])
        row = rows.get("standing", key)
        standing = _CONVERTER.structure(row, Standing) if row else Standing(name, game.variant)
        standing.add(game, seat)
        rows.put("standing", key, asdict(standing, filter=exclude("head_to_head")))


_ROW_ONLY = "spans", "sitters"
_MILESTONE = re.compile('"kind":"(?:dealt|scored|ended)"')
_CONVERTER = Converter(detailed_validation=False)
_CONVERTER.register_structure_hook(float, lambda number, _: int_if_whole(number))

RESULTS = ProjectionWithViews("results", _apply, version=4, views=VIEWS)
