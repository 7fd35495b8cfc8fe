"""What a frontend holds: the event loop, its bots and its subscriptions, behind plain calls."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import Self

from attrs import evolve

from cardgolf.engine.events import GAME_ID, Event, Origin, new_game_id
from cardgolf.engine.language import ENGLISH, Language, say
from cardgolf.engine.loop import bot_runner, decisions
from cardgolf.engine.loop.event_loop import Also, EventLoop, unknown_game
from cardgolf.engine.loop.subscription import Subscription, follow
from cardgolf.engine.players import Player
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.results.seating import revocation
from cardgolf.engine.sight import Sight
from cardgolf.engine.state.folding import history
from cardgolf.engine.state.game import Game
from cardgolf.engine.views import projector
from cardgolf.engine.views.view import View
from cardgolf.eventstore import Store, open_store


class Host:
    """Holds games in a store. Threads may share a host, and processes a store."""

    def __init__(
        self,
        store: Store | str | os.PathLike[str] | None = None,
        plugins: Plugins | None = None,
        *,
        think: bot_runner.Think = bot_runner.inline,
        schedule: bot_runner.Schedule = bot_runner.on_a_timer,
    ) -> None:
        self.store = store if isinstance(store, Store) else open_store(store)
        self.plugins = plugins or Plugins()
        self.bots = bot_runner.BotRunner(self, think, schedule)
        self.loop = EventLoop(self.store, self.bots.moved_on)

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
        moves: Iterable[str | tuple[int, str]] = (),
        *,
        also: Also | None = None,
    ) -> Game:
        """A new game. A seat is a name, `bot:NAME` or None.

        `moves` are stored with it at once. Each is made by the seat whose turn it is, unless it is
        a pair of a seat and a move.
        """
        rules = self.plugins.rules(variant, len(seats), options)
        names = [name and self._checked_player(name, rules.variant.name) for name in seats]
        start = decisions.opening(decisions.start(rules, names, seed, stack), rules)
        game = Game.before(new_game_id(), start)
        events, _ = decisions.with_moves(game, self.plugins, start, moves)
        return self.loop.append(game, lambda _: events, also)

    def move(
        self,
        game: str,
        seat: int,
        move: str,
        version: int | None = None,
        *,
        also: Also | None = None,
    ) -> Game:
        """Play one move, durably. `version` is the one that the mover saw."""

        def decide(now: Game) -> Sequence[Event]:
            nonlocal version  # a move that loses a race must not land on what follows
            version = now.version if version is None else version
            return decisions.moves(now, self.plugins, seat, move, version)

        return self.loop.append(game, decide, also)

    def move_for(
        self,
        game: str,
        seat: int,
        bot: str,
        moves: Sequence[str],
        version: int,
        *,
        also: Also | None = None,
    ) -> Game:
        """A bot takes the seat, makes `moves` and gives it back, as one change to `version`."""

        def decide(now: Game) -> list[Event]:
            if now.version != version:
                raise decisions.stale(now)
            lent = decisions.substitute(now, seat, self._checked_player(bot, now.variant))
            events, after = decisions.with_moves(
                now, self.plugins, lent, [(seat, m) for m in moves]
            )
            if not after.over:
                events.append(decisions.substitute(after, seat, str(now.names[seat])))
            return events

        return self.loop.append(game, decide, also)

    def join(
        self,
        game: str,
        name: str,
        entropy: str | None = None,
        *,
        choose: Callable[[Game], int | None] = lambda _: None,
        also: Also | None = None,
    ) -> Game:
        """Take the first open seat, or the one to `choose`. It is then the game's `last_seat`."""

        def decide(now: Game) -> list[Event]:
            player = self._checked_player(name, now.variant)
            return [decisions.join(now, self.plugins, player, entropy, choose(now))]

        return self.loop.append(game, decide, also)

    def leave(self, game: str, seat: int, *, also: Also) -> Game:
        """Open a seat again, before the deal. A server ends the seat's tokens `also`."""
        return self.loop.append(game, lambda now: [decisions.leave(now, seat)], also)

    def substitute(self, game: str, seat: int, name: str, *, also: Also | None = None) -> Game:
        """If the seat passes from one person to another, a server's tokens for it end.

        A caller who gives `also` knows whose seat it is, and sees to that.
        """

        def decide(now: Game) -> list[Event]:
            return [decisions.substitute(now, seat, self._checked_player(name, now.variant))]

        return self.loop.append(game, decide, also or partial(revocation, self.store, seat))

    def resign(self, game: str, seat: int) -> Game:
        return self.loop.append(game, lambda now: [decisions.resign(now, seat)])

    def play_bots(self, game: str, limit: int | None = None) -> Game:
        """Let the bots move, `limit` times at most, until a person is to move."""
        made = 0
        while made != limit and (move := self.bots.next_move(game)):
            move.result()
            made += 1
        return self.load(game)

    def fork(
        self, game: str, version: int, seats: Sequence[str] = (), *, also: Also | None = None
    ) -> Game:
        """A new game that goes on from `version` of a finished one, with the same cards to come.

        `seats`, if given, names a player for every seat.
        """
        if not self.load(game).over:
            raise Refusal(
                "forbidden", say("Only a finished game can be forked: it would show the cards.")
            )
        then = self.loop.load(game, version)
        if seats and len(seats) != len(then.names):
            raise Refusal("bad_request", f"The game has {len(then.names)} seats, not {len(seats)}.")
        if not then.table.round:
            raise Refusal("bad_request", say("The cards were not yet dealt at that point."))
        _, *later = (state.last for state in history(islice(self.store.read(game), version)))
        for seat, name in enumerate(seats):
            if name != then.names[seat]:
                player = self._checked_player(name, then.variant)
                later.append(decisions.substitute(then, seat, player))
        fork = Game.before(new_game_id(), evolve(then.start, fork=Origin(game, version)))
        return self.loop.append(fork, lambda _: [fork.start, *later], also)

    # Looking

    def find(self, prefix: str) -> str:
        """The id of the one game whose id starts with `prefix`."""
        start = prefix.strip().lower()
        streams = self.store.streams(start) if GAME_ID.fullmatch(start.ljust(16, "0")) else ()
        found = list(islice(filter(GAME_ID.fullmatch, streams), 6)) if start else []
        if not found:
            raise unknown_game(prefix)
        if len(found) > 1:
            some = ", ".join(found[:5]) + ", ..." * (len(found) > 5)
            raise Refusal("bad_request", f"More than one game starts with {start}: {some}.")
        return found[0]

    def load(self, game: str, version: int | None = None) -> Game:
        """The game as it stands, or as it stood at `version`."""
        return self.loop.load(game, version)

    def view(self, game: Game | str, seat: int | None, language: Language = ENGLISH) -> View:
        """All that a seat, or with None a spectator, may be shown now."""
        return projector.view(self._loaded(game), seat, self.plugins, language)

    def language(self, variant: str, language: Language) -> Language:
        """`language` with the variant's own translations, if its plugin is there."""
        return projector.language_for(variant, self.plugins, language)

    def sight(self, game: Game | str, seat: int) -> Sight:
        """What a bot in this seat gets: a copy that holds no seed and no unknown card."""
        now = self._loaded(game)
        now.check_seat(seat)
        if now.over:
            raise decisions.stale(now)
        if now.turn is None:
            raise Refusal("not_your_turn", say("A seat is still open."))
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
        return follow(Subscription(self, self._loaded(game), seat, language), show, warn)

    def _loaded(self, game: Game | str) -> Game:
        return self.loop.load(game) if isinstance(game, str) else game

    def _checked_player(self, name: str, variant: str) -> str:
        """A person's name as it stands, or a bot's as events spell it, if it plays this game."""
        if (typed := Player.typed(name).bot) is None:
            return name
        bot = self.plugins.bot(typed, variant)
        return str(Player.of_bot(bot.name).name)
