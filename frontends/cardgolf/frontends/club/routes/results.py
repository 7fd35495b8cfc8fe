"""The visitor's games and statistics."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from attrs import Factory, asdict, define, frozen

from cardgolf.engine import Refusal
from cardgolf.engine.games import RESULTS, Standing, Summary
from cardgolf.engine.players import Player
from cardgolf.engine.results.projection import players_of, summary_in
from cardgolf.engine.results.seating import Seating, seating_in
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.people import seats_named_for
from cardgolf.frontends.club.seats import ANONYMOUS, Seats
from cardgolf.frontends.club.visitors import Visitor

_FORM = 100


@frozen
class GamesQuery:
    limit: int = 100
    """0 for all."""


@define(kw_only=True)
class OwnGame(Summary):
    mine: list[int]
    """The visitor's seats. One that they have only borrowed is listed until the game ends."""
    yours: bool = False
    """Whether the game waits for one of those seats now."""


@frozen
class OwnGames:
    games: list[OwnGame]
    more: bool
    yours: int
    """How many of all the visitor's games wait for them."""
    unfinished: OwnGame | None = None
    """The latest that waits for them, or else the latest that is not over."""


@frozen
class Outcome:
    game: str
    time: str
    won: bool
    average_round: float | None
    """It is None for a game with no finished round."""


@define(kw_only=True)
class OwnStanding(Standing):
    """It counts the finished games in which the visitor sat down in one seat, except forks.
    `head_to_head` goes by visitor, so a second rival called Kim is `Kim (2)`."""

    title: str
    goal: str
    form: list[Outcome] = Factory(list)
    """The last 100 games, the oldest first."""


@frozen
class Statistics:
    stats: list[OwnStanding]


def games(call: Call, asked: GamesQuery) -> OwnGames:
    """The visitor's games, the latest first, each an OwnGame. A `limit` of 0 gives them all."""
    found = [game for game, _ in played(call, call.visitor)]
    running = [game for game in found if not game.over]
    for game in running:
        with suppress(Refusal):  # a damaged game must not take the list down with it
            waiting = call.service.load(game.game).waiting
            game.yours = any(Player(game.seats[it]).is_person for it in {*waiting} & {*game.mine})
    latest = min(running, key=lambda game: not game.yours, default=None)
    listed = found[: asked.limit or None]
    return OwnGames(listed, len(listed) < len(found), sum(it.yours for it in running), latest)


def stats(call: Call) -> Statistics:
    """The visitor's results in each variant."""
    standings: dict[str, OwnStanding] = {}
    name, rivals = call.settings.name, _Rivals()
    for game, record in reversed(list(played(call, call.visitor))):
        own = record.seats_of(call.visitor.ids) if record and game.over and not game.fork else []
        if not record or len(own) != 1 or record.is_absent(seat := own[0]):
            continue
        fresh = OwnStanding(name, game.variant, title=game.title, goal=game.goal)
        standing, alone = standings.setdefault(game.variant, fresh), Standing(name, game.variant)
        game.winners = [it for it in game.winners if not record.walked_away(it)]
        rivals.name(game, record, seat)
        standing.add(game, seat)
        alone.add(game, seat)
        outcome = Outcome(game.game, game.time, bool(alone.wins), alone.average_round)
        standing.form = [*standing.form, outcome][-_FORM:]
    return Statistics(list(standings.values()))


@define
class _Rivals:
    """One name for each visitor, so that two who share a name are not one rival."""

    names: dict[str, str] = Factory(dict)
    uses: Counter[str] = Factory(Counter)

    def name(self, game: OwnGame, record: Seating, own: int) -> None:
        """A seat that gets the visitor's own name, which is empty, is no rival."""
        for seat, sitter in enumerate(record.sitters):
            if seat == own or record.is_absent(seat):
                game.players[seat] = ""
            elif (
                sitter.visitor and sitter.name and not str(game.players[seat]).startswith(ANONYMOUS)
            ):
                shares_a_device = len(record.seats_of({sitter.visitor})) > 1
                who = sitter.visitor + sitter.name * shares_a_device
                game.players[seat] = self.names.get(who) or self._new(who, sitter.name)

    def _new(self, who: str, name: str) -> str:
        label = name
        while self.uses[label]:
            self.uses[name] += 1
            label = f"{name} ({self.uses[name]})"
        self.uses[label], self.names[who] = 1, label
        return label


def played(call: Call, visitor: Visitor) -> Iterator[tuple[OwnGame, Seating | None]]:
    """The one played last comes first."""
    store, ids = call.host.store, visitor.ids
    if not visitor.games:
        return  # a newcomer need not wait for the results to catch up
    rows = RESULTS.rows(store)
    found = (summary_in(row) for id in visitor.games if (row := rows.get("game", id)))
    for game in sorted(found, key=lambda game: game.time)[::-1]:
        seats, record = Seats(store, game.game).read(), seating_in(rows, game.game)
        mine, names = sorted(seats.held_by(visitor)), game.seats
        if record:
            names = [it.name or name for it, name in zip(record.sitters, names, strict=True)]
            if game.over:
                mine = sorted({*record.seats_of(ids), *seats_named_for(store, record, ids)})
        if mine and not seats.closed:
            game.title = call.host.language(game.variant, call.language)(game.title)
            game.seats = [seats.shown(seat, name) for seat, name in enumerate(game.seats)]
            game.players = players_of([seats.shown(*pair) for pair in enumerate(names)])
            yield OwnGame(**asdict(game, recurse=False), mine=mine), record
