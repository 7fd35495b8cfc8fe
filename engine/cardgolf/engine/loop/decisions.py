"""From what a player asks to the event that follows, or a refusal. Nothing here is stored."""

import re
import secrets
from collections.abc import Iterable, Sequence

from attrs import evolve

from cardgolf.engine.events import (
    Event,
    Face,
    Played,
    Resigned,
    Seated,
    Started,
    need_format_3,
    now,
)
from cardgolf.engine.language import Phrase, say
from cardgolf.engine.match import Match
from cardgolf.engine.players import checked_name
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal, blame
from cardgolf.engine.rules.options import recorded
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.state import sentences
from cardgolf.engine.state.folding import MALFORMED
from cardgolf.engine.state.game import Game
from cardgolf.engine.table import shuffle
from cardgolf.engine.table.cards import read_cards
from cardgolf.engine.table.effects import Effect
from cardgolf.engine.table.table import Table
from cardgolf.engine.views.offers import picks_in

MAX_ENTROPY = 1024


def start(
    rules: Rules, seats: Sequence[str | None], seed: str | None, stack: Iterable[str]
) -> Started:
    secret = secrets.token_hex(32) if seed is None else shuffle.seed_from(seed)
    return start_from(rules, seats, secret, seed is not None, read_cards(stack, rules.pack))


def start_from(
    rules: Rules, seats: Sequence[str | None], secret: str, seeded: bool, stack: Sequence[str]
) -> Started:
    """A game's first event, without the effects and the format that `opening` gives it."""
    if None in seats and (seeded or stack):
        raise Refusal(
            "bad_request",
            say("A game with an open seat cannot be seeded or stacked: it would be unfair."),
        )
    variant = rules.variant
    return Started(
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
        awards=not rules.hooks.counts_hands or "showdown" in rules.hooks.by_name or None,
        as_one=rules.layout.as_one or None,
        starting_total=rules.starting_total or None,
        counters=tuple(variant.counters) or None,
        layout=tuple(variant.layout) or None,
    )


def opening(started: Started, rules: Rules) -> Started:
    """The cards are dealt at once, unless a seat is open."""
    if None not in started.seats:
        shuffler = shuffle.Shuffler(started.seed, stack=started.stack)
        started = evolve(started, effects=_deal(rules, shuffler))
    return evolve(started, format=started.needed_format)


def join(
    game: Game, plugins: Plugins, name: str, entropy: str | None, seat: int | None = None
) -> Seated:
    _check_running(game, seat)
    if None not in game.names:
        raise Refusal("forbidden", say("Every seat in this game is taken."))
    if entropy is not None and re.search("[\x00\ud800-\udfff]", entropy):
        raise Refusal("bad_request", "Entropy is text, with no NUL or half a surrogate pair.")
    if entropy is not None and len(entropy) > MAX_ENTROPY:
        raise Refusal("too_large", f"Entropy has {MAX_ENTROPY} characters at most.")
    seat = game.names.index(None) if seat is None else seat
    if game.names[seat] is not None:
        raise stale(game)
    event = Seated(seat, checked_name(name), entropy, now(), ())
    seated = game.copy()
    seated.apply(event)
    effects = () if None in seated.names else _deal(game.rules(plugins), seated.table.shuffler)
    is_new = seat != game.names.index(None) or need_format_3(effects)
    return evolve(event, effects=effects, format=_marked(game, is_new))


def substitute(game: Game, seat: int, name: str) -> Seated:
    _check_running(game, seat)
    if game.names[seat] is None:
        raise Refusal("bad_request", say("That seat is still open: join the game to take it."))
    return Seated(seat, checked_name(name), None, now(), ())


def leave(game: Game, seat: int) -> Seated:
    _check_running(game, seat)
    if game.turn is not None:
        raise Refusal("forbidden", say("The game has begun."))
    if game.names[seat] is None:
        raise stale(game)
    return Seated(seat, None, None, now(), (), _marked(game, True))


def resign(game: Game, seat: int) -> Resigned:
    _check_running(game, seat)
    if len(game.names) > 2:
        raise Refusal(
            "bad_request",
            say(
                "Only a game of two can be resigned."
                " In a larger one, hand your seat to a substitute."
            ),
        )
    if game.turn is None:
        raise Refusal("bad_request", say("The game has not begun: a seat is still open."))
    others = [other for other in range(len(game.names)) if other != seat]
    return Resigned(seat, now(), ({"kind": "ended", "winners": others},), _marked(game, not others))


def move(game: Game, plugins: Plugins, seat: int, text: str, version: int | None) -> Played:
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
        text = match.legal(text, seat)
    except Refusal:
        if late:  # it may well have been legal when it was chosen
            raise stale(game) from None
        raise
    return played(game, match, seat, text, now())


def moves(game: Game, plugins: Plugins, seat: int, text: str, version: int | None) -> list[Played]:
    """One move; or each move of a choice that is named whole, as in `pass 2C 5D QS`."""
    try:
        return [move(game, plugins, seat, text, version)]
    except Refusal as refusal:
        if refusal.code != "illegal_move" or not (
            picks := picks_in(game.match(plugins), seat, text)
        ):
            raise
    match = game.match(plugins)
    return [played(game, match, seat, pick, now()) for pick in picks]


def played(game: Game, match: Match, seat: int, move: str, time: str) -> Played:
    """Make a legal move, and give its event."""
    told: list[Phrase] = []
    effects = match.effects_of(move, seat, told)
    words = (*map(sentences.recorded, told),) if told else None
    return Played(seat, move, time, effects, words, _marked(game, need_format_3(effects)))


def with_moves(
    game: Game, plugins: Plugins, first: Event, moves: Iterable[str | tuple[int, str]]
) -> tuple[list[Event], Game]:
    """`first` and the moves that follow it, with a draft of the game as they leave it.

    A move that names no seat is made by the seat whose turn it is.
    """
    events, draft = [first], game.copy()
    apply(draft, first)
    for each in moves:
        seat, text = (draft.turn or 0, each) if isinstance(each, str) else each
        events.append(move(draft, plugins, seat, text, None))
        apply(draft, events[-1])
    return events, draft


def apply(draft: Game, event: Event) -> None:
    try:
        draft.apply(event)
    except MALFORMED as error:
        raise unfit(draft, error) from error


def unfit(game: Game, error: Exception) -> Refusal:
    """Only a plugin can put into an event what cannot be written or read back."""
    return blame(say("The plugin {name} failed.", name=game.variant), error)


def stale(game: Game) -> Refusal:
    if game.over:
        return Refusal("game_over", say("The game is over."))
    return Refusal(
        "stale_version",
        say("The game has moved on: it is at version {version}.", version=game.version),
    )


def _marked(game: Game, needs_format_3: bool) -> int | None:
    """An event says its own format where that is newer than the game began in."""
    return 3 if needs_format_3 and game.start.format < 3 else None


def _check_running(game: Game, seat: int | None = None) -> None:
    game.check_seat(seat)
    if game.over:
        raise stale(game)


def _deal(rules: Rules, shuffler: shuffle.Shuffler | None) -> list[Effect]:
    return Match.at(rules, Table(rules.layout, rules.starting_total), shuffler).effects_of(None)
