"""Every route: its function, what it asks of the caller, and what it costs."""

import json
from functools import cache

from cardgolf.frontends.club import access, room_state
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.openapi import openapi
from cardgolf.frontends.club.permissions import (
    any_viewer,
    finished,
    hosting,
    invited,
    player,
    viewer,
)
from cardgolf.frontends.club.route import Route
from cardgolf.frontends.club.routes import (
    devices,
    history,
    leaderboard,
    making,
    playing,
    profile,
    reference,
    results,
    seating,
    sent,
    tables,
)
from cardgolf.frontends.protocol.replies import Document


def describe(call: Call) -> Document:
    """The whole API, as OpenAPI 3.1."""
    return _described()


@cache
def _described() -> Document:
    return Document(json.dumps(openapi(ROUTES)).encode(), "application/json")


ROUTES = {
    "POST /games/{id}/moves": Route(playing.move, player, cost="free"),
    "GET /games/{id}": Route(playing.view, any_viewer, cost="free"),
    "GET /games/{id}/log": Route(playing.log, viewer),
    "GET /games/{id}/stream": Route(playing.stream),
    "POST /games/{id}/resign": Route(playing.resign, player),
    "POST /games/{id}/substitute": Route(playing.substitute, player),
    "POST /games/{id}/hint": Route(playing.hint, player),
    "POST /games": Route(making.new, cost="game", again=making.game_again),
    "POST /games/{id}/seats": Route(seating.join, invited, again=seating.seat_again),
    "POST /games/{id}/invitation": Route(seating.check_invitation, invited),
    "POST /games/{id}/leave": Route(seating.leave, player),
    "GET /games/{id}/access": Route(access.access),
    "POST /games/{id}/links": Route(seating.link, player),
    "POST /games/{id}/links/use": Route(seating.use_link, again=seating.seat_again),
    "POST /games/{id}/stand-in": Route(access.stand_in, player),
    "POST /games/{id}/rematch": Route(making.rematch, player, "game", making.rematch_again),
    "POST /games/{id}/fork": Route(making.fork, finished, "game", making.game_again),
    "GET /games/{id}/record": Route(history.record, finished),
    "GET /games/{id}/page": Route(history.page, finished, "game"),
    "POST /records": Route(sent.open_record, cost="game", largest=sent.LARGEST_BODY),
    "POST /records/review": Route(sent.review, largest=sent.LARGEST_BODY),
    "GET /games/{id}/replay": Route(history.replay),
    "GET /games/{id}/review": Route(history.review, finished),
    "POST /games/{id}/tries": Route(history.try_again, finished),
    "GET /practice": Route(history.to_practise),
    "GET /games": Route(results.games),
    "GET /profile": Route(profile.show),
    "POST /profile": Route(profile.change),
    "POST /profile/reward": Route(profile.reward),
    "POST /profile/backs": Route(profile.buy),
    "GET /profile/stats": Route(results.stats),
    "POST /profile/links": Route(devices.link),
    "POST /profile/links/check": Route(devices.check_link, cost="guess"),
    "POST /profile/links/use": Route(devices.use_link, cost="guess"),
    "POST /profile/recovery": Route(devices.recovery),
    "GET /profile/devices": Route(devices.devices),
    "POST /profile/sign-out": Route(devices.sign_out),
    "POST /profile/forget": Route(devices.forget),
    "GET /leaderboard": Route(leaderboard.leaderboard),
    "GET /tables": Route(tables.tables),
    "POST /tables": Route(tables.match, cost="game", again=tables.match_again),
    "GET /games/{id}/room": Route(room_state.room),
    "POST /games/{id}/start": Route(tables.start, hosting),
    "POST /games/{id}/cancel": Route(tables.cancel, hosting),
    "POST /games/{id}/reactions": Route(room_state.react, player),
    "GET /health": Route(reference.health, cost="free"),
    "GET /openapi.json": Route(describe),
    "GET /variants": Route(reference.variants),
    "POST /rules": Route(reference.rules),
    "GET /catalogue": Route(reference.catalogue),
    "POST /qr": Route(reference.qr),
}


def find_route(method: str, path: str) -> tuple[Route | None, str]:
    """The route, and the id of the game in the path."""
    parts, id = path.split("/"), ""
    if len(parts) > 2 and parts[1] == "games" and parts[2]:
        id, parts[2] = parts[2], "{id}"
    return ROUTES.get(f"{'GET' if method == 'HEAD' else method} {'/'.join(parts)}"), id
