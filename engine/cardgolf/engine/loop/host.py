"""The event loop. Every move from every frontend takes one path: check, append, publish."""

import os
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Self
from weakref import WeakValueDictionary

from attrs import evolve

from cardgolf.engine.events import GAME_ID, Event, Origin, Started, to_json
from cardgolf.engine.language import ENGLISH, Language
from cardgolf.engine.loop import decisions
from cardgolf.engine.loop.subscription import Subscription
from cardgolf.engine.match import Sight
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.projections import projector
from cardgolf.engine.projections.game import BOT, MALFORMED, Game, fold, history
from cardgolf.engine.projections.views import View
from cardgolf.engine.refusals import Refusal, blame, quoted
from cardgolf.engine.table import shuffle
from cardgolf.eventstore import Conflict, Store, open_store

_KEPT = 1000  # running games held in memory; the log is the truth, so any may be dropped


class Host:
    """Holds games in a store. Threads may share a host, and processes a store."""

    def __init__(
        self, store: Store | str | os.PathLike[str] | None = None, plugins: Plugins | None = None
    ) -> None:
        self.store = store if isinstance(store, Store) else open_store(store)
        self.plugins = plugins or Plugins()
        self._running: OrderedDict[str, Game] = OrderedDict()
        self._thinking: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

    # Playing

    def start(
        self,
        variant: str,
        seats: Sequence[str | None],
        options: Mapping[str, object] | None = None,
        seed: str | None = None,
        stack: Iterable[str] = (),
        moves: Iterable[str] = (),
    ) -> Game:
        """A new game. A seat is a name, `bot:NAME` or None; `moves` are stored with it at once."""
        rules = self.plugins.rules(variant, len(seats), options)
        names = [name and self._player(name, rules.variant.name) for name in seats]
        start = decisions.start(rules, names, seed, stack)
        game = Game._before(secrets.token_hex(8), start)
        game._rules[self.plugins] = rules
        events: list[Event] = [start]
        draft = game._copy()
        for move in moves:
            draft._apply(events[-1].TYPE, to_json(events[-1]))
            events.append(decisions.move(draft, self.plugins, draft.turn or 0, move, None))
        return self._append(game, events)

    def move(self, game: str, seat: int, move: str, version: int | None = None) -> Game:
        """Play one move, durably. `version` is the one that the mover saw."""
        now = self.load(game)
        try:
            return self._append(now, [decisions.move(now, self.plugins, seat, move, version)])
        except Conflict:
            raise decisions.stale(self.load(game)) from None

    def join(self, game: str, name: str, entropy: str | None = None) -> Game:
        """Take the first open seat, which is then the game's `last_seat`."""
        return self._insist(
            game, lambda g: decisions.join(g, self.plugins, self._player(name, g.variant), entropy)
        )

    def substitute(self, game: str, seat: int, name: str) -> Game:
        return self._insist(
            game, lambda g: decisions.substitute(g, seat, self._player(name, g.variant))
        )

    def resign(self, game: str, seat: int) -> Game:
        return self._insist(game, lambda g: decisions.resign(g, seat))

    def play_bots(self, game: str, limit: int | None = None) -> Game:
        """Let the bots move, `limit` times at most, until a person is to move."""
        with self._lock:
            thinking = self._thinking.setdefault(game, threading.Lock())
        with thinking:  # another thread's bot would only find the same move
            now, made = self.load(game), 0
            while (name := now.bot_to_move) and now.turn is not None and made != limit:
                rng = Random(shuffle.derive(now._start.seed, f"bot:{now.version}"))
                move = self.sight(now, now.turn).ask(self.plugins.bot(name, now.variant), rng)
                try:
                    now = self._append(
                        now, [decisions.move(now, self.plugins, now.turn, move, None)]
                    )
                except Conflict:
                    now = self.load(game)
                made += 1
        return now

    def fork(self, game: str, version: int, seats: Sequence[str] = ()) -> Game:
        """A new game that goes on from `version` of a finished one, with the same cards to come.

        `seats`, if given, names a player for every seat.
        """
        if not self.load(game).over:
            raise Refusal(
                "forbidden", "Only a finished game can be forked: it would show the cards."
            )
        then = self.load(game, version)
        if seats and len(seats) != len(then.names):
            raise Refusal("bad_request", f"The game has {len(then.names)} seats, not {len(seats)}.")
        if not then._table.round:
            raise Refusal("bad_request", f"The cards were not yet dealt at version {version}.")
        start, *rest = (then._last for then in history(islice(self.store.read(game), version)))
        assert isinstance(start, Started)
        for seat, name in enumerate(seats):
            if name != then.names[seat]:
                rest.append(decisions.substitute(then, seat, self._player(name, then.variant)))
        start = evolve(start, fork=Origin(game, version))
        return self._append(Game._before(secrets.token_hex(8), start), [start, *rest])

    # Looking

    def find(self, prefix: str) -> str:
        """The id of the one game whose id starts with `prefix`."""
        start = prefix.strip().lower()
        streams = self.store.streams(start) if GAME_ID.fullmatch(start.ljust(16, "0")) else ()
        found = list(islice(filter(GAME_ID.fullmatch, streams), 6)) if start else []
        if not found:
            raise _unknown(prefix)
        if len(found) > 1:
            some = ", ".join(found[:5]) + ", ..." * (len(found) > 5)
            raise Refusal("bad_request", f"More than one game starts with {start}: {some}.")
        return found[0]

    def load(self, game: str, version: int | None = None) -> Game:
        """The game as it stands, or as it stood at `version`."""
        if not GAME_ID.fullmatch(game):
            raise _unknown(game)
        held = self._running.get(game)
        now = fold(self.store.read(game, held.version if held else 0), held)
        if now is None:
            raise _unknown(game)
        if now is not held:
            self._keep(now)
        if version is None or version == now.version:
            return now
        if not 1 <= version < now.version:
            raise Refusal(
                "bad_request", f"The game has versions 1 to {now.version}, not {version}."
            )
        return fold(islice(self.store.read(game), version)) or now

    def view(self, game: Game | str, seat: int | None, language: Language = ENGLISH) -> View:
        """All that a seat, or with None a spectator, may be shown now."""
        return projector.view(self._game(game), seat, self.plugins, language)

    def language(self, variant: str, language: Language) -> Language:
        """`language` with the variant's own translations, if its plugin is there."""
        return projector.language_for(variant, self.plugins, language)

    def sight(self, game: Game | str, seat: int) -> Sight:
        """What a bot in this seat gets: a copy that holds no seed and no unknown card."""
        now = self._game(game)
        now._check_seat(seat)
        if now.over:
            raise decisions.stale(now)
        if now.turn is None:
            raise Refusal("not_your_turn", "A seat is still open.")
        return now.match(self.plugins).sight(seat).resample(Random(0)).sight(seat)

    def subscribe(
        self,
        game: Game | str,
        seat: int | None,
        show: Callable[[View], object],
        language: Language = ENGLISH,
        warn: Callable[[Exception], object] | None = None,
    ) -> Callable[[], None]:
        """Call `show`, on another thread, with the view at each version after `game`'s.

        It plays any bot that is to move, and tells `warn` when one fails. Returns how to stop.
        """
        now = self._game(game)
        now._check_seat(seat)
        return Subscription(
            self.store,
            now,
            lambda: self.play_bots(now.id, limit=1),
            lambda later: show(self.view(later, seat, language)),
            warn,
        ).stop

    def _game(self, game: Game | str) -> Game:
        return game if isinstance(game, Game) else self.load(game)

    def _player(self, name: str, variant: str) -> str:
        kind, colon, bot = name.strip().partition(":")
        return BOT + self.plugins.bot(bot, variant).name if kind.lower() + colon == BOT else name

    def _insist(self, game: str, decide: Callable[[Game], Event]) -> Game:
        """Append an event that does not depend on the cards, whatever is played meanwhile."""
        while True:
            now = self.load(game)
            try:
                return self._append(now, [decide(now)])
            except Conflict:
                continue

    def _append(self, game: Game, events: Sequence[Event]) -> Game:
        after = game._copy()
        try:
            rows = [(event.TYPE, to_json(event)) for event in events]
            for row in rows:  # first, so that nothing is stored which could not be read back
                after._apply(*row)
            after._last = events[-1]
            after._hash = self.store.append(game.id, game.version, rows)[-1].hash
        except Conflict:
            with self._lock:  # ours may even be ahead of the store, if that was restored
                self._running.pop(game.id, None)
            raise
        except MALFORMED as error:
            raise blame(f"The plugin {game.variant}", error) from error
        self._keep(after)
        return after

    def _keep(self, game: Game) -> None:
        with self._lock:
            self._running.pop(game.id, None)
            if not game.over:
                self._running[game.id] = game
            if len(self._running) > _KEPT:
                self._running.popitem(last=False)


def _unknown(game: str) -> Refusal:
    return Refusal("unknown_game", f"There is no game {quoted(game)} in this store.")
