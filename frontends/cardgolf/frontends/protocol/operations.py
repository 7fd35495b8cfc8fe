"""Carrying out the requests that the pipe and HTTP share.

Each raises a `Refusal` or a `StoreError` only if nothing was changed.
"""

from functools import partial
from itertools import islice
from random import Random

from attrs import Factory, frozen

from cardgolf.engine import Language, Plugins, Refusal, Sight
from cardgolf.engine.games import Game, Host, games, log
from cardgolf.engine.loop.event_loop import Also
from cardgolf.engine.players import Player
from cardgolf.eventstore import StoreError
from cardgolf.frontends.installed import variant_infos
from cardgolf.frontends.protocol import VERSION, replies, requests
from cardgolf.frontends.protocol.jobs import Job, Runner, inline
from cardgolf.frontends.protocol.replies import Viewed, explained
from cardgolf.frontends.protocol.waiting import result_of
from cardgolf.frontends.review.hints import advise


@frozen
class Operations:
    host: Host
    trusted: bool
    language: Language = Factory(Language)
    run: Runner = inline

    async def new(self, asked: requests.New) -> replies.Created:
        game, warning = await self.after_bots(start(self.host, asked))
        return replies.Created(game.id, game.version, game.commitment, warning=warning)

    async def join(self, asked: requests.Join) -> replies.Joined:
        game = self.host.join(asked.game, asked.name, asked.entropy)
        _, warning = await self.after_bots(game)
        return replies.Joined(game.last_seat or 0, warning=warning)

    async def resign(self, asked: requests.Resign) -> Viewed:
        return await self.viewed(self.host.resign(asked.game, asked.seat), asked.seat)

    async def substitute(self, asked: requests.Substitute, also: Also | None = None) -> Viewed:
        game = self.host.substitute(asked.game, asked.seat, asked.name, also=also)
        return await self.viewed(game, asked.seat)

    async def move(self, asked: requests.Move, also: Also | None = None) -> Viewed:
        game = self.host.move(asked.game, asked.seat, asked.move, asked.version, also=also)
        return await self.viewed(game, asked.seat, asked.wait)

    async def view(self, asked: requests.Look) -> Viewed:
        game = self.host.load(asked.game, asked.version)
        game.check_seat(asked.seat)
        cut_off = asked.version is None and bool(game.bot_to_move)
        return await self.viewed(game, asked.seat, wait=cut_off)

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

    async def hint(self, asked: requests.Hint) -> replies.Advised:
        game, plugins = self.host.load(asked.game), self.host.plugins
        bot = plugins.bot(str(Player.of_bot(asked.bot).bot), game.variant).name
        sight = self.host.sight(game, asked.seat)
        work = partial(_hint, plugins, bot, sight, asked.seed, self.language)
        hint: replies.Advised = await result_of(self.run(Job(work, bot, game.variant, moves=2)))
        return hint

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

    async def viewed(self, game: Game, seat: int | None, wait: bool = True) -> Viewed:
        game, warning = await self.after_bots(game) if wait else (game, None)
        return Viewed(self.host.view(game, seat, self.language), warning=warning)

    async def after_bots(self, game: Game) -> tuple[Game, str | None]:
        """The game as the bots leave it, and a warning if one of them fails.

        A bot that only may move, out of turn, is asked too, but nobody waits for it.
        """
        try:
            while game.bots_may_move and (move := self.host.bots.next_move(game.id)):
                if not (game.bot_to_move or move.done()):
                    break
                await result_of(move)
                game = self.host.load(game.id)
            if game.bot_to_move:
                game = self.host.load(game.id)  # someone who watches has played it already
        except (Refusal, StoreError) as error:
            return game, explained(error, self.trusted, self.language).message
        return game, None


def start(host: Host, asked: requests.New, also: Also | None = None) -> Game:
    stack = [asked.stack] if isinstance(asked.stack, str) else asked.stack or []
    return host.start(asked.variant, asked.seats, asked.options, asked.seed, stack, also=also)


def _hint(
    plugins: Plugins, bot: str, sight: Sight, seed: str | None, language: Language
) -> replies.Advised:
    advice = advise(sight, plugins.bot(bot, sight.variant), Random(seed), language)
    return replies.Advised(advice.move, advice.reason, dict(advice.values), [*advice.rest])


def _count(number: int | None, name: str) -> int:
    if number is not None and number < 0:
        raise Refusal("bad_request", f"`{name}` cannot be negative.")
    return number or 0
