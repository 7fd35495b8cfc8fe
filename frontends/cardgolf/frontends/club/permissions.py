"""What a route may ask of its caller. Each refuses one who falls short."""

from cardgolf.engine import Refusal, say
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.cookies import digest


def viewer(call: Call) -> int | None:
    """The token's seat, or None for a spectator."""
    if "authorization" not in call.headers:
        return None
    scheme, _, token = call.headers["authorization"].partition(" ")
    key = call.seats.keys.get(digest(token.strip()))
    if not key or key.token in call.seats.withdrawn or scheme.lower() != "bearer":
        raise Refusal("forbidden", say("That token gives no seat in this game."))
    return key.seat


def any_viewer(call: Call) -> int | None:
    """The same, for a route that lets its caller name another seat once the game is over."""
    return viewer(call)


def player(call: Call) -> int:
    """The token's seat, for what only a player may do."""
    if (seat := viewer(call)) is None:
        raise Refusal("forbidden", "Only a player may: send `Authorization: Bearer TOKEN`.")
    if call.body.get("seat", seat) != seat:
        raise Refusal("forbidden", "That token is for another seat.")
    return seat


def invited(call: Call) -> None:
    invites, invite = call.seats.invites, call.body.get("invite")
    if not isinstance(invite, str) or digest(invite) not in invites:
        if call.room.read().cancelled:
            raise Refusal("forbidden", say("The host has cancelled this table."))
        raise Refusal("forbidden", say("This invitation is not for this table, or was cut short."))


def hosting(call: Call) -> None:
    if not call.is_host:
        raise Refusal("forbidden", say("Only the table's host may do that."))
    if call.room.cancelled:
        raise Refusal("forbidden", say("The host has cancelled this table."))


def finished(call: Call) -> None:
    if not call.game.over:
        raise Refusal("forbidden", say("That is possible only once the game is over."))
