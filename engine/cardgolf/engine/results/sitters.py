"""Who sat down at a server's game. A player there may rename their seat, or lend it to a bot.

The stream `seats:GAME` is the server's. The engine knows two of its events: `keyed`, by which
someone was given a token for a `seat` under a `name`, and `revoked`, which ends a seat's tokens.
"""

from cardgolf.engine.events import loads
from cardgolf.engine.players import Player
from cardgolf.engine.state.folding import history
from cardgolf.engine.state.game import Game
from cardgolf.eventstore import Append, Store, Stored

SEATS = "seats:"


def sitters_after(sitters: list[str | None], stored: Stored) -> list[str | None]:
    """By seat, the name that its first token was given under, once this event has happened."""
    sitters, data = sitters[:], loads(stored.data)
    if stored.type == "keyed":
        sitters[data["seat"]] = sitters[data["seat"]] or str(data["name"])
    elif stored.type == "revoked":
        sitters[data["seat"]] = None
    return sitters


def revocation(store: Store, seat: int, after: Game) -> list[Append]:
    """What goes with a substitute that gives one person's seat to another."""
    name, stream = after.names[seat], SEATS + after.id
    if Player(name).bot or not (version := sum(1 for _ in store.read(stream))):
        return []
    earlier = [game.names[seat] for game in history(store.read(after.id))]
    if name == next((name for name in reversed(earlier) if Player(name).is_person), None):
        return []
    return [Append(stream, version, [("revoked", {"seat": seat})])]
