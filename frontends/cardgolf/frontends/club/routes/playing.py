"""The pipe's operations on one game, with a token in place of the seat."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import asdict, frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game, View
from cardgolf.engine.loop.alongside import Alongside
from cardgolf.engine.loop.subscription import Subscription
from cardgolf.engine.players import Player
from cardgolf.engine.views.view_json import json_fields, json_text
from cardgolf.frontends.club.calls import Call, whole_number
from cardgolf.frontends.club.seats import Hinted
from cardgolf.frontends.protocol import replies, requests
from cardgolf.frontends.protocol.jobs import Eventually, Pending
from cardgolf.frontends.protocol.replies import Logged, Viewed
from cardgolf.frontends.review.hints import HINTS_FROM


@frozen
class ViewQuery:
    version: int | None = None
    seat: int | None = None
    """Any seat, once the game is over."""


@frozen
class LogQuery:
    since: int = 0


@frozen
class StreamQuery:
    since: int | None = None
    lean: bool = False


@frozen
class Move:
    move: str
    version: int | None = None
    wait: bool = True


@frozen
class Resign:
    pass


@frozen
class Substitute:
    name: str


@frozen
class Hint:
    bot: str = HINTS_FROM
    seed: str | None = None


@frozen(kw_only=True)
class LeanView(View):
    """A view without `results`. Each showdown step carries its own."""

    results: None = None  # type: ignore[assignment]


def without_results(view: View) -> dict[str, Any]:
    return asdict(view, recurse=False) | {"results": None}


@frozen
class Stream:
    """A game to follow: an adapter sends `first`, and then the subscription's later views."""

    call: Call
    subscription: Subscription
    first: Sequence[View]
    lean: bool

    def renew(self) -> None:
        """Raise if the token has ended. Call it when seats change, and while a table fills."""
        call = self.call.afresh()
        call.viewer()
        if not self.subscription.game.waiting:
            call.keep_listed()

    def events(self, views: Iterable[View]) -> bytes:
        """The views as server-sent events."""
        text = b""
        for view in views:
            fields = json_fields(view)
            if self.lean:
                del fields["results"]
            text += b"id: %d\ndata: %b\n\n" % (view.version, json_text(fields))
        return text


def view(call: Call, asked: ViewQuery) -> Eventually[Viewed]:
    """The game as the caller's seat sees it, now or at `version`."""
    seat = call.viewer()
    if asked.seat is not None and call.game.over:  # its record is public by now
        seat = asked.seat
    return call.operations.view(requests.Look(call.id, seat, asked.version))


def log(call: Call, asked: LogQuery) -> Logged:
    """The events after version `since`, without the cards that the caller never saw."""
    return call.operations.log(requests.Log(call.id, call.viewer(), asked.since))


def stream(call: Call, asked: StreamQuery) -> Stream | None:
    """Each version's view, as it comes."""
    since = whole_number("Last-Event-ID", call.headers.get("last-event-id", "0")) or asked.since
    game = call.game if since is None else call.host.load(call.id, since or 1)
    subscription = Subscription(call.host.loop, game, call.viewer(), call.language)
    if since and game.over:
        return None
    return Stream(call, subscription, [] if since else [subscription.view()], asked.lean)


def move(call: Call, asked: Move) -> Eventually[Viewed]:
    """Make a move. The reply waits for the bots' answers, unless `wait` is false."""
    seat = call.player()

    def unless_stood_in(after: Game) -> tuple[()]:
        if Player(after.names[seat]).bot:
            raise Refusal("not_your_turn", say("A bot has your seat. Take it back to move."))
        return ()

    host = Alongside(call.host, unless_stood_in)
    stored, moved = host.move_in_group(call.game, seat, asked.move, asked.version)
    return Pending(stored, lambda: call.operations.viewed(moved(), seat, asked.wait))


def resign(call: Call, _: Resign) -> Eventually[Viewed]:
    """Give up a game of two."""
    return call.operations.resign(requests.Resign(call.id, call.player()))


def substitute(call: Call, asked: Substitute) -> Eventually[Viewed]:
    """Lend your seat to `bot:NAME`, or take it back under a person's name. The token stays good."""
    seat, host = call.player(), Alongside(call.host, lambda _: ())
    return call.operations.viewed(host.substitute(call.id, seat, asked.name), seat)


def hint(call: Call, asked: Hint) -> Eventually[replies.Hinted]:
    """A bot's advice, unless people play on different devices."""
    if not (call.game.over or call.seats.on_one_device(call.game)):
        raise Refusal("forbidden", say("There are no hints between people on different devices."))
    advice = call.operations.hint(requests.Hint(call.id, call.player(), asked.bot, asked.seed))

    def noted() -> Eventually[replies.Hinted]:
        reply = advice.resume()  # first, since a bot that fails has given no hint
        call.seats.write(lambda: [] if call.seats.hinted else [Hinted()])
        return reply

    return Pending(advice.future, noted)
