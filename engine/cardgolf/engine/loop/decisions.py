"""From what a player asks to the event that follows, or a refusal. Nothing here is stored."""

import re
import secrets
import unicodedata
from collections.abc import Iterable, Sequence

from attrs import evolve

from cardgolf.engine.events import (
    Encoded,
    Face,
    Played,
    Resigned,
    Seated,
    Started,
    encode,
    now,
    to_json,
)
from cardgolf.engine.language import Phrase, say
from cardgolf.engine.match import MatchState, legal_move
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal, quoted
from cardgolf.engine.rules.options import recorded
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.state import sentences
from cardgolf.engine.state.game import GameState
from cardgolf.engine.table import shuffle
from cardgolf.engine.table.cards import read_cards
from cardgolf.engine.table.effects import Ended
from cardgolf.engine.table.recording import Json
from cardgolf.engine.table.state import TableState

MAX_NAME = 40
MAX_ENTROPY = 1024
_TEXT_DIRECTION = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def checked_name(name: str) -> str:
    name = name.strip()
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(
            "bad_request",
            say("A name has 1 to {most} characters, not {found}.", most=MAX_NAME, found=len(name)),
        )
    if any(
        unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in _TEXT_DIRECTION for c in name
    ):
        raise Refusal(
            "bad_request", say("The name {name} holds a control character.", name=quoted(name))
        )
    if all(unicodedata.category(c) in ("Cf", "Zs", "Mn") for c in name):
        raise Refusal(
            "bad_request", say("The name {name} has nothing that shows.", name=quoted(name))
        )
    return name


def start(
    rules: Rules, seats: Sequence[str | None], seed: str | None, stack: Iterable[str]
) -> Started:
    secret = secrets.token_hex(32) if seed is None else shuffle.seed_from(seed)
    return start_from(rules, seats, secret, seed is not None, read_cards(stack, rules.pack))


def start_from(
    rules: Rules, seats: Sequence[str | None], secret: str, seeded: bool, stack: Sequence[str]
) -> Started:
    """A game's first event, without the effects that `opening` gives it."""
    if None in seats and (seeded or stack):
        raise Refusal(
            "bad_request",
            say("A game with an open seat cannot be seeded or stacked: it would be unfair."),
        )
    variant = rules.variant
    started = Started(
        format=1,
        shuffle=shuffle.VERSION,
        variant=variant.name,
        rules=variant.version,
        title=variant.title,
        goal=variant.goal,
        zones=tuple(variant.zones),
        pack=rules.pack,
        options=recorded(rules.options),
        seats=tuple(None if name is None else checked_name(name) for name in seats),
        seed=secret,
        commitment=shuffle.commitment(secret),
        seeded=seeded,
        stack=tuple(stack),
        fork=None,
        time=now(),
        effects=(),
        base_rules=rules.versions[1:] if set(rules.versions[1:]) - {1} else None,
        several_movers=rules.hooks.several_movers or None,
        teams=rules.teams or None,
        faces=tuple(Face(*pair) for pair in variant.faces.items()) or None,
    )
    return evolve(started, format=started.needed_format)


def opening(started: Started, rules: Rules) -> Encoded:
    """The cards are dealt at once, unless a seat is open."""
    if None in started.seats:
        return encode(started)
    return _with_deal(started, rules, shuffle.Dealer(started.seed, stack=started.stack))


def join(game: GameState, plugins: Plugins, name: str, entropy: str | None) -> Encoded:
    _check_running(game)
    if None not in game.names:
        raise Refusal("forbidden", say("Every seat in this game is taken."))
    if entropy is not None and re.search("[\x00\ud800-\udfff]", entropy):
        raise Refusal("bad_request", "Entropy is text, with no NUL or half a surrogate pair.")
    if entropy is not None and len(entropy) > MAX_ENTROPY:
        raise Refusal("too_large", f"Entropy has {MAX_ENTROPY} characters at most.")
    event = Seated(game.names.index(None), checked_name(name), entropy, now(), ())
    seated = game.copy()
    seated.seat(event.seat, event.name, entropy)
    if None in seated.names:
        return encode(event)
    return _with_deal(event, game.rules(plugins), seated.dealer())


def substitute(game: GameState, seat: int, name: str) -> Encoded:
    _check_running(game, seat)
    if game.names[seat] is None:
        raise Refusal("bad_request", say("That seat is still open: join the game to take it."))
    return encode(Seated(seat, checked_name(name), None, now(), ()))


def resign(game: GameState, seat: int) -> Encoded:
    _check_running(game, seat)
    if len(game.names) != 2:
        raise Refusal(
            "bad_request",
            say(
                "Only a game of two can be resigned."
                " In a larger one, hand your seat to a substitute."
            ),
        )
    if game.turn is None:
        raise Refusal("bad_request", say("The game has not begun: a seat is still open."))
    return encode(Resigned(seat, now(), (Ended((1 - seat,)),)))


def move(game: GameState, plugins: Plugins, seat: int, text: str, version: int | None) -> Encoded:
    _check_running(game, seat)
    late = version not in (None, game.version)
    if version is not None and late and game.is_stale(seat, version):
        raise stale(game)
    if (turn := game.turn) is None:
        raise Refusal("not_your_turn", say("A seat is still open."))
    if seat != turn and not game.start.several_movers:
        raise Refusal("not_your_turn", say("It is another player's turn."))
    match = game.match(plugins)
    try:
        text = legal_move(match, text, seat)
    except Refusal:
        if late:  # it may well have been legal when it was chosen
            raise stale(game) from None
        raise
    return Played.TYPE, played(match, seat, text, now())


def played(match: MatchState, seat: int, move: str, time: str) -> Json:
    """Make a legal move, and give the data of its event."""
    told: list[Phrase] = []
    data = {"effects": match.effects_of(move, seat, told), "move": move, "seat": seat, "time": time}
    if told:
        data["told"] = [to_json(sentences.recorded(phrase)) for phrase in told]
    return data


def with_moves(
    game: GameState, plugins: Plugins, first: Encoded, moves: Iterable[str | tuple[int, str]]
) -> tuple[list[Encoded], GameState]:
    """`first` and the moves that follow it, with a draft of the game as they leave it.

    A move that names no seat is made by the seat whose turn it is.
    """
    events, draft = [first], game.copy()
    draft.apply(*first)
    for each in moves:
        seat, text = (draft.turn or 0, each) if isinstance(each, str) else each
        events.append(move(draft, plugins, seat, text, None))
        draft.apply(*events[-1])
    return events, draft


def stale(game: GameState) -> Refusal:
    if game.over:
        return Refusal("game_over", say("The game is over."))
    return Refusal(
        "stale_version",
        say("The game has moved on: it is at version {version}.", version=game.version),
    )


def _check_running(game: GameState, seat: int | None = None) -> None:
    game.check_seat(seat)
    if game.over:
        raise stale(game)


def _with_deal(event: Started | Seated, rules: Rules, dealer: shuffle.Dealer) -> Encoded:
    effects = MatchState(rules, TableState(rules.layout), dealer).effects_of(None)
    return event.TYPE, to_json(event) | {"effects": effects}
