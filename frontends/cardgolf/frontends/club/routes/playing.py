"""The pipe's operations on one game, with a token in place of the seat."""

from attrs import evolve, frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Game
from cardgolf.engine.loop.subscription import Subscription
from cardgolf.engine.players import Player
from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.seats import Hinted
from cardgolf.frontends.club.stream import Stream
from cardgolf.frontends.protocol import requests
from cardgolf.frontends.protocol.parsing import whole_number
from cardgolf.frontends.protocol.replies import Advised, Logged, Viewed


@frozen
class StreamQuery:
    since: int | None = None
    """Begin after this version, and not with the present view. So does `Last-Event-ID`."""
    lean: bool = False
    """Whether to leave `results` out of the views."""
    news: bool = False
    """Whether to send the event `news` too, and stay open after the game."""


async def move(call: Call, asked: requests.Move) -> Viewed:
    """Make a move. The reply waits for the bots' answers, unless `wait` is false."""

    def unless_stood_in(after: Game) -> tuple[()]:
        """It adds nothing to the transaction, but is asked within it, so no stand-in can race."""
        if Player(after.names[asked.seat]).bot:
            raise Refusal("not_your_turn", say("A bot has your seat. Take it back to move."))
        return ()

    return await call.operations.move(asked, unless_stood_in)


async def view(call: Call, asked: requests.Look) -> Viewed:
    """The game as the caller's seat sees it, now or at `version`. Once it is over, any `seat`."""
    own = asked if call.game.over else evolve(asked, seat=permissions.viewer(call))
    return await call.operations.view(own)


def log(call: Call, asked: requests.Log) -> Logged:
    """The events after version `since`, without the cards that the caller never saw."""
    return call.operations.log(asked)


def stream(call: Call, asked: StreamQuery) -> Stream | None:
    """Each version's view, as it comes."""
    since = whole_number("Last-Event-ID", call.headers.get("last-event-id", "0")) or asked.since
    game = call.game if since is None else call.host.load(call.id, since or 1)
    subscription = Subscription(call.host, game, permissions.viewer(call), call.language)
    if since and game.over and not asked.news:
        return None
    first = [] if since else [subscription.view()]
    return Stream(call, subscription, first, asked.lean, asked.news)


async def resign(call: Call, asked: requests.Resign) -> Viewed:
    """Give up a game of one or two."""
    return await call.operations.resign(asked)


async def substitute(call: Call, asked: requests.Substitute) -> Viewed:
    """Lend your seat to `bot:NAME`, or take it back under a person's name. The token stays good."""
    return await call.operations.substitute(asked, also=lambda _: ())


async def hint(call: Call, asked: requests.Hint) -> Advised:
    """A bot's advice, unless people play on different devices."""
    if not (call.game.over or call.seats.on_one_device(call.game)):
        raise Refusal("forbidden", say("There are no hints between people on different devices."))
    advice = await call.operations.hint(asked)  # first, since a bot that fails has given no hint
    call.seats.write(lambda: [] if call.seats.hinted else [Hinted()])
    return advice
