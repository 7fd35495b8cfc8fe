"""The pipe's operations on one game, with a token in place of the seat."""

from cardgolf.engine import Refusal
from cardgolf.frontends.analysis.hints import HINTS_FROM
from cardgolf.frontends.service.requests import Hint, Log, Look, Move, Resign, Substitute
from cardgolf.frontends.web.server.calls import Call, Json
from cardgolf.frontends.web.server.players import on_one_device


def view(call: Call) -> Json:
    seat, asked = call.onlooker, call.number("seat")
    if asked is not None and call.game.over:  # its record is public by now
        seat = asked
    return call.perform(Look(call.id, seat, call.number("version")))


def log(call: Call) -> Json:
    return call.perform(Log(call.id, call.onlooker, call.number("since")))


def move(call: Call) -> Json:
    seen = call.body.get("version", call.number("version"))
    return call.perform(call.read(Move, game=call.id, seat=call.seat(), version=seen))


def resign(call: Call) -> Json:
    return call.perform(call.read(Resign, game=call.id, seat=call.seat()))


def substitute(call: Call) -> Json:
    return call.perform(call.read(Substitute, game=call.id, seat=call.seat()))


def hint(call: Call) -> Json:
    asked = call.read(Hint, game=call.id, seat=call.seat(), bot=call.body.get("bot", HINTS_FROM))
    if not (call.game.over or on_one_device(call.game, call.keys)):
        raise Refusal("forbidden", "There are no hints between people on different devices.")
    bot = call.host.plugins.bot(asked.bot.removeprefix("bot:"), call.game.variant)
    return call.host.think(bot.name, lambda: call.perform(asked))
