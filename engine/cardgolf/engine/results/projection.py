"""The stored rows behind the list of games and the statistics, and how each event changes them."""

import json
import re
from contextlib import suppress
from itertools import filterfalse
from typing import Any

from attrs import asdict, evolve, frozen
from attrs.filters import exclude
from cattrs import Converter

from cardgolf.engine.events import Played, Resigned, Seated, Started, loads
from cardgolf.engine.language import ENGLISH
from cardgolf.engine.players import Player
from cardgolf.engine.results.seating import Seating, follow, game_of
from cardgolf.engine.results.sql_views import VIEWS
from cardgolf.engine.results.summary import Standing, Summary, Tally, against_rivals
from cardgolf.engine.state.folding import MALFORMED
from cardgolf.engine.table.values import int_if_whole
from cardgolf.engine.views.labels import labels
from cardgolf.eventstore import Rows, Stored
from cardgolf.eventstore.projections import ProjectionWithViews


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


def summary_in(row: dict[str, Any]) -> Summary:
    return Summary(**{name: value for name, value in row.items() if name not in _ROW_ONLY})


def standing_in(row: dict[str, Any]) -> Standing:
    return _CONVERTER.structure(row, Standing)


def _apply(rows: Rows, stored: Stored) -> None:
    if id := game_of(stored):
        # A damaged game must not take the list down with it: the audit names it.
        with suppress(*MALFORMED):
            data = loads(stored.data)
            seating = follow(rows, id, stored, data)
            if stored.stream == id:
                _follow_game(rows, stored, data, seating)
            elif seating and not seating.over:
                _follow_sitters(rows, id, seating)


def _follow_game(rows: Rows, stored: Stored, data: Any, seating: Seating | None) -> None:
    row = rows.get("game", stored.stream)
    if stored.type == Played.TYPE and not _MILESTONE.search(stored.data):
        _save(rows, row | {"version": stored.version, "time": str(data["time"])})
        return
    new = stored.type == Started.TYPE
    game = _opened(stored.stream, data) if new else summary_in(row)
    spans = [] if new else row["spans"][:]
    sitters = [None] * len(game.seats) if new else row["sitters"]
    carried = _advance(game, spans, sitters, game.totals if new else row["carried"], stored, data)
    if game.over and not game.fork:
        _credit(rows, game, seating)
    _save(
        rows, asdict(game, recurse=False) | {"spans": spans, "sitters": sitters, "carried": carried}
    )


def _follow_sitters(rows: Rows, id: str, seating: Seating) -> None:
    row = rows.get("game", id)
    sitters = [it.name and _numbered(rows, str(it.visitor), it.name) for it in seating.sitters]
    if sitters != row["sitters"]:
        _save(
            rows,
            row | {"sitters": sitters, "players": players_of(unlettered(row["seats"], sitters))},
        )


def _numbered(rows: Rows, visitor: str, name: str) -> str:
    """The second visitor to sit down as Kim is `Kim (2)` for good."""
    if not (label := rows.get("label", key := json.dumps([visitor, name]))):
        label, number = name, rows.get("namesakes", name) or 0
        while rows.get("namesakes", label):
            label = f"{name} ({(number := number + 1)})"
        rows.put("namesakes", name, number or 1)
        rows.put("namesakes", label, 1)
        rows.put("label", key, label)
    return str(label)


def _save(rows: Rows, row: Any) -> None:
    rows.put("game", row["game"], row)
    rows.put("unfinished", row["game"], not row["over"] or None)


def players_of(names: list[str | None]) -> list[str | None]:
    """A bot keeps its name in any number of seats, since its results are one bot's."""
    lettered = zip(names, labels(tuple(names), ENGLISH), strict=True)
    return [label if Player(name).is_person else name for name, label in lettered]


def unlettered(seats: list[str | None], sitters: list[str | None]) -> list[str | None]:
    return [sitter or name for name, sitter in zip(seats, sitters, strict=True)]


def _opened(id: str, data: Any) -> Summary:
    seats, time = [name and str(name) for name in data["seats"]], str(data["time"])
    about = str(data["variant"]), str(data["title"]), data["goal"]
    total = data.get("starting_total", 0) + 0
    game = Summary(id, *about, seats, bool(data["fork"]), time, time, totals=[total] * len(seats))
    if "teams" in data:
        game.teams = [int(team) for team, _ in zip(data["teams"], seats, strict=True)]
    return game


def _advance(
    game: Summary,
    spans: list[Any],
    sitters: list[str | None],
    carried: list[float],
    stored: Stored,
    data: Any,
) -> list[float]:
    """Takes and gives the totals of the finished rounds.

    It changes no list of `game` in place: if the event is damaged, the row must stand.
    """

    def end_span(scores: list[float | None] | None = None) -> None:
        first = spans[-1]["last"] + 1 if spans else 1
        if game.playing and (scores or first < stored.version):
            players = game.players if scores else None
            movers = zip(game.seats, sitters, strict=True)
            names = [
                sitter if sitter and Player(name).is_person else name for name, sitter in movers
            ]
            span = Span(game.round, first, stored.version, names, scores, players)
            spans.append(asdict(span, recurse=False))

    game.version, game.time = stored.version, str(data["time"])
    if stored.type == Seated.TYPE:
        end_span()
        game.seats = game.seats[:]
        game.seats[data["seat"]] = data["name"] and str(data["name"])
    elif stored.type == Resigned.TYPE:
        game.resigned = data["seat"]
    if stored.type in (Started.TYPE, Seated.TYPE):
        game.players = players_of(unlettered(game.seats, sitters))
    for effect in data["effects"]:
        if effect["kind"] == "dealt":
            game.round, game.playing = effect["round"], effect["seats"]
        elif effect["kind"] == "awarded":
            gains = [effect["points"] * (seat in effect["seats"]) for seat in range(len(carried))]
            game.totals = _added(game.totals, gains)
        elif effect["kind"] == "scored":
            game.totals = carried = _added(carried, scores := effect["scores"])
            scores = [score if seat in game.playing else None for seat, score in enumerate(scores)]
            game.scores = [*game.scores, scores]
            end_span(scores)
        elif effect["kind"] == "ended":
            seats = range(len(game.seats))
            game.over, game.winners = True, [seats[seat] for seat in effect["winners"]]
            end_span()
    return carried


def _added(totals: list[float], scores: list[float]) -> list[float]:
    return [int_if_whole(total + score) for total, score in zip(totals, scores, strict=True)]


def _credit(rows: Rows, game: Summary, seating: Seating | None) -> None:
    """Each pair of names has a row of its own, so more names cost a game nothing."""
    seats = [*range(len(game.seats))]
    if seating:
        seats = [*filterfalse(seating.is_absent, seats)]
        game = evolve(game, winners=[*filterfalse(seating.walked_away, game.winners)])
    names, counted = [str(game.players[seat]) for seat in seats], set()
    # Where one name holds several seats, it has won against the others if any of them has.
    for seat in sorted(seats, key=lambda seat: seat in game.winners, reverse=True):
        for rival, tally in against_rivals(game, seat):
            key = json.dumps([game.players[seat], game.variant, rival])
            if rival in names and key not in counted:
                counted.add(key)
                tally.add(Tally(**rows.get("rival", key) or {}))
                rows.put("rival", key, asdict(tally))
    for seat, name in zip(seats, names, strict=True):
        key = json.dumps([name, game.variant])
        row = rows.get("standing", key)
        standing = standing_in(row) if row else Standing(name, game.variant)
        standing.add(game, seat)
        rows.put("standing", key, asdict(standing, filter=exclude("head_to_head")))


_ROW_ONLY = "spans", "sitters", "carried"
_MILESTONE = re.compile('"kind":"(?:dealt|awarded|scored|ended)"')
_CONVERTER = Converter(detailed_validation=False)
_CONVERTER.register_structure_hook(float, lambda number, _: int_if_whole(number))

RESULTS = ProjectionWithViews("results", _apply, version=7, views=VIEWS)
