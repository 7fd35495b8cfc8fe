"""Making a game, and who sits in it."""

import json
from datetime import datetime

from attrs import frozen

from cardgolf.engine import Refusal
from cardgolf.engine.games import Game
from cardgolf.frontends.service.requests import Join, Look, New
from cardgolf.frontends.service.settings import Settings
from cardgolf.frontends.web.server.calls import Call, Json
from cardgolf.frontends.web.server.journal import Note, digest
from cardgolf.frontends.web.server.keys import Keys
from cardgolf.frontends.web.server.players import is_bot, on_one_device, people

_BOTS_ALONE = "A game here needs a person in it. For bots alone there is `cardgolf arena`."


@frozen
class Linked:
    link: str


@frozen
class Fork:
    version: int
    seat: int
    bot: str | None = None


def new(call: Call) -> Json:
    asked = call.read(New)
    if asked.seats and all(map(is_bot, asked.seats)):
        raise Refusal("bad_request", _BOTS_ALONE)
    reply = call.perform(asked)
    return reply | _hand_out(call, call.host.load(reply["game"]))


def fork(call: Call) -> Json:
    game, asked, mine = call.finished("fork"), call.read(Fork), call.settings
    if not 0 <= asked.seat < len(game.names):
        raise Refusal("bad_request", f"The seats are 0 to {len(game.names) - 1}.")
    if asked.version == game.version:
        raise Refusal("bad_request", "Nothing is left to play at the last version.")
    bots = call.host.plugins.bots(game.variant)
    usual = mine.bot if mine.bot in bots else Settings().bot
    bot = "bot:" + (asked.bot or usual).removeprefix("bot:")
    seats = [name if name and is_bot(name) and not asked.bot else bot for name in game.names]
    seats[asked.seat] = mine.name
    forked = call.host.fork(game.id, asked.version, seats)
    reply = _hand_out(call, forked) | call.let_bots_move(forked)
    version = call.host.load(forked.id).version
    return {"game": forked.id, "version": version, "commitment": forked.commitment} | reply


def join(call: Call) -> Json:
    keys, invite = call.keys, call.body.pop("invite", None)
    if not isinstance(invite, str) or digest(invite) not in keys.invites:
        raise Refusal("forbidden", "A seat is taken with this game's `invite`.")
    asked = call.read(Join, game=call.id)
    if is_bot(asked.name) and None in call.game.names and len(people(call.game, keys)) == 1:
        raise Refusal("bad_request", _BOTS_ALONE)
    game = call.host.join(call.id, asked.name, asked.entropy)
    assert game.last_seat is not None
    token = _seat(call, game, keys, game.last_seat)
    return {"seat": game.last_seat, "token": token} | call.let_bots_move(game)


def access(call: Call) -> Json:
    game, keys, policy = call.game, call.keys, call.club.policy
    held, invite = keys.held_by(call.cookie.visitor), call.cookie.invite(game.id)
    if game.over:
        call.visitor.settle()
    rematch = _waiting_rematch(call) if held else None
    return {
        "tokens": _tokens(call, game, keys),
        "names": [held.get(seat) for seat in range(len(game.names))],
        "invite": invite if None in game.names and digest(invite) in keys.invites else None,
        "hints": on_one_device(game, keys),
        "patience": policy.patience,
        "idle": _idle(call),
        "rematch": rematch and rematch.id,
        "coin": game.over and game.id in call.visitor.prizes,
        "address": policy.address,
    }


def link(call: Call) -> Json:
    return {"link": call.keys.link(call.seat())}


def use_link(call: Call) -> Json:
    keys, link = call.keys, call.read(Linked).link
    seat = keys.seat_behind(link)
    names = [call.game.names[seat], *(key.name for key in keys.tokens.values() if key.seat == seat)]
    name = next((name for name in names if name and not is_bot(name)), call.settings.name)
    token = keys.give(call.cookie, seat, name, link)
    call.visitor.sit(call.game, seat)
    return {"seat": seat, "token": token}


def stand_in(call: Call) -> Json:
    seat, game = call.seat(), call.game
    if game.over:
        raise Refusal("game_over", "The game is over.")
    if game.turn is None or game.turn == seat:
        raise Refusal("forbidden", "The game is not waiting for another player's move.")
    if (left := call.club.policy.patience - _idle(call)) > 0:
        raise Refusal("forbidden", f"The player still has {left} s to move.")
    # The rival does not choose the bot, or it would be the worst one.
    bot = f"bot:{Settings().bot}"
    call.host.substitute(game.id, game.turn, bot)
    return call.perform(Look(game.id, seat))


def rematch(call: Call) -> Json:
    call.seat()
    game, host = call.finished("rematch"), call.host

    def decide() -> list[Note]:
        if _waiting_rematch(call):
            return []
        opened = people(game, call.keys)
        seats = [None if seat in opened else name for seat, name in enumerate(game.names)]
        again = host.start(game.variant, seats, host.view(game, None).options)
        return [("rematched", {"game": again.id})]

    call.keys.write(decide)
    again = host.load(str(call.keys.rematch))
    keys = Keys(host.store, again.id).read()
    about = {"game": again.id, "commitment": again.commitment}
    return about | {"invite": keys.invite(call.cookie), "tokens": _tokens(call, again, keys)}


def _hand_out(call: Call, game: Game) -> Json:
    """Give a new game's maker every named person's seat, and the invitation to the open ones."""
    keys = Keys(call.host.store, game.id)
    tokens = [_seat(call, game, keys, seat) for seat in range(len(game.names))]
    return {"tokens": tokens} | ({"invite": keys.invite(call.cookie)} if None in game.names else {})


def _seat(call: Call, game: Game, keys: Keys, seat: int) -> str | None:
    name = game.names[seat]
    if name is None or is_bot(name):
        return None
    token = keys.give(call.cookie, seat, name)
    call.visitor.sit(game, seat)
    return token


def _tokens(call: Call, game: Game, keys: Keys) -> list[str | None]:
    held = keys.held_by(call.cookie.visitor)
    return [call.cookie.token(game.id, s) if s in held else None for s in range(len(game.names))]


def _waiting_rematch(call: Call) -> Game | None:
    again = call.host.load(call.keys.rematch) if call.keys.rematch else None
    return again if again and None in again.names else None


def _idle(call: Call) -> int:
    """Seconds since the cards last moved. A change of name does not wind the clock back."""
    since = call.game.time
    if call.game.last_move is None:
        for event in call.host.store.read(call.id):
            data = json.loads(event.data)
            if event.type == "played" or data["effects"]:
                since = data["time"]
    return max(0, int(call.club.policy.clock() - datetime.fromisoformat(since).timestamp()))
