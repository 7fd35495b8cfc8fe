"""Which wins earn a coin."""

from cardgolf.engine.games import Summary
from cardgolf.engine.players import Player
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.seats import Seats
from cardgolf.frontends.club.visitors import Visitor


def settle(call: Call) -> Visitor:
    """The visitor, with the coins for every win so far."""

    def earned(game: Summary) -> bool:
        seats = Seats(call.host.store, game.game).read()
        held, pairs = (
            seats.held_by(call.visitor),
            {(k.visitor, k.seat) for k in seats.keys.values()},
        )
        if len(held) > 1 or len(pairs) > len(dict(pairs)):  # one visitor held two seats
            return False
        return any(s in game.winners and not Player(game.seats[s]).bot for s in held)

    call.visitor.settle(earned)
    return call.visitor
