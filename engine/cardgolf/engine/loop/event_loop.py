"""The event loop. Every move from every frontend takes one path: load, decide, append, publish."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from cardgolf.engine.events import GAME_ID, Encoded
from cardgolf.engine.language import Language, say
from cardgolf.engine.loop import decisions
from cardgolf.engine.match import Sight
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal, blame, quoted
from cardgolf.engine.state.game import MALFORMED, Game, GameState, fold, states
from cardgolf.engine.views import projector
from cardgolf.engine.views.view import View
from cardgolf.eventstore import Append, Conflict, Store, retry_on_conflict

Decide = Callable[[GameState], Sequence[Encoded]]
Appends = Callable[[Game], Iterable[Append]]

_KEPT = 1000  # running games held in memory; the log is the truth, so any may be dropped
_VIEWS_KEPT = 256  # the newest, since all who follow a game want its view at the same moment


class Uncommitted(NamedTuple):
    """A game as it will be once `appends` are stored."""

    game: GameState
    appends: list[Append]


def uncommitted(
    game: GameState, events: Sequence[Encoded], alongside: Appends | None
) -> Uncommitted:
    after = game.copy()
    try:
        for event in events:  # first, so that nothing is stored which could not be read back
            after.apply(*event)
    except MALFORMED as error:
        raise _blamed(game, error) from error
    others = alongside(after) if alongside else ()
    return Uncommitted(after, [Append(game.id, game.version, events), *others])


class EventLoop:
    def __init__(self, store: Store, plugins: Plugins) -> None:
        self.store, self.plugins = store, plugins
        self.on_newer: Callable[[GameState], None] = lambda game: None
        """Told of each version that this process writes, or is the first here to load."""
        self._running: OrderedDict[str, GameState] = OrderedDict()
        self._views: OrderedDict[object, View] = OrderedDict()
        self._lock = threading.Lock()

    def append(
        self, game: str | GameState, decide: Decide, alongside: Appends | None = None
    ) -> GameState:
        """Store what `decide` makes of a game, given by its id or, if it is new, at version 0.

        If another writer gets in first, `decide` is asked again about the game as it then stands.
        """

        def attempt() -> GameState:
            now = self.load(game) if isinstance(game, str) else game
            self.commit([change := uncommitted(now, decide(now), alongside)])
            return change.game

        return retry_on_conflict(attempt)

    def commit(self, changes: Sequence[Uncommitted]) -> None:
        """Store them all in one transaction and publish them, or raise and store none."""
        game, appends = changes[0].game, [each for change in changes for each in change.appends]
        try:
            store = self.store
            stored = store.append_all(appends) if len(appends) > 1 else store.append(*appends[0])
        except Conflict:
            if len(changes) == 1:
                with self._lock:  # ours may even be ahead of the store, if that was restored
                    self._running.pop(game.id, None)
            raise
        except MALFORMED as error:
            raise _blamed(game, error) from error
        hashes = {event.stream: event.hash for event in stored}
        for game, _ in changes:
            game.hash = hashes[game.id]
            self._keep(game)

    def load(self, id: str, version: int | None = None) -> GameState:
        held = self._running.get(id)
        known = held or GAME_ID.fullmatch(id)
        if not known or not (now := fold(self.store.read(id, held.version if held else 0), held)):
            raise unknown_game(id)
        if now is not held:
            self._keep(now)
        if version is None or version == now.version:
            return now
        if not 1 <= version < now.version:
            raise Refusal(
                "bad_request", f"The game has versions 1 to {now.version}, not {version}."
            )
        return fold(islice(self.store.read(id), version)) or now

    def after(self, game: GameState) -> Iterator[GameState]:
        """Each later version. Most often there is one, which all who follow the game share."""
        held = self._running.get(game.id)
        if held and held.version == game.version + 1:
            yield (game := held)
        yield from states(self.store.read(game.id, game.version), game)

    def view(self, game: GameState, seat: int | None, language: Language) -> View:
        key = (game, seat, language, self.plugins)
        if view := self._views.get(key):
            return view
        view = projector.view(game, seat, self.plugins, language)
        if not view.notice:
            with self._lock:
                self._views[key] = view
                if len(self._views) > _VIEWS_KEPT:
                    self._views.popitem(last=False)
        return view

    def sight(self, game: GameState, seat: int) -> Sight:
        game.check_seat(seat)
        if game.over:
            raise decisions.stale(game)
        if game.turn is None:
            raise Refusal("not_your_turn", say("A seat is still open."))
        return game.match(self.plugins).sight(seat).resample(Random(0)).sight(seat)

    def _keep(self, game: GameState) -> None:
        with self._lock:
            self._running.pop(game.id, None)
            if not game.over:
                self._running[game.id] = game
            if len(self._running) > _KEPT:
                self._running.popitem(last=False)
        self.on_newer(game)


def _blamed(game: GameState, error: Exception) -> Refusal:
    """Only a plugin can put into an event what cannot be written or read back."""
    return blame(say("The plugin {name} failed.", name=game.variant), error)


def unknown_game(id: str) -> Refusal:
    return Refusal("unknown_game", say("There is no game {id} in this store.", id=quoted(id)))
