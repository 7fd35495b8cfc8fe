"""A visitor's own mistakes, and how their tries at them went.

The mistakes are stored once they are found, so that no game is judged for them twice.
"""

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import ClassVar

from attrs import Factory, define, frozen

from cardgolf.engine.games import Summary, summary
from cardgolf.engine.results.queries import seating
from cardgolf.frontends.club.aggregate import Aggregate
from cardgolf.frontends.club.calls import Call

ENOUGH = 10
"""With this many mistakes yet to be tried, no older game is searched."""
LISTED = 100


@frozen
class Searched:
    """A game has been searched up to a version, and these further mistakes found."""

    game: str
    version: int
    mistakes: list[int]


@frozen
class Tried:
    game: str
    version: int
    right: bool


@frozen
class Mistake:
    game: str
    version: int
    """Of the move."""


@frozen
class Due:
    mistakes: list[Mistake]
    """Those to try next: by turns one that was got wrong, and a new one from the latest games."""
    retired: int
    """How many have been got right."""
    games: int
    """How many games have been searched."""
    searching: bool
    """Whether to ask again, because more may be found."""


@define
class Practice(Aggregate[Searched | Tried]):
    KIND: ClassVar = "practice"
    EVENTS: ClassVar = (Searched, Tried)
    reached: dict[str, int] = Factory(dict)
    """By game, the version up to which it has been searched."""
    found: dict[str, list[int]] = Factory(dict)
    right: dict[Mistake, bool] = Factory(dict)
    """How the last try at each went. The one that changed longest ago comes first."""

    def apply(self, event: Searched | Tried) -> None:
        match event:
            case Searched(game, version, mistakes):
                self.reached[game] = max(version, self.reached.get(game, 0))
                self.found[game] = list(dict.fromkeys([*self.found.get(game, ()), *mistakes]))
            case Tried(game, version, right):
                self.right.pop(Mistake(game, version), None)
                self.right[Mistake(game, version)] = right

    def absorb(self, other: "Practice") -> None:
        for game, version in other.reached.items():
            self.apply(Searched(game, version, other.found[game]))
        self.right = other.right | self.right


def practice_of(call: Call) -> Practice:
    """With all that the visitor did under other ids, before their devices were joined."""
    store, visitor = call.host.store, call.visitor
    practice = Practice(store, visitor.id).read()
    for id in sorted(visitor.ids - {visitor.id}):
        practice.absorb(Practice(store, id).read())
    return practice


def note_try(call: Call, version: int, right: bool) -> None:
    practice, mistake = practice_of(call), Mistake(call.id, version)
    practice.write(
        lambda: [] if practice.right.get(mistake) == right else [Tried(call.id, version, right)]
    )


def due(call: Call) -> Due:
    """It never waits: it stores what the last search found, and starts at most one more."""
    practice, searching = practice_of(call), False
    new: list[Mistake] = []
    for game in _finished_games(call):
        searching = searching or _search(call, practice, game)
        mistakes = (Mistake(game.game, version) for version in practice.found.get(game.game, ()))
        new += [mistake for mistake in mistakes if mistake not in practice.right]
        if len(new) >= ENOUGH:
            break
    tried = {
        mistake: right
        for mistake, right in practice.right.items()
        if mistake.version in practice.found.get(mistake.game, ())
    }
    missed = [mistake for mistake, right in tried.items() if not right]
    by_turns = [mistake for mistake in chain(*zip_longest(missed, new)) if mistake]
    return Due(by_turns[:LISTED], sum(tried.values()), len(practice.reached), searching)


def _finished_games(call: Call) -> Iterator[Summary]:
    """The latest first. Forks are left out, since their first moves may be someone else's."""
    for id in reversed(call.visitor.games):
        game = summary(call.host.store, id)
        if game and game.over and not game.fork and game.variant in call.host.plugins.variants:
            yield game


def _search(call: Call, practice: Practice, game: Summary) -> bool:
    """Whether a search of this game is under way, or waits for its turn."""
    while (done := practice.reached.get(game.game, 0)) < game.version:
        record = seating(call.host.store, game.game)
        own = record.seats_of(call.visitor.ids) if record else []
        if not record or len(own) != 1:  # on a shared device, the mistakes may be a friend's
            break
        seat, taken_as = own[0], str(record.sitters[own[0]].name)
        # Whoever had the seat before the visitor had it under another name.
        names = frozenset([taken_as, game.seats[seat] or ""])
        search = call.service.reviews.search(game, seat, names, done)
        if not search or not search.done():
            return True
        if search.exception():  # its plugin fails, which the game's own review explains
            break
        _store(practice, Searched(game.game, search.result().version, search.result().mistakes))
    return False


def _store(practice: Practice, found: Searched) -> None:
    practice.write(lambda: [found] if practice.reached.get(found.game, 0) < found.version else [])
