"""Carrying out a request."""

from itertools import islice
from random import Random

from attrs import Factory, evolve, frozen

from cardgolf.engine import Language, Refusal
from cardgolf.engine.games import Game, Host, games, log
from cardgolf.eventstore import StoreError
from cardgolf.frontends.analysis.hints import advise
from cardgolf.frontends.installed import variant_infos
from cardgolf.frontends.service import VERSION
from cardgolf.frontends.service import requests as asked
from cardgolf.frontends.service.replies import Reply, explained


@frozen
class Operations:
    host: Host
    trusted: bool
    language: Language = Factory(Language)

    def perform(self, request: asked.Request) -> Reply:
        """Raises a `Refusal` or a `StoreError` only if nothing was changed."""
        host = self.host
        match request:
            case asked.New(variant, seats, options, seed, stack):
                cards = [stack] if isinstance(stack, str) else stack or []
                game, reply = self._bots(host.start(variant, seats, options, seed, cards))
                return evolve(reply, game=game.id, version=game.version, commitment=game.commitment)
            case asked.Join(id, name, entropy):
                game = host.join(id, name, entropy)
                return evolve(self._bots(game)[1], seat=game.last_seat)
            case asked.Resign(id, seat):
                return self._viewed(host.resign(id, seat), seat)
            case asked.Substitute(id, seat, name):
                return self._viewed(host.substitute(id, seat, name), seat)
            case asked.Move(id, seat, move, version):
                return self._viewed(host.move(id, seat, move, version), seat)
            case asked.Look(id, seat, None):
                game = host.load(id)
                if game.bot_to_move:  # it was cut off on a bot's turn; check the seat, then go on
                    host.view(game, seat)
                return self._viewed(game, seat)
            case asked.Look(id, seat, version):
                return Reply(True, view=host.view(host.load(id, version), seat, self.language))
            case asked.Watch(id, seat):
                return Reply(True, view=host.view(id, seat, self.language))
            case asked.Log(id, seat, since):
                words = host.language(host.load(id).variant, self.language)
                return Reply(
                    True, events=log(host.store.read(id), seat, _count(since, "since"), words)
                )
            case asked.Hint():
                return self._hint(request)
            case asked.Score(variant, cards, options):
                return Reply(True, value=host.plugins.rules(variant, None, options).worth(cards)[0])
            case asked.Variants():
                problems = list(host.plugins.problems.values()) if self.trusted else None
                infos = variant_infos(host.plugins, self.language)
                return Reply(True, protocol=VERSION, variants=infos, problems=problems)
            case asked.Games(limit):
                return Reply(
                    True, games=list(islice(games(host.store), _count(limit, "limit") or None))
                )

    def _bots(self, game: Game) -> tuple[Game, Reply]:
        """Let the bots answer. What the caller did is stored, so a failure is only a warning."""
        try:
            while game.bot_to_move:
                game = self.host.play_bots(game.id, limit=1)
        except (Refusal, StoreError) as error:
            return game, Reply(True, warning=explained(error, self.trusted).message)
        return game, Reply(True)

    def _viewed(self, game: Game, seat: int | None) -> Reply:
        game, reply = self._bots(game)
        return evolve(reply, view=self.host.view(game, seat, self.language))

    def _hint(self, request: asked.Hint) -> Reply:
        game = self.host.load(request.game)
        bot = self.host.plugins.bot(request.bot.removeprefix("bot:"), game.variant)
        sight = self.host.sight(game, request.seat)
        if not sight.moves:
            raise Refusal("not_your_turn", "It is another player's turn.")
        words = self.host.language(game.variant, self.language)
        advice = advise(sight, bot, Random(request.seed), words)
        return Reply(True, move=advice.move, reason=advice.reason, values=dict(advice.values))


def _count(number: int | None, name: str) -> int:
    if number is not None and number < 0:
        raise Refusal("bad_request", f"`{name}` cannot be negative.")
    return number or 0
