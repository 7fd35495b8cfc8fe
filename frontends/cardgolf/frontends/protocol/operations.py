"""Carrying out the requests that the pipe and HTTP share.

Each raises a `Refusal` or a `StoreError` only if nothing was changed.
"""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from itertools import islice
from random import Random
from typing import TypeVar

from attrs import Factory, frozen

from cardgolf.engine import Language, Plugins, Refusal, Sight
from cardgolf.engine.games import Game, Host, games, log
from cardgolf.engine.players import Player
from cardgolf.eventstore import StoreError
from cardgolf.frontends.installed import variant_infos
from cardgolf.frontends.protocol import VERSION, replies, requests
from cardgolf.frontends.protocol.jobs import Eventually, Job, Pending, Runner, inline
from cardgolf.frontends.protocol.replies import Viewed, explained
from cardgolf.frontends.review.hints import advise

T = TypeVar("T")


@frozen
class Operations:
    host: Host
    trusted: bool
    language: Language = Factory(Language)
    run: Runner = inline

    def new(self, asked: requests.New) -> Eventually[replies.Created]:
        return self.after_bots(
            start(self.host, asked),
            lambda g, warning: replies.Created(g.id, g.version, g.commitment, warning=warning),
        )

    def join(self, asked: requests.Join) -> Eventually[replies.Joined]:
        game = self.host.join(asked.game, asked.name, asked.entropy)
        seat = game.last_seat or 0
        return self.after_bots(game, lambda _, warning: replies.Joined(seat, warning=warning))

    def resign(self, asked: requests.Resign) -> Eventually[Viewed]:
        return self.viewed(self.host.resign(asked.game, asked.seat), asked.seat)

    def substitute(self, asked: requests.Substitute) -> Eventually[Viewed]:
        return self.viewed(self.host.substitute(asked.game, asked.seat, asked.name), asked.seat)

    def move(self, asked: requests.Move) -> Eventually[Viewed]:
        game = self.host.move(asked.game, asked.seat, asked.move, asked.version)
        return self.viewed(game, asked.seat, asked.wait)

    def view(self, asked: requests.Look) -> Eventually[Viewed]:
        game = self.host.load(asked.game, asked.version)
        reply = Viewed(self.host.view(game, asked.seat, self.language))
        cut_off = asked.version is None and game.bot_to_move
        return self.viewed(game, asked.seat) if cut_off else reply

    def watch(self, asked: requests.Watch) -> Viewed:
        return Viewed(self.host.view(asked.game, asked.seat, self.language))

    def follow(self, asked: requests.Follow) -> replies.Following:
        newest = self.host.store.position()
        if _count(asked.after, "after") > newest:
            raise Refusal("bad_request", f"The store's newest position is {newest}.")
        return replies.Following(newest if asked.after is None else asked.after)

    def log(self, asked: requests.Log) -> replies.Logged:
        language = self.host.language(self.host.load(asked.game).variant, self.language)
        events = self.host.store.read(asked.game)
        return replies.Logged(log(events, asked.seat, _count(asked.since, "since"), language))

    def hint(self, asked: requests.Hint) -> Pending[replies.Hinted]:
        game, plugins = self.host.load(asked.game), self.host.plugins
        bot = plugins.bot(str(Player.of_bot(asked.bot).bot), game.variant).name
        sight = self.host.sight(game, asked.seat)
        work = partial(_hint, plugins, bot, sight, asked.seed, self.language)
        hint = self.run(Job(work, bot, game.variant, moves=2))
        return Pending(hint, hint.result)

    def score(self, asked: requests.Score) -> replies.Valued:
        rules = self.host.plugins.rules(asked.variant, None, asked.options)
        return replies.Valued(rules.worth(asked.cards)[0])

    def variants(self, _: requests.Variants) -> replies.VariantList:
        plugins = self.host.plugins
        problems = list(plugins.problems.values()) if self.trusted else None
        return replies.VariantList(VERSION, variant_infos(plugins, self.language), problems)

    def games(self, asked: requests.Games) -> replies.GameList:
        limit = _count(asked.limit, "limit") or None
        return replies.GameList(list(islice(games(self.host.store), limit)))

    def viewed(self, game: Game, seat: int | None, wait: bool = True) -> Eventually[Viewed]:
        if not wait:
            return Viewed(self.host.view(game, seat, self.language))
        view = partial(self.host.view, seat=seat, language=self.language)
        return self.after_bots(game, lambda now, warning: Viewed(view(now), warning=warning))

    def after_bots(
        self, game: Game, reply: Callable[[Game, str | None], T], move: Future[None] | None = None
    ) -> Eventually[T]:
        """The reply for the game as the bots leave it, with a warning if one of them fails.

        A bot that only may move, out of turn, is asked too, but the reply does not wait for it.
        """
        try:
            if move:
                move.result()
                game = self.host.load(game.id)
            has_bots = any(Player(name).bot for name in game.names)
            move = self.host.bots.next_move(game.id) if has_bots else None
            if move and (game.bot_to_move or move.done()):
                return Pending(move, partial(self.after_bots, game, reply, move))
            if game.bot_to_move:
                game = self.host.load(game.id)  # someone who watches has played it already
        except (Refusal, StoreError) as error:
            return reply(game, explained(error, self.trusted, self.language).message)
        return reply(game, None)


def start(host: Host, asked: requests.New) -> Game:
    stack = [asked.stack] if isinstance(asked.stack, str) else asked.stack or []
    return host.start(asked.variant, asked.seats, asked.options, asked.seed, stack)


def _hint(
    plugins: Plugins, bot: str, sight: Sight, seed: str | None, language: Language
) -> replies.Hinted:
    advice = advise(sight, plugins.bot(bot, sight.variant), Random(seed), language)
    return replies.Hinted(advice.move, advice.reason, dict(advice.values))


def _count(number: int | None, name: str) -> int:
    if number is not None and number < 0:
        raise Refusal("bad_request", f"`{name}` cannot be negative.")
    return number or 0
