"""The event loop. Every change to a game takes one path: load, decide, append, publish."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from cardgolf.engine.events import GAME_ID, Event, encode
from cardgolf.engine.language import say
from cardgolf.engine.loop import decisions
from cardgolf.engine.refusals import Refusal, quoted
from cardgolf.engine.state.folding import MALFORMED, fold, history
from cardgolf.engine.state.game import Game
from cardgolf.eventstore import Append, Conflict, Store, retry_on_conflict

Decide = Callable[[Game], Sequence[Event]]
Also = Callable[[Game], Iterable[Append]]
"""Given the game as it will be, it gives appends to other streams for the same transaction.

It may raise to stop the change, and is asked again if another writer gets to any stream first.
"""

_RUNNING_HELD, _FINISHED_HELD = 1000, 64


class EventLoop:
    def __init__(self, store: Store, on_newer: Callable[[Game], None]) -> None:
        """`on_newer` is told of each version that this process writes, or is the first to load."""
        self._store, self._on_newer, self._held = store, on_newer, _Held()

    def append(self, game: str | Game, decide: Decide, also: Also | None = None) -> Game:
        """Store what `decide` makes of a game, given by its id or, if it is new, at version 0.

        If another writer gets in first, `decide` is asked again about the game as it then stands.
        """

        def attempt() -> Game:
            held = self._held  # first, so that a game read before a `let_go` is not held after it
            now = self.load(game) if isinstance(game, str) else game
            events, after = decide(now), now.copy()
            for event in events:  # first, so that nothing is stored which could not be read back
                decisions.apply(after, event)
            others = also(after) if also else ()
            try:
                own = Append(now.id, now.version, [*map(encode, events)])
                after.hash = self._store.append_all([own, *others])[len(events) - 1].hash
            except Conflict:
                held.drop(now.id)  # ours may even be ahead of the store, if that was restored
                raise
            except MALFORMED as error:
                raise decisions.unfit(now, error) from error
            return self._publish(after, held)

        return retry_on_conflict(attempt)

    def load(self, id: str, version: int | None = None) -> Game:
        held = self._held
        known = held.get(id)
        events = self._store.read(id, known.version if known else 0)
        if not (known or GAME_ID.fullmatch(id)) or not (now := fold(events, known)):
            raise unknown_game(id)
        if now is not known:
            self._publish(now, held)
        if version is None or version == now.version:
            return now
        if not 1 <= version < now.version:
            raise Refusal(
                "bad_request", f"The game has versions 1 to {now.version}, not {version}."
            )
        return fold(islice(self._store.read(id), version)) or now

    def after(self, game: Game) -> Iterator[Game]:
        """Each later version. Most often there is one, which all who follow the game share."""
        if (known := self._held.get(game.id)) and known.version == game.version + 1:
            yield (game := known)
        yield from history(self._store.read(game.id, game.version), game)

    def let_go(self) -> None:
        """Read every game afresh from now on, and hold none that is being read just now."""
        self._held = _Held()

    def _publish(self, game: Game, held: "_Held") -> Game:
        """The store itself wakes those who listen to it, in this process and in others."""
        held.put(game)
        self._on_newer(game)
        return game


class _Held:
    """The games that changed last. The log is the truth, so any may be dropped."""

    def __init__(self) -> None:
        self._running, self._finished = OrderedDict[str, Game](), OrderedDict[str, Game]()
        self._lock = threading.RLock()

    def get(self, id: str) -> Game | None:
        with self._lock:
            return self._running.get(id) or self._finished.get(id)

    def put(self, game: Game) -> None:
        games = self._finished if game.over else self._running
        with self._lock:
            self.drop(game.id)
            games[game.id] = game
            if len(games) > (_FINISHED_HELD if game.over else _RUNNING_HELD):
                games.popitem(last=False)

    def drop(self, id: str) -> None:
        with self._lock:
            self._running.pop(id, None)
            self._finished.pop(id, None)


def unknown_game(id: str) -> Refusal:
    return Refusal("unknown_game", say("There is no game {id} in this store.", id=quoted(id)))
